"""The points that a search has asked, with the value of the residual g at each kept current.

A set of samples is an int, with a bit for each *slot*. So a monomial's samples are the AND of its variables'. Long
ints are quick to AND, OR and XOR, and ten times slower to subtract from or shift down.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, reduce
from operator import and_

import numpy as np

from learner.points import Bits

_SAMPLE_BYTES = 1 << 26
_SAMPLE_COUNT = 1 << 17  # each step passes over them all
_WEIGHT_BYTES = 4
_WINDOW = 4096
# For each place in a byte, the binary digit that each byte has there.
_DIGITS = [bytes(b"01"[octet >> place & 1] for octet in range(256)) for place in range(8)]


class Samples:
    """`hits` is the set of those at which g is 1. When it is full, the oldest quarter makes way."""

    def __init__(self, n: int) -> None:
        self._n, self._point_bytes = n, (n + 7) // 8
        self._width = self._point_bytes + _WEIGHT_BYTES
        self._limit = max(16, min(_SAMPLE_BYTES * 8 // n, _SAMPLE_COUNT))
        self._rows = bytearray()  # each is a point and then its weight
        # For the bits of a row that have been needed: the samples that have it, among the first so many.
        self._columns: dict[int, tuple[int, int]] = {}
        self._weights: list[int] = []
        self.count = self.hits = 0

    def add(self, samples: Iterable[tuple[int, int]]) -> None:
        """Take points, each with the value of g there."""
        rows, size, weights, values = self._rows, self._point_bytes, self._weights, bytearray()
        for point, value in samples:
            values.append(value)
            weights.append(weight := point.bit_count())
            rows += point.to_bytes(size, "little")
            rows += weight.to_bytes(_WEIGHT_BYTES, "little")
        if 1 in values:
            self.hits |= int(values[::-1].translate(_DIGITS[0]), 2) << self.count
        self.count = len(weights)
        if self.count > self._limit:
            self._drop(self.count - self._limit * 3 // 4)

    def point(self, slot: int) -> int:
        start = slot * self._width
        return int.from_bytes(self._rows[start : start + self._point_bytes], "little")

    def weight(self, slot: int) -> int:
        return self._weights[slot]

    def bits(self, slots: Sequence[int]) -> Bits:
        """The points, as rows."""
        rows, width = self._rows, self._width
        packed = np.frombuffer(b"".join([rows[slot * width : (slot + 1) * width] for slot in slots]), np.uint8)
        return np.unpackbits(packed.reshape(-1, width), 1, self._n, "little")

    def above(self, monomial: Sequence[int]) -> int:
        """The samples that satisfy a monomial."""
        return reduce(and_, map(self._column, monomial)) if monomial else (1 << self.count) - 1

    def latest(self, some: int, most: int) -> list[tuple[int, int]]:
        """The last slots of a set, each with the value of g."""
        found: list[tuple[int, int]] = []
        while some and len(found) < most:
            start = max(some.bit_length() - _WINDOW, 0)
            window, hits = some >> start, (some & self.hits) >> start
            some ^= window << start
            while window and len(found) < most:
                place = window.bit_length() - 1
                found.append((start + place, hits >> place & 1))
                window ^= 1 << place
        return found

    def flip(self, monomials: Collection[Sequence[int]]) -> None:
        """Add monomials to g."""
        column = self._column if len(monomials) < 8 else cache(self._column)
        for monomial in monomials:
            self.hits ^= reduce(and_, map(column, monomial)) if monomial else self.above(())

    def lightest_hit(self) -> int | None:
        """The first point with the fewest ones among those where g is 1."""
        if not (hits := self.hits):
            return None
        if hits != 1 << hits.bit_length() - 1:
            for place in reversed(range(self._n.bit_length())):
                hits = hits ^ hits & self._column(8 * self._point_bytes + place) or hits
        return self.point((hits ^ hits - 1).bit_length() - 1)

    def _column(self, place: int) -> int:
        column, count = self._columns.get(place, (0, 0))
        if count < self.count:
            octets = self._rows[count * self._width + (place >> 3) :: self._width]
            column |= int(octets.translate(_DIGITS[place & 7])[::-1], 2) << count
            self._columns[place] = column, self.count
        return column

    def _drop(self, oldest: int) -> None:
        del self._rows[: oldest * self._width], self._weights[:oldest]
        self.count, self.hits = self.count - oldest, self.hits >> oldest
        self._columns.clear()
