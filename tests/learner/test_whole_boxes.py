"""Several outputs, tables, noise, dense boxes and hints, as `learn` offers them."""

import hashlib
import math
import random
import zlib

import numpy as np
import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial, PromiseError, Source, check_sparsity, hints, learn
from learner.adaptive import Memory, learn_adaptively
from learner.adaptive.noise import Tally
from learner.boxes import meter, waiting
from learner.points import from_rows, to_rows
from learner.task import Task
from specs.adaptive.boxes import Proposing, flipping

OUTPUTS = tuple(map(Polynomial.parse, ("x0*x3 + x7", "0", "x1*x2*x9 + x5 + 1")))
TASK = Task(40, None, None, 0.005, 0.01)
PRESENT = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2]


def as_int(x):
    return sum(f.at(x) << j for j, f in enumerate(OUTPUTS))


def hash_bit(x):
    return hashlib.sha256(x.to_bytes(8, "little")).digest()[0] & 1


def test_outputs_come_in_the_order_in_which_they_were_chosen():
    result = learn(flipping(OUTPUTS, 30, 0, 0), degree=3, output=[2, 0], delta=1e-9)
    assert (result.polynomials, result.outputs) == ((OUTPUTS[2], OUTPUTS[0]), (2, 0))
    with pytest.raises(ValueError, match="several outputs"):
        _ = result.polynomial
    assert learn(flipping(OUTPUTS, 30, 0, 0), degree=3, output=[2], delta=1e-9).polynomial == OUTPUTS[2]


@pytest.mark.parametrize("form", [int, np.uint8, str, hex, "{:04}".format, lambda value: f"{value:03b}"[::-1]])
def test_an_int_holds_the_outputs_in_its_bits(form):
    assert learn(Oracle.from_int(lambda x: form(as_int(x)), 30), outputs=3, degree=3, delta=1e-9).polynomials == OUTPUTS


@pytest.mark.parametrize(("outputs", "kind"), [(8, np.uint8), (32, np.int64), (64, np.uint64), (64, None), (100, None)])
def test_a_batch_of_wide_ints_loses_no_bit(outputs, kind):
    def batch(points):
        values = [int(row[0]) << outputs - 1 | int(row[1]) for row in points]
        return values if kind is None else np.array(values, kind)

    learned = learn(Oracle.from_batch(batch, 30), outputs=outputs, degree=1, delta=1e-9).polynomials
    assert list(map(str, learned)) == ["x1", *["0"] * (outputs - 2), "x0"]


@pytest.mark.parametrize("answer", [8, -1, 2.5, "8", "ff", "10", [0, 1], None], ids=repr)
def test_an_answer_that_does_not_fit_the_outputs_is_refused(answer):
    for box in (Oracle.of(lambda _: answer, 4), Oracle.from_batch(lambda points: [answer] * len(points), 4)):
        with pytest.raises(OracleError, match="answer"):
            learn(box, outputs=3)


def test_an_int_without_outputs_is_refused_with_advice():
    with pytest.raises(OracleError, match="say how many there are with outputs"):
        learn(Oracle.from_int(lambda x: x + 2, 8))


def test_a_table_is_read_once_and_the_result_is_certain():
    result = learn(Oracle.from_table(PRESENT))
    assert [sum(f.at(x) << j for j, f in enumerate(result.polynomials)) for x in range(16)] == PRESENT
    assert (result.queries, result.guarantee.exact, result.guarantee.delta) == (16, True, 0)
    assert learn(Oracle.from_table(np.array(PRESENT), outputs=6)).polynomials == (
        *result.polynomials,
        OUTPUTS[1],
        OUTPUTS[1],
    )
    assert check_sparsity(Oracle.from_table(PRESENT), sparsity=4, output=0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([[0, 1, 2]], "has 3"),
        ([[1]], "has 1"),
        ([[0, -1]], "entry 1"),
        ([[0, 0.5]], "entry 1"),
        (["01"], "sequence"),
        ([[0, 4], 2], "does not fit"),
    ],
)
def test_a_bad_table_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        Oracle.from_table(*arguments)


def test_one_stop_test_serves_all_outputs():
    box = Oracle.from_int(lambda x: zlib.crc32(x.to_bytes(4, "little")), 32)
    result = learn(box, outputs=32, epsilon=0.0002, seed=0)
    assert all(
        result.polynomials[j].at(x) == zlib.crc32(x.to_bytes(4, "little")) >> j & 1
        for j in range(32)
        for x in (0, 7, 2**31 + 5)
    )
    assert result.queries < 2 * 26_000  # one test takes some 26,000


@pytest.mark.parametrize(
    ("keywords", "error"), [({"sparsity": 4}, PromiseError), ({"max_queries": 30_000}, BudgetError)]
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_output_that_is_not_sparse_does_not_cost_the_others(keywords, error, place):
    def box(x):
        answer = [OUTPUTS[0].at(x), OUTPUTS[2].at(x)]
        return [*answer[:place], hash_bit(x), *answer[place:]]

    result = learn(Oracle.from_int(box, 64), epsilon=0.01, delta=1e-6, seed=0, **keywords)
    assert result.polynomials == (OUTPUTS[0], OUTPUTS[2])
    assert result.outputs == tuple({0, 1, 2} - {place})
    assert list(result.unfinished) == [place]
    assert isinstance(result.unfinished[place], error)
    assert f"output {place} is unfinished" in str(result)


def test_with_no_output_left_the_run_fails():
    with pytest.raises(PromiseError) as stopped:
        learn(lambda x: (x[0] ^ x[1], x[2] ^ x[3]), 40, sparsity=1)
    assert len(stopped.value.partials) == 2


@pytest.mark.parametrize("keywords", [{"output": [0, 2]}, {}, {"noise": 0.05}, {"round_cost": 50}], ids=str)
def test_a_broken_run_on_several_outputs_resumes_on_its_old_path(tmp_path, keywords):
    def box(lasts):
        inner = flipping(OUTPUTS, 40, keywords.get("noise", 0), 1)

        def answer(x):
            if inner.queries == lasts:
                raise KeyboardInterrupt
            return inner.whole_answer(x)

        return Oracle.from_int(answer, 40)

    keywords = {"degree": 3, "delta": 1e-6, "seed": 0, **keywords}
    whole = learn(box(None), **keywords)
    with pytest.raises(KeyboardInterrupt):
        learn(box(whole.queries // 3), log=tmp_path / "log", **keywords)
    resumed = learn(box(None), log=tmp_path / "log", **keywords)
    assert resumed.polynomials == whole.polynomials
    assert resumed.reused >= 0.85 * (whole.queries // 3)  # all but what was asked twice


def test_a_batch_that_no_instalment_holds_is_asked_over_several(tmp_path):
    box = Oracle.from_int(lambda message: zlib.crc32(message.to_bytes(64, "little")), 512)
    keywords = {"outputs": 32, "degree": 1, "seed": 0}
    with pytest.raises(BudgetError):
        learn(box, max_queries=300, log=tmp_path / "log", **keywords)
    assert (
        learn(box, max_queries=300, log=tmp_path / "log", **keywords).polynomials == learn(box, **keywords).polynomials
    )


@pytest.mark.parametrize("share", [0.02, 0.1, 0.3, 0.6, 1])
def test_a_noisy_log_of_another_box_does_not_decide_the_result(tmp_path, share):
    log = tmp_path / "log"
    keywords = {"degree": 3, "delta": 1e-9, "noise": 0.05, "seed": 0, "log": log, "max_queries": 50_000}
    learn(flipping(OUTPUTS[:1], 40, 0.05, 0), **keywords)
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[: 2 + int(share * len(lines))]))
    assert learn(flipping(OUTPUTS[2:], 40, 0.05, 1), **keywords).polynomial == OUTPUTS[2]


@pytest.mark.parametrize("promise", [{}, {"degree": 3}], ids=str)
@pytest.mark.parametrize(("rate", "noise"), [(0.25, 0.05), (0.15, 0.01), (0.5, 0.1)])
def test_noise_far_above_the_promise_is_reported(rate, noise, promise):
    with pytest.raises(OracleError, match=f"noisier than noise = {noise}"):
        learn(flipping(OUTPUTS[:1], 40, rate, 0), noise=noise, seed=0, **promise)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("outputs", [1, 40])
def test_noise_a_little_above_the_promise_is_reported_if_the_run_shows_it(outputs, seed):
    source = random.Random(seed)
    box = [Polynomial(source.sample(range(300), 3) for _ in range(80 // outputs)) for _ in range(outputs)]
    with pytest.raises(OracleError, match=r"noisier than noise = 0\.05"):
        learn(flipping(box, 300, 0.08, seed), degree=3, noise=0.05, seed=seed)


@pytest.mark.parametrize("together", [False, True])
def test_the_promised_noise_raises_no_suspicion_even_if_all_outputs_flip_together(together):
    source = Source(0)
    for _ in range(20):
        tally = Tally(0.05, 0.05)
        flips = (np.broadcast_to(source.bits(0.05, 50, 1 if together else 64), (50, 64)) for _ in range(40))
        assert max(map(tally.note, flips)) < 12


def test_one_noisy_output_among_clean_ones_is_reported():
    flips = random.Random(0)
    with pytest.raises(OracleError, match="noisier than"):
        learn(lambda x: [x[0] ^ (flips.random() < 0.05), *x[1:20]], 40, noise=0.01, seed=0)


@pytest.mark.parametrize("seed", range(5))
def test_under_noise_only_a_false_promise_is_disproved(seed):
    keywords = {"noise": 0.2, "epsilon": 0.05, "delta": 1e-6, "seed": seed}
    assert learn(flipping(OUTPUTS[:1], 40, 0.2, seed), sparsity=2, **keywords).guarantee.noise == 0.2
    with pytest.raises(PromiseError) as stopped:
        learn(flipping(OUTPUTS[:1], 40, 0.2, seed), sparsity=1, **keywords)
    assert all(OUTPUTS[0].at(point) == answer for point, answer in stopped.value.evidence)


@pytest.mark.parametrize("keywords", [{"noise": 0.1}, {"epsilon": 0}])
def test_the_papers_algorithms_refuse_what_they_cannot_do(keywords):
    with pytest.raises(ValueError, match="the default algorithm does"):
        learn(OUTPUTS[0], 8, algorithm="lemma-14", sparsity=2, **keywords)


def test_a_dense_box_is_read_whole():
    result = learn(Oracle.from_int(lambda x: x == 0, 16), seed=0)
    assert result.polynomial.sparsity == 2**16
    assert result.queries < 2**16 + 6000


def test_epsilon_0_is_exact_with_nothing_promised():
    result = learn(Oracle.from_int(lambda x: x == 0x25C3, 14), epsilon=0)
    assert result.polynomial.truth_table(14).nonzero()[0].tolist() == [0x25C3]
    assert result.guarantee.exact
    # Zero, 256 points twice to show any noise, the rest of the table, and the test.
    assert result.queries < 2.01 * 2**14 + 256
    assert result.rounds <= 5


@pytest.mark.parametrize(("n", "budget"), [(64, 10**30), (20, 2**20 + 5)])
def test_a_table_that_cannot_be_read_is_refused_before_the_first_query(n, budget):
    with pytest.raises(BudgetError, match=r"whole table|confirming"):
        learn(lambda _: pytest.fail("the box was asked"), n, epsilon=0, max_queries=budget)


@pytest.mark.parametrize(
    ("box", "n", "close"),
    [(bool, 64, "1"), (lambda x: x == 0, 32, "0"), (lambda x: (x == 0) ^ OUTPUTS[0].at(x), 32, "x0*x3 + x7")],
)
def test_a_small_hypothesis_is_tested_before_giving_up(box, n, close):
    result = learn(Oracle.from_int(box, n), max_queries=15_000, seed=0)
    assert (str(result.polynomial), result.guarantee.epsilon) == (close, 0.001)


def test_a_hint_names_the_promise_that_would_have_saved_most_queries(monkeypatch):
    monkeypatch.setattr(hints, "_SECONDS", math.inf)  # on a busy machine there could be a hint about waiting too
    assert "degree to be at most 2" in learn(OUTPUTS[0], 100).hints[0]
    assert not learn(OUTPUTS[0], 100, degree=2).hints


@pytest.mark.parametrize(("each_round", "each_query", "is_hinted"), [(0.1, 0.001, True), (0, 0.01, False)])
def test_a_hint_names_the_cost_of_a_round(monkeypatch, each_round, each_query, is_hinted):
    now = [0.0]

    def slow(points):
        now[0] += each_round + each_query * len(points)
        return OUTPUTS[0].evaluate(points)

    monkeypatch.setattr(meter, "perf_counter", lambda: now[0])
    monkeypatch.setattr(waiting, "perf_counter", lambda: now[0])
    hinted = learn(Oracle.from_batch(slow, 1000), degree=2, seed=0).hints
    assert ["round_cost=100 " in hint for hint in hinted] == [True] * is_hinted


def wrong_share(result, box, n):
    """The largest share of 2,000 random points on which an output of the result is wrong."""
    points = Source(99).bits(1 / 2, 2000, n)
    words = [box(point) for point in from_rows(points)]
    pairs = zip(result.outputs, result.polynomials, strict=True)
    return max(np.mean(h.evaluate(points) != [word >> j & 1 for word in words]) for j, h in pairs)


@pytest.mark.parametrize("budget", [1400, 2500, 4000])
@pytest.mark.parametrize("noise", [0, 0.02])
def test_outputs_that_the_budget_leaves_nearly_right_do_not_cost_the_others(budget, noise):
    flips = random.Random(0)

    def product(x):
        return (x & 0xFFF) * (x >> 12) & 0xFF

    box = Oracle.from_int(lambda x: product(x) ^ sum((flips.random() < noise) << j for j in range(8)), 24)
    budget *= 8 if noise else 1
    result = learn(box, outputs=8, epsilon=0.01, noise=noise, max_queries=budget, seed=0)
    assert result.polynomials[0] == Polynomial.parse("x0*x12")
    assert sorted([*result.outputs, *result.unfinished]) == list(range(8))
    assert 7 in result.unfinished
    assert wrong_share(result, product, 24) <= 0.02


@pytest.mark.parametrize("seed", range(10))
def test_an_output_that_fails_the_last_affordable_test_does_not_cost_the_others(seed):
    # Output 1 is proposed as 0, which is wrong on 1/128 of all inputs: more than ε, but a short trial may miss it.
    f = Memory(meter.Meter(Oracle.of(lambda x: (x[0], all(x[1:8])), 40).adapter, max_queries=1800), TASK)
    search = Proposing([Polynomial.parse("x0"), Polynomial()])
    learned = learn_adaptively(f, Source(seed), [], search=lambda *_: search)
    assert learned.polynomials == {0: Polynomial.parse("x0")}
    assert list(learned.unfinished) == [1]
    assert (learned.guarantee.epsilon, learned.guarantee.delta) == (0.005, 0.01)


@pytest.mark.parametrize("seed", [58, 225, 313, 950])
@pytest.mark.parametrize("promise", [{}, {"degree": 3, "sparsity": 3}], ids=str)
def test_a_noisy_log_that_has_settled_every_point_of_another_box_is_overruled(tmp_path, seed, promise):
    keywords = {"noise": 0.15, "delta": 1e-4, "seed": seed, "log": tmp_path / "log", "max_queries": 20_000, **promise}
    old, new = Polynomial.parse("x0*x1*x4 + x2 + 1"), Polynomial.parse("x1*x3*x4 + x2 + 1")
    learn(flipping([old], 5, 0.15, 0), **keywords)
    assert learn(flipping([new], 5, 0.15, 1), **keywords).polynomial == new


@pytest.mark.parametrize("point", [0, 0b101, 0b1111_0000_1110])
def test_one_glitch_in_a_table_that_is_read_whole_is_not_returned(point):
    unasked = {point}

    def box(x):
        glitch = x in unasked
        unasked.discard(x)
        return OUTPUTS[0].at(x) ^ glitch

    f = Memory(Oracle.from_int(box, 12), Task(12, None, None, 0.05, 0.01))
    f.answers(to_rows([point], 12))
    with pytest.raises(OracleError, match="not deterministic"):
        learn_adaptively(f, Source(0), [], search=lambda *_: Proposing([BudgetError()]))


def test_noise_in_the_evidence_is_not_excused_by_another_output_that_has_those_answers():
    false_proof = PromiseError("output 0 has x0*x1")
    false_proof.evidence = [(0, 0), (1, 0), (2, 0), (3, 1)]
    outputs = [Polynomial(), Polynomial.parse("x0*x1")]
    searches = iter([Proposing([false_proof, outputs[1]]), Proposing(outputs)])
    f = Memory(flipping(outputs, 40, 0.05, 0), Task(40, None, 2, 0.01, 0.01, noise=0.05))
    assert not learn_adaptively(f, Source(0), [], search=lambda *_: next(searches)).unfinished


@pytest.mark.parametrize(
    ("keywords", "premise"), [({"noise": 0.01}, "at most 0.01"), ({"trust_answers": True}, "has not changed")]
)
def test_a_disproof_names_what_it_assumes(keywords, premise):
    with pytest.raises(PromiseError, match=f"this assumes that the box .*{premise}"):
        learn(lambda x: x[0] & x[1], 40, degree=1, seed=0, **keywords)
    assert premise in str(learn(lambda x: (x[0] & x[1], x[2]), 40, degree=1, seed=0, **keywords).unfinished[0])
