"""Quotients of polynomials in unknowns, in lowest terms, so that equal formulas look the same to Z3."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from specs.kernel.terms import Symbol, Term

_RING = fmpq_mpoly_ctx.get(("x", 64), "lex")
LETTERS = [Symbol(name, (), "Real")() for name in _RING.names()]
RingElement = Any
_factors: dict[str, tuple[Fraction, list[tuple[RingElement, int]]]] = {}


class Ratio:
    def __init__(self, top: RingElement, bottom: RingElement = _RING.constant(1)) -> None:  # noqa: B008
        self.cancelled = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom = top / self.cancelled, bottom / self.cancelled

    def __str__(self) -> str:
        return f"({self.top})/({self.bottom})"

    @property
    def value(self) -> Fraction | None:
        """None unless it is a constant."""
        if not (self.top.is_constant() and self.bottom.is_one()):
            return None
        return _fraction(self.top.leading_coefficient())

    def factors(self) -> tuple[Fraction, list[tuple[RingElement, int]]]:
        """A constant, and irreducible polynomials with their exponents. It is their product."""
        if (key := str(self)) not in _factors:
            (above, tops), (below, bottoms) = self.top.factor(), self.bottom.factor()
            powers = [*((f, int(k)) for f, k in tops), *((f, -int(k)) for f, k in bottoms)]
            _factors[key] = _fraction(above / below), powers
        return _factors[key]


def summands(polynomial: RingElement) -> list[tuple[Fraction, list[int]]]:
    """Each coefficient, and the numbers of the unknowns that it multiplies."""
    return [
        (_fraction(coefficient), [index for index, k in enumerate(exponents) if k for _ in range(k)])
        for exponents, coefficient in polynomial.terms()
    ]


_terms: dict[str, Term] = {}


def as_term(polynomial: RingElement) -> Term:
    if (key := str(polynomial)) not in _terms:
        products = [
            reduce(Term.__mul__, [Term(coefficient)] * (coefficient != 1 or not places) + [LETTERS[i] for i in places])
            for coefficient, places in summands(polynomial) or [(Fraction(0), [])]
        ]
        _terms[key] = reduce(Term.__add__, products)
    return _terms[key]


def from_fraction(value: Fraction | int) -> RingElement:
    return _RING.constant(fmpq(value.numerator, value.denominator))


UNKNOWNS: tuple[RingElement, ...] = _RING.gens()


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))
