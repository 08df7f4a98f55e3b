"""What all readings at a fixed n share: the walk over a term."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from specs.kernel.statements.phrases import INDEXED, Phrase
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import OPERATIONS, Undefined, whole

Values = Mapping[str, Any]


@contextmanager
def defined_at(values: Values) -> Iterator[None]:
    """Where a statement has no value it is neither true nor false."""
    try:
        yield
    except Undefined as undefined:
        where = ", ".join(f"{name} = {value}" for name, value in values.items())
        reason = f"the statement has no value at {where}: {undefined}. Rule that out in its premise"
        raise Undecided(reason) from undefined


class Reading(ABC):
    """Gives a term a value. Each op that is not handled here is a method of the same name.

    A truth that is already known is a Python bool in every reading, so a false premise guards what follows it.
    """

    def __init__(self, n: int) -> None:
        self.n = n
        self._known: dict[tuple[Any, ...], tuple[Phrase, Any]] = {}

    def read(self, term: Phrase, values: Values) -> Any:
        key = (id(term), *(values[name] for name in term.free))
        if key not in self._known:
            self._known[key] = term, self._read(term, values)  # holding the term keeps its id from being reused
        return self._known[key][1]

    def _read(self, term: Phrase, values: Values) -> Any:
        def operands() -> Iterable[Any]:
            return (self.read(arg, values) if isinstance(arg, Phrase) else arg for arg in term.args)

        def instances(domain: Iterable[Any]) -> Iterable[Any]:
            variable, body = term.args
            return (self.read(body, {**values, variable.args[0]: value}) for value in domain)

        match term.op:
            case "variable":
                return values[term.args[0]]
            case "constant":
                return term.args[0]
            case "not":
                return self.negation(*operands())
            case "or":
                return self.any_of(operands())
            case "and":
                return self.all_of(operands())
            case "implies":
                return self.read(~term.args[0] | term.args[1], values)
            case "if_else" if isinstance(condition := self.read(term.args[0], values), bool):
                return self.read(term.args[1 if condition else 2], values)
            case "some_point":
                return self.any_of(instances(self.points))
            case "some_variable":
                return self.any_of(instances(range(self.n)))
            case "point":
                return self.point(list(instances(range(self.n))))
            case op if op in INDEXED:
                subject, variable = operands()
                return getattr(self, op)(subject, self._index(variable))
            case op if op in OPERATIONS:
                return self.arithmetic(op, *operands())
            case op:
                return getattr(self, op)(*operands())

    def _index(self, variable: object) -> int:
        if not isinstance(variable, int | Fraction):
            raise Undecided("an index must not depend on a polynomial or a point: use some_variable")
        if not 0 <= variable < self.n:
            raise Undefined(f"there is no variable {variable}")
        return whole(variable)

    def bucket(self, phi: Sequence[int], variable: int) -> int:
        return phi[variable]

    def all_of(self, truths: Iterable[Any], /) -> Any:
        return self.negation(self.any_of(map(self.negation, truths)))

    @abstractmethod
    def arithmetic(self, op: str, *numbers: Any) -> Any: ...

    @property
    @abstractmethod
    def points(self) -> Sequence[Any]: ...

    @abstractmethod
    def point(self, coordinates: list[Any]) -> Any: ...

    @abstractmethod
    def negation(self, truth: Any, /) -> Any: ...

    @abstractmethod
    def any_of(self, truths: Iterable[Any], /) -> Any: ...
