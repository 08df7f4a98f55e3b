from specs.checks import Control
from specs.claim import Claim
from specs.exponents import LOWER_FROM_TWO, beta
from specs.formulas import HALF, log2
from specs.symbolic import Expr, Formulas, Given, Inequality, Rational

FIFTH = Rational(1, 5)

CLAIM = Claim(
    id="theorem-2",
    title="The lower bound",
    place="Theorem 2, section 1.1",
    says="Fix β > 0 and let ε = 1/s^β. For large s and n, every learner of s-sparse polynomials makes "
    "(s/ε)^(log β/β + Ω(1/β)) + Ω(s log(1/ε) log n) queries.",
    latex=[r"q_L = (s/\epsilon)^{\frac{\log \beta}{\beta} + \Omega(1/\beta)} + \Omega(s \log(1/\epsilon) \log n)"],
    conditions=["β > 0 is fixed", "s and n are large"],
    uses=["theorem-5"],
    argued_only=["That part of the 1/(5β) absorbs the logarithms of Theorem 5's Ω̃ once s is large."],
)


@CLAIM.statement(Inequality, control=Control("1/(2β)", constant=HALF))
def exponent(*, constant: Expr = FIFTH) -> Formulas:
    """For every β > 0, each piece of Theorem 5's exponent is at least log β/β + 1/(5β)."""
    round_form = (log2(beta) + constant) / beta
    return [
        Given(beta >= 2).then(round_form <= LOWER_FROM_TWO, tangents=[(beta, 2), (1 - 1 / beta, 1), (1, 1 - 1 / beta)]),
        Given(beta <= 2).then(round_form <= beta / (beta + 1), tangents=[(beta, 2)]),
    ]
