"""Lemma 12: the counting bound."""

from fractions import Fraction

from learner.paper import adversary, lower_bounds
from learner.paper.lower_bounds import hard_degree, low_degree_count, subset_count
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee
from specs.guarantees.learners import Chances, Strategies, learns
from specs.paper.hard_classes import GREEDY_TASKS, with_greedy_learner
from specs.paper.lemma_12.errata import ERRATA
from specs.paper.lemma_12.steps import STEPS
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive

CLAIM = Claim(
    id="lemma-12",
    title="Learning needs s·log(1/ε)·log n queries",
    place="Section 4, Lemma 12",
    says="Let d be the largest integer with 2^−d > 2ε, and C the polynomials of degree at most d with at most s "
    "monomials. A learner that is ε-close with probability 1 − δ needs log((1−δ)|C|) queries on some member of C. "
    "For ε < 1/4 and n ≥ (ds)², that is Ω(s·log(1/ε)·log n).",
    latex=[
        r"q \geq \log\left((1-\delta)\,|C|\right), \quad \log|C| \geq s\left(d\log\frac{n}{d} - \log s\right)",
    ],
    conditions=["ε < 1/4", "n ≥ (ds)²"],
    uses=["lemma-1"],
    covers=[lower_bounds, adversary],
    parts=[*STEPS],
    beside=["The Ω of the statement, which `growth` writes out as (sd/2)·log n."],
    errata=ERRATA,
)


def _printed_degree(n: int, epsilon: float) -> int:
    return min(n, lower_bounds.largest_visible_degree(epsilon))


def _linear_count(n: int, sparsity: int, degree: int) -> int:
    return subset_count(n + 1, sparsity)


_AS_PRINTED = Control("the printed degree, with members just 2ε apart", hard_degree=_printed_degree)
_LINEAR = Control("no monomial of degree above 1", low_degree_count=_linear_count)


@CLAIM.statement(
    guarantee(hard_degree, exhaustive(GREEDY_TASKS, (2, 3, 3)), built=with_greedy_learner, too_strong=_AS_PRINTED),
    control=_AS_PRINTED,
    reference_only=True,
)
def any_learner(
    n: int,
    epsilon: float,
    result: int,
    *,
    strategies: Strategies,
    chances: Chances,
    sparsity: int,
    budget: int,
    delta: Fraction,
) -> Guarantee:
    """With the code's d, any learner of C, randomised and adaptive or not, needs q queries with 2^q ≥ (1−δ)|C|. No
    larger d up to n has 2^−d > 2ε.
    """
    is_largest = result == n or Fraction(1, 2) ** (result + 1) <= 2 * Fraction(epsilon)
    are_enough = 1 << budget >= (1 - delta) * low_degree_count(n, sparsity, result)
    is_met = are_enough or not learns(strategies, chances, n, result, sparsity, budget, Fraction(epsilon), delta)
    return Guarantee(given=0 < epsilon < 1 and budget >= 0, always=is_largest and is_met)


@CLAIM.statement(
    guarantee(
        low_degree_count,
        exhaustive(grid(sparsity=From(1), n=(1, 5, 64, 1000), degree=(1, 3, 10)), (4, 12, 40)),
        too_strong=_LINEAR,
    ),
    control=_LINEAR,
    reference_only=True,
)
def many_members(n: int, sparsity: int, degree: int, result: int) -> Guarantee:
    """log|C| ≥ s(d·log(n/d) − log s)."""
    return Guarantee(
        given=sparsity >= 1 and degree >= 1, always=result >= (Fraction(n, degree) ** degree / sparsity) ** sparsity
    )
