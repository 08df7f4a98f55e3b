"""Section 4: the hard classes of Lemmas 12 and 13, and how many queries each forces on any learner.

Two members of a class are more than 2ε apart, so one answer is ε-close to at most one of them.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from learner.points import subsets
from learner.polynomial import Polynomial
from learner.randomness import Source

# Counts with more bits than this are no longer summed as integers.
_EXACT_BITS = 1 << 16
# More than floating point can add to a logarithm here. Rounding must not raise a lower bound.
_ROUNDING = 1e-13


def counting_bound(n: int, sparsity: int, degree: int | None = None) -> float:
    """log₂ of the number of polynomials in n variables with at most `sparsity` monomials and that degree.

    An answer is one bit, so no learner tells them all apart with fewer queries. Where the number is too long
    to write down, only the largest term of its sum is counted, which errs low.
    """
    degree = n if degree is None else degree
    monomial_bits = _log_subset_count(n, degree)
    if monomial_bits > _EXACT_BITS:
        return sparsity * monomial_bits - math.lgamma(sparsity + 1) / math.log(2)
    return _log_subset_count(subset_count(n, degree), sparsity)


@dataclass(frozen=True)
class LowDegree:
    """Lemma 12's class: every polynomial in n variables within `sparsity` and `degree`."""

    n: int
    sparsity: int
    degree: int

    @classmethod
    def hard_for(cls, n: int, sparsity: int, epsilon: float) -> "LowDegree":
        return cls(n, sparsity, hard_degree(n, epsilon))

    @property
    def size(self) -> int:
        return low_degree_count(self.n, self.sparsity, self.degree)

    def __iter__(self) -> Iterator[Polynomial]:
        return map(Polynomial, subsets(subsets(range(self.n), 0, self.degree), 0, self.sparsity))

    def draw(self, source: Source) -> Polynomial:
        """A uniformly random member."""
        ranks = _draw_subset(subset_count(self.n, self.degree), self.sparsity, source)
        return Polynomial(_subset_at(rank, self.n) for rank in ranks)

    def queries_needed(self, delta: float = 0) -> int:
        """q answers single out at most 2^q members, and the learner must be right on a share 1 − δ."""
        bits = counting_bound(self.n, self.sparsity, self.degree)
        return max(0, math.ceil(bits * (1 - _ROUNDING) + math.log2(1 - delta)))


@dataclass(frozen=True)
class Needles:
    """Lemma 13's class: each member is 1 at a single setting of the first `width` variables.

    That setting has at most ⌊log s⌋ zeros, so the member has at most s monomials.
    """

    n: int
    sparsity: int
    width: int

    @classmethod
    def hard_for(cls, n: int, sparsity: int, epsilon: float) -> "Needles":
        return cls(n, sparsity, needle_width(n, epsilon))

    @property
    def most_zeros(self) -> int:
        return self.sparsity.bit_length() - 1

    @property
    def size(self) -> int:
        return needle_count(self.width, self.sparsity)

    def zero_sets(self) -> Iterator[tuple[int, ...]]:
        return subsets(range(self.width), 0, self.most_zeros)

    def member(self, zeros: tuple[int, ...]) -> Polynomial:
        """The paper's f_{I,J} for J = `zeros`: the product of x_i over I and of 1 + x_j over J."""
        ones = tuple(i for i in range(self.width) if i not in zeros)
        return Polynomial(ones + chosen for chosen in subsets(zeros, 0, len(zeros)))

    def __iter__(self) -> Iterator[Polynomial]:
        return map(self.member, self.zero_sets())

    def draw(self, source: Source) -> Polynomial:
        """A uniformly random member."""
        return self.member(_subset_at(source.below(self.size, 1)[0], self.width))

    def queries_needed(self, delta: float = 0) -> int:
        """No point is 1 for two members, so q queries single out at most q + 1 of them."""
        share = 1 - Fraction(math.nextafter(delta, 1))  # the float 1/3 is a little under a third
        return math.ceil(share * self.size) - 1


def hard_degree(n: int, epsilon: float) -> int:
    # The printed degree log(1/(2ε)) allows members exactly 2ε apart, and so an answer close to both.
    return min(n, largest_visible_degree(epsilon) - 1)


def needle_width(n: int, epsilon: float) -> int:
    return min(n, largest_visible_degree(epsilon))


def low_degree_count(n: int, sparsity: int, degree: int) -> int:
    return subset_count(subset_count(n, degree), sparsity)


def needle_count(width: int, sparsity: int) -> int:
    return subset_count(width, sparsity.bit_length() - 1)


def largest_visible_degree(epsilon: float) -> int:
    """The largest k with 2^-k > ε: a monomial of that size may not be left out."""
    return (math.ceil(1 / Fraction(epsilon)) - 1).bit_length() - 1


def _binomials(total: int, most: int) -> Iterator[int]:
    """C(total, 0), …, C(total, most)."""
    count = 1
    for size in range(min(most, total) + 1):
        yield count
        count = count * (total - size) // (size + 1)


def subset_count(total: int, most: int) -> int:
    """C(total, 0) + … + C(total, most)."""
    return 1 << total if most >= total else sum(_binomials(total, most))


def _log_subset_count(total: int, most: int) -> float:
    if most >= total:
        return float(total)
    size = min(most, total // 2)
    if size * total.bit_length() <= _EXACT_BITS:
        return math.log2(max(1, subset_count(total, most)))
    # C(N, k) ≥ 2^(N·H(k/N))/√(8k(1 − k/N)). A difference of lgammas would drown in rounding, and may err high.
    share = max(size / total, sys.float_info.min)
    nats = math.log(total) - math.log(size) - (1 - share) * math.log1p(-share) / share
    return size * nats / math.log(2) - math.log2(8 * size * (1 - share)) / 2


def _subset_at(rank: int, total: int) -> tuple[int, ...]:
    """The subset of range(total) at this place, when they are listed smallest first."""
    size = 0
    while rank >= (count := math.comb(total, size)):
        rank, size = rank - count, size + 1
    chosen: list[int] = []
    for element in reversed(range(total)):
        if size and rank >= (count := math.comb(element, size)):
            chosen.append(element)
            rank, size = rank - count, size - 1
    return tuple(reversed(chosen))


def _draw_subset(total: int, most: int, source: Source) -> set[int]:
    """A uniformly random subset of range(total) among those with at most `most` elements."""
    (rank,) = source.below(subset_count(total, most), 1)
    size = sum(rank >= smaller for smaller in accumulate(_binomials(total, most)))
    chosen: set[int] = set()
    for top in range(total - size, total):  # Floyd's method, which never draws again
        (element,) = source.below(top + 1, 1)
        chosen.add(top if element in chosen else element)
    return chosen
