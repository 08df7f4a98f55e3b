import random

import numpy as np
import pytest

from learner import Polynomial, Source
from learner.adaptive.samples import Samples
from learner.adaptive.search.shrink import tails_of
from learner.adaptive.terms import TermStore
from learner.points import from_row, from_rows, from_support, ones_of


@pytest.mark.parametrize(
    ("n", "count", "sizes"), [(90, 30, [1, 3]), (20, 500, [1, 3, 9]), (300, 3000, [1, 2, 7, 8, 20, 100, 300])]
)
def test_terms_agree_with_their_sum_all_the_way_down(n, count, sizes):
    source, bits = random.Random(0), Source(0)
    monomials = [tuple(sorted(source.sample(range(n), source.choice(sizes)))) for _ in range(count)]
    terms, f = TermStore(n, []), Polynomial(monomials) + Polynomial(monomials[::3])
    for monomial in monomials:
        terms.add([monomial])
    terms.add(monomials[::3])
    for density in [0.1, 0.5, 0.9, 1] * 5:
        point = from_row(bits.bits(density, n))
        satisfied = terms.at(point)
        while point:
            assert satisfied.parity == f.at(point)
            point ^= from_support(source.choices(ones_of(point), k=1 + n // 50))
            satisfied = satisfied.below(point)


def test_samples_keep_the_residual_current_as_the_oldest_make_way(monkeypatch):
    monkeypatch.setattr("learner.adaptive.samples._SAMPLE_COUNT", 100)
    monkeypatch.setattr("learner.adaptive.samples._WINDOW", 8)
    source, bits, samples, g, added = random.Random(0), Source(0), Samples(300), Polynomial(), []
    for turn in range(60):
        added += (points := from_rows(bits.bits(source.choice([0.3, 0.9]), 1 + turn % 9, 300)))
        samples.add((point, g.at(point)) for point in points)
        change = Polynomial(source.sample(range(300), source.randrange(4)) for _ in range(turn % 12))
        samples.flip(change.monomials)
        g += change
        kept = added[-samples.count :]
        assert 0 < len(kept) <= 100
        assert [samples.point(slot) for slot in ones_of(samples.hits)] == list(filter(g.at, kept))
        with_x7 = [(slot, g.at(point)) for slot, point in enumerate(kept) if point >> 7 & 1]
        assert samples.latest(samples.above([7]), 20) == with_x7[::-1][:20]
        assert samples.lightest_hit() == min(filter(g.at, kept), key=int.bit_count, default=None)


@pytest.mark.parametrize(("in_order", "shuffled"), [(0, 5), (700, 0), (700, 40), (10, 500)])
def test_a_tail_has_the_variables_from_its_position_on(in_order, shuffled):
    variables = random.Random(0).sample(range(1000), in_order + shuffled)
    variables[:in_order] = sorted(variables[:in_order])
    tails = tails_of(np.array(variables), None, 1000)
    assert all(tails(start) == from_support(variables[start:]) for start in range(len(variables) + 1))
