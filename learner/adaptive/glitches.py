"""Where one wrong answer could hide in a hypothesis from a stop test that allows for ε.

A search that believes a wrong answer at a point a adds the monomial of a, and then monomials just above it that
undo most of its effect. What is left may be 1 too rarely for random points to meet, but it is 1 at a.
"""

import math
from collections import Counter
from collections.abc import Iterable
from heapq import nsmallest
from itertools import combinations

from learner.polynomial import Monomial, Polynomial

# Listing the parents of a monomial takes the square of its size.
_LARGEST = 64


def suspects(h: Iterable[Polynomial], epsilon: float, most: int) -> list[Monomial]:
    """The rare monomials and their parents, which lack one variable. Those that would explain most come first."""
    rare = -math.log2(2 * epsilon)
    explains: Counter[Monomial] = Counter()
    for polynomial in h:
        layer = seen = set(nsmallest(most, (m for m in polynomial.monomials if rare <= len(m) <= _LARGEST), _by_size))
        while layer:
            parents = [parent for m in layer if m for parent in combinations(m, len(m) - 1)]
            explains.update([*layer, *parents])
            layer = (set(parents) & polynomial.monomials) - seen
            seen = seen | layer
    return nsmallest(most, explains, lambda monomial: (-explains[monomial], _by_size(monomial)))


def _by_size(monomial: Monomial) -> tuple[int, Monomial]:
    return len(monomial), monomial
