"""The testers' simple proper learner: find a disagreement, shrink it to a monomial, add that, repeat."""

from collections.abc import Sequence
from itertools import chain, combinations, islice
from math import comb

import numpy as np

from learner.boxes import Box
from learner.paper.searches import bisect, value
from learner.paper.views import freed, plus
from learner.points import Bits, support
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.testers import bounds
from learner.testers.asking import Rejected, first_one, growing, inconsistent


def learn_simply(f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source) -> Polynomial:
    """At most `sparsity` monomials, or `Rejected`. If f is that sparse: within ε, except with probability δ."""
    draws = bounds.simple_draws(sparsity, epsilon, delta)
    degree = bounds.simple_degree(sparsity, epsilon, delta)
    limit = bounds.simple_variables(sparsity, epsilon, delta)
    h = Polynomial()
    known = np.zeros(f.n, np.uint8)
    missing = sparsity
    while (x := first_one(plus(f, h), draws, source)) is not None:
        if not missing:
            raise Rejected(f"the box still differs from what was learned after {sparsity:,} monomial(s)")
        # f + h below x, where most monomials of h vanish.
        g = plus(f, Polynomial(monomial for monomial in h.monomials if all(x[i] for i in monomial)))
        while not value(g, x & known):
            if np.count_nonzero(known) == limit:
                raise Rejected(f"more than {limit:,} variables have a noticeable influence on the box")
            known[find_variable(g, x & known, x)] = 1
        h += Polynomial([shrink(g, support(x & known), degree=degree, sparsity=missing)])
        missing -= 1
    return h


def find_variable(g: Box, low: Bits, high: Bits) -> int:
    """A variable that g depends on, by binary search from `low`, where g is 0, up to `high`, where it is 1."""
    if not (suspects := high & ~low).any():
        raise inconsistent()
    return bisect(g, low, 0, suspects)


def shrink(g: Box, ones: Monomial, *, degree: int, sparsity: int) -> Monomial:
    """A monomial of g below the point with these `ones`, where g is 1 and within `degree` and `sparsity`."""
    # Lemma 2 holds on the subcube of any degree + 1 of the ones, which keeps the search polynomial.
    while cleared := _clearable(g, ones, ones[: degree + 1], bounds.most_cleared(sparsity)):
        ones = tuple(variable for variable in ones if variable not in cleared)
    if len(ones) > degree:
        raise Rejected(f"a random point leads to no monomial of degree {degree} or less")
    return ones


def _clearable(g: Box, ones: Monomial, window: Sequence[int], most: int) -> Monomial:
    """The first of the smallest sets of 1 to `most` variables of `window` whose clearing leaves g at 1."""
    near = freed(g, np.zeros(g.n, np.uint8), ones)
    sizes = range(1, most + 1)
    choices = chain.from_iterable(combinations(range(len(window)), size) for size in sizes)
    for count in growing(sum(comb(len(window), size) for size in sizes), len(ones)):
        batch = list(islice(choices, count))
        points = np.ones((count, len(ones)), np.uint8)
        rows = np.repeat(np.arange(count), [len(places) for places in batch])
        points[rows, list(chain.from_iterable(batch))] = 0
        values = near.ask_many(points)
        if values.any():
            return tuple(window[place] for place in batch[values.argmax()])
    return ()
