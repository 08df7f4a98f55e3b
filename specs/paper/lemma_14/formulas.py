"""The constants of Figure 3."""

from specs.formulas import epsilon, log2, s
from specs.symbolic import log

SAMPLE_DRAWS = 8 / (7 * epsilon) * log(128 * s)
HIT_LIMIT = 64 * s * log(128 * s)
SAMPLE_DEGREE = log2(s / epsilon) + 3
SAMPLE_DELTA = 1 / (128 * s)
