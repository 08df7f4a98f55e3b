"""How an executable statement speaks. It does not use `assert`, which `python -O` would remove."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from specs.kernel import Undecided as Undecided

# The values of a statement's arguments. They are plain data (None, bool, int, float, str, Fraction,
# Polynomial and tuples of these), so that a counterexample can be printed and replayed.
Case = Mapping[str, Any]

NO_CONCLUSION = "no case reached a conclusion: the premise is never met, or `require` is never called"

_requirements: ContextVar[int] = ContextVar("requirements", default=0)


class Refuted(AssertionError):
    """The statement is false at `case`. If that is for what a run left unasked, `transcript` has what it asked."""

    def __init__(self, reason: str, case: Case | None = None, transcript: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.case, self.transcript = case, transcript


class PremiseNotMet(Exception):
    """The statement says nothing about this case."""


class Success(NamedTuple):
    """Whether one run succeeded, from a statement that serves a rate too. Only a rate judges it."""

    holds: bool

    def __bool__(self) -> bool:
        return bool(self.holds)


def truth(value: object, taker: str) -> bool:
    """Python would take a generator, a function or a list of failures for true."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    hint = "all(…) or any(…)" if isinstance(value, Iterable) and not isinstance(value, str) else "a comparison"
    raise Undecided(f"{taker} takes only True or False, not {type(value).__name__}: write {hint}")


def premise(condition: bool | np.bool_) -> None:
    if not truth(condition, "premise"):
        raise PremiseNotMet


def require(condition: bool | np.bool_, reason: str) -> None:
    """State a conclusion. `reason` says what went wrong if it fails."""
    _requirements.set(_requirements.get() + 1)
    if not truth(condition, "require"):
        raise Refuted(reason)


def requirements() -> int:
    """How many conclusions have been stated so far."""
    return _requirements.get()


def concludes(statement: Callable[..., object], case: Case) -> bool:
    """Run a statement on one case: True if it reached a conclusion, False if it said nothing there."""
    before = _requirements.get()
    try:
        result = statement(**case)
    except PremiseNotMet:
        return False
    if result is not None and not isinstance(result, Success):
        raise Undecided(f"the statement returns a {type(result).__name__}, which nothing checks: pass it to `require`")
    return _requirements.get() > before
