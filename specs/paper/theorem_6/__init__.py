"""Theorem 6: the learner for small β, and its exponent γ′."""

from collections.abc import Mapping

from learner import Polynomial, paper
from learner.paper import bounds, budget, theorem_6_learn_small_beta
from specs.checks import Control
from specs.claim import Claim
from specs.exponents import EARLIER_BOUND, GAMMA, GAMMA_PRIME, MONOMIAL_SEARCH, TRADE_OFF, at, beta, eta
from specs.formulas import HALF
from specs.guarantees import Guarantee, guarantee
from specs.paper.theorem_4 import exponent as theorem_4
from specs.paper.theorem_6 import algorithm, errata, steps
from specs.paper.theorem_6.formulas import (
    GAMMA_CELLS,
    GAMMA_PRIME_CELLS,
    PRINTED_GAMMA,
    PRINTED_GAMMA_PRIME,
    SEARCH_FROM_ONE,
)
from specs.stating.ways import rate
from specs.strategies import ZERO
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Numeric, Rational, below, rounds_to

CLAIM = Claim(
    id="theorem-6",
    title="The learner for small β, its exact count, and γ′",
    place="Theorem 6, section 5",
    says="Projecting, hashing and running Figure 3 learns an s-sparse polynomial properly, to within ε except with "
    "probability δ, within the count of queries that `sparsepoly budget` prints. The function γ′ is below γ up to "
    "β = 6.218, below the exponent of s²/ε for β > 1, and 1 from β = 3.404. That γ′ is the exponent of the count, at "
    "ε = 1/s^β, is asymptotic notation: it stands beside the claim, and is not proved.",
    latex=[
        r"\gamma'(\beta) = \max\left(1, \frac{1}{\beta + 1}"
        r" + H_2\left(\min\left(\frac{1}{\beta + 1}, \frac{1}{2}\right)\right)\right)",
        r"\mathrm{Not\ proved:}\quad q'_U = (s/\epsilon)^{\gamma'(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
    ],
    parts=[*steps.STEPS, *algorithm.STEPS],
    conditions=["in q′_U, β > 0 is fixed and s grows", "its first summand is read up to logarithmic factors"],
    uses=["lemma-5", "lemma-7", "lemma-9", "lemma-14", "selection", "theorem-4"],
    trusts=["words"],
    covers=[theorem_6_learn_small_beta, bounds.thinning_rate, bounds.wide_hash_range, bounds.witness_delta],
    beside=[
        "That the proved count is of the order q′_U. SymPy computes the limit of each factor, and it is only "
        "argued that these multiply out to (12) and (13), by the continuity of H.",
        "The running time O(q′·n). It needs the m buckets to be stored sparsely, since m can exceed n.",
    ],
    errata=errata.ERRATA,
)


@CLAIM.statement(
    guarantee(
        paper.learn_small_beta,
        rate({"f": Polynomial([(0,), (1, 64)]), "epsilon": 0.4, "delta": 5 / 32}, trials=(16, 100, 2000)),
    ),
    control=Control("nothing named", learn_small_beta=lambda *_, **__: ZERO),
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, result: Polynomial) -> Guarantee:
    """The result is within ε of f except with probability δ, which for one attempt is 5/32. On any box it has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.small_beta_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=delta,
    )


@CLAIM.statement(Numeric, control=Control("up to 6.219", up_to="6.219"))
def better(*, up_to: str = "6.218") -> Formulas:
    """Item 1: for 0 < β ≤ 6.218, 1/(β+1) + H(min(1/(β+1), 1/2)) < γ(β), and 1 < γ(6.218). As γ decreases, γ′ < γ on
    that range.
    """
    return [
        below(1, at(GAMMA, up_to)),
        Given(beta <= Rational(up_to), eta >= HALF, eta <= 1).then(MONOMIAL_SEARCH < TRADE_OFF),
    ]


@CLAIM.statement(Numeric, control=Control("3.403", threshold="3.403"))
def threshold(*, threshold: str = "3.404") -> Formulas:
    """Item 2: 1/(β+1) + H(1/(β+1)) is below 1 at β = 3.404, and above 1 at 3.403."""
    return theorem_4.crosses(MONOMIAL_SEARCH, Rational(1), threshold)


@CLAIM.statement(Inequality, control=Control("by 1/100 for each unit of β", slope=Rational(1, 100)))
def decreasing(*, slope: Expr | int = 0) -> Formulas:
    """Item 2: 1/(β+1) + H(1/(β+1)) decreases for β ≥ 1, so γ′ = 1 from 3.404 on."""
    later = theorem_4.later
    falls = SEARCH_FROM_ONE.subs(beta, later) < SEARCH_FROM_ONE - slope * (later - beta)
    tangents = theorem_4.entropy_tangents(1 / (later + 1), 1 / (beta + 1))
    return [
        Given(beta >= 1).then(Eq(MONOMIAL_SEARCH, SEARCH_FROM_ONE)),
        Given(beta >= 1, beta < later).then(falls, tangents=tangents),
    ]


@CLAIM.statement(Inequality, control=Control("s^(3/2)/ε", earlier=1 + HALF / (beta + 1)))
def beats_earlier(*, earlier: Expr = EARLIER_BOUND) -> Formulas:
    """Item 3: γ′(β) < (2+β)/(1+β) for β > 1, and the two are equal for 0 < β ≤ 1."""
    x = 1 / (beta + 1)
    return [
        Given(beta > 1).then(earlier > GAMMA_PRIME, tangents=[(HALF, x), (HALF, 1 - x)]),
        Given(beta <= 1).then(Eq(GAMMA_PRIME, earlier)),
    ]


@CLAIM.statement(Numeric, control=Control("0.839 at β = 8", table={8: PRINTED_GAMMA[8]}))
def table_gamma(*, table: Mapping[int, str] = GAMMA_CELLS) -> Formulas:
    """Each of the ten cells for γ is right to the places printed, with 1.334 at β = 4 and 0.838 at β = 8."""
    return theorem_4.table(table=table)


@CLAIM.statement(Numeric, control=Control("the printed column", table=PRINTED_GAMMA_PRIME))
def table_gamma_prime(*, table: Mapping[int, str] = GAMMA_PRIME_CELLS) -> Formulas:
    """Each of the ten cells for γ′ is right to four places, with 1.2516 at β = 2 and 1.0613 at β = 3.

    Cells printed with fewer places are held to four as well.
    """
    return [
        relation for row, cell in table.items() for relation in rounds_to(at(GAMMA_PRIME, row), f"{float(cell):.4f}")
    ]
