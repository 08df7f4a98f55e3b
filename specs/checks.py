"""The kinds of check that a claim can ask for. They are data: the engines in `proofs_check` run them.

A statement is a function. Its ordinary arguments are what it quantifies over. Its keyword-only arguments
have defaults, and are what it is about: an implementation, or a constant. A negative control and
`proofs-check --impl` both work by replacing those, so they run the very statement that the check runs.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from hypothesis.strategies import SearchStrategy

from specs.verdicts import Case, concludes

T = TypeVar("T")
Procedure = Callable[..., Any]  # ours, a broken one, or a user's
Profile = Literal["quick", "default", "deep"]


class ByProfile(NamedTuple, Generic[T]):
    quick: T
    default: T
    deep: T

    def at(self, profile: Profile) -> T:
        value: T = getattr(self, profile)
        return value


class Control:
    """A change to a statement's keyword-only arguments that the same engine must refute.

    Where the claim is tight, `witness` stores a case at which the changed statement fails.
    """

    def __init__(self, description: str, /, witness: Case | None = None, **changes: Any) -> None:
        self.description = description
        self.witness = witness
        self.changes = changes

    def applied_to(self, statement: Callable[..., Any]) -> Callable[..., Any]:
        return partial(statement, **self.changes)


@dataclass(frozen=True)
class Check:
    engine: ClassVar[str]

    statement: Callable[..., Any]
    _: KW_ONLY
    control: Control
    # True where the statement pins our own draws or counts, which another right implementation need not share.
    reference_only: bool = False
    # True where a proof covers our own code, so that the quick profile runs the check only on a user's.
    for_others: bool = False


class CaseCheck(Check):
    """A check whose statement can be judged at one case, so that a counterexample replays as data."""

    def concludes(self, statement: Callable[..., Any], case: Case) -> bool:
        return concludes(statement, case)

    def validate(self, case: Case) -> None:
        """Raise ValueError for a case, given by a user, that the statement is not about."""
        signature = inspect.signature(self.statement)
        try:
            given = signature.bind(**case).arguments
        except TypeError as error:
            raise ValueError(f"the case does not fit the statement: {error}") from None
        for name in given:
            if signature.parameters[name].kind is inspect.Parameter.KEYWORD_ONLY:
                raise ValueError(f"a case cannot set {name}, which would change the statement")


@dataclass(frozen=True, kw_only=True)
class Sampled(CaseCheck):
    """A statement that calls `require`, on generated cases. It must hold for every random outcome."""

    engine = "hypothesis"

    given: SearchStrategy[Case] | Mapping[str, SearchStrategy[Any]]
    scope: str
    examples: ByProfile[int] = ByProfile(30, 150, 1500)  # noqa: RUF009


@dataclass(frozen=True, kw_only=True)
class Exhaustive(CaseCheck):
    """A statement that calls `require`, on all of `cases(size)`, smallest first. `scope` may use {size}."""

    engine = "exhaustive"

    cases: Callable[[int], Iterable[Case]]
    size: ByProfile[int]
    scope: str


@dataclass(frozen=True, kw_only=True)
class Rate(Check):
    """A statement that takes a case and a `seed`, and returns whether that run succeeded.

    Each case has a key `delta`: the failure probability that is allowed there.
    """

    engine = "statistical"

    cases: Sequence[Case]
    trials: ByProfile[int]
    scope: str
    trials_of_theirs: int = 0  # the least for a user's procedure, which no proof stands behind


@dataclass(frozen=True, kw_only=True)
class Audit(Check):
    """A statement that takes a case, a `seed` and a `watch`, and returns whether that run on a target f was right.

    It calls `watch` with every batch of points that the box is asked. Each case has the keys `n` and `delta`, and a
    `needle`, which the statement is not given. For every needle g of that shape, f + g must belong to the same task,
    and an answer that the statement calls right must be wrong for f + g. See `specs.support.blind_spots`.
    """

    engine = "blind-spots"

    cases: Sequence[Case]
    runs: ByProfile[int]
    scope: str


@dataclass(frozen=True, kw_only=True)
class BadLuck(Check):
    """A statement that takes a case and a `source`, and returns whether the run that drew from it was right.

    Each case has a key `delta`, which must be tiny: the source is rigged, and one wrong run is a refutation.
    """

    engine = "bad-luck"

    cases: Sequence[Case]
    scope: str
