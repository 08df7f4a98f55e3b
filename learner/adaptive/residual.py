"""The residual g = f + h: what the box does that the hypothesis does not yet explain."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.memory import Output
from learner.points import Bits
from learner.polynomial import Monomial

Indices = NDArray[np.intp]

_SAMPLE_BYTES = 1 << 26
_SAMPLE_COUNT = 1 << 17  # each step scans them all
_SHIFTS = [np.array(shift, np.uint8) for shift in range(8)]  # NumPy is slow to convert an int


def weight(point: Bits) -> int:
    return int(np.count_nonzero(point))


def satisfies(point: Bits, monomials: Indices) -> Bits:
    """Whether a point satisfies each of some monomials, which are columns of variables."""
    satisfied: Bits = np.bitwise_and.reduce(point[monomials])
    return satisfied


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((array, array), -1)


class Samples:
    """Points that were asked, with the value of g at each kept current. The oldest make way when it is full."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._limit = max(16, min(_SAMPLE_BYTES * 8 // n, _SAMPLE_COUNT))
        self._added = 0
        self.count = 0
        # One column for each point, so that "which points have xi set" reads one row.
        self._packed = np.zeros(((n + 7) // 8, 16), np.uint8)
        self.weights = np.zeros(16, np.intp)
        self.values = np.zeros(16, np.bool_)

    def add(self, point: Bits, value: int) -> None:
        slot = self._added % self._limit
        if slot == len(self.values):
            self._packed = _doubled(self._packed)
            self.weights, self.values = _doubled(self.weights), _doubled(self.values)
        self._packed[:, slot] = np.packbits(point, None, "little")
        self.weights[slot] = weight(point)
        self.values[slot] = value
        self._added += 1
        self.count = min(self._added, self._limit)

    def point(self, slot: int) -> Bits:
        return np.unpackbits(self._packed[:, slot], count=self._n, bitorder="little")

    def bits(self, variables: Indices, slots: Indices) -> Bits:
        """Some variables (the rows) of some points (the columns)."""
        return np.unpackbits(self._packed.take(slots, 1), axis=0, bitorder="little")[variables]

    def above(self, monomial: Sequence[int]) -> Indices:
        """The slots of the points that satisfy a monomial."""
        packed, satisfied = self._packed[:, : self.count], np.ones(self.count, np.uint8)
        for variable in monomial:
            satisfied &= packed[variable >> 3] >> _SHIFTS[variable & 7]
        return satisfied.view(np.bool_).nonzero()[0]

    def lightest_hit(self) -> Bits | None:
        """The point with the fewest ones among those where g is 1."""
        hits = self.values[: self.count].nonzero()[0]
        return self.point(hits[self.weights[hits].argmin()]) if len(hits) else None


class Residual:
    """g = f + h, where h is the set `found`. It is changed only through `toggle`."""

    def __init__(self, f: Output, found: set[Monomial]) -> None:
        self.f = f
        self.n = f.n
        self.found = found
        self.samples = Samples(self.n)
        # The monomials but the constant, as columns. A short one is padded by repeating its variables.
        self._table = np.zeros((1, 16), np.intp)
        self._monomials: list[Monomial] = []
        self._columns: dict[Monomial, int] = {}
        for points, answers in f.earlier():
            for point, answer in zip(points, answers.tolist(), strict=True):
                self.samples.add(point, answer)

    def inside(self, point: Bits) -> Indices:
        """The columns of the monomials of h that a point satisfies. No other matters at or below it."""
        table = self._candidates(point)
        return table.compress(satisfies(point, table), 1)

    def ask(self, point: Bits) -> int:
        """g at a point, which joins the samples."""
        return self._note(point, self.f.ask(point))

    def ask_many(self, points: Bits) -> list[int]:
        return list(map(self._note, points, self.f.ask_many(points).tolist()))

    def toggle(self, monomial: Monomial) -> None:
        """Add a monomial to h, which removes it if it is there."""
        self._change(monomial)
        above = self.samples.above(monomial)
        self.samples.values[above] = ~self.samples.values[above]

    @property
    def monomials(self) -> Sequence[Monomial]:
        """The monomials of h but the constant, in an order that the seed fixes."""
        return self._monomials

    def _candidates(self, point: Bits) -> Indices:
        """Columns that include those of all the monomials which a point satisfies."""
        table = self._table[:, : len(self._monomials)]
        if table.size <= 4096:
            return table
        # Two variables rule out most. Taking columns from the slice would first copy all of it.
        likely = (point.take(table[0]) & point.take(table[-1])).view(np.bool_)
        columns: Indices = self._table.take(likely.nonzero()[0], 1)
        return columns

    def _note(self, point: Bits, answer: int) -> int:
        value = (answer + satisfies(point, self._candidates(point)).tobytes().count(1) + (() in self.found)) & 1
        self.samples.add(point, value)
        return value

    def _change(self, monomial: Monomial) -> None:
        self.found ^= {monomial}
        if monomial in self._columns:
            column, last = self._columns.pop(monomial), self._monomials.pop()
            if last != monomial:
                self._monomials[column], self._columns[last] = last, column
                self._table[:, column] = self._table[:, len(self._monomials)]
        elif monomial:
            column = self._columns[monomial] = len(self._monomials)
            self._monomials.append(monomial)
            if column == self._table.shape[1]:
                self._table = _doubled(self._table)
            if len(monomial) > len(self._table):
                self._table = self._table.take(range(len(monomial)), 0, mode="clip")
            self._table[:, column] = monomial + monomial[-1:] * (len(self._table) - len(monomial))
