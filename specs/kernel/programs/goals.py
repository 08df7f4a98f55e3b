"""What passes between the reader and a proof: the state of a walk, the hints that it takes, and the goals it sets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Protocol

from specs.kernel.programs.values import TRUE, Read
from specs.kernel.rules import Theorem
from specs.kernel.terms import Operand, Term

# What a goal serves: that nothing raises and each callee's `given` holds, or one of the three parts of a guarantee.
About = Literal["range", "always", "risk", "queries"]


class Promise(NamedTuple):
    """A guarantee at some arguments, as far as it does not depend on the result."""

    given: Term
    requires: Term
    except_with: Term
    queries: Term | None
    may_not_return: bool
    keeps_promises: bool
    calls: Mapping[str, Read]


class Event(NamedTuple):
    """Something that has happened on this path, for hints to refer to. The reader itself never looks back."""

    what: object  # "round" (the head of a loop), "next" (its next head), "draw", or a procedure that was called
    values: Mapping[str, Read]


@dataclass(frozen=True)
class State:
    function: Any
    names: Mapping[str, Read]
    n: Term
    promise: Promise
    finish: Callable[["State", Read, str], None]  # what returning a value from some place must show
    facts: tuple[Term, ...]
    risk: Term  # where the promise holds, at least the chance that this run goes on to return a wrong result
    allowance: Term  # at least the queries that it will still make
    kept: Term  # true only if each callee that remembers has had its promise kept
    events: tuple[Event, ...] = ()

    def knowing(self, *facts: Term, **changes: Any) -> "State":
        return replace(self, facts=(*self.facts, *(fact for fact in facts if fact.head is not True)), **changes)

    def after(self, what: object, /, **values: Read) -> "State":
        return replace(self, events=(*self.events, Event(what, values)))


class Loop(NamedTuple):
    """Hints for a loop, in terms of the variables that it carries and, in a `for`, the rounds that are `left`."""

    invariant: Term = TRUE
    risk: Term | None = None  # the potential. Without one, no round may add to the risk
    cost: Operand = 0  # of any round of a `for`, in queries, over what it takes from `credit`
    credit: Operand = 0
    variant: Term | None = None  # of a `while`: an integer that each round lowers, and that is not negative in one
    kept: Term | None = None


@dataclass(frozen=True, kw_only=True)
class Call:
    stake: Operand = Fraction(1)  # how much more risk there is if the callee is wrong than if it is right
    ghosts: Mapping[str, Any] = field(default_factory=dict)  # terms for its guarantee's keyword-only parameters


@dataclass(frozen=True)
class Goal:
    where: str
    says: str
    about: About
    state: State
    premises: Sequence[Term]
    conclusion: Term


class Argument(Protocol):
    """The proof of one procedure. It is not trusted: a wrong hint can only make a goal false."""

    letters: Mapping[str, Term]  # to stand for parameters

    def loop(self, state: State, number: int) -> Loop: ...

    def draw(self, state: State) -> Sequence[tuple[Term, Term]]: ...  # weights and tables

    def call(self, state: State, procedure: object, arguments: Mapping[str, Read]) -> Call: ...

    def prove(self, goals: Sequence[Goal]) -> Sequence[Theorem]: ...
