import math

from learner.testers import LEARNERS
from learner.testers.bounds import reduction_queries
from specs.checks import Control
from specs.claim import Claim
from specs.exponents import GAMMA_PRIME, LOG_E, MONOMIAL_SEARCH, SEARCH_FROM_ONE, beta, envelope
from specs.formulas import log2, s, value
from specs.paper.errata import introduction
from specs.stating.scopes import grid, steps_to
from specs.stating.ways import exhaustive
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality
from specs.verdicts import require

CLAIM = Claim(
    id="theorem-3",
    title="Testing sparse polynomials",
    place="Theorem 3; sections 1.2 and 2.3",
    says="Fix β ≥ 1 and let ε = 1/s^β. A tester tells s-sparse polynomials from functions ε-far from them all with "
    "(s/ε)^(log β/β + O(1/β)) + Õ(s/ε) queries, whatever n is, which is Õ(s/ε) for β > 3.404. The paper only "
    "cites the reduction from testing to learning; the one checked here is our reconstruction of it.",
    latex=[
        r"Q = \left(\frac{s}{\epsilon}\right)^{\frac{\log\beta}{\beta} + O(1/\beta)}"
        r" + \tilde{O}\left(\frac{s}{\epsilon}\right)",
        r"\beta > 3.404 \Rightarrow Q = \tilde{O}\left(\frac{s}{\epsilon}\right)",
    ],
    conditions=["β ≥ 1 is fixed", "the reduction that the paper cites is as we reconstruct it"],
    uses=["testers", "theorem-6"],
    covers=[reduction_queries],
    argued_only=[
        "The step from the exact costs, checked on a grid, to the Õ and O(1/β) of the statement, for fixed β."
    ],
    beside=[
        "That the tester runs in polynomial time.",
        "That our reduction is the one in reference [9]: we did not have that text, and claim only the same bound.",
        "The earlier testers and the lower bounds Ω(1/ε) and Ω(s log s) that section 1.2 quotes.",
    ],
    errata=introduction.THEOREM_3,
)

COSTS = exhaustive(grid(log_s=steps_to(128), beta=(1, 2, 3, 3.404, 4, 6), delta=[1 / 3]), (3, 12, 100))


@CLAIM.statement(COSTS, control=Control("γ′ − 0.05", less=0.05))
def exponent(beta: float, log_s: int, delta: float, *, less: float = 0) -> None:
    """With Theorem 6's learner the reduction makes at most 2^20·(s/ε)^γ′(β)·(log(s/ε) + 10)³ queries, for any n."""
    sparsity, epsilon, size = 2**log_s, 2 ** (-beta * log_s), (1 + beta) * log_s
    queries = reduction_queries(sparsity, epsilon, delta, LEARNERS["theorem-6"].cap)
    excess = math.log2(queries) - (float(value(GAMMA_PRIME, beta=beta)) - less) * size
    require(excess <= 20 + 3 * math.log2(size + 10), f"it costs 2^{excess:.1f} times the power of s/ε")


@CLAIM.statement(Inequality, control=Control("2 for 1 + log e", constant=2))
def round_form(*, constant: Expr = 1 + LOG_E) -> Formulas:
    """For β ≥ 1, the term of γ′ that may exceed 1 is at most log β/β + (1 + log e)/β, the printed exponent. By
    theorem-6.threshold and theorem-6.decreasing it is below 1 from β = 3.404 on.
    """
    share = 1 / (beta + 1)
    return Given(beta >= 1).then(
        Eq(MONOMIAL_SEARCH, SEARCH_FROM_ONE),
        envelope(constant) >= SEARCH_FROM_ONE,
        envelope(constant) <= (log2(beta) + constant) / beta,
        tangents=[(1, 1 - share), (beta + 1, beta)],
    )


@CLAIM.step(COSTS, control=Control("one logarithm fewer", logs=1))
def overhead(beta: float, log_s: int, delta: float, *, logs: int = 2) -> None:
    """Apart from its learner, the reduction makes at most 30·(s/ε)·(log(s/ε) + 10)² queries, for any n."""
    sparsity, epsilon, size = 2**log_s, 2 ** (-beta * log_s), (1 + beta) * log_s
    ratio = reduction_queries(sparsity, epsilon, delta, lambda *_: 0) / (sparsity / epsilon)
    require(ratio <= 30 * (size + 10) ** logs, f"the reduction costs {ratio:.0f}·s/ε")


@CLAIM.aside(Identity, control=Control("the exponent 1 + β", power=1 + beta))
def in_terms_of_epsilon(*, power: Expr = 1 + 1 / beta) -> Formulas:
    """For ε = 1/s^β, s/ε is (1/ε)^(1+1/β), which is (1/ε)^(1/β) times the lower bound 1/ε."""
    epsilon = s**-beta
    return Eq(s / epsilon, (1 / epsilon) ** power)
