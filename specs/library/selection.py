"""From a constant confidence to 1 − δ, for Figure 3 and Theorem 6. The paper needs no such rule; `learn` does."""

import math
from fractions import Fraction
from functools import partial

from learner import Polynomial, Source
from learner.paper import bounds, budget, selection
from learner.paper.selection import by_selection, is_seldom_one
from learner.randomness import Chance
from specs.checks import Procedure
from specs.claim import Claim
from specs.guarantees import Guarantee, contract, guarantee
from specs.guarantees.interfaces import approximation
from specs.stating.scopes import grid
from specs.stating.ways import exhaustive, rate
from specs.support.stand_ins import broken
from specs.verdicts import Case, require
from specs.vocabulary.concrete import probability

CLAIM = Claim(
    id="selection",
    title="Raising the confidence by a test",
    says="A learner that has many right answers need not give one of them in most runs. The code aims its attempts at "
    "ε/2 and keeps the first that passes a test on fresh points, which is within ε except with probability δ.",
    latex=[r"R = \frac{\ln(2/\delta)}{\ln(1/q)}, \qquad N = \frac{32}{\epsilon} \ln\frac{2R}{\delta}"],
    covers=[selection, bounds.selection_aim, bounds.selection_runs, bounds.selection_delta, bounds.selection_draws],
)


@contract(is_seldom_one)
def tells_far_from_near(f: Polynomial, n: int, epsilon: Chance, delta: Chance, result: bool) -> Guarantee:
    ones = probability(f, n, Fraction(1, 2))
    return Guarantee(
        given=n >= 1 and epsilon > 0 and 0 < delta < 1,
        queries=bounds.selection_draws(epsilon, delta),
        likely=ones <= epsilon if result else 2 * ones > epsilon,
        except_with=delta,
    )


def _with_attempts(case: Case, seed: int) -> Case:
    """Each attempt is f, or with the chance `failure` is wrong at half the points. It asks nothing."""
    source = Source(seed + 1)

    def attempt(epsilon: Chance) -> Polynomial:
        f: Polynomial = case["f"]
        return f + Polynomial([(0,)]) if source.bits(case["failure"], 1)[0] else f

    return {**case, "attempt": attempt, "sparsity": case["f"].sparsity + 1}


@CLAIM.statement(
    guarantee(
        by_selection,
        rate({"f": Polynomial([(0, 1)]), "epsilon": 0.4, "delta": 0.01}, trials=(40, 400, 4000)),
        using={"failure": 1 / 2, "promised": True, "most": 0},
        built=_with_attempts,
    ),
    control=broken("the first attempt", by_selection, delta=lambda _: 1 / 2),
    reference_only=True,
)
def success(
    f: Polynomial,
    n: int,
    failure: Chance,
    epsilon: Chance,
    delta: Chance,
    result: Polynomial,
    *,
    promised: bool,
    sparsity: int,
    most: int,
) -> Guarantee:
    """Whatever makes the attempts, if each meets its aim but for `failure`, the result is within ε of f except with
    probability δ. It is as sparse as they are, and takes no more queries than its attempts and their samples.
    """
    aim = bounds.selection_aim(epsilon, delta, failure)
    attempt = partial(
        approximation, target=f, aim=aim, promised=promised, failure=failure, sparsity=sparsity, most=most
    )
    return Guarantee(
        given=n >= 1 and epsilon > 0 and 0 < delta < 1 and 0 < failure < 1 and most >= 0,
        calls={"attempt": attempt},
        always=result.sparsity <= sparsity,
        queries=budget.selection_cost(budget.Cost(most, 0), failure, epsilon, delta).worst,
        requires=promised,
        likely=f.distance(result) <= epsilon,
        except_with=delta,
    )


@CLAIM.figure(
    exhaustive(grid(epsilon=(0.9, 0.3, 1e-4), delta=(0.06, 0.01, 1e-9), failure=(1 / 16, 5 / 32))),
    control=broken("half the sample", bounds.selection_draws, lambda draws: draws // 2),
)
def counts(
    epsilon: float, delta: float, failure: float, *, selection_draws: Procedure = bounds.selection_draws
) -> None:
    """The code makes at most R attempts, and takes samples of N points, with both rounded up."""
    runs = math.ceil(math.log(2 / delta) / math.log(1 / failure))
    draws = math.ceil(32 / epsilon * math.log(2 * runs / delta))
    require(bounds.selection_runs(delta, failure) == runs, f"it does not make {runs} attempts")
    require(selection_draws(epsilon, bounds.selection_delta(delta, runs)) == draws, f"a sample is not {draws} points")
