"""The command where its surroundings are unusual."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from learner import Oracle, OracleError

START = "import sys; from learner.cli import main; sys.argv[0] = 'sparsepoly'\n"


def run(line, tmp_path, before="", **keywords):
    (tmp_path / "f.txt").write_text("x0*x3 + x7")
    command = [sys.executable, "-c", f"{START}{before}\nmain()", *line.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60, **keywords)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize(
    ("line", "closed"),
    [("learn --poly f.txt -n 8", 1), ("normalize f.txt", 1), ("normalize -", 0), ("serve f.txt -n 8", 0), ("solve", 0)],
)
def test_a_closed_stream_gets_one_line(tmp_path, line, closed):
    status, _, err = run(line, tmp_path, preexec_fn=lambda: os.close(closed))
    assert (status, err.count("\n")) == (2, 1)
    assert "closed" in err


@pytest.mark.parametrize("closed", [0, 2])
def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path, closed):
    status, out, _ = run("learn --poly f.txt -n 8 --log f.log", tmp_path, preexec_fn=lambda: os.close(closed))
    assert (status, out.splitlines()[0]) == (0, "x0*x3 + x7")


@pytest.mark.parametrize(
    ("line", "status"),
    [("normalize missing.txt", 2), ("learn --poly f.txt -n 8 --max-queries 1", 3), ("learn --python f.py:f -n 2", 0)],
)
def test_a_message_that_nobody_reads_does_not_change_the_status(tmp_path, line, status):
    def break_the_pipe():
        reading, writing = os.pipe()
        os.close(reading)
        os.dup2(writing, 2)

    (tmp_path / "f.py").write_text("def f(x):\n    print('asked')\n    return x[0]")
    assert run(line, tmp_path, preexec_fn=break_the_pipe)[0] == status


def test_output_past_the_limit_on_a_file_gets_one_line(tmp_path):
    def limit():
        os.dup2(os.open(tmp_path / "out.txt", os.O_WRONLY | os.O_CREAT), 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    status, _, err = run("normalize f.txt", tmp_path, "sys.dont_write_bytecode = True", preexec_fn=limit)
    assert (status, err) == (3, "sparsepoly: cannot write: File too large\n")


@pytest.mark.parametrize("line", ["budget -n 100 -s 4", "--help"])
@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_output_is_utf_8_in_any_locale(tmp_path, line, encoding):
    status, out, err = run(line, tmp_path, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (status, err) == (0, "")
    assert "within ε" in out or "Usage" in out


def test_ctrl_c_while_it_is_still_loading(tmp_path):
    hook = "import os; sys.addaudithook(lambda _, what: what[:1] == ('numpy',) and os.kill(os.getpid(), 2))"
    # A job in the background starts with Ctrl-C ignored.
    ended = run("normalize f.txt", tmp_path, hook, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert ended == (130, "", "sparsepoly: interrupted\n")


def test_a_system_without_posix_is_refused(tmp_path):
    status, _, err = run("normalize f.txt", tmp_path, "import os; os.name = 'nt'")
    assert (status, err.count("\n")) == (2, 1)
    assert "POSIX" in err


def test_a_program_is_run_with_over_1024_files_open():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1400), hard))
    held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    try:
        # Its child keeps its output open, so only a look at the pipe tells that nothing will come.
        with Oracle.from_command(["sh", "-c", "read x; echo 1; read x; sleep 30 & exit 7"], 4) as box:
            assert box.ask(0) == 1
            with pytest.raises(OracleError, match="status 7"):
                box.ask(1)
    finally:
        for descriptor in held:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
