"""`learn`: from a black box to its polynomial."""

import os
from dataclasses import dataclass

from learner import paper
from learner.adaptive import learn_adaptively
from learner.boxes import BlackBox
from learner.polynomial import Polynomial
from learner.running import DELTA, EPSILON, MAX_QUERIES, start_run
from learner.task import Algorithm, Guarantee

ALGORITHMS: dict[str, Algorithm] = {"adaptive": learn_adaptively, **paper.ALGORITHMS}


@dataclass(frozen=True)
class Result:
    """`queries` and `rounds` are what this run put to the box; `reused` more answers came from the log."""

    polynomial: Polynomial
    guarantee: Guarantee
    queries: int
    rounds: int
    seed: int
    reused: int = 0

    def __str__(self) -> str:
        return f"{self.polynomial}\n{self.guarantee}"


def learn(
    box: BlackBox,
    n: int | None = None,
    *,
    sparsity: int | None = None,
    degree: int | None = None,
    epsilon: float = EPSILON,
    delta: float = DELTA,
    seed: int | None = None,
    max_queries: int = MAX_QUERIES,
    output: int | None = None,
    log: str | os.PathLike[str] | None = None,
    progress: bool = True,
    algorithm: str = "adaptive",
) -> Result:
    """Find the polynomial over GF(2) that a black box computes.

    Args:
        box: A function of a tuple of n ints, a Polynomial, or an Oracle.
        n: The number of variables. An Oracle knows its own.
        sparsity: A promise that the box has at most this many monomials. So will the result.
        degree: A promise that no monomial has more variables than this. It makes the result exact.
        epsilon: The fraction of all inputs on which the result may differ from the box.
        delta: The probability with which the guarantee may fail.
        seed: Fixes the queries and the result. By default it is the log's, or else fresh.
        max_queries: The box is never asked more points than this.
        output: Which bit to learn, from 0, when the box answers several.
        log: A file that keeps every answer, so that a later run need not ask again.
        progress: Whether a long run shows its progress, which it does only on a terminal.
        algorithm: "adaptive", or the paper's "lemma-11", "lemma-14", "theorem-4" or "theorem-6".

    Raises:
        PromiseError: The answers prove `sparsity` or `degree` false.
        BudgetError: The run needs more than `max_queries`.
        OracleError: The box raised, died, is not deterministic, or gave an answer of the wrong kind.
        ValueError: An argument is bad, or the log belongs to another box.
    """
    if algorithm not in ALGORITHMS:
        raise ValueError(f"algorithm must be one of {', '.join(ALGORITHMS)}, not {algorithm!r}")
    with start_run(
        box,
        algorithm=algorithm,
        n=n,
        sparsity=sparsity,
        degree=degree,
        epsilon=epsilon,
        delta=delta,
        seed=seed,
        max_queries=max_queries,
        output=output,
        log=log,
        progress=progress,
    ) as run:
        polynomial, guarantee = ALGORITHMS[algorithm](run.oracle, run.task, run.source, run.found)
        # On a small cube the default learner tests h against answers that it remembers, and so would
        # confirm noise. What noise leaves is a dense polynomial.
        asked, n = run.oracle.queries, run.task.n
        if algorithm == "adaptive" and asked.bit_length() >= n - 1 and polynomial.sparsity > n:
            run.oracle.check_determinism(most=asked // 4)
    return Result(polynomial, guarantee, run.queries, run.rounds, run.seed, run.reused)
