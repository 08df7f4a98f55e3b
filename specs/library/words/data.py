"""The words for points, monomials and numbers."""

import random
from fractions import Fraction

from flint import arb, ctx, fmpq

from learner import Oracle, Polynomial, points
from learner.arguments import MAX_N
from learner.paper import monomials, rounding, searches
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import among, between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import WIDTHS, log_uniform
from specs.support.stand_ins import altered
from specs.verdicts import require

DATA = Parts()


@DATA.statement(
    sampled(n=log_uniform(MAX_N), seed=seeds, examples=(15, 100, 1000)),
    exhaustive(grid(n=WIDTHS)),
    control=Control("the last variable is lost", support=altered(points.support, lambda ones: ones[:-1])),
)
def points_(n: int, seed: int = 0, *, support: Procedure = points.support) -> None:
    """A point and the set of its ones stand for each other, and `value` and `three_values` ask the box at it."""
    ones = tuple(sorted({n - 1, *random.Random(seed).choices(range(n), k=min(n // 2, 300))}))
    a, top = points.indicator(ones, n), points.all_ones(n)
    require(a.shape == (n,) and int(a.sum()) == len(ones) and all(a[i] == 1 for i in ones), "`indicator` is wrong")
    require(support(a) == ones, "`support` does not undo `indicator`")
    require(top.shape == (n,) and bool((top == 1).all()), "`all_ones` is wrong")
    box = Oracle.of(Polynomial([ones]), n)
    answers = [searches.value(box, a), *searches.three_values(box, top ^ a, top, a)]
    require(answers == [1, 0, 1, 1] and box.queries == 4, f"four points give {answers}, in {box.queries} queries")


@DATA.statement(
    sampled(
        n=log_uniform(MAX_N), sparsity=log_uniform(3000), size=between(0, 12), seed=seeds, examples=(15, 100, 1000)
    ),
    control=Control("a sum for the union", union=lambda g, h: g + h),
)
def monomials_(n: int, sparsity: int, size: int, seed: int, *, union: Procedure = monomials.union) -> None:
    """`union`, `up_to` and `smallest_with` treat a polynomial as the set of its monomials."""
    chance = random.Random(seed)
    terms = list({tuple(sorted({n - 1, *chance.choices(range(n), k=chance.randrange(12))})) for _ in range(sparsity)})
    h, middle = Polynomial(terms), len(terms) // 2
    require(union(Polynomial(terms[: middle + 1]), Polynomial(terms[middle:])) == h, "`union` is wrong")
    small = monomials.up_to(h, size).monomials
    require(small <= set(terms) and all((term in small) == (len(term) <= size) for term in terms), "`up_to` is wrong")
    variable = chance.choice(chance.choice(terms))
    smallest, holders = monomials.smallest_with(h, variable), [term for term in terms if variable in term]
    require(smallest in holders and len(smallest) == min(map(len, holders)), "`smallest_with` is wrong")


def _ball(x: Fraction) -> arb:
    return arb(fmpq(x.numerator, x.denominator))


@DATA.statement(
    sampled(top=log_uniform(10**250), bottom=log_uniform(10**30), near=among(0, 1), k=log_uniform(10**4)),
    control=Control("the logarithm rounded down", ln_above=rounding.ln_below),
)
def rounding_(top: int, bottom: int, near: int, k: int, *, ln_above: Procedure = rounding.ln_above) -> None:
    """Each rounded logarithm and power lies on its side of the true value, and within 2^−44 of it as a share, by
    Arb's enclosures.
    """
    x = 1 + Fraction(1, top + 1) if near else Fraction(2 * top + 1, 2 * bottom)
    y, base = Fraction(k * (-1) ** near, bottom % 1000 + 1), Fraction(bottom, bottom + 1)
    with ctx.workprec(1200):
        for name, rounded, true, side in (
            ("ln_above", ln_above(x), _ball(x).log(), 1),
            ("ln_above", ln_above(1 / x), -_ball(x).log(), 1),
            ("ln_below", rounding.ln_below(x), _ball(x).log(), -1),
            ("exp2_above", rounding.exp2_above(y), 2 ** _ball(y), 1),
            ("power_below", rounding.power_below(base, k), _ball(base) ** k, -1),
        ):
            excess = side * (_ball(rounded) - true)
            require(bool(0 <= excess <= abs(true) * _ball(rounding.SLACK)), f"`{name}` is off by {excess.str(5)}")
