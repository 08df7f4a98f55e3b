import pytest
from sympy import Rational

from proofs_check.engines.symbolic.intervals import Enclosure, ends
from specs.exponents import GAMMA, GAMMA_PRIME, LOWER_BOUND, at, exponent_at


@pytest.mark.parametrize("formula", [GAMMA, GAMMA_PRIME, LOWER_BOUND], ids=["γ", "γ′", "λ"])
@pytest.mark.parametrize("beta", ["0.001", "0.5", "1", "3.404", "40", "1000000"])
def test_plotted_values_lie_in_their_rigorous_enclosures(formula, beta):
    low, high = ends(Enclosure({}).of(at(formula, beta)))
    rounding = Rational(1, 10**14)
    assert high - low < 1e-5
    assert low - rounding <= exponent_at(formula, float(beta)) <= high + rounding
