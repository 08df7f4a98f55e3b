"""The words for points, monomials and numbers."""

import random
from fractions import Fraction

import numpy as np
from flint import arb, ctx, fmpq

from learner import Oracle, Polynomial, points
from learner.arguments import MAX_N
from learner.paper import monomials, rounding, searches
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import among, between, listed
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.stand_ins import broken
from specs.verdicts import require

DATA = Parts()


@DATA.statement(
    sampled(n=log_uniform(MAX_N), seed=seeds, examples=(15, 100, 1000)),
    exhaustive(Along(points, searches, n=UpTo(MAX_N), weight=UpTo(2**20))),
    control=broken("the last variable is lost", points.support, lambda ones: ones[:-1]),
)
def points_(n: int = 1, weight: int = 5, seed: int = 0, *, support: Procedure = points.support) -> None:
    """A point and the set of its ones stand for each other, and `value` and `three_values` ask the box at it."""
    n = max(n, weight)
    ones = (*np.sort(np.random.default_rng(seed).choice(n - 1, weight - 1, replace=False)).tolist(), n - 1)
    a, top = points.indicator(ones, n), points.all_ones(n)
    require(a.shape == (n,) and np.count_nonzero(a) == weight and bool(a[list(ones)].all()), "`indicator` is wrong")
    require(support(a) == ones, "`support` does not undo `indicator`")
    require(top.shape == (n,) and bool((top == 1).all()), "`all_ones` is wrong")
    box = Oracle.of(Polynomial([ones]), n)
    answers = [searches.value(box, a), *searches.three_values(box, top ^ a, top, a)]
    require(answers == [1, 0, 1, 1] and box.queries <= 4, f"four points give {answers}, in {box.queries} queries")


@DATA.statement(
    exhaustive(Along(points, n=UpTo(2**20), rows=UpTo(2**17), start=UpTo(2**33))),
    control=broken("ints of 32 bits", points.from_rows, lambda ints: [x % 2**32 for x in ints]),
)
def rows_(n: int = 12, rows: int = 3, start: int = 0, *, from_rows: Procedure = points.from_rows) -> None:
    """Rows, ints and packed bytes stand for the same points, and `cube` lists them from any `start` on."""
    batch = np.random.default_rng(0).integers(2, size=(rows, n), dtype=np.uint8)
    batch[-1, -1] = 1
    packed = list(map(bytes, np.packbits(batch, 1, "little")))
    ints = [int.from_bytes(octets, "little") for octets in packed]
    require(from_rows(batch) == ints and points.from_row(batch[-1]) == ints[-1], "a row becomes another int")
    require(points.packed_rows(batch) == packed, "a row is packed wrongly")
    require(np.array_equal(points.to_rows(ints, n), batch), "`to_rows` is wrong")
    require(np.array_equal(points.to_row(ints[-1], n), batch[-1]), "`to_row` is wrong")
    width = (start + rows - 1).bit_length() or 1
    numbers = points.cube(width, start, rows) @ (1 << np.arange(width))
    require(numbers.tolist() == list(range(start, start + rows)), "`cube` is wrong")


@DATA.statement(
    sampled(n=log_uniform(MAX_N), sparsity=log_uniform(300), size=between(0, 12), seed=seeds, examples=(15, 100, 1000)),
    exhaustive(Along(monomials, n=UpTo(MAX_N), sparsity=UpTo(2**14), size=UpTo(2**14))),
    control=Control("a sum for the union", union=lambda g, h: g + h),
)
def monomials_(
    n: int = 1, sparsity: int = 9, size: int = 3, seed: int = 0, *, union: Procedure = monomials.union
) -> None:
    """`union`, `up_to` and `smallest_with` treat a polynomial as the set of its monomials."""
    chance, n = random.Random(seed), max(n, 2 * size + sparsity + 3)
    lengths = (max(size - 2 + j % 4, 0) for j in range(sparsity))
    terms = list({(*sorted(chance.sample(range(n - 1), length)), n - 1) for length in lengths})
    h, middle = Polynomial(terms), len(terms) // 2
    require(union(Polynomial(terms[: middle + 1]), Polynomial(terms[middle:])) == h, "`union` is wrong")
    small = monomials.up_to(h, size).monomials
    require(small <= set(terms) and all((term in small) == (len(term) <= size) for term in terms), "`up_to` is wrong")
    # This has just one smallest, which is the last in the order of indices.
    late = Polynomial([*((j, *range(n - size - 1, n)) for j in range(sparsity)), range(n - size - 1, n)])
    for g, variable in (h, chance.choice(chance.choice(terms))), (late, n - 1):
        smallest, holders = monomials.smallest_with(g, variable), [term for term in g.monomials if variable in term]
        require(smallest in holders and len(smallest) == min(map(len, holders)), "`smallest_with` is wrong")


def _ball(x: Fraction) -> arb:
    return arb(fmpq(x.numerator, x.denominator))


@DATA.statement(
    sampled(top=log_uniform(10**250), bottom=log_uniform(10**30), near=among(0, 1), k=log_uniform(10**4)),
    exhaustive(Along(rounding, top=UpTo(10**400), bottom=UpTo(10**400), k=UpTo(2**20), near=(0, 1))),
    exhaustive(listed(*({"top": 10**digits, "near": near} for digits in (20, 400, 1200) for near in (0, 1)))),
    control=Control("the logarithm rounded down", ln_above=rounding.ln_below),
)
def rounding_(
    top: int = 5, bottom: int = 2, near: int = 0, k: int = 7, *, ln_above: Procedure = rounding.ln_above
) -> None:
    """Each rounded logarithm and power lies on its side of the true value, and within 2^−44 of it as a share, by
    Arb's enclosures.
    """
    x = 1 + Fraction(1, top + 1) if near else Fraction(2 * top + 1, 2 * bottom)
    y, base = Fraction(k * (-1) ** near, bottom % 1000 + 1), Fraction(bottom, bottom + 1)
    with ctx.workprec(300 + 2 * max(top, bottom).bit_length()):
        for name, rounded, true, side in (
            ("ln_above", ln_above(x), _ball(x).log(), 1),
            ("ln_above", ln_above(1 / x), -_ball(x).log(), 1),
            ("ln_above", ln_above(x * x), 2 * _ball(x).log(), 1),  # near 1, no float tells it from x
            ("ln_below", rounding.ln_below(x), _ball(x).log(), -1),
            ("exp2_above", rounding.exp2_above(y), 2 ** _ball(y), 1),
            ("power_below", rounding.power_below(base, k), _ball(base) ** k, -1),
        ):
            excess = side * (_ball(rounded) - true)
            require(bool(0 <= excess <= abs(true) * _ball(rounding.SLACK)), f"`{name}` is off by {excess.str(5)}")
