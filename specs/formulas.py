"""The paper's densities and counts. They share nothing with `learner.paper.bounds`, so each checks the other."""

import math
from fractions import Fraction

from specs.kernel.statements.abbreviations import log2 as log2
from specs.kernel.statements.abbreviations import smooth_entropy
from specs.symbolic import Expr, Max, Min, Rational, floor, log, symbols
from specs.vocabulary.arithmetic import ExactOrBall, fraction
from specs.vocabulary.concrete import ConcreteReading

d, s, n = symbols("d s n", positive=True, integer=True)
p, epsilon, delta = symbols("p epsilon delta", positive=True)
HALF = Rational(1, 2)
entropy = smooth_entropy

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

# Figure 3
SAMPLE_DRAWS = 8 / (7 * epsilon) * log(128 * s)
HIT_LIMIT = 64 * s * log(128 * s)
SAMPLE_DEGREE = log2(s / epsilon) + 3
SAMPLE_DELTA = 1 / (128 * s)

# Theorem 6
THINNING_RATE = 1 / (64 * s * log2(2 * s / epsilon))
WIDE_HASH_RANGE = 16 * (log(64 * s) / THINNING_RATE * s) ** 2
NAMING_DEGREE = log2(2 * s / epsilon) + 3


def value(formula: Expr, **arguments: float | Fraction) -> Fraction:
    """A formula at these values of its symbols, worked to 75 digits and rounded to 40 places."""
    exact = {name: Fraction(arguments[name]) for name in formula.free}
    result: ExactOrBall = ConcreteReading(0, bits=256).read(formula, exact)
    return round(Fraction(result) if isinstance(result, int | Fraction) else fraction(result.mid()), 40)


def printed_draws(degree: int, sparsity: int, failure: float | Fraction) -> int:
    """Test's q, rounded up. At d = 0 its power of 2 is 1."""
    return math.ceil(value(TEST_DRAWS if degree else log(1 / delta), d=degree, s=sparsity, delta=failure))
