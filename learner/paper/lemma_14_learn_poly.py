"""LearnPoly (Figure 3, Lemma 14)."""

from functools import partial

from learner.boxes import Box
from learner.paper.bounds import LEARN_POLY_FAILURE, hit_limit, sample_degree, sample_delta, sample_draws
from learner.paper.lemma_10_find_monomial import find_monomial
from learner.paper.searches import ones_among
from learner.paper.selection import by_selection
from learner.paper.views import plus, report, restricted
from learner.points import indicator
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source


def learn_poly(f: Box, *, sparsity: int, epsilon: Chance, delta: Chance, source: Source) -> Polynomial:
    """At most s monomials within `epsilon` of an s-sparse f, except with probability `delta`."""
    attempt = partial(learn_poly_once, f, sparsity=sparsity, source=source)
    return by_selection(f, attempt, failure=LEARN_POLY_FAILURE, epsilon=epsilon, delta=delta, source=source)


def learn_poly_once(f: Box, *, sparsity: int, epsilon: Chance, source: Source) -> Polynomial:
    """Figure 3, which fails with probability at most 1/16."""
    degree, delta = sample_degree(sparsity, epsilon), sample_delta(sparsity)
    h, hits = Polynomial(), 0  # step 1
    for _ in range(sparsity):  # step 2
        rest, found = plus(f, h), False  # step 3
        for a in ones_among(rest, sample_draws(sparsity, epsilon), source):  # steps 4 to 7
            hits = hits + 1  # step 8
            if hits >= hit_limit(sparsity):  # printed as "=", but v is never a whole number
                return Polynomial()
            g = restricted(rest, a)  # step 9
            candidate = find_monomial(g, degree=degree, sparsity=sparsity, delta=delta, source=source)
            if len(candidate) <= degree:  # step 10
                g = restricted(rest, indicator(candidate, f.n))  # step 11
                monomial = find_monomial(g, degree=degree, sparsity=sparsity, delta=delta, source=source)
                h, found = h + Polynomial([monomial]), True  # steps 12 and 13
                report(f, h)
                break
        if not found:  # step 14
            return h
    return h  # the figure has no output for when all s rounds find a monomial
