"""The birthday bound in Lemma 9's proof, which Theorem 6 uses again."""

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import HASH_RANGE, d, s
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Rational, Symbol, symbols

m, ell = symbols("m ell", positive=True, integer=True)
product = Symbol("product", real=True)


def birthday_bound(*, pairs: Expr = ell * (ell - 1) / 2) -> Formulas:
    """The base and the step of an induction on ℓ, where `product` is (1 − 1/m)⋯(1 − (ℓ−1)/m)."""
    return [
        Eq(pairs.subs(ell, 1), 0),
        Given(ell <= m, product >= 1 - pairs / m).then(product * (1 - ell / m) >= 1 - pairs.subs(ell, ell + 1) / m),
    ]


def range_is_wide_enough(*, boxes: Expr = HASH_RANGE) -> Formulas:
    separated = 1 - ell * (ell - 1) / (2 * boxes)
    return Given(ell <= d * s).then(
        ell <= boxes, separated >= Rational(7, 8), separated - Rational(1, 16) > Rational(2, 3)
    )


PARTS = [
    Part(
        "birthday",
        "The base and the step of the induction for (1 − 1/m)⋯(1 − (ℓ−1)/m) ≥ 1 − ℓ(ℓ−1)/(2m), where ℓ ≤ m.",
        [Inequality(birthday_bound, control=Control("half the pairs", pairs=ell * (ell - 1) / 4))],
    ),
    Part(
        "seven-eighths",
        "For ℓ ≤ ds and m = (2ds)², 1 − ℓ(ℓ−1)/(2m) ≥ 7/8. Less the inner learner's 1/16, that exceeds 2/3.",
        [Inequality(range_is_wide_enough, control=Control("m = 2(ds)²", boxes=HASH_RANGE / 2))],
    ),
]
ERRATA: list[Erratum] = []
