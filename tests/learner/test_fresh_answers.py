"""A result, or a proof of a false promise, rests only on answers that the box gave in this run."""

import itertools
import logging
import os
import random
import subprocess
import sys
import threading
import tracemalloc
from contextlib import closing, suppress

import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial, PromiseError, RunError, check_sparsity, learn
from learner.adaptive.stop import plan_stop_test
from learner.boxes.log import Log
from learner.boxes.repeats import times_to_repeat
from learner.task import Task
from specs.adaptive.boxes import flipping

F = Polynomial.parse("x0*x3 + x7")
PARITY = Polynomial((i,) for i in range(8))
CUBIC = Polynomial(random.Random(seed).sample(range(100), 3) for seed in range(30))
LEMMA_11 = {"algorithm": "lemma-11", "sparsity": 2, "degree": 2}


@pytest.fixture
def log(tmp_path):
    return tmp_path / "queries.log"


def glitchy(f, at, n=100):
    """Its answer number `at`, from 1, is flipped."""
    calls = itertools.count(1)
    return Oracle.from_int(lambda x: f.at(x) ^ (next(calls) == at), n)


def watched(f, n):
    asked = []
    return Oracle.from_int(lambda x: asked.append(x) or f.at(x), n), asked


@pytest.mark.parametrize("n", [8, 100])
@pytest.mark.parametrize("rate", [0.01, 0.1])
def test_noise_is_named_with_its_rate_within_a_few_thousand_queries(n, rate):
    for seed in range(10):
        with pytest.raises(OracleError, match="not deterministic") as stopped:
            learn(flipping([PARITY], n, rate, seed), seed=seed)
        assert stopped.value.queries < 4000
        flips = str(stopped.value).partition("of 1,000 more there, ")[2].split()[0]
        assert abs(int(flips) - 1000 * rate) < 5 * (1000 * rate) ** 0.5


def test_a_short_run_that_meets_no_second_change_says_what_rate_that_leaves():
    with pytest.raises(OracleError, match=r"of 40 more there, none differed, .* below 7\.2%"):
        learn(glitchy(PARITY, 1, 8), degree=3, seed=0)


@pytest.mark.parametrize(
    ("f", "promise"),
    [
        (F, {}),
        (F, {"sparsity": 2}),
        (F, {"degree": 2}),
        (CUBIC, {}),
        (CUBIC, {"degree": 3, "sparsity": 30}),
        (CUBIC, {"degree": 3, "round_cost": 100}),
    ],
)
def test_one_glitch_ends_well_within_three_clean_runs(f, promise):
    clean = learn(glitchy(f, 0), seed=0, **promise).queries
    for at in sorted({*range(1, min(clean, 1000), 1 + min(clean, 1000) // 30), clean - 1, clean}):
        box = glitchy(f, at)
        try:
            assert learn(box, seed=0, **promise).polynomial == f
        except OracleError as error:
            assert "not deterministic" in str(error)  # noqa: PT017
        assert box.queries <= 3 * clean


@pytest.mark.parametrize(
    ("f", "n", "promise"),
    [
        (PARITY, 8, {"degree": 3}),  # the answer at zero enters every coefficient
        (PARITY, 13, {"degree": 3, "sparsity": 12}),
        (PARITY, 13, {"epsilon": 0.05}),  # a heavy point passes for a rare monomial
        (Polynomial.parse("x1*x2*x3*x4*x5*x9*x11"), 12, {"degree": 8, "sparsity": 1}),  # a false proof is dear
        (Polynomial((i,) for i in range(0, 30, 3)), 30, {"degree": 1, "sparsity": 10}),
        (Polynomial(), 12, {"degree": 8, "sparsity": 1}),
        (Polynomial.parse("x2 + 1"), 4, {"degree": 1}),  # the clean run has fewer than twenty queries
        (Polynomial(), 8, {"degree": 8, "sparsity": 1, "round_cost": 10}),  # a lone error, and a small table
        (Polynomial.parse("x1 + x6"), 8, {"degree": 1, "sparsity": 2, "round_cost": 10}),
        (Polynomial((i,) for i in range(0, 64, 3)), 64, {"degree": 2, "round_cost": 10}),  # a level is misread
    ],
    ids=str,
)
def test_so_does_one_at_any_of_the_first_answers_of_a_short_run(f, n, promise):
    for seed in range(3):
        clean = learn(glitchy(f, 0, n), seed=seed, **promise).queries
        for at in range(1, min(clean, 40)):
            with suppress(OracleError):
                learn(box := glitchy(f, at, n), seed=seed, **promise)
            assert box.queries <= 3 * clean


@pytest.mark.parametrize(("n", "epsilon"), [(8, 0.05), (13, 0.05), (13, None), (15, 0.01)])
def test_one_glitch_leaves_no_monomial_that_is_too_rare_for_the_stop_test(n, epsilon):
    for at in range(1, 90):
        with suppress(OracleError):
            assert learn(glitchy(F, at, n), epsilon=epsilon, seed=n).polynomial == F


@pytest.mark.parametrize("rate", [0.05, 0.2])
@pytest.mark.parametrize(
    ("how", "runs"), [({"learner": "simple"}, 300), ({"algorithm": "theorem-3"}, 10)], ids=["simple", "theorem-3"]
)
def test_a_tester_names_noise_with_a_rate_and_does_not_reject_for_it(rate, how, runs):
    for seed in range(runs):
        box = flipping([Polynomial([(0,)])], 4, rate, seed)
        with pytest.raises(OracleError, match=r"not deterministic.*more there"):
            check_sparsity(box, sparsity=1, epsilon=0.25, delta=1e-9, seed=seed, **how)


@pytest.mark.parametrize("count", [1, 2, 5, 32, 37, 1000])
@pytest.mark.parametrize("delta", [0.01, 1e-9, 1e-100])
def test_evidence_is_repeated_until_no_rate_of_noise_fakes_it(count, delta):
    rate = min(1 / count, 1 / 2)  # at which one given flip alone is likeliest
    assert (rate * (1 - rate) ** (count - 1)) ** times_to_repeat(count, delta) <= delta


def test_a_smaller_delta_asks_the_evidence_of_a_proof_more_often():
    box, asked = watched(CUBIC, 100)
    with pytest.raises(PromiseError) as stopped:
        learn(box, sparsity=9, delta=1e-30, seed=0)
    points = [point for point, _ in stopped.value.evidence]
    repeated = points * times_to_repeat(len(points), 1e-30)
    assert asked[-len(repeated) :] == repeated != points


@pytest.mark.parametrize("how", [{}, {"learner": "simple"}, {"algorithm": "theorem-3", "epsilon": 0.25}], ids=str)
def test_one_glitch_never_gets_a_sparse_box_rejected(how):
    keywords = {"sparsity": 2, "epsilon": 0.05, "delta": 1e-6, "seed": 0} | how
    clean = check_sparsity(glitchy(F, 0), **keywords).queries
    for at in [*range(1, 60, 4), *range(60, clean, clean // 6)]:
        with suppress(OracleError):
            assert check_sparsity(glitchy(F, at), **keywords)


@pytest.mark.parametrize(("n", "promise"), [(100, {"degree": 2}), (100, {"sparsity": 9}), (3, {"sparsity": 1})])
def test_all_the_evidence_of_a_proof_is_asked_again_at_the_end(n, promise):
    box, asked = watched(CUBIC if n == 100 else Polynomial.parse("x0 + x1*x2"), n)
    with pytest.raises(PromiseError) as stopped:
        learn(box, seed=0, **promise)
    points = [point for point, _ in stopped.value.evidence]
    assert asked[-len(points) :] == points
    assert set(points) <= set(asked[: -len(points)])


@pytest.mark.parametrize("seed", range(5))
def test_under_noise_the_log_of_another_box_proves_nothing(log, seed):
    keywords = {"degree": 2, "noise": 0.02, "log": log, "seed": seed}
    with pytest.raises(PromiseError):
        learn(F + Polynomial([(1, 2, 4)]), 30, **keywords)
    assert learn(F, 30, **keywords).polynomial == F


def test_the_outputs_share_delta_when_evidence_is_asked_again():
    asked = []
    box = Oracle.from_int(lambda x: asked.append(x) or [CUBIC.at(x), 0, 0, 0, 0, 0, 0, 0], 100)
    points = [point for point, _ in learn(box, degree=2, delta=1e-30, seed=0).unfinished[0].evidence]
    times = times_to_repeat(len(points), 1e-30 / 8)
    assert times > times_to_repeat(len(points), 1e-30)
    assert min(map(asked.count, points)) > times


def test_a_large_table_is_not_paid_for_before_noise_is_named():
    for seed in range(10):
        with pytest.raises(OracleError, match=r"not deterministic.*of 1,000 more") as stopped:
            learn(flipping([PARITY], 16, 0.02, seed), epsilon=0, seed=seed)
        assert stopped.value.queries < 2000


def test_an_algorithm_with_no_final_test_says_that_it_assumes_a_clean_box():
    assumed, known = (learn(box, 20, seed=0, **LEMMA_11).guarantee for box in (F.__call__, F))
    assert (assumed.deterministic, known.deterministic) == (True, False)
    assert str(assumed) == f"{known}; this assumes that the box is deterministic"


def test_it_says_what_a_constant_is_not():
    keywords = {"algorithm": "lemma-14", "sparsity": 2, "epsilon": 0.25, "seed": 0}
    assert "too rare to meet; an exact answer takes 65,536" in learn(Polynomial(), 16, **keywords).notes[0]
    assert not learn(F, 16, **keywords).notes


def test_a_proof_that_cannot_be_asked_again_is_no_proof():
    keywords = {"sparsity": 9, "epsilon": 0.2, "seed": 0}
    with pytest.raises(PromiseError) as proved:
        learn(glitchy(CUBIC, 0), **keywords)
    with pytest.raises(BudgetError):
        learn(glitchy(CUBIC, 0), max_queries=proved.value.queries - 1, **keywords)


@pytest.mark.parametrize("seed", range(10))
def test_a_changed_monomial_never_gets_the_old_polynomial_back(log, seed):
    old, new = Polynomial.parse("x0*x3*x5 + x7"), Polynomial.parse("x0*x4*x5 + x7")
    learn(old, 100, degree=3, delta=1e-9, seed=seed, log=log)
    with pytest.raises(ValueError, match="another box"):
        learn(new, 100, degree=3, delta=1e-9, log=log)
    assert learn(old, 100, degree=3, delta=1e-9, log=log).polynomial == old  # the log is none the worse


def test_a_rerun_costs_one_stop_test_and_adds_nothing_to_the_log(log):
    keywords = {"sparsity": 30, "degree": 3, "log": log}
    first = learn(glitchy(CUBIC, 0), seed=0, **keywords)
    lines = len(log.read_bytes().splitlines())
    second = learn(glitchy(CUBIC, 0), **keywords)
    test = plan_stop_test(Task(100, 30, 3, 0.001, 0.01), 30, 1).draws
    assert (second.polynomial, second.guarantee) == (CUBIC, first.guarantee)
    assert test <= second.queries <= test + 20
    assert len(log.read_bytes().splitlines()) == lines + 1


def test_one_point_in_256_is_asked_twice_and_a_change_there_is_named():
    box, asked = watched(F, 100)
    learn(box, seed=0)
    first = {point: place for place, point in reversed(list(enumerate(asked, 1)))}
    repeats = [place for place, point in enumerate(asked, 1) if first[point] < place]
    assert len(repeats) >= len(first) // 256 > 10
    with pytest.raises(OracleError, match="not deterministic"):
        learn(glitchy(F, repeats[-1]), seed=0)


def test_a_log_outlives_the_glitch_that_ended_its_run(log):
    with pytest.raises(OracleError, match="not deterministic"):
        learn(glitchy(F, 3000), seed=0, log=log)
    result = learn(glitchy(F, 0), log=log)
    assert result.polynomial == F
    assert result.reused >= 2900


def test_a_log_that_holds_a_glitch_names_the_line_to_delete(log):
    learn(glitchy(F, 0), epsilon=0.01, seed=0, log=log)
    *kept, last = dict.fromkeys(log.read_text().splitlines(keepends=True))  # one line for each point
    point, answer = last.split()
    log.write_text("".join([*kept, f"{point} {1 - int(answer)}\n"]))
    with pytest.raises(ValueError, match=f"begins {point};.* delete that line"):
        learn(glitchy(F, 0), epsilon=0.01, log=log)
    log.write_text("".join(kept))
    assert learn(glitchy(F, 0), epsilon=0.01, log=log).polynomial == F


def test_delta_is_0_only_for_a_box_that_is_known_or_trusted_to_be_deterministic():
    known = [learn(F, 8), learn(Oracle.from_table(F.truth_table(8)))]
    assert [(result.queries, result.guarantee.delta, result.guarantee.trust_answers) for result in known] == [
        (256, 0, False)
    ] * 2
    assert learn(F.__call__, 8).guarantee.delta == 0.01
    trusted = learn(F.__call__, 8, trust_answers=True).guarantee
    assert (trusted.delta, trusted.trust_answers) == (0, True)
    assert "assumes that the box is deterministic" in str(trusted)


@pytest.mark.parametrize(("run", "keywords"), [(learn, LEMMA_11), (check_sparsity, {"sparsity": 2, "epsilon": 0.1})])
def test_without_a_final_test_the_log_needs_trust(log, caplog, run, keywords):
    first = run(F, 40, seed=0, log=log, **keywords)
    assert not caplog.records
    told_before = []
    with caplog.at_level(logging.WARNING):
        again = run(lambda x: told_before.append(len(caplog.records)) or F(x), 40, log=log, **keywords)
    assert (told_before[0], again.reused) == (1, 0)
    assert "trust_answers=True" in caplog.text
    assert again.queries >= first.queries
    trusted = run(F, 40, log=log, trust_answers=True, **keywords)
    assert trusted.queries <= 3
    assert "has not changed" in str(trusted)


RARE = Polynomial([range(4)])  # of degree 4, and 1 on a share 1/16 of the inputs


@pytest.mark.parametrize("keywords", [{}, {"algorithm": "lemma-11", "sparsity": 1}], ids=str)
def test_epsilon_beside_a_false_degree_still_holds(keywords):
    # It is 0 at all ones, where a search looks first.
    box = RARE * Polynomial.parse("x9 + 1")
    for seed in range(20):
        with suppress(RunError):
            h = learn(box, 80, degree=1, epsilon=0.01, delta=1e-6, seed=seed, **keywords).polynomial
            pytest.fail(f"{h} was returned, and no linear function is within ε")
    guarantee = learn(Polynomial([(5,)]), 80, degree=1, epsilon=0.01, delta=1e-6, **keywords).guarantee
    assert (guarantee.exact, guarantee.epsilon_regardless) == (True, 0.01)


@pytest.mark.parametrize("value", [0, 1])
def test_a_constant_result_says_what_it_is_not(value):
    box = Oracle.from_int(lambda x: (x == 0xA5C3_0F1E) ^ value, 32)
    (note,) = learn(box, seed=0).notes
    assert f"never answered {1 - value}" in note
    assert "2^32 queries" in note
    assert not learn(box, degree=3, seed=0).notes + learn(F, 32, seed=0).notes


def test_a_log_in_use_is_refused_to_another_thread_also_after_the_box_has_read_it(log):
    refusals = []

    def intrude():
        with pytest.raises(ValueError, match="in use by another run"):
            learn(F, 40, log=log)
        refusals.append("thread")

    def box(x):
        if not refusals:
            log.read_bytes()
            (thread := threading.Thread(target=intrude)).start()
            thread.join()
            script = f"import learner; learner.learn(sum, 40, log={str(log)!r})"
            other = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
            refusals.append("process" if "in use by another run" in other.stderr else "none")
        return F(x)

    result = learn(box, 40, degree=2, log=log)
    assert refusals == ["thread", "process"]
    assert len(log.read_bytes().splitlines()) == 2 + result.queries


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_that_the_box_forks_does_not_keep_the_log(log):
    (ready, told), (waiting, release) = os.pipe(), os.pipe()
    opened = Log(log, 8)
    if not (child := os.fork()):
        os.write(told, b"!")
        os.read(waiting, 1)
        os._exit(0)
    try:
        os.read(ready, 1)
        opened._file.close()  # as when the run is killed, and cannot unlock it
        Log(log, 8).close()
    finally:
        os.write(release, b"!")
        os.waitpid(child, 0)
        for descriptor in (ready, told, waiting, release):
            os.close(descriptor)


@pytest.mark.parametrize("n", [24, 1000])
def test_an_open_log_takes_no_more_memory_than_its_file(log, n):
    points = [random.Random(i).getrandbits(n) for i in range(20_000)]
    lines = (b"%x %d\n" % (point, point & 1) for point in points)
    log.write_bytes(b"sparsepoly-log format=1 n=%d seed=1\n" % n + b"".join(lines))
    tracemalloc.start()
    with closing(Log(log, n)) as opened:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert all(opened.recall(point) == bytes([point & 1]) for point in points)
        assert opened.recall(next(point for point in itertools.count() if point not in points)) is None
    assert peak < 1.2 * log.stat().st_size
