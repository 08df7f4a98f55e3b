"""Linear outputs under noise."""

import random

import numpy as np
import pytest

from learner import BudgetError, Polynomial, PromiseError, Source, learn
from learner.adaptive.search import parities
from learner.adaptive.search.parities import linear_terms
from specs.adaptive.boxes import flipping


def affine(n, outputs, seed=0):
    source = random.Random(seed)
    return tuple(
        Polynomial([()] * (j % 2 == 0) + [(i,) for i in range(n) if source.random() < 0.5]) for j in range(outputs)
    )


class Channel:
    def __init__(self, n, outputs, noise):
        self._source, self._noise, self.asked = Source(1), noise, 0
        self.terms = self._source.bits(1 / 2, n, outputs)

    def __call__(self, points):
        self.asked += len(points)
        return points @ self.terms % 2 ^ self._source.bits(self._noise, len(points), self.terms.shape[1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("noise", "most"), [(1e-300, 1.4), (0.01, 1.7), (0.05, 2.6), (0.15, 6), (0.35, 60)])
def test_the_terms_take_few_answers_each(noise, most):
    channel = Channel(200, 8, noise)
    terms = linear_terms(channel, 200, 8, noise, Source(0))
    assert np.count_nonzero(terms != channel.terms) <= 1
    assert channel.asked <= most * 200


@pytest.mark.filterwarnings("error")
def test_answers_that_fit_nothing_end_by_the_time_that_votes_would_have():
    channel = Channel(200, 32, 0.5)
    linear_terms(channel, 200, 32, 0.05, Source(0))
    assert channel.asked <= 8 * 200


def test_it_stops_before_its_messages_fill_the_memory(monkeypatch):
    monkeypatch.setattr(parities, "_MOST_MESSAGES", 32 * 100)
    assert linear_terms(channel := Channel(101, 1, 0.35), 101, 1, 0.35, Source(0)) is None
    assert channel.asked == 0
    assert linear_terms(Channel(100, 1, 0.45), 100, 1, 0.45, Source(0)) is None


@pytest.mark.parametrize("outputs", [1, 16])
@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_checksum_costs_far_less_than_voting(outputs, seed):
    checksum = affine(400, outputs, seed)
    result = learn(flipping(checksum, 400, 0.05, seed), degree=1, noise=0.05, seed=seed)
    assert result.polynomials == checksum
    assert result.queries <= 4 * 400


@pytest.mark.parametrize("outputs", [1, 4])
def test_a_product_among_the_linear_terms_is_found_or_refutes_the_promise(outputs):
    box = tuple(f + Polynomial([(3, 70)]) for f in affine(100, outputs))
    assert learn(flipping(box, 100, 0.05, 0), degree=2, noise=0.05, seed=0).polynomials == box
    with pytest.raises(PromiseError):
        learn(flipping(box, 100, 0.05, 0), degree=1, epsilon=0.01, noise=0.05, seed=0)


def test_a_run_that_is_cut_short_goes_on_from_its_log(tmp_path):
    checksum, options = affine(400, 8), {"degree": 1, "noise": 0.05, "log": tmp_path / "log", "seed": 0}
    with pytest.raises(BudgetError):
        learn(flipping(checksum, 400, 0.05, 0), max_queries=750, **options)
    result = learn(flipping(checksum, 400, 0.05, 1), **options)
    assert result.polynomials == checksum
    assert result.queries <= 750
