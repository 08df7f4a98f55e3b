"""The lower bound's exponent from β = 2 on, and what its expansion leaves over."""

from specs.exponents import beta
from specs.formulas import entropy, log2
from specs.symbolic import log

FROM_TWO = beta * entropy(1 / beta) / (beta + 1)

REMAINDER = FROM_TWO - log2(beta) / beta - 1 / (beta * log(2))
