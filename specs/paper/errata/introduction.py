"""The abstract, sections 1 and 2, and the theorems that they state."""

import math

from specs.exponents import EARLIER_BOUND, GAMMA, GAMMA_PRIME, SEARCH_FROM_ONE, beta, exponent_at, log_s
from specs.formulas import log2, value
from specs.stating.errata import Erratum, transcription, typo
from specs.support.limits import limit, stays_bounded
from specs.symbolic import log, oo
from specs.verdicts import require


def sublinear_for_every_beta(printed: bool) -> None:
    row = 2 if printed else 6.219
    power = min(exponent_at(GAMMA, row), exponent_at(GAMMA_PRIME, row))
    require(power < 1, f"at β = {row} the better of the two learners costs s^{power:.3f}·(1/ε)^{power:.3f}")


OVERVIEW = [
    Erratum(
        place="Abstract",
        kind="substance",
        affects="result",
        printed="For β > 1 the query complexity is sublinear in 1/ε and almost linear in s.",
        corrected="That holds for β > 6.219, as Theorem 4's third item says. Up to 6.218, both learners have a "
        "power of 1/ε that is 1 or more.",
        consequence="The theorems are not affected. The remark is true for large β, and γ tends to 0.",
        witness=sublinear_for_every_beta,
        repair="overview.sublinear",
    ),
    typo("Section 1.1", "Roth and Benedek are cited as [13].", "In the list of references they are [25]."),
    transcription("(1)", "1 − o(1) is an exponent of H₂.", "It is a factor of d·H₂.", repair="overview.display-1"),
]


def one_constant_at_fixed_s(printed: bool) -> None:
    # Test draws at least (D/z)^z·ln 2 points, with z = log s + 1 and D ≥ log(s/ε). This is the constant that
    # O(1/β) needs to cover them.
    log_draws = (log_s + 1) * log2((beta + 1) * log_s / (log_s + 1)) + log2(log(2))
    needed = beta * log_draws / ((beta + 1) * log_s) - log2(beta)
    at_two = needed.subs(log_s, 1)
    values = ", ".join(f"{float(value(at_two, beta=2**k)):.1f}" for k in (10, 20, 40))
    for_large_s = beta * log2(beta + 1) / (beta + 1) - log2(beta)
    for row in (1, 7):
        require(limit((needed - for_large_s).subs(beta, row), log_s, oo) == 0, f"the limit in s is wrong at β = {row}")
    require(
        stays_bounded(at_two if printed else for_large_s, beta),
        f"at s = 2 one call of Test needs the constant in O(1/β) to be at least {values} at β = 2¹⁰, 2²⁰, 2⁴⁰, "
        "and this tends to ∞",
    )


THEOREM_1 = [
    Erratum(
        place="Theorem 1, and (2) and (3)",
        kind="gap",
        affects="result",
        also=["overview"],
        printed="The bound holds for ε = 1/s^β, with no condition on s.",
        corrected="The proof gives it for s large enough for β. For fixed s and growing β, the paper's learner "
        "exceeds it; we do not know whether another learner meets it.",
        consequence="The result survives as Theorem 4 states it, with o(1) taken as s grows.",
        witness=one_constant_at_fixed_s,
        repair="theorem-1.exponent",
    )
]


def one_constant_near_zero(printed: bool) -> None:
    # The constant that O(1/β) needs to cover the learner's exponent, which is (2+β)/(1+β) up to β = 1.
    needed = beta * (EARLIER_BOUND if printed else SEARCH_FROM_ONE) - log2(beta)
    values = ", ".join(f"{float(value(needed, beta=2.0**-k)):.1f}" for k in (2, 10, 40))
    require(
        math.isfinite(limit(needed, beta, 0 if printed else oo)),
        f"to cover γ′(β), the constant in O(1/β) must be {values} at β = 2⁻², 2⁻¹⁰, 2⁻⁴⁰, and this tends to ∞",
    )


THEOREM_3 = [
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
        witness=one_constant_near_zero,
        repair="theorem-3.round-form",
    ),
    typo("Section 1.2, the lower bounds", "Blaise et al. [5]", "Blais et al. [5], as in the list of references"),
]
