"""The exact learner (Lemma 11)."""

from typing import Protocol

from learner.boxes import Box
from learner.paper.bounds import exact_round_delta
from learner.paper.difference import find_difference
from learner.paper.monomial import find_monomial
from learner.paper.views import plus
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


class ExactLearner(Protocol):
    """What both reductions build on. It misses an f within the bounds with probability at most `delta`."""

    def __call__(self, f: Box, /, *, degree: int, sparsity: int, delta: float, source: Source) -> Polynomial: ...


def learn_exactly(
    f: Box, *, degree: int, sparsity: int, delta: float, source: Source, found: set[Monomial] | None = None
) -> Polynomial:
    """Learn f one monomial at a time, keeping those so far in `found`.

    The paper has no rule for stopping when f has fewer than s monomials, so Test runs before each round.
    """
    found = set() if found is None else found
    share = exact_round_delta(sparsity, delta)
    for _ in range(sparsity):
        rest = plus(f, Polynomial(found))
        if find_difference(rest, degree=degree, sparsity=sparsity, delta=share, source=source) is None:
            break
        found ^= {find_monomial(rest, degree=degree, sparsity=sparsity, delta=share, source=source)}
    return Polynomial(found)
