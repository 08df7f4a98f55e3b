"""The words of the second reduction, beside their definitions."""

import random

import numpy as np

from learner import Oracle, Polynomial
from learner.arguments import MAX_N
from learner.paper import buckets, searches, views
from learner.points import indicator, support
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.guarantees.buckets import digit_values
from specs.recording import recorded, rows
from specs.stating.scopes import between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds, targets
from specs.support.sizes import WIDTHS, log_uniform
from specs.support.stand_ins import altered
from specs.verdicts import require

BUCKETS = Parts()
AT_ANY_WIDTH = sampled(n=log_uniform(MAX_N // 30), seed=seeds, examples=(8, 60, 600)), exhaustive(grid(n=WIDTHS))
SIGN_LOST = Control("the first answer is lost", ask_digits=altered(searches.ask_digits, lambda number: number & ~1))


@BUCKETS.statement(sampled(targets(), places=between(1, 70)), control=SIGN_LOST)
def digits(f: Polynomial, n: int, places: int, *, ask_digits: Procedure = searches.ask_digits, **_: object) -> None:
    """`ask_digits` asks one round of points that depend on n alone, in any order, and its digits are the answers."""
    box, asked = recorded(f, n)
    require(ask_digits(box, places) == digit_values(f, n, places), "its digits are not the answers")
    points = [bytes(2 * (i + 1) >> place & 1 for i in range(n)) for place in range(places)]
    require(len(asked) == 1 and sorted(rows(asked)) == sorted(points), "it asks other points")


@BUCKETS.statement(
    *AT_ANY_WIDTH, control=Control("a count that wraps", ask_digits=altered(searches.ask_digits, lambda x: x % 256))
)
def wide_digits(n: int, seed: int = 0, *, ask_digits: Procedure = searches.ask_digits) -> None:
    """On the box xi, `ask_digits` gives 2(i + 1)."""
    for i in (n - 1, random.Random(seed).randrange(n)):
        number = ask_digits(Oracle.of(Polynomial([(i,)]), n), n.bit_length() + 1)
        require(number == 2 * (i + 1), f"on x{i} it gives {number}")


@BUCKETS.statement(
    *AT_ANY_WIDTH, control=Control("names modulo 128", rename=lambda h, names, n: buckets.rename(h, names % 128, n))
)
def names(n: int, seed: int = 0, *, rename: Procedure = buckets.rename) -> None:
    """`rename` substitutes, `first_ones` counts from x0, and a hash may leave its last buckets empty."""
    chance = random.Random(seed)
    h = Polynomial({n - 1, *chance.choices(range(n), k=3)} for _ in range(20)) + Polynomial([(0,), ()])
    given = dict(
        zip(h.variables, chance.choices([-1, 0, n, n - 1, *chance.choices(range(n), k=40)], k=99), strict=False)
    )
    given |= dict.fromkeys(h.variables[:1], n - 1)
    expected = Polynomial()
    for term in h.monomials:
        if all(0 <= given[i] < n for i in term):
            expected += Polynomial([{given[i] for i in term}])
    require(rename(h, np.array([*given.values()]), n) == expected, "`rename` is wrong")
    count = chance.randrange(len(h.variables) + 2)
    require(
        support(buckets.first_ones(indicator(h.variables, n), count)) == h.variables[:count], "`first_ones` is wrong"
    )
    require(buckets.size(np.ones(n, np.uint8)) == n, "`size` is wrong")
    view = views.hashed(Oracle.of(Polynomial([(n - 1,)]), n), np.arange(n), n + 2)
    answers = [searches.value(view, indicator([i], n + 2)) for i in (n - 1, n + 1)]
    require(view.n == n + 2 and answers == [1, 0], "`hashed` is wrong")
