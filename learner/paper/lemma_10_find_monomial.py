"""FindMonomial (Figure 2, Lemma 10)."""

from learner.boxes import Box
from learner.paper.bounds import MONOMIAL_TEST_DELTA, monomial_density, monomial_rounds
from learner.paper.lemma_05_find_difference import find_difference
from learner.paper.views import restricted
from learner.points import all_ones, support
from learner.polynomial import Monomial
from learner.randomness import Chance, Source


def find_monomial(f: Box, *, degree: int, sparsity: int, delta: Chance, source: Source) -> Monomial:
    """The variables of a monomial of f, except with probability `delta`.

    f must not be 0, and must be within `degree` and `sparsity`. The figure omits s, which Test needs.
    """
    a = all_ones(f.n)  # step 1
    for _ in range(monomial_rounds(f.n, degree, delta)):  # step 2
        b = source.bits(monomial_density(degree), f.n)  # step 3
        g = restricted(f, a & b)
        witness = find_difference(g, degree=degree, sparsity=sparsity, delta=MONOMIAL_TEST_DELTA, source=source)  # 4
        if witness is not None:  # step 5
            a = a & b
    return support(a)  # step 6
