"""The learner of Theorem 4: the exact learner inside both reductions."""

from functools import partial

from learner.boxes import Box
from learner.paper.bounds import majority_runs, projection_degree, relevant_limit, zero_projection_density
from learner.paper.known_variables import KnownVariables
from learner.paper.lemma_06_reduce_degree import reduce_degree_once
from learner.paper.lemma_09_reduce_variables import reduce_variables
from learner.paper.lemma_11_learn_exactly import ExactLearner, learn_exactly
from learner.paper.majority import by_majority
from learner.points import indicator
from learner.polynomial import Polynomial
from learner.randomness import Source


def learn_by_reductions(
    f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source, inner: ExactLearner = learn_exactly
) -> Polynomial:
    """The monomials of an s-sparse f of size at most log(s/ε), except with probability `delta`.

    Their sum is within `epsilon` of f.
    """
    attempt = partial(learn_by_reductions_once, f, inner, sparsity=sparsity, epsilon=epsilon, source=source)
    return by_majority(attempt, majority_runs(delta))


def learn_by_reductions_once(
    f: Box, inner: ExactLearner, *, sparsity: int, epsilon: float, source: Source
) -> Polynomial:
    """Lemma 11 inside Lemma 9 inside Lemma 6, which fails with probability at most 3/16."""
    p = zero_projection_density(sparsity, epsilon)
    # Not shared: an attempt that lets a huge monomial through must not fill the list for the others.
    variables = KnownVariables(
        relevant_limit(f.n, projection_degree(sparsity, epsilon, p), sparsity), indicator((), f.n)
    )
    learn_projection = partial(reduce_variables, inner=inner, locate=variables.locate)
    return reduce_degree_once(f, learn_projection, sparsity=sparsity, epsilon=epsilon, p=p, source=source)
