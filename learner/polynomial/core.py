"""The one polynomial type."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from learner.points import Bits, cube

Monomial = tuple[int, ...]


class WorkLimitError(ValueError):
    """An exact answer would take more than the stated amount of work."""


class Polynomial:
    """An immutable sum of monomials over GF(2). Repeated monomials cancel in pairs."""

    def __init__(self, monomials: Iterable[Iterable[int]] = ()) -> None:
        counts = Counter(tuple(sorted(set(monomial))) for monomial in monomials)
        self.monomials = frozenset(monomial for monomial, count in counts.items() if count % 2)

    @classmethod
    def parse(cls, text: str, n: int | None = None) -> Polynomial:
        terms = [term.split("*") for term in text.replace(" ", "").split("+") if term != "0"]
        return cls([int(factor[1:]) for factor in term if factor != "1"] for term in terms)

    @property
    def degree(self) -> int:
        return max(map(len, self.monomials), default=-1)

    @property
    def sparsity(self) -> int:
        return len(self.monomials)

    @property
    def variables(self) -> tuple[int, ...]:
        return tuple(sorted(set().union(*self.monomials)))

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial(self.monomials ^ other.monomials)

    def __mul__(self, other: Polynomial) -> Polynomial:
        return Polynomial(left + right for left in self.monomials for right in other.monomials)

    def __call__(self, point: Sequence[int] | Bits) -> int:
        return sum(all(point[i] for i in monomial) for monomial in self.monomials) % 2

    def evaluate(self, points: Bits) -> Bits:
        values = np.zeros(len(points), np.uint8)
        for monomial in self.monomials:
            values ^= points[:, list(monomial)].all(axis=1)
        return values

    def at(self, point: int) -> int:
        """The value at the point whose bit i is xi."""
        return sum(all(point >> i & 1 for i in monomial) for monomial in self.monomials) % 2

    def truth_table(self, n: int) -> Bits:
        """All 2^n values: entry i is the value where bit j of i is xj."""
        return self.evaluate(cube(n))

    @classmethod
    def from_truth_table(cls, values: Sequence[int] | Bits) -> Polynomial:
        table = np.array(values, np.uint8)
        n = len(table).bit_length() - 1
        for i in range(n):
            halves = table.reshape(-1, 2, 1 << i)
            halves[:, 1] ^= halves[:, 0]
        return cls([i for i in range(n) if entry >> i & 1] for entry in table.nonzero()[0].tolist())

    def distance(self, other: Polynomial) -> Fraction:
        difference = self + other
        place = {variable: i for i, variable in enumerate(difference.variables)}
        packed = Polynomial([place[i] for i in monomial] for monomial in difference.monomials)
        return Fraction(int(packed.evaluate(cube(len(place))).sum()), 2 ** len(place))

    def __bool__(self) -> bool:
        return bool(self.monomials)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.monomials == other.monomials

    def __hash__(self) -> int:
        return hash(self.monomials)

    def __str__(self) -> str:
        ordered = sorted(self.monomials, key=lambda monomial: (-len(monomial), monomial))
        return " + ".join("*".join(f"x{i}" for i in monomial) or "1" for monomial in ordered) or "0"

    def __repr__(self) -> str:
        return f"Polynomial.parse({str(self)!r})"
