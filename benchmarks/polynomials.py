"""The polynomial core beside SymPy and Sage's BRiAl. Needs the `benchmark` extra.

Every timed call gets operands that no earlier call has seen, so each is a first call: BRiAl's cache cannot
help it. Results are complete when the clock stops, and for each row one result of each peer is compared with
ours. SymPy is left out of the largest cases, where it is far behind BRiAl.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np
import sympy
from measure import duration, machine, median_seconds, print_table
from sage.crypto.boolean_function import BooleanFunction
from sage.rings.polynomial.pbori.pbori import BooleanPolynomialRing
from sympy.logic.boolalg import ANFform
from sympy.polys.rings import ring

from learner import Polynomial

RANDOM = random.Random(0)
Monomials = list[tuple[int, ...]]


@dataclass(frozen=True)
class Entry:
    """One library at one task. Only `run` is timed; `read` puts its result in our terms."""

    prepare: Callable[[Any], Any]
    run: Callable[[Any], Any]
    read: Callable[[Any], Any]


def same(value: Any) -> Any:
    return value


def sparse(n: int, s: int, d: int) -> Monomials:
    return list(Polynomial(RANDOM.sample(range(n), d) for _ in range(s)).monomials)


def dense(n: int) -> Monomials:
    return [m for size in range(n + 1) for m in combinations(range(n), size) if RANDOM.getrandbits(1)]


def text(monomials: Monomials) -> str:
    return str(Polynomial(monomials))


@cache
def brial_ring(n: int) -> Any:
    return BooleanPolynomialRing(n, "x")


def to_brial(monomials: Monomials, n: int) -> Any:
    """Built in halves, since BRiAl's parser recurses once for each term."""
    if len(monomials) <= 64:
        return brial_ring(n)(text(monomials))
    half = len(monomials) // 2
    return to_brial(monomials[:half], n) + to_brial(monomials[half:], n)


def from_brial(polynomial: Any) -> Polynomial:
    return Polynomial(monomial.iterindex() for monomial in polynomial)


@cache
def sympy_ring(n: int) -> Any:
    return ring(f"x:{n}", sympy.GF(2))[0]


def to_ring(monomials: Monomials, n: int) -> Any:
    return sympy_ring(n)({tuple(int(i in monomial) for i in range(n)): 1 for monomial in monomials})


def from_ring(polynomial: Any) -> Polynomial:
    return Polynomial([i for i, power in enumerate(powers) if power] for powers in polynomial)


def parsing(n: int) -> list[Entry]:
    in_brial = brial_ring(n)
    return [
        Entry(same, Polynomial.parse, same),
        Entry(same, in_brial, from_brial),
        Entry(same, sympy.parse_expr, Polynomial.from_sympy),
    ]


def arithmetic(n: int, operation: Callable[[Any], Any]) -> list[Entry]:
    """SymPy's sparse ring is spared the reduction x·x = x, which it lacks."""
    return [
        Entry(lambda pair: [Polynomial(f) for f in pair], operation, same),
        Entry(lambda pair: [to_brial(f, n) for f in pair], operation, from_brial),
        Entry(lambda pair: [to_ring(f, n) for f in pair], operation, from_ring),
    ]


def evaluation(n: int, set_up: bool) -> list[Entry]:
    """SymPy's fastest way is `lambdify` on NumPy columns. Its set-up and ours are both timed, or neither."""
    symbols = sympy.symbols(f"x:{n}")

    def ours(monomials: Monomials) -> Callable[[Any], Any]:
        f = Polynomial(monomials)
        if set_up:
            f.evaluate(np.zeros((2, n), np.uint8))
        return f.evaluate

    def in_sympy(monomials: Monomials) -> Callable[[Any], Any]:
        compiled = cache(partial(sympy.lambdify, [symbols], to_ring(monomials, n).as_expr(), "numpy"))
        if set_up:
            compiled()
        return lambda points: compiled()(points.T) & 1

    return [
        Entry(lambda job: (ours(job[0]), job[1]), lambda job: job[0](job[1]), list),
        Entry(
            lambda job: (to_brial(job[0], n), job[1].tolist()),
            lambda job: [job[0](*point) for point in job[1]],
            lambda values: list(map(int, values)),
        ),
        Entry(lambda job: (in_sympy(job[0]), job[1]), lambda job: job[0](job[1]), list),
    ]


def interpolation(n: int) -> list[Entry]:
    symbols = sympy.symbols(f"x:{n}")[::-1]
    return [
        Entry(same, Polynomial.from_truth_table, same),
        Entry(same, lambda table: BooleanFunction(table).algebraic_normal_form(), from_brial),
        Entry(same, lambda table: ANFform(symbols, table), Polynomial.from_sympy),
    ]


def substitution(n: int) -> list[Entry]:
    def in_brial(job: Any) -> Any:
        f, images = job
        return to_brial(f, n), {brial_ring(n).gen(i): to_brial(image, n) for i, image in images.items()}

    return [
        Entry(
            lambda job: (Polynomial(job[0]), {i: Polynomial(image) for i, image in job[1].items()}),
            lambda job: job[0].substitute(job[1]),
            same,
        ),
        Entry(in_brial, lambda job: job[0].subs(job[1]), from_brial),
    ]


def derivative(n: int, cube: tuple[int, ...]) -> list[Entry]:
    """BRiAl's division by a monomial drops the terms that it does not divide, which is the derivative."""
    divisor = to_brial([cube], n).lm()
    return [
        Entry(Polynomial, lambda f: f.derivative(*cube), same),
        Entry(lambda f: to_brial(f, n), lambda f: brial_ring(n)(f.set().divide(divisor)), from_brial),
    ]


def named_parsing(names: list[str]) -> list[Entry]:
    listed = ", ".join(names)
    return [
        Entry(same, lambda text: Polynomial.parse(text, names=listed), same),
        Entry(same, BooleanPolynomialRing(names=names), from_brial),
    ]


def weight(n: int) -> list[Entry]:
    """Sage counts the ones of the truth table."""
    return [
        Entry(Polynomial, lambda f: f.distance(Polynomial()), lambda share: share * 2**n),
        Entry(lambda f: to_brial(f, n), lambda f: sum(BooleanFunction(f).truth_table()), int),
    ]


def compare(
    task: str, entries: Sequence[Entry], make: Callable[[], Any], runs: int, with_sympy: bool = True
) -> list[str]:
    first, *jobs = (make() for _ in range(runs + 1))
    results, times = [], []
    for entry in entries if with_sympy else entries[:2]:
        results.append(entry.read(entry.run(entry.prepare(first))))  # also loads whatever loads on first use
        times.append(median_seconds(entry.run, [entry.prepare(job) for job in jobs]))
    if any(result != results[0] for result in results):
        raise SystemExit(f"the libraries disagree at: {task}")
    cells = [*map(duration, times), "not run"][:3]
    return [task, *cells, f"{min(times[1:]) / times[0]:.1f}"]


def rows() -> Iterator[list[str]]:
    for s, runs in (4, 101), (64, 11), (1000, 3):
        yield compare(f"parse, s = {s:,}", parsing(100), lambda s=s: text(sparse(100, s, 4)), runs, s < 1000)
    for name, operation, sizes, dense_n in (
        ("add", lambda pair: pair[0] + pair[1], [(4, 301), (64, 31), (5000, 7)], 14),
        ("multiply", lambda pair: pair[0] * pair[1], [(4, 301), (16, 31), (300, 7)], 10),
    ):
        for s, runs in sizes:
            make = lambda s=s: (sparse(100, s, 4), sparse(100, s, 4))  # noqa: E731
            yield compare(f"{name}, s = {s:,}", arithmetic(100, operation), make, runs)
        make = lambda n=dense_n: (dense(n), dense(n))  # noqa: E731
        yield compare(f"{name}, dense, n = {dense_n}", arithmetic(dense_n, operation), make, 7)
    points = np.random.default_rng(0)
    for s, m, runs in (4, 1, 21), (16, 10, 21), (16, 1000, 5), (256, 1000, 3), (16, 20_000, 3):
        make = lambda s=s, m=m: (sparse(100, s, 4), points.integers(0, 2, (m, 100), np.uint8))  # noqa: E731
        yield compare(f"evaluate, s = {s}, m = {m:,}", evaluation(100, set_up=False), make, runs)
        yield compare("the same, after set-up", evaluation(100, set_up=True), make, runs)
    for n, runs in (4, 101), (10, 5), (16, 3):
        make = lambda n=n: [RANDOM.getrandbits(1) for _ in range(2**n)]  # noqa: E731
        yield compare(f"truth table, random, n = {n}", interpolation(n), make, runs, n <= 10)
    make = lambda: Polynomial(sparse(20, 16, 5)).truth_table(20).tolist()  # noqa: E731
    yield compare("truth table, s = 16, n = 20", interpolation(20), make, 3, with_sympy=False)
    yield from operation_rows()


def operation_rows() -> Iterator[list[str]]:
    for s, runs in (64, 101), (5000, 7):
        make = lambda s=s: (sparse(100, s, 4), {i: [()] * (i % 2) for i in range(20)})  # noqa: E731
        yield compare(f"substitute 20 constants, s = {s:,}", substitution(100), make, runs, False)
        make = lambda s=s: (sparse(100, s, 4), {i: sparse(100, 4, 2) for i in range(5)})  # noqa: E731
        yield compare(f"substitute 5 quadratics, s = {s:,}", substitution(100), make, runs, False)
        make = lambda s=s: sparse(100, s, 4)  # noqa: E731
        yield compare(f"derivative by 2 variables, s = {s:,}", derivative(100, (30, 70)), make, runs, False)
    make = lambda: (sparse(100, 16, 4), sparse(100, 16, 4))  # noqa: E731
    ours, theirs, _ = arithmetic(100, lambda pair: pair[0] | pair[1])
    theirs = replace(theirs, run=lambda pair: pair[0] * pair[1] + pair[0] + pair[1])
    yield compare("OR, s = 16", [ours, theirs], make, 31, False)
    names = [f"{family}{i}" for family in "kv" for i in range(50)]
    make = lambda: Polynomial(sparse(100, 1000, 4)).to_text(names)  # noqa: E731
    yield compare("parse with names, s = 1,000", named_parsing(names), make, 3, False)
    yield compare("distance, quadratic, s = 80, n = 16", weight(16), lambda: sparse(16, 80, 2), 3, False)


if __name__ == "__main__":
    print(f"{machine()}. Unless a row says otherwise, n = 100 and monomials have degree 4.\n")
    print_table("The polynomial core", ["Task", "sparsepoly", "BRiAl", "SymPy", "Faster peer ÷ ours"], rows())
