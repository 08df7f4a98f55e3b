"""The default learner's queries on whole boxes: many outputs, dear rounds, noise, dense boxes and one wrong answer.

Figures are medians over fresh seeds at δ = 0.01, with every query counted. Name sections to run only those.
"""

import logging
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

import circuits
import numpy as np
from circuits import circuit_of, hash_bits
from measure import print_table, run_sections
from rounds import Circuit, ascon, crc32, keccak, simon64, trivium
from targets import random_polynomial

from learner import Oracle, OracleError, Polynomial, Result, Source, learn
from learner.paper.lower_bounds import counting_bound
from specs.adaptive.boxes import glitching

Row = list[object]
quietly = partial(learn, progress=False)


def random_circuit(n: int, sparsity: int, degree: int, outputs: int) -> Circuit:
    return circuit_of([random_polynomial(n, sparsity, degree, random.Random()) for _ in range(outputs)], n)


# Each with what is promised: the largest sparsity and degree of its outputs.
CIPHERS = {
    "CRC-32 over 64 bytes": (crc32(64), "d"),
    "a round of Ascon": (ascon(1), "d"),
    "a round of Keccak-200": (keccak(200, 1), "d"),
    "a round of Keccak-1600": (keccak(1600, 1), "d"),
    "3 rounds of Simon64": (simon64([1, 2, 3]), "d"),
    "Trivium's state after 100 rounds": (trivium(100), ""),
    "32 random outputs": (random_circuit(1000, 64, 6, 32), "sd"),
}
OTHERS = {
    "a round of Xoodoo": circuits.XOODOO,
    "2 rounds of Gimli": circuits.gimli(2),
    "a round of PRESENT": circuits.present(1),
    "2 rounds of PRESENT": circuits.present(2),
    "2 rounds of GIFT-64": circuits.gift(2),
    "2 rounds of SKINNY-64": circuits.skinny(2),
    "16 S-boxes of AES": circuits.AES_SBOXES,
    "a round of AES": circuits.AES,
    "4 Speck rounds on bytes, side by side": circuits.speck_like(8, 4),
    "6 multipliers of 5 bits": circuits.lanes(6, 5, lambda a, b: a * b),
    "8 comparators of 4 bits": circuits.lanes(8, 4, lambda a, b: (a < b) | (a == b) << 1),
    "a product in GF(2^32)": circuits.FIELD_PRODUCT,
    "a barrel shifter": circuits.BARREL_SHIFTER,
    "one of 8 words": circuits.multiplexer(3, 16),
    "a logic unit on 32 bits": Circuit(66, circuits.logic_unit),
    "a decoder to 32 lines": Circuit(40, circuits.decoder),
    "a corrector of Hamming's code": Circuit(40, circuits.hamming_corrector),
    "8 equal random outputs": circuit_of([random_polynomial(1000, 64, 6, random.Random())] * 8, 1000),
    "300 steps of an LFSR": circuits.shift_register(128, "x0 + x7 + x38 + x70 + x81 + x96", 300),
    "an address hash": Circuit(48, circuits.address_hash),
    "Σ, Ch and Maj of SHA-256": Circuit(192, circuits.sha256_logic),
    "3 layers of random gates": circuits.random_gates(200, 64, 3),
}


def promises_of(polynomials: Sequence[Polynomial], which: str) -> dict[str, int]:
    largest = {"sparsity": max(f.sparsity for f in polynomials), "degree": max(f.degree for f in polynomials)}
    return {name: value for name, value in largest.items() if name[0] in which}


def flipping(circuit: Circuit, rate: float) -> Oracle:
    flips = Source()
    return Oracle.from_batch(lambda x: (answers := circuit.evaluate(x)) ^ flips.bits(rate, *answers.shape), circuit.n)


class Runs:
    """Some runs on a circuit, which is as noisy as is promised."""

    def __init__(self, circuit: Circuit, promised: str, runs: int, **options: float) -> None:
        expected = circuit.polynomials()
        box = flipping(circuit, options["noise"]) if "noise" in options else circuit.oracle()
        results = [quietly(box, **promises_of(expected, promised), **options) for _ in range(runs)]
        self.queries = statistics.median_high(result.queries for result in results)
        self.rounds = statistics.median_high(result.rounds for result in results)
        self.cost = statistics.median_high(r.queries + options.get("round_cost", 0) * r.rounds for r in results)
        self.exact = f"{sum(result.polynomials == expected for result in results)}/{runs}"
        self.bound = counting_bound(circuit.n, *promises_of(expected, "sd").values())


def loop(polynomials: Sequence[Polynomial], n: int, promised: str) -> float:
    """The queries of `learn` on one output after another, estimated from four that are evenly spaced in size."""
    sample = sorted(polynomials, key=lambda f: f.sparsity)[len(polynomials) // 8 :: math.ceil(len(polynomials) / 4)]
    results = [quietly(f, n, **promises_of(polynomials, promised)) for f in sample]
    return len(polynomials) * statistics.mean(result.queries for result in results)


def interpolation(n: int, degree: int) -> int:
    """The queries of a script that is told the degree, and asks every point with at most so many ones."""
    return sum(math.comb(n, size) for size in range(degree + 1))


def times(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:,.0f}" if ratio < 1e5 else f"10^{math.log10(ratio):.0f}"


def box_row(name: str, circuit: Circuit, promised: str, runs: int) -> Row:
    expected = circuit.polynomials()
    s, d = promises_of(expected, "sd").values()
    ours, other = Runs(circuit, promised, runs), Runs(circuit, "" if promised else "d", 1)
    peers = loop(expected, circuit.n, promised), interpolation(circuit.n, d)
    return [
        *(name, f"{circuit.n:,}, {len(expected):,}, {s:,}, {d}", ", ".join(promised) or "nothing"),
        *(f"{ours.queries:,}", f"{ours.rounds:,}", times(ours.queries / ours.bound)),
        *(times(peer / ours.queries) for peer in peers),
        *(ours.exact, f"{other.queries:,}" + ", not exact" * (other.exact != "1/1")),
    ]


BOX_HEADER = [
    *("box", "n, outputs, s, d", "promised", "queries", "rounds", "÷ bound", "loop ÷ ours", "interpolation ÷ ours"),
    *("exact", "with the other promise"),
]


def ciphers() -> None:
    rows = (
        box_row(name, circuit, promised, 1 if circuit.n > 1000 else 5) for name, (circuit, promised) in CIPHERS.items()
    )
    print_table("All outputs", BOX_HEADER, rows)


def others() -> None:
    print_table("More boxes", BOX_HEADER, (box_row(name, circuit, "d", 1) for name, circuit in OTHERS.items()))


def beside_a_hash() -> None:
    def row(name: str, bits: int) -> Row:
        circuit = CIPHERS[name][0]
        box = Oracle.from_batch(lambda x: np.concatenate([circuit.evaluate(x), hash_bits(x, bits)], 1), circuit.n)
        results, alone = [quietly(box) for _ in range(3)], Runs(circuit, "", 3).queries
        queries = statistics.median_high(result.queries for result in results)
        right = sum(result.polynomials == circuit.polynomials() for result in results)
        return [name, bits, f"{queries:,}", times(queries / alone), f"{right}/3"]

    header = ["box", "bits of SHA-256", "queries", "÷ without them", "the rest exact"]
    rows = (row(name, bits) for name, bits in (("a round of Ascon", 1), ("3 rounds of Simon64", 32)))
    print_table("Outputs that are not sparse, with nothing promised", header, rows)


def _speck(state: int, rounds: int) -> int:
    """Rounds of Speck64 without their keys."""
    x, y = state % 2**32, state >> 32
    for _ in range(rounds):
        x = ((x >> 8 | x << 24) + y) % 2**32
        y = (y << 3 | y >> 29) % 2**32 ^ x
    return x | y << 32


# Each with its variables and outputs.
ARITHMETIC: dict[str, tuple[Callable[[int], int], int, int]] = {
    "a 32-bit adder": (lambda x: x % 2**32 + (x >> 32), 64, 33),
    "a 64-bit adder": (lambda x: x % 2**64 + (x >> 64), 128, 65),
    "a 32-bit subtractor": (lambda x: (x - (x >> 32)) % 2**32, 64, 32),
    "a round of Speck64": (partial(_speck, rounds=1), 64, 64),
    "a sum of three 32-bit words": (lambda x: (x + (x >> 32) + (x >> 64)) % 2**32, 96, 32),
    "a 16-bit multiplier": (lambda x: x % 2**16 * (x >> 16), 32, 32),
    "2 rounds of Speck64": (partial(_speck, rounds=2), 64, 64),
}


def arithmetic() -> None:
    def row(name: str, function: Callable[[int], int], n: int, outputs: int) -> Row:
        start = time.process_time()
        result = quietly(Oracle.from_int(function, n), outputs=outputs)
        seconds, largest = time.process_time() - start, max(f.sparsity for f in result.polynomials)
        return [name, f"{len(result.outputs)} of {outputs}", f"{largest:,}", f"{result.queries:,}", f"{seconds:.1f} s"]

    header = ["box", "outputs returned", "monomials of the largest", "queries", "CPU time"]
    print_table("Arithmetic, with nothing promised", header, (row(name, *box) for name, box in ARITHMETIC.items()))


def _one_and_many() -> Iterator[tuple[str, Circuit, str, int]]:
    yield "1 random output", random_circuit(1000, 64, 6, 1), "sd", 9
    yield "a bit of 3 rounds of Simon64", circuit_of(simon64([1, 2, 3]).polynomials()[40:41], 64), "d", 5
    for name in ("32 random outputs", "CRC-32 over 64 bytes", "a round of Ascon", "3 rounds of Simon64"):
        yield name, *CIPHERS[name], 3


def rounds() -> None:
    def rows() -> Iterator[Row]:
        for name, circuit, promised, runs in _one_and_many():
            plain = Runs(circuit, promised, runs)
            for rate in (10, 1000):
                ours = Runs(circuit, promised, runs, round_cost=rate)
                ratios = ours.cost / (ours.bound + rate), (plain.queries + rate * plain.rounds) / ours.cost
                figures = (f"{figure:,}" for figure in (rate, ours.queries, ours.rounds, ours.cost))
                yield [name, *figures, *map(times, ratios), ours.exact]

    header = ["box", "`round_cost`", "queries", "rounds", "cost", "÷ bound", "without the option ÷ ours", "exact"]
    print_table("Dear rounds", header, rows())


def votes(rate: float, bits: int) -> int:
    """How often to ask each point, so that the majority is right at so many bits except with probability 0.01."""

    def wrong(asks: int) -> float:
        return sum(math.comb(asks, k) * rate**k * (1 - rate) ** (asks - k) for k in range(asks // 2 + 1, asks + 1))

    return next(asks for asks in count(1, 2) if bits * wrong(asks) <= 0.01)


def noise() -> None:
    def rows() -> Iterator[Row]:
        for name, circuit, promised, runs in _one_and_many():
            clean, outputs = Runs(circuit, promised, runs).queries, len(circuit.polynomials())
            for rate in (0.01, 0.05):
                ours = Runs(circuit, promised, runs, noise=rate)
                capacity = 1 + rate * math.log2(rate) + (1 - rate) * math.log2(1 - rate)
                ratios = map(times, (ours.queries / clean, 1 / capacity))
                yield [name, f"{rate:.0%}", f"{ours.queries:,}", *ratios, votes(rate, clean * outputs), ours.exact]

    print_table("Noise", ["box", "noise", "queries", "÷ clean", "the limit", "voting", "exact"], rows())


DENSE: dict[str, tuple[Callable[[int], int], int, dict[str, float]]] = {
    "x == 0": (lambda x: x == 0, 16, {}),
    "x == 0, with `epsilon=0`": (lambda x: x == 0, 16, {"epsilon": 0}),
    "a 10-bit <": (lambda x: x & 1023 < x >> 10, 20, {}),
    "OR of 64 bits": (bool, 64, {}),
    "x == 0, wider": (lambda x: x == 0, 32, {}),
}


def dense() -> None:
    def row(name: str, function: Callable[[int], int], n: int, options: dict[str, float]) -> Row:
        result: Result = quietly(Oracle.from_int(function, n), **options)
        claim = "exact" if result.guarantee.exact else f"within {result.guarantee.epsilon}"
        share = times(result.queries / 2**n) if n <= 20 else ""
        return [name, n, f"{result.queries:,}", share, f"{result.polynomial.sparsity:,}", claim]

    header = ["box", "n", "queries", "÷ the table", "monomials", "claim"]
    print_table("Dense boxes", header, (row(name, *box) for name, box in DENSE.items()))


def glitchy_run(circuit: Circuit, at: int, garbled: slice, **options: float) -> tuple[int, bool]:
    """The queries of a run in which some outputs of one answer are wrong, and whether it ended as it should."""
    box = glitching(circuit.evaluate, circuit.n, at, garbled)
    try:
        is_right = quietly(box, **options).polynomials == circuit.polynomials()
    except OracleError as error:
        is_right = "not deterministic" in str(error)
    return box.queries, is_right


def wrong_answer() -> None:
    def row(name: str, circuit: Circuit, promised: str, round_cost: int) -> Row:
        options = {"seed": random.getrandbits(32), "round_cost": round_cost} | promises_of(
            circuit.polynomials(), promised
        )
        clean, outputs = glitchy_run(circuit, -1, slice(0), **options)[0], len(circuit.polynomials())
        places = [(random.randrange(clean), random.randrange(outputs)) for _ in range(15)]
        runs = [
            glitchy_run(circuit, at, some, **options) for at, j in places for some in (slice(j, j + 1), slice(None))
        ]
        ratios = sorted(asked / clean for asked, _ in runs)
        return [name, round_cost, times(ratios[15]), times(ratios[-1]), f"{sum(right for _, right in runs)}/30"]

    boxes = [
        ("1 random output, n = 200", random_circuit(200, 16, 4, 1), "sd"),
        ("8 random outputs, n = 200", random_circuit(200, 16, 4, 8), "sd"),
        ("3 rounds of Simon64", *CIPHERS["3 rounds of Simon64"]),
        ("8 comparators of 4 bits", OTHERS["8 comparators of 4 bits"], "d"),
    ]
    header = ["box", "`round_cost`", "median ÷ clean", "most ÷ clean", "right or reported"]
    print_table("One wrong answer", header, (row(*box, rate) for box in boxes for rate in (0, 100)))


if __name__ == "__main__":
    logging.getLogger("learner").setLevel(logging.ERROR)
    run_sections(ciphers, others, beside_a_hash, arithmetic, rounds, noise, dense, wrong_answer)
