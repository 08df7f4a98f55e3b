import itertools
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress

import joblib
import numpy as np
import pytest

from learner import Oracle, OracleError, Polynomial, learn
from learner.boxes import Meter
from learner.boxes.jobs import Jobs
from learner.points import to_rows

F = Polynomial.parse("x0*x3 + x7")
RUN = {"epsilon": 0.01, "round_cost": 100, "seed": 0}
PROGRAM = "import sys\nfor x in sys.stdin: print(int(x[0]) & int(x[3]) ^ int(x[7]), x[1], sep='', flush=True)"


def boxes():
    # Local functions are sent by value, so a worker need not import this file.
    yield "tuple", lambda: Oracle.of(lambda x: [x[0] & x[3] ^ x[7], x[1]], 40)
    yield "int", lambda: Oracle.from_int(lambda x: [(x & x >> 3 ^ x >> 7) & 1, x >> 1 & 1], 40)
    yield "batch", lambda: Oracle.from_batch(lambda x: x[:, [0, 1]] & x[:, [3, 1]] ^ x[:, [7]] * [1, 0], 40)
    yield "program", lambda: Oracle.from_command([sys.executable, "-c", PROGRAM], 40)


@pytest.mark.parametrize("make", dict(boxes()).values(), ids=dict(boxes()))
def test_jobs_change_neither_the_queries_nor_the_log(make, tmp_path):
    alone, spread = (learn(make(), jobs=jobs, log=tmp_path / str(jobs), **RUN) for jobs in (1, 2))
    assert alone == spread
    assert spread.polynomials == (F, Polynomial([(1,)]))
    assert sorted((tmp_path / "1").read_text().splitlines()) == sorted((tmp_path / "2").read_text().splitlines())


def test_every_answer_reaches_the_log_although_a_job_fails(tmp_path):
    answered = tmp_path / "answered"

    def box(x):
        if x % 101 == 7 and x > 2**30:
            raise KeyError("mine")
        with answered.open("a") as file:
            file.write(f"{x:x} {os.getpid()}\n")
        return x & 1

    with pytest.raises(OracleError, match="KeyError") as stopped:
        learn(Oracle.from_int(box, 40), jobs=2, log=tmp_path / "log", **RUN | {"epsilon": 0.001})
    points, workers = zip(*map(str.split, answered.read_text().splitlines()), strict=True)
    assert sorted(points) == sorted(line.split()[0] for line in (tmp_path / "log").read_text().splitlines()[2:])
    assert len(points) < stopped.value.queries
    assert set(workers) - {str(os.getpid())}
    assert isinstance(stopped.value.__cause__, KeyError)


def test_after_a_job_has_failed_no_more_is_handed_out():
    box = Oracle.from_int(lambda _: 1 // 0, 40)
    with joblib.parallel_config(backend="sequential"), closing(Jobs(box.adapter, 2)) as jobs:
        meter = Meter(box.adapter, jobs=jobs)
        with pytest.raises(OracleError, match="ZeroDivisionError"):
            meter.ask_many(np.zeros((1000, 40), np.uint8))
    assert meter.queries == 1


def test_a_job_may_answer_in_the_same_list_each_time():
    answer = []

    def box(x):
        answer[:] = x[0] & x[3] ^ x[7], x[1]
        return answer

    assert learn(box, 40, jobs=2, **RUN).polynomials == (F, Polynomial([(1,)]))


# The run's own copy answers first. Each job's copy waits for the file `go`, so Ctrl-C finds both jobs at work.
PAUSING = """
import itertools, os, sys, time
calls = itertools.count(1)
def f(x):
    if next(calls) == 1 and os.path.exists("answered"):
        os.mkdir(f"paused-{os.getpid()}")
        while not os.path.exists("go"):
            time.sleep(0.01)
    with open("answered", "a") as file:
        file.write("1")
    return x[0]
if __name__ == "__main__":
    for line in sys.stdin:
        print(f(line), flush=True)
"""
PAUSING_BOXES = {"function": ["--python", "box.py:f"], "program": ["--exec", shlex.join([sys.executable, "box.py"])]}


@contextmanager
def after_one_ctrl_c(folder, box):
    (folder / "box.py").write_text(PAUSING)
    line = "-m learner learn -n 40 --jobs 2 --round-cost 1000 --log log --seed 0"
    with subprocess.Popen(
        [sys.executable, *line.split(), *box],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as run:
        try:
            deadline = time.monotonic() + 120
            while len(list(folder.glob("paused-*"))) < 2:
                assert run.poll() is None, run.stderr.read()
                assert time.monotonic() < deadline
                time.sleep(0.01)
            os.killpg(run.pid, signal.SIGINT)  # as a terminal does
            assert "Ctrl-C again" in run.stderr.readline()
            yield run
        finally:
            (folder / "go").touch()
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGTERM)


@pytest.mark.parametrize("box", PAUSING_BOXES.values(), ids=PAUSING_BOXES)
def test_ctrl_c_loses_no_answer(box, tmp_path):
    with after_one_ctrl_c(tmp_path, box) as run:
        (tmp_path / "go").touch()
        assert run.wait(120) == 130
    logged = (tmp_path / "log").read_text().splitlines()[2:]
    assert len(logged) == len((tmp_path / "answered").read_text()) >= 3  # the first, and one from each job


@pytest.mark.parametrize("box", PAUSING_BOXES.values(), ids=PAUSING_BOXES)
def test_a_second_ctrl_c_does_not_wait_for_the_box(box, tmp_path):
    with after_one_ctrl_c(tmp_path, box) as run:
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(120) == 130


def test_a_box_that_cannot_be_sent_is_named():
    lock = threading.Lock()
    with pytest.raises(OracleError, match="sent to another process"):
        learn(lambda x: pytest.fail(f"it was asked, beside {lock}"), 40, jobs=2, **RUN)


def test_threads_take_a_box_that_cannot_be_sent():
    lock = threading.Lock()
    with joblib.parallel_config(backend="threading"):
        assert learn(lambda x: x[0] ^ lock.locked(), 40, jobs=2, **RUN).polynomial == Polynomial([(0,)])


def test_each_job_loads_the_users_file_for_itself(tmp_path):
    (tmp_path / "learner.py").write_text(
        "import threading\nlock = threading.Lock()\n"
        "def f(x):\n    with lock:\n        print('noise')\n        return x[0] & x[3] ^ x[7]\n"
    )
    line = "learn --python learner.py:f -n 40 --epsilon 0.05 --jobs 2 --json"
    done = subprocess.run(
        [sys.executable, "-P", "-m", "learner", *line.split()], cwd=tmp_path, capture_output=True, timeout=120
    )
    assert json.loads(done.stdout)["polynomial"] == str(F), done.stderr[-500:]


@pytest.fixture
def hearing_ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@contextmanager
def two_threads_until_ctrl_c(box):
    with (
        joblib.parallel_config(backend="threading"),
        closing(Jobs(Oracle.from_int(box, 40).adapter, 2)) as jobs,
        pytest.raises(KeyboardInterrupt),
        jobs.finishing_before_ctrl_c(),
    ):
        yield jobs


@pytest.mark.usefixtures("hearing_ctrl_c")
def test_after_ctrl_c_no_more_is_handed_out(caplog):
    asked = itertools.count(1)

    def box(_):
        if next(asked) == 1:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        while not caplog.records:
            time.sleep(0.01)
        return 0

    with two_threads_until_ctrl_c(box) as jobs:
        parts = list(jobs.spread(np.zeros((1000, 40), np.uint8)))
    assert sum(part.asked for part in parts) == next(asked) - 1 < 100


@pytest.mark.usefixtures("hearing_ctrl_c")
def test_a_second_ctrl_c_hands_over_the_parts_that_are_back():
    last_has_begun, ended, starts = threading.Event(), threading.Event(), []

    def box(x):
        if x == 3:
            last_has_begun.set()
        return x == 3 and ended.wait(120)

    with two_threads_until_ctrl_c(box) as jobs:
        for part in jobs.spread(to_rows(range(4), 40)):
            if not starts:
                assert last_has_begun.wait(120)
                while jobs._parallel.n_completed_tasks < 3:
                    time.sleep(0.01)
                signal.raise_signal(signal.SIGINT)
                signal.raise_signal(signal.SIGINT)
            starts.append(part.start)
    ended.set()
    assert sorted(starts) == [0, 1, 2]


@pytest.mark.usefixtures("hearing_ctrl_c")
def test_ctrl_c_on_dask_loses_no_answer(tmp_path):
    distributed = pytest.importorskip("distributed")
    answered, caller = tmp_path / "answered", threading.get_ident()

    def box(x):
        if threading.get_ident() != caller:
            with suppress(FileExistsError):
                (tmp_path / "once").mkdir()
                signal.pthread_kill(caller, signal.SIGINT)
            time.sleep(0.05)
        with answered.open("a") as file:
            file.write("1")
        return x & 1

    with (
        distributed.Client(processes=False, n_workers=2, threads_per_worker=1, dashboard_address=None),
        joblib.parallel_config(backend="dask"),
        pytest.raises(KeyboardInterrupt),
    ):
        learn(Oracle.from_int(box, 40), jobs=2, log=tmp_path / "log", **RUN)
    assert len((tmp_path / "log").read_text().splitlines()[2:]) == len(answered.read_text()) >= 2


def test_jobs_run_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")

    make = dict(boxes())["int"]
    with (
        distributed.Client(processes=False, n_workers=2, threads_per_worker=1, dashboard_address=None) as client,
        joblib.parallel_config(backend="dask"),
        distributed.get_task_stream(client) as stream,
    ):
        spread = learn(make(), jobs=2, **RUN)
        test_a_box_that_cannot_be_sent_is_named()

    assert spread == learn(make(), **RUN)
    assert stream.data
