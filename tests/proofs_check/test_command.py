"""`proofs-check` as its users run it."""

import json
import shlex
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import learner

CONJECTURES = """
from specs.conjectures import conjecture
from specs.vocabulary import Poly, implies

@conjecture("A monomial is 1 at most half the time")
def rare(f: Poly):
    return implies((f.sparsity <= 2) & (f.degree >= 2), f.probability() <= 0.5)
"""
TROUBLE = """
import os, signal, time
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Claim, Part
from specs.verdicts import require

def part(name, act):
    def statement(*, holds=True):
        act()
        require(holds, "false")
    control = Control("", holds=False)
    check = Exhaustive(statement, cases=lambda _: [{}], size=ByProfile(1, 1, 1), scope="", control=control)
    return Part(name, "", [check])

CLAIM = Claim(id="trouble", title="", place="", says="", latex=[], parts=[
    part("chatty", lambda: print("[bold]noise")),
    part("killed", lambda: os.kill(os.getpid(), signal.SIGKILL)),
    part("after", lambda: None),
    part("hung", lambda: time.sleep(600)),
])
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def gate(*arguments, **options):
    return subprocess.run(["proofs-check", *arguments], capture_output=True, text=True, timeout=600, **options)


def outcomes(file):
    claims = json.loads(Path(file).read_text())["claims"]
    return {check["part"]: check["outcome"] for claim in claims for check in claim["checks"]}


def test_a_green_run_reports_in_every_format():
    done = gate("lemma-3", "--profile", "quick", "--json", "out/r.json", "--junit", "out/r.xml")
    assert (done.returncode, done.stderr) == (0, "")
    assert str(Path(learner.__file__).parent) in done.stdout
    report = json.loads(Path("out/r.json").read_text())
    (claim,) = report["claims"]
    assert (report["format"], report["ok"], claim["id"], claim["as_printed"]) == (1, True, "lemma-3", "repaired")
    strengths = {check["engine"]: check["strength"] for check in claim["checks"]}
    assert strengths == {"hypothesis": "sampled", "smt": "bounded", "induction": "proved", "symbolic": "proved"}
    assert "3/4" in claim["errata"][0]["witness"]
    assert len(ElementTree.parse("out/r.xml").findall(".//testcase")) == len(claim["checks"]) + 1
    assert [path.name for path in Path().iterdir()] == ["out"]


def test_a_part_of_a_claim_does_not_speak_for_the_whole():
    assert "passed in part" in gate("lemma-8.converse", "--profile", "quick", "--json", "r.json").stdout
    assert json.loads(Path("r.json").read_text())["claims"][0]["strength"] is None


def test_a_failure_prints_the_smallest_counterexample_and_replays():
    Path("my claim.py").write_text(CONJECTURES)
    done = gate("my claim.py", "--junit", "r.xml")
    assert done.returncode == 1
    assert "n = 2, f = x0*x1 + 1\n" in done.stdout
    assert ElementTree.parse("r.xml").findall(".//failure")
    command = done.stdout.rpartition("replay: ")[2].splitlines()[0]
    assert gate(*shlex.split(command)[1:]).returncode == 1
    Path("my claim.py").write_text(CONJECTURES.replace("0.5", "0.75"))
    assert gate(*shlex.split(command)[1:]).returncode == 0


def test_a_killed_or_hung_worker_costs_only_its_own_check():
    Path("trouble.py").write_text(TROUBLE)
    done = gate("trouble.py", "--deadline", "20", "--json", "r.json")
    assert done.returncode == 3
    assert list(outcomes("r.json").values()) == ["passed", "error", "passed", "undecided"]


def test_a_refutation_outranks_an_error():
    Path("trouble.py").write_text(TROUBLE)
    Path("claim.py").write_text(CONJECTURES)
    assert gate("trouble.py", "claim.py", "trouble.killed", "rare").returncode == 1


def test_the_same_work_runs_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    Path("trouble.py").write_text(TROUBLE)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, dashboard_address=None, host="127.0.0.1"
    ) as cluster:
        chosen = "trouble.py", "trouble.killed", "lemma-2"
        done = gate(*chosen, "--scheduler", cluster.scheduler_address, "--json", "r.json")
        assert any("isolated" in name or "batch" in name for name in cluster.scheduler.task_prefixes)
    assert done.returncode == 3, done.stderr
    assert outcomes("r.json") == {"lemma-2.light-point": "passed", "trouble.killed": "error"}


def test_another_implementation_is_checked_in_place_of_ours():
    Path("mine.py").write_text("def find(f, **promises):\n    return ()\n")
    done = gate("--impl", "find_monomial=mine:find", "--profile", "quick")
    assert done.returncode == 1
    assert "RED in lemma-10" in done.stdout
    assert "--impl find_monomial=mine:find" in done.stdout


def test_a_pass_of_another_implementation_says_what_it_would_have_caught():
    done = gate("--impl", "learn_exactly=learner.paper:learn_exactly", "--profile", "quick")
    assert done.returncode == 0
    assert "lemma-11.success:blind-spots: up to 16 runs each, which 99 times in 100 detects" in done.stdout
    assert "lemma-11.success:bad-luck: no wrong result in 3 runs on draws that were all lowest or all" in done.stdout


@pytest.mark.parametrize(("profile", "is_run"), [("quick", False), ("default", True)])
def test_only_the_quick_profile_spares_our_code_the_checks_for_others(profile, is_run):
    done = gate("lemma-11.success", "--profile", profile)
    assert done.returncode == 0
    assert ("bad-luck" in done.stdout) == is_run


def test_an_interrupted_run_reports_what_it_has():
    Path("mine.py").write_text(
        "import os, signal, time\n"
        "def find(f, g=None, *, delta, **promises):\n"
        "    if delta < 1e-50:\n"
        "        os.kill(os.getppid(), signal.SIGINT)\n"
        "        time.sleep(60)\n"
    )
    done = gate(
        *("--impl", "find_difference=mine:find", "--profile", "quick", "--jobs", "1", "--json", "r.json"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    )
    assert done.returncode == 130
    assert "lemma-5.success:statistical refuted" in done.stdout
    assert "undecided: the run was interrupted with" in done.stdout
    assert not json.loads(Path("r.json").read_text())["ok"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lemma3"], "Did you mean lemma-3?"),
        (["explain", "Theorem 4"], "Did you mean theorem-4?"),
        (["missing.py"], "there is no file missing.py"),
        (["empty.py"], "has no claim"),
        (["malformed.py"], "malformed.py, line 7: TypeError: a term has no truth value"),
        (["--profile", "slow"], "slow"),
        (["--impl", "find_monomial"], "NAME=MODULE:FUNCTION"),
        (["lemma-1", "--impl", "find_monomial=os:getcwd"], "none of the chosen checks"),
        (["lemma-1", "--replay", "{}"], "the id of one"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(arguments, message):
    Path("empty.py").touch()
    Path("malformed.py").write_text(CONJECTURES.replace(" & ", " and "))
    done = gate(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_reader_that_leaves_is_no_refutation():
    command = ["proofs-check", "explain", "lemma-2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 3)
