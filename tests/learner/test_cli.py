import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import learner
from learner import Polynomial
from learner.cli.app import app
from learner.cli.loading import load_file, load_function
from learner.cli.status import status_of
from learner.learning import ALGORITHMS
from specs.support.ciphers import GRAIN_128A

F = "x0*x3 + x7 + 1"
BOX = "def f(x):\n    return x[0] & x[3] ^ x[7] ^ 1\n"
# -P keeps the current folder off the path, as it is for the installed command.
COMMAND = [sys.executable, "-P", "-m", "learner"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(learner.__file__).parents[1]))
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("f.txt").write_text(F)


@pytest.fixture
def cli(capsys):
    def run(line, *more):
        status = status_of(app, "sparsepoly", [*line.split(), *more])
        return status, *capsys.readouterr()

    return run


def separately(line, **keywords):
    done = subprocess.run([*COMMAND, *line.split()], capture_output=True, text=True, timeout=60, **keywords)
    return done.returncode, done.stdout, done.stderr


def test_the_result_can_be_read_back_and_a_pipe_hears_nothing_else(cli):
    status, out, err = cli("learn --poly f.txt -n 20")
    assert (status, out.splitlines()[0], err) == (0, F, "")
    Path("learned.txt").write_text(out)
    assert cli("normalize learned.txt") == (0, f"{F}\n", "")


def test_an_oracle_needs_no_n_and_a_function_does(cli):
    Path("wide.py").write_text(f"from learner import Oracle\n{BOX}box = Oracle.of(f, 20)")
    status, out, _ = cli("learn --python wide.py:box --seed 0 --json")
    assert (status, json.loads(out)["polynomial"], json.loads(out)["n"]) == (0, F, 20)
    assert cli("learn --python wide.py:box -n 21") == (2, "", "sparsepoly: n is 21, but the oracle has n = 20\n")
    assert cli("learn --python wide.py:box --names a..z")[0] == 2
    for box in "--python wide.py:f", "--poly f.txt", "--exec true":
        status, _, err = cli(f"learn {box}")
        assert (status, "give the number of variables with -n" in err) == (2, True)


def test_json_is_the_same_for_each_kind_of_box(cli):
    Path("box.py").write_text(f"print('loading')\n{BOX}")
    program = "import sys\nfor x in sys.stdin: print(int(x[0]) & int(x[3]) ^ int(x[7]) ^ 1, flush=True)"
    Path("a program.py").write_text(program)
    boxes = [("--python", "box.py:f"), ("--exec", f"{sys.executable} 'a program.py'")]
    first, *others = (json.loads(cli("learn -n 20 --degree 2 --seed 1 --json", *box)[1]) for box in boxes)
    assert others == [first]
    known = json.loads(cli("learn -n 20 --degree 2 --seed 1 --json --poly f.txt")[1])  # it needs no second asking
    assert known | {"queries": first["queries"], "rounds": first["rounds"]} == first
    expected = learner.learn(Polynomial.parse(F).__call__, 20, degree=2, seed=1)
    assert first.items() >= {
        "format": 1, "polynomial": F, "monomials": [[0, 3], [7], []], "queries": expected.queries,
        "exact": True, "epsilon": 0, "delta": 0.01, "seed": 1,
    }.items()  # fmt: skip


@pytest.mark.parametrize("text", ["0.0009765625", "9.765625e-4", "1/1024", "2^-10", "2**-10", "1/2^10", "2^{-10}"])
def test_epsilon_as_people_type_it(cli, text):
    assert json.loads(cli("learn --poly f.txt -n 40 --max-queries 1e6 --json --epsilon", text)[1])["epsilon"] == 2**-10


def test_check_sparsity_says_yes_or_no(cli):
    line = "check-sparsity --poly f.txt -n 20 --epsilon 0.1 --delta 1e-9 --sparsity"
    status, out, _ = cli(line, "3")
    assert (status, out.split(":")[0]) == (0, "accepted")
    status, out, _ = cli(line, "1", "--json")
    assert (status, json.loads(out)["accepted"]) == (1, False)


def test_normalize_reads_files_as_people_save_them(cli):
    Path("f.txt").write_bytes("\ufeff# mine\r\n1 ⊕ x₇ ⊕ x₃·x₀\r\n".encode())
    assert cli("normalize f.txt")[1] == f"{F}\n"
    assert separately("normalize - --truth-table", input="\ufeff0xE2\r\n")[1] == "x0*x1 + x1*x2 + x0\n"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("learn -n 8", 2, "exactly one box"),
        ("learn -n 8 --poly f.txt --exec cat", 2, "exactly one box"),
        ("learn --poly f.txt", 2, "-n"),
        ("learn --poly f.txt -n 7", 2, "n ≥ 8"),
        ("learn --poly f.txt -n 1e9", 2, "10,000,000"),
        ("learn --poly f.txt -n many", 2, "whole number"),
        ("learn --poly f.txt -n 8 --epsilon nan", 2, "epsilon"),
        ("learn --poly f.txt -n 8 --epsilon 1/0", 2, "--epsilon"),
        ("learn --poly f.txt -n 8 --epsilon 9^9^9", 2, "--epsilon"),
        ("learn --poly f.txt -n 8 --delta 1", 2, "delta"),
        ("learn --poly f.txt -n 8 --delta 5e-324", 2, "delta must be at least"),
        ("learn --poly f.txt -n 8 --sparse 3", 2, "--sparsity"),
        ("learn --poly f.txt -n 8 --algorithm lemma-11 --sparsity 3", 2, "needs degree"),
        ("learn --poly f.txt -n 8 --log f.txt", 2, "not a query log"),
        ("learn --poly f.txt -n 8 --timeout 1", 2, "only to --exec"),
        ("learn --poly g.txt -n 8", 2, "g.txt: No such file"),
        ("learn --poly . -n 8", 2, "directory"),
        ("learn --poly binary -n 8", 2, "not UTF-8"),
        ("learn --poly bad.py -n 8", 2, "bad.py: "),
        ("learn --python bad.py -n 8", 2, "FILE.py:FUNCTION"),
        ("learn --python missing.py:f -n 8", 2, "no file missing.py"),
        ("learn --python missing.module:f -n 8", 2, "no module missing.module"),
        ("learn --python bad.py:g -n 8", 2, "no function 'g'"),
        ("learn --exec ./missing -n 8", 2, "cannot run ./missing"),
        ("check-sparsity --poly f.txt -n 8", 2, "--sparsity"),
        ("learn --poly f.txt -n 8 --output 1", 2, "no output 1"),
        ("check-sparsity --poly f.txt -n 8 -s 3 --output 1", 2, "no output 1"),
        ("learn --poly f.txt -n 8 --outputs 2 --output 2", 2, "no output 2"),
        ("learn --poly f.txt -n 8 --exact --epsilon 0.1", 2, "--exact"),
        ("learn --poly f.txt -n 8 --epsilon 2^-2000", 2, "too small"),
        ("learn --poly f.txt -n 8 --noise 50%", 2, "noise"),
        ("check-sparsity --poly f.txt -n 8 -s 3 --epsilon 0", 2, "epsilon"),
        ("lean", 2, "lean"),
        ("learn --poly f.txt -n 8 --degree 1 --delta 1e-9", 1, "degree"),
        ("learn --poly f.txt -n 40 --max-queries 10", 3, "max_queries = 10"),
        ("learn --python bad.py:two -n 8", 3, "answered 2"),
        ("learn --python bad.py:silent -n 8", 3, "answered None"),
        ("learn --exec false -n 8", 3, "status 1"),
    ],
)
def test_a_mistake_gets_one_line_and_its_status(cli, line, status, words):
    Path("bad.py").write_text("def two(x): return 2\ndef silent(x): pass\n")
    Path("binary").write_bytes(b"\xff\xfe\xfd")
    got, out, err = cli(line)
    assert (got, out, err.count("\n")) == (status, "", 1)
    assert words in err


def test_a_failed_run_in_json(cli):
    status, out, _ = cli("learn --poly f.txt -n 20 --sparsity 1 --seed 0 --json")
    report = json.loads(out)
    assert (status, report["outcome"], report["seed"]) == (1, "promise-false", 0)
    assert "polynomial" not in report


@pytest.mark.parametrize(
    "code",
    ["def f(x):\n    raise ValueError('mine')", "x = 1\nimport not_there", "x = 1\nraise SystemExit(1)", "\ndef ("],
)
def test_the_users_own_exception_keeps_its_traceback(cli, code):
    Path("raises.py").write_text(code)
    status, _, err = cli("learn --python raises.py:f -n 8")
    assert status == 3
    assert [line.rpartition("/")[2][:18] for line in err.splitlines() if "File" in line] == ['raises.py", line 2']


def test_a_fault_of_ours_is_undecided(cli, monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "adaptive", lambda run: run.meter.ask(0) + int("a bug"))
    status, _, err = cli("learn --poly f.txt -n 8")
    assert status == 3
    assert "Traceback" in err


@pytest.mark.parametrize("spec", ["learner.py:f", "learner:f", "box.py:f", "box:f", "specs.own:f", "random.py:f"])
def test_a_folder_with_its_own_learner_and_specs(spec):
    Path("specs").mkdir()
    Path("specs/__init__.py").write_text("")
    Path("specs/own.py").write_text("from taps import f")
    Path("taps.py").write_text(BOX)
    Path("learner.py").write_text("from specs.own import f")
    Path("box.py").write_text("import learner\ndef f(x):\n    import late\n    return learner.f(x)")
    Path("late.py").write_text("")
    Path("random.py").write_text("from taps import f")
    status, out, err = separately(f"learn -n 8 --python {spec}")
    assert (status, out.partition("\n")[0], err) == (0, F, "")


def test_our_modules_stay_within_reach_beside_theirs():
    Path("specs").mkdir()
    Path("specs/own.py").write_text(BOX)
    Path("learner.py").write_text("raise SystemExit('not ours')")
    Path("claim.py").write_text("from learner import Polynomial\nimport specs.verdicts")
    assert load_file("claim.py", ours_first=True).Polynomial is Polynomial
    assert load_function("learner.learning:learn") is learner.learn
    assert load_function("specs.own:f")((0,) * 8) == 1


def test_a_file_may_build_an_oracle_with_our_library():
    Path("sub").mkdir()
    Path("sub/learner.py").write_text("from learner import Oracle\nbox = Oracle.from_int(lambda x: x >> 2 & 1, 8)")
    assert separately("learn -n 8 --python sub/learner.py:box")[1].startswith("x2\n")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_prints_the_polynomial_so_far(stop):
    Path("box.py").write_text(
        f"import itertools, signal\n{BOX}calls = itertools.count()\n"
        f"def g(x):\n    return signal.raise_signal({int(stop)}) if next(calls) == 2000 else f(x)"
    )
    # A job in the background starts with Ctrl-C ignored.
    status, out, err = separately(
        "learn --python box.py:g -n 30 --seed 0", preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)
    )
    assert (status, err) == (130, "sparsepoly: interrupted\n")
    assert out == f"# unconfirmed: the polynomial so far, after 2,001 queries; seed 0\n{F}\n"


def test_a_closed_pipe_is_not_a_no():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "normalize", "f.txt"], stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (3, b"")


def test_progress_shows_on_a_terminal():
    Path("box.py").write_text(
        f"import itertools, sys\n{BOX}calls = itertools.count()\n"
        "def g(x):\n    if next(calls) == 2000:\n        sys.stdin.readline()\n    return f(x)"
    )
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["timeout", "60", *COMMAND, "learn", "--python", "box.py:g", "-n", "30", "--seed", "0"],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"},
    ) as process:  # fmt: skip
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while b"2,000 queries, 3 monomials so far" not in shown:
                shown += os.read(screen, 4096)
        out, _ = process.communicate(b"\n")
    os.close(screen)
    assert b"2,000 queries, 3 monomials so far" in shown  # in the middle of a batch
    assert out.decode().startswith(f"{F}\n")


def test_start_up_loads_nothing_heavy():
    code = "import sys, learner.cli.app; print(*{'sympy', 'z3', 'hypothesis', 'scipy', 'specs'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).stdout == b"\n"


def test_a_file_edited_within_a_second_is_read_afresh(cli, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    for index in (1, 2):
        Path("edited.py").write_text(f"def f(x): return x[{index}]")
        os.utime("edited.py", (0, 0))
        assert cli("learn --python edited.py:f -n 4")[1].startswith(f"x{index}\n")


def test_what_c_and_child_processes_print_stays_out_of_the_result(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("box.py").write_text(f"import ctypes, os\nos.system('echo child')\nctypes.CDLL(None).puts(b'C')\n{BOX}")
    status, out, err = separately("learn --python box.py:f -n 8 --json")
    assert (status, json.loads(out)["polynomial"], err) == (0, F, "child\nC\n")


def test_a_cancelled_box_is_not_a_no():
    Path("box.py").write_text("import asyncio\ndef f(x):\n    raise asyncio.CancelledError")
    status, _, err = separately("learn --python box.py:f -n 8")
    assert status == 3
    assert 'box.py", line 3' in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "normalize", "f.txt"], stdout=full, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (3, b"sparsepoly: cannot write: No space left on device\n")


def test_a_result_from_a_log_says_what_it_assumes(cli):
    line = "learn --poly f.txt -n 8 --log f.log"
    first, second, third = cli(line, "--trust-answers")[1], cli(line, "--trust-answers")[1], cli(line)[1]
    assert "has not changed" not in first + third
    assert "has not changed" in second
    assert Polynomial.parse(second) == Polynomial.parse(F)


@pytest.mark.parametrize(("typed", "printed"), [("2^-10", "1/1024"), ("1e-2", "0.01"), ("0.1234564", "0.1234564")])
def test_a_guarantee_is_not_rounded(cli, typed, printed):
    out = cli(f"learn --poly f.txt -n 40 --epsilon {typed} --delta {typed}")[1]
    assert f"fraction {printed} of all inputs, except with probability {printed}\n" in out


def test_a_run_that_fails_inside_the_box_is_the_boxs_own_exception(cli):
    Path("nested.py").write_text("import learner\ndef f(x):\n    return learner.learn(any, 8, sparsity=1, seed=0)")
    status, _, err = cli("learn --python nested.py:f -n 8")
    assert status == 3
    assert 'nested.py", line 3' in err


@pytest.mark.parametrize("algorithm", ["adaptive", "lemma-11"])
def test_the_feedback_of_grain_128a_is_recovered(cli, algorithm):
    Path("grain.py").write_text(
        "from specs.support.ciphers import grain_128a_feedback\n"
        "def f(x):\n    return grain_128a_feedback(sum(bit << i for i, bit in enumerate(x)))\n"
    )
    status, out, _ = cli(f"learn --python grain.py:f -n 128 --degree 4 --sparsity 16 --seed 0 --algorithm {algorithm}")
    assert (status, Polynomial.parse(out)) == (0, GRAIN_128A.polynomial)


def test_a_table_needs_no_n_and_every_output_is_printed(cli):
    Path("box.h").write_text("const uint8_t box[4] = {0x0, 0x1, 0x1, 0x2};")
    status, out, _ = cli("learn --table box.h")
    assert (status, out.splitlines()[:2]) == (0, ["x0 + x1  # output 0", "x0*x1  # output 1"])
    assert list(map(str, learner.parse_system(out))) == ["x0 + x1", "x0*x1"]
    report = json.loads(cli("learn --table box.h --output 1 --output 0 --exact --json")[1])
    assert report.items() >= {
        "outputs": [1, 0], "polynomials": ["x0*x1", "x0 + x1"], "output_monomials": [[[0, 1]], [[0], [1]]],
        "polynomial": None, "unfinished": [], "n": 2, "delta": 0,
    }.items()  # fmt: skip


def test_an_unfinished_output_is_never_a_yes(cli):
    Path("two.py").write_text("def f(x): return x[0] & x[1], x[2]")
    status, out, _ = cli("learn --python two.py:f -n 40 --degree 1 --epsilon 1% --delta 1e-9 --json")
    report = json.loads(out)
    assert (status, report["outcome"], report["polynomials"], report["outputs"]) == (1, "partly-learned", ["x2"], [1])
    assert report["unfinished"][0].items() >= {"output": 0, "outcome": "promise-false"}.items()


def test_a_noisy_program_that_answers_with_ints(cli):
    Path("noisy.py").write_text(
        "import random, sys\nflip = lambda: random.random() < 0.05\n"
        "for x in sys.stdin: print(hex((int(x[0]) & int(x[3]) ^ flip()) + 16 * (int(x[1]) ^ flip())), flush=True)"
    )
    line = "learn -n 20 --outputs 5 --degree 2 --noise 5% --delta 1e-9 --round-cost 10 --log f.log --json --exec"
    report = json.loads(cli(line, f"{sys.executable} noisy.py")[1])
    assert (report["polynomials"], report["premises"]["noise"]) == (["x0*x3", "0", "0", "0", "x1"], 0.05)
