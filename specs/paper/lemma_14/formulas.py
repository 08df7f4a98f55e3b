"""The constants of Figure 3, and of our rule for repeating it."""

from sympy import Symbol, ceiling, log

from specs.formulas import delta, epsilon, log2, s

SAMPLE_DRAWS = 8 / (7 * epsilon) * log(128 * s)
HIT_LIMIT = 64 * s * log(128 * s)
SAMPLE_DEGREE = log2(s / epsilon) + 3
SAMPLE_DELTA = 1 / (128 * s)

failure = Symbol("failure", positive=True)  # of one attempt
SELECTION_RUNS = log(2 / delta) / log(1 / failure)
SELECTION_DRAWS = 32 / epsilon * log(2 * ceiling(SELECTION_RUNS) / delta)
