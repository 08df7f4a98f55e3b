"""Running entries side by side.

joblib hands each entry to a thread, here or on a Dask cluster, and the thread passes it to a worker process of
its own. So a process that dies or hangs is known to have been running that one entry, and costs no other result.
"""

from __future__ import annotations

import atexit
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from typing import TYPE_CHECKING

import joblib

from proofs_check.gate.request import Request, checked_learner
from specs.checks import ByProfile

if TYPE_CHECKING:  # it loads every engine, and the first worker starts before that
    from proofs_check.gate.judging import CheckResult

# In seconds, and only for hangs: every verdict rests on counts, which a loaded machine does not change.
DEADLINE = ByProfile(600, 1800, 7200)
# Modules, terms and proofs are many and live long. At its own pace the collector spends a tenth of a run on them.
_START = "import gc; gc.set_threshold(500_000); from proofs_check.gate.worker_process import serve; serve()"


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Hypothesis reads the constants of all our modules. Here it leaves them for the other workers."""
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


class Worker:
    def __init__(self) -> None:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "HYPOTHESIS_STORAGE_DIRECTORY": _scratch().name,
            "OPENBLAS_NUM_THREADS": "1",
            # Each Z3 context takes some megabytes, which glibc would otherwise give back and fault in again.
            "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
            "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
        }
        # -P keeps the current folder, which may hold a `specs` of its own, off the path.
        command = [sys.executable, "-P", "-c", _START]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, process_group=0
        )
        _running.add(self)

    def run(self, entry_id: str, request: Request, digest: str, deadline: float) -> CheckResult:
        from proofs_check.gate.judging import CheckResult

        assert self._process.stdin
        assert self._process.stdout
        started, timer = time.monotonic(), threading.Timer(deadline, self._process.kill)
        timer.daemon = True
        timer.start()
        try:
            self._process.stdin.write(pickle.dumps((entry_id, request, digest)))
            self._process.stdin.flush()
            result: CheckResult = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status, seconds = self.stop(), time.monotonic() - started
            with suppress(OSError):
                self._process.communicate()
            if seconds >= deadline:
                return CheckResult(entry_id, "undecided", seconds, reason=f"stopped at the deadline of {deadline:g} s")
            return CheckResult(entry_id, "error", seconds, reason=f"its worker process died, with status {status}")
        finally:
            timer.cancel()
        return result

    def stop(self) -> int:
        _running.discard(self)
        self._process.kill()
        return self._process.wait()


_running: set[Worker] = set()
_idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()


def start_a_worker() -> None:
    """So that it loads the claims while its caller does."""
    _idle.put(Worker())


@atexit.register
def _stop_workers() -> None:
    while not _idle.empty():
        _idle.get()
    for worker in list(_running):
        worker.stop()


def _run_isolated(entry_ids: Sequence[str], request: Request, digest: str, deadline: float) -> list[CheckResult]:
    """One after another in one worker, or if that dies in the next."""
    try:
        worker = _idle.get_nowait()
    except queue.Empty:
        worker = Worker()
    results = []
    for entry_id in entry_ids:
        worker = worker if worker in _running else Worker()
        results.append(worker.run(entry_id, request, digest, deadline))
    if worker in _running:
        _idle.put(worker)
    return results


def run_all(
    batches: Sequence[Sequence[str]], request: Request, jobs: int, scheduler: str | None, deadline: float | None
) -> Iterator[CheckResult]:
    """The results, as their batches finish."""
    arguments = request, checked_learner()["sha256"], deadline or DEADLINE.at(request.profile)
    with ExitStack() as stack:
        stack.callback(_stop_workers)
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="joblib")  # it warns when a caller stops reading early
        if scheduler:
            stack.enter_context(_connect(scheduler))
        stack.enter_context(joblib.parallel_config("dask" if scheduler else "threading", n_jobs=jobs))
        parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
        for results in parallel(joblib.delayed(_run_isolated)(batch, *arguments) for batch in batches):
            yield from results


def _connect(scheduler: str) -> ExitStack:
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--scheduler needs Dask: install this package with its dask extra") from None
    stack = ExitStack()
    try:
        stack.enter_context(Client(scheduler, timeout=10))
    except OSError:
        raise ValueError(f"no Dask scheduler answers at {scheduler}") from None
    return stack
