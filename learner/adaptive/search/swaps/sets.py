"""Sets of one size as the rows of a matrix. Variables go by their *places*, in the order of their appearance."""

import numpy as np
from numpy.typing import NDArray

from learner.points import Bits
from learner.polynomial.monomials import Indices
from learner.randomness import Source

MOST_VARIABLES = 1024
Keys = NDArray[np.uint64]

# A set is known by the XOR of its variables' keys. If two sets collide, a guess is lost and no more.
KEYS: Keys = np.array(Source(0).below(1 << 64, MOST_VARIABLES), np.uint64)

_BYTES_AT_ONCE = 1 << 18


def no_sets(size: int) -> Indices:
    return np.zeros((0, size), np.intp)


def keys_of(sets: Indices) -> Keys:
    keys: Keys = np.bitwise_xor.reduce(KEYS.take(sets.T))
    return keys


def facets_of(sets: Indices) -> Indices:
    """All of them without their first variable, then all without their second, and so on."""
    count, size = sets.shape
    others = np.arange(size - 1) + (np.arange(size - 1) >= np.arange(size)[:, None])
    return sets[:, others].swapaxes(0, 1).reshape(size * count, size - 1)


def facet_keys(sets: Indices) -> Keys:
    """In the same order."""
    return (KEYS.take(sets.T) ^ keys_of(sets)).ravel()


def parities(monomials: list[Indices], points: Indices, variables: int) -> Bits:
    """The sum of some monomials at each of some points, which are given by their ones."""
    columns = np.zeros((variables, len(points)), np.uint8)
    columns[points.T, np.arange(len(points))] = 1
    columns = np.packbits(columns, 1)
    values = np.zeros(columns.shape[1], np.uint8)
    is_met, step = columns.any(1), 1 + _BYTES_AT_ONCE // columns.shape[1]
    for sets in monomials:
        met = sets[is_met.take(sets.T).all(0)]
        for start in range(0, len(met), step):
            values ^= np.bitwise_xor.reduce(np.bitwise_and.reduce(columns.take(met[start : start + step].T, 0)))
    return np.unpackbits(values, count=len(points))
