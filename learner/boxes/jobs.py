"""Spreading a batch over processes through joblib, and so over whatever backend the caller has set."""

import logging
import math
import os
import pickle
import secrets
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from learner.boxes.adapters import Adapter
from learner.errors import OracleError
from learner.points import Bits

# A part reaches the log when it is done, so this is the work that each job loses if the run is killed.
_SECONDS_A_PART = 0.1
_SECONDS_FOR_A_CLUSTER = 3
_RUNS_KEPT = 4
_STOPS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]

# In each worker: the boxes that it has made for a run, and that no thread is using.
_idle: dict[str, list[Adapter]] = {}


class Slice(NamedTuple):
    """The answers from row `start` on, as far as the box came before any `error`."""

    start: int
    answers: np.ndarray | list[Any]
    asked: int
    seconds: float
    error: BaseException | None = None


class Jobs:
    """Each job has a box of its own. `count` is as joblib takes it, so −1 is one for each core."""

    def __init__(self, adapter: Adapter, count: int) -> None:
        import joblib  # late, since few runs need it

        self._adapter = adapter
        self._run = secrets.token_hex(8)
        self._delayed = joblib.delayed
        self._stack = ExitStack()
        # A program is a process already, and a thread is enough to wait for it.
        prefer = "threads" if adapter.is_program else None
        self._parallel = joblib.Parallel(
            count, prefer=prefer, return_as="generator_unordered", batch_size=1, max_nbytes=None
        )
        backend, _ = joblib.parallel.get_active_backend(prefer=prefer)
        if not getattr(backend, "supports_sharedmem", False):
            _require_sendable(joblib.wrap_non_picklable_objects(adapter.recipe))
        # Ctrl-C may end the workers of any other backend, such as a local Dask cluster, and we would wait in vain.
        outlives_ctrl_c = isinstance(backend, joblib.parallel.LokyBackend | joblib.parallel.ThreadingBackend)
        self._patience = None if outlives_ctrl_c else _SECONDS_FOR_A_CLUSTER
        self._stack.enter_context(self._parallel)
        self._count: int = joblib.effective_n_jobs(count)
        self._size = math.inf if adapter.takes_batches else 1
        self._stopped = self._is_interrupted = False

    def spread(self, points: Bits) -> Iterator[Slice]:
        """The parts of a batch, each as soon as it is done."""
        self._stopped = False
        for part in self._parallel(self._tasks(points)):
            if not self._adapter.takes_batches:
                self._size = max(1, min(8 * self._size, _SECONDS_A_PART * part.asked // (part.seconds + 1e-9)))
            yield part

    def hand_out_no_more(self) -> None:
        self._stopped = True

    @contextmanager
    def finishing_before_ctrl_c(self) -> Iterator[None]:
        """Ctrl-C is put off until the parts under way are back. After a second one, or another signal, only the parts
        that are back already are handed over. Any further one stops at once.
        """

        def put_off(number: int, _: object) -> None:
            if number == signal.SIGINT and not self._is_interrupted:
                self._is_interrupted, self._parallel.timeout = True, self._patience
                logging.getLogger("learner").warning("Logging the answers under way; Ctrl-C again stops waiting.")
            else:
                # Raising here would drop what joblib holds. It gives that out before its wait can time out.
                self._is_interrupted, self._parallel.timeout = True, 0
                handle(signal.default_int_handler)

        def handle(handler: Callable[[int, Any], None]) -> None:
            for number in heard:
                signal.signal(number, handler)

        # A single job works in this thread, and would have to be waited for.
        heard = list(filter(_interrupts, _STOPS)) if self._count > 1 else []
        handle(put_off)
        try:
            yield
        finally:
            handle(signal.default_int_handler)
            if self._is_interrupted:
                raise KeyboardInterrupt

    def close(self) -> None:
        self._stack.close()
        _close(self._run)

    def _tasks(self, points: Bits) -> Iterator[Any]:
        start = 0
        while start < len(points) and not (self._stopped or self._is_interrupted):
            size = int(min(self._size, math.ceil(len(points) / self._count)))
            packed = np.packbits(points[start : start + size], 1)
            yield self._delayed(_work)(self._run, os.getpid(), self._adapter.recipe, start, packed)
            start += size


def _require_sendable(recipe: object) -> None:
    try:  # on Dask, joblib waits for ever for a task that it could not send
        pickle.dumps(recipe)
    except Exception as error:
        raise OracleError(
            "jobs needs a box that can be sent to another process: define it at the top of a module"
        ) from error


def _interrupts(number: int) -> bool:
    """Whether a signal would raise `KeyboardInterrupt` here. A handler of the caller's own is left alone."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(number) is signal.default_int_handler


def _work(run: str, caller: int, recipe: Callable[[], Adapter], start: int, packed: Bits) -> Slice:
    if os.getpid() != caller and _interrupts(signal.SIGINT):
        # A terminal sends it to the workers too, but it is the caller who ends them.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    idle = _idle.setdefault(run, [])
    for old in list(_idle)[:-_RUNS_KEPT]:  # nobody tells a worker that a run has ended
        _close(old)
    try:
        box = idle.pop()
    except IndexError:
        box = recipe()
    answers: list[Any] = []
    began = perf_counter()
    try:
        returned = box.many(np.unpackbits(packed, 1, box.n))
        if isinstance(returned, np.ndarray):
            return Slice(start, returned.copy(), len(packed), perf_counter() - began)
        # A box may reuse the list or array in which it answers.
        answers.extend(answer.copy() if hasattr(answer, "copy") else answer for answer in returned)
        if len(answers) < len(packed):
            raise OracleError("the box raised StopIteration")
        return Slice(start, answers, len(packed), perf_counter() - began)
    except (Exception, SystemExit) as error:
        asked = len(packed) if box.takes_batches else len(answers) + 1
        return Slice(start, answers, asked, perf_counter() - began, _portable(error))
    finally:
        idle.append(box)


def _portable(error: BaseException) -> BaseException:
    """The error in a form that survives the way back, which its traceback does not."""
    copy: BaseException = RuntimeError(repr(error))
    with suppress(Exception):
        copy = pickle.loads(pickle.dumps(error))
    copy.add_note("".join(traceback.format_tb(error.__traceback__)[1:]).rstrip())
    return copy


def _close(run: str) -> None:
    for box in _idle.pop(run, ()):
        box.close()
