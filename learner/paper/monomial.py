"""FindMonomial (Figure 2, Lemma 10)."""

from collections.abc import Callable

import numpy as np

from learner.boxes import Box
from learner.paper.bounds import MONOMIAL_TEST_DELTA, monomial_density, monomial_rounds
from learner.paper.difference import find_difference
from learner.paper.views import on_ones, subcubes
from learner.points import Bits, support
from learner.polynomial import Monomial
from learner.randomness import Source


def find_monomial(f: Box, *, degree: int, sparsity: int, delta: float, source: Source) -> Monomial:
    """The variables of a monomial of f, except with probability `delta`.

    f must not be 0, and must be within `degree` and `sparsity`. The figure omits s, which Test needs.
    """
    below = subcubes(f)
    a = np.ones(f.n, np.uint8)  # step 1
    for _ in range(monomial_rounds(f.n, degree, delta)):  # step 2
        a = try_to_shrink(f, a, degree=degree, sparsity=sparsity, source=source, below=below)
    return support(a)  # step 6


def try_to_shrink(
    f: Box, a: Bits, *, degree: int, sparsity: int, source: Source, below: Callable[[Bits], Box] | None = None
) -> Bits:
    """Steps 3 to 5: clear a random set of the ones of `a`, if f(a∗x) is then seen to be still not 0.

    A loop passes `below=subcubes(f)`, which changes only the speed.
    """
    smaller = a & source.bits(monomial_density(degree), f.n)
    g = below(smaller) if below else on_ones(f, smaller)
    witness = find_difference(g, degree=degree, sparsity=sparsity, delta=MONOMIAL_TEST_DELTA, source=source)
    return a if witness is None else smaller
