"""Each row of the stop rule, and the spending of δ. Where the proof fails, these find the counterexample."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from learner import Polynomial
from learner.adaptive import stop
from learner.task import Task
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import SMALL_DEGREE, delta, value
from specs.stating.scopes import SIZE, From, grid, listed, rows_of
from specs.stating.ways import exhaustive
from specs.strategies import each_polynomial
from specs.support.stand_ins import broken
from specs.symbolic import Eq, Expr, Formulas, Identity, Sum, Symbol, log, oo
from specs.verdicts import premise, require
from specs.vocabulary.concrete import probability

STEPS = Parts()
j = Symbol("j", positive=True, integer=True)
RISK = delta / (j * (j + 1))
DRAWS = log(RISK) / log(Symbol("miss", positive=True))
# What is promised of the answers, and a rate at which the box may then flip them.
ANSWERS = (
    grid(flips=[0], repeatable=[True])
    + grid(flips=(0, 0.01, 0.25, 0.49))
    + listed(*({"noise": noise, "flips": noise} for noise in (0.05, 0.3)))
)


@STEPS.step(
    exhaustive(grid(ANSWERS, n=SIZE, f=each_polynomial(), padding=(0, 24), delta=[0.01]), (2, 3, 3)),
    control=broken(
        "one draw in 20 left out",
        stop.plan_stop_test,
        lambda test: test._replace(uniform=test.uniform - test.uniform // 20),
    ),
    reference_only=True,
)
def rows(
    f: Polynomial, n: int, padding: int, flips: float, *, plan_stop_test: Procedure = stop.plan_stop_test, **told: Any
) -> None:
    """Under each row, the exact probability that a bad hypothesis passes the first test is at most its share of δ.

    The box plus h is f times `padding` more variables, and half of its monomials are in h.
    """
    premise(bool(f))
    degree, size = f.degree + padding, f.sparsity // 2

    def wrong(density: Fraction) -> Fraction:
        return probability(f, n, density) * density**padding

    # The last degree is a false promise, beside which ε is wanted.
    for sparsity, promised in product((None, f.sparsity - size), (None, degree, 0)):
        task = Task(100, sparsity, promised, float(wrong(stop.HALF)) * 0.999, hedged=promised == 0, **told)
        test, passes = plan_stop_test(task, size, 1), 1.0
        for chance, draws in ((wrong(test.density), test.biased), (wrong(stop.HALF), test.uniform)):
            caught = chance * (1 - 2 * flips) + (0 if task.noise else flips)
            passes *= 0**draws if caught == 1 else math.exp(draws * math.log1p(-caught))
        require(
            passes <= stop.risk_of(task.delta, 1) <= task.delta, f"for {task}, h passes with probability {passes:.3g}"
        )


@STEPS.step(Identity, control=Control("δ/2^(j−1) for the j-th", risk=delta / 2 ** (j - 1)))
def spending(*, risk: Expr = RISK) -> Formulas:
    """The risks of all the tests add up to δ."""
    return Eq(Sum(risk, (j, 1, oo)), delta)


_HELD = (None, 3), (0, 0), (1, 0), (2, 1), (2, 2), (4, 3), (5, 2), (4, 4), (16, 15), (16, 16)
_TABLE = grid(
    listed(*rows_of("sparsity size", *_HELD)),
    grid(degree=From(0), epsilon=[0.1])
    + grid(degree=[None], epsilon=(0.999, 0.6, 0.25, 0.001, 2**-10, 2**-14, 2**-30, 1e-14)),
    listed(*rows_of("n attempt", (64, 1), (9, 2), (64, 3))),
)


def _cheapest_row(task: Task, size: int, attempt: int) -> tuple[Fraction, Fraction, bool]:
    """The number of draws before it is rounded up, their density, and whether they rely on the sparsity."""

    def draws(chance: Fraction) -> Fraction:
        return value(DRAWS, miss=1 - min(chance, stop.HALF), delta=task.delta, j=attempt)

    def row(ones: int, zeros: int) -> tuple[Fraction, Fraction]:
        density = max(stop.HALF, Fraction(ones, max(ones + zeros, 1)))
        return draws(density**ones * (1 - density) ** zeros), density

    total = None if task.sparsity is None else max(task.sparsity + size, 1)
    if task.degree is not None:
        degree = min(task.degree, task.n)
        cleared = degree if total is None else min(degree, total.bit_length() - 1)
        count, density = row(degree - cleared, cleared)
        # At density 1/2, Lemma 1 gives the same bound whatever the sparsity.
        return count, density, 2 * density > 1
    uniform = draws(Fraction(task.epsilon))
    if total is not None:
        smallest = math.ceil(value(SMALL_DEGREE, s=total, epsilon=task.epsilon)) - 1
        count, density = row(smallest, total.bit_length() - 1)
        if math.ceil(count) < math.ceil(uniform):
            return count, density, True
    return uniform, stop.HALF, False


@STEPS.figure(
    exhaustive(_TABLE, (12, 24, 40)),
    control=Control("S = s, without |h|", plan=lambda task, _, attempt: stop.plan_stop_test(task, 0, attempt)),
)
def table(
    n: int,
    sparsity: int | None,
    size: int,
    degree: int | None,
    epsilon: float,
    attempt: int,
    *,
    plan: Procedure = stop.plan_stop_test,
) -> None:
    """Each test has the density, the number of draws and the premise of the cheapest row that applies."""
    task = Task(n, sparsity, degree, epsilon, 0.01)
    test, (count, density, by_sparsity) = plan(task, size, attempt), _cheapest_row(task, size, attempt)
    if math.ceil(count) >= plan(replace(task, epsilon=0), size, attempt).draws:
        require(test.sweeps > 0, f"{test} is planned, not the whole cube")
        return
    most = math.ceil(count * (1 + Fraction(1, 10**11)))  # logarithms are rounded
    require(count <= test.draws <= most, f"{test.draws} draws are planned where the table gives {float(count):.2f}")
    require(math.isclose(test.density, density), f"the density is {test.density}, not {float(density)}")
    require(test.by_sparsity == by_sparsity, f"{test} has another premise than the table's row")
