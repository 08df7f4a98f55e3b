"""What passes between the reader and a proof: the state of a walk, the hints that it takes, and the goals it sets."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

from specs.kernel.programs.values import Callee, Read
from specs.kernel.rules import Theorem
from specs.kernel.terms import Sort, Term

# What a goal serves: that nothing raises and each callee's `given` holds, or one of the three parts of a guarantee.
About = Literal["range", "always", "risk", "queries"]
# Gives the terms for a parameter, by its name and their sorts.
Choose = Callable[[str, Sort], Term]


class Promise(NamedTuple):
    """A guarantee at some arguments, as far as it does not depend on the result."""

    given: Term
    requires: Term
    may_not_return: Term
    keeps_promises: Term
    except_with: Term
    queries: Term | None
    calls: Mapping[str, Callee]


@dataclass(frozen=True)
class State:
    """A place on one path through a procedure."""

    n: Term
    where: str
    promise: Promise
    names: Mapping[str, Read]
    facts: tuple[Term, ...]
    risk: Term  # where the promise holds, at least the chance that this run goes on to return a wrong result
    allowance: Term  # at least the queries that it will still make
    kept: Term  # true only if each callee that remembers has had its promise kept
    events: tuple[tuple[object, Mapping[str, Read]], ...]  # for hints to refer to. The reader never looks at them

    def knowing(self, *facts: Term, **changes: Any) -> "State":
        return replace(self, facts=(*self.facts, *(fact for fact in facts if fact.head is not True)), **changes)

    def after(self, what: object, /, **values: Read) -> "State":
        return replace(self, events=(*self.events, (what, values)))


class LoopHead(NamedTuple):
    """What holds whenever a loop comes to its head, in terms of the variables of the event "round"."""

    invariant: Term
    risk: Term
    allowance: Term
    kept: Term
    variant: Term | None  # of a `while`: an integer that each round lowers, and that is not negative in one


class PathGoal(NamedTuple):
    says: str
    about: About
    state: State
    premises: Sequence[Term]
    conclusion: Term


class Argument(Protocol):
    """The proof of one procedure. It is not trusted: a wrong hint can only make a goal false.

    Each hint is asked for once, and before the outcome of its step has a name, so it cannot look ahead.
    """

    def letter(self, parameter: str, sort: Sort, /) -> Term: ...

    def loop(self, state: State, node: ast.stmt) -> LoopHead: ...

    def draw(self, state: State) -> Sequence[tuple[Term, Term]]: ...  # weights, each with a table or a set

    def call(self, state: State, procedure: object) -> tuple[Term, Choose]: ...  # the stake, and the ghosts

    def prove(self, goals: Sequence[PathGoal]) -> Sequence[Theorem]: ...
