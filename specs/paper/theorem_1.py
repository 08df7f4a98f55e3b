"""Theorem 1: Theorem 4, with its exponent in round terms."""

from sympy import Expr, limit, log, oo

from specs.checks import Control
from specs.claim import Claim, Erratum, Part
from specs.exponents import SECOND_ORDER_CONSTANT, beta, log_s
from specs.formulas import log2
from specs.paper.theorem_4.exponent import C, envelope
from specs.symbolic import Formulas, Given, Inequality, Numeric, below
from specs.verdicts import require


def envelope_is_below_the_round_form(*, saving: Expr | int = 0) -> Formulas:
    return Given(beta >= 1, C >= 2).then(envelope(C) <= (log2(beta) + C - saving) / beta, tangents=[(beta + 1, beta)])


def constant_is_small(*, most: int = 5) -> Formulas:
    return [below(2, SECOND_ORDER_CONSTANT), below(SECOND_ORDER_CONSTANT, most)]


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


CLAIM = Claim(
    id="theorem-1",
    title="The upper bound",
    place="Theorem 1, section 1.1",
    says="Fix β ≥ 1 and let ε = 1/s^β. For large s, a proper learner of s-sparse polynomials runs in polynomial "
    "time and makes (s/ε)^(log β/β + O(1/β)) + Õ(s) log(1/ε) log n queries. The constant in O(1/β) can be 5.",
    latex=[r"q_U = (s/\epsilon)^{\frac{\log \beta}{\beta} + O(1/\beta)} + \tilde{O}(s) \log(1/\epsilon) \log n"],
    parts=[
        Part(
            "exponent",
            "For β ≥ 1 and C ≥ 2, Theorem 4's bound (log(β+1) + C)/(β+1) on γ is at most log β/β + C/β.",
            [Inequality(envelope_is_below_the_round_form, control=Control("C − 1 for C", saving=1))],
        ),
        Part(
            "constant",
            "Theorem 4's C lies strictly between 2 and 5, which leaves room for its o(1).",
            [Numeric(constant_is_small, control=Control("below 4", most=4))],
        ),
    ],
    conditions=["β ≥ 1 is fixed", "s is large enough for β"],
    uses=["theorem-4"],
    argued_only=["That Theorem 4's o(1) is below (5 − C)/β once s is large enough for β."],
    beside=["The running time."],
    errata=[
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
    ],
)
