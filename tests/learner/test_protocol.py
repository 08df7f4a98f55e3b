import re
import subprocess
import sys
from pathlib import Path

import pytest

from learner import Oracle, Polynomial, Source, learn
from learner.points import from_row
from learner.protocol import TaskKind, TaskLine, answer_lines, read_points, read_polynomial, write_point, write_points

SPARSEPOLY = [sys.executable, "-c", "from learner.cli import main; main()"]


@pytest.fixture
def sparsepoly(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    return lambda *words, text="": subprocess.run(
        [*SPARSEPOLY, *words], input=text, capture_output=True, text=True, timeout=60
    )


def test_a_task_line_has_plain_decimals_and_is_read_back():
    request = TaskLine(TaskKind.LEARN, 8, 3, epsilon=2**-20, degree=2, delta=1e-6, seed=7)
    assert str(request) == "learn n=8 sparsity=3 epsilon=0.00000095367431640625 delta=0.000001 seed=7 degree=2"
    assert TaskLine.parse(str(request)) == request


def test_keys_come_in_any_order_and_unknown_ones_are_ignored():
    line = "find-monomial seed=1 colour=red degree=2 delta=0.5 sparsity=3 n=4\r\n"
    assert TaskLine.parse(line) == TaskLine(TaskKind.FIND_MONOMIAL, 4, 3, degree=2, delta=0.5, seed=1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("study n=1", "is not a task"),
        ("find-difference n=1 sparsity=1 delta=0.1 seed=0", "lacks degree"),
        ("learn n=0 sparsity=1 epsilon=0.1 delta=0.1 seed=0", "n must be at least 1"),
        ("learn n=1 sparsity=1 epsilon=nan delta=0.1 seed=0", "epsilon must be between"),
        ("learn n=one sparsity=1 epsilon=0.1 delta=0.1 seed=0", "'one'"),
    ],
)
def test_a_bad_task_line_is_refused(line, cause):
    with pytest.raises(ValueError, match=cause):
        TaskLine.parse(line)


def test_a_point_has_x0_first():
    assert write_point(11, 5, b"? ") == b"? 11010\n"


@pytest.mark.parametrize("count", [1, 50])
def test_points_survive_both_ways_of_writing_and_reading(count):
    points, f = Source(0).bits(0.5, count, 65), Polynomial.parse("x0*x64 + x1")
    text = write_points(points)
    assert text == b"".join(write_point(from_row(row), 65) for row in points)
    assert (read_points(text.splitlines(), 65) == points).all()
    assert list(map(int, answer_lines(f, text.splitlines(), 65).split())) == f.evaluate(points).tolist()


@pytest.mark.parametrize("good", [0, 50])
@pytest.mark.parametrize(
    ("lines", "cause"), [([b"1", b"101"], "has 1 characters"), ([b"12"], "other than"), ([b"+1"], "other than")]
)
def test_a_bad_point_is_refused(good, lines, cause):
    with pytest.raises(ValueError, match=cause):
        answer_lines(Polynomial(), [b"10"] * good + lines, 2)


def test_a_polynomial_may_come_in_any_order():
    assert read_polynomial("0+ 1*x3 *x0+x1*0 + 1 + x2 + x2", 4) == Polynomial([(0, 3), ()])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("x0 + ", "empty"), ("x0**x1", "empty"), ("x0x1", "x<i>"), ("x-1", "x<i>"), ("x4", "x0 to x3")],
)
def test_a_malformed_polynomial_is_refused(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read_polynomial(text, 4)


def test_serve_is_a_black_box(sparsepoly, tmp_path):
    (file := tmp_path / "f.txt").write_text("x0*x3 + x7 + 1\n")
    assert sparsepoly("serve", file, "-n", "8", text="10010000\r\n\n00000000\n10010001").stdout == "0\n1\n1\n"
    with Oracle.from_command([*SPARSEPOLY, "serve", file, "-n", "100"], 100) as box:
        assert learn(box, sparsity=3, degree=2, delta=1e-9).polynomial == Polynomial.parse(file.read_text())


@pytest.mark.parametrize(("option", "answers"), [("--system", "01\n11\n00\n"), ("--sum", "1\n0\n0\n")])
def test_serve_reads_names_systems_and_sums(sparsepoly, tmp_path, option, answers):
    (file := tmp_path / "f.txt").write_text("k0*v0\nk0\n")
    done = sparsepoly("serve", file, "--names", "k0,v0", option, text="10\n11\n01\n")
    assert (done.returncode, done.stdout) == (0, answers)


@pytest.mark.parametrize(("n", "text", "cause"), [("7", "", "n ≥ 8"), ("8", "101\n", "has 3 characters")])
def test_serve_refuses_what_does_not_fit(sparsepoly, tmp_path, n, text, cause):
    (file := tmp_path / "f.txt").write_text("x7")
    done = sparsepoly("serve", file, "-n", n, text=text)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("learn n=2\n", 2, "lacks sparsity"),
        ("learn n=2 sparsity=1 epsilon=0.1 delta=0.1 seed=0\n", 3, "input ended"),
    ],
)
def test_solve_names_what_went_wrong(sparsepoly, text, status, cause):
    done = sparsepoly("solve", text=text)
    assert (done.returncode, cause in done.stderr) == (status, True)


def test_serve_answers_the_points_before_a_malformed_one(sparsepoly, tmp_path):
    (file := tmp_path / "f.txt").write_text("x0")
    done = sparsepoly("serve", file, "-n", "2", text="10\n01\n2x\n10\n")
    assert (done.returncode, done.stdout) == (2, "1\n0\n")
