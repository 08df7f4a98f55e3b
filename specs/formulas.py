"""The formulas of section 3, in SymPy. They share nothing with `learner.paper.bounds`, so each checks the other."""

import math
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath
import sympy
from sympy import Expr, Max, Min, Rational, floor, log

d, s, n = sympy.symbols("d s n", positive=True, integer=True)
p, epsilon, delta = sympy.symbols("p epsilon delta", positive=True)
HALF = Rational(1, 2)


def log2(x: Expr | int) -> Expr:
    return log(x, 2)


def entropy(x: Expr) -> Expr:
    return -x * log2(x) - (1 - x) * log2(1 - x)


_zeros = floor(log2(s)) + 1

# Figure 1
TEST_DENSITY = Max(1 - _zeros / d, HALF)
TEST_DRAWS = 2 ** (entropy(Min(_zeros / d, HALF)) * d) * log(1 / delta)

# Figure 2
SHRINK_ROUNDS = 8 * d * log(n / delta)
SHRINK_DENSITY = 2 ** (-1 / d)

# Lemma 6, with log log 1 read as 0
SMALL_DEGREE = log2(s / epsilon)
PROJECTIONS = (s / epsilon) ** log2(1 / p) * log(16 * s)
PROJECTED_DEGREE = log2(s / epsilon) + (log2(s) + log2(Max(log2(s), 1)) + 6) / log2(1 / p)

# Lemma 9
HASH_RANGE = (2 * d * s) ** 2


@cache
def _compiled(formula: Expr) -> Any:
    # A logarithm of a power of two must not fall a hair short of the integer that it is.
    def exact_floor(x: Any) -> Any:
        return mpmath.floor(x + mpmath.mpf(10) ** -40)

    names = sorted(symbol.name for symbol in formula.free_symbols)
    return names, sympy.lambdify(sympy.symbols(names), formula, [{"floor": exact_floor}, "mpmath"])


def value(formula: Expr, **arguments: float | Fraction) -> Fraction:
    """A formula at these values of its symbols, worked to 60 digits and rounded to 40 places."""
    names, function = _compiled(formula)
    with mpmath.workdps(60):
        exact = (Fraction(arguments[name]) for name in names)
        result = function(*(mpmath.mpf(x.numerator) / x.denominator for x in exact))
        return Fraction(int(mpmath.nint(result * 10**40)), 10**40)


def test_draws(degree: int, sparsity: int, failure: float | Fraction) -> int:
    return (
        math.ceil(value(TEST_DRAWS, d=degree, s=sparsity, delta=failure)) if degree else math.ceil(-math.log(failure))
    )


def test_density(degree: int, sparsity: int) -> Fraction:
    return value(TEST_DENSITY, d=max(degree, 1), s=sparsity)


def shrink_rounds(length: int, degree: int, failure: float | Fraction) -> int:
    return math.ceil(value(SHRINK_ROUNDS, n=length, d=max(degree, 1), delta=failure))
