"""What the proof of Theorem 1 does not reach."""

from specs.claim import Erratum
from specs.exponents import beta, log_s
from specs.formulas import log2, value
from specs.support.limits import limit, stays_bounded
from specs.symbolic import log, oo
from specs.verdicts import require


def one_constant_for_all_beta(printed: bool) -> None:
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


ERRATA = [
    Erratum(
        place="Theorem 1, and (2) and (3)",
        kind="gap",
        affects="result",
        also=["overview"],
        printed="The bound holds for ε = 1/s^β, with no condition on s.",
        corrected="The proof gives it for s large enough for β. For fixed s and growing β, the paper's learner "
        "exceeds it; we do not know whether another learner meets it.",
        consequence="The result survives as Theorem 4 states it, with o(1) taken as s grows.",
        witness=one_constant_for_all_beta,
        repair="theorem-1.exponent",
    )
]
