"""What one attempt of Theorem 6's learner and its search for a witness guarantee, and their counts."""

import math

from learner import Polynomial
from learner.paper import bounds, budget
from learner.paper.theorem_6_learn_small_beta import find_flip, learn_small_beta_once
from learner.points import Bits, indicator
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import value
from specs.guarantees import Guarantee, contract, in_range
from specs.paper.theorem_6.formulas import DEGREE, LOSS, RANGE
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.support.stand_ins import altered
from specs.verdicts import require

STEPS = Parts()


@contract(learn_small_beta_once)
def one_attempt(f: Polynomial, n: int, sparsity: int, epsilon: Chance, result: Polynomial) -> Guarantee:
    return Guarantee(
        given=in_range(n, 0, sparsity, epsilon),
        always=result.sparsity <= sparsity,
        queries=budget.small_beta_once_cost(n, sparsity, epsilon).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=bounds.SMALL_BETA_FAILURE,
    )


@contract(find_flip)
def shows_the_variable(
    f: Polynomial,
    n: int,
    monomial: Monomial,
    variable: int,
    degree: int,
    sparsity: int,
    delta: Chance,
    result: Bits | None,
) -> Guarantee:
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and variable in monomial,
        always=result is None or f(result) != f(result | indicator([variable], n)),
        queries=2 * bounds.difference_draws(degree, sparsity, delta),
        requires=monomial in f.monomials and len(monomial) <= degree and f.sparsity <= sparsity,
        likely=result is not None,
        except_with=delta,
    )


@STEPS.figure(
    exhaustive(grid(sparsity=From(1), epsilon=(1 / 2, 0.1, 0.001)), (4, 16, 64)),
    control=Control("half the buckets", hash_range=altered(bounds.wide_hash_range, lambda m: m // 2)),
)
def counts(sparsity: int, epsilon: float, *, hash_range: Procedure = bounds.wide_hash_range) -> None:
    """The code's projection, m, largest monomial and δ of Test are the printed ones."""
    loss, m, degree = (value(each, s=sparsity, epsilon=epsilon) for each in (LOSS, RANGE, DEGREE))
    require(math.isclose(bounds.thinning_rate(sparsity, epsilon), loss), f"it does not lose a share {float(loss):.3g}")
    require(math.isclose(hash_range(sparsity, epsilon), math.ceil(m)), f"it does not hash into {math.ceil(m)} buckets")
    require(bounds.sample_degree(sparsity, epsilon / 2) == math.floor(degree), "it keeps monomials of another size")
    require(math.isclose(1 / bounds.witness_delta(sparsity, epsilon), 32 * math.ceil(m)), "Test is not given 1/(32m)")
