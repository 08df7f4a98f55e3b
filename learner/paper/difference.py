"""Test (Figure 1, Lemma 5)."""

from learner.boxes import Box
from learner.paper.bounds import difference_density, difference_draws
from learner.points import Bits, growing_batches
from learner.randomness import Source


def find_difference(
    f: Box, g: Box | None = None, *, degree: int, sparsity: int, delta: float, source: Source
) -> Bits | None:
    """A point where f and g differ, or None for "f = g". Without g, f is compared with 0.

    If both are within `degree` and `sparsity`, a difference is missed with probability at most `delta`.
    """
    p = difference_density(degree, sparsity)  # step 1
    for size in growing_batches(difference_draws(degree, sparsity, delta), f.n):  # step 2
        points = source.bits(p, size, f.n)  # step 3
        differs = f.ask_many(points) if g is None else f.ask_many(points) ^ g.ask_many(points)
        if differs[first := int(differs.argmax())]:  # step 4
            point: Bits = points[first]
            return point
    return None  # step 5
