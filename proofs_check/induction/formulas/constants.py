"""Fractions that bound exp at a fraction. The kernel shows them by squaring 1 + y/2^k, k times."""

import math
from fractions import Fraction
from functools import cache

from proofs_check.induction.formulas import laws
from proofs_check.induction.library.analysis import exp_above_tangent
from proofs_check.induction.notation import exp
from proofs_check.induction.script import from_facts
from specs.kernel.rules import Theorem
from specs.kernel.terms import Term

# By this share, a bound must miss the true value.
MARGIN = Fraction(1, 10**7)


@cache
def exp_at_least(y: Fraction, bound: Fraction) -> Theorem:
    return from_facts(_squarings(y)[0], show=exp(y) >= bound)


@cache
def exp_at_most(y: Fraction, bound: Fraction) -> Theorem:
    facts, reached = _squarings(-y)
    return from_facts([*facts, laws.exp_inverts(y=-y, r=reached, w=bound, z=y)], show=exp(y) <= bound)


def _squarings(y: Fraction) -> tuple[list[Theorem], Fraction]:
    """Each rounds down. In all they lose a share of about y²/2^(k+1)."""
    k = math.ceil(y * y / MARGIN + 4 * abs(y)).bit_length()
    part = y / 2**k
    facts, low = [exp_above_tangent(Term(part))], 1 + part
    for _ in range(k):
        unit = Fraction(2) ** (2 * (low.numerator.bit_length() - low.denominator.bit_length()) - k - 32)
        square = low * low // unit * unit
        facts.append(laws.exp_squares(y=part, r=low, w=square, z=2 * part))
        part, low = 2 * part, square
    return facts, low
