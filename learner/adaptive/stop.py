"""The stop rule: the one part of the default learner on which its guarantee rests.

A hypothesis h is accepted only if it agrees with the box on points drawn after h was fixed. A bad h passes the
j-th test with probability at most δ/(j(j+1)), and these add up to less than δ, whatever proposed them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from learner.boxes import Box
from learner.paper.bounds import floor_log
from learner.points import Bits, batch_limit, cube, growing_batches
from learner.polynomial import Polynomial
from learner.randomness import Source
from learner.task import Guarantee, Task

FIRST_BATCH = 16
GROWTH = 4


@dataclass(frozen=True)
class StopTest:
    """`draws` points, each bit 1 with probability `density`; or every point, where `density` is None."""

    density: float | None
    draws: int
    guarantee: Guarantee

    def points(self, n: int, source: Source) -> Iterator[Bits]:
        if self.density is None:
            return (cube(n, start, batch_limit(n)) for start in range(0, 1 << n, batch_limit(n)))
        return (source.bits(self.density, size, n) for size in growing_batches(self.draws, n, FIRST_BATCH, GROWTH))


def plan_stop_test(task: Task, size: int, attempt: int) -> StopTest:
    """The cheapest test for the `attempt`-th hypothesis (from 1), which has `size` monomials."""
    risk = task.delta / (attempt * (attempt + 1))
    s, d, epsilon, delta = task.sparsity, task.degree, task.epsilon, task.delta
    # f + h has at most S = s + |h| monomials.
    total = None if s is None else max(s + size, 1)
    tests = []
    if d is not None:
        # Lemma 3, or Lemma 1 where sparsity is of no help.
        d = min(d, task.n)
        zeros = d if total is None else min(d, floor_log(total))
        premise = s if 2 * zeros < d else None
        tests.append(_sampling(d - zeros, zeros, risk, Guarantee(0, delta, premise, task.degree)))
    else:
        tests.append(StopTest(0.5, _draws(epsilon, risk), Guarantee(epsilon, delta)))
        if total is not None:
            # Monomials of log(S/ε) variables or more add up to ε at most, so a bad h leaves a smaller one.
            smallest = floor_log(math.ceil(total / Fraction(epsilon)) - 1)
            tests.append(_sampling(smallest, floor_log(total), risk, Guarantee(epsilon, delta, s)))
    best = min(tests, key=lambda test: test.draws)
    return StopTest(None, 1 << task.n, Guarantee(0, 0)) if best.draws >> task.n else best


class StopRule:
    """Judges the hypotheses of one run. Nothing else may draw from `source` while a test is under way."""

    def __init__(self, box: Box, task: Task, source: Source) -> None:
        self._box = box
        self._task = task
        self._source = source
        self._attempts = 0

    def judge(self, h: Polynomial) -> Guarantee | Bits:
        """What is guaranteed of h if it passes, or else some points at which it differs from the box."""
        task = self._task
        too_many = task.sparsity is not None and h.sparsity > task.sparsity
        if too_many or (task.degree is not None and h.degree > task.degree):
            raise ValueError("a hypothesis must keep the promises, or the test's bound does not hold")
        self._attempts += 1
        test = plan_stop_test(task, h.sparsity, self._attempts)
        for points in test.points(task.n, self._source):
            wrong: Bits = points[self._box.ask_many(points) != h.evaluate(points)]
            if len(wrong):
                return wrong
        return test.guarantee


def _sampling(ones: int, zeros: int, risk: float, guarantee: Guarantee) -> StopTest:
    """The test in which a draw of density p ≥ 1/2 succeeds with probability p^ones (1−p)^zeros or more."""
    best = ones / (ones + zeros) if ones > zeros else 0.5
    p = round(best * 2**32) / 2**32  # the density that the source really gives
    return StopTest(p, _draws(p**ones * (1 - p) ** zeros, risk), guarantee)


def _draws(chance: float, risk: float) -> int:
    """How many draws, each succeeding with probability `chance`, all fail with probability `risk` at most."""
    if chance == 1:
        return 1
    # No budget reaches 10^300 draws, and the last factor outweighs the rounding of floats.
    return math.ceil(math.log(risk) / math.log1p(-max(chance, 1e-300)) * (1 + 1e-12))
