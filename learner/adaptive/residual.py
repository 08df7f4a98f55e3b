"""The residual g = f + h: what the box does that the hypothesis does not yet explain."""

from collections.abc import Collection, Sequence

import numpy as np

from learner.adaptive.memory import Output
from learner.adaptive.samples import Samples
from learner.adaptive.terms import Satisfied, TermStore
from learner.points import Bits, from_rows
from learner.polynomial import Monomial, Polynomial
from learner.polynomial.core import wrap


class Residual:
    """g = f + h, where h is the set `found`. It is changed only through `toggle`.

    One point is an int, and many are rows.
    """

    def __init__(self, f: Output, found: set[Monomial]) -> None:
        self.f = f
        self.n = f.n
        self.found = found
        self.constant = int(() in found)
        self.samples = Samples(self.n)
        self._in_order = dict.fromkeys(sorted(found - {()}))
        self._terms = TermStore(self.n, self._in_order)
        self.journal = sorted(found)  # every monomial that was ever added, in turn
        # These hold while h does not change.
        self._polynomial: Polynomial | None = None
        self._latest: tuple[int, Satisfied] | None = None
        for points, answers in f.earlier():
            self.samples.add(zip(from_rows(points), (answers ^ self.predict(points)).tolist(), strict=True))

    @property
    def monomials(self) -> Sequence[Monomial]:
        """The monomials of h but the constant, the latest last."""
        return list(self._in_order)

    def inside(self, point: int) -> Satisfied:
        """The monomials of h but the constant that a point satisfies."""
        if self._latest is None or self._latest[0] != point:  # a descent mostly starts where a sample has just hit
            self._latest = point, self._terms.at(point)
        return self._latest[1]

    def predict(self, points: Bits) -> Bits:
        """h at each of some points."""
        if len(points) > 64:
            self._polynomial = self._polynomial or wrap(frozenset(self.found))
            return self._polynomial.evaluate(points)
        return np.array([self._terms.at(point).parity ^ self.constant for point in from_rows(points)], np.uint8)

    def ask(self, point: int) -> int:
        """g at a point, which joins the samples."""
        value = self.f.ask(point) ^ self.inside(point).parity ^ self.constant
        self.samples.add([(point, value)])
        return value

    def ask_many(self, points: Bits) -> list[int]:
        values: list[int] = (self.f.ask_many(points) ^ self.predict(points)).tolist()
        self.samples.add(zip(from_rows(points), values, strict=True))
        return values

    def guess(self, point: int) -> int:
        """g at a point by one new answer, which noise may have flipped."""
        return self.f.guess(point) ^ self.inside(point).parity ^ self.constant

    def toggle(self, monomial: Monomial) -> None:
        """Add a monomial to h, which removes it if it is there."""
        self.toggle_many([monomial])

    def toggle_many(self, monomials: Collection[Monomial]) -> None:
        """No monomial may be given twice."""
        found, in_order = self.found, self._in_order
        found.symmetric_difference_update(monomials)
        self.journal += monomials
        self.constant, self._polynomial, self._latest = int(() in found), None, None
        self.samples.flip(monomials)
        for monomial in monomials:
            if monomial in in_order:
                del in_order[monomial]
            elif monomial:
                in_order[monomial] = None
        if len(self._terms) + len(monomials) > 2 * len(in_order) + 64:
            self._terms = TermStore(self.n, in_order)
        else:
            self._terms.add(list(filter(None, monomials)))
