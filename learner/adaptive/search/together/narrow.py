"""Outputs that have few variables each, as in a cipher's round: find the supports, then solve for the coefficients."""

from collections.abc import Sequence

import numpy as np

from learner.adaptive.search.growth import lanes_of
from learner.adaptive.search.together.loads import FEW_OUTPUTS
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.solver import Solver
from learner.adaptive.search.together.supports import SupportWalk
from learner.points import Bits
from learner.randomness import Source
from learner.task import Task

GROWTH = 0.35
# Past this many variables, bundles tend to find a quadratic sooner than equations do.
WIDEST = 48


class Narrow:
    def __init__(self, sheet: Sheet, solver: Solver, task: Task, source: Source) -> None:
        self._sheet = sheet
        self._solver = solver
        self._task = task
        self._source = source
        self._walk = SupportWalk(sheet, source)

    def run(self, outputs: Sequence[int]) -> dict[int, tuple[int, ...]]:
        """Solve what equations can, and return the variables of the other outputs, where they seem to be known."""
        self._walk_and_solve(outputs)
        return self._known(self._sheet.wrong(outputs))

    def _known(self, outputs: Sequence[int]) -> dict[int, tuple[int, ...]]:
        supports = self._solver.supports
        return {j: supports[j].variables for j in outputs if j in supports and supports[j].is_whole}

    def _walk_and_solve(self, outputs: Sequence[int]) -> None:
        """Walk for as long as the outputs that it may yet solve would cost more singly."""
        sheet, solver, walk, rate = self._sheet, self._solver, self._walk, self._task.round_cost
        walk.survey(self._dense(16))
        hopeful, fruitless = sheet.wrong(outputs), 0
        while hopeful:
            widths = sorted(map(self._width, hopeful))
            width = widths[len(widths) * 2 // 3]
            steps = int(max(GROWTH * walk.steps, min(12 * width, 400), 48, min(rate, 40 * width)))
            nearly = [solver.supports[j] for j in hopeful if self._is_nearly_known(j) and not solver.lacks_equations(j)]
            at_once = max(1, min(len(nearly), int(0.7 * sheet.n / width)))
            focused = 64 * len(nearly) // at_once + fruitless
            is_focused = 4 * len(nearly) >= 3 * len(hopeful) and focused < 1.5 * steps
            steps = focused if is_focused else steps
            fruitless += steps + rate
            singly = min(1 + rate, 64) * len(hopeful) * self._price(sum(widths) / len(widths))
            if fruitless > (singly if is_focused else singly / 2) or 2 * steps > sheet.room:
                return
            if is_focused:
                walk.focus(steps, nearly, at_once)
                solver.equations += steps // 2 if sheet.glances else 0
            else:
                walk.extend(steps, width, self._dense(0 if self._task.degree in (1, 2) else steps // 4))
                solver.equations += steps * 5 // 8
            wrong = sheet.wrong(outputs := [j for j in outputs if j not in sheet.oversized])
            solver.supports |= {j: walk.support(j) for j in wrong}
            if not sheet.glances:
                walk.doubt([solver.supports[j] for j in wrong if self._is_nearly_known(j)])
            if 10 * len(solver.solve(outputs)) >= len(hopeful):
                fruitless = 0
            wrong = sheet.wrong(j for j in wrong if j not in sheet.oversized)
            if fruitless and not sheet.glances and (2 * len(wrong) < len(outputs) or len(wrong) < FEW_OUTPUTS):
                walk.doubt_last_changes([solver.supports[j] for j in wrong])
            hopeful = list(filter(self._is_hopeful, wrong))
            if self._are_tables_cheaper(wrong):
                return

    def _are_tables_cheaper(self, outputs: Sequence[int]) -> bool:
        """Whether the outputs fall into lanes so narrow that all their points cost less than the walk has."""
        if self._task.degree in (1, 2) or len(known := self._known(outputs)) < len(outputs):
            return False
        widths = [len(variables) for variables, _ in lanes_of(known)]
        return len(widths) > 1 and 1 << max(widths) <= self._walk.steps

    def _price(self, width: float) -> float:
        """What an output of this width would cost singly, to judge by those that are solved."""
        found, supports = self._sheet.found, self._solver.supports
        monomials = max((len(found[j]) for j in supports if len(supports[j].variables) <= 1.3 * width), default=0)
        return 3 * self._sheet.n.bit_length() * (width + 2) + 10 * monomials

    def _width(self, output: int) -> float:
        """About how many variables an output has."""
        support = self._solver.supports.get(output)
        known = max(len(support.variables), 1) if support else 1
        if self._is_nearly_known(output):
            return known
        # Variables of little influence go uncounted, so an output that a long walk has not explained is wider.
        by_now = min(self._walk.steps / (6 * self._sheet.n.bit_length()), 12)
        return max(known, self._walk.influences.item(output), by_now)

    def _is_nearly_known(self, output: int) -> bool:
        support = self._solver.supports.get(output)
        return support is not None and support.unexplained.bit_count() <= 6

    def _is_hopeful(self, output: int) -> bool:
        if len(self._solver.supports[output].variables) > WIDEST and self._task.degree != 1:
            return False
        is_thorough = self._walk.steps > 12 * self._sheet.n.bit_length() * min(self._width(output), WIDEST)
        return not is_thorough or self._solver.lacks_equations(output)

    def _dense(self, count: int) -> Bits:
        """Points at which large monomials are satisfied more often than on the walk."""
        n = self._sheet.n
        return np.concatenate([self._source.bits(0.5, count // 2, n), self._source.bits(0.75, count - count // 2, n)])
