"""Where a search that has stopped converging doubts its memory.

One wrong answer at a point a looks like a box with the monomial of a and every monomial that contains it. So a
shows itself as a large monomial, or as what many new ones have in common.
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


class Doubts:
    def __init__(self, f: Memory | Output) -> None:
        self._f = f
        self._children: Counter[Monomial] = Counter()
        self._doubted: set[Monomial] = set()

    def observe(self, *monomials: Monomial) -> None:
        """Take note of new monomials. Raises if that leads to an answer which the box takes back."""
        if suspects := [suspect for monomial in monomials for suspect in self._suspects(monomial)]:
            self._f.doubt(np.array([indicator(suspect, self._f.n) for suspect in suspects]))

    def _suspects(self, monomial: Monomial) -> Iterator[Monomial]:
        if len(monomial) >= _LARGE:
            yield monomial
        for parent in combinations(monomial, len(monomial) - 1) if 0 < len(monomial) <= _LARGE else ():
            self._children[parent] += 1
            # True monomials have much in common too, so each doubt makes the next ones rarer.
            if self._children[parent] >= 3 + len(self._doubted) // 4 and parent not in self._doubted:
                self._doubted.add(parent)
                yield parent
