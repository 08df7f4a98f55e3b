"""The learner of Theorem 6: LearnPoly on a thinned and hashed copy of the box."""

from fractions import Fraction
from functools import partial

import numpy as np

from learner.boxes import Box
from learner.paper.bounds import SMALL_BETA_FAILURE, sample_degree, thinning_rate, wide_hash_range, witness_delta
from learner.paper.buckets import NO_VARIABLE, draw_hash, rename
from learner.paper.lemma_05_find_difference import find_difference
from learner.paper.lemma_09_reduce_variables import locate_variable
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.monomials import smallest_with, up_to
from learner.paper.selection import by_selection
from learner.paper.views import hashed, report, restricted
from learner.points import Bits, indicator
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Chance, Source


def learn_small_beta(f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source) -> Polynomial:
    """At most s monomials within `epsilon` of an s-sparse f, except with probability `delta`.

    On any box at all it makes at most `budget.small_beta_queries` queries.
    """
    attempt = partial(learn_small_beta_once, f, sparsity=sparsity, source=source)
    return by_selection(f, attempt, failure=SMALL_BETA_FAILURE, epsilon=epsilon, delta=delta, source=source)


def learn_small_beta_once(f: Box, *, sparsity: int, epsilon: Chance, source: Source) -> Polynomial:
    """The algorithm in the proof of Theorem 6, which fails with probability at most 5/32."""
    half = Fraction(epsilon) / 2
    degree, delta = sample_degree(sparsity, half), witness_delta(sparsity, epsilon)
    z = source.bits(1 - thinning_rate(sparsity, epsilon), f.n)  # the zero projection
    g = restricted(f, z)
    m = wide_hash_range(sparsity, epsilon)
    phi = draw_hash(f.n, m, source)
    hashed_g = hashed(g, phi, min(f.n, m))  # G
    learned = learn_poly_once(hashed_g, sparsity=sparsity, epsilon=half, source=source)
    # A larger monomial shows that LearnPoly has failed, and naming its variables would break the query bound.
    h = up_to(learned, degree)  # H
    names = []  # y
    for bucket in h.variables:
        monomial = smallest_with(h, bucket)  # M
        a = find_flip(hashed_g, monomial, bucket, degree=degree, sparsity=sparsity, delta=delta, source=source)
        variable = NO_VARIABLE
        if a is not None:
            variable = locate_variable(g, a[phi], indicator([bucket], hashed_g.n)[phi])  # Lemma 7 on g(π)
        names.append(variable)
    named = rename(h, np.array(names), f.n)  # H(y)
    report(f, named)
    return named


def find_flip(
    f: Box, monomial: Monomial, variable: int, *, degree: int, sparsity: int, delta: Chance, source: Source
) -> Bits | None:
    """A point where setting `variable` to 1 changes f, given a monomial of f that holds it.

    This is Test(G_M, G′_M). Its answer says nothing of f unless it is set to 0 outside the monomial.
    """
    m = indicator(monomial, f.n)
    others = m ^ indicator([variable], f.n)
    within, without = restricted(f, m), restricted(f, others)
    witness = find_difference(within, without, degree=degree, sparsity=sparsity, delta=delta, source=source)
    return None if witness is None else witness & others
