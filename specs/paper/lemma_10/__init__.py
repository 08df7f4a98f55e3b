import math
from fractions import Fraction

from learner import Polynomial, paper
from learner.paper import bounds, budget, lemma_10_find_monomial
from learner.paper.budget import Cost
from learner.paper.rounding import ln_above
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, in_range, part_below, within
from specs.paper.lemma_10 import runs
from specs.paper.lemma_10.errata import ERRATA
from specs.paper.lemma_10.steps import STEPS
from specs.stating.ways import rate, sampled
from specs.strategies import deltas, targets
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered

CLAIM = Claim(
    id="lemma-10",
    title="FindMonomial finds a monomial",
    place="Lemma 10, Figure 2",
    says="For f ≠ 0 of degree at most d with at most s monomials, FindMonomial runs Test t times at δ = 1/2. What it "
    "returns always holds a monomial of f, and is one except with probability δ.",
    latex=[
        r"t = \left\lceil 8 d \ln \frac{m}{\delta} \right\rceil",
        r"\mathbf{E}[X_{i+1} \mid X_i] \leq \left(1 - \frac{1}{8d}\right) X_i",
    ],
    uses=["lemma-5"],
    covers=[lemma_10_find_monomial, bounds.monomial_rounds, bounds.monomial_density],
    trusts=["words"],
    beside=["The running time."],
    parts=[*STEPS, *runs.FIGURE],
    errata=ERRATA,
)


@CLAIM.statement(
    guarantee(
        paper.find_monomial,
        sampled(targets(3, 4), delta=deltas, examples=(20, 150, 1500), control=runs.LOSES_A_VARIABLE),
        rate(runs.ONE_VARIABLE_SHARED, trials=(50, 400, 10_000), control=runs.DENSE_DRAWS),
        rate(*CORNERS, trials=ONCE),
        rate(runs.HIGH_DEGREE, trials=(5, 20, 200), trials_of_theirs=15, control=runs.LOSES_A_VARIABLE),
        rate(runs.MANY_TO_CLEAR, trials=(5, 20, 2000), trials_of_theirs=300, control=runs.LOSES_A_VARIABLE),
    ),
    control=Control("x0 for the constant", find_monomial=altered(paper.find_monomial, lambda term: term or (0,))),
)
def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: Chance, result: Monomial) -> Guarantee:
    """For f ≠ 0 the result always holds a monomial of f, and is one except with probability δ. It takes no more
    queries than one Test in each round.
    """
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=f.sparsity == 0 or part_below(f, result).sparsity > 0,
        queries=budget.monomial_cost(n, degree, sparsity, delta).worst,
        requires=f.sparsity > 0 and within(f, degree, sparsity),
        likely=result in f.monomials,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(budget.monomial_cost, runs.SIZES),
    control=Control("a huge count", monomial_cost=lambda *_: runs.TOO_DEAR),
    reference_only=True,
)
def cost(n: int, degree: int, sparsity: int, delta: Chance, result: Cost) -> Guarantee:
    """That count is O(t) runs of Test at a constant δ: at most 2t runs, at a δ of 1/8 or more."""
    t = math.ceil(8 * max(degree, 1) * ln_above(n / Fraction(delta)))
    test = bounds.difference_draws(degree, sparsity, bounds.MONOMIAL_TEST_DELTA)
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=bounds.MONOMIAL_TEST_DELTA >= 1 / 8 and result.worst <= 2 * t * test,
    )
