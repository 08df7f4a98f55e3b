"""Multilinear polynomials over GF(2)."""

from learner.polynomial.core import Monomial, Polynomial, WorkLimitError

__all__ = ["Monomial", "Polynomial", "WorkLimitError"]
