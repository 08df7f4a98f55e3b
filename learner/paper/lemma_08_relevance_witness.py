"""Relevance witnesses (Lemma 8)."""

from learner.paper.monomials import smallest_with
from learner.points import Bits, indicator
from learner.polynomial import Polynomial


def relevance_witness(f: Polynomial, variable: int, n: int) -> tuple[Bits, Bits] | None:
    """Two points, 0 and 1 at `variable` and otherwise equal, where f differs. None if there are none."""
    if variable not in f.variables:
        return None
    b = indicator(smallest_with(f, variable), n)
    a = b ^ indicator([variable], n)
    return a, b
