"""What the proof of Theorem 3 does not reach, and a misprint beside it."""

import math

from specs.claim import Erratum
from specs.exponents import EARLIER_BOUND, beta
from specs.formulas import log2, value
from specs.paper.theorem_6.formulas import SEARCH_FROM_ONE
from specs.support.limits import limit
from specs.symbolic import oo
from specs.verdicts import require


def one_constant_for_all_beta(printed: bool) -> None:
    # The constant that O(1/β) needs to cover the learner's exponent, which is (2+β)/(1+β) up to β = 1.
    needed = beta * (EARLIER_BOUND if printed else SEARCH_FROM_ONE) - log2(beta)
    values = ", ".join(f"{float(value(needed, beta=2.0**-k)):.1f}" for k in (2, 10, 40))
    require(
        math.isfinite(limit(needed, beta, 0 if printed else oo)),
        f"to cover γ′(β), the constant in O(1/β) must be {values} at β = 2⁻², 2⁻¹⁰, 2⁻⁴⁰, and this tends to ∞",
    )


ERRATA = [
    Erratum(
        place="Theorem 3, and Theorem 1 likewise",
        kind="gap",
        affects="result",
        also=["theorem-1"],
        printed="The bound holds for any ε = 1/s^β.",
        corrected="The proof gives it for fixed β ≥ 1, and with a larger constant in O(1/β) from any positive β on. "
        "Below 1 it gives Õ(s²/ε), and as β tends to 0 the printed exponent falls below that, whatever the "
        "constant. We do not know whether another algorithm meets it there.",
        consequence="Both results survive for β ≥ 1, which includes the ranges in the abstract.",
        witness=one_constant_for_all_beta,
        repair="theorem-3.round-form",
    ),
    Erratum(
        place="Section 1.2, the lower bounds",
        kind="typo",
        printed="Blaise et al. [5]",
        corrected="Blais et al. [5], as in the list of references",
        consequence="None.",
    ),
]
