"""A polynomial as the set of its monomials."""

from learner.polynomial import Monomial, Polynomial


def up_to(h: Polynomial, size: int) -> Polynomial:
    """The sum of the monomials of h that have at most this many variables."""
    return Polynomial(monomial for monomial in h.monomials if len(monomial) <= size)


def union(g: Polynomial, h: Polynomial) -> Polynomial:
    """The sum of the monomials that either has. Unlike in g + h, one that both have does not cancel."""
    return Polynomial(g.monomials | h.monomials)


def smallest_with(h: Polynomial, variable: int) -> Monomial:
    """A smallest of the monomials of h that hold this variable, which must occur in h."""
    return min((monomial for monomial in h.monomials if variable in monomial), key=lambda m: (len(m), m))
