"""The learner of Theorem 6: LearnPoly on a thinned and hashed copy of the box."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from learner.boxes import Box
from learner.paper.bounds import (
    SMALL_BETA_FAILURE,
    sample_degree,
    thinning_rate,
    wide_hash_range,
    witness_delta,
)
from learner.paper.difference import find_difference
from learner.paper.hashing import draw_hash, locate_variable, rename
from learner.paper.sampling import learn_poly_once
from learner.paper.selection import by_selection
from learner.paper.views import freed, hashed, restricted
from learner.points import Bits, indicator, support
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


def learn_small_beta(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    delta: float,
    source: Source,
    found: set[Monomial] | None = None,
) -> Polynomial:
    """At most s monomials within `epsilon` of an s-sparse f, except with probability `delta`.

    On any box at all it makes at most `budget.small_beta_queries` queries.
    """

    def attempt(accuracy: float) -> Polynomial:
        h = learn_small_beta_once(f, sparsity=sparsity, epsilon=accuracy, source=source, found=found)
        if found is not None:
            found.update(h.monomials)
        return h

    return by_selection(f, attempt, failure=SMALL_BETA_FAILURE, epsilon=epsilon, delta=delta, source=source)


def learn_small_beta_once(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    source: Source,
    found: set[Monomial] | None = None,
    inner: Callable[..., Polynomial] = learn_poly_once,
) -> Polynomial:
    """The algorithm in the proof of Theorem 6, which fails with probability at most 5/32.

    A variable that has a box to itself needs no search, so `found` gets such monomials even if the run is cut short.
    """
    g = restricted(f, source.bits(1 - thinning_rate(sparsity, epsilon), f.n))
    phi = draw_hash(f.n, wide_hash_range(sparsity, epsilon), source)
    hashed_g, box_of = hashed(g, phi), np.array(phi)
    unnamed: set[Monomial] = set()
    try:
        learned = inner(hashed_g, sparsity=sparsity, epsilon=epsilon / 2, source=source, found=unnamed)
    finally:
        if found is not None:
            found.update(_named_without_queries(Polynomial(unnamed), box_of).monomials)

    # A larger monomial shows that LearnPoly has failed, and naming its variables would break the query bound.
    degree, delta = sample_degree(sparsity, epsilon / 2), witness_delta(sparsity, epsilon)
    h = Polynomial(monomial for monomial in learned.monomials if len(monomial) <= degree)
    names: dict[int, int | None] = {}
    for box in h.variables:
        monomial = min(monomial for monomial in h.monomials if box in monomial)
        a = find_flip(hashed_g, monomial, box, degree=degree, sparsity=sparsity, delta=delta, source=source)
        names[box] = None if a is None else locate_variable(g, a[box_of], support(box_of == box))
    return rename(h, names)


def _named_without_queries(h: Polynomial, box_of: NDArray[np.intp]) -> Polynomial:
    members = {box: support(box_of == box) for box in h.variables}
    return rename(h, {box: held[0] for box, held in members.items() if len(held) == 1})


def find_flip(
    f: Box, monomial: Monomial, variable: int, *, degree: int, sparsity: int, delta: float, source: Source
) -> Bits | None:
    """A point where flipping `variable` changes f, given a monomial of f that holds it.

    This is Test(G_M, G′_M). Its answer says nothing of f unless it is set to 0 outside the monomial.
    """
    a = np.zeros(f.n, np.uint8)
    within = freed(f, a, monomial)
    without = restricted(within, 1 - indicator([monomial.index(variable)], within.n))
    witness = find_difference(within, without, degree=degree, sparsity=sparsity, delta=delta, source=source)
    if witness is None:
        return None
    a[list(monomial)] = witness
    return a
