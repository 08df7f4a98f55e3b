"""The inputs of the vectors, and SymPy's reading of them."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from sympy import GF, ring

from learner import Polynomial
from learner.points import Bits
from specs.support.ciphers import PRESENT


class Dice:
    """Built on `Random.random` alone, the one stream that Python keeps the same in every release."""

    def __init__(self, seed: int) -> None:
        self._uniform = Random(seed).random

    def below(self, bound: int) -> int:
        return int(self._uniform() * bound)

    def point(self, n: int, p: float) -> Bits:
        return np.array([self._uniform() < p for _ in range(n)], np.uint8)

    def polynomial(self, n: int, terms: int, degree: int) -> Polynomial:
        return Polynomial([self.below(n) for _ in range(self.below(degree + 1))] for _ in range(terms))


def small_polynomials() -> Iterator[tuple[str, int, Polynomial]]:
    """Each with its name and its n, which is small enough to try every point."""
    for name, n, text in (
        ("zero", 2, "0"),
        ("one", 2, "1"),
        ("variable", 1, "x0"),
        ("negated", 1, "x0 + 1"),
        ("monomial", 4, "x0*x1*x2*x3"),
        ("parity", 4, "x0 + x1 + x2 + x3"),
        ("or", 3, "x0 + x1 + x0*x1"),
        ("nested", 4, "1 + x0 + x0*x1 + x0*x1*x2 + x0*x1*x2*x3"),
        ("needle", 4, "x0*x1 + x0*x1*x2 + x0*x1*x3 + x0*x1*x2*x3"),
        ("twins", 5, "x0*x1*x2*x3 + x0*x1*x2*x4"),
    ):
        yield name, n, Polynomial.parse(text)
    yield from ((cipher.name, cipher.n, cipher.polynomial) for cipher in PRESENT if cipher.polynomial)
    dice = Dice(1)
    yield from ((f"random-{terms}", 6, dice.polynomial(6, terms, 5)) for terms in (2, 3, 5, 8, 13))


class SymPyRing:
    """GF(2)[x0, …] modulo each xi² + xi. It shares no code with `Polynomial`."""

    def __init__(self, n: int) -> None:
        self._ring, *self.variables = ring([f"x{i}" for i in range(n)], GF(2))

    def of(self, polynomial: Polynomial) -> Any:
        n = len(self.variables)
        return self._ring({tuple(int(i in monomial) for i in range(n)): 1 for monomial in polynomial.monomials})

    def back(self, element: Any) -> Polynomial:
        reduced = element.rem([x**2 + x for x in self.variables])
        return Polynomial([i for i, power in enumerate(powers) if power] for powers in reduced)

    def value(self, element: Any, point: Bits) -> int:
        constant = element.subs(list(zip(self.variables, point.tolist(), strict=True)))
        return int(bool(constant))
