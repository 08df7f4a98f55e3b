"""Lemma 5's proof: the chance of one draw, and of all."""

import math
from collections.abc import Iterator
from fractions import Fraction

from learner import Polynomial, paper
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import delta
from specs.recording import expectation
from specs.stating.instance import Instance
from specs.stating.ways import bounded, exhaustive
from specs.strategies import every_target
from specs.support.stand_ins import altered
from specs.symbolic import Expr, Formulas, Given, Inequality, log, symbols
from specs.verdicts import Case, premise, require
from specs.vocabulary import Degree, Poly, Sparsity, Truth, floor_log, if_else, implies

x, draws = symbols("x draws", positive=True)
ENOUGH = log(1 / delta) / x

STEPS = Parts()


@STEPS.step(bounded((4, 4, 5)), control=Control("⌊log s⌋ for ⌊log s⌋ + 1", extra_zeros=0))
def one_draw(f: Poly, g: Poly, d: Degree, s: Sparsity, *, extra_zeros: int = 1) -> Truth:
    """With k = ⌊log s⌋ + 1, one draw finds a difference with probability at least p^(d−k)·(1−p)^k at p = 1 − k/d if
    d > 2k, and otherwise at least 2^−d at p = 1/2.
    """
    k = floor_log(s) + extra_zeros
    p = if_else(d > 2 * k, 1 - k / d, Fraction(1, 2))
    chance = if_else(d > 2 * k, p ** (d - k) * (1 - p) ** k, 1 / 2**d)  # 2^(−d·H(min(k/d, 1/2)))
    return implies((f != g) & f.within(d, s) & g.within(d, s), (f + g).probability(p) >= chance)


@STEPS.step(Inequality, control=Control("half the draws", enough=ENOUGH / 2))
def enough_draws(*, enough: Expr = ENOUGH) -> Formulas:
    """If a draw hits with probability x, then ln(1/δ)/x draws or more all miss with probability at most δ."""
    return Given(x < 1, delta < 1, draws >= enough).then((1 - x) ** draws <= delta)


def tiny_instances(size: int) -> Iterator[Case]:
    """every f against 0: all of Test at n ≤ 2, δ = 1/2; one draw at n ≤ {size}, s ≤ 3"""
    yield from ({**case, "delta": 0.5} for case in every_target(2))
    yield from ({**case, "delta": 0.95} for case in every_target(size, max_sparsity=3))


@STEPS.step(
    exhaustive(tiny_instances, (3, 4, 4)),
    control=Control(
        "2 draws for ⌈2.77⌉",
        {"f": Polynomial([(0, 1)]), "n": 2, "degree": 2, "sparsity": 1, "delta": 0.5},
        find_difference=altered(paper.find_difference, delta=lambda _: math.exp(-0.49)),
    ),
    reference_only=True,
)
def exact_rate(run: Instance, *, find_difference: Procedure = paper.find_difference) -> None:
    """Over every outcome of its draws, Test misses with probability at most δ."""
    premise(run.f.sparsity > 0)
    box = run.box()
    missed = expectation(
        lambda source: find_difference(box, **run.asked("degree", "sparsity", "delta", source=source)) is None
    )
    require(missed <= run.delta, f"Test misses f with probability {missed}")
