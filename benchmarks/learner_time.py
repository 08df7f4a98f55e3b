"""The default learner's own time and memory, and the time from a Python box to its polynomial.

Own time is that of `learn` less the time inside the box. Run it where the `benchmark` extra is installed to
include Sage's BRiAl. Name sections to run only those.
"""

import importlib.util
import random
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial, reduce
from itertools import product
from multiprocessing import get_context
from operator import or_
from pathlib import Path
from typing import Any

from measure import duration, median_seconds, print_table, run_sections, timed
from targets import random_polynomial

from learner import Oracle, Polynomial, learn
from specs.support.ciphers import HITAG2

Row = list[object]


def python_box(f: Polynomial) -> Callable[[tuple[int, ...]], int]:
    """f as someone would type it: `lambda x: x[3] & x[7] ^ …`."""
    return eval("lambda x: " + " ^ ".join(" & ".join(f"x[{i}]" for i in monomial) for monomial in f.monomials))


class Stopwatch:
    """A box that adds up the time spent inside it."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function, self.seconds = function, 0.0

    def __call__(self, x: Any) -> Any:
        start = time.perf_counter()
        answer = self._function(x)
        self.seconds += time.perf_counter() - start
        return answer


def peak() -> int:
    """In MiB, on Linux. The peak that `resource` gives would include the parent's."""
    return int(Path("/proc/self/status").read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) >> 10


def alone(row: Callable[..., Row], *arguments: object) -> Row:
    """In a process of its own, so that the peak memory is that row's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(row, *arguments).result()


def own_seconds(n: int, s: int, d: int) -> tuple[float, int]:
    """Of one run on a fresh target, and its queries."""
    box = Stopwatch(random_polynomial(n, s, d, random.Random()).at)
    result, seconds = timed(lambda: learn(Oracle.from_int(box, n), sparsity=s, degree=d, progress=False))
    return seconds - box.seconds, result.queries


def against_one_call() -> Iterator[Row]:
    boxes = [python_box(random_polynomial(100, 16, 4, random.Random())) for _ in range(31)]
    points = [tuple(random.choices((0, 1), k=100)) for _ in range(2000)]
    call = median_seconds(lambda box: list(map(box, points)), boxes) / len(points)
    for name, promise in (("s and d", {"sparsity": 16, "degree": 4}), ("nothing", {})):
        runs = [timed(lambda box=box, promise=promise: learn(box, 100, progress=False, **promise)) for box in boxes]
        own = statistics.median(seconds / result.queries for result, seconds in runs) - call
        yield [name, duration(call), duration(own), f"{own / call:.1f}"]


def random_row(n: int, s: int, d: int, runs: int) -> Row:
    seconds, queries = sorted(own_seconds(n, s, d) for _ in range(runs))[runs // 2]
    return [f"{n:,}, {s:,}, {d}", f"{queries:,}", duration(seconds), duration(seconds / queries), peak()]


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


def carry(x: int, bits: int) -> int:
    return (x % (1 << bits) + (x >> bits) % (1 << bits)) >> bits


# Each with its n and its promises.
REAL: dict[str, tuple[Callable[[int], int], int, dict[str, int]]] = {
    "parity plus the AND of all": (lambda x: x.bit_count() & 1 ^ (x.bit_count() == 2000), 2000, {}),
    "Hitag2's filter": (HITAG2.function, 48, {}),
    "the carry of a 13-bit sum": (partial(carry, bits=13), 64, {}),
    "equality of 10-bit words": (lambda x: x & 1023 == x >> 10 & 1023, 64, {"sparsity": 10**5}),
    "the carry of an 11-bit sum": (partial(carry, bits=11), 5000, {}),
    "bit 7 of an 8-bit product": (lambda x: (x & 255) * (x >> 8 & 255) >> 7 & 1, 64, {}),
    "bit 16 of a 16-bit square": (lambda x: (x & 0xFFFF) ** 2 >> 16 & 1, 64, {}),
    "majority of 15": (lambda x: (x & 0x7FFF).bit_count() > 7, 100, {}),
    "x == 0": (lambda x: x == 0, 16, {}),
    "a 10-bit <": (lambda x: x & 1023 < x >> 10, 20, {}),
    "OR of 64 bits": (bool, 64, {}),
}


REAL_HEADER = ["box", "n", "monomials", "queries", "own time", "per query", "peak MiB"]


def sliced_box(f: Polynomial) -> Callable[[int], int]:
    """A quick box for many monomials in few variables: a long run would otherwise be all box."""
    holders = dict.fromkeys(f.variables, 0)
    for place, monomial in enumerate(f.monomials):
        for variable in monomial:
            holders[variable] |= 1 << place
    return lambda x: (f.sparsity - reduce(or_, (h for v, h in holders.items() if not x >> v & 1), 0).bit_count()) % 2


def ciphers() -> Iterator[tuple[str, Polynomial, int]]:
    """The largest output of each that has fewer than 40,000 monomials."""
    from circuits import present, skinny
    from rounds import ascon, trivium

    for name, circuit in (
        ("2 rounds of SKINNY-64", skinny(2)),
        ("2 rounds of PRESENT", present(2)),
        ("2 rounds of Ascon", ascon(2)),
        ("330 rounds of Trivium", trivium(330)),
    ):
        outputs = (f for f in circuit.polynomials() if f.sparsity < 40_000)
        yield f"a bit of {name}", max(outputs, key=lambda f: f.sparsity), circuit.n


def cipher_row(name: str, f: Polynomial, n: int) -> Row:
    return timed_row(name, sliced_box(f), n, {})


def real_row(name: str) -> Row:
    return timed_row(name, *REAL[name])


def timed_row(name: str, function: Callable[[int], int], n: int, promises: dict[str, int]) -> Row:
    box = Stopwatch(function)
    result, seconds = timed(lambda: learn(Oracle.from_int(box, n), progress=False, **promises))
    own, sizes = seconds - box.seconds, (n, result.polynomial.sparsity, result.queries)
    return [name, *(f"{size:,}" for size in sizes), duration(own), duration(own / result.queries), peak()]


def outputs_row(name: str) -> Row:
    from whole_boxes import CIPHERS, OTHERS, promises_of

    circuit, promised = CIPHERS[name] if name in CIPHERS else (OTHERS[name], "d")
    box, options = Stopwatch(circuit.evaluate), promises_of(circuit.polynomials(), promised)
    result, seconds = timed(lambda: learn(Oracle.from_batch(box, circuit.n), progress=False, **options))
    own = seconds - box.seconds
    return [name, duration(seconds), duration(own), duration(own / result.queries / len(result.outputs)), peak()]


def one_call() -> None:
    header = ["promised", "one call of the box", "own time per query", "ratio"]
    print_table("Own time against a 16-term Python box, n = 100", header, against_one_call())


def growing() -> None:
    sizes = [(10**k, 16, 4, 3 if k > 4 else 9) for k in range(2, 7)]
    sizes += [(1000, 10**k, 4, 1 if k > 3 else 5) for k in range(2, 5)]
    header = ["n, s, d", "queries", "own time", "per query", "peak MiB"]
    print_table("Growing n, and growing s", header, (alone(random_row, *size) for size in sizes))


def real() -> None:
    print_table("Large and dense targets", REAL_HEADER, (alone(real_row, name) for name in REAL))


def cipher_bits() -> None:
    print_table("One output of a cipher", REAL_HEADER, (alone(cipher_row, *cipher) for cipher in ciphers()))


def outputs() -> None:
    from whole_boxes import CIPHERS  # late, since its circuits would count towards every peak

    names = [*CIPHERS, "2 rounds of Gimli", "2 rounds of PRESENT", "a round of AES"]
    header = ["box", "in all", "own time", "per query and output", "peak MiB"]
    print_table("Several outputs", header, (alone(outputs_row, name) for name in names))


def tables() -> None:
    header = ["method", "time", "times learn with the promises", "times learn without"]
    print_table("From a Python box to its polynomial, n = 20, s = 16, d = 5", header, box_to_polynomial())


if __name__ == "__main__":
    run_sections(one_call, growing, real, cipher_bits, outputs, tables)
