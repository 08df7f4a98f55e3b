"""Between the search and the stop rule: what is done when the search gives up, runs dry or claims a proof."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

import numpy as np

from learner.adaptive.comparing import Hypothesis, evaluator
from learner.adaptive.dense import MOST_TABLE_VARIABLES, FewVariables, WholeTable, table_cost
from learner.adaptive.memory import Memory, Misled
from learner.adaptive.questions import Rationed
from learner.adaptive.stop import plan_stop_test
from learner.boxes.repeats import FEWEST_REPEATS
from learner.errors import BudgetError, PromiseError, RunError
from learner.points import Bits, batch_limit, to_rows
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

# The most of the budget that is held back from the search, beside a stop test, to find a small hypothesis with.
_SLACK = 400
_COUNTEREXAMPLES_UNDER_NOISE = 32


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
        self._has_stopped = False
        self._wrong: Bits | None = None  # counterexamples that the search has yet to hear of
        self._latest: Sequence[Polynomial | RunError] = ()
        self._h: dict[int, Polynomial] = {}
        self._attempt, self._times_forgotten = 0, f.times_forgotten
        self._proved: set[PromiseError] = set()
        self.unfinished: dict[int, RunError] = {}

    def propose(self) -> Hypothesis:
        self._attempt += 1
        while True:
            with suppress(Misled):
                if self._times_forgotten == self._f.times_forgotten:
                    self._latest = list(map(self._confirmed, self._searched()))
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
            raise self.unfinished[0]
        return self._h

    def correct(self, points: Bits) -> None:
        if self._task.noise:
            points = points[:_COUNTEREXAMPLES_UNDER_NOISE]
        else:
            self._f.doubt(points[:1])
        differs = self._f.settle(points)[:, list(self._h)] != evaluator(self._h, self._f.n, len(points))(points)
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
                with f.rationed(worth, 0 if fits else self._reserve(test + min(test, _SLACK))):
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
            with suppress(Rationed, BudgetError), self._f.rationed(math.inf, test):
                for h in self._small.candidates(column, self._found[column]):
                    if h.sparsity <= (task.sparsity or math.inf) and (task.degree is None or h.degree <= task.degree):
                        return h
        return reason

    def _confirmed(self, entry: Polynomial | RunError) -> Polynomial | RunError:
        """A proof stands once the box has repeated all of its evidence. Only noise can make it fall quietly."""
        if not isinstance(entry, PromiseError) or entry in self._proved:
            return entry
        f, step = self._f, batch_limit(self._f.n)
        if self._task.outputs > 1 and len(entry.evidence) + FEWEST_REPEATS + self._test_cost() > f.left:
            return f.over_budget()  # what is left goes to the other outputs
        for start in range(0, len(entry.evidence), step):
            points, answers = zip(*entry.evidence[start : start + step], strict=True)
            f.confirm(rows := to_rows(points, f.n))
            if not any(np.array_equal(column, answers) for column in f.answers(rows).T):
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
        return plan_stop_test(self._task, self._task.sparsity or 0, self._attempt).draws

    def _reserve(self, wanted: int) -> int:
        # A job that is done in instalments must get on with most of each.
        return wanted if 2 * wanted <= self._f.budget else 0
