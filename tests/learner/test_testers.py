import hashlib
import random
import statistics
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial, Source, check_sparsity
from learner.testers import Learner, bounds, learn_simply
from learner.testers.blocks import isolate
from learner.testers.simple import find_variable

N = 101
GOAL = {"sparsity": 4, "epsilon": 0.1, "delta": 0.05}
F = Polynomial.parse("x0*x3 + x7 + x5*x6*x90 + 1")

each_tester = pytest.mark.parametrize(
    "how",
    [{}, {"learner": "simple"}, {"algorithm": "theorem-3"}],
    ids=["compare", "compare-simple", "theorem-3"],
)

SPARSE = {
    "zero": Polynomial(),
    "one": Polynomial([()]),
    "four monomials": F,
    "a subcube": Polynomial.parse("x0*x100*(1 + x1)*(1 + x2)"),
    "rare and huge monomials": Polynomial([(0,), range(1, 6), range(6, 15), range(3, 60)]),
}
FAR = {
    "parity": Oracle.from_batch(lambda x: x.sum(axis=1) % 2, N),
    "majority": Oracle.from_batch(lambda x: x.sum(axis=1) > N // 2, N),
    "hash bit": Oracle.from_int(lambda x: hashlib.sha256(b"%d" % x).digest()[0] % 2, N),
    "five disjoint monomials": Polynomial((i, 50 + i) for i in range(5)),
}


@each_tester
@pytest.mark.parametrize("name", [*SPARSE, *FAR])
def test_verdicts_are_wrong_no_more_often_than_delta(name, how):
    box = (SPARSE | FAR)[name]
    verdicts = [check_sparsity(box, N, **GOAL, seed=seed, **how) for seed in range(20)]
    assert sum(verdict.accepted != (name in SPARSE) for verdict in verdicts) <= GOAL["delta"] * 20


@pytest.mark.parametrize("algorithm", ["compare", "theorem-3"])
@pytest.mark.parametrize(("text", "accepted"), [("x0*x3 + x7", True), ("x0 + x3 + x7", False)])
def test_theorem_6_serves_as_the_learner(algorithm, text, accepted):
    goal = GOAL | {"sparsity": 2}
    verdict = check_sparsity(Polynomial.parse(text), N, **goal, seed=0, algorithm=algorithm, learner="theorem-6")
    assert verdict.accepted == accepted


def test_theorem_3_asks_no_more_as_n_grows():
    def queries(n):
        f = Polynomial([(0, n // 2), (7,), (5, n - 1), ()])
        verdicts = [check_sparsity(f, n, **GOAL, seed=seed, algorithm="theorem-3") for seed in range(3)]
        assert all(verdicts)
        return statistics.median(verdict.queries for verdict in verdicts)

    medians = [queries(10**power) for power in (3, 4, 5, 6)]
    assert max(medians) <= 1.05 * min(medians)
    assert max(medians) <= bounds.reduction_queries(**GOAL)


@pytest.mark.parametrize("how", [{"learner": "simple"}, {"algorithm": "theorem-3"}])
@pytest.mark.parametrize("function", [lambda x: x[:, 3] & x[:, -1], lambda x: np.bitwise_xor.reduce(x, axis=1)])
def test_memory_stays_far_below_that_of_the_points_asked(function, how):
    tracemalloc.start()
    try:
        check_sparsity(Oracle.from_batch(function, 10**6), **GOAL, seed=0, **how)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 64 * 10**6


@each_tester
def test_independent_points_share_a_round(how):
    verdict = check_sparsity(F, N, sparsity=4, epsilon=0.001, seed=0, **how)
    assert verdict.rounds < verdict.queries / 15


def test_the_shortcut_saves_most_queries():
    default, simple = (check_sparsity(F, N, sparsity=4, seed=0, learner=learner) for learner in (None, "simple"))
    assert default.polynomial == simple.polynomial == F
    assert default.queries < simple.queries / 8


def test_a_small_cube_is_read_whole():
    verdict = check_sparsity(lambda x: x[0] & x[3], 6, sparsity=1, epsilon=2**-40)
    assert verdict.accepted
    assert verdict.queries <= 3 * 64  # once to learn it, and two sweeps to confirm that


@each_tester
def test_a_seed_replays_the_run(how):
    first = check_sparsity(F, N, **GOAL, **how)
    assert check_sparsity(F, N, **GOAL, **how, seed=first.seed) == first


@each_tester
def test_one_variable_is_enough(how):
    assert check_sparsity(lambda x: 1 - x[0], 1, sparsity=2, epsilon=Fraction(1, 2), seed=0, **how)
    assert not check_sparsity(lambda x: 1 - x[0], 1, sparsity=1, epsilon=Fraction(1, 2), seed=0, **how)


def test_a_verdict_says_what_may_be_concluded():
    accepted = check_sparsity(F, N, **GOAL, seed=0)
    assert str(accepted).startswith("accepted: ")
    assert all(words in accepted.reason for words in ("0.1 of all inputs", "4 monomials", "at most 0.05"))
    likely = check_sparsity(FAR["parity"], **GOAL, seed=0, learner="simple")
    assert likely.reason.endswith("rejected with probability at most 0.05")
    assert likely.polynomial is None
    assert check_sparsity(FAR["parity"], **GOAL, seed=0).reason.endswith("this is a proof")


def test_passing_the_cap_rejects_but_running_out_is_undecided():
    def greedy(f, **_):
        while True:
            f.ask_many(np.zeros((1, f.n), np.uint8))

    learner = Learner(greedy, lambda *_: 1000)
    assert "1,000 queries" in check_sparsity(F, N, **GOAL, learner=learner).reason
    with pytest.raises(BudgetError) as undecided:
        check_sparsity(F, N, **GOAL, learner=learner, max_queries=900)
    assert undecided.value.queries == 900


@each_tester
@pytest.mark.parametrize("budget", [0, 100, 500, 3000])
@pytest.mark.parametrize("name", ["four monomials", "majority"])
def test_the_budget_is_never_passed(name, budget, how):
    box, asked = Oracle.of((SPARSE | FAR)[name], N), []

    def counted(points):
        asked.append(len(points))
        return box.ask_many(points)

    try:
        ending = check_sparsity(Oracle.from_batch(counted, N), **GOAL, seed=0, max_queries=budget, **how)
    except BudgetError as error:
        ending = error
    else:
        assert ending.accepted == (name in SPARSE)
    assert ending.queries == sum(asked) <= budget


@each_tester
def test_a_noisy_box_is_an_error_and_no_rejection(how):
    coin = random.Random(0)
    with pytest.raises(OracleError, match="not deterministic"):
        check_sparsity(lambda x: coin.getrandbits(1), 30, **GOAL, seed=0, **how)


def test_two_answers_at_one_point_stop_both_searches():
    box, point = Oracle.of(Polynomial(), 2), np.ones(2, np.uint8)
    with pytest.raises(OracleError, match="not deterministic"):
        find_variable(box, point, point)
    with pytest.raises(OracleError, match="not deterministic"):
        isolate(box, [0b01], x=0b01, kept=0b01, value=0)


@each_tester
def test_a_log_answers_the_second_run(how, tmp_path):
    first, second = (check_sparsity(F, N, **GOAL, log=tmp_path / "log", trust_answers=True, **how) for _ in range(2))
    assert (second.accepted, second.seed) == (first.accepted, first.seed)
    assert second.queries <= 3 < second.reused


def test_output_picks_the_bit_to_test():
    def box(x):
        return x[0] & x[1], sum(x) % 2

    assert [check_sparsity(box, 30, **GOAL, seed=0, output=bit).accepted for bit in (0, 1)] == [True, False]


def test_the_simple_learner_works_on_its_own():
    assert learn_simply(Oracle.of(F, N), sparsity=4, epsilon=0.01, delta=0.01, source=Source(0)) == F


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("sparsity", None),
        ("sparsity", 0),
        ("epsilon", 1),
        ("delta", float("nan")),
        ("algorithm", "theorem-6"),
        ("learner", "adaptive"),
        ("learner", ["simple"]),
    ],
)
def test_a_bad_argument_is_named_before_any_query(name, value, tmp_path):
    box = Oracle.of(F, N)
    with pytest.raises(ValueError, match=name):
        check_sparsity(box, **GOAL | {name: value}, log=tmp_path / "log")
    assert box.queries == 0
    assert not (tmp_path / "log").exists()


@pytest.mark.parametrize("algorithm", ["compare", "theorem-3"])
def test_a_learner_that_cannot_finish_is_refused_before_any_query(algorithm):
    with pytest.raises(BudgetError, match=r"takes about [\d,]{11,} queries") as refusal:
        check_sparsity(lambda x: x[0], 1000, sparsity=256, algorithm=algorithm, learner="theorem-6")
    assert refusal.value.queries == 0


def test_a_verdict_does_not_round_its_bounds_down():
    reason = check_sparsity(lambda x: x[0], 3, sparsity=1, epsilon=2**-10, delta=1 / 3).reason
    assert "on 1/1024 of all inputs" in reason
    assert reason.endswith("at most 1/3")


def test_theorem_6_names_its_limit_on_sparsity():
    with pytest.raises(ValueError, match="take sparsity up to"):
        check_sparsity(lambda x: x[0], 30, sparsity=10**400, learner="theorem-6")
