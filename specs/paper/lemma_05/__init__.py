import math
from fractions import Fraction

from learner import Polynomial, paper
from learner.paper import bounds, lemma_05_find_difference
from learner.paper.rounding import ln_above
from learner.points import Bits
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import ROUNDING, Guarantee, guarantee, in_range, within
from specs.paper.lemma_05 import runs
from specs.paper.lemma_05.errata import ERRATA
from specs.paper.lemma_05.steps import STEPS
from specs.stating.scopes import between
from specs.stating.ways import rate, sampled
from specs.strategies import deltas
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered

CLAIM = Claim(
    id="lemma-5",
    title="Test finds a difference",
    place="Lemma 5, Figure 1",
    says="Given two boxes of degree at most d with at most s monomials, Test asks each at most q points. It never "
    "reports a difference that is not one, and if they differ it finds where, except with probability δ.",
    latex=[
        r"q = \left\lceil 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)\right)}"
        r" \ln \frac{1}{\delta} \right\rceil"
    ],
    uses=["lemma-4"],
    covers=[lemma_05_find_difference, bounds.difference_density, bounds.difference_draws],
    trusts=["words"],
    beside=["The running time."],
    parts=[*STEPS, *runs.FIGURE],
    errata=ERRATA,
)


@CLAIM.statement(
    guarantee(
        paper.find_difference,
        sampled(runs.PAIRS, delta=deltas, control=runs.TWICE_THE_DRAWS),
        rate(*runs.HARDEST_PAIRS, trials=(800, 3000, 50_000), control=runs.ONE_ZERO_FEWER),
        rate(*CORNERS, trials=ONCE),
        too_strong=Control("it never misses", except_with=0),
    ),
    lambda _, **more: runs.BLIND_SPOTS(runs.looks_everywhere, **more),
    control=Control("no difference seen", find_difference=altered(paper.find_difference, lambda _: None)),
)
def success(
    f: Polynomial, g: Polynomial | None, n: int, degree: int, sparsity: int, delta: Chance, result: Bits | None
) -> Guarantee:
    """A point that Test returns is a difference. If there is one, it finds one except with probability δ. It asks
    each box once for each of its draws.
    """
    other = Polynomial() if g is None else g
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=result is None or f(result) != other(result),
        queries=bounds.difference_draws(degree, sparsity, delta),
        requires=within(f, degree, sparsity) and within(other, degree, sparsity),
        likely=result is not None or f == other,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(bounds.difference_draws, sampled(degree=between(0, 200), sparsity=between(1, 10**6), delta=deltas)),
    control=Control("twice as many", difference_draws=altered(bounds.difference_draws, lambda q: 2 * q)),
    reference_only=True,
)
def cost(degree: int, sparsity: int, delta: Chance, result: int) -> Guarantee:
    """Test makes at most q draws, but for rounding in the twelfth digit."""
    k = min(sparsity.bit_length(), degree)  # ⌊log s⌋ + 1
    share = min(Fraction(sparsity.bit_length(), max(degree, 1)), Fraction(1, 2))
    chance = (1 - share) ** (degree - k) * share**k  # 2^(−d·H(share))
    q = ln_above(1 / Fraction(delta)) / chance
    return Guarantee(given=in_range(1, degree, sparsity, delta), always=result <= math.ceil(q * ROUNDING))
