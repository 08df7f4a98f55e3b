"""The two steps of the `compare` tester, for any learner. Its shortcut and its own learners are no part of this."""

from fractions import Fraction
from functools import partial

from learner import Polynomial, Source
from learner.boxes import Box
from learner.randomness import Chance
from learner.testers import bounds
from learner.testers.compare import ProperLearner, is_nearly_zero, propose_and_compare
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, contract, guarantee, interface
from specs.stating.scopes import among, between
from specs.stating.ways import rate, sampled
from specs.strategies import polynomials, seeds
from specs.support.stand_ins import altered
from specs.verdicts import Case
from specs.vocabulary.concrete import probability

CLAIM = Claim(
    id="compare",
    title="Any proper learner gives a tester",
    says="`propose_and_compare` runs a learner at ε/4 and δ/2, and compares its answer with the box at m points. "
    "Whatever the learner does, it accepts a box that is ε-far from all s-sparse polynomials with probability at most "
    "δ/2. If the learner meets its goal on s-sparse boxes, it accepts each of those except with probability δ.",
    latex=[r"m = \frac{12}{\epsilon} \ln\frac{2}{\delta}"],
    covers=[
        propose_and_compare,
        is_nearly_zero,
        bounds.proposal_goal,
        bounds.comparison_draws,
        bounds.allowed_disagreements,
    ],
)


def _with_learner(case: Case, seed: int) -> Case:
    """It asks nothing, fails as often as it may, and otherwise errs where the first `size` variables are all 1."""
    answer = case["f"] + Polynomial([range(case["size"])])

    def propose(f: Box, /, *, sparsity: int, epsilon: Chance, delta: Chance) -> Polynomial | None:
        return None if Source(seed + 1).bits(delta, 1)[0] else answer

    is_close = Fraction(1, 2 ** case["size"]) <= case["epsilon"] / 4
    return {**case, "propose": propose, "reliable": is_close and answer.sparsity <= case["sparsity"], "most": 0}


_AT_THE_EDGE = {"f": Polynomial([(0, 1), (4,)]), "n": 5, "epsilon": 1 / 4, "delta": 0.1}
_LENIENT = altered(propose_and_compare, epsilon=lambda x: 4 * x)
_FAR = {**_AT_THE_EDGE, "sparsity": 1, "size": 2, "delta": 1e-10, "seed": 0}


@CLAIM.statement(
    guarantee(
        propose_and_compare,
        rate(*({**_AT_THE_EDGE, "sparsity": s, "size": size} for s, size in [(1, 2), (3, 4)]), trials=(60, 400, 4000)),
        sampled(
            f=polynomials(6),
            n=among(6),
            sparsity=between(1, 9),
            size=between(1, 6),
            epsilon=among(1 / 2, 1 / 4),
            delta=among(1e-10),
            seed=seeds,
            control=Control("at 4ε", witness=_FAR, propose_and_compare=_LENIENT),
        ),
        built=_with_learner,
        too_strong=Control("one query", queries=1),
    ),
    control=Control("at 4ε", propose_and_compare=_LENIENT),
    reference_only=True,
)
def success(
    f: Polynomial,
    n: int,
    sparsity: int,
    epsilon: Chance,
    delta: Chance,
    result: Polynomial | None,
    *,
    reliable: bool,
    most: int,
) -> Guarantee:
    """It accepts only with an s-sparse polynomial, and with one at distance ε or more only with probability δ/2. With a
    reliable learner, an s-sparse box is accepted with a closer one except with δ. It adds at most m queries.
    """
    must_accept = reliable and f.sparsity <= sparsity
    asked = (sparsity, Fraction(epsilon) / 4, Fraction(delta) / 2)
    return Guarantee(
        given=n >= 1 and epsilon > 0 and 0 < delta < 1,
        calls={"propose": partial(proper_learner, asked=asked, reliable=reliable, most=most)},
        always=result is None or result.sparsity <= sparsity,
        queries=most + bounds.comparison_draws(epsilon, delta),
        likely=not must_accept if result is None else f.distance(result) < epsilon,
        except_with=Fraction(delta) if must_accept else Fraction(delta) / 2,
    )


@interface(ProperLearner)
def proper_learner(
    f: Polynomial,
    sparsity: int,
    epsilon: Chance,
    delta: Chance,
    result: Polynomial | None,
    *,
    asked: tuple[int, Chance, Chance],
    reliable: bool,
    most: int,
) -> Guarantee:
    """It ends within `most` queries on any box. If `reliable`, it learns an s-sparse box properly, as it is asked."""
    return Guarantee(
        given=(sparsity, epsilon, delta) == asked,
        requires=reliable and f.sparsity <= sparsity,
        likely=result is not None and result.sparsity <= sparsity and f.distance(result) <= epsilon,
        except_with=delta,
        queries=most,
    )


@contract(is_nearly_zero)
def tells_far_from_near(f: Polynomial, n: int, epsilon: Chance, delta: Chance, result: bool) -> Guarantee:
    ones = probability(f, n, Fraction(1, 2))
    return Guarantee(
        given=n >= 1 and epsilon > 0 and 0 < delta < 1,
        queries=bounds.comparison_draws(epsilon, delta),
        likely=ones < epsilon if result else 4 * ones > epsilon,
        except_with=Fraction(delta) / 2,
    )
