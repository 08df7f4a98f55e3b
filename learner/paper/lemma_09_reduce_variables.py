"""The second reduction (Lemma 9): from n variables to (2ds)², by hashing them into buckets."""

from functools import partial
from typing import Protocol

import numpy as np

from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, hash_range, majority_runs
from learner.paper.buckets import NO_VARIABLE, draw_hash, rename
from learner.paper.lemma_07_learn_literal import learn_literal
from learner.paper.lemma_08_relevance_witness import relevance_witness
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import by_majority
from learner.paper.views import freed, hashed, report
from learner.points import Bits, support
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source


class Locate(Protocol):
    """Finds the one of `members` that f depends on, given that setting them all to 1 changes f(a)."""

    def __call__(self, f: Box, a: Bits, members: Bits, /) -> int: ...


def locate_variable(f: Box, a: Bits, members: Bits) -> int:
    """The one of `members` that f depends on when all other variables are as in `a` (by Lemma 7)."""
    free = support(members)
    literal = learn_literal(freed(f, a, free))
    return free[literal.variables[0]] if len(literal.variables) > 0 else NO_VARIABLE


def reduce_variables(
    f: Box,
    inner: ExactLearner,
    *,
    degree: int,
    sparsity: int,
    delta: Chance,
    source: Source,
    locate: Locate = locate_variable,
) -> Polynomial:
    """Learn f exactly, except with probability `delta`, calling `inner` on at most (2ds)² variables."""
    attempt = partial(reduce_variables_once, f, inner, degree=degree, sparsity=sparsity, source=source, locate=locate)
    h = by_majority(attempt, majority_runs(delta))
    report(f, h)
    return h


def reduce_variables_once(
    f: Box, inner: ExactLearner, *, degree: int, sparsity: int, source: Source, locate: Locate
) -> Polynomial:
    """Algorithm B of the proof, which fails with probability at most 3/16."""
    m = hash_range(degree, sparsity)
    phi = draw_hash(f.n, m, source)
    buckets = min(f.n, m)  # no more are in use
    h = inner(hashed(f, phi, buckets), degree=degree, sparsity=sparsity, delta=INNER_DELTA, source=source)  # F
    if h.degree > degree or h.sparsity > sparsity:  # h is wrong, and could take more than the lemma's ds searches
        return Polynomial()
    names = []  # y
    for bucket in h.variables:
        witness = relevance_witness(h, bucket, buckets)  # Lemma 8
        variable = NO_VARIABLE
        if witness is not None:
            a, b = witness
            variable = locate(f, (a & b)[phi], (a ^ b)[phi])  # Lemma 7 on f(π)
        names.append(variable)
    return rename(h, np.array(names), f.n)  # F(y)
