"""The hard classes and the adversary, at sizes beyond the claims'."""

import math
from collections import Counter

import pytest
from scipy.stats import chisquare

from learner import Oracle, Source, learn
from learner.paper import ALGORITHMS, LowDegree, Needles, counting_bound, defeat


def learner(algorithm, **arguments):
    return lambda box: learn(box, algorithm=algorithm, seed=0, max_queries=10**15, **arguments).polynomial


@pytest.mark.parametrize(
    ("n", "sparsity", "degree", "bits"), [(100, 16, 4, 307), (256, 256, 4, 5331), (10_000, 32, 8, 2794)]
)
def test_counting_bound(n, sparsity, degree, bits):
    assert math.floor(counting_bound(n, sparsity, degree)) == bits


def test_counting_bound_of_every_function_is_the_truth_table():
    assert counting_bound(20, 2**20) == 2**20
    assert 2**20 - 20 < counting_bound(20, 2**19) < 2**20


@pytest.mark.parametrize("hard", [LowDegree(3, 3, 2), Needles(6, 4, 5)])
def test_draws_are_uniform(hard):
    source = Source(0)
    counts = Counter(hard.draw(source) for _ in range(100 * hard.size))
    assert set(counts) == set(hard)
    assert chisquare(list(counts.values())).pvalue > 1e-6


def test_draws_from_classes_too_large_to_list():
    f = LowDegree.hard_for(500, 20, 2**-10).draw(Source(0))
    assert (f.sparsity, f.degree) == (20, 8)
    g = Needles.hard_for(500, 64, 2**-30).draw(Source(0))
    assert (g.degree, g.sparsity <= 64) == (29, True)


@pytest.mark.parametrize("algorithm", ["adaptive", *ALGORITHMS])
@pytest.mark.parametrize(("family", "n", "sparsity", "epsilon"), [(LowDegree, 9, 2, 1 / 16), (Needles, 40, 8, 2**-16)])
def test_our_learners_are_defeated_below_the_bound(algorithm, family, n, sparsity, epsilon):
    hard = family.hard_for(n, sparsity, epsilon)
    ours = learner(algorithm, sparsity=sparsity, degree=15 if algorithm == "lemma-11" else None, epsilon=epsilon)
    result = defeat(ours, hard, max_queries=hard.queries_needed() - 1)
    assert 0 < result.queries < hard.queries_needed()
    assert result.target.sparsity <= sparsity
    assert result.hypothesis.distance(result.target) > epsilon


@pytest.mark.parametrize("algorithm", ["adaptive", "lemma-14", "theorem-6"])
def test_a_learner_that_stops_early_by_itself_repeats_its_mistake_on_the_target(algorithm):
    hard, hasty = Needles.hard_for(40, 8, 2**-20), learner(algorithm, sparsity=8, epsilon=1 / 4, delta=1 / 3)
    result = defeat(hasty, hard)
    assert result.queries < hard.queries_needed()
    assert hasty(Oracle.of(result.target, 40)) == result.hypothesis
    assert result.hypothesis.distance(result.target) > 2**-20


def test_the_default_learner_is_not_defeated_when_it_may_finish():
    assert defeat(learner("adaptive", sparsity=4, degree=7, delta=1e-6), Needles.hard_for(20, 4, 2**-8)) is None


def test_a_class_too_large_to_list_is_refused():
    with pytest.raises(ValueError, match="the adversary can list"):
        defeat(learner("adaptive"), LowDegree(100, 16, 4))
