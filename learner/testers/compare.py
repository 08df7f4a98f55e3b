"""The `compare` tester: learn a sparse polynomial from the box, then compare the two on fresh points."""

from typing import Protocol

from learner.boxes import Box
from learner.errors import PromiseError
from learner.paper.searches import ones_among
from learner.paper.views import plus
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source
from learner.testers import bounds
from learner.testers.asking import NotSparse, capped
from learner.testers.learners import SIMPLE, Learner


class ProperLearner(Protocol):
    """A learner that gives None where it fails."""

    def __call__(self, f: Box, /, *, sparsity: int, epsilon: Chance, delta: Chance) -> Polynomial | None: ...


def propose_and_compare(
    f: Box, propose: ProperLearner, *, sparsity: int, epsilon: Chance, delta: Chance, source: Source
) -> Polynomial | None:
    """Accept f by returning a sparse polynomial that is close to it, or reject it with None."""
    accuracy, risk = bounds.proposal_goal(epsilon, delta)
    h = propose(f, sparsity=sparsity, epsilon=accuracy, delta=risk)
    if h is None or h.sparsity > sparsity:
        return None
    is_close = is_nearly_zero(plus(f, h), epsilon=epsilon, delta=delta, source=source)
    return h if is_close else None


def is_nearly_zero(f: Box, *, epsilon: Chance, delta: Chance, source: Source) -> bool:
    """True if Pr[f = 1] ≤ ε/4 and False if it is ε or more, except with probability δ/2."""
    allowed, hits = bounds.allowed_disagreements(epsilon, delta), 0
    for _ in ones_among(f, bounds.comparison_draws(epsilon, delta), source):
        hits = hits + 1
        if hits > allowed:
            return False
    return True


def learn_and_compare(
    f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source, learner: Learner = SIMPLE
) -> Polynomial:
    """The tester with `learner` under its cap. Where it rejects, this raises `NotSparse` with the reason."""
    rejection = NotSparse(
        f"the learner's best polynomial is wrong at more than {bounds.allowed_disagreements(epsilon, delta):,} "
        f"of {bounds.comparison_draws(epsilon, delta):,} random points"
    )

    def propose(f: Box, /, *, sparsity: int, epsilon: Chance, delta: Chance) -> Polynomial | None:
        nonlocal rejection
        epsilon, delta = float(epsilon), float(delta)  # exact: each is a float times a power of two
        box = capped(f, learner.cap(f.n, sparsity, epsilon, delta))
        try:
            h = learner.learn(box, sparsity=sparsity, epsilon=epsilon, delta=delta, source=source)
        except (NotSparse, PromiseError) as failure:
            rejection = NotSparse(str(failure))
            return None
        if h.sparsity > sparsity:
            rejection = NotSparse(f"the learner found {h.sparsity:,} monomials")
        return h

    h = propose_and_compare(f, propose, sparsity=sparsity, epsilon=epsilon, delta=delta, source=source)
    if h is None:
        raise rejection
    return h
