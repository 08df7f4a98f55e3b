"""The residual g = f + h: what the box does that the hypothesis does not yet explain."""

from collections.abc import Collection, Sequence

import numpy as np

from learner.adaptive.memory import Output
from learner.adaptive.terms import Indices, Satisfied, TermStore, doubled
from learner.points import Bits, batch_limit
from learner.polynomial import Monomial, Polynomial
from learner.polynomial.core import wrap

_SAMPLE_BYTES = 1 << 26
_SAMPLE_COUNT = 1 << 17  # each step scans them all
_OCTETS = [np.array(octet, np.uint8) for octet in range(256)]  # NumPy is slow to convert an int


def weight(point: Bits) -> int:
    return int(np.count_nonzero(point))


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
        slot = self._make_room(1)
        self._packed[:, slot] = np.packbits(point, None, "little")
        self.weights[slot] = weight(point)
        self.values[slot] = value

    def add_many(self, points: Bits, values: Sequence[int]) -> None:
        slots = np.arange(first := self._make_room(len(points)), first + len(points)) % self._limit
        self._packed[:, slots] = np.packbits(points, 1, "little").T
        self.weights[slots] = np.add.reduce(points, 1, np.intp)
        self.values[slots] = values

    def point(self, slot: int) -> Bits:
        return np.unpackbits(self._packed[:, slot], count=self._n, bitorder="little")

    def bits(self, variables: Indices, slots: Indices) -> Bits:
        """Some variables (the rows) of some points (the columns)."""
        return np.unpackbits(self._packed.take(slots, 1), axis=0, bitorder="little")[variables]

    def above(self, monomial: Sequence[int]) -> Indices:
        """The slots of the points that satisfy a monomial."""
        masks: dict[int, int] = {}
        for variable in monomial:
            masks[variable >> 3] = masks.get(variable >> 3, 0) | 1 << (variable & 7)
        packed, satisfied = self._packed[:, : self.count], np.ones(self.count, np.bool_)
        for row, mask in masks.items():
            satisfied &= packed[row] & _OCTETS[mask] == _OCTETS[mask]
        return satisfied.nonzero()[0]

    def lightest_hit(self) -> Bits | None:
        """The point with the fewest ones among those where g is 1."""
        hits = self.values[: self.count].nonzero()[0]
        return self.point(hits[self.weights[hits].argmin()]) if len(hits) else None

    def flip(self, change: Polynomial) -> None:
        """Add a polynomial to g."""
        for start in range(0, self.count, step := batch_limit(self._n)):
            some = slice(start, min(start + step, self.count))
            points = np.unpackbits(self._packed[:, some], axis=0, count=self._n, bitorder="little").T
            self.values[some] ^= change.evaluate(points).view(np.bool_)

    def _make_room(self, count: int) -> int:
        """The slot of the first of so many new points."""
        slot = self._added % self._limit
        self._added += count
        self.count = min(self._added, self._limit)
        while self.count > len(self.values):
            self._packed = doubled(self._packed)
            self.weights, self.values = doubled(self.weights), doubled(self.values)
        return slot


class Residual:
    """g = f + h, where h is the set `found`. It is changed only through `toggle` and `toggle_many`."""

    def __init__(self, f: Output, found: set[Monomial]) -> None:
        self.f = f
        self.n = f.n
        self.found = found
        self.samples = Samples(self.n)
        self._in_order = dict.fromkeys(sorted(found - {()}))
        self._terms = TermStore(self._in_order)
        self._polynomial: Polynomial | None = None  # h, while it does not change
        for points, answers in f.earlier():
            self.samples.add_many(points, (answers ^ self.predict(points)).tolist())

    @property
    def monomials(self) -> Sequence[Monomial]:
        """The monomials of h but the constant, the latest last."""
        return list(self._in_order)

    def inside(self, point: Bits) -> Satisfied:
        """The monomials of h but the constant that a point satisfies."""
        return self._terms.at(point)

    def predict(self, points: Bits) -> Bits:
        """h at each of some points."""
        if len(points) > 64:
            self._polynomial = self._polynomial or wrap(frozenset(self.found))
            return self._polynomial.evaluate(points)
        return np.array([self._h(point) for point in points], np.uint8)

    def ask(self, point: Bits) -> int:
        """g at a point, which joins the samples."""
        value = self.f.ask(point) ^ self._h(point)
        self.samples.add(point, value)
        return value

    def ask_many(self, points: Bits) -> list[int]:
        values: list[int] = (self.f.ask_many(points) ^ self.predict(points)).tolist()
        self.samples.add_many(points, values)
        return values

    def guess(self, point: Bits) -> int:
        """g at a point by one new answer, which noise may have flipped."""
        return int(self.f.again(point[None])[0]) ^ self._h(point)

    def toggle(self, monomial: Monomial) -> None:
        """Add a monomial to h, which removes it if it is there."""
        self._change([monomial])
        above = self.samples.above(monomial)
        self.samples.values[above] = ~self.samples.values[above]

    def toggle_many(self, monomials: Collection[Monomial]) -> None:
        """No monomial may be given twice."""
        self._change(monomials)
        self.samples.flip(wrap(frozenset(monomials)))

    def _h(self, point: Bits) -> int:
        return self._terms.at(point).parity ^ (() in self.found)

    def _change(self, monomials: Collection[Monomial]) -> None:
        self.found.symmetric_difference_update(monomials)
        self._polynomial = None
        self._terms.add(terms := [monomial for monomial in monomials if monomial])
        for monomial in terms:
            if monomial in self.found:
                self._in_order[monomial] = None
            else:
                del self._in_order[monomial]
        if len(self._terms) > 2 * len(self._in_order) + 64:
            self._terms = TermStore(self._in_order)
