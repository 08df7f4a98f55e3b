"""Lemma 4's two "in particular"s."""

from sympy import Eq, Expr, Max, Min

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import HALF, d, entropy
from specs.paper.arithmetic.density import best_density, k
from specs.symbolic import Formulas, Given, Inequality


def density_is_best(*, density: Expr = (d - k - 1) / d) -> Formulas:
    return best_density(k + 1, density)


def one_formula_covers_both_cases(*, zeros: Expr = k + 1) -> Formulas:
    density, share = Max((d - zeros) / d, HALF), Min(HALF, zeros / d)
    return [
        Given(d >= 2 * k + 2).then(Eq(density, (d - k - 1) / d), Eq(share, (k + 1) / d)),
        Given(d < 2 * k + 2).then(Eq(density, HALF), Eq(share, HALF), Eq(entropy(HALF), 1)),
    ]


PARTS = [
    Part(
        "entropy",
        "With z = ⌊log s⌋+1, the bound is largest at p′ = (d−z)/d if d ≥ 2z, where it equals 2^(−H(z/d)·d), "
        "and otherwise at p′ = 1/2, where it equals 2^−d.",
        [Inequality(density_is_best, control=Control("p′ = 1 − z/(d+1)", density=1 - (k + 1) / (d + 1)))],
    ),
    Part(
        "one-formula",
        "p′ = max((d−z)/d, 1/2) and 2^(−H(min(1/2, z/d))·d) are the density and the bound of both cases.",
        [Inequality(one_formula_covers_both_cases, control=Control("z = ⌊log s⌋", zeros=k))],
    ),
]
ERRATA: list[Erratum] = []
