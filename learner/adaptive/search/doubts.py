"""Where a search that has stopped converging doubts its memory.

One wrong answer at a point a looks like a box with the monomial of a and every monomial that contains it. So a
shows itself as a monomial of unusual size, as one with another just above it, or as what many new ones have in common.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from learner.adaptive.memory import Memory, Output
from learner.points import indicator
from learner.polynomial import Monomial

# Finding a monomial this large takes so many queries that one more does not show.
_LARGE = 16
# Two monomials seldom share so many variables by chance.
_TELLING = 4


class Doubts:
    def __init__(self, f: Memory | Output) -> None:
        self._f = f
        self._signs: dict[Monomial, int] = {}
        self._doubted: set[Monomial] = set()
        self._largest = 2

    def observe(self, *monomials: Monomial) -> None:
        """Take note of new monomials. Raises if that leads to an answer which the box takes back."""
        suspects: list[Monomial] = []
        for monomial in monomials:
            if len(monomial) >= min(self._largest + 2, _LARGE):
                suspects.append(monomial)
            else:
                self._suspect([monomial], 2, suspects)
            self._largest = max(self._largest, len(monomial))
            if len(monomial) <= _LARGE:
                self._suspect_parents(monomial, suspects)
        if suspects:
            self._f.doubt(np.array([indicator(suspect, self._f.n) for suspect in suspects]))

    def _suspect_parents(self, monomial: Monomial, suspects: list[Monomial]) -> None:
        if monomial:
            self._suspect(combinations(monomial, len(monomial) - 1), 1 if len(monomial) <= _TELLING else 2, suspects)

    def _suspect(self, points: Iterable[Monomial], signs: int, suspects: list[Monomial]) -> None:
        for point in points:
            total = self._signs[point] = self._signs.get(point, 0) + signs
            # True monomials have much in common too, so each doubt makes the next ones rarer.
            if total >= 3 + len(self._doubted) // 4 and point not in self._doubted:
                self._doubted.add(point)
                suspects.append(point)
                # A true monomial may have cancelled this one, which would then stand for what lies below it.
                self._suspect_parents(point, suspects)
