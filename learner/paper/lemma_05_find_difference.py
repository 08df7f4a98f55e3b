"""Test (Figure 1, Lemma 5)."""

from learner.boxes import Box
from learner.paper.bounds import difference_density, difference_draws
from learner.paper.searches import find_one
from learner.paper.views import difference
from learner.points import Bits
from learner.randomness import Chance, Source


def find_difference(
    f: Box, g: Box | None = None, *, degree: int, sparsity: int, delta: Chance, source: Source
) -> Bits | None:
    """A point where f and g differ, or None for "f = g". Without g, f is compared with 0.

    If both are within `degree` and `sparsity`, a difference is missed with probability at most `delta`.
    """
    differ = f if g is None else difference(f, g)
    p = difference_density(degree, sparsity)  # step 1
    draws = difference_draws(degree, sparsity, delta)  # step 2
    return find_one(differ, draws, p, source)  # steps 3 to 5
