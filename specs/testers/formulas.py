"""The testers' constants, before rounding up. They share nothing with `learner.testers.bounds`."""

from specs.formulas import d, delta, epsilon, log2, s
from specs.symbolic import Rational, log, symbols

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
