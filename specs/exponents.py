"""The exponents of s/ε in the paper's bounds, where ε = 1/s^β."""

from functools import cache
from typing import Any

import mpmath
import sympy
from sympy import Expr, Max, Min, Rational

from specs.formulas import entropy, log2
from specs.symbolic import Minimum

beta, eta = sympy.symbols("beta eta", positive=True)
HALF = Rational(1, 2)

# Theorem 4, for one choice of η
TRADE_OFF = (eta + 1) / (beta + 1) + (1 + 1 / eta) * entropy(1 / ((1 + 1 / eta) * (beta + 1)))

# The paper minimises over 0 ≤ η ≤ 1. The part theorem-4.best-eta proves that no η below 1/2 is best.
GAMMA = Minimum(TRADE_OFF, eta, HALF, 1)

# What Theorem 4's first item prints as 4.413, for one choice of η and at the best
SECOND_ORDER = 1 + eta + log2(1 + 1 / eta) + log2(sympy.E)
SECOND_ORDER_CONSTANT = Minimum(SECOND_ORDER, eta, HALF, 1)

# Theorem 6: the cost of finding the monomials, and with it the cost s/ε of sampling
MONOMIAL_SEARCH = 1 / (beta + 1) + entropy(Min(1 / (beta + 1), HALF))
GAMMA_PRIME = Max(1, MONOMIAL_SEARCH)

# Theorem 5
LOWER_BOUND = beta * entropy(Min(1 / beta, HALF)) / (beta + 1)

# s²/ε, the best that was known before
EARLIER_BOUND = (2 + beta) / (1 + beta)


@cache
def _compiled(formula: Expr, derivative: int = 0) -> Any:
    return sympy.lambdify([beta, eta], formula.diff(eta, derivative), "mpmath")


def best_eta(at: float) -> float:
    """The η at which γ is attained for β = `at`: the root of the slope."""
    slope = _compiled(TRADE_OFF, derivative=1)
    with mpmath.workdps(50):
        return float(mpmath.findroot(lambda choice: slope(mpmath.mpf(at), choice), (0.8, 0.9)))


def exponent_at(formula: Expr, at: float) -> float:
    """A formula in β, which may hold GAMMA, at β = `at`. It serves plots and witnesses, and is not rigorous."""
    function = _compiled(formula.xreplace({GAMMA: TRADE_OFF}))
    with mpmath.workdps(50):
        return float(function(mpmath.mpf(at), mpmath.mpf(best_eta(at))))
