"""Lemma 3's "in particular"."""

from sympy import Expr

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import d, p
from specs.paper.arithmetic.density import best_density, bound, k
from specs.symbolic import Formulas, Given, Inequality


def density_is_best(*, density: Expr = (d - k) / d) -> Formulas:
    no_zeros = Given(p <= 1).then(bound(k, p).subs(k, 0) <= 1)
    return [*best_density(k, density), no_zeros]


PARTS = [
    Part(
        "entropy",
        "With k = ⌊log s⌋, the bound is largest at p′ = (d−k)/d if d ≥ 2k, where it equals 2^(−H(k/d)·d), "
        "and otherwise at p′ = 1/2, where it equals 2^−d. For k = 0 this reads H(0) as 0 and 0⁰ as 1.",
        [Inequality(density_is_best, control=Control("p′ = 1 − k/(d+1)", density=1 - k / (d + 1)))],
    )
]
ERRATA: list[Erratum] = []
