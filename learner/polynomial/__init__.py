"""Multilinear polynomials over GF(2)."""

from learner.polynomial.core import Polynomial
from learner.polynomial.monomials import Monomial, WorkLimitError
from learner.polynomial.systems import format_system, parse_system
from learner.polynomial.text.lookup_tables import parse_lookup_table

__all__ = ["Monomial", "Polynomial", "WorkLimitError", "format_system", "parse_lookup_table", "parse_system"]
