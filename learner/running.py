"""What `learn` and `check_sparsity` share: checking the arguments, and starting and ending a run."""

import os
import reprlib
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from learner.arguments import optional_number, probability, whole_number
from learner.boxes import BlackBox, Oracle
from learner.boxes.log import Log
from learner.boxes.logged import Logged
from learner.boxes.watched import Watched
from learner.errors import BudgetError, PromiseError, RunError
from learner.polynomial import Monomial, Polynomial
from learner.progress import showing_progress
from learner.randomness import Source
from learner.task import Task

EPSILON = 0.001
DELTA = 0.01
MAX_QUERIES = 10**8


@dataclass
class Run:
    """One run. Its oracle is its own, and counts from 0. An algorithm keeps what it has so far in `found`.

    `queries` and `rounds` are what has reached the box; the oracle's counts include answers from the log.
    """

    oracle: Watched
    task: Task
    seed: int
    source: Source
    logged: Logged | None = None
    found: set[Monomial] = field(default_factory=set)

    @property
    def queries(self) -> int:
        return self.logged.queries if self.logged else self.oracle.queries + self.oracle.repeats

    @property
    def rounds(self) -> int:
        return self.logged.rounds if self.logged else self.oracle.rounds + self.oracle.repeats

    @property
    def reused(self) -> int:
        return self.logged.reused if self.logged else 0

    def check_determinism(self) -> None:
        """Call before a negative result."""
        self.oracle.check_determinism()

    def __str__(self) -> str:
        reused = f" and {self.reused:,} answers from the log" if self.reused else ""
        found = f", {len(self.found):,} monomial{'s' * (len(self.found) != 1)} so far" if self.found else ""
        answered = self.queries if self.logged else self.queries - self.oracle.pending
        return f"{answered:,} queries{reused}{found}"


@contextmanager
def start_run(
    box: BlackBox,
    *,
    algorithm: str,
    n: int | None,
    sparsity: int | None,
    degree: int | None = None,
    epsilon: float,
    delta: float,
    seed: int | None,
    max_queries: int,
    output: int | None,
    log: str | os.PathLike[str] | None,
    progress: bool,
) -> Iterator[Run]:
    """Set a run up. An error or Ctrl-C inside leaves with `queries`, `partial` and `seed` filled in."""
    given = Oracle.of(box, n)
    task = Task(
        given.n,
        optional_number("sparsity", sparsity, 1),
        optional_number("degree", degree, 0),
        probability("epsilon", epsilon),
        probability("delta", delta),
    )
    seed, output = optional_number("seed", seed, 0), optional_number("output", output, 0)
    if not isinstance(log, str | os.PathLike | None):
        raise ValueError(f"log must be the path of a file, not {reprlib.repr(log)}")
    budget = min(whole_number("max_queries", max_queries, 0), given.max_queries - given.queries)
    settings = {"algorithm": algorithm, **asdict(task), "n": None, "output": output or 0}
    with ExitStack() as stack:
        logged = None
        if log is not None:
            logged = Logged(given.adapter, stack.enter_context(closing(Log(Path(log), given.n))), budget)
            seed = logged.log.seed_for(settings) if seed is None else seed
        seed = secrets.randbits(31) if seed is None else seed
        # What the log answers is free, but only as often as it was paid for, so that every run ends.
        prepaid = logged.log.lines if logged else 0
        run = Run(Watched(logged or given.adapter, output, budget, prepaid), task, seed, Source(seed), logged)
        stack.enter_context(_accounting(run, given))
        if progress:
            stack.enter_context(showing_progress(run.__str__))
        if logged:
            logged.spot_check()
            stream, earlier = logged.log.begin(seed, settings)
            run.source = Source(seed, stream)
            run.oracle.earlier = [(point, run.oracle.reader.bit(answer)) for point, answer in earlier]
        try:
            yield run
        except (PromiseError, BudgetError) as error:
            # Noise looks like a false promise, or like a polynomial without end.
            run.oracle.check_determinism(suspects=error.evidence if isinstance(error, PromiseError) else ())
            raise
        except ValueError as error:
            # Arguments are checked before the first query, so a later one must not pass for the caller's.
            if run.oracle.queries:
                raise RuntimeError(f"{algorithm} failed after {run.queries:,} queries") from error
            raise


@contextmanager
def _accounting(run: Run, given: Oracle) -> Iterator[None]:
    try:
        yield
    except (RunError, KeyboardInterrupt) as ending:
        vars(ending).update(queries=run.queries, partial=Polynomial(run.found), seed=run.seed)
        given.close()
        raise
    finally:
        given.queries += run.queries
        given.rounds += run.rounds
