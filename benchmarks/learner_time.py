"""The default learner's own time and memory, and the time from a Python box to its polynomial.

Own time is that of `learn` less the time inside the box. Run it where the `benchmark` extra is installed to
include Sage's BRiAl.
"""

import importlib.util
import random
import resource
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from typing import Any

from measure import duration, machine, median_seconds, print_table, timed
from targets import random_polynomial

from learner import Oracle, Polynomial, learn

Row = list[object]


def python_box(f: Polynomial) -> Callable[[tuple[int, ...]], int]:
    """f as someone would type it: `lambda x: x[3] & x[7] ^ …`."""
    return eval("lambda x: " + " ^ ".join(" & ".join(f"x[{i}]" for i in monomial) for monomial in f.monomials))


def own_seconds(n: int, s: int, d: int) -> tuple[float, int]:
    """Of one run on a fresh target, and its queries."""
    f = random_polynomial(n, s, d, random.Random())
    inside = 0.0

    def box(x: int) -> int:
        nonlocal inside
        start = time.perf_counter()
        answer = f.at(x)
        inside += time.perf_counter() - start
        return answer

    result, seconds = timed(lambda: learn(Oracle.from_int(box, n), sparsity=s, degree=d, progress=False))
    return seconds - inside, result.queries


def against_one_call() -> Iterator[Row]:
    boxes = [python_box(random_polynomial(100, 16, 4, random.Random())) for _ in range(31)]
    points = [tuple(random.choices((0, 1), k=100)) for _ in range(2000)]
    call = median_seconds(lambda box: list(map(box, points)), boxes) / len(points)
    for name, promise in (("s and d", {"sparsity": 16, "degree": 4}), ("nothing", {})):
        runs = [timed(lambda box=box, promise=promise: learn(box, 100, progress=False, **promise)) for box in boxes]
        own = statistics.median(seconds / result.queries for result, seconds in runs) - call
        yield [name, duration(call), duration(own), f"{own / call:.1f}"]


def measured(n: int, s: int, d: int, runs: int) -> tuple[float, int, int]:
    seconds, queries = sorted(own_seconds(n, s, d) for _ in range(runs))[runs // 2]
    return seconds, queries, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def scaling(sizes: list[tuple[int, int, int, int]]) -> Iterator[Row]:
    before: tuple[float, float] | None = None
    for n, s, d, runs in sizes:
        # A process for each size, so that the peak memory is that size's own.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, queries, mebibytes = process.submit(measured, n, s, d, runs).result()
        each = seconds / queries
        in_all, per_query = (f"{seconds / before[0]:.1f}", f"{each / before[1]:.1f}") if before else ("", "")
        yield [f"{n:,}, {s:,}, {d}", f"{queries:,}", duration(seconds), in_all, duration(each), per_query, mebibytes]
        before = seconds, each


def table_of(box: Callable[[tuple[int, ...]], int]) -> list[int]:
    # The quickest way to fill it. The variables come out in reverse order, which costs the peers nothing here.
    return list(map(box, product((0, 1), repeat=20)))


def peers() -> dict[str, Callable[[list[int]], Any]]:
    from sympy import symbols
    from sympy.logic.boolalg import ANFform

    found: dict[str, Callable[[list[int]], Any]] = {"SymPy": lambda table: ANFform(symbols("x:20"), table)}
    if importlib.util.find_spec("sage"):
        from sage.crypto.boolean_function import BooleanFunction

        found["Sage (BRiAl)"] = lambda table: BooleanFunction(table).algebraic_normal_form()
    return found


def box_to_polynomial() -> Iterator[Row]:
    boxes = [python_box(random_polynomial(20, 16, 5, random.Random())) for _ in range(21)]
    ours = median_seconds(lambda box: learn(box, 20, sparsity=16, degree=5, progress=False), boxes)
    unaided = median_seconds(lambda box: learn(box, 20, progress=False), boxes)
    yield ["learn, s and d promised", duration(ours), "", ""]
    yield ["learn, nothing promised", duration(unaided), "", ""]
    for name, convert in peers().items():
        seconds = median_seconds(
            lambda box, convert=convert: convert(table_of(box)), boxes[: 1 if name == "SymPy" else 3]
        )
        yield [f"a table, then {name}", duration(seconds), f"{seconds / ours:,.0f}", f"{seconds / unaided:,.0f}"]


if __name__ == "__main__":
    print(machine(), end="\n\n")
    print_table(
        "Own time against a 16-term Python box, n = 100",
        ["promised", "one call of the box", "own time per query", "ratio"],
        against_one_call(),
    )
    header = ["n, s, d", "queries", "own time", "times the row above", "per query", "times the row above", "peak MiB"]
    print_table("Growing n", header, scaling([(10**k, 16, 4, 3 if k > 4 else 9) for k in range(2, 7)]))
    print_table("Growing s", header, scaling([(1000, 10**k, 4, 1 if k > 3 else 5) for k in range(1, 5)]))
    print_table(
        "From a Python box to its polynomial, n = 20, s = 16, d = 5",
        ["method", "time", "times learn with the promises", "times learn without"],
        box_to_polynomial(),
    )
