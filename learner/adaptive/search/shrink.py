"""From a point where g is 1 down to a monomial, by questions whose two answers are equally likely.

The ones of the point are put in order. Each question clears a stretch of them and so tells whether the monomial's
next variable lies in it. Variables come out in that order, so nothing is paid for their d! arrangements.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.search.beliefs import Beliefs
from learner.adaptive.search.portable import Floats, exps, logs
from learner.adaptive.terms import Indices
from learner.points import Bits

_TABLE_ENTRIES = 1 << 23
_EVIDENCE_ENTRIES = 1 << 18
_TRAIL_ENTRIES = 1 << 24
# From a point whose answer was wrong no variable can go, and each would cost a query to keep.
_SUSPICIOUSLY_MANY = 12


class Descent:
    """A point where g is 1, which only ever loses ones. `trail` has the points asked on the way, and g there."""

    def __init__(self, g: Residual, point: Bits) -> None:
        self.g = g
        self.point = point
        self.trail: list[tuple[Bits, int]] = []
        self._ask, self._constant = g.f.ask, int(() in g.found)
        self._inside = g.inside(point)
        self._room = _TRAIL_ENTRIES // g.n

    def drop(self, variables: Indices) -> None:
        """Clear some ones without asking whether g stays 1."""
        self.point = self.point.copy()
        self.point[variables] = 0
        self._inside = self._inside.without(variables, self.point)

    def clear(self, variables: Indices) -> bool:
        """Clear some ones if g stays 1 without them, and say whether it does."""
        lower = self.point.copy()
        lower[variables] = 0
        inside = self._inside.without(variables, lower)
        value = self._ask(lower) ^ self._constant ^ inside.parity
        if len(self.trail) < self._room:
            self.trail.append((lower, value))
        if value:
            self.point, self._inside = lower, inside
        return value == 1

    def ones(self) -> Indices:
        return self.point.view(np.bool_).nonzero()[0]

    def recheck(self) -> bool:
        """Clear single ones until none can go, and say whether any went."""
        changed = False
        while sum(self.clear(variable) for variable in self.ones()[:, None]):
            changed = True
        return changed


class Posterior:
    """Where a monomial's variables lie among candidates in a fixed order.

    A set of k candidates has the prior chance of size k, shared out in proportion to products of weights.
    """

    def __init__(self, weights: Floats, chances: Floats, other: float) -> None:
        count = len(weights)
        largest = min(len(chances) - 1, count, _TABLE_ENTRIES // count)
        weights = weights / np.add.reduce(weights)
        # sums[r, t] adds the products of r weights from position t on: an elementary symmetric polynomial.
        # Position `count` stands for "no more variables", and the one after it is the end, with no mass.
        sums = np.zeros((largest + 1, count + 2))
        sums[0, :-1] = 1
        backwards, flipped = weights[::-1], sums[:, -2::-1]
        for r in range(largest):
            np.add.accumulate(backwards * flipped[r, :-1], out=flipped[r + 1, 1:])
        self._sums = sums
        self._scales = chances[: largest + 1] / (-1e-300 - sums[:, 0])
        # Any other size: each candidate is in the monomial independently, at an unknown rate.
        self._inverse = np.zeros(count + 2)
        np.reciprocal(_running_sums(weights, 1 / 16), self._inverse[:-1])
        self._other = -other / 16 * self._inverse
        self._kept = self._start = 0

    def mass(self) -> tuple[Floats, float]:
        """A cumulative mass, which rises to 0, over the positions still open for the next variable.

        Also the chance that exactly one variable remains.
        """
        scales, start = self._scales[self._kept :], self._start
        if not len(scales):
            # Only ratios matter now. Over a long monomial the first would overflow, and the rest reach 0.
            self._other = self._other / -self._other[0] - 1e-12 * self._inverse[start:]
            return self._other, 0
        mass = np.add.reduce(scales[:, None] * self._sums[: len(scales), start:])
        mass += self._other
        return mass, scales.item(1) * self._sums.item(1, start) / mass.item(0) if len(scales) > 1 else 0

    def keep(self, position: int) -> None:
        """The next variable is the candidate at this position."""
        self._other = self._other[position + 1 - self._start :] * self._inverse[position + 1 :]
        if self._kept:
            self._other *= self._kept + 1.0
        self._kept += 1
        self._start = position + 1


def ordered(point: Bits, beliefs: Beliefs) -> tuple[Indices, Floats]:
    """The ones of a point, the least expected first, and their weights."""
    ones = point.view(np.bool_).nonzero()[0]
    weights = beliefs.variables.weights(ones)
    lightest_first = weights.argsort(kind="stable")
    return ones[lightest_first], weights[lightest_first]


def shrink(descent: Descent, beliefs: Beliefs) -> None:
    """Go down to what is a monomial of g if the point satisfies only one, and is likely to be one otherwise."""
    order, weights = ordered(descent.point, beliefs)
    if not len(order):
        return
    posterior = Posterior(weights, beliefs.sizes.chances, beliefs.sizes.other)
    kept: list[int] = []
    start = 0
    while start < len(order):
        mass, one_more = posterior.mass()
        if one_more > 0.95:
            rest = order[start:]
            odds_of_each = weights[start:] * _evidence(descent.g, beliefs, kept, rest)
            if _find_last(descent, rest, odds_of_each, confirm=beliefs.wary):
                return
        start += _find_next(descent, order[start:], mass.data)
        if start == len(order):
            return
        kept.append(int(order[start]))
        if len(kept) == min(len(beliefs.sizes.chances) + 1, _SUSPICIOUSLY_MANY):
            descent.g.f.doubt(descent.point[None])
        posterior.keep(start)
        start += 1


def _find_next(descent: Descent, candidates: Indices, mass: Sequence[float]) -> int:
    """Clear the candidates before the first one that is needed, and return its position."""
    low, high = 0, len(mass) - 1
    while high - low > 1:
        cut = _halve(mass, low, high)
        if descent.clear(candidates[low:cut]):
            low = cut
        else:
            high = cut
    return low


def _find_last(descent: Descent, candidates: Indices, odds: Floats, confirm: bool) -> bool:
    """Find the one candidate that is needed, and say whether one was enough.

    Each question clears all candidates but the half under trial, so that a 1 also shows no other to be needed.
    """
    likeliest_first = (-odds).argsort(kind="stable")
    order = candidates[likeliest_first]
    view = _running_sums(odds[likeliest_first], 0).data
    low, high = 0, len(order)
    first, last = low, high  # the candidates that are still set
    while high - low > 1:
        cut = _halve(view, low, high)
        if descent.clear(np.concatenate([order[first:low], order[cut:last]])):
            first, last = low, high = low, cut
        else:
            low = cut
    others = np.concatenate([order[first:low], order[high:last]])
    if confirm or 3 * (last - first) > len(order):
        return not len(others) or descent.clear(others)
    # A second variable would have to be among these few, which is too unlikely to spend a query on.
    descent.drop(others)
    return True


def _running_sums(terms: Floats, first: float) -> Floats:
    sums = np.empty(len(terms) + 1)
    sums[0], sums[1:] = first, terms
    return np.add.accumulate(sums, out=sums)


def _halve(mass: Sequence[float], low: int, high: int) -> int:
    """The cut strictly between `low` and `high` that splits a rising cumulative mass most evenly."""
    middle = (mass[low] + mass[high]) / 2
    cut = bisect_left(mass, middle, low + 1, high - 1)
    return cut - 1 if cut > low + 1 and middle - mass[cut - 1] < mass[cut] - middle else cut


def _evidence(g: Residual, beliefs: Beliefs, kept: list[int], candidates: Indices) -> Floats | float:
    """How much likelier the samples make each candidate as the last variable of a monomial.

    Where a sample satisfies the monomial, g is 1 unless an odd number of others are satisfied too.
    """
    slots = g.samples.above(kept)[-max(1, min(256, _EVIDENCE_ENTRIES // g.n)) :]
    if len(slots) < 2:
        return 1
    shares = exps(beliefs.sizes.mean * logs((g.samples.weights[slots] + 1e-9) / g.n))
    bias = exps(-2 * (beliefs.remaining.estimate - 0.9) * shares - 0.06)
    # Whole numbers add up alike in any order.
    surprise = np.rint(1024 * logs((1 - bias) / (1 + bias)))
    scores = np.einsum(
        "cs,s->c", g.samples.bits(candidates, slots), np.where(g.samples.values[slots], -surprise, surprise)
    )
    return exps(np.maximum((scores - scores[scores.argmax()]) / 1024, -12.0))
