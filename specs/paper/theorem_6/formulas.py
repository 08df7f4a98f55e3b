"""The constants in Theorem 6's proof, and the table after it."""

from specs.exponents import beta
from specs.formulas import entropy, epsilon, log2, s
from specs.paper.theorem_4 import exponent as theorem_4
from specs.symbolic import log

LOSS = 1 / (64 * s * log2(2 * s / epsilon))
RANGE = 16 * (log(64 * s) / LOSS * s) ** 2
DEGREE = log2(2 * s / epsilon) + 3

PRINTED_GAMMA = {**theorem_4.PRINTED_TABLE, 8: "0.839", 9: "0.77", 10: "0.713"}
GAMMA_CELLS = {**PRINTED_GAMMA, **theorem_4.TABLE, 8: "0.838"}
PRINTED_GAMMA_PRIME = {1: "1.5", 2: "1.1252", 3: "1.1061", **dict.fromkeys(range(4, 11), "1")}
GAMMA_PRIME_CELLS = {**PRINTED_GAMMA_PRIME, 2: "1.2516", 3: "1.0613"}

SEARCH_FROM_ONE = 1 / (beta + 1) + entropy(1 / (beta + 1))
