"""Multilinear polynomials over GF(2)."""

from learner.polynomial.core import Monomial, Polynomial

__all__ = ["Monomial", "Polynomial"]
