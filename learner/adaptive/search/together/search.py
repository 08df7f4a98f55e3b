"""The order in which the searches are tried. Each stops when it no longer pays, and leaves the rest to the next."""

import math
from collections.abc import Sequence

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.search.each import EachOutput
from learner.adaptive.search.portable import Floats
from learner.adaptive.search.probes import probe_count, probes
from learner.adaptive.search.together.levels import read_level, sample_levels
from learner.adaptive.search.together.narrow import Narrow
from learner.adaptive.search.together.peeling import Peeling
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.solver import Solver
from learner.errors import RunError
from learner.points import Bits
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

_COUNTEREXAMPLES = 256


def pays(outputs: int, task: Task) -> bool:
    """Whether shared points are likely to cost less than searching each output by single queries."""
    return outputs * (1 + task.round_cost) >= 3


class Together:
    def __init__(self, f: Memory, task: Task, source: Source, found: list[set[Monomial]]) -> None:
        self._task = task
        self._source = source
        self._sheet = Sheet(f, found)
        self._each = EachOutput(f, task, source, found, probed=False)
        self._solver = Solver(self._sheet, task, source, self._each.most)
        self._peeling = Peeling(self._sheet, task, source)
        self._is_read = False  # up to the promised degree
        self._has_peeled = False
        self._solved_at = 0
        self._begin()

    def propose(self) -> Sequence[Polynomial | RunError]:
        while True:
            self._peel()
            self._finish()
            self._probe()
            if not self._sheet.wrong(self._each.open):
                return self._each.entries()

    def correct(self, points: Bits) -> None:
        self._sheet.ask(points[:_COUNTEREXAMPLES])

    def _begin(self) -> None:
        sheet, task = self._sheet, self._task
        degree = min(task.n, task.n if task.degree is None else task.degree)
        shares = sample_levels(sheet.settle, sheet.n, min(degree, 2), self._source)
        read = self._read_dense_levels(shares, degree)
        self._is_read = read == degree
        if self._is_read:
            return
        if read:
            sheet.ask(self._source.bits(1 / 2, 16, task.n))
            if not sheet.wrong(self._each.open):
                return
        # Circuits have linear terms, which wide random polynomials seldom show.
        if shares[1].any():
            self._each.growth.divide(Narrow(sheet, self._solver, task, self._source).run(self._each.open))
            self._grow()
        else:
            self._peeling.survey()

    def _read_dense_levels(self, shares: Floats, degree: int) -> int:
        """Ask all points of few ones while that is the cheaper way, and say up to how many ones."""
        sheet, read = self._sheet, 0
        read_level(sheet, 0, self._each.open)
        for size in range(1, degree + 1):
            if size > 2 and read < size - 1:
                break
            if size > 2:
                shares = sample_levels(sheet.settle, sheet.n, size, self._source)
            # A monomial that is searched for takes some 30 shared queries, and a search some 400 to begin. Below higher
            # levels the linear one saves less, since the supports must be found anyway.
            saved = 400 / math.comb(sheet.n, size) if 1 < size == self._task.degree else 0
            if self._is_dense(size, shares[size], 1 / 6 if size == 1 < degree else (1 - saved) / 32):
                for level in range(read + 1, size + 1):
                    read_level(sheet, level, self._each.open)
                read = size
        return read

    def _is_dense(self, size: int, shares: Floats, least: float) -> bool:
        each, count = self._each, math.comb(self._task.n, size)
        if count > 2000 and shares.mean() >= least:
            each.drop_the_hopeless()
        share = shares[each.open].mean() if each.open else 0
        is_too_dense = share > 2 * each.most / count
        is_dense = count <= self._sheet.room and least <= share and not is_too_dense
        # One wrong answer looks like all the monomials above it, and like nearly all if it is the one at zero.
        if is_too_dense or (is_dense and (size > 1 or shares.max() > 0.8)):
            samples = self._sheet.equations
            samples.f.doubt(np.unique(samples.points(range(samples.count)), axis=0))
        return bool(is_dense)

    def _peel(self) -> None:
        sheet, each = self._sheet, self._each

        def outputs() -> list[int]:
            # Wrong guesses take h past a true promise for a while.
            return [j for j in each.open if not each.has_begun(j) and len(sheet.found[j]) <= 1.25 * each.most + 4]

        if self._is_read or not pays(len(sheet.wrong(outputs())), self._task):
            return
        self._has_peeled = True
        for _ in self._peeling.waves(outputs):
            self._solve(patience=1.25)
            self._grow()

    def _grow(self) -> None:
        sheet, each = self._sheet, self._each
        # A dense output could go on paying until the budget is gone, so from halfway on the outputs take turns.
        while each.grow(sheet.wrong(each.open), sheet.f.budget / 2 - sheet.f.questions):
            self._catch_up()

    def _solve(self, patience: float) -> None:
        """Try equations, once the run is so many times as long as when they were last tried."""
        if self._sheet.f.questions < patience * self._solved_at:
            return
        self._solved_at = self._sheet.f.questions
        wrong = self._sheet.wrong(self._each.open)
        known = sum(len(self._sheet.found[j]) for j in wrong)
        for j in self._solver.solve(self._each.open, allowance=min(self._sheet.f.questions // 2, 10 * known)):
            self._each.forget(j)

    def _finish(self) -> None:
        """Search singly for what is left, the outputs with the fewest variables first."""
        sheet, each, supports = self._sheet, self._each, self._solver.supports
        for turn in each.turns():
            left = [j for j in each.open if self._is_left(j)]
            if not left:
                return
            for j in sorted(left, key=lambda j: len(supports[j].variables) if j in supports else 0):
                while j in each.open and self._is_left(j):
                    if sheet.wrong([j]):
                        each.correct_output(j, sheet.light_error(j))
                    is_done = each.advance(j, turn)
                    self._catch_up(j)
                    self._solve(patience=1.05)
                    if not is_done:
                        break

    def _catch_up(self, *outputs: int) -> None:
        for j in self._each.changed.union(outputs):
            self._sheet.refresh(j)
        self._each.changed.clear()

    def _is_left(self, output: int) -> bool:
        sparsity = self._task.sparsity
        is_too_large = sparsity is not None and len(self._sheet.found[output]) > sparsity
        return is_too_large or bool(self._sheet.wrong([output]))

    def _probe(self) -> None:
        sheet, task = self._sheet, self._task
        if not self._each.open or (task.degree is not None and task.round_cost and self._has_peeled):
            return
        hypotheses = [sheet.found[j] for j in self._each.open]
        count = probe_count(task, max(hypotheses, key=len), 0, sheet.f.questions)
        monomials = sorted({max(h, key=lambda m: (len(m), m)) for h in hypotheses if h} | max(hypotheses, key=len))
        sheet.ask(np.concatenate(list(probes(monomials, task.n, max(1, min(count, sheet.room)), self._source))))
