"""Quotients of polynomials in unknowns, in lowest terms, so that equal formulas look the same to Z3. Trusted."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

_RING = fmpq_mpoly_ctx.get(("x", 64), "lex")
Polynomial = Any


class Ratio:
    """Whoever divides must know that the divisor is not 0. A denominator then never is."""

    def __init__(self, top: Polynomial, bottom: Polynomial = _RING.constant(1)) -> None:  # noqa: B008
        common = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom = top / common, bottom / common

    def __add__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + Ratio(-other.top, other.bottom)

    def __mul__(self, other: Ratio) -> Ratio:
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def __pow__(self, k: int) -> Ratio:
        return Ratio(self.top**k, self.bottom**k) if k >= 0 else Ratio(self.bottom**-k, self.top**-k)

    def __str__(self) -> str:
        return f"({self.top})/({self.bottom})"

    @property
    def value(self) -> Fraction | None:
        """None unless it is a constant."""
        if not (self.top.is_constant() and self.bottom.is_one()):
            return None
        return _fraction(self.top.leading_coefficient())

    def factors(self) -> tuple[Fraction, list[tuple[Ratio, int]]]:
        """A constant, and irreducible polynomials with their exponents. It is their product."""
        (above, tops), (below, bottoms) = self.top.factor(), self.bottom.factor()
        powers = [(Ratio(f), int(k)) for f, k in tops] + [(Ratio(f), -int(k)) for f, k in bottoms]
        return _fraction(above / below), powers

    def summands(self) -> list[tuple[Fraction, list[str]]]:
        """Those of its numerator: each coefficient, and the unknowns that it multiplies."""
        return [
            (_fraction(coefficient), [f"x{index}" for index, k in enumerate(exponents) if k for _ in range(k)])
            for exponents, coefficient in self.top.terms()
        ]

    @property
    def numerator(self) -> str:
        """In SMT-LIB."""
        products = [f"(* 1.0 {_literal(coefficient)} {' '.join(names)})" for coefficient, names in self.summands()]
        return f"(+ 0.0 0.0 {' '.join(products)})"


def constant(value: Fraction | int) -> Ratio:
    return Ratio(_RING.constant(fmpq(value.numerator, value.denominator)))


UNKNOWNS = [Ratio(generator) for generator in _RING.gens()]
ZERO, ONE = constant(0), constant(1)


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _literal(value: Fraction) -> str:
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size
