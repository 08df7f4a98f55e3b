"""When `learn` refuses to start one of the paper's learners, and how costs are shown."""

import math
from itertools import product

import pytest

from learner import BudgetError, Oracle, Polynomial, Source
from learner.paper import ALGORITHMS, algorithms
from learner.task import Guarantee, Task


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

    guarantee = Guarantee(0, 1 / 3, 1, 2) if algorithm == "lemma-11" else Guarantee(1 / 2, 1 / 3, 1)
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
