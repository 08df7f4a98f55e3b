"""Theorem 4's five items.

γ(β) is a minimum over η. So it equals the expression at some η, and is at most the expression at any other.
"""

from collections.abc import Mapping

from specs.checks import Control
from specs.claim import Parts
from specs.exponents import (
    EARLIER_BOUND,
    GAMMA,
    SECOND_ORDER,
    SECOND_ORDER_CONSTANT,
    SHARE,
    TRADE_OFF,
    at,
    beta,
    eta,
)
from specs.formulas import HALF, log2
from specs.symbolic import (
    E,
    Eq,
    Expr,
    Formulas,
    Given,
    Identity,
    Inequality,
    Limit,
    Numeric,
    Rational,
    Symbol,
    below,
    oo,
    rounds_to,
    symbols,
)
from specs.vocabulary import Truth

PRINTED_TABLE = {1: "2.617", 2: "1.961", 3: "1.582", 4: "1.336", 5: "1.157", 6: "1.025", 7: "0.921"}
TABLE = {**PRINTED_TABLE, 4: "1.334"}

C = Symbol("C", positive=True)
LOSS = Symbol("loss", nonnegative=True)
LOG_E = log2(E)
# A larger β, and γ at β and there
later, gamma, later_gamma = symbols("later gamma later_gamma", positive=True)

ITEMS = Parts()


def envelope(constant: Expr, loss: Expr | int = 0) -> Expr:
    return (log2(beta + 1) + constant - loss / (beta + 1)) / (beta + 1)


def remainder(exponent: Expr, constant: Expr) -> Expr:
    return exponent - log2(beta) / beta - constant / beta


def entropy_tangents(x: Expr, at: Expr) -> list[tuple[Expr, Expr]]:
    """The hints for: H(x) is at most its tangent at another point."""
    return [(at, x), (1 - at, 1 - x)]


@ITEMS.statement(Inequality, control=Control("the same of η = 1", start=Rational(1)))
def best_eta(*, start: Expr = HALF) -> Formulas:
    """No η below 1/2 does better than 1/2, so γ is the minimum over [1/2, 1]."""
    x, x_at_start = SHARE, SHARE.subs(eta, start)
    tangents = [*entropy_tangents(x_at_start, x), (1 - x, Rational(1))]
    return Given(eta <= start).then(TRADE_OFF.subs(eta, start) <= TRADE_OFF, tangents=tangents)


@ITEMS.statement(Numeric, control=Control("4.412", printed="4.412"))
def constant(*, printed: str = "4.413") -> Formulas:
    """Item 1: C, the minimum of C(η) = 1 + η + log(1 + 1/η) + log e on [1/2, 1], rounds to 4.413, and to 4.4126."""
    return [*rounds_to(SECOND_ORDER_CONSTANT, printed), *rounds_to(SECOND_ORDER_CONSTANT, "4.4126")]


@ITEMS.statement(Inequality, control=Control("a quarter of the loss", loss=LOG_E / 8))
def envelope_(*, loss: Expr = LOG_E / 2) -> Formulas:
    """Item 1: for each η the expression lies between U = (log(β+1) + C(η))/(β+1) and U − (log e)/(2(β+1)²)."""
    return [
        Given(eta <= 1).then(envelope(SECOND_ORDER) >= TRADE_OFF),
        Given(eta <= 1).then(envelope(SECOND_ORDER, loss) <= TRADE_OFF),
    ]


@ITEMS.aside(Identity, control=Control("a remainder of smaller order", coefficient=0))
def expansion(*, coefficient: int = -1) -> Formulas:
    """Item 1, repaired: both of these bounds, and so γ, are log β/β + C/β − (1 + o(1))·log β/β²."""
    order = log2(beta) / beta**2
    return Eq(Limit(remainder(envelope(C, LOSS), C) / order, beta, oo), coefficient)


@ITEMS.statement(Numeric, control=Control("the printed table", table=PRINTED_TABLE))
def table(*, table: Mapping[int, str] = TABLE) -> Formulas:
    """Item 2: each of the seven cells is γ(β) to three places, with 1.334 at β = 4."""
    return [relation for row, cell in table.items() for relation in rounds_to(at(GAMMA, row), cell)]


def crosses(exponent: Expr, level: Expr, threshold: str) -> Formulas:
    """The exponent is below the level at the threshold, and still above it one thousandth earlier."""
    earlier = Rational(threshold) - Rational(1, 1000)
    return [below(at(exponent, threshold), at(level, threshold)), below(at(level, earlier), at(exponent, earlier))]


@ITEMS.statement(Numeric, control=Control("6.218", threshold="6.218"))
def below_one(*, threshold: str = "6.219") -> Formulas:
    """Item 3: γ(6.219) < 1 < γ(6.218). As γ decreases, γ < 1 from 6.219 on."""
    return crosses(GAMMA, Rational(1), threshold)


@ITEMS.statement(Numeric, control=Control("4.922", threshold="4.922"))
def beats_earlier(*, threshold: str = "4.923") -> Formulas:
    """Item 4: γ(β) < (2+β)/(1+β) at β = 4.923, and not at 4.922."""
    return crosses(GAMMA, EARLIER_BOUND, threshold)


def at_two_values(*premises: Truth) -> Given:
    """What is known of γ at β and at a larger value, where η is a best choice for β."""
    return Given(eta <= 1, beta < later, *premises, gamma >= TRADE_OFF, later_gamma <= TRADE_OFF.subs(beta, later))


LATER_TANGENTS = entropy_tangents(SHARE.subs(beta, later), SHARE)


@ITEMS.statement(Inequality, control=Control("(β+1)·γ(β) + 100β too", share=-100))
def stays_ahead(*, share: Expr | int = 1) -> Formulas:
    """Item 4: from β = 1 on, (β+1)·γ(β) − β decreases. So a lead over s²/ε, whose exponent is (2+β)/(1+β), is never
    lost.
    """
    falls = (later + 1) * later_gamma - (beta + 1) * gamma < share * (later - beta)
    return at_two_values(beta >= 1).then(falls, tangents=[*LATER_TANGENTS, (1, 1 - SHARE)])


@ITEMS.statement(Inequality, control=Control("by 100 for each unit of β", slope=100))
def decreasing(*, slope: Expr | int = 0) -> Formulas:
    """Item 5: γ decreases."""
    return at_two_values().then(later_gamma < gamma - slope * (later - beta), tangents=LATER_TANGENTS)


@ITEMS.statement(Inequality, control=Control("at most 3", most=3))
def at_most_four(*, most: int = 4) -> Formulas:
    """Item 5: γ(β) ≤ 4 for every β > 0, by the choice η = 1."""
    return Given().then(TRADE_OFF.subs(eta, 1) <= most)
