"""The first reduction (Lemma 6): from any degree to a low one, by zero projections."""

from functools import partial

from learner.boxes import Box
from learner.paper.bounds import majority_runs, projection_count, projection_degree, projection_delta, small_degree
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import by_majority
from learner.paper.monomials import union, up_to
from learner.paper.views import restricted
from learner.polynomial import Polynomial
from learner.randomness import Source


def reduce_degree(
    f: Box, inner: ExactLearner, *, sparsity: int, epsilon: float, delta: float, p: float, source: Source
) -> Polynomial:
    """The monomials of f of size at most log(s/ε), except with probability `delta`.

    Their sum is within `epsilon` of f. Each projection keeps a variable with probability `p`.
    """
    attempt = partial(reduce_degree_once, f, inner, sparsity=sparsity, epsilon=epsilon, p=p, source=source)
    return by_majority(attempt, majority_runs(delta))


def reduce_degree_once(
    f: Box, inner: ExactLearner, *, sparsity: int, epsilon: float, p: float, source: Source
) -> Polynomial:
    """Algorithm B of the proof, which fails with probability at most 3/16."""
    projections = projection_count(sparsity, epsilon, p)  # w
    degree = projection_degree(sparsity, epsilon, p)  # D
    small = small_degree(sparsity, epsilon)  # log(s/ε)
    share = projection_delta(projections)  # 1/16w
    h = Polynomial()
    for _ in range(projections):
        z = source.bits(p, f.n)  # a p-zero projection
        learned = inner(restricted(f, z), degree=degree, sparsity=sparsity, delta=share, source=source)
        h = union(h, up_to(learned, small))
    # Too many monomials show that the attempt has failed, and even then the result must be proper.
    return h if h.sparsity <= sparsity else Polynomial()
