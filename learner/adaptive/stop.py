"""The stop rule: the one part of the default learner on which its guarantee rests.

A hypothesis h is accepted only if the box, asked after h was fixed, agrees with it on points drawn after that.
A bad h passes the j-th test with probability at most δ/(j(j+1)), and these add up to δ, whatever proposed them.
One test serves all outputs: a bad set of them has a bad one, and that one must pass.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from learner.adaptive.comparing import Hypothesis, wrong_at_draws, wrong_on_cube
from learner.adaptive.memory import Memory
from learner.paper.bounds import floor_log
from learner.paper.rounding import ln_above, ln_below
from learner.points import Bits
from learner.randomness import Source
from learner.task import Guarantee, Task

HALF = Fraction(1, 2)


@dataclass(frozen=True)
class StopTest:
    """`biased` points of this `density`, `uniform` points, and `sweeps` over every point."""

    n: int
    guarantee: Guarantee
    density: Fraction = HALF
    biased: int = 0
    uniform: int = 0
    sweeps: int = 0

    @property
    def draws(self) -> int:
        return self.biased + self.uniform + self.sweeps * (1 << self.n)


def run_stop_test(f: Memory, h: Hypothesis, test: StopTest, source: Source) -> Bits | None:
    """Some points at which h is wrong, or None if it passes."""
    wrong = wrong_at_draws(f, h, test.density, test.biased, source)
    if wrong is None:
        wrong = wrong_at_draws(f, h, HALF, test.uniform, source)
    if wrong is None:
        wrong = wrong_on_cube(f, h, test.sweeps)
    return wrong


def plan_stop_test(task: Task, size: int, attempt: int) -> StopTest:
    """The cheapest test for the `attempt`-th hypothesis (from 1), no output of which has over `size` monomials."""
    risk = Fraction(task.delta) / (attempt * (attempt + 1))
    whole = _whole_cube(task, risk)
    if task.epsilon == 0:
        return whole
    test = _within_epsilon(task, size, risk) if task.degree is None else _exact(task, task.degree, size, risk)
    return whole if whole.draws <= test.draws else test


def _exact(task: Task, degree: int, size: int, risk: Fraction) -> StopTest:
    """Lemma 3 for f + h, which has at most s + |h| monomials; or Lemma 1 where sparsity is of no help."""
    d = min(degree, task.n)
    zeros = d if task.sparsity is None else min(d, floor_log(max(task.sparsity + size, 1)))
    p = _density(d - zeros, zeros)
    draws = _draws(task, p ** (d - zeros) * (1 - p) ** zeros, risk)
    premise = task.sparsity if p > HALF else None
    if not task.hedged:
        return StopTest(task.n, Guarantee(0, task.delta, premise, degree), p, biased=draws)
    # A box keeps the promise or breaks it, so each part of the test may spend all the risk.
    guarantee = Guarantee(0, task.delta, premise, degree, task.epsilon)
    return StopTest(task.n, guarantee, p, biased=draws, uniform=_draws(task, Fraction(task.epsilon), risk))


def _within_epsilon(task: Task, size: int, risk: Fraction) -> StopTest:
    uniform = _draws(task, Fraction(task.epsilon), risk)
    if task.sparsity is not None:
        # f + h has at most S monomials. Those of log(S/ε) variables or more add up to ε at most, so a bad h
        # leaves a smaller one.
        total = max(task.sparsity + size, 1)
        ones, zeros = floor_log(math.ceil(total / Fraction(task.epsilon)) - 1), floor_log(total)
        p = _density(ones, zeros)
        draws = _draws(task, p**ones * (1 - p) ** zeros, risk)
        if draws < uniform:
            return StopTest(task.n, Guarantee(task.epsilon, task.delta, task.sparsity), p, biased=draws)
    return StopTest(task.n, Guarantee(task.epsilon, task.delta), uniform=uniform)


def _whole_cube(task: Task, risk: Fraction) -> StopTest:
    if task.repeatable:
        return StopTest(task.n, Guarantee(0, 0), sweeps=1)
    # With no noise promised, a sweep misses only if the wrong points flip and no other does. At one rate for all
    # points, that is no likelier than that one given point flips alone, which is one of 2^n disjoint events.
    miss = 2 * Fraction(task.noise) if task.noise > 0 else HALF ** min(task.n, 64)
    return StopTest(task.n, Guarantee(0, task.delta), sweeps=_tries(miss, risk))


def _density(ones: int, zeros: int) -> Fraction:
    """The p ≥ 1/2 at which p^ones (1−p)^zeros is largest."""
    return Fraction(ones, ones + zeros) if ones > zeros else HALF


def _draws(task: Task, chance: Fraction, risk: Fraction) -> int:
    """How many draws it takes, if h is wrong at each with probability `chance` or more."""
    if task.noise > 0:
        return _tries(1 - chance * (1 - 2 * Fraction(task.noise)), risk)
    # Flips at any one rate below 1/2 only move the chance of a disagreement towards 1/2.
    return _tries(1 - (chance if task.repeatable else min(chance, HALF)), risk)


def _tries(miss: Fraction, risk: Fraction) -> int:
    """How many independent tries all miss with probability `risk` at most."""
    return 1 if miss == 0 else math.ceil(ln_above(1 / risk) / ln_below(1 / miss))
