"""What the guarantees of the second reduction say, in words that the reader takes as they are."""

from learner import Polynomial
from learner.paper.buckets import Hash
from learner.polynomial import Monomial


def maps_into(phi: Hash, n: int, buckets: int) -> bool:
    return len(phi) == n and all(0 <= bucket < buckets for bucket in phi)


def keeps_apart(phi: Hash, members: Monomial) -> bool:
    """No two members share a bucket."""
    return len({phi[j] for j in members}) == len(members)


def digit_values(f: Polynomial, n: int, places: int) -> int:
    """The number whose digit in each place is f's value at the point where xi is that digit of 2(i + 1)."""
    return sum(f([2 * (i + 1) >> place & 1 for i in range(n)]) << place for place in range(places))
