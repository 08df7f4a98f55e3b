"""Relevance witnesses (Lemma 8)."""

from learner.points import Bits, indicator
from learner.polynomial import Polynomial


def relevance_witness(f: Polynomial, variable: int, n: int) -> tuple[Bits, Bits] | None:
    """Two points, 0 and 1 at `variable` and otherwise equal, where f differs. None if there are none."""
    holders = [monomial for monomial in f.monomials if variable in monomial]
    if not holders:
        return None
    smallest = min(holders, key=lambda monomial: (len(monomial), monomial))
    return indicator(set(smallest) - {variable}, n), indicator(smallest, n)
