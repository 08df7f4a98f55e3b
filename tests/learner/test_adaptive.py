import hashlib
import random
import statistics
import warnings
import zlib
from functools import partial
from math import prod

import pytest

from learner import BudgetError, ErrorBound, Oracle, OracleError, Polynomial, PromiseError, Source, learn
from learner.adaptive import Memory, learn_adaptively, memory
from learner.adaptive.comparing import wrong_at_draws
from learner.adaptive.promises import Disproof, RankDisproof
from learner.adaptive.search import single as search
from learner.adaptive.stop import HALF, plan_stop_test
from learner.paper.lower_bounds import counting_bound
from learner.points import from_row
from learner.task import Task
from specs.adaptive.evidence import require_evidence
from specs.recording import recorded, rows
from specs.strategies import ONE, ZERO, subcube
from specs.support.ciphers import GRAIN_V1, HITAG2, PRESENT, TRIVIUM


def x(*variables):
    return Polynomial([variables])


def total(variables):
    return Polynomial((i,) for i in variables)


def carry(bits, flip=ZERO):
    out = ZERO
    for i in range(bits):
        a, b = x(i), x(bits + i) + flip
        out = a * b + (a + b) * out
    return out


def random_polynomial(n, sparsity, degree, seed):
    source = random.Random(seed)
    return Polynomial(source.sample(range(n), degree) for _ in range(sparsity))


def exact_queries(f, box, n=None, *, seed, **options):
    result = learn(box, n, seed=seed, **options)
    assert result.polynomial == f
    return result.queries


def median_queries(n, s, d, runs):
    targets = [random_polynomial(n, s, d, seed) for seed in range(runs)]
    return statistics.median(exact_queries(f, f, n, sparsity=s, degree=d, seed=i) for i, f in enumerate(targets))


@pytest.mark.parametrize(
    ("n", "s", "d", "most"), [(100, 16, 4, 500), (256, 256, 4, 6900), (1000, 64, 6, 3650), (10_000, 32, 8, 4400)]
)
def test_queries_on_random_polynomials(n, s, d, most):
    assert median_queries(n, s, d, runs=5) <= most


def test_the_search_is_near_the_counting_bound_at_large_n():
    test = plan_stop_test(Task(20_000, 32, 6, 0.001, 0.01), 32, 1).draws
    assert median_queries(20_000, 32, 6, runs=5) - test <= 1.05 * counting_bound(20_000, 32, 6)


def test_grain_v1():
    run = partial(exact_queries, GRAIN_V1.polynomial, GRAIN_V1.oracle(), sparsity=22, degree=6)
    assert statistics.median(run(seed=seed) for seed in range(15)) <= 650


@pytest.mark.parametrize("cipher", TRIVIUM, ids=lambda cipher: cipher.name)
def test_a_trivium_superpoly_takes_fewer_queries_than_it_has_variables(cipher):
    assert exact_queries(cipher.polynomial, cipher.oracle(), degree=1, seed=0) < cipher.n


def test_hitag2_with_nothing_promised():
    result = learn(HITAG2.oracle(), seed=0)
    assert (result.polynomial.sparsity, result.polynomial.degree) == (12_305, 12)
    assert result.queries <= 150_000


@pytest.mark.parametrize("seed", range(5))
def test_a_crc_bit_takes_few_more_queries_than_it_has_variables(seed):
    def bit(point):
        return zlib.crc32(point.to_bytes(64, "little")) >> seed & 1

    f = Polynomial([()] * bit(0) + [(i,) for i in range(512) if bit(1 << i) != bit(0)])
    result = learn(Oracle.from_int(bit, 512), degree=1, seed=seed)
    assert result.polynomial == f
    assert result.queries <= 512 + 40
    assert result.rounds < 100


def test_a_promised_sparsity_makes_a_tiny_epsilon_affordable():
    f = Polynomial([(0,), (1, 2, 3), range(10, 20), range(30, 55)])
    assert exact_queries(f, f, 100, sparsity=4, epsilon=2**-30, seed=0) <= 200_000


HARD = {
    "product of sums": prod((total(range(4 * i, 4 * i + 4)) for i in range(3)), start=ONE),
    "comparator": carry(5, ONE),
    "equality of two bytes": prod((ONE + x(i) + x(8 + i) for i in range(8)), start=ONE),
    "carry": carry(10),
    "subcube": subcube((0, 1, 2, 3, 4), (5, 6, 7, 8)),
    "large monomials that differ in one variable": x(*range(20)) * total(range(20, 26)),
    "degree 40 times a sum": x(*range(40)) * total(range(50, 54)),
    "degree 40 beside small ones": x(*range(10, 50)) + x(0) + x(1, 2) + x(3, 4, 70),
    "every variable": x(*range(100)),
    "wide parity": total(range(0, 100, 2)),
}


@pytest.mark.parametrize("promised", [False, True])
@pytest.mark.parametrize("name", HARD)
def test_hard_families_come_out_whole_and_few_points_are_asked_twice(name, promised):
    f, asked = HARD[name], []

    def box(point):
        asked.append(point)
        return f.at(point)

    oracle = Oracle.from_int(box, 100)
    assert learn(oracle, sparsity=f.sparsity if promised else None, seed=1, trust_answers=True).polynomial == f
    assert len(set(asked)) >= 0.98 * len(asked)  # only where the search has cause to doubt


@pytest.mark.parametrize("cipher", PRESENT, ids=lambda cipher: cipher.name)
def test_a_small_box_is_read_whole_and_the_result_is_exact(cipher):
    result = learn(cipher.polynomial, 4, seed=0)
    assert (result.polynomial, result.queries, result.guarantee) == (cipher.polynomial, 16, ErrorBound(0, 0))
    result = learn(cipher.oracle(), seed=0)  # a function may be noisy, so two more sweeps confirm it
    assert (result.polynomial, result.guarantee) == (cipher.polynomial, ErrorBound(0, 0.01))
    assert result.queries <= 3 * 16 + 4


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("f", "sparsity", "degree"),
    [
        (x(0) + x(*range(1, 8)), None, 1),
        (random_polynomial(100, 9, 4, 0), 8, None),
        (random_polynomial(100, 20, 4, 0), 8, None),
        (random_polynomial(100, 9, 4, 0), 8, 4),
        (x(5) + ONE, 1, None),
        (x(5), None, 0),
    ],
)
def test_a_false_promise_is_refuted_with_true_evidence(f, sparsity, degree, seed):
    with pytest.raises(Disproof, match="breaks the promise") as caught:
        learn(f, 100, sparsity=sparsity, degree=degree, seed=seed)
    require_evidence(f, caught.value, sparsity, degree)
    assert caught.value.evidence
    assert all(f.at(point) == answer for point, answer in caught.value.evidence)
    assert caught.value.queries < 3000


@pytest.mark.parametrize("seed", range(5))
def test_majority_is_not_sparse(seed):
    with pytest.raises(PromiseError, match="at most 8 monomials") as caught:
        learn(Oracle.from_int(lambda point: point.bit_count() > 50, 101), sparsity=8, seed=seed)
    assert caught.value.queries < 3000


@pytest.mark.parametrize(
    "f",
    [Polynomial(range(i, i + 24) for i in range(40)), Polynomial(range(2 * i) for i in range(40))],
    ids=["sliding window", "chain"],
)
def test_a_false_sparsity_is_refuted_where_no_subcube_is_cheap(f):
    with pytest.raises(RankDisproof, match="at most 39 monomials") as caught:
        learn(f, 100, sparsity=39, max_queries=10_000, seed=0)
    require_evidence(f, caught.value, 39, None)
    assert caught.value.evidence


def test_monomials_of_thousands_of_variables_keep_the_arithmetic_finite():
    with warnings.catch_warnings(action="error"), pytest.raises(RankDisproof):
        learn(Oracle.from_int(lambda point: point.bit_count() > 5000, 10_000), sparsity=1, max_queries=60_000, seed=1)


def test_probes_do_not_outnumber_the_search_after_a_very_large_monomial():
    f = x(*range(1000)) + x(1500)
    assert exact_queries(f, f, 2000, seed=0) < 15_000


def hash_bit(point):
    return hashlib.sha256(point.to_bytes(8, "little")).digest()[0] & 1


@pytest.mark.parametrize(("box", "degree"), [(bool, 4), (hash_bit, 5)], ids=["or", "hash"])
@pytest.mark.parametrize("seed", range(3))
def test_a_false_degree_is_refuted_where_small_monomials_never_run_out(box, degree, seed):
    with pytest.raises(Disproof, match=f"degree at most {degree}") as caught:
        learn(Oracle.from_int(box, 64), degree=degree, max_queries=40_000, seed=seed)
    (monomial,), fixed = caught.value.monomials, sum(1 << i for i in caught.value.ones)
    points = [fixed]
    for variable in monomial:
        points += [point | 1 << variable for point in points]
    assert len(monomial) == degree + 1
    assert sum(map(box, points)) % 2


@pytest.mark.parametrize(("limit", "budget"), [(1000, 10**8), (10**6, 6000)])
def test_a_hash_bit_is_given_up_on(monkeypatch, limit, budget):
    monkeypatch.setattr(search, "MAX_MONOMIALS", limit)
    with pytest.raises(BudgetError, match="no sparse polynomial was found") as caught:
        learn(Oracle.from_int(hash_bit, 64), max_queries=budget, seed=0)
    assert caught.value.partial.sparsity > 500


@pytest.mark.parametrize("options", [{"epsilon": 2**-30}, {"degree": 40}, {"degree": 2000}])
def test_a_test_that_cannot_fit_is_refused_before_the_first_query(options):
    with pytest.raises(BudgetError, match="confirming a result takes") as caught:
        learn(lambda _: pytest.fail("the box was asked"), 2000, **options)
    assert caught.value.queries == 0


@pytest.fixture
def certified(monkeypatch):
    """Makes every guess useless, so that the search stalls, and collects the certified steps."""
    steps, certify = [], search.certify
    monkeypatch.setattr(search, "shrink", lambda descent, beliefs: None)
    monkeypatch.setattr(search.Descent, "recheck", lambda descent: False)
    monkeypatch.setattr(search, "disprove_sparsity", lambda g, sparsity: None)
    monkeypatch.setattr(search, "disprove_by_rank", lambda g, sparsity: None)
    monkeypatch.setattr(search, "certify", lambda *arguments: steps.append(certify(*arguments)) or steps[-1])
    return steps


def test_certified_steps_take_over_from_a_stalled_search(certified):
    f = subcube((0, 1), (2, 3)) + x(7) + x(8, 9)
    assert learn(f, 40, sparsity=6, seed=0).polynomial == f
    assert sorted(tuple(point.nonzero()[0]) for point in certified) == sorted(f.monomials)


def test_certified_steps_refute_a_false_sparsity(certified):
    with pytest.raises(PromiseError, match="its answers leave only"):
        learn(x(0) + x(1, 2) + x(3, 4), 40, sparsity=2, seed=0)
    assert len(certified) == 2


def test_a_seed_asks_the_same_points_through_every_interface():
    f = random_polynomial(70, 6, 3, 0) + ONE
    as_tuples, as_ints, (batch, batches) = [], [], recorded(f, 70)
    learn(lambda point: as_tuples.append(bytes(point)) or f(point), 70, epsilon=0.05, seed=3)
    learn(Oracle.from_int(lambda point: as_ints.append(point) or f.at(point), 70), epsilon=0.05, seed=3)
    learn(batch, epsilon=0.05, seed=3)
    assert as_tuples == rows(batches)
    assert as_ints == [from_row(point) for points in batches for point in points]


def test_independent_points_come_in_few_rounds():
    result = learn(x(3), 100, seed=0)
    assert result.queries > 5000
    assert result.rounds < 100


def test_earlier_answers_shorten_the_search_and_not_the_stop_test(tmp_path):
    f, task = random_polynomial(200, 20, 4, 0), Task(200, 20, 4, 0.001, 0.01, repeatable=True)
    (first, asked), (second, again) = recorded(f, 200), recorded(f, 200)
    run = partial(learn, sparsity=20, degree=4, log=tmp_path / "log", trust_answers=True)
    run(first, seed=0)
    assert run(second, seed=1).polynomial == f
    assert plan_stop_test(task, 20, 1).draws <= second.queries < first.queries / 2
    assert len(set(rows(asked)) & set(rows(again))) <= 3  # the spot checks


@pytest.mark.parametrize("n", [3, 8, 64, 300])
def test_a_polynomial_is_asked_no_point_twice(n):
    f = random_polynomial(n, 5, 3, 0)
    box, asked = recorded(f, n)
    learn_adaptively(Memory(box, Task(n, None, None, 0.05, 0.01, repeatable=True)), Source(0), [])
    assert len(set(rows(asked))) == len(rows(asked))


@pytest.mark.parametrize("degree", [None, 12])
@pytest.mark.parametrize("sparsity", [None, 1, 2, 3, 4])
def test_a_run_is_refused_just_when_its_test_cannot_fit(sparsity, degree):
    epsilon = None if degree else 2**-20
    needed = plan_stop_test(Task(64, sparsity, degree, 2**-20, 0.01), sparsity or 0, 1).draws
    # The box fails at its first query, which tells a refusal from a start without paying for a run.
    for budget, error, queries in ((needed - 1, BudgetError, 0), (needed, OracleError, 1)):
        with pytest.raises(error) as stopped:
            learn(lambda _: None, 64, sparsity=sparsity, degree=degree, epsilon=epsilon, max_queries=budget)
        assert stopped.value.queries == queries


@pytest.mark.parametrize(("round_cost", "sizes"), [(0, [16, 64, 256, 192]), (10, [56, 224, 248]), (1000, [528])])
def test_the_batches_of_a_stop_test_grow_from_a_size_that_suits_the_cost_of_a_round(round_cost, sizes):
    box, asked = recorded(ZERO, 64)
    f = Memory(box, Task(64, None, None, 0.01, 0.01, round_cost=round_cost, repeatable=True))
    assert wrong_at_draws(f, {0: ZERO}, HALF, 528, Source(0)) is None
    assert list(map(len, asked)) == sizes


def test_a_full_memory_still_answers(monkeypatch):
    monkeypatch.setattr(memory, "CAPACITY", 10)
    f = random_polynomial(30, 5, 3, 0)
    assert learn(f, 30, seed=0).polynomial == f


def test_memory_is_bounded_for_single_points_too(monkeypatch):
    monkeypatch.setattr(memory, "CAPACITY", 3)
    box = Oracle.of(x(0), 3)
    remembering = Memory(box, Task(3, None, None, 0.1, 0.1))
    assert [remembering.word(point) for point in [*range(8), 7, 0]] == [0, 1] * 4 + [1, 0]
    assert box.queries == 8 + 1


def test_the_partial_result_is_the_hypothesis_so_far():
    f = random_polynomial(1000, 64, 4, 0)
    with pytest.raises(BudgetError) as caught:
        learn(f, 1000, sparsity=64, degree=4, max_queries=1000, seed=0)
    assert len(caught.value.partial.monomials & f.monomials) > 20
