"""The testers under a budget, with a learner of the caller's, and on a box that contradicts itself."""

import math
from itertools import product

import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial
from learner.points import batch_limit
from learner.testers import Learner, bounds, check_sparsity
from learner.testers.asking import growing
from learner.testers.blocks import isolate
from specs.library.budget_sums import stated_cost

N = 40
GOAL = {"sparsity": 1, "epsilon": 1 / 64, "delta": 1 / 4}
X0 = Polynomial([(0,)])
both_testers = pytest.mark.parametrize("algorithm", ["compare", "theorem-3"])


@both_testers
@pytest.mark.parametrize("learner", [None, "simple", "theorem-6"])
def test_a_budget_never_decides_and_one_too_small_for_any_box_is_refused(algorithm, learner):
    def run(**budget):
        box = Oracle.of(Polynomial([(3,)]), N)
        verdict = check_sparsity(box, **GOAL, seed=0, algorithm=algorithm, learner=learner, **budget)
        assert (verdict.queries, verdict.seed) == (box.queries, 0)
        assert bool(verdict) == verdict.accepted == str(verdict).startswith("accepted")
        return verdict

    def spent_in_vain(budget):
        with pytest.raises(BudgetError) as stopped:
            run(max_queries=budget)
        return stopped.value.queries

    whole = run()
    assert whole.accepted
    if learner:  # the default learner may plan by the budget
        assert run(max_queries=whole.queries) == whole
        spent_in_vain(whole.queries - 1)
    if learner == "theorem-6":  # it has a higher threshold of its own
        return
    if algorithm == "theorem-3":
        fewest = 2 * bounds.block_draws(**GOAL)
    else:
        fewest = (bounds.comparison_draws if learner else bounds.confirming_draws)(GOAL["epsilon"], GOAL["delta"])
    assert not spent_in_vain(fewest - 1)
    assert spent_in_vain(fewest) > 0


@both_testers
def test_a_hopeless_learner_is_refused_below_half_its_cost_for_one_variable(algorithm):
    n, epsilon, delta = (N, 1 / 16, 1 / 8) if algorithm == "compare" else (1, 1 / 32, 1 / 16)
    fewest = math.floor(stated_cost("theorem-6", n, 4, 0, epsilon, delta)[1] / 2)
    goal = {"sparsity": 4, "epsilon": 1 / 4, "delta": 1 / 4, "algorithm": algorithm, "learner": "theorem-6"}
    with pytest.raises(BudgetError, match=f"{fewest:,}") as refused:
        check_sparsity(lambda _: None, N, **goal, max_queries=fewest - 1)
    assert not refused.value.queries
    with pytest.raises(OracleError):  # the run begins, and the box fails at once
        check_sparsity(lambda _: None, N, **goal, max_queries=fewest)


@both_testers
def test_each_tester_runs_the_learner_that_it_is_given(algorithm):
    def verdict(answer):
        learner = Learner(lambda *_, **__: answer, lambda *_: 0)
        return check_sparsity(X0, N, **GOAL, seed=0, algorithm=algorithm, learner=learner)

    right, wrong = verdict(X0), verdict(Polynomial())
    assert right.accepted
    assert right.polynomial == (X0 if algorithm == "compare" else None)
    assert not wrong
    assert "proof" not in wrong.reason
    assert "at most 1 monomial is rejected with probability at most 0.25" in wrong.reason


def test_by_default_compare_tries_its_shortcut():
    assert check_sparsity(Polynomial.parse("x0 + x1 + x2"), 3, sparsity=2, seed=0).reason.endswith("this is a proof")
    assert "at most 2 monomials " in check_sparsity(X0, 3, sparsity=2, seed=0).reason
    verdict = check_sparsity(X0, 3, sparsity=1, epsilon=2**-30, seed=0)
    assert verdict.polynomial == X0
    assert verdict.queries <= 8


@pytest.mark.parametrize("fitting", [1, 2, 4, 8])
def test_batches_double_up_to_the_memory_limit(fitting):
    for total in range(1, 201):
        sizes = list(growing(total, batch_limit(1) // fitting))
        wanted = [min(2**i, fitting) for i in range(len(sizes))]
        assert sum(sizes) == total
        assert sizes[:-1] == wanted[:-1]
        assert 0 < sizes[-1] <= wanted[-1]


def test_the_search_for_a_block_blames_the_box_just_when_it_has_met_both_answers_at_x():
    """It is told that f(x) = 1, and the box then answers 0 everywhere."""
    for x, half in product(range(1, 8), range(8)):
        if x & ~half:
            isolate(Oracle.of(Polynomial(), 3), [half], x, 0, 0)
        else:
            with pytest.raises(OracleError):
                isolate(Oracle.of(Polynomial(), 3), [half], x, 0, 0)
