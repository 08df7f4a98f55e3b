"""Lemma 11's query bound, with the call of Test that the repair adds to each round."""

from sympy import ceiling

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import HALF, d
from specs.paper.arithmetic.lemma_10 import FIND_MONOMIAL_DRAWS, L, T
from specs.symbolic import Formulas, Given, Inequality


def a_round_is_cheap(*, constant: int = 23) -> Formulas:
    return Given(T >= 1, L >= HALF).then(ceiling(T * L) + FIND_MONOMIAL_DRAWS <= constant * T * d * L)


PARTS = [
    Part(
        "order-of-draws",
        "With T = 2^(dH) and L = ln(2ms/δ), each of the s rounds makes at most 23·T·d·L draws, "
        "so the added Test leaves the printed order as it is.",
        [Inequality(a_round_is_cheap, control=Control("a constant of 6", constant=6))],
    )
]
ERRATA: list[Erratum] = []
