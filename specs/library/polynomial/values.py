"""Evaluation and truth tables."""

import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Polynomial
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Sampled
from specs.claim import Part
from specs.library.polynomial.model import Listed, drawn, listings, model, require_same, table, value, with_calls
from specs.verdicts import Case, require


def _ones(row: Any) -> frozenset[int]:
    return frozenset(np.flatnonzero(row).tolist())


def evaluates(f: Listed, points: tuple[int, ...], *, evaluate: Procedure = Polynomial.evaluate) -> None:
    ours = Polynomial(f)
    rows = np.array([[point >> i & 1 for i in range(10)] for point in points], np.uint8).reshape(-1, 10)
    expected = [value(model(f), _ones(row)) for row in rows]
    for name, found in {
        "evaluate": evaluate(ours, rows).tolist(),
        "evaluate on int64": evaluate(ours, rows.astype(np.int64)).tolist(),
        "evaluate on one row": [evaluate(ours, row[None]).item() for row in rows],
        "at": [ours.at(point) for point in points],
        "a call": [ours(tuple(row)) for row in rows.tolist()],
        "a call on an array": [ours(row) for row in rows],
        "a call on a string": [ours("".join(map(str, row))) for row in rows.tolist()],
    }.items():
        require(found == expected, f"{name} gives {found}, not {expected}")
    if not ours.variables:
        require(ours(()) == value(model(f), frozenset()), "a constant is wrong at the point of length 0")


def _wide(n: int, sparsity: int, sizes: tuple[int, ...], m: int) -> tuple[Listed, Any]:
    """Monomials that reach x(n−1), and rows dense enough for large ones to matter, some ending in zeros."""
    variables = sorted({*range(min(n, 24)), n // 2, n - 9, n - 8, n - 1})
    f = ((n - 1,), *(monomial for monomial in drawn(variables, sparsity, sizes) if monomial != (n - 1,)))[:sparsity]
    rows = np.zeros((m, n), np.uint8)
    rows[:, variables] = np.random.PCG64(0).random_raw((m, len(variables))) % 8 > 0
    rows[1::3, 15:] = 0
    return f, rows


def large_batch(
    n: int,
    sparsity: int,
    sizes: tuple[int, ...],
    m: int,
    path: str,
    passes: int,
    *,
    evaluate: Procedure = Polynomial.evaluate,
) -> None:
    f, rows = _wide(n, sparsity, sizes, m)
    ours = Polynomial(f)
    found, calls = with_calls(lambda: evaluate(ours, rows))
    expected = sum(rows[:, list(monomial)].all(axis=1).astype(int) for monomial in f) % 2
    require(found.dtype == np.uint8 and np.array_equal(found, expected), "evaluate is wrong on some row")
    taken = next(name for name in ("_by_loop", "_by_packed_columns", "_by_columns") if calls[name])
    require((taken, calls["_by_columns"]) == (path, passes), f"the case takes {taken}, {calls['_by_columns']} times")


def large_batches(_: int) -> Iterator[Case]:
    mixed = (0, 1, 2, 7, 8, 15, 16, 20)
    for n, sparsity, sizes, m, path, passes in [
        (30, 16, mixed, 1, "_by_loop", 0),
        (30, 17, mixed, 1, "_by_columns", 1),
        (30, 16, mixed, 2, "_by_columns", 1),
        (30, 16, mixed, 0, "_by_columns", 1),
        (10**6, 40, mixed, 5, "_by_columns", 1),
        (30, 1, (1,), 16_384, "_by_columns", 1),
        (30, 1, (1,), 16_385, "_by_packed_columns", 5),
        (30, 40, mixed, 4096, "_by_packed_columns", 1),
        (30, 40, mixed[1:], 4097, "_by_packed_columns", 2),
        (30, 513, (20,), 3125, "_by_packed_columns", 1),  # with so many factors, a pass takes fewer rows
        (30, 513, (20,), 3126, "_by_packed_columns", 2),
    ]:
        yield {"n": n, "sparsity": sparsity, "sizes": sizes, "m": m, "path": path, "passes": passes}


def large_int(n: int, sparsity: int, by_masks: bool, *, at: Procedure = Polynomial.at) -> None:
    f, rows = _wide(n, sparsity, (0, 1, 2, 3, 9), 24)
    ours, expected = Polynomial(f), model(f)
    for ones in [frozenset[int](), frozenset([7]), frozenset([n + 70]), *map(_ones, rows)]:
        point = sum(1 << i for i in ones)
        require(at(ours, point) == value(expected, ones), f"at is wrong where the ones are {sorted(ones)}")
    _, calls = with_calls(lambda: at(ours, 0))
    require(bool(calls["_by_columns"]) != by_masks, "the case no longer takes the path that it is for")


def large_ints(_: int) -> Iterator[Case]:
    for n, sparsity, by_masks in (
        (64, 128, True),
        (64, 129, False),
        (4096, 9, True),
        (4097, 9, False),
        (10**5, 9, False),
    ):
        yield {"n": n, "sparsity": sparsity, "by_masks": by_masks}


def tables_convert(n: int, f: Listed, *, read: Procedure = Polynomial.from_truth_table) -> None:
    number = table(model(f), range(n))
    bits = f"{number:0{2**n}b}"[::-1]
    values = list(map(int, bits))
    require(Polynomial(f).truth_table(n).tolist() == values, f"the truth table is not {bits}")
    forms = [values, np.array(values), bits, str(values), "\n".join(bits), f"0b{bits[::-1]}"]
    for form in [*forms, f"0x{number:0{2**n // 4}X}"] if n >= 2 else forms:
        require_same(read(form), model(f), f"the polynomial of {form!r}")
    for form in number, hex(number), bits:
        require_same(read(form, n), model(f), f"the polynomial of {form!r}, given n,")


def large_table(n: int, *, read: Procedure = Polynomial.from_truth_table) -> None:
    f = drawn(range(n), 20, (0, 1, 5, n - 1))
    number = table(model(f), range(n))
    tracemalloc.start()
    try:
        found = read(number, n)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    require_same(found, model(f), "the polynomial of the table")
    require(peak <= 4 * 2**n, f"reading a table of {2**n} entries took {peak} bytes")


def small_tables(size: int) -> Iterator[Case]:
    for n in range(size + 1):
        monomials = [tuple(i for i in range(n) if mask >> i & 1) for mask in range(2**n)]
        for chosen in range(2**2**n):
            yield {"n": n, "f": tuple(monomial for i, monomial in enumerate(monomials) if chosen >> i & 1)}


_NO_CONSTANT = Control("the constant term is lost", evaluate=lambda f, rows: (f + f.at(0)).evaluate(rows))
_BACKWARDS = Control("a table read backwards", read=lambda *given: _reversed(Polynomial.from_truth_table(*given)))


def _reversed(f: Polynomial) -> Polynomial:
    return Polynomial.from_truth_table(f.truth_table(10)[::-1])


PARTS = [
    Part(
        "evaluation",
        "A call, `at` and `evaluate` all give the parity of the monomials that a point satisfies.",
        [
            Sampled(
                evaluates,
                given={
                    "f": listings(st.integers(0, 9)),
                    "points": st.lists(st.integers(0, 1023).map(lambda zeros: 1023 - zeros), max_size=6).map(tuple),
                },
                scope="10 variables, up to 6 monomials and 6 points",
                control=_NO_CONSTANT,
            )
        ],
    ),
    Part(
        "large-batches",
        "Each of the three ways to evaluate a batch is right, on both sides of the sizes at which they take over.",
        [
            Exhaustive(
                large_batch,
                cases=large_batches,
                size=ByProfile(1, 1, 1),
                scope="fixed cases of up to 16,385 rows, 513 monomials and 10^6 variables",
                control=_NO_CONSTANT,
                reference_only=True,
            )
        ],
    ),
    Part(
        "large-ints",
        "Both ways to evaluate at an int are right, on both sides of the sizes at which they take over.",
        [
            Exhaustive(
                large_int,
                cases=large_ints,
                size=ByProfile(1, 1, 1),
                scope="fixed polynomials of up to 129 monomials and 10^5 variables, each at 27 points",
                control=Control("only 64 bits are read", at=lambda f, point: f.at(point % 2**64)),
                reference_only=True,
            )
        ],
    ),
    Part(
        "tables",
        "`truth_table` lists the values, and `from_truth_table` inverts it from a list, an array, text or a number.",
        [
            Exhaustive(
                tables_convert,
                cases=small_tables,
                size=ByProfile(3, 3, 4),
                scope="every polynomial of up to {size} variables",
                control=_BACKWARDS,
            ),
            Sampled(
                tables_convert,
                given=st.integers(4, 10).flatmap(
                    lambda n: st.fixed_dictionaries({"n": st.just(n), "f": listings(st.integers(0, n - 1))})
                ),
                scope="4 to 10 variables, up to 6 monomials",
                control=_BACKWARDS,
            ),
        ],
    ),
    Part(
        "large-tables",
        "The large table of a sparse polynomial is read in at most 4 bytes of memory for each entry.",
        [
            Exhaustive(
                large_table,
                cases=lambda size: ({"n": n} for n in range(16, size + 1)),
                size=ByProfile(17, 20, 24),
                scope="one polynomial for each n from 16 to {size}",
                control=Control("0 and 1 exchanged", read=lambda *given: Polynomial.from_truth_table(*given) + 1),
                reference_only=True,
            )
        ],
    ),
]
