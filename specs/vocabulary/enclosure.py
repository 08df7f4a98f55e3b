"""A statement about numbers at one point, in interval arithmetic. It refutes, or shows that premises can be met."""

from collections.abc import Mapping
from typing import Any

from flint import arb, ctx, fmpq

from specs.kernel import intervals
from specs.kernel.statements.phrases import Number, Phrase, Truth
from specs.kernel.statements.reading import letter, read
from specs.kernel.terms import all_of
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import OPERATIONS, ExactOrBall, Undefined, ball, calculate, signs
from specs.vocabulary.structure import walk


class Enclosure:
    """The values of terms, for a value or a ball of each variable. Raises Undefined where a term may have none."""

    def __init__(self, values: Mapping[str, ExactOrBall], bits: int = 256) -> None:
        self.values, self.bits = values, bits
        self._known: dict[int, tuple[Phrase, Any]] = {}

    def truth(self, relation: Truth) -> bool | None:
        """True if the relation holds throughout, False if it fails throughout, else None."""
        try:
            verdict: bool | None = self.of(relation)
        except Undefined:
            return None
        return verdict

    def of(self, term: Phrase) -> Any:
        if id(term) not in self._known:
            self._known[id(term)] = term, self._read(term)  # holding the term keeps its id from being reused
        return self._known[id(term)][1]

    def at(self, variable: Number, value: ExactOrBall) -> "Enclosure":
        return type(self)({**self.values, variable.args[0]: value}, self.bits)

    def _read(self, term: Phrase) -> Any:
        match term.op, term.args:
            case op, operands if op in OPERATIONS:
                return calculate(op, *map(self.of, operands), bits=self.bits)
            case "variable", (name,):
                return self.values[name]
            case "constant", (value,):
                return value
            case "at_most" | "equal", (Number() as x, y):
                possible = signs(calculate("minus", self.of(x), self.of(y), bits=self.bits))
                verdicts = {sign <= 0 if term.op == "at_most" else sign == 0 for sign in possible}
                return verdicts.pop() if len(verdicts) == 1 else None
            case "equal", (x, y):
                return None if None in (self.of(x), self.of(y)) else self.of(x) == self.of(y)
            case "not", (x,):
                return None if self.of(x) is None else not self.of(x)
            case "implies", (x, y):
                return self.of(~x | y)
            case "and" | "or", (x, y):
                decisive = term.op == "or"
                if self.of(x) is decisive or self.of(y) is decisive:
                    return decisive
                return None if None in (self.of(x), self.of(y)) else not decisive
            case "if_else", (condition, x, y):
                if self.of(condition) is None:
                    return ball(self.of(x)).union(ball(self.of(y)))
                return self.of(x if self.of(condition) else y)
            case "minimum", _:
                return self._minimum(term)
        raise Undecided(f"interval arithmetic cannot read {term.op}")

    def _minimum(self, term: Phrase) -> arb:
        """The kernel encloses it, and remembers one that is a constant."""
        free = {(type(x), x.args[0]) for x in walk(term) if x.op == "variable" and x.args[0] in term.free}
        values = {letter(sort, name): self.values[name] for sort, name in free}
        of = intervals.enclosure(
            {x: y if isinstance(y, arb) else fmpq(*y.as_integer_ratio()) for x, y in values.items()}
        )
        least, needs = read(term)
        with ctx.workprec(intervals.BITS):
            if of(all_of(needs)) != 1:
                raise Undefined("a minimum needs fractions in its variable's range as ends, and a value between them")
            return arb(of(least))
