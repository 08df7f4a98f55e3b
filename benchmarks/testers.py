"""What the two testers decide, and what that costs in queries, rounds and time."""

import hashlib
import math
import random
import statistics
from collections.abc import Iterator
from functools import partial
from typing import Any

from measure import duration, machine, print_table, timed

from learner import Oracle, Polynomial, check_sparsity
from learner.boxes import BlackBox
from learner.testers import TESTERS
from learner.testers.bounds import reduction_queries

COSTS = ["accepted", "queries", "rounds", "time"]
LOWER_BOUNDS = ["1/ε", "s log s"]
Row = list[object]


def disjoint(n: int, count: int, degree: int) -> Polynomial:
    variables = random.sample(range(n), count * degree)
    return Polynomial(variables[i::count] for i in range(count))


def measure(box: BlackBox, n: int, runs: int, **goal: Any) -> Row:
    """How many runs on fresh seeds accept, and their median cost."""
    results = [timed(partial(check_sparsity, box, n, progress=False, **goal)) for _ in range(runs)]
    verdicts, seconds = zip(*results, strict=True)
    return [
        f"{sum(map(bool, verdicts))} of {runs}",
        f"{statistics.median_low(verdict.queries for verdict in verdicts):,}",
        f"{statistics.median_low(verdict.rounds for verdict in verdicts):,}",
        duration(statistics.median(seconds)),
    ]


def lower_bounds(sparsity: int, epsilon: float) -> Row:
    return [f"{1 / epsilon:,.0f}", f"{sparsity * math.log2(sparsity):,.0f}"]


def verdicts() -> Iterator[Row]:
    n = 101
    boxes: dict[str, BlackBox] = {
        "4 monomials of degree 2": disjoint(n, 4, 2),
        "monomials of degree 0, 1, 6 and 40": Polynomial([(), (0,), range(1, 7), range(7, 47)]),
        "5 monomials of degree 2": disjoint(n, 5, 2),
        "parity": Oracle.from_batch(lambda x: x.sum(axis=1) % 2, n),
        "majority": Oracle.from_batch(lambda x: x.sum(axis=1) > n // 2, n),
        "a bit of SHA-256": Oracle.from_int(lambda x: hashlib.sha256(b"%d" % x).digest()[0] % 2, n),
    }
    for name, box in boxes.items():
        for algorithm in TESTERS:
            yield [name, algorithm, *measure(box, n, 40, sparsity=4, epsilon=0.1, algorithm=algorithm)]


def lengths() -> Iterator[Row]:
    for algorithm in TESTERS:
        for n in 10**3, 10**4, 10**5, 10**6:
            costs = measure(disjoint(n, 4, 2), n, 5, sparsity=4, epsilon=0.1, algorithm=algorithm)
            yield [algorithm, f"{n:,}", *costs, *lower_bounds(4, 0.1)]


def learners() -> Iterator[Row]:
    for sparsity, epsilon in (2, 0.1), (8, 0.01), (8, 0.001), (64, 0.01):
        box = disjoint(1000, sparsity, 3)
        choices = [("compare", None), ("compare", "simple"), ("theorem-3", "simple")]
        if sparsity == 2:  # the paper's constants allow no more
            choices += [("compare", "theorem-6"), ("theorem-3", "theorem-6")]
        for algorithm, learner in choices:
            costs = measure(box, 1000, 3, sparsity=sparsity, epsilon=epsilon, algorithm=algorithm, learner=learner)
            yield [sparsity, epsilon, algorithm, learner or "default", *costs, *lower_bounds(sparsity, epsilon)]


if __name__ == "__main__":
    print(f"{machine()}. Medians over fresh seeds, at δ = 0.01. The lower bounds hold up to a constant factor.\n")
    print_table("Verdicts at n = 101, s = 4, ε = 0.1", ["box", "tester", *COSTS], verdicts())
    print_table("Growth with n: 4 monomials of degree 2, ε = 0.1", ["tester", "n", *COSTS, *LOWER_BOUNDS], lengths())
    print(f"No box on any n takes theorem-3 more than {reduction_queries(4, 0.1, 0.01):,} queries there.\n")
    print_table(
        "Learners: s monomials of degree 3, n = 1,000",
        ["s", "ε", "tester", "learner", *COSTS, *LOWER_BOUNDS],
        learners(),
    )
