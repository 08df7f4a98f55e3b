from specs.checks import Control
from specs.claim import Claim
from specs.exponents import SECOND_ORDER_CONSTANT, C, beta, envelope
from specs.formulas import log2
from specs.paper.errata import introduction
from specs.paper.theorem_4 import first_summand, hidden_factors
from specs.symbolic import Expr, Formulas, Given, Identity, Inequality, Numeric, implications

CLAIM = Claim(
    id="theorem-1",
    title="The upper bound",
    place="Theorem 1, section 1.1",
    says="Fix β ≥ 1 and let ε = 1/s^β. For large s, a proper learner of s-sparse polynomials runs in polynomial "
    "time and makes (s/ε)^(log β/β + O(1/β)) + Õ(s) log(1/ε) log n queries. The constant in O(1/β) can be 5.",
    latex=[r"q_U = (s/\epsilon)^{\frac{\log \beta}{\beta} + O(1/\beta)} + \tilde{O}(s) \log(1/\epsilon) \log n"],
    conditions=["β ≥ 1 is fixed", "s is large enough for β"],
    uses=["theorem-4"],
    argued_only=[
        "That the limits of the factors of Theorem 4's count multiply out to its exponent, by the continuity of H.",
        "That Theorem 4's o(1) is below (5 − C)/β once s is large enough for β.",
    ],
    beside=["The running time."],
    errata=introduction.THEOREM_1,
)


@CLAIM.statement(Inequality, control=Control("C − 1 for C", saving=1))
def exponent(*, saving: Expr | int = 0) -> Formulas:
    """For β ≥ 1 and C ≥ 2, Theorem 4's bound (log(β+1) + C)/(β+1) on γ is at most log β/β + C/β."""
    return Given(beta >= 1, C >= 2).then(envelope(C) <= (log2(beta) + C - saving) / beta, tangents=[(beta + 1, beta)])


@CLAIM.statement(Numeric, control=Control("below 4", most=4))
def constant(*, most: int = 5) -> Formulas:
    """Theorem 4's C lies strictly between 2 and 5, which leaves room for its o(1)."""
    return [SECOND_ORDER_CONSTANT > 2, most > SECOND_ORDER_CONSTANT]


@CLAIM.statement(Identity, control=Control("log n = s in place of log m", hashed=False))
def order(*, hashed: bool = True) -> Formulas:
    """As s grows, the factors of Theorem 4's count have the exponents that add up to γ, and all others have 0.

    Theorem 4 lists these limits beside its exact count. Here they are the statement.
    """
    return [*implications(first_summand()), *implications(hidden_factors(hashed=hashed))]
