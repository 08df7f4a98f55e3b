"""From a point where g is 1 down to a monomial, by questions whose two answers are equally likely.

The ones of the point are put in order. Each question clears a stretch of them and so tells whether the monomial's
next variable lies in it. Variables come out in that order, so nothing is paid for their d! arrangements.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from itertools import accumulate, repeat
from operator import lshift, or_

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.search.beliefs import Beliefs
from learner.adaptive.search.evidence import evidence
from learner.adaptive.search.portable import Floats
from learner.adaptive.search.posterior import Posterior
from learner.adaptive.terms import NO_TERMS
from learner.points import from_row, ones_of, to_row
from learner.polynomial.monomials import Indices

_TRAIL_ENTRIES = 1 << 24
# From a point whose answer was wrong no variable can go, and each would cost a query to keep.
_SUSPICIOUSLY_MANY = 12
_FEW_TAILS, _MOST_TAILS = 24, 256

# From a position in an order of variables, the point whose ones are those from there on.
Tails = Callable[[int], int]


class Descent:
    """A point where g is 1, which only ever loses ones. `trail` has the points asked on the way, and g there."""

    def __init__(self, g: Residual, point: int) -> None:
        self.g = g
        self.point = point
        self.trail: deque[tuple[int, int]] = deque(maxlen=_TRAIL_ENTRIES // g.n)
        self._ask, self._constant = g.f.ask, g.constant
        self._inside = g.inside(point)

    def keep_only(self, ones: int) -> int:
        """Clear all other ones if g stays 1 without them, and say whether it does."""
        lower = self.point & ones
        value, inside = self._ask(lower) ^ self._constant, self._inside
        if inside is not NO_TERMS:
            inside = inside.below(lower)
            value ^= inside.parity
        self.trail.append((lower, value))
        if value:
            self.point, self._inside = lower, inside
        return value

    def assume(self, ones: int) -> None:
        """Clear all other ones without asking whether g stays 1."""
        self.point &= ones
        self._inside = self._inside.below(self.point)

    def recheck(self) -> bool:
        """Clear single ones until none can go, and say whether any went."""
        changed = False
        while sum([self.keep_only(self.point ^ 1 << variable) for variable in ones_of(self.point)]):
            changed = True
        return changed


def shrink(descent: Descent, beliefs: Beliefs) -> None:
    """Go down to what is a monomial of g if the point satisfies only one, and is likely to be one otherwise."""
    if not descent.point:
        return
    g = descent.g
    order, weights = beliefs.variables.ordered(to_row(descent.point, g.n))
    posterior = Posterior(weights, beliefs.sizes.chances, beliefs.sizes.other)
    tails = tails_of(order, descent.point, g.n)
    kept: list[int] = []
    start = held = 0
    while start < len(order):
        if posterior.chance_of_one_more() > 0.95:
            rest = order[start:]
            odds_of_each = evidence(g, beliefs, kept, rest, weights[start:])
            if _find_last(descent, held, rest, odds_of_each, confirm=beliefs.wary):
                return
        start = posterior.find_next(descent.keep_only, held, tails)
        if start == len(order):
            return
        kept.append(order.item(start))
        held |= 1 << kept[-1]
        if len(kept) == min(len(beliefs.sizes.chances) + 1, _SUSPICIOUSLY_MANY):
            g.f.doubt(to_row(descent.point, g.n)[None])
        posterior.keep(start)
        start += 1


def tails_of(order: Indices, whole: int | None, n: int) -> Tails:
    """`whole` is the first tail, if it is known. Variables that nothing tells apart come first, in their own order."""
    if len(order) <= _FEW_TAILS:
        return _listed(order).__getitem__
    falls = order[1:] < order[:-1]
    run = int(falls.argmax()) + 1
    run = run if falls[run - 1] else len(order)
    if len(order) - run > _MOST_TAILS:
        return lambda start: _point(order[start:], n)
    listed, first = _listed(order[run:]), order[:run].data
    whole = _point(order, n) if whole is None else whole
    rest = listed[0]
    return lambda start: listed[start - run] if start >= run else whole >> first[start] << first[start] | rest


def _listed(order: Indices) -> list[int]:
    return [*accumulate(map(lshift, repeat(1), order[::-1].tolist()), or_, initial=0)][::-1]


def _point(ones: Indices, n: int) -> int:
    row = np.zeros(n, np.uint8)
    row[ones] = 1
    return from_row(row)


def _find_last(descent: Descent, held: int, candidates: Indices, odds: Floats, confirm: bool) -> bool:
    """Find the one candidate that is needed beside the ones of `held`, and say whether one was enough.

    Each question clears all candidates but the half under trial, so that a 1 also shows no other to be needed.
    """
    likeliest_first = (-odds).argsort(kind="stable")
    tails = tails_of(candidates[likeliest_first], None, descent.g.n)
    sums = np.zeros(len(odds) + 1)
    np.add.accumulate(odds[likeliest_first], 0, None, sums[1:])
    mass = sums.data
    low, high = 0, len(odds)
    left, from_low = high, tails(0)  # how many candidates are still set
    while high - low > 1:
        cut = _halve(mass, low, high)
        from_cut = tails(cut)
        if descent.keep_only(held | from_low ^ from_cut):
            left, high = cut - low, cut
        else:
            low, from_low = cut, from_cut
    monomial = held | 1 << candidates.item(likeliest_first[low])
    if confirm or 3 * left > len(odds):
        return left == 1 or descent.keep_only(monomial) == 1
    # A second variable would have to be among these few, which is too unlikely to spend a query on.
    descent.assume(monomial)
    return True


def _halve(mass: Sequence[float], low: int, high: int) -> int:
    """The cut strictly between `low` and `high` that splits a rising cumulative mass most evenly."""
    middle = (mass[low] + mass[high]) / 2
    cut = bisect_left(mass, middle, low + 1, high - 1)
    return cut - 1 if cut > low + 1 and middle - mass[cut - 1] < mass[cut] - middle else cut
