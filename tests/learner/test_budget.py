"""The costs of the paper's learners: that runs reach them, when `learn` refuses to start, and how they are shown."""

import math
from itertools import product

import numpy as np
import pytest

from learner import BudgetError, Oracle, Polynomial, Source
from learner.paper import ALGORITHMS, algorithms, bounds, budget, learn_exactly
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.views import listening
from learner.task import ErrorBound, Task
from specs.recording import RecordingSource


@pytest.mark.parametrize("spent", [0, 1000])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_run_is_refused_just_when_less_than_half_the_cost_of_one_variable_is_left(algorithm, spent):
    task = Task(3, 1, 2, 1 / 2, 1 / 3)
    cost = ALGORITHMS[algorithm].cost(task)
    short, enough = Oracle.of(Polynomial(), 3), Oracle.of(Polynomial(), 3)
    for box, less in (short, 1), (enough, 0):
        box.queries, box.max_queries = spent, spent + math.ceil(cost.one_variable / 2) - less

    with pytest.raises(BudgetError) as refused:
        ALGORITHMS[algorithm](short, task, Source(0), set())
    assert short.queries == spent
    assert f"{cost.one_variable:,}" in str(refused.value)
    assert f"{cost.worst:,}" in str(refused.value)

    guarantee = ErrorBound(0, 1 / 3, 1, 2) if algorithm == "lemma-11" else ErrorBound(1 / 2, 1 / 3, 1)
    assert ALGORITHMS[algorithm](enough, task, Source(0), set()) == (Polynomial(), guarantee)


@pytest.mark.parametrize(
    ("sparsity", "epsilon", "delta"), list(product((1, int(1e50), 10**51), *[(1e-200, 1e-201, 1e-10)] * 2))
)
def test_costs_are_given_up_to_their_limits_and_refused_beyond(sparsity, epsilon, delta):
    task = Task(9, sparsity, None, epsilon, delta)
    if sparsity <= 1e50 and min(epsilon, delta) >= 1e-200:
        assert ALGORITHMS["theorem-6"].cost(task).worst > 0
    else:
        with pytest.raises(ValueError, match="up to"):
            ALGORITHMS["theorem-6"].cost(task)


def test_a_count_is_shown_in_full_up_to_15_digits_and_to_three_after_that():
    for count in (10**k + step for k in range(300) for step in (-1, 0, 1)):
        assert algorithms.figure(count) == (f"{count:,}" if len(str(count)) <= 15 else f"{count:.2e}")


QUICK = ["lemma-11", "lemma-14", "theorem-6"]


@pytest.mark.parametrize("ones", [1 / 2, 1 / 16, 1])
@pytest.mark.parametrize(("algorithm", "sparsity"), [*product(QUICK, (1, 3)), ("theorem-4", 1)])
def test_a_box_that_answers_at_random_is_asked_no_more_than_the_worst_case(algorithm, sparsity, ones):
    for n in (1, 9):
        noise = Source(n, stream=1)
        box = Oracle.from_batch(lambda points, noise=noise: noise.bits(ones, len(points)), n)
        task = Task(n, sparsity, 2, 0.9, 0.05 if algorithm == "lemma-11" else 1 / 3)
        h, _ = ALGORITHMS[algorithm](box, task, Source(n), set())
        assert box.queries <= ALGORITHMS[algorithm].cost(task).worst
        assert h.sparsity <= sparsity


@pytest.mark.parametrize("algorithm", QUICK)
def test_one_variable_seldom_takes_less_than_half_the_cost_that_is_shown(algorithm):
    task, cheap = Task(3, 1, 3, 0.9, 1 / 3), 0
    for seed in range(100):
        box = Oracle.of(Polynomial([(2,)]), 3)
        ALGORITHMS[algorithm](box, task, Source(seed), set())
        cheap += box.queries < ALGORITHMS[algorithm].cost(task).one_variable / 2
    assert cheap <= 5


class Latest(set):
    """Only the last hypothesis that a learner reported."""

    def update(self, *reported):
        self.clear()
        super().update(*reported)


def scripted(is_one, found, n):
    """A box that makes f + h equal `is_one` of the number of queries so far, where h is `found`."""

    def answer(points):
        places = range(box.queries - len(points), box.queries)
        return np.fromiter(map(is_one, places), np.uint8) ^ Polynomial(found).evaluate(points)

    box = Oracle.from_batch(answer, n)
    return box


@pytest.mark.parametrize(("n", "sparsity", "degree"), list(product((1, 9), range(1, 7), (0, 3))))
def test_some_answers_make_lemma_11_ask_exactly_its_worst_case(n, sparsity, degree):
    """Each Test before a round succeeds at its last draw, and each Test inside FindMonomial fails."""
    worst, found = budget.exact_cost(n, sparsity, degree, 0.1).worst, Latest()
    test = bounds.difference_draws(degree, sparsity, 0.1 / (2 * sparsity))
    box = scripted(lambda place: place % (worst // sparsity) == test - 1, found, n)
    learn_exactly(listening(box, found), degree=degree, sparsity=sparsity, delta=0.1, source=Source(0))
    assert box.queries == worst


@pytest.mark.parametrize(("n", "sparsity"), [(4, 1), (5, 1), (5, 2), (6, 2)])
def test_some_answers_make_figure_3_ask_exactly_its_worst_case(n, sparsity):
    """Each Test runs to its last draw. A round's last sample is a hit, and if step 10 can fail, all are."""
    source, found, test_queries, samples = RecordingSource(0), Latest(), 0, 0
    degree, draws = bounds.sample_degree(sparsity, 1 / 2), bounds.sample_draws(sparsity, 1 / 2)
    test = bounds.difference_draws(degree, sparsity, 1 / 2)
    call = test * bounds.monomial_rounds(n, degree, 1 / (128 * sparsity))

    def is_one(_):
        nonlocal test_queries, samples
        if source.draws[-1].p == 1 / 2:
            samples += 1
            return n > degree or samples % draws == 0
        test_queries += 1
        return test_queries % test == 0 and (test_queries - 1) // call % (draws + 1) >= draws - 1

    box = scripted(is_one, found, n)
    learn_poly_once(listening(box, found), sparsity=sparsity, epsilon=1 / 2, source=source)
    assert box.queries == budget.learn_poly_once_cost(n, sparsity, 1 / 2).worst
