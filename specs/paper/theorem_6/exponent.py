"""Theorem 6's three items, and the table after it."""

from collections.abc import Mapping

from sympy import Eq, Expr, Rational

from specs.checks import Control
from specs.claim import Part
from specs.exponents import (
    EARLIER_BOUND,
    GAMMA,
    GAMMA_PRIME,
    MONOMIAL_SEARCH,
    TRADE_OFF,
    at,
    beta,
    eta,
)
from specs.formulas import HALF, entropy
from specs.paper.theorem_4 import exponent as theorem_4
from specs.symbolic import Formulas, Given, Inequality, Numeric, below, rounds_to

PRINTED_GAMMA = {**theorem_4.PRINTED_TABLE, 8: "0.839", 9: "0.77", 10: "0.713"}
GAMMA_CELLS = {**PRINTED_GAMMA, **theorem_4.TABLE, 8: "0.838"}
PRINTED_GAMMA_PRIME = {1: "1.5", 2: "1.1252", 3: "1.1061", **dict.fromkeys(range(4, 11), "1")}
GAMMA_PRIME_CELLS = {**PRINTED_GAMMA_PRIME, 2: "1.2516", 3: "1.0613"}

SEARCH_FROM_ONE = 1 / (beta + 1) + entropy(1 / (beta + 1))


def gamma_column(*, table: Mapping[int, str] = GAMMA_CELLS) -> Formulas:
    return theorem_4.cells_are_right(table=table)


def gamma_prime_column(*, table: Mapping[int, str] = GAMMA_PRIME_CELLS) -> Formulas:
    """Cells printed with fewer places are held to four as well."""
    return [
        relation for row, cell in table.items() for relation in rounds_to(at(GAMMA_PRIME, row), f"{float(cell):.4f}")
    ]


def beats_theorem_four(*, up_to: str = "6.218") -> Formulas:
    return [
        below(1, at(GAMMA, up_to)),
        Given(beta <= Rational(up_to), eta >= HALF, eta <= 1).then(MONOMIAL_SEARCH < TRADE_OFF),
    ]


def search_falls_below_sampling(*, threshold: str = "3.404") -> Formulas:
    return theorem_4.crosses(MONOMIAL_SEARCH, Rational(1), threshold)


def search_gets_cheaper(*, slope: Expr | int = 0) -> Formulas:
    return [
        Given(beta >= 1).then(Eq(MONOMIAL_SEARCH, SEARCH_FROM_ONE)),
        Given(beta >= 1).then(SEARCH_FROM_ONE.diff(beta) < slope),
    ]


def beats_the_earlier_bound(*, earlier: Expr = EARLIER_BOUND) -> Formulas:
    x = 1 / (beta + 1)
    return [
        Given(beta > 1).then(earlier > GAMMA_PRIME, tangents=[(HALF, x), (HALF, 1 - x)]),
        Given(beta <= 1).then(Eq(GAMMA_PRIME, earlier)),
    ]


PARTS = [
    Part(
        "better",
        "Item 1: for 0 < β ≤ 6.218, 1/(β+1) + H(min(1/(β+1), 1/2)) < γ(β), and 1 < γ(6.218). "
        "As γ decreases, γ′ < γ on that range.",
        [Numeric(beats_theorem_four, control=Control("up to 6.219", up_to="6.219"))],
    ),
    Part(
        "threshold",
        "Item 2: 1/(β+1) + H(1/(β+1)) is below 1 at β = 3.404, and above 1 at 3.403.",
        [Numeric(search_falls_below_sampling, control=Control("3.403", threshold="3.403"))],
    ),
    Part(
        "decreasing",
        "Item 2: 1/(β+1) + H(1/(β+1)) has a negative slope for β ≥ 1, so γ′ = 1 from 3.404 on.",
        [Inequality(search_gets_cheaper, control=Control("a slope below −1/100", slope=Rational(-1, 100)))],
    ),
    Part(
        "beats-earlier",
        "Item 3: γ′(β) < (2+β)/(1+β) for β > 1, and the two are equal for 0 < β ≤ 1.",
        [Inequality(beats_the_earlier_bound, control=Control("s^(3/2)/ε", earlier=1 + HALF / (beta + 1)))],
    ),
    Part(
        "table-gamma",
        "Each of the ten cells for γ is right to the places printed, with 1.334 at β = 4 and 0.838 at β = 8.",
        [Numeric(gamma_column, control=Control("0.839 at β = 8", table={8: PRINTED_GAMMA[8]}))],
    ),
    Part(
        "table-gamma-prime",
        "Each of the ten cells for γ′ is right to four places, with 1.2516 at β = 2 and 1.0613 at β = 3.",
        [Numeric(gamma_prime_column, control=Control("the printed column", table=PRINTED_GAMMA_PRIME))],
    ),
]
