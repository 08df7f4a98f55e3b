import random

import numpy as np
import pytest

from learner.points import to_row
from specs.support.ciphers import CIPHERS, HITAG2, hitag2_filter


@pytest.mark.parametrize("name", [name for name, cipher in CIPHERS.items() if cipher.polynomial])
def test_the_definition_agrees_with_the_published_polynomial(name):
    cipher, rng = CIPHERS[name], random.Random(0)
    count = 40 if name.startswith("trivium") else 1000
    # Three ones in four, so that the large monomials are often satisfied.
    points = [rng.getrandbits(cipher.n) | rng.getrandbits(cipher.n) for _ in range(count)]
    rows = np.array([to_row(point, cipher.n) for point in points])
    assert cipher.oracle().ask_many(rows).tolist() == cipher.polynomial.evaluate(rows).tolist()


def test_hitag2_has_the_stated_sparsity_and_degree():
    taps = np.array([1, 2, 4, 5, 7, 11, 13, 14, 16, 20, 22, 25, 27, 28, 30, 32, 33, 42, 43, 45])
    index = np.arange(1 << 20)
    states = sum((index >> place & 1) << tap for place, tap in enumerate(taps))
    # The filter only shifts and masks, so it takes a whole array of states too.
    coefficients = hitag2_filter(states).reshape([2] * 20)
    for axis in range(20):
        coefficients = np.bitwise_xor.accumulate(coefficients, axis)
    monomials = np.flatnonzero(coefficients)
    assert (len(monomials), np.bitwise_count(monomials).max()) == (HITAG2.sparsity, HITAG2.degree)
