"""A base point and a fixed set of points below it, whose answers name a monomial if the base satisfies only one.

The points come in blocks. A block deals the base's ones at random into groups, and each of its points clears one
group. A point is a hit just if its group has no variable of the monomial, so a block halves the candidates.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from learner.adaptive.search.together.sheet import as_ints, covered, packed_columns
from learner.points import Bits
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices
from learner.randomness import Source


@dataclass(frozen=True)
class Sighting:
    """`candidates` are the variables that the hits have in common. `monomial` is None if they leave doubt."""

    candidates: Monomial
    monomial: Monomial | None


class Bundle:
    """Its first point is the base.

    A light base gets an `exact` bundle, which clears each single one, and each pair if there are no more than `pairs`.
    Only a pair tells the product of three variables from their sum.
    """

    def __init__(self, ones: Indices, degree: float, noise: float, outputs: int, pairs: int, source: Source) -> None:
        self._ones, self.degree = ones, degree
        groups = _groups(degree)
        # All outputs share the blocks, but each pays for clearing up its own doubts.
        blocks, self._slips = _blocks(len(ones) * (3 + outputs) // 4, noise)
        self.exact = len(ones) <= 0.6 * groups * _blocks(len(ones), 0)[0] or len(ones) <= degree + 4
        if self.exact:
            # Single ones are cheaper to clear. The two blocks show up a base that satisfies several monomials.
            groups, blocks, self._slips = 3, 2 * (len(ones) > 1), 0
        labels = np.packbits(source.bits(0.5, blocks, len(ones), 16), 2).astype(np.intp)
        labels = (labels[..., 0] << 8 | labels[..., 1]) % groups
        dealt = (labels[:, None] == np.arange(groups)[:, None]).reshape(blocks * groups, len(ones))
        singles = np.eye(len(ones) * self.exact, len(ones), dtype=np.bool_)
        self.has_pairs = self.exact and math.comb(len(ones), 2) <= pairs
        first, second = np.triu_indices(len(ones) * self.has_pairs, 1)
        rows = np.concatenate([np.zeros((1, len(ones)), np.bool_), singles, singles[first] | singles[second], dealt])
        self._count = len(rows)
        self._clearings = packed_columns(rows.view(np.uint8))  # for each one of the base, the points that clear it
        self._noise = 0.0 if self.exact else noise

    def __len__(self) -> int:
        return self._count

    def points(self, n: int) -> Bits:
        octets = np.zeros((self._clearings.shape[1], n), np.uint8)
        octets[:, self._ones] = ~self._clearings.T
        return np.stack([octets >> bit & 1 for bit in range(8)], 1).reshape(-1, n)[: len(self)]

    def read(self, hits: int) -> Sighting | None:
        """What the points at which g is 1 say, or None if they do not look like those of one monomial."""
        octets = np.frombuffer(hits.to_bytes(self._clearings.shape[1], "little"), np.uint8)
        rows = (np.add.reduce(np.bitwise_count(self._clearings & octets), 1) <= self._slips).nonzero()[0]
        held = dict(zip(self._ones[rows].tolist(), as_ints(self._clearings[rows]), strict=True))
        once, twice = covered(held.values())
        if not self._fits(once, hits, extra=self._slips * len(held)):
            return None
        # A candidate is needed if g is 0 where no other is cleared.
        alone = {variable: points & ~twice for variable, points in held.items()}
        needed = [v for v, points in alone.items() if 2 * (points & hits).bit_count() < points.bit_count()]
        is_sure = self._fits(covered(map(held.__getitem__, needed))[0], hits, extra=0)
        return Sighting(tuple(held), tuple(needed) if is_sure else None)

    def _fits(self, cleared: int, hits: int, extra: int) -> bool:
        """Whether g is 0 just at the points `cleared`, up to noise and some `extra` hits."""
        zeros, surplus = cleared.bit_count(), (cleared & hits).bit_count()
        missing = len(self) - (cleared | hits).bit_count()
        return missing <= self._flips(len(self) - zeros) and surplus <= extra + self._flips(zeros)

    def _flips(self, points: int) -> float:
        return self._noise * points + 3 * math.sqrt(self._noise * points)


def size(weight: int, degree: float, noise: float) -> int:
    """About how many points a bundle has."""
    return min(_groups(degree) * _blocks(weight, noise)[0], 2 * weight + 6)


def _groups(degree: float) -> int:
    return round(1.44 * degree + 0.5)


@cache
def _blocks(weight: int, noise: float) -> tuple[int, int]:
    """How many blocks leave two or three false candidates, and in how many noise may clear a true one in a hit."""
    blocks = 2
    while True:
        slips = next(k for k in range(blocks + 1) if _at_most(k, blocks, noise) > 0.996)
        if weight * _at_most(slips, blocks, 0.5) <= 2.5 or blocks == 400:
            return blocks, slips
        blocks += 1


@cache
def _at_most(successes: int, trials: int, chance: float) -> float:
    term = total = math.prod([1 - chance] * trials)
    for k in range(successes):
        term *= (trials - k) / (k + 1) * chance / (1 - chance)
        total += term
    return total
