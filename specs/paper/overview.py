from specs import exponents
from specs.checks import Control
from specs.claim import Claim
from specs.exponents import GAMMA, LOG_E, LOG_RATIO, C, beta, envelope, eta, log_s
from specs.formulas import HALF, entropy, log2
from specs.paper.errata import introduction
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Numeric, Rational, log, oo, symbols

CLAIM = Claim(
    id="overview",
    title="The abstract and the outline of the proofs",
    place="Abstract, sections 1.1, 2.1 and 2.2",
    says="Sampling at the right density finds a monomial in s^(log(log(s/ε)/log s) + O(1)) log n queries, which "
    "is (1), and gives (2) and (3). The lower bounds (4) and (5) are the summands of Theorem 2. Upper and lower "
    "bound differ by a fixed power of s, and the first summand is sublinear in s and in 1/ε from β = 6.219.",
    latex=[
        r"2^{d H_2(\log s / d)} = s^{\log(\log(s/\epsilon) / \log s) + O(1)}, \quad d = \Theta(\log(s/\epsilon))",
        r"\gamma(\beta) < 1 \quad \mathrm{for}\ \beta \geq 6.219",
    ],
    uses=["theorem-1", "theorem-2", "theorem-4", "theorem-5", "lemma-3"],
    argued_only=[
        "(4) and (5) have no check here: they are theorem-5.second-summand and theorem-2.exponent.",
    ],
    beside=[
        "What the paper reports of earlier work, and that its learner is the first of its kind.",
        "The informal account of the earlier learner's 2^d log n queries, and the running time.",
    ],
    errata=introduction.OVERVIEW,
)


@CLAIM.statement(Numeric, control=Control("β = 2", threshold="2"))
def sublinear(*, threshold: str = "6.219") -> Formulas:
    """γ, the power of both s and 1/ε in the first summand, is below 1 at β = 6.219, and not at 6.218."""
    return exponents.crosses(GAMMA, Rational(1), threshold)


@CLAIM.statement(Inequality, control=Control("s^(C−2)", saving=2))
def almost_tight(*, saving: int = 0) -> Formulas:
    """For β ≥ 2, Theorem 4's bound on (s/ε)^γ is at most s^C times Theorem 5's (s/ε)^λ, where C < 4.413."""
    return Given(beta >= 2).then(
        (beta + 1) * (envelope(C) - exponents.LOWER_FROM_TWO) <= C - saving,
        tangents=[(beta + 1, beta), (1 - 1 / beta, 1)],
    )


@CLAIM.statement(Inequality, control=Control("half of that", constant=HALF))
def projection(*, constant: Expr | int = 1) -> Formulas:
    """Theorem 4's projection sets a variable to 0 with probability at most ln 2/(β+1), which is O(log s/log(1/ε))."""
    return Given(eta <= 1).then(constant * log(2) / (beta + 1) >= 1 - exponents.PROJECTION_DENSITY)


# The degree after the projection is d = c·log(s/ε).
d, c = symbols("d c", positive=True)
LOG_M = 2 * (log2(c * LOG_RATIO) + log_s)


@CLAIM.statement(Inequality, control=Control("1 for log e", slack=1))
def display_1(*, slack: Expr | int = LOG_E) -> Formulas:
    """(1): for d > log s, 2^(d·H(log s/d)) lies between s^log(d/log s) and s^(log(d/log s) + log e)."""
    exponent = d * entropy(log_s / d)
    return Given(log_s < d).then(exponent >= log_s * log2(d / log_s), exponent <= log_s * (log2(d / log_s) + slack))


@CLAIM.statement(Identity, control=Control("Q′ = d^(log s)", log_earlier=log_s * log2(d)))
def against_uniform(*, log_earlier: Expr = d) -> Formulas:
    """Q′ ≫ Q: for fixed s, the ratio of 2^d to that upper bound tends to ∞ with d."""
    return Eq(Limit(log_earlier - log_s * (log2(d / log_s) + LOG_E), d, oo), oo)


@CLAIM.statement(Identity, control=Control("s² monomials", monomials=2))
def display_2(*, monomials: int = 1) -> Formulas:
    """(2): for d = c·log(s/ε), s times that upper bound is (s/ε)^((log(β+1) + C)/(β+1)), with C = 1 + log c + log e.
    This is the form that theorem-1.exponent bounds.
    """
    log_queries = monomials * log_s + log_s * (log2(c * LOG_RATIO / log_s) + LOG_E)
    return Eq(log_queries / LOG_RATIO, envelope(1 + log2(c) + LOG_E))


@CLAIM.statement(Identity, control=Control("log m = s", log_m=2**log_s))
def display_3(*, log_m: Expr = LOG_M) -> Formulas:
    """(3): for fixed β and m = (ds)², log m is (s/ε)^o(1)."""
    return Eq(Limit(log2(log_m) / LOG_RATIO, log_s, oo), 0)
