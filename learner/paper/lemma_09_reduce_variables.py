"""The second reduction (Lemma 9): from n variables to (2ds)², by hashing them into buckets."""

from collections.abc import Callable
from functools import partial

from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, hash_range, majority_runs
from learner.paper.buckets import draw_hash, members_of, rename
from learner.paper.lemma_07_learn_literal import learn_literal
from learner.paper.lemma_08_relevance_witness import relevance_witness
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import by_majority
from learner.paper.views import freed, hashed, report
from learner.points import Bits
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source

Locate = Callable[[Box, Bits, tuple[int, ...]], int | None]


def locate_variable(f: Box, a: Bits, members: tuple[int, ...]) -> int | None:
    """The one of `members` that f depends on when all other variables are as in `a` (by Lemma 7)."""
    literal = learn_literal(freed(f, a, members))
    return members[literal.variables[0]] if literal.variables else None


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
    phi = draw_hash(f.n, hash_range(degree, sparsity), source)
    hashed_f = hashed(f, phi)
    h = inner(hashed_f, degree=degree, sparsity=sparsity, delta=INNER_DELTA, source=source)
    if h.degree > degree or h.sparsity > sparsity:  # h is wrong, and could take more than the lemma's ds searches
        return Polynomial()
    names: dict[int, int | None] = {}
    for bucket in h.variables:
        witness = relevance_witness(h, bucket, hashed_f.n)
        if witness is not None:
            names[bucket] = locate(f, witness[0][phi], members_of(phi, bucket))
    return rename(h, names)
