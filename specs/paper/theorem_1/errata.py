"""What the proof of Theorem 1 does not reach."""

from sympy import limit, log, oo

from specs.claim import Erratum
from specs.exponents import beta, log_s
from specs.formulas import log2
from specs.verdicts import require


def one_constant_for_all_beta(printed: bool) -> None:
    # Test draws at least (D/z)^z·ln 2 points, with z = log s + 1 and D ≥ log(s/ε). This is the constant that
    # O(1/β) needs to cover them.
    log_draws = (log_s + 1) * log2((beta + 1) * log_s / (log_s + 1)) + log2(log(2))
    needed = beta * log_draws / ((beta + 1) * log_s) - log2(beta)
    at_two = needed.subs(log_s, 1)
    values = ", ".join(f"{float(at_two.subs(beta, 2**k)):.1f}" for k in (10, 20, 40))
    require(
        limit(at_two if printed else limit(needed, log_s, oo), beta, oo).is_finite,
        f"at s = 2 one call of Test needs the constant in O(1/β) to be at least {values} at β = 2¹⁰, 2²⁰, 2⁴⁰, "
        "and this tends to ∞",
    )


ERRATA = [
    Erratum(
        place="Theorem 1, and (2) and (3)",
        kind="gap",
        affects="result",
        printed="The bound holds for ε = 1/s^β, with no condition on s.",
        corrected="It is proved for s large enough for β. For fixed s and growing β, the paper's learner "
        "exceeds it; we do not know whether another learner meets it.",
        consequence="The result survives as Theorem 4 states it, with o(1) taken as s grows.",
        witness=one_constant_for_all_beta,
        repair="theorem-1.exponent",
    )
]
