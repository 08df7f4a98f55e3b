"""Where one wrong answer could hide in a hypothesis, from a search or from a stop test that allows for ε.

A search that believes a wrong answer at a point a adds the monomial of a, and then monomials just above it that
undo most of its effect. What is left may be 1 too rarely for random points to meet, but it is 1 at a.
"""

import math
from collections import Counter
from collections.abc import Iterable, Set
from heapq import nlargest, nsmallest
from itertools import chain, combinations, zip_longest

from learner.polynomial import Monomial, Polynomial

# Listing the parents of a monomial takes the square of its size.
_LARGEST = 64
_VOTERS = 128


def suspects(h: Iterable[Polynomial], epsilon: float, most: int) -> list[Monomial]:
    """Points at and below the rare monomials, the likeliest first. A *parent* lacks one variable."""
    rare = -math.log2(2 * epsilon)
    explains: Counter[Monomial] = Counter()
    votes: Counter[Monomial] = Counter()
    tops: list[Monomial] = []
    for polynomial in h:
        monomials = [m for m in polynomial.monomials if rare <= len(m) <= _LARGEST]
        votes.update(_roots(monomials, polynomial.monomials))
        tops += nlargest(8, monomials, _by_size)
        layer = seen = set(nsmallest(most, monomials, _by_size))
        while layer:
            explains.update([*layer, *(parents := _parents(layer))])
            layer = (set(parents) & polynomial.monomials) - seen
            seen = seen | layer
    # Where many true monomials are rare too, those of a wrong answer stand out only by being the largest.
    tops = nlargest(most // 8, tops, _by_size)
    lists = (_most_common(counts, most) for counts in (explains, votes, Counter(tops + _parents(tops))))
    return [point for point in dict.fromkeys(chain(*zip_longest(*lists))) if point is not None][:most]


def shared_roots(h: Set[Monomial], most: int) -> list[Monomial]:
    """What several of the largest monomials grow from.

    A believed answer at a leads to all monomials above a. So those soon outgrow the true ones, and their root is a.
    """
    votes = Counter(_roots((m for m in h if len(m) <= _LARGEST), h))
    return [root for root in _most_common(votes, most) if votes[root] > 1]


def _roots(some: Iterable[Monomial], h: Set[Monomial]) -> list[Monomial]:
    """For each of the largest of some monomials, the variables without which it is not in h."""
    largest = nlargest(_VOTERS, some, _by_size)
    return [tuple(variable for i, variable in enumerate(m) if m[:i] + m[i + 1 :] not in h) for m in largest]


def _parents(monomials: Iterable[Monomial]) -> list[Monomial]:
    return [parent for m in monomials if m for parent in combinations(m, len(m) - 1)]


def _most_common(counts: Counter[Monomial], most: int) -> list[Monomial]:
    return nsmallest(most, counts, lambda monomial: (-counts[monomial], _by_size(monomial)))


def _by_size(monomial: Monomial) -> tuple[int, Monomial]:
    return len(monomial), monomial
