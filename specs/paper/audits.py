"""Each procedure judged by its blind spots, and under bad luck. Each list joins the checks of one guarantee."""

from learner import Oracle, Source, paper
from specs.checks import Procedure
from specs.recording import watched
from specs.stating.ways import Way, audit, for_others
from specs.strategies import ZERO
from specs.support.audits import MANY_RUNS, needles, on_zero, under_bad_luck
from specs.support.stand_ins import broken, interpolate


def looks_everywhere(
    n: int, seed: int, watch: Procedure, *, find_difference: Procedure = paper.find_difference, **promises: float
) -> bool:
    """Test on the box 0. Each needle is the sum of two polynomials within the bounds, on which Lemma 4 is tight."""
    return find_difference(watched(ZERO, n, watch), Oracle.of(ZERO, n), **promises, source=Source(seed)) is None


_TEST = audit(
    *(needles(3, 3, degree=6, sparsity=4, delta=delta) for delta in (1e-4, 1e-12)),
    needles(23, 1, n=200, degree=24, sparsity=1, delta=0.01),
    control=broken("δ floored at 1%", paper.find_difference, delta=lambda x: max(x, 0.01)),
)
_FEW_DRAWS = broken("a fifth of the draws", paper.learn_poly, epsilon=lambda epsilon: 5 * epsilon)

LEMMA_5: list[Way] = [
    lambda _, **more: _TEST(looks_everywhere, **more),
    under_bad_luck(paper.find_difference, lambda point: point is not None, n=1, degree=1, sparsity=1, delta=1e-100),
]
LEMMA_6 = [
    for_others(
        on_zero(paper.reduce_degree, needles(4, 0, n=200, sparsity=1, epsilon=0.062, p=0.75), inner=paper.learn_exactly)
    ),
    under_bad_luck(paper.reduce_degree, inner=interpolate, n=1, sparsity=1, epsilon=0.49, p=0.5, delta=1e-100),
]
LEMMA_9 = [
    # Such a needle vanishes if its two variables share a bucket.
    for_others(on_zero(paper.reduce_variables, needles(1, 1, n=100, degree=2, sparsity=2), inner=paper.learn_exactly)),
    under_bad_luck(paper.reduce_variables, inner=paper.learn_exactly, n=1, degree=1, sparsity=1, delta=1e-100),
]
LEMMA_10 = [
    under_bad_luck(paper.find_monomial, lambda term: tuple(term) == (0,), n=2, degree=1, sparsity=1, delta=1e-100),
]
LEMMA_11 = [
    on_zero(paper.learn_exactly, needles(3, 3, degree=6, sparsity=8)),
    under_bad_luck(paper.learn_exactly, n=1, degree=1, sparsity=1, delta=1e-100),
]
LEMMA_14 = [
    on_zero(paper.learn_poly, needles(2, 1, sparsity=2, epsilon=0.12)),
    for_others(
        on_zero(
            paper.learn_poly, needles(5, 0, sparsity=1, epsilon=0.031, delta=1 / 16), runs=MANY_RUNS, control=_FEW_DRAWS
        )
    ),
    under_bad_luck(paper.learn_poly, n=1, sparsity=1, epsilon=0.49, delta=1e-200),
]
THEOREM_4 = [
    for_others(on_zero(paper.learn_by_reductions, needles(2, 0, n=200, sparsity=1, epsilon=0.249))),
    for_others(
        on_zero(
            paper.learn_by_reductions,
            needles(8, 0, n=200, sparsity=1, epsilon=0.0039, delta=3 / 16),
            runs=MANY_RUNS,
            control=broken("the projections of ε = 1/2", paper.learn_by_reductions, epsilon=lambda _: 1 / 2),
        )
    ),
    under_bad_luck(paper.learn_by_reductions, n=1, sparsity=1, epsilon=0.49, delta=1e-100),
]
THEOREM_6 = [
    # An attempt sets so few variables to 0 that only a large n shows it.
    for_others(on_zero(paper.learn_small_beta, needles(2, 0, n=5000, sparsity=1, epsilon=0.249))),
    for_others(
        on_zero(
            paper.learn_small_beta,
            needles(5, 0, sparsity=1, epsilon=0.031, delta=5 / 32),
            runs=MANY_RUNS,
            control=broken("a fifteenth of the draws", paper.learn_small_beta, epsilon=lambda epsilon: 15 * epsilon),
        )
    ),
    under_bad_luck(paper.learn_small_beta, n=1, sparsity=1, epsilon=0.49, delta=1e-100),
]
