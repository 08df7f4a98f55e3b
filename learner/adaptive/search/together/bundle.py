"""A base point and a fixed set of points below it, whose answers name a monomial if the base satisfies only one.

The points come in blocks. A block deals the base's ones at random into groups, and each of its points clears one
group. A point is a hit just if its group has no variable of the monomial, so a block halves the candidates.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.terms import Indices
from learner.points import Bits
from learner.polynomial import Monomial
from learner.randomness import Source


@dataclass(frozen=True)
class Reading:
    """`candidates` are the variables that the hits have in common. `monomial` is None if they leave doubt."""

    candidates: Monomial
    monomial: Monomial | None


class Bundle:
    """`cleared` has a row for each point and a column for each one of the base. Its first point is the base."""

    def __init__(self, ones: Indices, degree: float, noise: float, outputs: int, source: Source) -> None:
        self.ones, self.degree = ones, degree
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
        self.cleared = np.concatenate([np.zeros((1, len(ones)), np.bool_), singles, dealt])
        self._noise = 0.0 if self.exact else noise

    def __len__(self) -> int:
        return len(self.cleared)

    def points(self, n: int) -> Bits:
        points = np.zeros((len(self), n), np.uint8)
        points[:, self.ones] = ~self.cleared
        return points

    def read(self, values: Bits) -> Reading | None:
        """What the values of g at the points say, or None if they do not look like those of one monomial."""
        hits = values.view(np.bool_)
        held = (self.cleared[hits].sum(0) <= self._slips).nonzero()[0]
        cleared = self.cleared[:, held]
        if not self._fits(cleared, hits, extra=self._slips * len(held)):
            return None
        # A candidate is needed if g is 0 where no other is cleared.
        alone = cleared & (cleared.sum(1) == 1)[:, None]
        needed = alone[~hits].sum(0) > alone[hits].sum(0)
        sure = self._fits(cleared[:, needed], hits, extra=0)
        return Reading(tuple(self.ones[held].tolist()), tuple(self.ones[held[needed]].tolist()) if sure else None)

    def _fits(self, cleared: NDArray[np.bool_], hits: NDArray[np.bool_], extra: int) -> bool:
        """Whether, up to noise and some `extra` hits, g is 1 just where none of some variables is cleared."""
        expected = np.logical_not(cleared.any(1))
        count = int(np.count_nonzero(expected))
        missing, surplus = np.count_nonzero(expected & ~hits), np.count_nonzero(hits & ~expected)
        return bool(missing <= self._flips(count) and surplus <= extra + self._flips(len(self) - count))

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
