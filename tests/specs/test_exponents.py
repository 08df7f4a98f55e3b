import pytest

from specs.exponents import GAMMA, GAMMA_PRIME, LOWER_BOUND, at, exponent_at
from specs.vocabulary.arithmetic import ball
from specs.vocabulary.enclosure import Enclosure


@pytest.mark.parametrize("formula", [GAMMA, GAMMA_PRIME, LOWER_BOUND], ids=["γ", "γ′", "λ"])
@pytest.mark.parametrize("beta", ["0.001", "0.5", "1", "3.404", "40", "1000000"])
def test_plotted_values_lie_in_their_rigorous_enclosures(formula, beta):
    enclosure = ball(Enclosure({}).of(at(formula, beta)))
    assert enclosure.rad() < 5e-6
    assert enclosure.lower() - 1e-14 <= exponent_at(formula, float(beta)) <= enclosure.upper() + 1e-14
