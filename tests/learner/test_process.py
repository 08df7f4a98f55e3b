import gc
import os
import sys
import time
import weakref
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from learner import Oracle, OracleError, check_sparsity, learn
from learner.boxes.process import Ending, Fault, Process, ProcessError

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")

AND = "import sys\nfor x in sys.stdin: print(int(x[0] == x[2] == '1'), flush=True)"


def python(code):
    return [sys.executable, "-ISc", code]


def shell(script):
    return ["sh", "-c", script]


def is_gone(pid):
    for _ in range(3000):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


def test_a_command_is_a_box():
    with Oracle.from_command(python(AND), 40) as oracle:
        assert learn(oracle, seed=2) == learn(lambda x: x[0] & x[2], 40, seed=2)


def test_a_batch_far_larger_than_the_pipes():
    points = np.random.default_rng(0).integers(0, 2, (100_000, 20), np.uint8)
    with Oracle.from_command(python(AND), 20) as oracle:
        assert (oracle.ask_many(points) == points[:, 0] & points[:, 2]).all()


def test_several_outputs_crlf_and_chatter_on_standard_error():
    box = shell(r'while read x; do head -c 200000 /dev/zero >&2; printf "$x \r\n"; done')
    assert str(learn(Oracle.from_command(box, 3), output=2).polynomial) == "x2"


def test_a_slow_box_is_not_taken_for_a_stuck_one():
    reader_thread = """
import queue, sys, threading, time
points = queue.Queue()
threading.Thread(target=lambda: [points.put(x) for x in sys.stdin], daemon=True).start()
points.get(); time.sleep(0.6); print(1)
"""
    for command in (python(reader_thread), shell("cat | while read x; do sleep 0.6; echo 1; done")):
        with Oracle.from_command(command, 1) as oracle:
            assert oracle.ask(0) == 1


@pytest.mark.parametrize(
    ("command", "fault", "words"),
    [
        pytest.param(python("import sys\nfor x in sys.stdin: print(0)"), Fault.UNFLUSHED, "flush", marks=linux),
        pytest.param(shell("cut -c1 | cat"), Fault.UNFLUSHED, "flush", marks=linux),
        pytest.param(shell("printf 1; read x; read y"), Fault.UNFLUSHED, "'1' lacks a newline", marks=linux),
        (shell("yes >&2"), Fault.FLOOD, "flooded standard error"),
        (["cat", "/dev/zero"], Fault.LONG_LINE, "line of more than"),
        (shell("echo no key >&2; exit 4"), Fault.ENDED, "status 4.*no key"),
        (shell("kill -SEGV $$"), Fault.ENDED, "signal 11"),
        pytest.param(shell("sleep 60 & exit 0"), Fault.ENDED, "left a child running", marks=linux),
        (shell("exec >&-; sleep 60"), Fault.ENDED, "closed its standard output"),
        (shell("exec <&-; sleep 60"), Fault.NOT_READING, "closed its standard input"),
    ],
)
def test_each_way_to_stall_is_named(command, fault, words):
    with Process(command, timeout=30) as process:
        process.send(b"010\n")
        with pytest.raises(ProcessError, match=words) as failure:
            process.read()
    assert failure.value.fault == fault


def test_timeouts():
    with pytest.raises(OracleError, match=r"no line within 0\.2 s"):
        Oracle.from_command("sleep 60", 3, timeout=0.2).ask(0)
    with Process(["sleep", "60"]) as process, pytest.raises(ProcessError) as failure:
        process.read(deadline=time.monotonic() + 0.1)
    assert failure.value.fault == Fault.TIMEOUT


def test_a_program_may_write_many_lines_before_it_reads():
    with Process(shell("seq 100000; head -n 100000 | tail -n 1"), timeout=30) as process:
        lines = []
        while len(lines) < 100_000:
            lines += (new := process.read())
            process.send(b"".join(b"-%b\n" % line for line in new))
        assert lines == [b"%d" % i for i in range(1, 100_001)]
        assert process.read() == [b"-100000"]
        assert process.close(grace=30) == Ending(status=0, strays=0)


def test_a_program_that_never_reads_cannot_fill_our_memory():
    def converse(process):
        while process.read():
            process.send(bytes(1 << 20))

    with Process(["yes"]) as process, pytest.raises(ProcessError, match="unread"):
        converse(process)


def test_a_box_may_not_answer_what_it_was_not_asked():
    with Oracle.from_command(shell("yes 0 | head -n 100000"), 3) as oracle:  # noqa: SIM117
        with pytest.raises(OracleError, match="more lines"):
            oracle.ask(0)


def test_late_answers_of_a_broken_batch_are_not_taken_for_new_ones():
    box = shell("while read x; do [ $x = 00 ] && echo oops || echo ${x%?}; sleep 0.05; done")
    with Oracle.from_command(box, 2) as oracle:
        with pytest.raises(OracleError, match="oops"):
            oracle.ask_many(np.array([[0, 0], [0, 1], [0, 1]]))
        assert oracle.ask(1) == 1


@linux
@pytest.mark.parametrize(
    "child", ["sleep 60", "setsid sleep 60", "sleep 60 >/dev/null 2>&1", "setsid sleep 60 >/dev/null 2>&1"]
)
def test_a_child_that_outlives_the_program_is_killed(child):
    with Process(shell(f"{child} & echo $!; read x"), timeout=30) as process:
        pid = int(process.read()[0])
        assert process.close(grace=30).strays == 1
    assert is_gone(pid)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    "run",
    [
        learn,
        partial(learn, noise=0.05, round_cost=100),
        partial(check_sparsity, sparsity=2),
        partial(check_sparsity, sparsity=1),
        partial(check_sparsity, sparsity=1, epsilon=0.2, algorithm="theorem-3"),
    ],
)
@pytest.mark.usefixtures("no_collector")
def test_a_run_does_not_hold_on_to_its_box(run):
    box = Oracle.of(lambda x: x[0] & x[1] ^ x[5], 30)
    adapter = weakref.ref(box.adapter)
    run(box, seed=0)
    del box
    assert adapter() is None


@linux
@pytest.mark.usefixtures("no_collector")
def test_dropping_the_oracle_ends_the_program_and_leaks_nothing(tmp_path):
    descriptors = os.listdir("/proc/self/fd")
    box = [*shell('echo $$ > "$0"; while read x; do echo 0; done; exec sleep 60'), tmp_path / "pid"]
    learn(Oracle.from_command(box, 2))
    assert is_gone(int((tmp_path / "pid").read_text()))
    assert len(os.listdir("/proc/self/fd")) <= len(descriptors)


@pytest.mark.parametrize(("command", "words"), [("./no-such-box", "cannot run"), ("", "empty"), ("'a", "quotation")])
def test_a_command_that_cannot_start(command, words):
    with pytest.raises(ValueError, match=words):
        Oracle.from_command(command, 3)


def test_a_program_may_be_given_as_a_path(tmp_path):
    program = tmp_path / "my box"
    program.write_text("#!/bin/sh\nwhile read x; do echo $x; done\n")
    program.chmod(0o755)
    with Oracle.from_command(program, 1) as box:
        assert [box.ask(0), box.ask(1)] == [0, 1]
    with pytest.raises(ValueError, match="timeout"):
        Oracle.from_command(program, 1, timeout="3")
