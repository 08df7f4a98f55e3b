"""Values, truth tables and distances."""

from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from learner import Polynomial
from learner.arguments import MAX_N
from learner.points import from_row
from learner.polynomial import core, quadratic, weight
from learner.polynomial import evaluation as evaluating
from learner.polynomial import tables as tabling
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.library.polynomial.model import (
    Listed,
    drawn,
    each_listing,
    listings,
    model,
    require_same,
    share_of_ones,
    sliding,
    table,
    value,
)
from specs.stating.scopes import SIZE, From, between, grid, several
from specs.stating.ways import exhaustive, sampled
from specs.support.sizes import Along, UpTo
from specs.verdicts import require

VALUES = Parts()
_NO_CONSTANT = Control("the constant term is lost", evaluate=lambda f, rows: (f + f.at(0)).evaluate(rows))
_INDEPENDENT = Control(
    "monomials taken to be independent",
    measure=lambda f, g: Fraction(1 - prod(1 - Fraction(2, 2 ** len(m)) for m in (f + g).monomials), 2),
)


def _ones(row: Any) -> frozenset[int]:
    return frozenset(np.flatnonzero(row).tolist())


@VALUES.statement(sampled(f=listings(between(0, 9)), zeros=several(between(0, 1023), 0, 6)), control=_NO_CONSTANT)
def evaluation(f: Listed, zeros: tuple[int, ...], *, evaluate: Procedure = Polynomial.evaluate) -> None:
    """A call, `at` and `evaluate` all give the parity of the monomials that a point satisfies."""
    ours, points = Polynomial(f), [1023 - each for each in zeros]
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


@VALUES.statement(
    exhaustive(grid(n=(30,), sparsity=(16, 513), sizes=[(0, 1, 2, 7, 8, 15, 16, 20)], m=(1, 5, 4097))),
    control=_NO_CONSTANT,
)
def large_batches(
    n: int, sparsity: int, sizes: tuple[int, ...], m: int, *, evaluate: Procedure = Polynomial.evaluate
) -> None:
    """So does `evaluate` on many rows, monomials or variables."""
    f, rows = _wide(n, sparsity, sizes, m)
    found = evaluate(Polynomial(f), rows)
    expected = sum(rows[:, list(monomial)].all(axis=1).astype(int) for monomial in f) % 2
    require(found.dtype == np.uint8 and np.array_equal(found, expected), "evaluate is wrong on some row")


@VALUES.statement(
    exhaustive(grid(n=(64, 4096, 10**5), sparsity=(9, 129))),
    control=Control("only 64 bits are read", at=lambda f, point: f.at(point % 2**64)),
)
def large_ints(n: int, sparsity: int, *, at: Procedure = Polynomial.at) -> None:
    """So does `at` on long ints."""
    f, rows = _wide(n, sparsity, (0, 1, 2, 3, 9), 24)
    ours, expected = Polynomial(f), model(f)
    for ones in [frozenset[int](), frozenset([7]), frozenset([n + 70]), *map(_ones, rows)]:
        point = sum(1 << i for i in ones)
        require(at(ours, point) == value(expected, ones), f"at is wrong where the ones are {sorted(ones)}")


@VALUES.statement(
    exhaustive(grid(n=(*(2**bits + 2 for bits in range(6, 24)), MAX_N))),
    control=Control("only 2^20 bits are read", at=lambda f, point: f.at(point % 2**2**20)),
)
def last_variables(n: int, *, at: Procedure = Polynomial.at) -> None:
    """Each of them tells the last variable from the one before it, up to the largest n of a box."""
    f, row = Polynomial([(0, n - 1)]), np.zeros(n, np.uint8)
    for variable, expected in (n - 2, 0), (n - 1, 1):
        row[[0, variable]] = 1
        found = [at(f, 1 | 1 << variable), f(row), *f.evaluate(np.broadcast_to(row, (2, n)))]
        require(found == [expected] * 4, f"where x0 and x{variable} are 1, {f} is {found}")


@VALUES.statement(
    exhaustive(Along(core, evaluating, n=UpTo(2**18), sparsity=UpTo(2**16 + 1), degree=UpTo(2**16 + 1), m=UpTo(2**20))),
    control=_NO_CONSTANT,
)
def any_size(
    n: int = 1, sparsity: int = 5, degree: int = 4, m: int = 8, *, evaluate: Procedure = Polynomial.evaluate
) -> None:
    """They agree with the definition where the monomials are runs of variables, at points with only a few zeros."""
    n = max(n, sparsity + degree)
    f, chance = Polynomial([*sliding(n, sparsity, degree), ()]), np.random.default_rng(0)
    used = sparsity + degree - 1
    rows = np.ones((m, n), np.uint8)
    rows[np.arange(m), n - 1 - chance.integers(used + 1, size=m)] = 0
    rows[::2, -1] = 0
    zeros = np.pad(1 - rows[:, n - used :], ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.uint8)
    expected = ((zeros[:, degree:] == zeros[:, :-degree]).sum(axis=1) + 1) % 2
    require(np.array_equal(evaluate(f, rows), expected), "evaluate is wrong on some row")
    for row, meant in zip(rows[-2:], expected[-2:], strict=True):
        require(f.at(from_row(row)) == f(row.tolist()) == evaluate(f, row[None])[0] == meant, "one value is wrong")


@VALUES.statement(
    exhaustive(grid(n=From(0), f=each_listing()), (3, 3, 4)),
    sampled(n=between(4, 10), f=listings(between(0, 9))),
    control=Control("a table read backwards", read=lambda values: Polynomial.from_truth_table(values[::-1])),
)
def tables(n: int, f: Listed, *, read: Procedure = Polynomial.from_truth_table) -> None:
    """`truth_table` lists the values, and `from_truth_table` inverts it."""
    f = tuple(tuple(i % n for i in monomial) for monomial in f)
    number = table(model(f), range(n))
    values = [number >> entry & 1 for entry in range(2**n)]
    require(Polynomial(f).truth_table(n).tolist() == values, f"the truth table is not {values}")
    require_same(read(values), model(f), "the polynomial of the table")


@VALUES.statement(
    exhaustive(Along(tabling, n=UpTo(21, least=3), sparsity=UpTo(2**9))),
    control=Control("a table read backwards", read=lambda values: Polynomial.from_truth_table(values[::-1])),
)
def large_tables(n: int = 11, sparsity: int = 3, *, read: Procedure = Polynomial.from_truth_table) -> None:
    """So they do on many variables or monomials."""
    f = drawn(range(n), min(sparsity, 2**n // 2), range(n, -1, -1))
    values = Polynomial(f).truth_table(n)
    require(from_row(values) == table(model(f), range(n)), "the truth table is wrong")
    require_same(read(values), model(f), "the polynomial of the table")


@VALUES.statement(exhaustive(Along(evaluating, n=UpTo(20, least=2))), control=_NO_CONSTANT)
def dense_values(n: int, *, evaluate: Procedure = Polynomial.evaluate) -> None:
    """`evaluate` is right on a polynomial with so many monomials that its table is quick to make."""
    chance = np.random.default_rng(0)
    masks = np.union1d(chance.integers(2**n, size=min(2**n, 300 + 2**n // 512)), [0])
    f = Polynomial([2 * i for i in range(n) if mask >> i & 1] for mask in masks.tolist())
    rows = (chance.integers(4, size=(200, 2 * n)) > 0).view(np.uint8)
    points = rows[:, ::2] @ (1 << np.arange(n))
    require(np.array_equal(evaluate(f, rows), (points[:, None] & masks == masks).sum(axis=1) % 2), "a value is wrong")


@VALUES.statement(
    sampled(f=listings(between(0, 17), sparsity=10), g=listings(between(0, 17), sparsity=10)), control=_INDEPENDENT
)
def distance(f: Listed, g: Listed, *, measure: Procedure = Polynomial.distance) -> None:
    """`distance` is the share of points at which two polynomials differ."""
    found, expected = measure(Polynomial(f), Polynomial(g)), share_of_ones(model(f) ^ model(g))
    require(isinstance(found, Fraction) and found == expected, f"the distance is {expected}, not {found}")


@VALUES.statement(exhaustive(grid(n=SIZE, f=each_listing(degree=2)), (4, 4, 5)), control=_INDEPENDENT)
def quadratic_distance(n: int, f: Listed, *, measure: Procedure = Polynomial.distance) -> None:
    """So it is for quadratics, where Dickson's form gives it."""
    distance(f, (), measure=measure)


@VALUES.statement(
    exhaustive(grid(n=(20,), sparsity=(14, 21, 60, 130), sizes=[(1, 2, 2, 2, 2, 2, 2), (0, 2, 2, 3), (3, 4), (9,)])),
    control=_INDEPENDENT,
)
def large_distances(n: int, sparsity: int, sizes: tuple[int, ...], *, measure: Procedure = Polynomial.distance) -> None:
    """So it is where many monomials are tangled."""
    distance(drawn(range(n), sparsity, sizes), (), measure=measure)


@VALUES.statement(
    exhaustive(Along(weight, quadratic, sparsity=UpTo(2**10), degree=UpTo(2**10))),
    control=Control("a float", measure=lambda f, g: Fraction(float(f.distance(g)))),
)
def long_distances(sparsity: int = 2, degree: int = 2, *, measure: Procedure = Polynomial.distance) -> None:
    """So it is, to the last digit, where many monomials or long ones share just one variable, and on a path."""
    f = Polynomial((0, *range(1 + j * degree, 1 + (j + 1) * degree)) for j in range(sparsity))
    expected = (1 - (1 - Fraction(2, 2**degree)) ** sparsity) / 4
    require(measure(f, Polynomial()) == expected, "the distance is wrong")
    # A path with an even number of variables is, in another basis, so many separate products.
    path = Polynomial((i, i + 1) for i in range(2 * sparsity - 1))
    require(measure(path, Polynomial()) == (1 - Fraction(1, 2**sparsity)) / 2, "the weight of a path is wrong")
