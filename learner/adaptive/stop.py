"""The stop rule: the one part of the default learner on which its guarantee rests. It is proved from this source.

A hypothesis h is accepted only if the box, asked after h was fixed, agrees with it on points drawn after that.
A bad h passes the j-th test with probability at most δ/(j(j+1)), and these add up to δ, whatever proposed them.
One test serves all outputs: a bad set of them has a bad one, and that one must pass.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from learner.adaptive.comparing import Hypothesis, wrong_at_draws, wrong_on_cube
from learner.adaptive.memory import Memory
from learner.paper.bounds import floor_log
from learner.paper.rounding import ln_above, ln_below
from learner.points import Batch
from learner.randomness import Source
from learner.task import Task

HALF = Fraction(1, 2)


class StopTest(NamedTuple):
    """`biased` points of this `density`, `uniform` points, and `sweeps` over every point."""

    n: int
    density: Fraction = HALF
    biased: int = 0
    uniform: int = 0
    sweeps: int = 0
    by_sparsity: bool = False  # whether it relies on the promised sparsity

    @property
    def draws(self) -> int:
        return self.biased + self.uniform + (self.sweeps << self.n)


def run_stop_test(f: Memory, h: Hypothesis, test: StopTest, source: Source) -> Batch | None:
    """Some points at which h is wrong, or None if it passes."""
    wrong = wrong_at_draws(f, h, test.density, test.biased, source)
    if wrong is None:
        wrong = wrong_at_draws(f, h, HALF, test.uniform, source)
    if wrong is None:
        wrong = wrong_on_cube(f, h, test.sweeps)
    return wrong


def plan_stop_test(task: Task, size: int, attempt: int, shares: int = 1) -> StopTest:
    """The cheapest test for the `attempt`-th hypothesis (from 1), no output of which has over `size` monomials.

    If each output is to pass or fail on its own, they have `shares` of the risk.
    """
    risk = risk_of(task.delta, attempt, shares)
    whole = StopTest(task.n, sweeps=_sweeps(task, risk))
    if task.epsilon == 0:
        return whole
    test = _within_epsilon(task, size, risk) if task.degree is None else _exact(task, task.degree, size, risk)
    return whole if whole.sweeps << task.n <= test.biased + test.uniform else test


def risk_of(delta: float, attempt: int, shares: int = 1) -> Fraction:
    return Fraction(delta) / (attempt * (attempt + 1)) / shares


def _exact(task: Task, degree: int, size: int, risk: Fraction) -> StopTest:
    """Lemma 3 for f + h, which has at most s + |h| monomials; or Lemma 1 where sparsity is of no help."""
    d = min(degree, task.n)
    zeros = d if task.sparsity is None else floor_log(max(task.sparsity + size, 1))
    # A bad h must pass both parts of the test, so each may spend all the risk.
    hedge = _draws(task, Fraction(task.epsilon), risk) if task.hedged else 0
    if 2 * zeros >= d:
        return StopTest(task.n, biased=_draws(task, HALF**d, risk), uniform=hedge)
    draws = _draws(task, _chance(d - zeros, zeros), risk)
    return StopTest(task.n, _density(d - zeros, zeros), draws, hedge, by_sparsity=True)


def _within_epsilon(task: Task, size: int, risk: Fraction) -> StopTest:
    uniform = _draws(task, Fraction(task.epsilon), risk)
    if task.sparsity is not None:
        # f + h has at most S monomials. Those of log(S/ε) variables or more add up to ε at most, so a bad h
        # leaves a smaller one.
        total = max(task.sparsity + size, 1)
        ones, zeros = floor_log(math.ceil(total / Fraction(task.epsilon)) - 1), floor_log(total)
        draws = _draws(task, _chance(ones, zeros), risk)
        if draws < uniform:
            return StopTest(task.n, _density(ones, zeros), draws, by_sparsity=True)
    return StopTest(task.n, uniform=uniform)


def _sweeps(task: Task, risk: Fraction) -> int:
    if task.repeatable:
        return 1
    # With no noise promised, a sweep misses only if the wrong points flip and no other does. At one rate for all
    # points, that is no likelier than that one given point flips alone, which is one of 2^n disjoint events.
    return _tries(2 * Fraction(task.noise) if task.noise > 0 else HALF ** min(task.n, 64), risk)


def _density(ones: int, zeros: int) -> Fraction:
    """The p ≥ 1/2 at which p^ones (1−p)^zeros is largest."""
    return Fraction(ones, ones + zeros) if ones > zeros else HALF


def _chance(ones: int, zeros: int) -> Fraction:
    p = _density(ones, zeros)
    return p**ones * (1 - p) ** zeros


def _draws(task: Task, chance: Fraction, risk: Fraction) -> int:
    """How many draws it takes, if h is wrong at each with probability `chance` or more."""
    # Flips at any one rate below 1/2 only move the chance of a disagreement towards 1/2.
    shown = chance if task.repeatable else min(chance, HALF)
    return _tries(1 - shown * (1 - 2 * Fraction(task.noise)), risk)


def _tries(miss: Fraction, risk: Fraction) -> int:
    """How many independent tries all miss with probability `risk` at most."""
    return 1 if miss == 0 else math.ceil(ln_above(1 / risk) / ln_below(1 / miss))


# For all that only estimates what a run will cost, which it does many times over.
foreseen_test = lru_cache(maxsize=64)(plan_stop_test)
