from specs.checks import Control
from specs.claim import Claim
from specs.exponents import LOWER_BOUND, LOWER_FROM_TWO, beta, remainder
from specs.formulas import HALF, d, epsilon, log2, n, s
from specs.paper.errata import section_4
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Max, log, oo, symbols

CLAIM = Claim(
    id="theorem-5",
    title="The lower bound and its exponent",
    place="Theorem 5, section 4",
    says="Let ε = 1/s^β, and let n be large. Whatever learns s-sparse polynomials to within ε with probability "
    "2/3 makes Ω̃((s/ε)^λ) + Ω(s log(1/ε) log n) queries, where λ = β·H(min(1/β, 1/2))/(β+1).",
    latex=[
        r"q_L = \tilde{\Omega}\left((s/\epsilon)^{\lambda}\right) + \Omega(s \log(1/\epsilon) \log n)",
        r"\lambda = \frac{\beta\, H_2(\min(1/\beta, 1/2))}{\beta + 1} = \frac{\log \beta}{\beta}"
        r" + \frac{1}{\beta \ln 2} - \Theta\left(\frac{\log \beta}{\beta^2}\right)",
    ],
    conditions=["β > 0 is fixed", "n is large: n ≥ d² and n^d ≥ s⁴, where d = log(1/(4ε))", "ε ≤ 1/16"],
    uses=["lemma-12", "lemma-13"],
    argued_only=["The passage from the two lemmas' counts to Ω and Ω̃, and the rounding of log s and log(1/ε)."],
    errata=section_4.THEOREM_5,
)


@CLAIM.statement(Inequality, control=Control("the pieces meet at 1", corner=1))
def exponent(*, corner: int = 2) -> Formulas:
    """λ = β·H(1/β)/(β+1) from β = 2 on. Up to β = 2 it is β/(β+1), so that (s/ε)^λ = 1/ε."""
    return [
        Given(beta >= corner).then(Eq(LOWER_BOUND, LOWER_FROM_TWO)),
        Given(beta <= corner).then(Eq(LOWER_BOUND, beta / (beta + 1))),
    ]


@CLAIM.statement(Identity, control=Control("the printed sign", coefficient=1))
def expansion(*, coefficient: int = -1) -> Formulas:
    """Repaired: λ = log β/β + 1/(β ln 2) − (1 + o(1))·log β/β²."""
    return Eq(Limit(remainder(LOWER_FROM_TWO, 1 / log(2)) * beta**2 / log2(beta), beta, oo), coefficient)


@CLAIM.step(Inequality, control=Control("n ≥ d", fewest=d))
def second_summand(*, fewest: Expr = d**2) -> Formulas:
    """If n ≥ d² and n^d ≥ s⁴, Lemma 12's s(d log(n/d) − log s) is at least sd·log n/4. For ε ≤ 1/16, d = log(1/(4ε)) is
    at least half of log(1/ε).
    """
    return [
        Given(n >= fewest, d * log2(n) >= 4 * log2(s)).then(
            log(fewest) <= log(n), s * (d * log2(n / d) - log2(s)) >= s * d * log2(n) / 4
        ),
        Given(epsilon <= HALF**4).then(log2(1 / (4 * epsilon)) >= log2(1 / epsilon) / 2, tangents=[(epsilon, HALF**4)]),
    ]


@CLAIM.step(Inequality, control=Control("their whole sum", share=1))
def sum_(*, share: Expr = HALF) -> Formulas:
    """A count that meets both lower bounds is at least half their sum."""
    first, second = symbols("first second", positive=True)
    return Max(first, second) >= share * (first + second)
