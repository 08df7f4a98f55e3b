from fractions import Fraction
from functools import partial

from learner import Polynomial, Source
from learner.paper import bounds, majority
from learner.paper.rounding import ln_above
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, within
from specs.guarantees.interfaces import attempt_at
from specs.guarantees.words import binomial_tail
from specs.stating.scopes import Axis, grid
from specs.stating.ways import exhaustive, rate
from specs.strategies import ONE, ZERO
from specs.verdicts import Case

CLAIM = Claim(
    id="majority",
    title="Raising the confidence by a vote",
    says="Each reduction has one right answer and misses it with probability at most 3/16. The code takes the majority "
    "of enough runs to bring this down to δ.",
    latex=[r"\Pr\left[\mathrm{Bin}\left(r, \frac{3}{16}\right) > \frac{r}{2}\right] \leq \delta"],
    covers=[majority, bounds.majority_runs],
)


def _with_attempts(case: Case, seed: int) -> Case:
    """Each is 1, which is right, or else with the chance `failure` is 0."""
    source = Source(seed + 1)
    return {**case, "attempt": lambda: ZERO if source.bits(case["failure"], 1)[0] else ONE}


@CLAIM.statement(
    guarantee(
        majority.by_majority,
        exhaustive(grid(runs=range(1, 6), failure=[0])),
        rate({"runs": 9, "failure": 1 / 4, "delta": 0.05}, trials=(200, 1000, 10_000)),
        using={"right": ONE, "promised": True, "degree": 0, "sparsity": 1, "most": 0},
        built=_with_attempts,
    ),
    control=Control("no run is counted", by_majority=lambda attempt, runs: ZERO),
    reference_only=True,
)
def success(
    runs: int,
    result: Polynomial,
    *,
    right: Polynomial,
    promised: bool,
    failure: Chance,
    degree: int,
    sparsity: int,
    most: int,
) -> Guarantee:
    """Whatever makes the attempts, the vote is wrong no more often than half of them or more would be wrong, if each
    were so independently and with its greatest probability.
    """
    attempt = partial(
        attempt_at, right=right, promised=promised, failure=failure, degree=degree, sparsity=sparsity, most=most
    )
    return Guarantee(
        given=runs >= 0 and 0 <= failure <= 1 and degree >= 0 and sparsity >= 0 and most >= 0,
        calls={"attempt": attempt},
        always=within(result, degree, sparsity),
        queries=runs * most,
        requires=promised,
        likely=result == right,
        except_with=_lost(runs, failure),
    )


def _lost(runs: int, failure: Chance) -> Fraction:
    return binomial_tail((runs + 1) // 2, max(runs, 0), Fraction(failure))


HALVINGS = Axis("= 2^−k for k from 1 to {size}", lambda size, _: (2.0**-k for k in range(1, size + 1)))
CONFIDENCES = exhaustive(grid(delta=(1 / 3, 3 / 16, 0.18)) + grid(delta=HALVINGS), (10, 24, 60))
TWICE_THE_DELTA = Control("twice the δ", majority_runs=lambda delta: bounds.majority_runs(2 * delta))


@CLAIM.statement(guarantee(bounds.majority_runs, CONFIDENCES), control=TWICE_THE_DELTA, reference_only=True)
def runs(delta: Chance, failure: float, result: int) -> Guarantee:
    """The number of runs brings that probability down to δ, and is at most 8 ln(1/δ) + 1."""
    in_range = 0 < delta <= 1 and 0 <= failure <= 1 / 4
    return Guarantee(
        given=in_range,
        always=in_range and 1 <= result <= 8 * ln_above(1 / Fraction(delta)) + 1 and _lost(result, failure) <= delta,
    )
