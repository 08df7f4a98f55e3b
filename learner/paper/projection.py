"""The first reduction (Lemma 6): from any degree to a low one, by zero projections."""

from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, majority_runs, projection_count, projection_degree, small_degree
from learner.paper.exact import ExactLearner
from learner.paper.majority import by_majority
from learner.paper.views import restricted
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


def reduce_degree(
    f: Box, inner: ExactLearner, *, sparsity: int, epsilon: float, delta: float, p: float, source: Source
) -> Polynomial:
    """The monomials of f of size at most log(s/ε), except with probability `delta`.

    Their sum is within `epsilon` of f. Each projection keeps a variable with probability `p`.
    """
    projections = projection_count(sparsity, epsilon, p)
    degree = projection_degree(sparsity, epsilon, p)
    small = small_degree(sparsity, epsilon)

    def attempt() -> Polynomial:
        # The paper's "sum of all the monomials" is a union: one that two projections keep must not cancel.
        seen: set[Monomial] = set()
        for _ in range(projections):
            projection = restricted(f, source.bits(p, f.n))
            h = inner(projection, degree=degree, sparsity=sparsity, delta=INNER_DELTA / projections, source=source)
            seen |= {monomial for monomial in h.monomials if len(monomial) <= small}
        # Too many monomials show that the attempt has failed, and even then the result must be proper.
        return Polynomial(seen if len(seen) <= sparsity else ())

    return by_majority(attempt, majority_runs(delta))
