"""Hashing variables into buckets, and putting variables back in place of their buckets.

A set of variables, such as a bucket's members, is the point that is 1 on them.
"""

import numpy as np
from numpy.typing import NDArray

from learner.points import Bits
from learner.polynomial import Polynomial
from learner.randomness import Source

# Numbers of variables or of buckets. In a hash φ, entry j is the bucket of xj, so for a setting a of the buckets, a[φ]
# gives each variable its bucket's value.
Indices = NDArray[np.intp]
# In place of a variable's number: there is none, and 0 stands for it.
NO_VARIABLE = -1


def draw_hash(n: int, buckets: int, source: Source) -> Indices:
    """A uniform map from variables to buckets, numbered by first use: there may be 10^14, nearly all empty.

    Empty buckets are all alike, so a draw of any of them takes the next number.
    """
    phi = []
    used = 0
    for drawn in source.below(buckets, n):
        phi.append(drawn if drawn < used else used)
        if drawn >= used:
            used += 1
    return np.array(phi)


def rename(h: Polynomial, names: Indices, n: int) -> Polynomial:
    """h with its variables, in order, replaced by those named. A name outside 0 … n − 1 stands for 0."""
    known = {old: new for old, new in zip(h.variables, names.tolist(), strict=True) if 0 <= new < n}
    return Polynomial({known[old] for old in term} for term in h.monomials if known.keys() >= set(term))


def sole_members(phi: Indices, buckets: tuple[int, ...]) -> Indices:
    """For each of these buckets, its variable if it holds only one."""
    members = [np.flatnonzero(phi == bucket) for bucket in buckets]
    return np.array([each[0] if len(each) == 1 else NO_VARIABLE for each in members], np.intp)


def first_ones(members: Bits, count: int) -> Bits:
    kept = np.zeros_like(members)
    kept[members.nonzero()[0][:count]] = 1
    return kept


def size(members: Bits) -> int:
    return int(np.count_nonzero(members))
