"""Judging a run by what it did not ask.

A needle g is 1 only where a few variables have given values. A run on f that never asked such a point would have gone
alike on f + g, and given the same answer. If every f + g belongs to the same task, and that answer is wrong for it,
then the share of needles that a run leaves unmet has a mean of at most δ. This needs no knowledge of the run's draws.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from learner import Polynomial
from learner.points import Bits

_BLOCK = 512  # points that meet the needles at once
_BLOCK_BYTES = _TRANSCRIPT_BYTES = 1 << 24
_BIT_OF_ROW = 1 << np.arange(8, dtype=np.uint8)[:, None]


@dataclass(frozen=True)
class Needle:
    """A shape: it has degree `ones + zeros` and 2^zeros monomials, as in Lemma 13's class."""

    ones: int
    zeros: int

    def on(self, variables: list[int]) -> Polynomial:
        """It is 1 where the first `ones` of these are 1 and the others 0."""
        stem, rest = variables[: self.ones], variables[self.ones :]
        return Polynomial([*stem, *part] for size in range(self.zeros + 1) for part in combinations(rest, size))

    def __str__(self) -> str:
        return f"{self.ones} ones and {self.zeros} zeros"


@lru_cache(maxsize=8)  # a run keeps δ on each needle by itself, so all the runs of a case can face the same ones
def _places(width: int, n: int, count: int, seed: int) -> NDArray[np.int64]:
    """A column of distinct variables for each needle."""
    rng = np.random.default_rng(seed)
    places = rng.integers(n, size=(width, count))
    for row in range(1, width):
        again = np.flatnonzero((places[:row] == places[row]).any(axis=0))
        while len(again):
            places[row, again] = rng.integers(n, size=len(again))
            again = again[(places[:row].take(again, 1) == places[row, again]).any(axis=0)]
    return places


class Watch:
    """Needles on independent, uniform choices of variables. Call it with each batch of points that the box is asked."""

    def __init__(self, needle: Needle, n: int, count: int, seed: int) -> None:
        width = needle.ones + needle.zeros
        if not 0 < width <= n:
            raise ValueError(f"a needle of {needle} does not fit n = {n}")
        self._n, self._needle, self._block = n, needle, min(_BLOCK, max(1, _BLOCK_BYTES // n))
        self._waiting: list[Bits] = []
        self._asked: list[Bits] = []
        self._waiting_rows = self.queries = 0
        self._unmet = _places(width, n, count, seed)

    def __call__(self, points: Bits) -> None:
        before, self.queries = self.queries, self.queries + len(points)
        if not self._unmet.size:
            return
        self._waiting.append(points := points.copy())
        if before * points.shape[1] < _TRANSCRIPT_BYTES:
            self._asked.append(points)
        self._waiting_rows += len(points)
        if self._waiting_rows >= self._block:
            self._catch_up()

    def unmet(self) -> int:
        self._catch_up()
        return int(self._unmet.shape[1])

    def example(self) -> Polynomial:
        """One needle that is 0 at every point so far."""
        self._catch_up()
        return self._needle.on(self._unmet[:, 0].tolist())

    def transcript(self) -> Bits:
        """The points in the order that they were asked, up to 16 MiB of them. They are kept while a needle is unmet."""
        return np.concatenate([np.zeros((0, self._n), np.uint8), *self._asked])

    def _catch_up(self) -> None:
        if self._waiting_rows:
            points = np.concatenate(self._waiting)
            for start in range(0, len(points), 64):
                if self._unmet.size:
                    self._meet(points[start : start + 64])
        self._waiting, self._waiting_rows = [], 0

    def _meet(self, points: Bits) -> None:
        """Each variable's values at up to 64 points are one word."""
        octets = np.zeros((points.shape[1], 8), np.uint8)
        for start in range(0, len(points), 8):  # np.packbits is many times slower along this axis
            some = points[start : start + 8]
            octets[:, start // 8] = np.bitwise_or.reduce(some * _BIT_OF_ROW[: len(some)])
        is_one = octets.view("<u8")[:, 0]
        is_zero = is_one ^ np.uint64((1 << len(points)) - 1)
        ones, zeros = self._unmet[: self._needle.ones], self._unmet[self._needle.ones :]
        hits = np.bitwise_and.reduce(is_one.take(ones)) & np.bitwise_and.reduce(is_zero.take(zeros))
        self._unmet = self._unmet.compress(hits == 0, axis=1)
