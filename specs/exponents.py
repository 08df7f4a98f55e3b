"""The exponents of s/ε in the paper's bounds, where ε = 1/s^β."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from specs.formulas import HALF, entropy, log2, value
from specs.kernel.statements.phrases import Phrase
from specs.symbolic import Derivative, E, Expr, Formulas, Max, Min, Minimum, Rational, Symbol, rounds_to, symbols

beta, eta = symbols("beta eta", positive=True)

# Limits in s are taken in log s, which is a symbol of its own; log(s/ε) is then (β+1) log s.
log_s = Symbol("log_s", positive=True)
LOG_RATIO = (beta + 1) * log_s

# Theorem 4, for one choice of η
PROJECTION_DENSITY = 2 ** (-eta / (beta + 1))
SHARE = 1 / ((1 + 1 / eta) * (beta + 1))
TRADE_OFF = (eta + 1) / (beta + 1) + (1 + 1 / eta) * entropy(SHARE)

# The paper minimises over 0 ≤ η ≤ 1. The part theorem-4.best-eta proves that no η below 1/2 is best.
GAMMA = Minimum(TRADE_OFF, eta, HALF, 1)

# What Theorem 4's first item prints as 4.413, for one choice of η and at the best
C, LOG_E = Symbol("C", positive=True), log2(E)
SECOND_ORDER = 1 + eta + log2(1 + 1 / eta) + LOG_E
SECOND_ORDER_CONSTANT = Minimum(SECOND_ORDER, eta, HALF, 1)

# Theorem 6: the cost of finding the monomials, and with it the cost s/ε of sampling
MONOMIAL_SEARCH = 1 / (beta + 1) + entropy(Min(1 / (beta + 1), HALF))
SEARCH_FROM_ONE = 1 / (beta + 1) + entropy(1 / (beta + 1))  # for β ≥ 1
GAMMA_PRIME = Max(1, MONOMIAL_SEARCH)

# Theorem 5
LOWER_BOUND = beta * entropy(Min(1 / beta, HALF)) / (beta + 1)
LOWER_FROM_TWO = beta * entropy(1 / beta) / (beta + 1)  # for β ≥ 2

# s²/ε, the best that was known before
EARLIER_BOUND = (2 + beta) / (1 + beta)

# The table after Theorem 6, as printed and as it should be. Theorem 4 has its first seven rows of γ.
PRINTED_GAMMA = {1: "2.617", 2: "1.961", 3: "1.582", 4: "1.336", 5: "1.157", 6: "1.025", 7: "0.921"}
PRINTED_GAMMA |= {8: "0.839", 9: "0.77", 10: "0.713"}
GAMMA_CELLS = PRINTED_GAMMA | {4: "1.334", 8: "0.838"}
PRINTED_GAMMA_PRIME = {1: "1.5", 2: "1.1252", 3: "1.1061"} | dict.fromkeys(range(4, 11), "1")
GAMMA_PRIME_CELLS = PRINTED_GAMMA_PRIME | {2: "1.2516", 3: "1.0613"}

_SLOPE = Derivative(TRADE_OFF, eta)


def envelope(constant: Expr, loss: Expr | int = 0) -> Expr:
    """The form in which γ is bounded."""
    return (log2(beta + 1) + constant - loss / (beta + 1)) / (beta + 1)


def remainder(exponent: Expr, constant: Expr) -> Expr:
    return exponent - log2(beta) / beta - constant / beta


def entropy_tangents(x: Expr, at: Expr) -> list[tuple[Expr, Expr]]:
    """The hints for: H(x) is at most its tangent at another point."""
    return [(at, x), (1 - at, 1 - x)]


@cache  # so that each minimum is enclosed once
def at(formula: Expr, beta_value: Expr | str | int) -> Expr:
    """A formula at an exact β, such as "6.219"."""
    return formula.subs(beta, Rational(beta_value))


def cells_round(exponent: Expr, cells: Mapping[int, str]) -> Formulas:
    """Each cell is the exponent at its β, to the places that it has."""
    return [relation for row, cell in cells.items() for relation in rounds_to(at(exponent, row), cell)]


def crosses(exponent: Expr, level: Expr, threshold: str) -> Formulas:
    """The exponent is below the level at the threshold, and still above it one thousandth earlier."""
    earlier = Rational(threshold) - Rational(1, 1000)
    return [at(exponent, threshold) < at(level, threshold), at(level, earlier) < at(exponent, earlier)]


@cache
def best_eta(beta_value: float) -> float:
    """The η at which γ is attained for this β: the root of the slope, by secants."""
    last, best = ((choice, value(_SLOPE, beta=beta_value, eta=choice)) for choice in (0.8, 0.9))
    while abs(best[0] - last[0]) > 1e-14:
        choice = float(best[0] - best[1] * Fraction(best[0] - last[0]) / (best[1] - last[1]))
        last, best = best, (choice, value(_SLOPE, beta=beta_value, eta=choice))
    return best[0]


def exponent_at(formula: Expr, beta_value: float) -> float:
    """A formula in β, which may hold GAMMA, in floating point. It serves plots and witnesses, and is not rigorous."""

    def attained(term: Any) -> Any:
        if not isinstance(term, Phrase):
            return term
        return TRADE_OFF if term is GAMMA else type(term)(term.op, *map(attained, term.args))

    return float(value(attained(formula), beta=beta_value, eta=best_eta(beta_value)))
