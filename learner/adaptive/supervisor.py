"""Between the search and the stop rule: what is done when the search gives up, runs dry or claims a proof."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from typing import Protocol

import numpy as np

from learner.adaptive.comparing import Hypothesis, evaluator, most_monomials, wrong_at_draws
from learner.adaptive.dense import MOST_TABLE_VARIABLES, FewVariables, WholeTable, table_cost
from learner.adaptive.glitches import suspects
from learner.adaptive.memory import Memory, Misled
from learner.adaptive.questions import Rationed
from learner.adaptive.stop import StopTest, foreseen_test
from learner.boxes.repeats import FEWEST_REPEATS, times_to_repeat
from learner.errors import BudgetError, PromiseError, RunError
from learner.points import Bits, batch_limit, growing_batches, indicator, to_rows
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

# The most of the budget that is held back from the search, beside a stop test, to find a small hypothesis with.
_SLACK = 400
_COUNTEREXAMPLES_UNDER_NOISE = 32
# Looking for a glitch adds one query at most to so many of the stop test.
_DRAWS_FOR_A_DOUBT = 32


class Search(Protocol):
    def propose(self) -> Sequence[Polynomial | RunError]:
        """For each output a polynomial that keeps the promises, or why there will be none."""

    def correct(self, points: Bits, /) -> None: ...


StartSearch = Callable[[Memory, Task, Source, list[set[Monomial]]], Search]


class Supervisor:
    """Proposes the outputs that there is a polynomial for. `unfinished` says what became of the others."""

    def __init__(self, f: Memory, task: Task, source: Source, found: list[set[Monomial]], start: StartSearch) -> None:
        self._f, self._task, self._source, self._found = f, task, source, found
        self._start = start
        self._search: Search | None = WholeTable(f, task, found) if task.epsilon == 0 else None
        self._small = FewVariables(f, source)
        self._has_stopped = self._is_last = False
        self._wrong: Bits | None = None  # counterexamples that the search has yet to hear of
        self._latest: Sequence[Polynomial | RunError] = ()
        self._h: dict[int, Polynomial] = {}
        self._attempt, self._times_forgotten = 0, f.times_forgotten
        self._proved: set[PromiseError] = set()
        self._doubted: set[Monomial] = set()
        self.unfinished: dict[int, RunError] = {}

    def propose(self) -> Hypothesis:
        """It is the last if one output's failing the stop test would leave no budget for the others."""
        self._attempt += 1
        f, task, attempt = self._f, self._task, self._attempt
        while len(h := self._next_hypothesis()) > 1:
            size = most_monomials(h)
            test = foreseen_test(task, size, attempt)
            if f.left >= self._price(test) + self._price(foreseen_test(task, size, attempt + 1, len(h))):
                break
            last = foreseen_test(task, size, attempt, len(h))
            can_sift = f.left >= self._price(last)
            # What can be spared goes on a trial, since an output that fails it can still be mended or left out.
            spare = (f.left - self._price(last if can_sift else test)) * test.draws // self._price(test)
            wrong = wrong_at_draws(f, h, test.density, int(max(min(spare // 2, test.draws // 8), 0)), self._source)
            if wrong is None:
                self._is_last = can_sift
                break
            self.correct(wrong)
        return h

    def is_last(self) -> bool:
        return self._is_last

    def keep_only(self, passed: Hypothesis) -> None:
        """Any other outputs of the last hypothesis were refuted when the budget could not mend them."""
        self.unfinished |= {column: self._f.over_budget() for column in self._h if column not in passed}

    def _next_hypothesis(self) -> Hypothesis:
        while True:
            with suppress(Misled):
                if self._times_forgotten == self._f.times_forgotten:
                    self._latest = [self._confirmed(entry, column) for column, entry in enumerate(self._searched())]
                    break
            self._begin_again()
        self._h, self.unfinished = {}, {}
        for column, entry in enumerate(self._latest):
            if isinstance(entry, BudgetError):
                entry = self._small_hypothesis(column, entry)
            if isinstance(entry, RunError):
                self.unfinished[column] = entry
            else:
                self._h[column] = entry
        if not self._h:
            raise self._why_none_is_left()
        self._doubt_rare_monomials()
        return self._h

    def _why_none_is_left(self) -> RunError:
        """The first output's proof, or else each reason for giving up, with its outputs."""
        columns: dict[str, list[int]] = {}
        for column, reason in self.unfinished.items():
            if isinstance(reason, BudgetError):
                columns.setdefault(str(reason), []).append(column)
        if len(columns) < 2 or isinstance(self.unfinished[0], PromiseError):
            return self.unfinished[0]
        return BudgetError("; ".join(f"for {self._f.named(some)}, {reason}" for reason, some in columns.items()))

    def _doubt_rare_monomials(self) -> None:
        """An exact test would show them to be wrong, and the whole table has doubts of its own."""
        f, task = self._f, self._task
        if task.repeatable or task.noise or task.degree is not None or isinstance(self._search, WholeTable):
            return
        test = foreseen_test(task, most_monomials(self._h), self._attempt)
        spare = f.left - max(test.draws, self._reserve())
        most = 0 if test.sweeps else int(min(max(test.draws // _DRAWS_FOR_A_DOUBT, FEWEST_REPEATS), spare))
        new = [suspect for suspect in suspects(self._h.values(), task.epsilon, most) if suspect not in self._doubted]
        self._doubted.update(new)
        for start in range(0, len(new), step := batch_limit(f.n)):
            f.doubt(np.array([indicator(suspect, f.n) for suspect in new[start : start + step]]))

    def correct(self, points: Bits) -> None:
        if self._task.noise:
            points = points[:_COUNTEREXAMPLES_UNDER_NOISE]
        else:
            self._f.doubt(points[:1])
        differs = self._f.settle(points)[:, list(self._h)] != evaluator(self._h, self._f.n, len(points))(points)
        if self._task.noise and not differs.any():
            # The test has outvoted what was settled, most likely from the log of another box.
            try:
                self._f.doubt(points)
            except Misled:
                self._begin_again()
        searched = np.array([isinstance(self._latest[column], Polynomial) for column in self._h])
        for column, wrong in zip(self._h, differs.T, strict=True):
            if isinstance(self._latest[column], RunError) and wrong.any():
                self._small.correct(column, points[wrong.argmax()])
        if differs[:, searched].any():
            self._wrong = points[differs[:, searched].any(axis=1)]

    def _searched(self) -> Sequence[Polynomial | RunError]:
        if self._has_stopped:
            return self._latest
        f, task = self._f, self._task
        if not isinstance(self._search, WholeTable):
            test = self._test_cost()
            fits = task.n <= MOST_TABLE_VARIABLES and table_cost(f) + test <= f.left + f.questions
            # Not knowing what the search would still cost, turn to the table halfway to its price.
            worth = (table_cost(f) / 2 + task.round_cost * (1 + 2**task.n // batch_limit(task.n))) if fits else math.inf
            try:
                with f.rationed(worth, 0 if fits else self._reserve()):
                    entries = self._ask_search()
                if not (fits and any(isinstance(entry, BudgetError) for entry in entries)):
                    return entries
            except Rationed:
                if not fits:
                    self._has_stopped = True
                    return [self._f.over_budget()] * task.outputs
            self._search, self._wrong, self._has_stopped = WholeTable(f, task, self._found), None, False
        return self._ask_search()

    def _ask_search(self) -> Sequence[Polynomial | RunError]:
        try:
            self._search = self._search or self._start(self._f, self._task, self._source, self._found)
            if self._wrong is not None:
                wrong, self._wrong = self._wrong, None
                self._search.correct(wrong)
            return self._search.propose()
        except (PromiseError, BudgetError) as error:
            self._has_stopped = True
            return [error] * self._task.outputs

    def _small_hypothesis(self, column: int, reason: BudgetError) -> Polynomial | BudgetError:
        """What the search had so far, or else a function of few variables, if random points do not refute it."""
        task = self._task
        if self._f.left >= (test := self._test_cost()):
            reserve = test if task.outputs == 1 else max(test, self._reserve() - self._slack() // 2)
            with suppress(Rationed, BudgetError), self._f.rationed(math.inf, reserve):
                for h in self._small.candidates(column, self._found[column]):
                    if h.sparsity <= (task.sparsity or math.inf) and (task.degree is None or h.degree <= task.degree):
                        return h
        return reason

    def _confirmed(self, entry: Polynomial | RunError, column: int) -> Polynomial | RunError:
        """A proof stands once the box has repeated all of its evidence. Only noise can make it fall quietly."""
        if not isinstance(entry, PromiseError) or entry in self._proved:
            return entry
        f, task, once = self._f, self._task, len(entry.evidence)
        total = once * (1 if task.noise or task.repeatable else times_to_repeat(once, task.delta / task.outputs))
        if task.outputs > 1 and total + FEWEST_REPEATS + max(self._test_cost(), self._reserve()) > f.left:
            return f.over_budget()  # what is left goes to the other outputs
        evidence = cycle(entry.evidence)
        for size in growing_batches(total, f.n, once, total):  # one glitch shows in the first pass
            points, answers = zip(*islice(evidence, size), strict=True)
            f.confirm(rows := to_rows(points, f.n))
            if not np.array_equal(f.answers(rows)[:, column], answers):
                raise Misled
        self._proved.add(entry)
        return entry

    def _begin_again(self) -> None:
        self._has_stopped, self._times_forgotten = False, self._f.times_forgotten
        if not isinstance(self._search, WholeTable):
            self._search = self._wrong = None
            for monomials in self._found:
                monomials.clear()

    def _test_cost(self) -> int:
        return foreseen_test(self._task, self._task.sparsity or 0, self._attempt).draws

    def _price(self, test: StopTest) -> int:
        """About the most that a test costs, with the points that are asked twice and the votes."""
        noise = self._task.noise
        votes = 1 / 16 + 1.5 * math.log1p(self._task.outputs * noise) / (1 - 2 * noise) ** 2 if noise else 0
        return test.draws + math.ceil(test.draws * Fraction(votes))

    def _slack(self) -> int:
        return 4 * _SLACK if self._task.noise else min(self._test_cost(), _SLACK)

    def _reserve(self) -> int:
        """What the search must leave: enough to sift the outputs, or else to test them."""
        task, budget = self._task, self._f.budget
        for outputs in (task.outputs, 1):
            price = self._price(foreseen_test(task, task.sparsity or 0, self._attempt, outputs))
            if 2 * (price + self._slack()) <= budget:
                return price + self._slack()
        if self._f.is_logged or task.outputs == 1:
            return 0  # a job that is done in instalments must get on with most of each
        return price + min(self._slack(), max(budget - price, 0) // 4)
