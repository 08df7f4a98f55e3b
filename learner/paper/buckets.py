"""Hashing variables into buckets, and putting variables back in place of their buckets."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from learner.points import support
from learner.polynomial import Polynomial
from learner.randomness import Source

# φ: entry j is the bucket of xj. For a setting a of the buckets, a[φ] gives each variable its bucket's value.
Hash = NDArray[np.intp]


def draw_hash(n: int, buckets: int, source: Source) -> Hash:
    """A uniform map from variables to buckets, numbered by first use: there may be 10^14, nearly all empty."""
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(bucket, len(numbers)) for bucket in source.below(buckets, n)], np.intp)


def members_of(phi: Hash, bucket: int) -> tuple[int, ...]:
    return support(phi == bucket)


def sole_members(phi: Hash, buckets: Iterable[int]) -> dict[int, int]:
    """The variable in each of these buckets that holds only one."""
    return {bucket: members[0] for bucket in buckets if len(members := members_of(phi, bucket)) == 1}


def rename(h: Polynomial, names: Mapping[int, int | None]) -> Polynomial:
    """h with each variable replaced by its name, or by 0 where it has none."""
    known = {bucket: name for bucket, name in names.items() if name is not None}
    return Polynomial([known[bucket] for bucket in term] for term in h.monomials if known.keys() >= set(term))
