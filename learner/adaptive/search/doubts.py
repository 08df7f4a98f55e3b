"""Where a search that has stopped converging doubts its memory.

One wrong answer at a point a looks like a box with the monomial of a and every monomial that contains it. So a
shows itself as a monomial of unusual size, as one with another just above it, or as what many new ones have in common.
"""

from collections import Counter
from collections.abc import Iterator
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
        self._signs: Counter[Monomial] = Counter()
        self._doubted: set[Monomial] = set()
        self._largest = 2

    def observe(self, *monomials: Monomial) -> None:
        """Take note of new monomials. Raises if that leads to an answer which the box takes back."""
        if suspects := [suspect for monomial in monomials for suspect in self._suspects(monomial)]:
            self._f.doubt(np.array([indicator(suspect, self._f.n) for suspect in suspects]))

    def _suspects(self, monomial: Monomial) -> Iterator[Monomial]:
        is_outsized = len(monomial) >= min(self._largest + 2, _LARGE)
        self._largest = max(self._largest, len(monomial))
        if is_outsized:
            yield monomial
        else:
            yield from self._suspect(monomial, 2)
        if len(monomial) <= _LARGE:
            yield from self._parents(monomial)

    def _parents(self, monomial: Monomial) -> Iterator[Monomial]:
        for parent in combinations(monomial, len(monomial) - 1) if monomial else ():
            yield from self._suspect(parent, 1 if len(parent) < _TELLING else 2)

    def _suspect(self, point: Monomial, signs: int) -> Iterator[Monomial]:
        self._signs[point] += signs
        # True monomials have much in common too, so each doubt makes the next ones rarer.
        if self._signs[point] >= 3 + len(self._doubted) // 4 and point not in self._doubted:
            self._doubted.add(point)
            yield point
            # A true monomial may have cancelled this one, which would then stand for what lies below it.
            yield from self._parents(point)
