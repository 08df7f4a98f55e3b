import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, lemma_05_find_difference
from learner.paper.rounding import ln_above
from learner.points import Bits
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim, Erratum
from specs.guarantees import ROUNDING, Guarantee, guarantee, in_range, within
from specs.paper.lemma_05.figure import FIGURE, ONE_ZERO_FEWER
from specs.paper.lemma_05.steps import STEPS
from specs.stating.scopes import between, described, scope_of
from specs.stating.ways import audit, rate, sampled
from specs.strategies import deltas, subcube, targets
from specs.support.blind_spots import Needle
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered
from specs.verdicts import Case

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
    parts=[*STEPS, *FIGURE],
    errata=[
        Erratum(
            place="Figure 1, steps 1 and 2",
            kind="transcription",
            printed="|log s| + 1",
            corrected="⌊log s⌋ + 1, as in the lemma.",
            consequence="None.",
        ),
        Erratum(
            place="Proof of Lemma 5, the display",
            kind="transcription",
            printed="The number of draws, in the exponent, is H2(…)·d·ln(1/δ).",
            corrected="It is 2^(H2(…)·d)·ln(1/δ), as in the lemma.",
            consequence="None.",
        ),
    ],
)


def hardest_pair(n: int, degree: int, zeros: int) -> Case:
    """f + g is a subcube with 2s monomials, on which Lemma 4 is tight."""
    g = subcube(tuple(range(n - degree, n - zeros)), tuple(range(n - zeros, n - 1)))
    return {"f": g * Polynomial([(n - 1,)]), "g": g, "n": n, "degree": degree, "sparsity": g.sparsity, "delta": 0.01}


TARGETS = targets(max_degree=7)
pairs = described(
    st.builds(
        lambda case, shared: case | {"g": Polynomial(sorted(case["f"].monomials)[:shared]) or None},
        TARGETS,
        between(0, 8),
    ),
    lambda: f"{scope_of(TARGETS)}, g a part of f or none",
)
TWICE_THE_DRAWS = Control("twice the draws", find_difference=altered(paper.find_difference, delta=lambda x: x * x))


def looks_everywhere(
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    watch: Callable[[Bits], None],
    *,
    find_difference: Procedure = paper.find_difference,
) -> bool:
    """On the box 0. Each needle is the sum of two polynomials within the bounds, on which Lemma 4 is tight."""

    def zero(points: Bits) -> Bits:
        watch(points)
        return np.zeros(len(points), np.uint8)

    box = Oracle.from_batch(zero, n)
    return (
        find_difference(
            box, Oracle.of(Polynomial(), n), degree=degree, sparsity=sparsity, delta=delta, source=Source(seed)
        )
        is None
    )


BLIND_SPOTS = audit(
    *({"n": 32, "degree": 6, "sparsity": 4, "delta": delta, "needle": Needle(3, 3)} for delta in (1e-4, 1e-12)),
    {"n": 200, "degree": 24, "sparsity": 1, "delta": 0.01, "needle": Needle(23, 1)},
    control=Control("δ floored at 1%", find_difference=altered(paper.find_difference, delta=lambda x: max(x, 0.01))),
)


@CLAIM.statement(
    guarantee(
        paper.find_difference,
        sampled(pairs, delta=deltas, control=TWICE_THE_DRAWS),
        rate(hardest_pair(16, 6, 3), hardest_pair(65, 7, 2), trials=(800, 3000, 50_000), control=ONE_ZERO_FEWER),
        rate(*CORNERS, trials=ONCE),
        too_strong=Control("it never misses", except_with=0),
    ),
    lambda _, **more: BLIND_SPOTS(looks_everywhere, **more),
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
