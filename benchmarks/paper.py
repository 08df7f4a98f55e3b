"""The paper's two main learners end to end, and what Theorem 4 pays to find a variable as n grows."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from measure import duration, machine, print_table, timed

from learner import Oracle, Polynomial, Source, learn
from learner.boxes import Box
from learner.paper import ALGORITHMS, bounds, learn_by_reductions, learn_literal, reduce_degree, reduce_variables
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.task import Task

DELTA = 1 / 3
LOOP_POINTS = 50_000
DENSITY = 0.9


def disjoint_monomials(n: int, sparsity: int, degree: int) -> Polynomial:
    variables = random.Random(n).sample(range(n), sparsity * degree)
    return Polynomial(variables[i::sparsity] for i in range(sparsity))


def oracle_loop(f: Polynomial, n: int) -> None:
    """Draw a point and ask it, with the learners' own source, oracle and box."""
    box, source = Oracle.from_batch(f.evaluate, n), Source(0)
    for _ in range(LOOP_POINTS):
        box.ask_many(source.bits(DENSITY, 1, n))


def python_loop(f: Polynomial, n: int) -> None:
    """The same in bare Python, with nothing counted or checked."""
    draw, monomials = random.Random(0).random, list(f.monomials)
    for _ in range(LOOP_POINTS):
        point = [draw() < DENSITY for _ in range(n)]
        sum(all(point[i] for i in monomial) for monomial in monomials)


def end_to_end(algorithm: str, n: int, sparsity: int, bits: int) -> list[object]:
    f, epsilon = disjoint_monomials(n, sparsity, bits), 2.0**-bits
    box = Oracle.from_batch(f.evaluate, n)
    result, seconds = timed(
        lambda: learn(box, sparsity=sparsity, epsilon=epsilon, delta=DELTA, seed=0, algorithm=algorithm)
    )
    rate = result.queries / seconds
    loop_rates = LOOP_POINTS / timed(lambda: oracle_loop(f, n))[1], LOOP_POINTS / timed(lambda: python_loop(f, n))[1]
    return [
        algorithm,
        f"{n:,}, {sparsity}, 1/{2**bits}",
        result.polynomial.distance(f),
        f"{result.queries:,}",
        f"{ALGORITHMS[algorithm].cost(Task(n, sparsity, None, epsilon, DELTA)).worst:,}",
        f"{result.rounds:,}",
        duration(seconds),
        f"{rate:,.0f}",
        *(f"{rate / loop:.1f}× {loop:,.0f}" for loop in loop_rates),
    ]


def without_memory(f: Box, *, inner: ExactLearner, **goal: Any) -> Polynomial:
    """Lemmas 6 and 9 composed as they stand."""
    p = bounds.zero_projection_density(goal["sparsity"], goal["epsilon"])
    return reduce_degree(f, partial(reduce_variables, inner=inner), p=p, **goal)


def naming(learner: Callable[..., Polynomial], n: int) -> tuple[int, int]:
    """The queries spent on finding which variable the box is, and how many hashes show it."""
    box, shown = Oracle.of(Polynomial([(n - 1,)]), n), []

    def uncounted(hashed: Box, **_: object) -> Polynomial:
        before = box.queries
        shown.append(learn_literal(hashed))
        box.queries = before
        return shown[-1]

    learner(box, sparsity=1, epsilon=1 / 2, delta=DELTA, source=Source(0), inner=uncounted)
    return box.queries, sum(map(bool, shown))


def search_costs() -> Iterator[list[object]]:
    for bits in (12, 14, 16, 18):
        (once, sightings), (always, again) = (
            naming(learner, 2**bits) for learner in (learn_by_reductions, without_memory)
        )
        yield [f"2^{bits}", sightings, once, once - 3 * sightings, again, always]


if __name__ == "__main__":
    print(f"{machine()}\n")
    print_table(
        "The paper's learners on a batch box of s disjoint monomials of degree log(1/ε), at δ = 1/3",
        [
            *("algorithm", "n, s, ε", "error", "queries", "worst case", "rounds", "time", "queries a second"),
            *("against one point at a time", "against a bare Python loop"),
        ],
        (end_to_end(*case) for case in [("theorem-4", 100, 2, 2), ("theorem-6", 1000, 4, 4)]),
    )
    print_table(
        "Queries to name the one relevant variable (s = 1, ε = 1/2; Lemma 11's queries left out)",
        [
            "n",
            *("Theorem 4: hashes that show it", "queries", "of which the search"),
            *("Lemmas 6 and 9 unchanged: hashes that show it", "queries"),
        ],
        search_costs(),
    )
