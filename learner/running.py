"""What `learn` and `check_sparsity` share: starting and ending a run."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from learner.adaptive import Memory
from learner.boxes import BlackBox, Budgeted, Meter, Oracle
from learner.boxes.jobs import Jobs
from learner.boxes.log import Log
from learner.boxes.repeats import spot_check
from learner.errors import MismatchError, RunError
from learner.polynomial import Monomial, Polynomial
from learner.progress import showing_progress
from learner.randomness import Source
from learner.settings import EPSILON, Settings
from learner.task import Task


class Trusting:
    """One output, answered from memory or the log where they can."""

    def __init__(self, meter: Meter, task: Task) -> None:
        self.n = meter.n
        self._memory = Memory.for_one_output(meter, task)
        self.ask_many = self._memory.output(0).ask_many

    @property
    def left(self) -> int:
        return int(self._memory.left)


@dataclass
class Run:
    """One run. Its meter is its own, and counts from 0. `found` has the monomials so far of each output."""

    meter: Meter
    task: Task
    seed: int
    source: Source
    found: list[set[Monomial]] = field(default_factory=lambda: [set()])

    @cached_property
    def box(self) -> Budgeted:
        """The one output, for an algorithm that has no final test and so cannot use answers that it does not trust."""
        return Trusting(self.meter, self.task) if self.task.trust_answers else self.meter

    def __str__(self) -> str:
        reused = f" and {self.meter.reused:,} answers from the log" if self.meter.reused else ""
        count = sum(map(len, self.found))
        found = f", {count:,} monomial{'s' * (count != 1)} so far" if count else ""
        return f"{self.meter.answered:,} queries{reused}{found}"


@contextmanager
def start_run(box: BlackBox, n: int | None, settings: Settings) -> Iterator[Run]:
    """Set a run up. An error or Ctrl-C inside leaves with `queries`, `partial` and `seed` filled in."""
    given = Oracle.of(box, n)
    if settings.output and settings.outputs and max(settings.output) >= settings.outputs:
        raise ValueError(f"there is no output {max(settings.output)} among outputs = {settings.outputs}")
    with ExitStack() as stack:
        log = None
        if settings.log:
            log = stack.enter_context(closing(Log(settings.log, given.n, noisy=settings.noise > 0)))
            if settings.outputs and log.width not in (None, settings.outputs):
                raise ValueError(f"the log {log.path} is of a box with {log.width} outputs, not {settings.outputs}")
        task = _task(given, settings, has_logged_answers=bool(log and log.lines))
        name = _name_in_log(task, settings)
        seed = log.seed_for(name) if log and settings.seed is None else settings.seed
        seed = secrets.randbits(31) if seed is None else seed
        meter = Meter(
            given.adapter,
            max_queries=min(settings.max_queries, given.left),
            outputs=settings.outputs,
            output=settings.output,
            log=log,
            jobs=None if settings.jobs == 1 else stack.enter_context(closing(Jobs(given.adapter, settings.jobs))),
        )
        run = Run(meter, task, seed, Source(seed))
        stack.enter_context(_accounting(run, given))
        if settings.progress:
            stack.enter_context(showing_progress(run.__str__))
        if log:
            if log.lines and not task.noise:
                _examine(log, meter, settings)
            run.source = Source(seed, log.begin(seed, name))
        try:
            yield run
        except ValueError as error:
            # Arguments are checked before the first query, so a later one must not pass for the caller's.
            if meter.queries and not isinstance(error, MismatchError):
                raise RuntimeError(f"{settings.algorithm} failed after {meter.queries:,} queries") from error
            raise


def _task(box: Oracle, settings: Settings, *, has_logged_answers: bool) -> Task:
    is_deterministic = box.adapter.is_deterministic
    return Task(
        box.n,
        settings.sparsity,
        settings.degree,
        EPSILON if settings.epsilon is None else settings.epsilon,
        settings.delta,
        round_cost=settings.round_cost,
        noise=settings.noise,
        hedged=settings.degree is not None and settings.epsilon is not None,
        repeatable=(is_deterministic or settings.trust_answers) and not settings.noise,
        trust_answers=settings.trust_answers and (has_logged_answers or not is_deterministic),
    )


def _name_in_log(task: Task, settings: Settings) -> dict[str, object]:
    """The settings that decide which points a run asks. Those at their defaults came later, and are left out."""
    return {
        "algorithm": settings.algorithm,
        "sparsity": task.sparsity,
        "degree": task.degree,
        "epsilon": task.epsilon,
        "delta": task.delta,
        "output": settings.output and ",".join(map(str, settings.output)),
        "noise": task.noise or None,
        "round_cost": task.round_cost or None,
    }


def _examine(log: Log, meter: Meter, settings: Settings) -> None:
    if settings.trust_answers and log.contradicts_itself():
        raise ValueError(f"the log {log.path} has two answers at one point, so its answers cannot be trusted")
    if settings.algorithm != "adaptive" and not settings.trust_answers:
        logging.getLogger("learner").warning(
            "%s has no final test, so it will ask the box afresh. If the box has not changed, resume from the "
            "%s answers in %s with trust_answers=True (--trust-answers).",
            *(settings.algorithm, f"{log.lines:,}", log.path),
        )
    spot_check(meter, log)


@contextmanager
def _accounting(run: Run, given: Oracle) -> Iterator[None]:
    try:
        yield
    except (RunError, KeyboardInterrupt) as ending:
        partials = tuple(map(Polynomial, run.found))
        vars(ending).update(queries=run.meter.queries, partial=partials[0], partials=partials, seed=run.seed)
        given.close()
        raise
    finally:
        given.queries += run.meter.queries
        given.rounds += run.meter.rounds
