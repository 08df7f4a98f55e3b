"""The search: find a point where g = f + h is 1, shrink it to a monomial, and add that to h.

It guesses freely. A wrong monomial becomes a monomial of g, and leaves h the way that it came.
"""

import math

import numpy as np

from learner.adaptive.beliefs import LOAD, Beliefs
from learner.adaptive.interpolation import interpolate_if_dense, solve_linear
from learner.adaptive.memory import Memory
from learner.adaptive.probes import probes
from learner.adaptive.promises import certify, disprove_sparsity, lower_or_disprove_degree
from learner.adaptive.residual import Residual
from learner.adaptive.shrink import Descent, shrink
from learner.adaptive.stop import plan_stop_test
from learner.errors import BudgetError, PromiseError
from learner.points import Bits, support
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

# With no sparsity promised, a box with more monomials than this is taken not to be sparse.
MAX_MONOMIALS = 50_000


class Search:
    def __init__(self, f: Memory, task: Task, source: Source, found: set[Monomial]) -> None:
        self._task = task
        self._source = source
        self._g = Residual(f, found)
        self._beliefs = Beliefs(task)
        self._steps = 0
        self._doubt = 0.0  # the recent rate of steps that showed a guess to be wrong
        self._certified = False
        self._solved_linear = False
        self._interpolated = 0
        self._next_interpolation = 16
        self._next_disproof = 0
        self._g.ask(np.zeros(task.n, np.uint8))

    def propose(self) -> Polynomial:
        """A hypothesis that keeps the promises, and with which the search can find no fault."""
        g, s = self._g, self._task.sparsity
        while True:
            if (hit := self._find_hit()) is not None:
                self._step(hit)
            elif s is None or len(g.found) <= s:
                return Polynomial(g.found)
            else:
                self._steps += 1
                if not disprove_sparsity(g, s, self._affordable()) or self._stalled():
                    self._start_certified_steps()

    def correct(self, points: Bits) -> None:
        """Take note of points at which the last hypothesis is wrong."""
        self._g.ask_many(points)

    def _find_hit(self) -> Bits | None:
        g, beliefs, n = self._g, self._beliefs, self._task.n
        known = g.samples.lightest_hit()
        full = len(g.found) == self._task.sparsity
        missed = 0.0
        while not full and missed < 2:
            density = beliefs.density()
            # A known hit is free, but one that satisfies many monomials is slow to shrink.
            if known is not None and beliefs.share(int(np.count_nonzero(known))) <= 3 * beliefs.share(density * n):
                break
            point = self._source.bits(density, n)
            value = g.ask(point)
            beliefs.remaining.observe(beliefs.share(int(np.count_nonzero(point))), value)
            if value:
                return point
            missed += LOAD / beliefs.remaining.estimate() + 0.02
        if known is not None:
            return known
        for points in probes(g.monomials, n, self._probe_count(), self._source):
            if 1 in g.ask_many(points):
                return g.samples.lightest_hit()
        return None

    def _probe_count(self) -> int:
        task, size = self._task, len(self._g.found)
        tenth = plan_stop_test(task, size, 1).draws // 10
        if task.degree is None:
            return min(max(tenth, 200), 8000)
        # The stop test misses nothing here. Probes spare it a failure, and may expose a false promise.
        return 5 if size == task.sparsity else min(max(tenth, 9), 29)

    def _step(self, hit: Bits) -> None:
        g, s = self._g, self._task.sparsity
        self._steps += 1
        monomial = self._descend(hit)
        g.toggle(monomial)
        if monomial:
            self._beliefs.observe(monomial, len(g.found))
        if self._certified:
            return
        self._interpolate()
        if s is None:
            if len(g.found) > MAX_MONOMIALS and self._steps % 64 == 0:
                raise BudgetError(
                    f"the box seems to have more than {MAX_MONOMIALS:,} "
                    "monomials (promise a sparsity to search further)"
                )
            return
        if len(g.found) > 2 * s and self._steps >= self._next_disproof:
            self._next_disproof = self._steps + 1 + self._steps // 8
            disprove_sparsity(g, s, self._affordable())
        if self._stalled():
            self._start_certified_steps()

    def _descend(self, hit: Bits) -> Monomial:
        g, s, d = self._g, self._task.sparsity, self._task.degree
        descent = Descent(g, hit)
        shrink(descent, self._beliefs)
        size = len(descent.ones())
        surprising = size >= len(self._beliefs.sizes.chances) or self._beliefs.sizes.chances[size] < 0.05
        mistaken = (surprising or self._doubt > 0.15) and descent.recheck()
        if mistaken or size <= 1 or self._doubt > 0.15:
            for point, value in descent.trail:
                g.samples.add(point, value)
        point = descent.point
        if self._certified and s is not None:
            point = self._certify(point, s)
        while d is not None and np.count_nonzero(point) > d:
            point = lower_or_disprove_degree(g, point, d)
        monomial = support(point)
        self._doubt += 0.1 * ((mistaken or monomial in g.found) - self._doubt)
        return monomial

    def _certify(self, point: Bits, s: int) -> Bits:
        g = self._g
        if len(g.found) == s:
            raise PromiseError(
                f"the box breaks the promise of at most {s} monomials: under it the box would be "
                f"{Polynomial(g.found)}, but they differ where just {support(point)} are 1"
            )
        return certify(g, point, s - len(g.found))

    def _interpolate(self) -> None:
        g, task = self._g, self._task
        left = math.inf if task.sparsity is None else task.sparsity - len(g.found)
        if not self._solved_linear and self._beliefs.sizes.mean < 1.05 and len(g.found) >= 4:
            expected = min(left, self._beliefs.remaining.estimate())
            if expected * 6 > task.n or (left * 8 > task.n and len(g.found) * 16 > task.n):
                self._solved_linear = True
                solve_linear(g)
        elif len(g.found) >= self._next_interpolation and task.degree != 1:
            self._interpolated = interpolate_if_dense(g, self._interpolated, 8 * left)
            self._next_interpolation = len(g.found) * 9 // 8

    def _affordable(self) -> int:
        return 256 + self._g.f.oracle.queries

    def _stalled(self) -> bool:
        return self._task.sparsity is not None and self._steps > 100 + 20 * self._task.sparsity

    def _start_certified_steps(self) -> None:
        self._certified = True
        self._g.toggle_all(sorted(self._g.found))
