"""Multilinear polynomials over GF(2)."""

from learner.polynomial.core import Polynomial
from learner.polynomial.monomials import Monomial, WorkLimitError

__all__ = ["Monomial", "Polynomial", "WorkLimitError"]
