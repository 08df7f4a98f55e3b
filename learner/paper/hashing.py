"""The second reduction (Lemma 9): from n variables to (2ds)², by hashing them into boxes."""

from collections.abc import Callable, Mapping

import numpy as np

from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, hash_range, majority_runs
from learner.paper.exact import ExactLearner
from learner.paper.literal import learn_literal
from learner.paper.majority import by_majority
from learner.paper.relevance import relevance_witness
from learner.paper.views import freed, hashed
from learner.points import Bits, support
from learner.polynomial import Polynomial
from learner.randomness import Source

Locate = Callable[[Box, Bits, tuple[int, ...]], int | None]


def draw_hash(n: int, boxes: int, source: Source) -> list[int]:
    """A uniform map from variables to boxes, numbered by first use: there may be 10^14, nearly all empty."""
    numbers: dict[int, int] = {}
    return [numbers.setdefault(box, len(numbers)) for box in source.below(boxes, n)]


def locate_variable(f: Box, a: Bits, members: tuple[int, ...]) -> int | None:
    """The one of `members` that f depends on when all other variables are as in `a` (by Lemma 7)."""
    literal = learn_literal(freed(f, a, members))
    return members[literal.variables[0]] if literal.variables else None


def rename(h: Polynomial, names: Mapping[int, int | None]) -> Polynomial:
    """h with each variable replaced by its name, or by 0 where that is None."""
    known = {box: name for box, name in names.items() if name is not None}
    return Polynomial([known[box] for box in term] for term in h.monomials if all(box in known for box in term))


def lift(f: Box, phi: list[int], h: Polynomial, locate: Locate = locate_variable) -> Polynomial:
    """Turn h, the hash of f under φ, back into f, by finding the relevant variable in each relevant box."""
    box_of = np.array(phi)
    names = {}
    for box in h.variables:
        if witness := relevance_witness(h, box, max(phi) + 1):
            names[box] = locate(f, witness[0][box_of], support(box_of == box))
    return rename(h, names)


def reduce_variables(
    f: Box,
    inner: ExactLearner,
    *,
    degree: int,
    sparsity: int,
    delta: float,
    source: Source,
    locate: Locate = locate_variable,
) -> Polynomial:
    """Learn f exactly, except with probability `delta`, calling `inner` on at most (2ds)² variables."""

    def attempt() -> Polynomial:
        phi = draw_hash(f.n, hash_range(degree, sparsity), source)
        h = inner(hashed(f, phi), degree=degree, sparsity=sparsity, delta=INNER_DELTA, source=source)
        # An h outside the class is wrong, and lifting it could take more than the lemma's ds searches.
        return lift(f, phi, h, locate) if h.degree <= degree and h.sparsity <= sparsity else Polynomial()

    return by_majority(attempt, majority_runs(delta))
