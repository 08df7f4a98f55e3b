"""Where a search that has stopped converging doubts its memory.

One wrong answer at a point a looks like a box with the monomial of a and every monomial that contains it. So a
shows itself as a large monomial, or as what many new ones have in common.
"""

from collections import Counter

from learner.adaptive.memory import Output
from learner.points import indicator
from learner.polynomial import Monomial

# Finding a monomial this large takes so many queries that one more does not show.
_LARGE = 16


class Doubts:
    def __init__(self, f: Output) -> None:
        self._f = f
        self._children: Counter[Monomial] = Counter()
        self._doubted: set[Monomial] = set()

    def observe(self, monomial: Monomial) -> None:
        """Take note of a new monomial. Raises if that leads to an answer which the box takes back."""
        if len(monomial) >= _LARGE:
            self._f.doubt(indicator(monomial, self._f.n)[None])
        for place in range(len(monomial) if len(monomial) <= _LARGE else 0):
            parent = monomial[:place] + monomial[place + 1 :]
            self._children[parent] += 1
            # True monomials have much in common too, so each doubt makes the next ones rarer.
            if self._children[parent] >= 3 + len(self._doubted) // 4 and parent not in self._doubted:
                self._doubted.add(parent)
                self._f.doubt(indicator(parent, self._f.n)[None])
