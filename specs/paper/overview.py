"""What the abstract and sections 1 and 2 assert about learning, beyond Theorems 1 and 2."""

from sympy import Eq, Expr, Limit, Rational, log, oo, symbols

from specs.checks import Control
from specs.claim import Claim, Erratum, Part
from specs.exponents import GAMMA, GAMMA_PRIME, LOG_RATIO, beta, eta, exponent_at, log_s
from specs.formulas import HALF, entropy, log2
from specs.paper.theorem_4.exponent import LOG_E, C, crosses, envelope
from specs.paper.theorem_4.proof import DENSITY
from specs.paper.theorem_5 import FROM_TWO
from specs.symbolic import Formulas, Given, Identity, Inequality, Numeric
from specs.verdicts import require

# The degree after the projection is d = c·log(s/ε).
d, c = symbols("d c", positive=True)
LOG_M = 2 * (log2(c * LOG_RATIO) + log_s)


def few_variables_are_projected(*, constant: Expr | int = 1) -> Formulas:
    return Given(eta <= 1).then(constant * log(2) / (beta + 1) >= 1 - DENSITY)


def entropy_is_a_power_of_s(*, slack: Expr | int = LOG_E) -> Formulas:
    exponent = d * entropy(log_s / d)
    return Given(log_s < d).then(exponent >= log_s * log2(d / log_s), exponent <= log_s * (log2(d / log_s) + slack))


def uniform_sampling_costs_more(*, log_earlier: Expr = d) -> Formulas:
    return Eq(Limit(log_earlier - log_s * (log2(d / log_s) + LOG_E), d, oo), oo)


def s_monomials_cost_the_envelope(*, monomials: int = 1) -> Formulas:
    """The logarithm of s^monomials times the bound on (1), over log(s/ε)."""
    log_queries = monomials * log_s + log_s * (log2(c * LOG_RATIO / log_s) + LOG_E)
    return Eq(log_queries / LOG_RATIO, envelope(1 + log2(c) + LOG_E))


def log_m_is_absorbed(*, log_m: Expr = LOG_M) -> Formulas:
    return Eq(Limit(log2(log_m) / LOG_RATIO, log_s, oo), 0)


def bounds_differ_by_a_power_of_s(*, saving: int = 0) -> Formulas:
    return Given(beta >= 2).then(
        (beta + 1) * (envelope(C) - FROM_TWO) <= C - saving,
        tangents=[(beta + 1, beta), (1 - 1 / beta, 1)],
    )


def is_sublinear(*, threshold: str = "6.219") -> Formulas:
    return crosses(GAMMA, Rational(1), threshold)


def sublinear_for_every_beta(printed: bool) -> None:
    row = 2 if printed else 6.219
    power = min(exponent_at(GAMMA, row), exponent_at(GAMMA_PRIME, row))
    require(power < 1, f"at β = {row} the better of the two learners costs s^{power:.3f}·(1/ε)^{power:.3f}")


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
    parts=[
        Part(
            "projection",
            "Theorem 4's projection sets a variable to 0 with probability at most ln 2/(β+1), "
            "which is O(log s/log(1/ε)).",
            [Inequality(few_variables_are_projected, control=Control("half of that", constant=HALF))],
        ),
        Part(
            "display-1",
            "(1): for d > log s, 2^(d·H(log s/d)) lies between s^log(d/log s) and s^(log(d/log s) + log e).",
            [Inequality(entropy_is_a_power_of_s, control=Control("1 for log e", slack=1))],
        ),
        Part(
            "against-uniform",
            "Q′ ≫ Q: for fixed s, the ratio of 2^d to that upper bound tends to ∞ with d.",
            [Identity(uniform_sampling_costs_more, control=Control("Q′ = d^(log s)", log_earlier=log_s * log2(d)))],
        ),
        Part(
            "display-2",
            "(2): for d = c·log(s/ε), s times that upper bound is (s/ε)^((log(β+1) + C)/(β+1)), with "
            "C = 1 + log c + log e. This is the form that theorem-1.exponent bounds.",
            [Identity(s_monomials_cost_the_envelope, control=Control("s² monomials", monomials=2))],
        ),
        Part(
            "display-3",
            "(3): for fixed β and m = (ds)², log m is (s/ε)^o(1).",
            [Identity(log_m_is_absorbed, control=Control("log m = s", log_m=2**log_s))],
        ),
        Part(
            "almost-tight",
            "For β ≥ 2, Theorem 4's bound on (s/ε)^γ is at most s^C times Theorem 5's (s/ε)^λ, where C < 4.413.",
            [Inequality(bounds_differ_by_a_power_of_s, control=Control("s^(C−2)", saving=2))],
        ),
        Part(
            "sublinear",
            "γ, the power of both s and 1/ε in the first summand, is below 1 at β = 6.219, and not at 6.218.",
            [Numeric(is_sublinear, control=Control("β = 2", threshold="2"))],
        ),
    ],
    uses=["theorem-1", "theorem-2", "theorem-4", "theorem-5", "lemma-3"],
    argued_only=[
        "(4) and (5) have no check here: they are theorem-5.second-summand and theorem-2.exponent.",
    ],
    beside=[
        "What the paper reports of earlier work, and that its learner is the first of its kind.",
        "The informal account of the earlier learner's 2^d log n queries, and the running time.",
    ],
    errata=[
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
        Erratum(
            place="Section 1.1",
            kind="typo",
            printed="Roth and Benedek are cited as [13].",
            corrected="In the list of references they are [25].",
            consequence="None.",
        ),
        Erratum(
            place="(1)",
            kind="transcription",
            printed="1 − o(1) is an exponent of H₂.",
            corrected="It is a factor of d·H₂.",
            consequence="None.",
            repair="overview.display-1",
        ),
    ],
)
