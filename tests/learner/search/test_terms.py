import random

import numpy as np
import pytest

from learner import Polynomial, Source
from learner.adaptive.terms import TermStore


@pytest.mark.parametrize(("n", "count", "sizes"), [(20, 500, [1, 3, 9]), (300, 3000, [1, 2, 7, 8, 20, 100, 300])])
def test_terms_agree_with_their_sum_all_the_way_down(n, count, sizes):
    source, bits = random.Random(0), Source(0)
    monomials = [tuple(sorted(source.sample(range(n), source.choice(sizes)))) for _ in range(count)]
    terms, f = TermStore(monomials + monomials[::3]), Polynomial(monomials) + Polynomial(monomials[::3])
    for density in [0.1, 0.5, 0.9, 1] * 5:
        point = bits.bits(density, n).copy()
        satisfied = terms.at(point)
        while point.any():
            assert satisfied.parity == f(point)
            cleared = np.array(source.choices(point.nonzero()[0], k=1 + n // 50))
            point[cleared] = 0
            satisfied = satisfied.without(cleared, point)
