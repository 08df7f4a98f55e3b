"""From a point where g is 1 down to a monomial, by questions whose two answers are equally likely.

The ones of the point are put in order. Each question clears a stretch of them and so tells whether the monomial's
next variable lies in it. Variables come out in that order, so nothing is paid for their d! arrangements.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from learner.adaptive.beliefs import Beliefs, Floats
from learner.adaptive.residual import Indices, Residual
from learner.points import Bits

_TABLE_ENTRIES = 1 << 23
_EVIDENCE_ENTRIES = 1 << 18
_TRAIL_ENTRIES = 1 << 24


class Descent:
    """A point where g is 1, which only ever loses ones. `trail` has the points asked on the way, and g there."""

    def __init__(self, g: Residual, point: Bits) -> None:
        self.g = g
        self.point = point
        self.trail: list[tuple[Bits, int]] = []
        self._ask, self._constant = g.f.ask, int(() in g.found)
        self._inside = g.inside(point)
        self._room = _TRAIL_ENTRIES // g.n

    def without(self, variables: Indices) -> Bits:
        lower = self.point.copy()
        lower[variables] = 0
        return lower

    def clear(self, variables: Indices) -> bool:
        """Clear some ones if g stays 1 without them, and say whether it does."""
        lower = self.without(variables)
        value, inside = self._ask(lower) ^ self._constant, self._inside
        if inside.size:
            inside = inside.compress(np.logical_and.reduce(lower.take(inside)), axis=1)
            value ^= inside.shape[1] & 1
        if len(self.trail) < self._room:
            self.trail.append((lower, value))
        if value:
            self.point, self._inside = lower, inside
        return bool(value)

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
        weights = weights / weights.sum()
        # sums[r, t] adds the products of r weights from position t on: an elementary symmetric polynomial.
        sums = np.zeros((largest + 1, count + 1))
        sums[0] = 1
        backwards, flipped = weights[::-1], sums[:, ::-1]
        for r in range(largest):
            np.add.accumulate(backwards * flipped[r, :-1], out=flipped[r + 1, 1:])
        self._sums = sums
        self._scales = chances[: largest + 1] / (sums[:, 0] + 1e-300)
        # Any other size: each candidate is in the monomial independently, at an unknown rate.
        self._inverse = 1 / np.concatenate([[1 / 16], weights]).cumsum()
        self._other = other / 16 * self._inverse
        self._kept = self._start = 0

    def odds(self) -> tuple[Floats, float]:
        """For each position still open, the odds that the next variable lies there or later, or does not exist.

        Also the chance that exactly one variable remains.
        """
        scales, start = self._scales[self._kept :], self._start
        if not len(scales):
            self._other /= self._other[0]  # only ratios matter now, and a long monomial would overflow
            return self._other, 0
        odds = scales @ self._sums[: len(scales), start:]
        odds += self._other
        return odds, scales[1] * self._sums[1, start] / odds[0] if len(scales) > 1 else 0

    def keep(self, position: int) -> None:
        """The next variable is the candidate at this position."""
        self._kept += 1
        self._other = self._other[position + 1 - self._start :] * self._inverse[position + 1 :] * self._kept
        self._start = position + 1


def shrink(descent: Descent, beliefs: Beliefs) -> None:
    """Go down to what is a monomial of g if the point satisfies only one, and is likely to be one otherwise."""
    ones = descent.ones()
    if not len(ones):
        return
    weights = beliefs.variables.weights(ones)
    lightest_first = weights.argsort(kind="stable")
    order, weights = ones[lightest_first], weights[lightest_first]
    posterior = Posterior(weights, beliefs.sizes.chances, beliefs.sizes.other)
    kept: list[int] = []
    start = 0
    while start < len(order):
        odds, one_more = posterior.odds()
        if one_more > 0.95:
            rest = order[start:]
            odds_of_each = weights[start:] * _evidence(descent.g, beliefs, kept, rest)
            if _find_last(descent, rest, odds_of_each, confirm=beliefs.wary):
                return
        start += _find_next(descent, order[start:], odds)
        if start == len(order):
            return
        kept.append(int(order[start]))
        posterior.keep(start)
        start += 1


def _find_next(descent: Descent, candidates: Indices, odds: Floats) -> int:
    """Clear the candidates before the first one that is needed, and return its position."""
    mass = np.zeros(len(odds) + 1)
    np.negative(odds, out=mass[:-1])
    view = mass.data
    low, high = 0, len(odds)
    while high - low > 1:
        cut = _halve(view, low, high)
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
    view = np.concatenate([[0], odds[likeliest_first].cumsum()]).data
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
    descent.point = descent.without(others)
    return True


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
    others = (beliefs.remaining.estimate - 0.9) * (g.samples.weights[slots] / g.n) ** beliefs.sizes.mean
    surprise = np.log(np.tanh(others + 0.03))
    signed: Floats = np.where(g.samples.values[slots], -surprise, surprise)
    scores = g.samples.bits(candidates, slots).astype(np.float64) @ signed
    relative: Floats = np.exp(np.maximum(scores - scores.max(), -12))
    return relative
