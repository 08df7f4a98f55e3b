"""The order in which the searches are tried. Each stops when it no longer pays, and leaves the rest to the next."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.search.each import EachOutput
from learner.adaptive.search.growth import lanes_of
from learner.adaptive.search.portable import Floats
from learner.adaptive.search.probes import probe_count, probes
from learner.adaptive.search.single import MANY_MONOMIALS, TooManyMonomials
from learner.adaptive.search.together.levels import decode_linear_level, levels_suffice, read_level, sample_levels
from learner.adaptive.search.together.narrow import WIDEST, Narrow
from learner.adaptive.search.together.peeling import Peeling
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.solver import Solver
from learner.adaptive.search.turns import multiply_out
from learner.adaptive.subcubes import flipped
from learner.errors import BudgetError, RunError
from learner.points import Bits, subsets, support
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

_COUNTEREXAMPLES = 256
# The questions for which all outputs grow together, if none comes to an end.
_LONGEST_GROWTH = 1 << 17
# A level of more points than this waits until equations have been tried.
_DEAR_LEVEL = 1 << 13
# How many outputs in a row may be searched in vain for copies, and the questions for each.
_SCOUTS, _SCOUTING = 2, 1000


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
        self._has_peeled = self._has_doubted = False
        self._unpeeled: set[int] = set()
        self._solved_at = 0
        self._fewest_wrong, self._growth_ends = math.inf, 0.0
        self._begin()

    def propose(self) -> Sequence[Polynomial | RunError]:
        while True:
            self._doubt_the_levels()
            self._peel()
            self._finish()
            self._probe()
            if not self._sheet.wrong(self._each.open):
                return self._each.entries()

    def correct(self, points: Bits) -> None:
        self._sheet.ask(points[:_COUNTEREXAMPLES], settled=_COUNTEREXAMPLES)

    def _begin(self) -> None:
        sheet, task = self._sheet, self._task
        degree = min(task.n, task.n if task.degree is None else task.degree)
        shares = sample_levels(sheet.sample, sheet.n, min(degree, 2), self._source)
        read_level(sheet, 0, self._each.open)
        cheap = next(size for size in count(2) if size >= degree or math.comb(task.n, size + 1) > _DEAR_LEVEL)
        read = self._read_dense_levels(shares, 0, min(cheap, degree))
        self._is_read = read == degree
        if self._is_read:
            return
        sheet.doubt_lone_errors(self._each.open)
        if read and levels_suffice(sheet, self._each.open, self._source):
            return
        # Circuits have linear terms, which wide random polynomials seldom show.
        if is_circuit := bool(shares[1].any()):
            variables = Narrow(sheet, self._solver, task, self._source).run(self._each.open)
            self._each.growth.divide(variables)
            self._drop_the_oversized()
        else:
            self._peeling.survey()
        if read == cheap and sheet.wrong(self._each.open):
            self._is_read = self._read_dense_levels(shares, read, degree) == degree
        if is_circuit and not self._is_read:
            if len(lanes := lanes_of(variables)) > 1 and all(len(own) <= WIDEST for own, _ in lanes):
                self._grow(in_lanes=True)  # narrow lanes are grown side by side, for less than one of them costs singly
            self._scout()
        self._grow()

    def _scout(self) -> None:
        """Search single outputs, for as long as others turn out to be copies of them."""
        sheet, each, copies, scouted = self._sheet, self._each, self._solver.copies, set[int]()
        credit: float = _SCOUTS
        while credit > 0 and len(wrong := set(sheet.wrong(each.open)) - scouted) >= 6 * (1 + self._task.round_cost):
            # One from the middle of a word is likelier to be like the rest.
            scouted.add(j := sorted(wrong)[len(wrong) // 2])
            before, start = copies.count, sheet.f.questions
            end = start + max(_SCOUTING * (3 if self._task.noise else 1), start // 2)
            while sheet.f.questions < end and j in each.open and sheet.wrong([j]):
                self._advance(j, end - sheet.f.questions, grows=False)
            self._copy()
            credit = min(credit + (copies.count - before) / 8, 2 * _SCOUTS) - (_SCOUTS if sheet.wrong([j]) else 1)
            each.forget(j)

    def _read_dense_levels(self, shares: Floats, read: int, largest: int) -> int:
        """Ask all points of few ones while that is the cheaper way, and say up to how many ones."""
        sheet = self._sheet
        for size in range(read + 1, largest + 1):
            if size > 2 and read < size - 1:
                break
            if size > 2:
                shares = sample_levels(sheet.sample, sheet.n, size, self._source)
            # A monomial that is searched for takes some 30 shared queries, and a search some 400 to begin, or 64 if
            # linear. Below higher levels the linear one saves less, since the supports must be found anyway.
            saved = (400 if size > 1 else 64) / math.comb(sheet.n, size) if size == self._task.degree else 0
            if self._is_dense(size, shares[size], 1 / 6 if size == 1 < largest else (1 - saved) / 32):
                is_noisy_and_linear = self._task.noise and size == 1 and not shares[2:].any()
                if not (is_noisy_and_linear and decode_linear_level(sheet, self._each.open, self._source)):
                    for level in range(read + 1, size + 1):
                        read_level(sheet, level, self._each.open)
                read = size
        return read

    def _is_dense(self, size: int, shares: Floats, least: float) -> bool:
        each, points = self._each, math.comb(self._task.n, size)
        if points > 2000 and shares.mean() >= least:
            each.drop_the_hopeless()
        share = shares[each.open].mean() if each.open else 0
        is_too_dense = share > 2 * each.most / points
        is_dense = points <= self._sheet.room and least <= share and not is_too_dense
        # One wrong answer looks like all the monomials above it, and like nearly all if it is the one at zero.
        if is_too_dense or (is_dense and (size > 1 or shares.max() > 0.8)):
            samples = self._sheet.equations
            samples.f.doubt(np.unique(samples.points(range(samples.count)), axis=0))
        return bool(is_dense)

    def _doubt_the_levels(self) -> None:
        """If h is wrong or too large though all was read, a promise is false or an answer was wrong."""
        sheet, task = self._sheet, self._task
        if self._is_read and not (self._has_doubted or task.noise):
            for j in list(filter(self._is_left, self._each.open))[:1]:
                self._has_doubted = True
                is_wrong = bool(sheet.wrong([j]))
                ones = support(sheet.light_error(j)[0]) if is_wrong else sorted(set().union(*sheet.found[j]))
                for points in flipped(np.zeros(sheet.n, np.uint8), subsets(ones, 0, task.degree or 0)):
                    sheet.f.doubt(points)

    def _peel(self) -> None:
        sheet, each = self._sheet, self._each

        def outputs() -> list[int]:
            # Wrong guesses take h past a true promise for a while.
            small = (j for j in each.open if len(sheet.found[j]) <= 1.25 * each.most + 4)
            return [j for j in small if j not in self._unpeeled and not each.has_begun(j)]

        if self._is_read or not pays(len(sheet.distinct(sheet.wrong(outputs()))), self._task):
            return
        self._has_peeled = True
        sheet.doubt_lone_errors(each.open)
        for _ in self._peeling.waves(outputs):
            self._solve(patience=1.25)
            self._grow()
            # Bundles would go on finding the terms of a large product, so those have to wait for their turn.
            self._unpeeled.update(j for j in outputs() if len(h := sheet.found[j]) > MANY_MONOMIALS and multiply_out(h))

    def _grow(self, *, in_lanes: bool = False) -> None:
        """A dense output could go on paying until the budget is gone, so the outputs soon take turns instead."""
        sheet, each, f = self._sheet, self._each, self._sheet.f
        while wrong := sheet.wrong(each.open):
            if len(wrong) < self._fewest_wrong:
                self._fewest_wrong, self._growth_ends = len(wrong), min(f.questions + _LONGEST_GROWTH, f.budget / 2)
            needy = each.growth.in_lanes(wrong) if in_lanes else wrong
            has_grown = each.grow(needy, self._growth_ends - f.questions)
            self._catch_up()  # a lane may have been dropped even so
            if not has_grown:
                return
            sheet.doubt_lone_errors(wrong)
            self._copy()

    def _solve(self, patience: float) -> None:
        """Try equations, once the run is so many times as long as when they were last tried."""
        sheet, each = self._sheet, self._each
        self._copy()
        if sheet.f.questions >= patience * self._solved_at:
            self._solved_at, known = sheet.f.questions, sum(len(sheet.found[j]) for j in sheet.wrong(each.open))
            each.forget(*self._solver.solve(each.open, allowance=min(sheet.f.questions // 2, 10 * known)))
            self._drop_the_oversized()

    def _copy(self) -> None:
        each, wrong = self._each, set(self._sheet.wrong(self._each.open))
        each.forget(*self._solver.copies.spread([j for j in each.open if j not in wrong], wrong))

    def _drop_the_oversized(self) -> None:
        for j in self._sheet.oversized.keys() & self._each.open:
            self._each.give_up(j, TooManyMonomials())

    def _finish(self) -> None:
        """Search singly for what is left."""
        each = self._each
        each.schedule.variables = {j: felt.variables for j, felt in self._solver.supports.items()}
        for j, questions in each.turns(self._left):
            self._advance(j, questions)
            self._solve(patience=1.05)

    def _left(self) -> list[int]:
        """One of each set of equal outputs. If that has been given up as too large, so are the rest."""
        sheet, each = self._sheet, self._each
        left = list(filter(self._is_left, each.open))
        lost = {sheet.answers[j]: reason for j, reason in each.errors.items() if isinstance(reason, BudgetError)}
        for j in set(left).difference(sheet.distinct([*each.errors, *left])):
            if reason := lost.get(sheet.answers[j]):
                each.give_up(j, BudgetError(str(reason)))
        return sheet.distinct(filter(set(each.open).__contains__, left))

    def _advance(self, output: int, questions: float, *, grows: bool = True) -> None:
        if (error := self._sheet.settled_error(output)) is not None:
            self._each.correct_output(output, error)
        if self._is_left(output):
            self._each.advance(output, questions, grows=grows)
            self._catch_up(output)

    def _catch_up(self, *outputs: int) -> None:
        """Bring the sheet up to date with growth, and with the single searches of some outputs."""
        sheet, changed = self._sheet, self._each.changed
        for j, monomials in changed.items():
            sheet.errors[j] ^= sheet.values(monomials)
        for j in outputs:
            sheet.refresh(j)
        sheet.check({j: sheet.errors[j] for j in sorted({*changed, *outputs})})
        changed.clear()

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
