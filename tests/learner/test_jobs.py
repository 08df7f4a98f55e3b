import json
import os
import subprocess
import sys
import threading

import joblib
import pytest

from learner import Oracle, OracleError, Polynomial, learn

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


def test_a_box_that_cannot_be_sent_is_named():
    lock = threading.Lock()
    with pytest.raises(OracleError, match="sent to another process"):
        learn(lambda x: lock.locked(), 40, jobs=2, **RUN)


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


def test_jobs_run_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")

    make = dict(boxes())["int"]
    with (
        distributed.Client(processes=False, n_workers=2, threads_per_worker=1, dashboard_address=None) as client,
        joblib.parallel_config(backend="dask"),
        distributed.get_task_stream(client) as stream,
    ):
        spread = learn(make(), jobs=2, **RUN)

    assert spread == learn(make(), **RUN)
    assert stream.data
