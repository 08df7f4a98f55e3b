"""The testers' simple proper learner: find a disagreement, shrink it to a monomial, add that, repeat."""

import numpy as np

from learner.adaptive.subcubes import descend
from learner.boxes import Box
from learner.paper.searches import bisect, value
from learner.paper.views import freed, plus
from learner.points import Bits, support
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.testers import bounds
from learner.testers.asking import NotSparse, first_one, inconsistent


def learn_simply(f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source) -> Polynomial:
    """At most `sparsity` monomials, or `NotSparse`. If f is that sparse: within ε, except with probability δ."""
    draws = bounds.simple_draws(sparsity, epsilon, delta)
    degree = bounds.simple_degree(sparsity, epsilon, delta)
    limit = bounds.simple_variables(sparsity, epsilon, delta)
    h = Polynomial()
    known = np.zeros(f.n, np.uint8)
    missing = sparsity
    while (x := first_one(plus(f, h), draws, source)) is not None:
        if not missing:
            raise NotSparse(f"the box still differs from what was learned after {sparsity:,} monomial(s)")
        # f + h below x, where most monomials of h vanish.
        g = plus(f, Polynomial(monomial for monomial in h.monomials if all(x[i] for i in monomial)))
        while not value(g, x & known):
            if np.count_nonzero(known) == limit:
                raise NotSparse(f"more than {limit:,} variables have a noticeable influence on the box")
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
    below = freed(g, np.zeros(g.n, np.uint8), ones)
    # Lemma 2 holds on the subcube of any degree + 1 of the ones, which keeps the search polynomial.
    lowest = descend(below.ask_many, np.ones(below.n, np.uint8), window=degree + 1, depth=bounds.most_cleared(sparsity))
    if np.count_nonzero(lowest) > degree:
        raise NotSparse(f"a random point leads to no monomial of degree {degree} or less")
    return tuple(ones[place] for place in support(lowest))
