"""The display in Lemma 5's proof."""

from sympy import Expr, log, symbols

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import delta
from specs.symbolic import Formulas, Given, Inequality

x, draws = symbols("x draws", positive=True)
ENOUGH = log(1 / delta) / x


def all_draws_miss_seldom(*, enough: Expr = ENOUGH) -> Formulas:
    return Given(x < 1, delta < 1, draws >= enough).then((1 - x) ** draws <= delta)


PARTS = [
    Part(
        "enough-draws",
        "If a draw hits with probability x, then ln(1/δ)/x draws or more all miss with probability at most δ.",
        [Inequality(all_draws_miss_seldom, control=Control("half the draws", enough=ENOUGH / 2))],
    )
]
ERRATA: list[Erratum] = []
