"""How many queries the default learner takes, with everything counted: medians over fresh seeds at δ = 0.01."""

import hashlib
import random
import statistics
import zlib
from collections.abc import Callable, Iterator
from functools import partial

from measure import print_table, run_sections
from targets import HARD_FAMILIES, UNTUNED, int_box, random_polynomial

from learner import BudgetError, Oracle, Polynomial, PromiseError, Result, learn
from learner.adaptive.stop import plan_stop_test
from learner.paper.lower_bounds import counting_bound
from learner.task import Task
from specs.support.ciphers import GRAIN_128A, GRAIN_V1, HITAG2, TRIVIUM

Row = list[object]


def median(values: Iterator[float]) -> str:
    return f"{statistics.median(values):,.0f}"


def last_test(result: Result, n: int, sparsity: int | None, degree: int | None, epsilon: float) -> int:
    """The draws of a first stop test. What a failed test adds to that is counted as search."""
    return plan_stop_test(Task(n, sparsity, degree, epsilon, 0.01), result.polynomial.sparsity, 1).draws


def random_row(n: int, s: int, d: int, runs: int) -> Row:
    targets = [random_polynomial(n, s, d, random.Random()) for _ in range(runs)]
    results = [learn(int_box(f, n), sparsity=s, degree=d, progress=False) for f in targets]
    bound, test = counting_bound(n, s, d), last_test(results[0], n, s, d, 0.001)
    queries = statistics.median(result.queries for result in results)
    exact = sum(result.polynomial == f for result, f in zip(results, targets, strict=True))
    rounds = median(result.rounds for result in results)
    ratio = f"{(queries - test) / bound:.3f}"
    return [f"{n:,}, {s:,}, {d}", f"{bound:,.0f}", f"{queries:,.0f}", f"{test:,}", ratio, rounds, f"{exact}/{runs}"]


def box_row(
    name: str,
    box: Oracle,
    right: Callable[[Polynomial], bool],
    runs: int,
    sparsity: int | None = None,
    degree: int | None = None,
    epsilon: float = 0.001,
) -> Row:
    results = [
        learn(box, sparsity=sparsity, degree=degree, epsilon=epsilon if degree is None else None, progress=False)
        for _ in range(runs)
    ]
    promised = ", ".join(f"{key} = {value}" for key, value in (("s", sparsity), ("d", degree)) if value) or "nothing"
    return [
        name,
        box.n,
        promised,
        median(result.queries for result in results),
        median(last_test(result, box.n, sparsity, degree, epsilon) for result in results),
        median(result.rounds for result in results),
        f"{sum(right(result.polynomial) for result in results)}/{runs}",
    ]


def crc_bit(x: int) -> int:
    return zlib.crc32(x.to_bytes(64, "little")) & 1


def real_boxes() -> Iterator[Row]:
    for cipher, runs in ((GRAIN_V1, 31), (GRAIN_128A, 31), *((cube, 3) for cube in TRIVIUM)):
        yield box_row(cipher.name, cipher.oracle(), cipher.polynomial.__eq__, runs, cipher.sparsity, cipher.degree)
    zero = crc_bit(0)
    crc = Polynomial([()] * zero + [(i,) for i in range(512) if crc_bit(1 << i) != zero])
    yield box_row("a bit of crc32 over 64 bytes", Oracle.from_int(crc_bit, 512), crc.__eq__, 31, degree=1)
    relevant = [1, 2, 4, 5, 7, 11, 13, 14, 16, 20, 22, 25, 27, 28, 30, 32, 33, 42, 43, 45]
    points = [0]
    for variable in relevant:
        points += [point | 1 << variable for point in points]
    packed = Polynomial.from_truth_table(list(map(HITAG2.function, points)))
    hitag2 = Polynomial([relevant[i] for i in monomial] for monomial in packed.monomials)
    yield box_row(f"hitag2, {hitag2.sparsity:,} monomials", HITAG2.oracle(), hitag2.__eq__, 3)


def hard_boxes() -> Iterator[Row]:
    f = Polynomial([(0,), (1, 2, 3), range(10, 20), range(30, 55)])
    yield box_row("sizes 1, 3, 10 and 25 at ε = 2^-30", int_box(f, 100), f.__eq__, 3, sparsity=4, epsilon=2**-30)
    yield from family_rows(HARD_FAMILIES)


def family_rows(family: dict[str, tuple[Polynomial, int]]) -> Iterator[Row]:
    for name, (f, n) in family.items():
        yield box_row(f"{name}, {f.sparsity:,} monomials", Oracle.of(f, n), f.__eq__, 3 if f.sparsity > 500 else 9)


def failure_row(name: str, box: Oracle, runs: int, **promise: int) -> Row:
    errors = []
    for _ in range(runs):
        try:
            learn(box, progress=False, **promise)
        except (PromiseError, BudgetError) as error:
            errors.append(error)
    kinds = {"PromiseError" if isinstance(error, PromiseError) else "BudgetError" for error in errors}
    promised = ", ".join(f"{key} {value}" for key, value in promise.items()) or "nothing"
    queries = median(error.queries for error in errors) if errors else ""
    return [name, promised, f"{' or '.join(sorted(kinds))}, {len(errors)}/{runs}", queries]


def failures() -> Iterator[Row]:
    fresh = partial(random_polynomial, 100, degree=4, source=random.Random())
    yield failure_row("x0 + x1*…*x7", int_box(Polynomial([(0,), range(1, 8)]), 100), 15, degree=1)
    yield failure_row("9 monomials", int_box(fresh(9), 100), 15, sparsity=8)
    yield failure_row("20 monomials", int_box(fresh(20), 100), 15, sparsity=8)
    yield failure_row("majority of 101", Oracle.from_int(lambda x: x.bit_count() > 50, 101), 15, sparsity=8)
    yield failure_row("sliding window of 24, 64 monomials", Oracle.of(*UNTUNED["sliding window of 24"]), 5, sparsity=63)
    yield failure_row("OR of 64", Oracle.from_int(bool, 64), 5, degree=4)
    hash_bit = Oracle.from_int(lambda x: hashlib.sha256(x.to_bytes(32, "little")).digest()[0] & 1, 256)
    yield failure_row("a bit of SHA-256", hash_bit, 1)


HEADER = ["box", "n", "promised", "queries", "of which the stop test", "rounds", "exact"]


def random_targets() -> None:
    sizes = [(100, 16, 4, 101), (256, 256, 4, 11), (1000, 64, 6, 21), (10**4, 32, 8, 21), (10**5, 32, 6, 5)]
    print_table(
        "s random monomials of degree d, both promised",
        ["n, s, d", "counting bound", "queries", "of which the stop test", "search / bound", "rounds", "exact"],
        (random_row(*size) for size in sizes),
    )


def real() -> None:
    print_table("Real boxes", HEADER, real_boxes())


def hard() -> None:
    print_table("Hard families, on which the search was tuned", HEADER, hard_boxes())


def untuned() -> None:
    print_table("Boxes on which it was not tuned", HEADER, family_rows(UNTUNED))


def false_promises() -> None:
    print_table("Boxes that are not as promised", ["box", "promised", "ends in", "queries"], failures())


if __name__ == "__main__":
    run_sections(random_targets, real, hard, untuned, false_promises)
