"""The words of the second reduction, beside their definitions."""

import random

import numpy as np

from learner import Oracle, Polynomial
from learner.arguments import MAX_N
from learner.paper import buckets, searches, views
from learner.points import indicator
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.guarantees.words import digit_values
from specs.recording import recorded, rows
from specs.stating.scopes import between, listed
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds, targets
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.stand_ins import broken
from specs.verdicts import require

BUCKETS = Parts()
AT_ANY_WIDTH = sampled(n=log_uniform(MAX_N // 30), seed=seeds, examples=(6, 60, 600))
SIGN_LOST = broken("the first answer is lost", searches.ask_digits, lambda number: number & ~1)


@BUCKETS.statement(sampled(targets(), places=between(1, 70)), control=SIGN_LOST)
def digits(f: Polynomial, n: int, places: int, *, ask_digits: Procedure = searches.ask_digits, **_: object) -> None:
    """`ask_digits` asks one round of points that depend on n alone, in any order, and its digits are the answers."""
    box, asked = recorded(f, n)
    require(ask_digits(box, places) == digit_values(f, n, places), "its digits are not the answers")
    points = [bytes(2 * (i + 1) >> place & 1 for i in range(n)) for place in range(places)]
    require(len(asked) == 1 and sorted(rows(asked)) == sorted(points), "it asks other points")


@BUCKETS.statement(
    AT_ANY_WIDTH,
    exhaustive(Along(searches.ask_digits, n=UpTo(2**21))),
    exhaustive(listed({"n": 2**19 + 1})),
    control=broken("a count that wraps", searches.ask_digits, lambda x: x % 256),
)
def wide_digits(n: int, seed: int = 0, *, ask_digits: Procedure = searches.ask_digits) -> None:
    """On the box xi, `ask_digits` gives 2(i + 1)."""
    for i in (n - 1, random.Random(seed).randrange(n)):
        number = ask_digits(Oracle.of(Polynomial([(i,)]), n), n.bit_length() + 1)
        require(number == 2 * (i + 1), f"on x{i} it gives {number}")


@BUCKETS.statement(
    AT_ANY_WIDTH,
    exhaustive(Along(buckets, n=UpTo(2**21), sparsity=UpTo(2**14), degree=UpTo(2**16 + 1))),
    control=Control("names modulo 128", rename=lambda h, names, n: buckets.rename(h, names % 128, n)),
)
def names(n: int = 1, sparsity: int = 9, degree: int = 3, seed: int = 0, *, rename: Procedure = buckets.rename) -> None:
    """`rename` substitutes, `first_ones` counts from x0, and a hash may leave its last buckets empty."""
    chance, n = random.Random(seed), max(n, sparsity + degree)
    h = Polynomial([*((*range(j, j + degree - 1), n - 1) for j in range(sparsity)), (0,), ()])
    # One naming loses nothing. In the other, names clash or stand for 0.
    for choices in None, [-1, 0, n, n - 1, *chance.choices(range(n), k=9)]:
        given = {i: chance.choice(choices) if choices else n - 1 - i for i in h.variables}
        terms = ({given[i] for i in term} for term in h.monomials)
        expected = Polynomial(term for term in terms if term.isdisjoint((-1, n)))
        require(rename(h, np.array([*given.values()]), n) == expected, "`rename` is wrong")
    members = 1 - indicator([chance.randrange(n)], n)
    for count in 0, chance.randrange(n), n - 2, n:
        first = members & (members.cumsum() <= count)
        require(np.array_equal(buckets.first_ones(members, count), first), "`first_ones` is wrong")
    require(buckets.size(np.ones(n, np.uint8)) == n, "`size` is wrong")
    view = views.hashed(Oracle.of(Polynomial([(n - 1,)]), n), np.arange(n), n + 2)
    answers = [searches.value(view, indicator([i], n + 2)) for i in (n - 1, n + 1)]
    require(view.n == n + 2 and answers == [1, 0], "`hashed` is wrong")
