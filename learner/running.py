"""What `learn` and `check_sparsity` share: checking the arguments, and starting and ending a run."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from learner.arguments import optional_number, probability, whole_number
from learner.boxes import BlackBox, Oracle
from learner.errors import RunError
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

EPSILON = 0.001
DELTA = 0.01
MAX_QUERIES = 10**8


@dataclass
class Run:
    """One run. Its oracle is its own, and counts from 0. An algorithm keeps what it has so far in `found`."""

    oracle: Oracle
    task: Task
    seed: int
    source: Source
    found: set[Monomial] = field(default_factory=set)

    @property
    def queries(self) -> int:
        return self.oracle.queries

    @property
    def rounds(self) -> int:
        return self.oracle.rounds

    @property
    def reused(self) -> int:
        return 0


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
    given = Oracle.of(box, n)
    task = Task(
        given.n,
        optional_number("sparsity", sparsity, 1),
        optional_number("degree", degree, 0),
        probability("epsilon", epsilon),
        probability("delta", delta),
    )
    seed = optional_number("seed", seed, 0)
    seed = secrets.randbits(31) if seed is None else seed
    oracle = Oracle(given.adapter, optional_number("output", output, 0))
    oracle.max_queries = min(whole_number("max_queries", max_queries, 0), given.max_queries - given.queries)
    run = Run(oracle, task, seed, Source(seed))
    try:
        yield run
    except (RunError, KeyboardInterrupt) as ending:
        vars(ending).update(queries=run.queries, partial=Polynomial(run.found), seed=run.seed)
        raise
    finally:
        given.queries += run.queries
        given.rounds += run.rounds
