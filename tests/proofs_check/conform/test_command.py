"""`proofs-check conform` on real programs: correct ones, faulty ones and unruly ones."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typer

from learner import Polynomial
from learner.cli.status import status_of
from proofs_check.conform.command import conform

PROGRAMS = Path(__file__).parent / "programs"
ROOT = Path(__file__).parents[3]
SOLVE = [sys.executable, "-c", "from learner.cli import main; main()", "solve"]
ANSWERS_ZERO = ["sh", "-c", "while read task; do echo '! 0'; done"]
ZEROS = "--case learn/edge/zero-*"

app = typer.Typer()
app.command()(conform)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Run the quick profile on fresh targets. Gives the JSON report, with the exit status and the text."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(options, command):
        report = tmp_path / "report.json"
        report.unlink(missing_ok=True)
        arguments = ["--profile", "quick", "--json", str(report), *shlex.split(options), "--", *map(str, command)]
        status = status_of(app, "conform", arguments)
        printed = capsys.readouterr()
        found = json.loads(report.read_text(encoding="utf-8")) if report.exists() else {}
        return found | {"status": status, "out": printed.out, "err": printed.err}

    return run


def faulty(fault):
    return [sys.executable, PROGRAMS / "faulty.py", fault]


@pytest.fixture
def unruly(tmp_path):
    yield lambda manner: [sys.executable, "-S", PROGRAMS / "unruly.py", manner, tmp_path]
    deadline = time.monotonic() + 20  # A killed process takes a moment to go.
    while any(is_alive(record.stem) for record in tmp_path.glob("*.pid")):
        assert time.monotonic() < deadline, "a process was left behind"
        time.sleep(0.01)


def is_alive(pid):
    with suppress(OSError):
        return ") Z " not in Path("/proc", pid, "stat").read_text()
    return False


def shrunk(report, verdict):
    failures = [case["failure"] for case in report["cases"] if case["verdict"] == verdict]
    (failure,) = (failure for failure in failures if failure["shrunk"] == "fully")
    assert report["status"] == 1
    assert failure["replay"] in report["out"]
    return failure


def replayed(failure):
    words = shlex.split(failure["replay"])
    return shlex.join(words[2 : words.index("--")]), words[words.index("--") + 1 :]


def test_the_reference_passes_and_its_queries_are_shown_beside_ours(check, tmp_path):
    report = check(f"--junit {tmp_path / 'out' / 'junit.xml'}", SOLVE)
    assert (report["status"], report["format"], report["ok"], report["notes"]) == (0, 1, True, []), report["out"]
    assert {case["verdict"] for case in report["cases"]} == {"passed"}
    assert all(case["queries"] == case["our_queries"] for case in report["cases"])
    grain = next(case for case in report["cases"] if case["name"] == "learn/cipher/grain-v1-n128-s24-d6")
    assert (round(grain["counting_bound"]), grain["distance"]) == (699, {"exact": 1})
    assert re.search(r"queries +ours +counting bound", report["out"])
    suite = ElementTree.parse(tmp_path / "out" / "junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == (str(len(report["cases"])), "0")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_documented_c_learner_passes(check, tmp_path):
    page = (ROOT / "docs" / "implementing.md").read_text(encoding="utf-8")
    shutil.copy(ROOT / "docs" / "examples" / "learner.c", tmp_path)
    build = shlex.split(re.search("^cc .*", page, re.MULTILINE)[0])
    subprocess.run([*build, "-Wall", "-Wextra"], cwd=tmp_path, check=True)
    report = check("", [tmp_path / "learner"])
    assert report["status"] == 0, report["out"]
    assert report["declined"] == ["check-sparsity", "find-difference", "find-monomial"]


def test_a_program_that_uses_all_of_its_delta_passes(check):
    report = check(
        "--delta 0.3 --max-n 8 --case learn/* --case check* --case *difference*", faulty("uses_all_of_delta")
    )
    assert report["status"] == 0, report["out"]
    assert sum(case["retries"] for case in report["cases"]) > 0


@pytest.mark.parametrize(
    ("fault", "options", "verdict", "line", "target", "diagnosis"),
    [
        ("drops_the_constant", "--task learn --max-n 8", "wrong", "n=1 sparsity=1", "1", "drops the constant"),
        ("counts_from_one", "--case learn/*/across-n32-*", "malformed", "n=1 ", "x0", "off by one, too high"),
        # A fresh target may hold the last variable, which makes the answer malformed, as in the row above.
        ("counts_from_one", "--case learn/random/*-d3 --seed 0", "wrong", "n=2 ", "x0", "off by one, too high"),
        ("breaks_past_64", "--task learn --family boundary", "wrong", "n=65 ", "x64", "past 64 variables"),
        ("adds_a_monomial", "--case learn/hard/last*e0*", "improper", "sparsity=1", "1", "has 2 monomials"),
        ("stops_after_one_monomial", "--case learn/cipher/grain-v1*", "wrong", "sparsity=2", None, "too early"),
        ("accepts_everything", "--task check-sparsity", "wrong", "sparsity=1", None, "accepted a box at least"),
        ("rejects_everything", "--task check-sparsity", "wrong", "n=1 ", "0", "rejected a 1-sparse"),
        ("never_says_equal", "--task find-difference --family edge", "wrong", "n=1 ", "0", "Lemma 5"),
        ("clears_every_variable", "--case find-mon*/boundary/*", "wrong", "n=1 ", "x0", "no monomial of"),
    ],
)
def test_a_fault_is_found_shrunk_and_named(check, fault, options, verdict, line, target, diagnosis):
    failure = shrunk(check(options, faulty(fault)), verdict)
    assert line in failure["line"]
    assert target in (None, failure["target"])
    assert diagnosis in f"{failure['reason']} {failure['likely_cause']}"


def test_a_program_that_stops_at_once_is_not_said_to_drop_the_constant(check):
    report = check("--task learn", ANSWERS_ZERO)
    assert "stops too early" in shrunk(report, "wrong")["likely_cause"]
    assert "drops the constant" not in json.dumps(report)


def test_a_fault_on_one_narrow_family_fails_only_there(check):
    report = check("--task learn --family boundary --shrink-seconds 0", faulty("breaks_past_64"))
    failed = {int(re.search(r"-n(\d+)-", case["name"])[1]) for case in report["cases"] if case["failure"]}
    assert failed == {65, 128, 129, 513}


@pytest.mark.parametrize("task", ["learn", "check-sparsity", "find-difference"])
def test_a_random_word_that_repeats_along_the_point_is_caught(check, task):
    report = check(f"--case {task}/*/wrapped-* --shrink-seconds 0", faulty("repeats_a_word"))
    assert {case["verdict"] for case in report["cases"] if "/near/" not in case["name"]} == {"wrong"}


def test_a_search_that_clears_too_few_variables_at_a_time_is_caught(check):
    report = check("--task find-monomial --shrink-seconds 0", faulty("clears_one_variable_at_a_time"))
    assert [case["verdict"] for case in report["cases"] if "decoy" in case["name"]] == ["wrong"] * 3


def test_a_failure_that_needs_the_earlier_tasks_is_replayed_with_them(check, unruly):
    report = check(ZEROS, unruly("stale"))
    (failure,) = (case["failure"] for case in report["cases"] if case["failure"] and not case["failure"]["recurs"])
    assert failure["shrunk"] == "no"
    assert "left over from an earlier task" in report["out"]
    assert check(*replayed(failure))["status"] == 1


def test_a_wrong_answer_that_needs_the_task_before_it_is_convicted(check):
    report = check(f"{ZEROS} --shrink-seconds 0", faulty("errs_when_n_changes"))
    assert report["status"] == 1
    assert not report["cases"][-1]["name"].endswith("overall")


def test_skipping_the_retry_of_a_wrong_answer_is_not_declining(check, unruly):
    report = check(f"{ZEROS} --case find-difference/hard/*", unruly("wrong-then-skip"))
    assert (report["status"], report["declined"]) == (3, [])


def test_a_learner_that_samples_too_little_fails(check):
    report = check(
        "--case learn/hard/lemma-13-n16-*e0* --shrink-seconds 0 --profile default", faulty("samples_too_little")
    )
    assert report["status"] == 1
    assert "stops too early" in report["cases"][0]["failure"]["likely_cause"]


def test_floor_log_s_in_test_is_caught_by_the_quick_profile(check):
    report = check("--case find-difference/hard/lemma-13-n16-s4-d6 --shrink-seconds 0", faulty("floor_log_test"))
    failure = report["cases"][0]["failure"]
    assert (report["status"], failure["answer"]) == (1, "equal")
    assert failure["failures"] < failure["tries"]


@pytest.mark.parametrize(
    ("fault", "task", "cause"),
    [
        ("floors_delta", "learn", "too"),
        ("floors_delta", "find-difference", "too"),
        ("three_quarters_of_the_draws", "find-difference", "draws"),
        ("shrinks_by_halves", "find-monomial", "extra variables"),
        ("half_the_rounds", "find-monomial", "extra variables"),
    ],
)
def test_what_fails_rarely_or_only_at_a_large_size_is_caught_by_the_quick_profile(check, fault, task, cause):
    report = check(f"--task {task} --shrink-seconds 0", faulty(fault))
    assert report["status"] == 1
    assert cause in re.search("likely: .*", report["out"])[0]


def test_a_conviction_by_blind_spots_has_a_transcript_and_a_target_and_replays(check):
    program = faulty("floors_delta")
    failure = check("--case learn/blind-spot/busy*", program)["cases"][0]["failure"]
    target, box = Polynomial.parse(failure["target"]), Polynomial.parse(failure["blind_spots"]["box"])
    transcript = failure["blind_spots"]["transcript"]
    assert len(transcript) > 100
    assert all(target.at(int(point[::-1], 2)) == bit for point, bit in transcript)
    assert Polynomial.parse(failure["answer"]) == box != target
    assert check(*replayed(failure))["cases"][0]["failure"]["target"] == failure["target"]
    assert check(replayed(failure)[0], SOLVE)["status"] == 0
    once = check(shlex.join(["--replay", failure["line"], "--target", failure["target"]]), program)
    assert once["cases"][0]["missed"] == 1


def test_a_pass_says_what_it_would_have_caught(check):
    report = check("--task find-difference", SOLVE)
    assert re.search(r"find-difference: 99 times in 100, .* 4\.\d times δ = 0\.01", report["out"])
    assert min(case["delta"] for case in report["cases"]) == 1e-12
    assert {case["delta"] for case in check("--task find-difference --delta 0.1", SOLVE)["cases"]} == {0.1}


def test_a_pass_that_could_not_have_seen_a_blind_spot_says_so(check):
    report = check("--task find-difference --family blind-spot --delta 1/3", SOLVE)
    assert "could not show that too many needles are missed" in report["out"]


def test_a_run_that_is_interrupted_within_a_case_shows_its_tries(check, monkeypatch):
    def interrupt(done, failed, planned):
        if done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("proofs_check.conform.run.progress", lambda _: nullcontext(interrupt))
    report = check("--case learn/hard/lemma-13-n16-s4-d6", SOLVE)
    assert report["status"] == 130
    assert re.search(r"lemma-13-n16-s4-d6 +unfinished +exact +0/3", report["out"])


def test_an_interrupted_run_reports_what_it_has(check, monkeypatch):
    def interrupt(result):
        raise KeyboardInterrupt

    monkeypatch.setattr("proofs_check.conform.run.count_queries", interrupt)
    report = check("--case */edge/zero-*", SOLVE)
    assert (report["status"], report["outcome"], report["notes"]) == (130, "undecided", ["the run was interrupted"])
    assert {case["verdict"] for case in report["cases"] if case["task"] == "learn"} == {"passed"}
    assert {case["verdict"] for case in report["cases"] if case["task"] != "learn"} == {"unfinished"}


def test_failures_that_no_retry_repeats_are_pooled(check):
    report = check("--case learn/hard/lemma-13-n16-*d6 --max-trials 12 --delta 0.1", faulty("errs_on_each_new_target"))
    assert [case["verdict"] for case in report["cases"]] == ["passed", "wrong"]
    assert f"--seed {report['seed']}" in report["cases"][1]["failure"]["replay"]


def test_the_printed_command_replays_a_failure_and_passes_once_it_is_fixed(check, tmp_path):
    junit = tmp_path / "junit.xml"
    failure = shrunk(check(f"--case learn/edge/neg* --junit {junit}", faulty("drops_the_constant")), "wrong")
    assert any(failure["replay"] in element.text for element in ElementTree.parse(junit).iter("failure"))
    options, command = replayed(failure)
    assert shrunk(check(options, command), "wrong")["target"] == "1"
    assert check(options, SOLVE)["status"] == 0


def test_targets_are_fresh_unless_a_seed_is_given(check):
    def lines_and_targets(seed):
        report = check(f"--case learn/hard/* --shrink-seconds 0 {seed}", ANSWERS_ZERO)
        return [(case["failure"]["line"], case["failure"]["target"]) for case in report["cases"] if case["failure"]]

    assert lines_and_targets("--seed 5") == lines_and_targets("--seed 5")
    assert lines_and_targets("") != lines_and_targets("")


def test_the_order_of_tasks_and_their_seeds_are_unrelated_to_the_cases(check, tmp_path):
    def heard():
        check("--task check-sparsity", ["sh", "-c", 'tee "$0" | while read task; do echo "! skip"; done', log])
        return [line.split(" seed=") for line in log.read_text().splitlines()]

    log = tmp_path / "tasks"
    first, second = heard(), heard()
    assert [line for line, _ in first] != [line for line, _ in second]
    assert not {seed for _, seed in first} & {seed for _, seed in second}


@pytest.mark.parametrize(
    ("manner", "options", "verdict", "cause"),
    [
        ("unflushed", "--timeout 3", "hung", "flush"),
        ("silent", "--timeout 0.5", "hung", "wrote no line within"),
        ("endless-queries", "--timeout 1", "hung", "no answer within 1 s, after"),
        ("endless-stderr", "", "hung", "flooded standard error"),
        ("endless-line", "", "malformed", "a line of more than"),
        ("exit", "", "crashed", "status 1; its standard error ended with 'out of memory'"),
        ("signal", "", "crashed", "signal 9"),
        ("child-then-exit", "", "crashed", "left a child running"),
        ("one-task", "--profile default", "crashed", "must read tasks until its input ends"),
        ("debug", "", "malformed", "'starting \\x1b[2J' begins with neither"),
        ("short-point", "", "malformed", "7 characters, but n = 8"),
        ("empty", "", "malformed", "empty term"),
        ("wordy", "", "malformed", "far more than a right one needs"),
        ("twice", "", "malformed", "came after the answer"),
        ("late-skip", "", "malformed", "only before any query"),
    ],
)
def test_a_breach_of_the_protocol_is_named(check, unruly, manner, options, verdict, cause):
    report = check(f"--case learn/edge/zero-n8-*d2 --shrink-seconds 0 {options}", unruly(manner))
    assert (report["status"], report["cases"][0]["verdict"]) == (1, verdict)
    assert cause in report["out"]


@pytest.mark.parametrize(("manner", "note"), [("unflushed", "first hang"), ("exit", "broken off 10 times")])
def test_a_program_that_keeps_breaking_off_ends_the_run(check, unruly, manner, note):
    report = check("--timeout 3", unruly(manner))
    assert note in report["notes"][0]
    assert report["cases"][-1]["verdict"] == "unfinished"
    assert " n=1 " in shrunk(report, "hung" if manner == "unflushed" else "crashed")["line"]


@pytest.mark.parametrize(
    ("manner", "note"),
    [
        ("noisy", "wrote 12 MiB to standard error"),
        ("child", "outlived the program"),
        ("lingers", "did not exit"),
        ("burst", None),
        ("windows", None),
    ],
)
def test_what_spoils_no_answer_is_at_most_noted(check, unruly, manner, note):
    report = check(ZEROS, unruly(manner))
    assert report["status"] == 0
    assert note in report["out"] if note else report["notes"] == []
    assert report["cases"][0]["queries"] == (100_000 if manner == "burst" else 0)


@pytest.mark.parametrize(
    ("manner", "options", "status", "message"),
    [
        ("learn", "--case */zero-*", 0, "find-difference: declined"),
        ("learn", "--case */zero-* --task learn --task find-difference", 3, "which --task asked for"),
        ("skip", "", 3, "nothing was checked"),
        ("skip-wide", ZEROS, 3, "declined some learn cases"),
        ("skip-wide", f"{ZEROS} --max-n 1", 0, "passed: 3 passed"),
    ],
)
def test_declining(check, unruly, tmp_path, manner, options, status, message):
    report = check(f"{options} --junit {tmp_path / 'junit.xml'}", unruly(manner))
    assert (report["status"], message in report["out"]) == (status, True)
    assert any(True for _ in ElementTree.parse(tmp_path / "junit.xml").iter("error")) == bool(status)


@pytest.mark.parametrize(
    ("options", "command", "message"),
    [
        ("", [], "name the program"),
        ("", ["./no-such-program"], "cannot run ./no-such-program"),
        ("--family far --max-n 0", SOLVE, "no case is selected"),
        ("--case learn/* --case lean/*", SOLVE, "named like 'lean/*'"),
        ("--task learn --task check-sparsity --degree-only", SOLVE, "no case of --task check-sparsity"),
        ("--delta 0.5", SOLVE, "at most 1/3"),
        ("--timeout 0", SOLVE, "above 0"),
        ("--junit .", SOLVE, "Is a directory"),
        ("--target x0", SOLVE, "go together"),
        ("--replay 'learn n=2 sparsity=1 epsilon=0.1 delta=0.1 seed=0' --target x0+x1", SOLVE, "2 monomials"),
    ],
)
def test_bad_usage_is_refused_before_anything_runs(check, options, command, message):
    report = check(options, command)
    assert (report["status"], report["out"]) == (2, "")
    assert message in report["err"]
