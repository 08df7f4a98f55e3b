"""The testers' constants, before rounding up. They share nothing with `learner.testers.bounds`."""

import math
from fractions import Fraction
from itertools import count

from specs.formulas import d, delta, epsilon, log2, s, value
from specs.symbolic import Expr, Rational, log, symbols

# The number of blocks, and a count of draws that another constant is built on.
k, draws = symbols("k draws", positive=True, integer=True)

# The simple learner: N′ and D
SIMPLE_DRAWS = log(2 * (s + 1) / delta) / epsilon
SIMPLE_DEGREE = log2(s * (s + 1) * draws / delta)

# `compare`: m, and its shortcut's own test
COMPARISON_DRAWS = 12 / epsilon * log(2 / delta)
CONFIRMING_DRAWS = log(4 / delta) / epsilon

# The reduction: η, N, b, R, L and t
ETA = Rational(3, 40)
BLOCK_DRAWS = 4 / epsilon * log(2 * (k + 1) / delta)
PARTITION_BITS = log2(2 * s**2 * (d + 1) ** 2 / delta)
LITERAL_ROUNDS = Rational(40, 3) * log(2 / delta)
CLOSENESS_ROUNDS = 16 / (3 * epsilon) * log(2 / delta)
VOTES = log(4 * k) / log(Rational(20, 3))

# d is the least degree at which this is at most 1, where `draws` is N for K = s·d.
DEGREE_CONDITION = s * (s * d + 1) * draws * (d + 2) / (delta * 2**d / 2)


def up(formula: Expr, **arguments: float | Fraction) -> int:
    return math.ceil(value(formula, **arguments))


def simple_constants(sparsity: int, epsilon: float, delta: float) -> tuple[int, int]:
    """N′ and D."""
    stop = up(SIMPLE_DRAWS, s=sparsity, epsilon=epsilon, delta=delta)
    return stop, up(SIMPLE_DEGREE, s=sparsity, draws=stop, delta=delta)


def simple_cap(n: int, sparsity: int, epsilon: float, delta: float) -> int:
    stop, degree = simple_constants(sparsity, epsilon, delta)
    scan = sum(math.comb(degree + 1, j) for j in range(1, sparsity + 1) if 2**j <= sparsity + 1)
    naming = sparsity * degree * (math.ceil(math.log2(n)) + 1)
    return (sparsity + 1) * stop + sparsity + naming + sparsity * (sparsity * degree + 1) * scan


def search_constants(sparsity: int, epsilon: float, delta: float) -> tuple[int, int]:
    """d and N."""
    for degree in count(1):
        stop = up(BLOCK_DRAWS, k=sparsity * degree, epsilon=epsilon, delta=delta)
        if value(DEGREE_CONDITION, s=sparsity, d=degree, draws=stop, delta=delta) <= 1:
            break
    return degree, stop
