"""The exact distance from a function of few variables to the sparse polynomials."""

from fractions import Fraction
from functools import cache, reduce
from operator import xor

from learner import Polynomial


def distance_to_sparse(f: Polynomial, sparsity: int) -> Fraction:
    """By trying every rival in f's variables. To fix any other at its better value adds no monomial and no distance."""
    place = {variable: i for i, variable in enumerate(f.variables)}
    n = len(place)
    table = reduce(xor, (_monomials(n)[sum(1 << place[i] for i in monomial)] for monomial in f.monomials), 0)
    return Fraction(min((table ^ rival).bit_count() for rival in _rivals(n, sparsity)), 2**n)


@cache
def _monomials(n: int) -> list[int]:
    """Their truth tables, with bit x for the point x."""
    return [sum((x & m == m) << x for x in range(2**n)) for m in range(2**n)]


@cache
def _rivals(n: int, sparsity: int) -> set[int]:
    tables = {0}
    for _ in range(sparsity):
        tables |= {table ^ monomial for table in tables for monomial in _monomials(n)}
    return tables
