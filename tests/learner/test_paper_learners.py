"""The paper's four learners, as `learn` runs them."""

from fractions import Fraction

import numpy as np
import pytest

from learner import BudgetError, Oracle, Polynomial, Source, learn
from learner.paper import ALGORITHMS, bounds, learn_poly, learn_small_beta
from learner.paper.views import listening
from learner.task import Task
from specs.guarantees.words import binomial_tail

N = 70
HUGE = "*".join(f"x{i}" for i in range(5, 65))
APPROXIMATE = ["lemma-14", "theorem-4", "theorem-6"]


def run(box, algorithm, n=N, **arguments):
    epsilon = None if algorithm == "lemma-11" else 0.24
    return learn(box, n, algorithm=algorithm, **{"epsilon": epsilon, "delta": 1 / 3, "seed": 0} | arguments)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("text", "sparsity"), [("0", 1), ("1", 1), ("x3*x69", 1), ("x64", 2)])
def test_learns_the_edge_cases(algorithm, text, sparsity):
    f = Polynomial.parse(text)
    result = run(f, algorithm, sparsity=sparsity, degree=2)
    assert result.polynomial == f
    assert result.queries <= ALGORITHMS[algorithm].cost(Task(N, sparsity, 2, 0.24, 1 / 3)).worst
    assert result.guarantee.exact == (algorithm == "lemma-11")


@pytest.mark.parametrize("algorithm", APPROXIMATE)
def test_leaves_out_a_monomial_far_too_large_to_matter(algorithm):
    assert run(Polynomial.parse(f"{HUGE} + x0"), algorithm, sparsity=2).polynomial == Polynomial.parse("x0")


def test_lemma_11_finds_a_huge_monomial_since_it_is_exact():
    f = Polynomial.parse(f"{HUGE} + x0")
    assert run(f, "lemma-11", sparsity=2, degree=60).polynomial == f


@pytest.mark.parametrize("algorithm", ["lemma-11", "lemma-14", "theorem-6"])
def test_default_confidence_with_cancelling_monomials(algorithm):
    f = Polynomial.parse("x1*(1 + x2)*(1 + x68)")
    assert run(f, algorithm, sparsity=5, degree=3, epsilon=0.1, delta=0.01).polynomial == f


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_result_is_proper_and_within_budget_when_the_promise_is_false(algorithm):
    majority = Oracle.from_batch(lambda points: points.sum(axis=1) > 4, 9)
    result = run(majority, algorithm, 9, sparsity=1, degree=2)
    assert result.polynomial.sparsity <= 1
    assert result.queries <= ALGORITHMS[algorithm].cost(Task(9, 1, 2, 0.24, 1 / 3)).worst


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_variable_in_all(algorithm):
    assert run(lambda x: x[0], algorithm, 1, sparsity=1, degree=1).polynomial == Polynomial.parse("x0")


@pytest.mark.parametrize("algorithm", ["lemma-11", "lemma-14", "theorem-6"])
def test_a_seed_fixes_the_queries(algorithm):
    def queries(seed):
        asked = []

        def box(points):
            asked.append(points.tobytes())
            return points[:, 1]

        run(Oracle.from_batch(box, N), algorithm, sparsity=1, degree=1, seed=seed)
        return asked

    assert queries(1) == queries(1) != queries(2)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_needs_sparsity(algorithm):
    with pytest.raises(ValueError, match=f"{algorithm} needs sparsity"):
        run(Polynomial(), algorithm, degree=2)


def test_lemma_11_needs_degree():
    with pytest.raises(ValueError, match="lemma-11 needs degree"):
        run(Polynomial(), "lemma-11", sparsity=2)


def test_a_hopeless_run_is_refused_before_its_first_query():
    with pytest.raises(BudgetError, match=r"theorem-4 needs about [\d,]{15,} queries") as refusal:
        run(lambda x: pytest.fail("the box was asked"), "theorem-4", 1000, sparsity=8, epsilon=2**-10, delta=0.01)
    assert refusal.value.queries == 0


@pytest.mark.parametrize(
    ("algorithm", "n", "sparsity", "epsilon"), [("theorem-4", 100, 2, 1 / 4), ("theorem-6", 1000, 4, 1 / 16)]
)
def test_a_run_may_start_although_its_worst_case_exceeds_the_budget(algorithm, n, sparsity, epsilon):
    assert ALGORITHMS[algorithm].cost(Task(n, sparsity, None, epsilon, 1 / 3)).worst > 10**8
    zero = Oracle.from_batch(lambda points: np.zeros(len(points), np.uint8), n)
    assert not run(zero, algorithm, n, sparsity=sparsity, epsilon=epsilon).polynomial


def test_theorem_6_keeps_its_monomials_when_cut_short():
    f = Polynomial.parse("x0*x1 + x2*x3 + x4*x5")
    whole = run(f, "theorem-6", sparsity=3).queries
    with pytest.raises(BudgetError) as stop:
        run(f, "theorem-6", sparsity=3, max_queries=whole * 5 // 6)
    assert stop.value.partial.sparsity == 2
    assert stop.value.partial.monomials < f.monomials


def test_a_degree_above_n_costs_no_more_than_n():
    f = Polynomial.parse("x0*x1*x2")
    assert (
        run(f, "lemma-11", 3, sparsity=1, degree=10**18).queries == run(f, "lemma-11", 3, sparsity=1, degree=3).queries
    )


@pytest.mark.parametrize("algorithm", ["lemma-11", "lemma-14"])
def test_running_out_keeps_the_monomials_so_far(algorithm):
    f = Polynomial.parse("x0*x1 + x2*x3 + x4*x5")
    arguments = {"sparsity": 3, "degree": 2, "epsilon": None if algorithm == "lemma-11" else 0.1}
    whole = run(f, algorithm, **arguments).queries
    with pytest.raises(BudgetError) as stop:
        run(f, algorithm, **arguments, max_queries=whole - 1)
    assert stop.value.partial.sparsity == 2
    assert stop.value.partial.monomials < f.monomials


def test_theorem_6_reports_the_monomials_whose_variables_have_buckets_to_themselves():
    class Hashing(Source):
        def below(self, bound, count):
            return [0, 1, 1, 2]  # only a search tells which of x1 and x2 the box holds

    def learn_from(box, found):
        learn_small_beta(listening(box, found), sparsity=3, epsilon=0.9, delta=1 / 3, source=Hashing(0))

    f = Polynomial.parse("x2 + x3")
    whole, found = Oracle.of(f, 4), set()
    learn_from(whole, found)
    assert Polynomial(found) == f

    short, found = Oracle.of(f, 4), set()
    short.max_queries = whole.queries - 1
    with pytest.raises(BudgetError):
        learn_from(short, found)
    assert found == {(3,)}


@pytest.mark.parametrize("delta", [1 / 3, 3 / 16, 0.18, *(2.0**-k for k in range(1, 25))])
def test_a_majority_has_the_least_odd_number_of_runs_that_will_do(delta):
    def lost(runs):
        return binomial_tail((runs + 1) // 2, runs, Fraction(3, 16))

    runs = bounds.majority_runs(delta)
    assert runs % 2 == 1
    assert lost(runs) <= delta
    assert runs == 1 or lost(runs - 2) > delta


@pytest.mark.parametrize("delta", [1 / 3, 5 / 32, 0.156, 1 / 16, 0.062, 1e-3, 1e-9])
@pytest.mark.parametrize(("learner", "failure", "aim"), [(learn_poly, 1 / 16, 0.1), (learn_small_beta, 5 / 32, 0.05)])
def test_selection_takes_a_sample_only_where_one_attempt_is_not_sure_enough(learner, failure, aim, delta):
    zero = Oracle.of(Polynomial(), 3)
    assert not learner(zero, sparsity=2, epsilon=0.1, delta=delta, source=Source(0))
    if delta >= failure:
        assert zero.queries == bounds.sample_draws(2, aim)
    else:
        sample = bounds.selection_draws(0.1, delta / (2 * bounds.selection_runs(delta, failure)))
        assert zero.queries == bounds.sample_draws(2, aim / 2) + sample
