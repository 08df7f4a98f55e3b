"""The learner of Theorem 4: the exact learner inside both reductions."""

from learner.boxes import Box
from learner.paper.bounds import (
    REDUCTION_FAILURE,
    majority_runs,
    projection_degree,
    relevant_limit,
    zero_projection_density,
)
from learner.paper.exact import ExactLearner, learn_exactly
from learner.paper.hashing import reduce_variables
from learner.paper.majority import by_majority
from learner.paper.projection import reduce_degree
from learner.paper.search import KnownVariables
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


def learn_by_reductions(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    delta: float,
    source: Source,
    found: set[Monomial] | None = None,
    inner: ExactLearner = learn_exactly,
) -> Polynomial:
    """The monomials of an s-sparse f of size at most log(s/ε), except with probability `delta`.

    Their sum is within `epsilon` of f. Each projection's monomials are also added to `found`.
    """
    p = zero_projection_density(sparsity, epsilon)
    limit = relevant_limit(f.n, projection_degree(sparsity, epsilon, p), sparsity)

    def attempt() -> Polynomial:
        # Not shared: an attempt that lets a huge monomial through must not fill the list for the others.
        locate = KnownVariables(limit).locate

        def learn_projection(g: Box, *, degree: int, sparsity: int, delta: float, source: Source) -> Polynomial:
            h = reduce_variables(g, inner, degree=degree, sparsity=sparsity, delta=delta, source=source, locate=locate)
            if found is not None:
                found.update(h.monomials)
            return h

        return reduce_degree(
            f,
            learn_projection,
            sparsity=sparsity,
            epsilon=epsilon,
            delta=REDUCTION_FAILURE,
            p=p,
            source=source,
        )

    return by_majority(attempt, majority_runs(delta))
