"""The paper's two main learners end to end, and what Theorem 4 pays to find a variable as n grows."""

import random
from collections.abc import Iterator

from measure import duration, machine, print_table, timed

from learner import Oracle, Polynomial, Source, learn
from learner.paper import ALGORITHMS, learn_by_reductions
from learner.task import Task
from specs.paper.theorem_4.search import search_without_memory, searching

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


def search_costs() -> Iterator[list[object]]:
    for bits in (12, 14, 16, 18):
        (once, sightings), (always, again) = (
            searching(learner, 2**bits, seed=0) for learner in (learn_by_reductions, search_without_memory)
        )
        yield [f"2^{bits}", len(sightings), once, once - 3 * len(sightings), len(again), always]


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
