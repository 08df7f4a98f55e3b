"""No rounding in a count or a draw goes against the guarantee."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx, fmpq

from learner import Source
from learner.paper import bounds, rounding


def test_a_tie_in_the_first_digits_is_settled_by_the_next():
    source = Source(0)
    third = 2**32 // 3
    script = iter([[third - 1, third, third, third + 1], [third - 1, third], [third + 1, 0]])
    source._words = lambda count: np.array(next(script), np.uint32).view(np.uint64)
    assert source.bits(Fraction(1, 3), 4).tolist() == [1, 1, 0, 0]


def test_a_huge_degree_keeps_its_density_below_one_and_its_count_cheap():
    degree = 6 * 10**9
    assert Fraction(1, 2) < 1 - degree * (1 - bounds.monomial_density(degree)) + Fraction(1, 4) < 1
    assert bounds.monomial_density(10**30) < 1
    assert degree < bounds.difference_draws(degree, 1, 1 / 2) < 2 * degree  # e·d·ln 2


@pytest.mark.parametrize("digits", [0, 10, 24, 26])
def test_the_logarithm_of_a_very_long_fraction_is_bracketed(digits):
    x = 1 + Fraction(9999, 10_000) ** 10_000 / 10**digits
    with ctx.workprec(400):
        low, exact, high = (arb(fmpq(*y.as_integer_ratio())) for y in (rounding.ln_below(x), x, rounding.ln_above(x)))
        assert low < exact.log() < high < low * (1 + 2.0**-42)
