"""The `compare` tester: learn a sparse polynomial from the box, then compare the two on fresh points."""

from learner.boxes import Box
from learner.errors import PromiseError
from learner.paper.views import plus
from learner.polynomial import Polynomial
from learner.randomness import Source
from learner.testers import bounds
from learner.testers.asking import Rejected, capped, growing
from learner.testers.learners import SIMPLE, Learner


def learn_and_compare(
    f: Box, *, sparsity: int, epsilon: float, delta: float, source: Source, learner: Learner = SIMPLE
) -> Polynomial:
    """Accept f by returning a sparse polynomial that is close to it, or raise `Rejected`."""
    accuracy, risk = bounds.learning_goal(epsilon, delta)
    box = capped(f, learner.cap(f.n, sparsity, accuracy, risk))
    try:
        h = learner.learn(box, sparsity=sparsity, epsilon=accuracy, delta=risk, source=source)
    except PromiseError as proof:
        raise Rejected(str(proof)) from proof
    if h.sparsity > sparsity:
        raise Rejected(f"the learner found {h.sparsity:,} monomials")

    draws, allowed = bounds.comparison_draws(epsilon, delta), bounds.allowed_disagreements(epsilon, delta)
    drawn = wrong = 0
    for size in growing(draws, f.n):
        drawn += size
        wrong += int(plus(f, h).ask_many(source.bits(1 / 2, size, f.n)).sum())
        if wrong > allowed:
            raise Rejected(f"the learner's best polynomial is wrong at {wrong:,} of {drawn:,} random points")
    return h
