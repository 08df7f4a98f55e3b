"""Stand-ins for the code under check: one that is always right, and the makings of ones that are wrong."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from learner import Polynomial, Source
from learner.boxes import Box
from learner.points import Bits, indicator
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.verdicts import Case


@cache
def _layer(n: int, size: int) -> tuple[list[Monomial], Bits]:
    monomials = list(combinations(range(n), size))
    return monomials, np.array([indicator(monomial, n) for monomial in monomials])


def interpolate(f: Box, /, *, degree: int, **_: object) -> Polynomial:
    """An exact learner that never fails: it reads f at every point with at most `degree` ones."""
    h = Polynomial()
    for size in range(min(degree, f.n) + 1):
        monomials, points = _layer(f.n, size)
        h += Polynomial(monomials[i] for i in np.flatnonzero(f.ask_many(points) ^ h.evaluate(points)))
    return h


def altered(
    function: Callable[..., Any], result: Callable[[Any], Any] = lambda same: same, **changes: Callable[[Any], Any]
) -> Callable[..., Any]:
    """`function` with some of its keyword arguments, or its result, passed through a change."""

    def wrong(*arguments: Any, **keywords: Any) -> Any:
        return result(
            function(*arguments, **keywords | {key: change(keywords[key]) for key, change in changes.items()})
        )

    return wrong


def broken(
    description: str, function: Procedure, *result: Procedure, witness: Case | None = None, **changes: Procedure
) -> Control:
    """The control that puts `altered(function, …)` in place of the statement's argument of the same name."""
    return Control(description, witness, **{function.__name__: altered(function, *result, **changes)})


class Skewed(Source):
    """A source that draws from another with the density, or the range, changed."""

    def __init__(self, source: Source, p: float | None = None, bound: int | None = None) -> None:
        self._source, self._p, self._bound = source, p, bound

    def bits(self, p: Chance, *shape: int) -> Bits:
        return self._source.bits(p if self._p is None else self._p, *shape)

    def below(self, bound: int, count: int) -> list[int]:
        return self._source.below(self._bound or bound, count)
