"""The exact learner (Lemma 11).

The paper has no rule for stopping when f has fewer than s monomials, so Test runs before each round.
"""

from typing import Protocol

from learner.boxes import Box
from learner.paper.bounds import check_draws, exact_round_delta
from learner.paper.lemma_05_find_difference import find_difference
from learner.paper.lemma_10_find_monomial import find_monomial
from learner.paper.searches import find_one
from learner.paper.views import plus, report
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source


class ExactLearner(Protocol):
    """What both reductions build on. It misses an f within the bounds with probability at most `delta`."""

    def __call__(self, f: Box, /, *, degree: int, sparsity: int, delta: Chance, source: Source) -> Polynomial: ...


def learn_exactly(f: Box, *, degree: int, sparsity: int, delta: Chance, source: Source) -> Polynomial:
    """f itself, except with probability `delta`, if it is within `degree` and `sparsity`."""
    share = exact_round_delta(sparsity, delta)
    h = Polynomial()
    for _ in range(sparsity):
        rest = plus(f, h)
        witness = find_difference(rest, degree=degree, sparsity=sparsity, delta=share, source=source)
        if witness is None:
            break
        monomial = find_monomial(rest, degree=degree, sparsity=sparsity, delta=share, source=source)
        h = h + Polynomial([monomial])
        report(f, h)
    return h


def learn_and_check(
    f: Box, *, degree: int, sparsity: int, epsilon: Chance, delta: Chance, source: Source
) -> Polynomial | None:
    """The same where the bounds may be false. A result that is not within `epsilon` of f seldom passes the check."""
    h = learn_exactly(f, degree=degree, sparsity=sparsity, delta=delta, source=source)
    return h if find_one(plus(f, h), check_draws(epsilon, delta), 1 / 2, source) is None else None
