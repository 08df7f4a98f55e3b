"""Each way to multiply, evaluate and measure is right, on both sides of the sizes at which it takes over."""

import sys
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from learner import Polynomial
from learner.polynomial import WorkLimitError
from specs.library.polynomial.algebra import large_products
from specs.library.polynomial.model import drawn, model, require_same, share_of_ones, table
from specs.library.polynomial.values import large_batches, large_ints

MIXED = (0, 1, 2, 7, 8, 15, 16, 20)


def with_calls(action):
    """The result, and how often each Python function was called. This shows which path a case takes."""
    frames = set()  # a set, since a generator is entered many times

    def note(frame, event, _):
        if event == "call":
            frames.add(frame)

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        return action(), Counter(frame.f_code.co_name for frame in list(frames))
    finally:
        sys.setprofile(before)


@pytest.mark.parametrize(
    ("n", "left", "right", "sizes", "path", "passes"),
    [
        (30, 10, 20, (0, 1, 2, 5), "_by_pairs", 1),
        (30, 3, 67, (0, 1, 2, 5), "_unions", 1),
        (3, 8, 8, (0, 1, 2, 3), "_by_pairs", 1),
        (7, 67, 3, (0, 1, 2, 3, 4), "_by_tables", 1),
        (13, 16, 16, (1, 2, 5), "_by_tables", 1),
        (13, 15, 17, (1, 2, 5), "_unions", 1),
        (40, 1, 250, (0, 3, 7, 8, 20), "_by_arrays", 1),
        (40, 250, 1, (9, 16, 2, 0), "_by_arrays", 1),
        (40, 16, 16, (1, 7, 8, 15, 16, 31, 32), "_unions", 16),  # four classes of size on each side
        (24, 30, 30, (0, 1, 2), "_unions", 1),
        (24, 257, 256, (2, 3), "_unions", 2),  # too many pairs for one pass
        (24, 256, 256, (2, 3), "_unions", 1),
    ],
)
def test_products(n, left, right, sizes, path, passes):
    _, calls = with_calls(lambda: large_products(n, left, right, sizes))
    assert calls[path] == passes


@pytest.mark.parametrize(
    ("n", "sparsity", "sizes", "m", "path", "passes"),
    [
        (30, 16, MIXED, 1, "_by_loop", 0),
        (30, 17, MIXED, 1, "_by_columns", 1),
        (30, 16, MIXED, 2, "_by_columns", 1),
        (30, 16, MIXED, 0, "_by_columns", 1),
        (10**6, 40, MIXED, 5, "_by_columns", 1),
        (30, 1, (1,), 16_384, "_by_columns", 1),
        (30, 1, (1,), 16_385, "_by_packed_columns", 5),
        (30, 40, MIXED, 4096, "_by_packed_columns", 1),
        (30, 40, MIXED[1:], 4097, "_by_packed_columns", 2),
        (30, 513, (20,), 3125, "_by_packed_columns", 1),  # with so many factors, a pass takes fewer rows
        (30, 513, (20,), 3126, "_by_packed_columns", 2),
    ],
)
def test_batches(n, sparsity, sizes, m, path, passes):
    _, calls = with_calls(lambda: large_batches(n, sparsity, sizes, m))
    taken = next(name for name in ("_by_loop", "_by_packed_columns", "_by_columns") if calls[name])
    assert (taken, calls["_by_columns"]) == (path, passes)


def test_an_entry_that_is_not_read_may_be_anything_in_a_large_batch():
    rows = np.random.default_rng(0).integers(0, 2, (16_384, 4), np.uint8)
    rows[:, 1] = 7
    assert np.array_equal(Polynomial([(0, 2), (3,)]).evaluate(rows), rows[:, 0] & rows[:, 2] ^ rows[:, 3])


@pytest.mark.parametrize(
    ("n", "sparsity", "by_masks"),
    [(64, 128, True), (64, 129, False), (4096, 9, True), (4097, 9, False), (10**5, 9, False)],
)
def test_ints(n, sparsity, by_masks):
    _, calls = with_calls(lambda: large_ints(n, sparsity))
    assert bool(calls["_by_columns"]) != by_masks


@pytest.mark.parametrize("n", range(16, 21))
def test_the_table_of_a_sparse_polynomial_is_read_in_four_bytes_an_entry(n):
    f = model(drawn(range(n), 20, (0, 1, 5, n - 1)))
    number = table(f, range(n))
    tracemalloc.start()
    found = Polynomial.from_truth_table(number, n)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    require_same(found, f, "the polynomial of the table")
    assert peak <= 4 * 2**n


def _by_subsets(f):
    """The chance that an odd number of events occur, from the chances of their intersections."""
    chosen = (some for count in range(1, len(f) + 1) for some in combinations(f, count))
    return sum((Fraction((-2) ** (len(some) - 1), 2 ** len(set().union(*some))) for some in chosen), Fraction(0))


def _counted(f):
    return f, share_of_ones(model(f))


def _beside(f, g):
    p, q = share_of_ones(model(f)), share_of_ones(model(g))
    return f + g, p + q - 2 * p * q


def _few(f):
    return f, _by_subsets(f)


def _times(common, f):
    return tuple((*common, *monomial) for monomial in f), share_of_ones(model(f)) / 2 ** len(common)


# Each has its monomials and its share of ones, the path that it is for, and the steps that it takes today.
SHAPES = {
    "the largest table": (lambda: _counted(drawn(range(16), 16, (4,))), "to_table", 356),
    "just past a table": (lambda: _counted(drawn(range(16), 16, (3, *[4] * 15))), "_by_inclusion", 2716),
    "a few huge monomials": (lambda: _few(drawn(range(1200), 7, (600, 900, 5))), "_by_inclusion", 288),
    "a short tangle": (lambda: _counted(drawn(range(20), 14, (7,))), "_by_inclusion", 2016),
    "the longest short tangle": (lambda: _counted(drawn(range(20), 20, (9,))), "_by_inclusion", 5810),
    "just past short": (lambda: _counted(drawn(range(20), 21, (9,))), "_split", 10642),
    "just tangled enough": (lambda: _counted(drawn(range(22), 13, (4,), seed=38)), "_by_inclusion", 2354),
    "one cycle too few": (lambda: _counted(drawn(range(22), 15, (4,), seed=63)), "_split", 3953),
    "a loose tangle": (lambda: _counted(drawn(range(22), 20, (3,))), "_by_inclusion", 4906),
    "a tangle": (lambda: _counted(drawn(range(21), 60, (0, 1, 3, 4, 5))), "_split", 58171),
    "a common factor": (lambda: _times(range(30, 330), drawn(range(19), 50, (3, 4))), "_split", 12252),
    "two tangles": (
        lambda: _beside(drawn(range(19), 40, (4,)), drawn(range(20, 39), 50, (4,), seed=1)), "_split", 25669
    ),
    "a bent chain beside a cubic": (
        lambda: (((600, 601, 602), *((i, i + 1) for i in range(599))), Fraction(1, 2) - Fraction(3, 2**303)),
        "quadratic_bias", 1298,
    ),
    "a cubic chain": (
        lambda: _counted(tuple(tuple(range(i, i + 3)) for i in range(19))), "_by_inclusion", 208
    ),
    "many equal parts": (
        lambda: (((), *(range(i, i + 3) for i in range(0, 300, 3))), (1 + Fraction(3, 4) ** 100) / 2), "_solve", 100
    ),
    "a lone variable": (lambda: ((*drawn(range(60), 200, (4,)), (99,)), Fraction(1, 2)), "_solve", 100),
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_distances_take_the_recorded_work(shape):
    build, path, steps = SHAPES[shape]
    monomials, expected = build()
    f = Polynomial(monomials)
    found, calls = with_calls(lambda: f.distance(Polynomial(), work_limit=steps))
    assert found == expected
    assert calls[path]
    with pytest.raises(WorkLimitError):
        f.distance(Polynomial(), work_limit=steps - 1)


@pytest.mark.parametrize("seed", range(30))
def test_dense_quadratics_against_a_count(seed):
    f = drawn(range(18), 60 + 3 * seed, (2, 2, 2, 2, 1, 2, 2, 2, 2, 0), seed)
    assert Polynomial(f).distance(Polynomial(), work_limit=0) == share_of_ones(model(f))


@pytest.mark.parametrize(("n", "products"), [(40, 20), (41, 7), (200, 70)])
def test_a_quadratic_in_disguise_has_the_weight_of_its_dickson_form(n, products):
    bits = np.random.default_rng(n).integers(0, 2, (n, n + 1))
    # Unit triangular, and so independent.
    forms = [Polynomial([(i,), *((j,) for j in range(i) if bits[i, j])]) + bits[i, n] for i in range(n)]
    f = sum(forms[-2 * i - 1] * forms[-2 * i - 2] for i in range(products))
    assert f.sparsity > 200
    assert f.distance(Polynomial()) == Fraction(1, 2) - Fraction(1, 2 ** (products + 1))
    assert f.distance(Polynomial([()])) == Fraction(1, 2) + Fraction(1, 2 ** (products + 1))
    if 2 * products < n:
        assert f.distance(forms[0]) == Fraction(1, 2)


def test_a_dense_quadratic_beside_a_cubic_is_charged_for_its_masks():
    k = 300
    band = [(i, (i + step) % k) for i in range(k) for step in range(1, 11)]  # 6,000 factors
    f = Polynomial([*band, (k, k + 1, k + 2)])
    with pytest.raises(WorkLimitError):
        f.distance(Polynomial(), work_limit=k * k // 2)
    share = Polynomial(band).distance(Polynomial())
    assert f.distance(Polynomial(), work_limit=k * k) == share * Fraction(7, 8) + (1 - share) / 8


def test_a_long_sparse_quadratic_takes_no_masks():
    chain = Polynomial((i, i + 1) for i in range(19_999))
    found, calls = with_calls(lambda: chain.distance(Polynomial()))
    assert (found, calls["indicator"]) == (Fraction(1, 2) - Fraction(1, 2**10_001), 0)
