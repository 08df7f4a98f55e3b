"""From a constant confidence to 1 − δ, for Figure 3 and Theorem 6. The paper needs no such rule; `learn` does."""

import math
from fractions import Fraction
from functools import partial

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, budget, selection
from learner.paper.selection import by_selection, is_seldom_one
from learner.points import Bits
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import delta, epsilon, value
from specs.guarantees import Guarantee, contract, guarantee
from specs.guarantees.interfaces import approximation
from specs.paper.lemma_14.formulas import SAMPLE_DRAWS
from specs.recording import RecordingSource
from specs.stating.scopes import From, among, described, grid
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import ZERO, seeds
from specs.support.stand_ins import altered
from specs.symbolic import Symbol, ceiling, log
from specs.verdicts import Case, require
from specs.vocabulary.concrete import probability

failure = Symbol("failure", positive=True)  # of one attempt
SELECTION_RUNS = log(2 / delta) / log(1 / failure)
SELECTION_DRAWS = 32 / epsilon * log(2 * ceiling(SELECTION_RUNS) / delta)

CLAIM = Claim(
    id="selection",
    title="Raising the confidence by a test",
    place="",
    says="A learner that has many right answers need not give one of them in most runs. The code aims its attempts at "
    "ε/2 and keeps the first that passes a test on fresh points, which is within ε except with probability δ.",
    latex=[r"R = \frac{\ln(2/\delta)}{\ln(1/q)}, \qquad N = \frac{32}{\epsilon} \ln\frac{2R}{\delta}"],
    covers=[selection, bounds.selection_aim, bounds.selection_runs, bounds.selection_delta, bounds.selection_draws],
    trusts=["words"],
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
    control=Control("the first attempt", by_selection=altered(by_selection, delta=lambda _: 1 / 2)),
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
    probability δ. It is as sparse as they are, and takes no more queries than R attempts and R − 1 samples.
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


@CLAIM.step(
    exhaustive(grid(power=From(0), delta=(0.06, 0.01, 1e-3, 1e-6), failure=(1 / 16, 5 / 32)), (1, 6, 9)),
    control=Control("a quarter of the sample", share=1 / 4),
)
def errors(power: int, delta: float, failure: float, *, share: float = 1) -> None:
    """With the code's counts and binomial tails summed in full, the rule goes wrong with probability at most δ. Here ε
    is 3^−power, or 0.9 for power 0.
    """
    epsilon = 3.0**-power if power else 0.9
    runs = bounds.selection_runs(delta, failure)
    draws = math.ceil(share * bounds.selection_draws(epsilon, bounds.selection_delta(delta, runs)))

    def passes(error: float) -> float:
        def log_chance(k: int) -> float:
            ways = math.lgamma(draws + 1) - math.lgamma(k + 1) - math.lgamma(draws - k + 1)
            return ways + k * math.log(error) + (draws - k) * math.log1p(-error)

        return math.fsum(math.exp(log_chance(k)) for k in range(math.floor(3 * epsilon * draws / 4) + 1))

    wrong = failure**runs + (runs - 1) * max(passes(epsilon), 1 - passes(epsilon / 2))
    require(wrong <= delta, f"{runs} attempts with samples of {draws} may go wrong with probability {wrong:.3g}")


def runs_and_draws(epsilon: float, delta: float, failure: float) -> tuple[int, int]:
    given = {"epsilon": epsilon, "delta": delta, "failure": failure}
    return math.ceil(value(SELECTION_RUNS, **given)), math.ceil(value(SELECTION_DRAWS, **given))


@CLAIM.step(
    sampled(
        epsilon=among(1 / 2, 1 / 4, 0.3),
        delta=among(0.2, 0.1, 0.01, 0.001, 0.24, 1 / 4, 1 / 3),
        excess=described(st.tuples(*[st.sampled_from([1, 0, -1])] * 6), "from −1 to 1"),
        seed=seeds,
        examples=(20, 200, 1500),
    ),
    control=Control("half as sure", by_selection=altered(by_selection, delta=lambda x: 2 * x)),
    reference_only=True,
)
def rule(
    epsilon: float, delta: float, excess: tuple[int, ...], seed: int, *, by_selection: Procedure = by_selection
) -> None:
    """With stand-ins for the attempts: below the confidence of one attempt, the code aims each attempt at ε/2, and
    keeps the first that errs on at most 3ε/4 of a fresh sample, or else the last.

    The box errs against attempt i on `excess[i]` points more than 3ε/4 of the sample allows.
    """
    runs, draws = runs_and_draws(epsilon, delta, 1 / 4)
    source, aims, asked = RecordingSource(seed), list[Chance](), list[int]()

    def attempt(epsilon: Chance) -> Polynomial:
        aims.append(epsilon)
        asked.append(0)
        return Polynomial([(len(aims),)])

    def answer(points: Bits) -> Bits:
        wrong = math.floor(3 * Fraction(epsilon) * draws / 4) + excess[len(aims) - 1]
        asked[-1] += len(points)
        answers: Bits = points[:, len(aims)] ^ (np.arange(asked[-1] - len(points), asked[-1]) < wrong)
        return answers

    box = Oracle.from_batch(answer, 8)
    h = by_selection(box, attempt, failure=1 / 4, epsilon=epsilon, delta=delta, source=source)
    if delta >= 1 / 4:
        require(aims == [epsilon] and not box.queries and h == Polynomial([(1,)]), "one attempt at ε is enough")
        return
    kept = next((i for i in range(runs - 1) if excess[i] <= 0), runs - 1)
    require(aims == [epsilon / 2] * (kept + 1) and h == Polynomial([(kept + 1,)]), f"attempt {kept + 1} is not kept")
    require(box.queries == min(kept + 1, runs - 1) * draws, f"the samples are {asked}, not {draws} each")
    fresh = sum(len(draw.bits) for draw in source.draws if draw.p == 1 / 2)
    require(fresh == box.queries, "the samples are not fresh uniform points")


@CLAIM.step(
    exhaustive(
        grid(sparsity=From(1), epsilon=[0.1], delta=(1 / 3, 5 / 32, 0.156, 1 / 16, 0.062, 1e-3, 1e-9)), (1, 4, 16)
    ),
    control=Control("never repeated", learn_small_beta=altered(paper.learn_small_beta, delta=lambda _: 1 / 3)),
    reference_only=True,
)
def repeats(
    sparsity: int,
    epsilon: float,
    delta: float,
    *,
    learn_poly: Procedure = paper.learn_poly,
    learn_small_beta: Procedure = paper.learn_small_beta,
) -> None:
    """On the zero box, the learners of Lemma 14 and Theorem 6 make one attempt if δ is at least 1/16 and 5/32, and
    otherwise follow the rule.

    There an attempt at accuracy a is one round of Figure 3 at `share` of a, and its sample passes.
    """
    for learner, failure, share in ((learn_poly, 1 / 16, 1), (learn_small_beta, 5 / 32, 1 / 2)):
        box = Oracle.of(ZERO, 3)
        h = learner(box, sparsity=sparsity, epsilon=epsilon, delta=delta, source=RecordingSource(0))
        aim, sample = (epsilon, 0) if delta >= failure else (epsilon / 2, runs_and_draws(epsilon, delta, failure)[1])
        expected = math.ceil(value(SAMPLE_DRAWS, s=sparsity, epsilon=share * aim)) + sample
        require(not h and box.queries == expected, f"the zero box took {box.queries} queries, not {expected}")
