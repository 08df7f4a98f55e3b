"""Theorem 5: Lemmas 12 and 13 together, and the expansion of their exponent."""

from sympy import Eq, Expr, Limit, Max, Min, log, oo, symbols

from specs.checks import Control
from specs.claim import Claim, Erratum, Part
from specs.exponents import LOWER_BOUND, beta, exponent_at
from specs.formulas import HALF, d, entropy, epsilon, log2, n, s
from specs.symbolic import Formulas, Given, Identity, Inequality
from specs.verdicts import require

FROM_TWO = beta * entropy(1 / beta) / (beta + 1)
REMAINDER = FROM_TWO - log2(beta) / beta - 1 / (beta * log(2))


def exponent_has_two_pieces(*, corner: int = 2) -> Formulas:
    return [
        Given(beta >= corner).then(Eq(Min(1 / beta, HALF), 1 / beta)),
        Given(beta <= corner).then(Eq(LOWER_BOUND, beta / (beta + 1))),
    ]


def remainder_is_negative(*, coefficient: int = -1) -> Formulas:
    return Eq(Limit(REMAINDER * beta**2 / log2(beta), beta, oo), coefficient)


def counting_bound_has_the_printed_order(*, fewest: Expr = d**2) -> Formulas:
    """Lemma 12's count, for monomials of size d = log(1/(4ε))."""
    return [
        Given(n >= fewest, d * log2(n) >= 4 * log2(s)).then(
            log(fewest) <= log(n), s * (d * log2(n / d) - log2(s)) >= s * d * log2(n) / 4
        ),
        Given(epsilon <= HALF**4).then(log2(1 / (4 * epsilon)) >= log2(1 / epsilon) / 2, tangents=[(epsilon, HALF**4)]),
    ]


def two_bounds_give_their_sum(*, share: Expr = HALF) -> Formulas:
    first, second = symbols("first second", positive=True)
    return Max(first, second) >= share * (first + second)


def sign_of_the_remainder(printed: bool) -> None:
    values = [exponent_at(REMAINDER * beta**2, row) for row in (10, 10**3, 10**6)]
    require(
        all((value > 0) == printed for value in values),
        f"β² times the remainder is {', '.join(f'{value:.2f}' for value in values)} at β = 10, 10³, 10⁶",
    )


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
    parts=[
        Part(
            "exponent",
            "λ = β·H(1/β)/(β+1) from β = 2 on. Up to β = 2 it is β/(β+1), so that (s/ε)^λ = 1/ε.",
            [Inequality(exponent_has_two_pieces, control=Control("the pieces meet at 1", corner=1))],
        ),
        Part(
            "expansion",
            "Repaired: λ = log β/β + 1/(β ln 2) − (1 + o(1))·log β/β².",
            [Identity(remainder_is_negative, control=Control("the printed sign", coefficient=1))],
        ),
        Part(
            "second-summand",
            "If n ≥ d² and n^d ≥ s⁴, Lemma 12's s(d log(n/d) − log s) is at least sd·log n/4. "
            "For ε ≤ 1/16, d = log(1/(4ε)) is at least half of log(1/ε).",
            [Inequality(counting_bound_has_the_printed_order, control=Control("n ≥ d", fewest=d))],
        ),
        Part(
            "sum",
            "A count that meets both lower bounds is at least half their sum.",
            [Inequality(two_bounds_give_their_sum, control=Control("their whole sum", share=1))],
        ),
    ],
    conditions=["β > 0 is fixed", "n is large: n ≥ d² and n^d ≥ s⁴, where d = log(1/(4ε))", "ε ≤ 1/16"],
    uses=["lemma-12", "lemma-13"],
    argued_only=["The passage from the two lemmas' counts to Ω and Ω̃, and the rounding of log s and log(1/ε)."],
    errata=[
        Erratum(
            place="Theorem 5, second line",
            kind="substance",
            affects="lemma",
            printed="The last term of the exponent is +Ω(log β/β²).",
            corrected="It is −Θ(log β/β²).",
            consequence="Only a term of lower order moves: 1/(β ln 2) dominates it, and gives Theorem 2.",
            witness=sign_of_the_remainder,
            repair="theorem-5.expansion",
        ),
        Erratum(
            place="Theorem 5, second line",
            kind="transcription",
            printed="The middle term of the exponent is 1/(ln 2)^β.",
            corrected="It is 1/(β ln 2).",
            consequence="None.",
            repair="theorem-5.expansion",
        ),
    ],
)
