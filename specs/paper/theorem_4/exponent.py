"""Theorem 4's five items. What holds of the trade-off for each η holds of its minimum γ."""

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
    Derivative,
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
)

PRINTED_TABLE = {1: "2.617", 2: "1.961", 3: "1.582", 4: "1.336", 5: "1.157", 6: "1.025", 7: "0.921"}
TABLE = {**PRINTED_TABLE, 4: "1.334"}

C = Symbol("C", positive=True)
LOSS = Symbol("loss", nonnegative=True)
LOG_E = log2(E)

ITEMS = Parts()


def envelope(constant: Expr, loss: Expr | int = 0) -> Expr:
    return (log2(beta + 1) + constant - loss / (beta + 1)) / (beta + 1)


def remainder(exponent: Expr, constant: Expr) -> Expr:
    return exponent - log2(beta) / beta - constant / beta


@ITEMS.step(Inequality, control=Control("it falls up to η = 1", up_to=1))
def best_eta(*, up_to: Expr = HALF) -> Formulas:
    """The expression that γ minimises falls in η up to 1/2, so its minimum over [1/2, 1] is γ."""
    return Given(eta <= up_to).then(Derivative(TRADE_OFF, eta) < 0)


@ITEMS.statement(Numeric, control=Control("4.412", printed="4.412"))
def constant(*, printed: str = "4.413") -> Formulas:
    """Item 1: C, the minimum of C(η) = 1 + η + log(1 + 1/η) + log e on [1/2, 1], rounds to 4.413, and to 4.4126."""
    return [*rounds_to(SECOND_ORDER_CONSTANT, printed), *rounds_to(SECOND_ORDER_CONSTANT, "4.4126")]


@ITEMS.step(Inequality, control=Control("a quarter of the loss", loss=LOG_E / 8))
def envelope_(*, loss: Expr = LOG_E / 2) -> Formulas:
    """Item 1: for each η the expression lies between U = (log(β+1) + C(η))/(β+1) and U − (log e)/(2(β+1)²)."""
    return [
        Given(eta <= 1).then(envelope(SECOND_ORDER) >= TRADE_OFF),
        Given(eta <= 1).then(envelope(SECOND_ORDER, loss) <= TRADE_OFF),
    ]


@ITEMS.statement(Identity, control=Control("a remainder of smaller order", coefficient=0))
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


def lead_slope(x: Expr) -> Expr:
    return -log2(1 - x) / (x * (beta + 1))


@ITEMS.step(Identity, control=Control("x = 1/(β+2)", x=1 / (beta + 2)))
def slope(*, x: Expr = SHARE) -> Formulas:
    """For each η, β+1 times the expression has slope −log(1−x)/(x(β+1)) in β, where x is the argument of H."""
    return Eq(Derivative((beta + 1) * TRADE_OFF, beta), lead_slope(x))


@ITEMS.step(Inequality, control=Control("from β = 0", start=0))
def stays_ahead(*, start: Expr | int = 1) -> Formulas:
    """Item 4: for β ≥ 1 and x ≤ 1/(2(β+1)), as η ≤ 1 gives, that slope is below 1. So (β+1)γ(β) − β decreases, and a
    lead over s²/ε is never lost.
    """
    x = Symbol("x", positive=True)
    return Given(x <= 1 / (2 * (beta + 1)), beta >= start).then(lead_slope(x) < 1, tangents=[(1, 1 - x)])


@ITEMS.statement(Inequality, control=Control("a slope below −1/100", slope=Rational(-1, 100)))
def decreasing(*, slope: Expr | int = 0) -> Formulas:
    """Item 5: γ decreases, since for each η the expression has a negative slope in β."""
    return Given(eta <= 1).then(Derivative(TRADE_OFF, beta) < slope)


@ITEMS.statement(Inequality, control=Control("at most 3", most=3))
def at_most_four(*, most: int = 4) -> Formulas:
    """Item 5: γ(β) ≤ 4 for every β > 0, by the choice η = 1."""
    return Given().then(TRADE_OFF.subs(eta, 1) <= most)
