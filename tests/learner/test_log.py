import os
import random
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial, PromiseError, RunError, check_sparsity, learn
from learner.boxes.log import Log
from learner.running import start_run
from learner.settings import Settings

OUTPUTS = [Polynomial.parse(text) for text in ("x0*x3 + x7 + 1", "x1*x2*x39 + x5")]
N = 40
SAMPLE = Path(__file__).parent / "data" / "format-1.log"


class Box:
    """Answers every output, and raises `failure` in place of answer number `lasts`."""

    def __init__(self, outputs=OUTPUTS, lasts=None, failure=KeyboardInterrupt):
        self.outputs, self.lasts, self.failure = outputs, lasts, failure
        self.answered = []

    def __call__(self, x):
        if len(self.answered) == self.lasts:
            raise self.failure
        self.answered.append(x)
        return [f(x) for f in self.outputs]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "queries.log"


def run(box, log, **keywords):
    return learn(box, N, **{"epsilon": 0.05, "output": 0, "log": log, "trust_answers": True} | keywords)


def asked_again(first, second):
    before = set(first.answered)
    return sum(point in before for point in second.answered)


def test_a_log_changes_nothing_on_a_first_run(log):
    plain, logged = Box(), Box()
    assert run(plain, None, seed=3) == run(logged, log, seed=3)
    assert plain.answered == logged.answered


def test_a_rerun_takes_the_seed_and_asks_only_spot_checks(log):
    first, box = run(Box(), log), Box()
    second = run(box, log)
    assert (second.polynomial, second.seed, second.reused) == (OUTPUTS[0], first.seed, first.queries)
    assert 1 <= second.queries == len(box.answered) <= 3


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.95])
@pytest.mark.parametrize("keywords", [{}, {"algorithm": "lemma-11", "sparsity": 3, "degree": 2}])
def test_a_broken_run_resumes_where_it_stopped(log, failure, share, keywords):
    whole = Box()
    run(whole, None, seed=5, **keywords)
    first, second = Box(lasts=int(share * len(whole.answered)), failure=failure), Box()
    with pytest.raises((KeyboardInterrupt, OracleError)) as stopped:
        run(first, log, seed=5, **keywords)
    assert stopped.value.queries == first.lasts + 1
    result = run(second, log, **keywords)
    assert (result.polynomial, result.seed, result.queries) == (OUTPUTS[0], 5, len(second.answered))
    assert asked_again(first, second) <= 3
    assert set(first.answered + second.answered) == set(whole.answered)


def test_a_log_cut_at_any_byte_resumes(log):
    def small(x):
        return x[0] & x[1]

    learn(small, 3, degree=2, seed=1, log=log)
    whole = log.read_bytes()
    for length in range(len(whole)):
        log.write_bytes(whole[:length])
        assert learn(small, 3, degree=2, seed=1, log=log).polynomial == Polynomial([(0, 1)])
        assert set(log.read_bytes().splitlines()) == set(whole.splitlines())


def test_kill_9_in_the_middle_of_a_batch_loses_no_answer(log):
    script = f"""
import os, numpy
from learner.running import start_run
from learner.settings import Settings
calls = iter(range(700))
def box(x):
    return x[0] if next(calls, None) is not None else os.kill(os.getpid(), 9)
with start_run(box, 9, Settings.among({{"log": {str(log)!r}}})) as run:
    run.meter.ask_many(numpy.ones((1000, 9), numpy.uint8))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == -signal.SIGKILL
    assert log.read_text().splitlines()[2:] == ["1ff 1"] * 700


def test_each_kind_of_box_can_resume_the_log_of_another(log):
    def batch(points):
        return np.stack([f.evaluate(points) for f in OUTPUTS], axis=1)

    run(Oracle.from_batch(batch, N), log)
    assert run(Box(), log).queries <= 3


def test_another_output_reuses_the_log_and_can_itself_be_resumed(log):
    first, second, third = Box(), Box(lasts=30), Box()
    run(first, log)
    with pytest.raises(KeyboardInterrupt):
        run(second, log, output=1)
    assert run(third, log, output=1).polynomial == OUTPUTS[1]
    assert max(asked_again(first, second), asked_again(first, third), asked_again(second, third)) <= 3
    assert run(Box(), log, output=0).queries <= 3
    assert run(Box(), log, output=1).queries <= 3


def test_a_run_builds_only_on_points_of_other_streams(log):
    def draw(count, **changes):
        settings = {"algorithm": "a", "sparsity": None, "epsilon": 0.1, "delta": 0.1, "output": 0} | changes
        with start_run(Box(), N, Settings.among(settings | {"log": log})) as run:
            points = run.source.below(2**N, count)
            for point in points:
                run.meter.ask(point)
            return points, [(point, answer[settings["output"]]) for point, answer in run.meter.log.earlier()]

    seen, nothing = draw(5)
    assert nothing == []
    for change in ({"output": 1}, {"sparsity": 4}, {"degree": 2}, {"epsilon": 0.2}, {"delta": 0.2}, {"algorithm": "b"}):
        begun, earlier = draw(3, **change)
        assert earlier == [(point, OUTPUTS[change.get("output", 0)].at(point)) for point in seen]
        resumed, earlier_on_resuming = draw(6, **change)
        assert (resumed[:3], earlier_on_resuming) == (begun, earlier)
        assert not set(resumed) & set(seen)
        seen += resumed
    assert draw(5) == (seen[:5], [])


def test_another_promise_pays_for_its_own_stop_test(log):
    run(Box(), log, epsilon=0.01)
    assert run(Box(), log, epsilon=0.011).queries > np.log(100) / 0.011


def test_the_budget_counts_only_what_reaches_the_box(log):
    wide = Polynomial((i, i + 1) for i in range(N - 1))
    results = []
    while not results:
        box = Box([wide])
        try:
            results.append(run(box, log, max_queries=150, epsilon=0.2))
        except BudgetError as error:
            assert 3 < error.queries == len(box.answered) <= 150  # noqa: PT017
    assert results[0].polynomial == wide
    assert results[0].reused > 150


def test_a_false_promise_is_found_again_from_the_log(log):
    for box in (Box(), Box()):
        with pytest.raises(PromiseError):
            run(box, log, sparsity=1)
    assert len(box.answered) <= 3


def test_the_tester_keeps_a_log_too(log):
    verdicts = [
        check_sparsity(Box(), N, sparsity=3, epsilon=0.2, output=0, log=log, trust_answers=True) for _ in range(2)
    ]
    assert all(verdicts)
    assert verdicts[1].queries <= 3


@pytest.mark.parametrize("change", ["1", "x2", "x4*x9*x11*x20*x21*x22*x30", "x7"])
def test_the_log_of_another_box_is_refused(log, change):
    run(Box(), log)
    before = log.read_bytes()
    with pytest.raises(ValueError, match="another box"):
        run(Box([OUTPUTS[0] + Polynomial.parse(change), OUTPUTS[1]]), log)
    assert log.read_bytes() == before


HEADER = b"sparsepoly-log format=1 n=40 seed=1\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"my thesis", "not a query log"),
        (b"\n", "not a query log"),
        (b"\xff\0" * 10**4, "not a query log"),
        (b"sparsepoly-log format=2 anything\n", "later sparsepoly"),
        (b"sparsepoly-log format=1 n=41 seed=1\n", "n = 41"),
        (HEADER + b"1 10\nzz 10\n2 10\n", "line 3 .* damaged"),
        (HEADER + b"1 10\n2 1\n", "line 3 .* damaged"),
        (HEADER + b"10000000000 10\n", "line 2 .* damaged"),
        (HEADER + b"1 10\n1 11\n", "two answers at one point"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_left_as_it_is(log, content, message):
    log.write_bytes(content)
    with pytest.raises(ValueError, match=message):
        run(Box(), log)
    assert log.read_bytes() == content


def test_a_path_that_cannot_hold_a_log(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    for path in (tmp_path, tmp_path / "fifo", tmp_path / "missing" / "queries.log"):
        with pytest.raises(ValueError, match="the log"):
            run(Box(), path)


def test_a_log_in_use_is_refused(log):
    script = f"import learner; learner.learn(sum, {N}, log={str(log)!r})"
    opened = Log(log, N)
    other = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    opened.close()
    assert "in use by another run" in other.stderr


def test_a_full_disk_is_not_blamed_on_the_box(log):
    script = f"""
import resource, signal, learner
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
learner.learn(lambda x: x[0], {N}, log={str(log)!r})
"""
    full = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert f"{RunError.__name__}: cannot write to the log" in full.stderr
    assert learn(lambda x: x[0], N, log=log).reused > 0


def test_a_bad_answer_is_not_logged_and_a_noisy_box_spoils_its_log(log):
    answers = iter([[1, 0], [1]])
    with pytest.raises(OracleError, match="length 1 after one of length 2"):
        run(lambda x: next(answers), log)
    assert len(log.read_text().splitlines()) == 3
    log.unlink()
    noise = random.Random(0)
    with pytest.raises(OracleError, match="not deterministic"):
        run(lambda x: noise.getrandbits(1), log, sparsity=2, trust_answers=False)
    with pytest.raises(ValueError, match="cannot be trusted"):
        run(Box(), log)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_the_stored_sample_of_format_1_opens(log, newline):
    log.write_bytes(SAMPLE.read_bytes().replace(b"\n", newline))
    with start_run(Box(), N, Settings(max_queries=3, log=log)) as opened:
        earlier = list(opened.meter.log.earlier())
        assert (opened.seed, len(earlier)) == (7, 135)
        assert all(answer == bytes(f.at(point) for f in OUTPUTS) for point, answer in earlier)
    assert run(Box(), log).polynomial == OUTPUTS[0]


@pytest.mark.parametrize("stop", ["TERM", "KILL"])
def test_a_program_is_not_asked_again_after_a_signal_in_the_middle_of_a_batch(log, tmp_path, stop):
    # It signals us in place of its 400th answer, well into the last test, once the 399 before it are logged.
    program = tmp_path / "box.sh"
    program.write_text(f"""
while read x; do
    echo $x >> "$1"; i=$((i + 1))
    if [ $i = "$2" ]; then
        until [ $(wc -l < {shlex.quote(str(log))}) -gt 400 ]; do kill -0 $PPID || exit; sleep 0.01; done
        kill -{stop} $PPID; cat > /dev/null; exit
    fi
    echo ${{x%{"?" * (N - 1)}}}
done""")

    def ask(name, last):
        command = [sys.executable, "-m", "learner", "learn", f"-n{N}", "--epsilon=0.01", f"--log={log}"]
        box = shlex.join(["sh", str(program), str(tmp_path / name), last])
        done = subprocess.run([*command, "--exec", box, "--trust-answers"], capture_output=True, text=True, timeout=60)
        return done, set((tmp_path / name).read_text().split())

    (first, before), (second, after) = ask("first", "400"), ask("second", "999999")
    assert first.returncode in (130, -signal.SIGKILL)
    assert second.stdout.startswith("x0\n")
    assert len(before & after) <= 3 + 1  # the spot checks, and the point that it was working on


def test_a_log_that_lost_its_run_line_still_gives_no_old_point_to_a_stop_test(log):
    run(Box(), log, epsilon=0.01)
    header, _, *answers = log.read_text().splitlines(keepends=True)
    log.write_text("".join([header, *answers]))
    assert run(Box(), log, epsilon=0.01).queries > np.log(100) / 0.01


def test_trailing_spaces_change_nothing(log):
    first = run(Box(), log)
    log.write_bytes(log.read_bytes().replace(b"\n", b" \t\n"))
    assert run(Box(), log).reused == first.queries


def test_a_bad_entry_does_not_lose_the_rest_of_its_batch(log):
    asked = []

    def batch(points):
        asked.extend(points)
        values = OUTPUTS[0].evaluate(points).tolist()
        return [None, *values[1:]] if len(points) >= 64 else values

    with pytest.raises(OracleError, match="answered None"):
        run(Oracle.from_batch(batch, N), log, seed=0, epsilon=0.01)
    assert run(Box(OUTPUTS[:1]), log, epsilon=0.01).reused == len(asked) - 1


@pytest.mark.parametrize("ending", [{"sparsity": 1}, {"max_queries": 400, "epsilon": 0.1}])
def test_a_rerun_that_fails_repeats_only_its_own_points(log, ending):
    wide = [Polynomial((i, i + 1, i + 2) for i in range(N - 2))]
    first, second = Box(wide, lasts=20), Box(wide)
    with pytest.raises(KeyboardInterrupt):
        run(first, log, seed=0, **ending)
    with pytest.raises((PromiseError, BudgetError)):
        run(second, log, **ending)
    assert asked_again(first, second) <= 3
    assert (len(second.answered) > len(set(second.answered))) == ("sparsity" in ending)  # the evidence


def test_noise_is_noticed_after_a_long_replay(log):
    run(Box(), log, epsilon=0.01)
    known, noise = Box(), random.Random(0)
    logged = {int(line.split()[0], 16) for line in log.read_text().splitlines()[2:]}

    def worn_out(x):
        return known(x) if sum(bit << i for i, bit in enumerate(x)) in logged else [noise.getrandbits(1), 0]

    with pytest.raises(OracleError, match="not deterministic"):
        run(worn_out, log, sparsity=3, delta=1e-9, trust_answers=False)


def test_the_budget_is_named_as_it_was_given_with_a_batch_that_it_cannot_hold(log):
    with pytest.raises(KeyboardInterrupt):
        run(Box(lasts=1000), log, seed=0, epsilon=0.005)
    with pytest.raises(BudgetError, match=r"max_queries = 70; its next batch alone has \d+ points"):
        run(Box(), log, epsilon=0.005, max_queries=70)


def test_a_changed_monomial_is_looked_for_where_three_quarters_of_the_bits_are_set(log):
    old, new = Polynomial.parse("x0 + x1*x2*x3*x4"), Polynomial.parse("x0 + x1*x2*x3*x39")
    points = [2**40 - 1, 1, 2**30 - 1, 2**20 - 2**10]
    log.write_bytes(HEADER + b"".join(b"%x %d\n" % (point, old.at(point)) for point in points))
    with pytest.raises(ValueError, match="another box"):
        run(new, log)


def test_an_open_file_is_no_log():
    with pytest.raises(ValueError, match="log must be the path"):
        run(Box(), sys.stdout)
