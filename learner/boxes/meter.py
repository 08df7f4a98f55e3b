"""The one meter beside the real box: it checks answers, counts queries, keeps to the budget and writes the log."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from time import perf_counter
from typing import Any, NoReturn, Protocol

import numpy as np

from learner.boxes.adapters import Adapter
from learner.boxes.answers import Answer, AnswerChecker
from learner.boxes.jobs import Jobs
from learner.boxes.log import Log
from learner.boxes.waiting import Waiting
from learner.errors import BudgetError, MismatchError, OracleError, RunError
from learner.points import Bits, from_rows

_ALL_TIMED, _TIMED_ONE_IN = 32, 17


class Box(Protocol):
    """What the paper's algorithms and the testers ask: one output of a meter, or a view over that."""

    @property
    def n(self) -> int: ...

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array, in one round."""
        ...


class Budgeted(Box, Protocol):
    @property
    def left(self) -> int:
        """How many more points it can answer."""


class Meter:
    """Whatever it is asked, the box is asked. `queries` counts the points, and `rounds` the calls.

    `output` lists the outputs that are wanted, and None stands for all. The log gets every output.
    """

    def __init__(
        self,
        adapter: Adapter,
        *,
        max_queries: int = sys.maxsize,
        outputs: int | None = None,
        output: Sequence[int] | None = None,
        log: Log | None = None,
        jobs: Jobs | None = None,
    ) -> None:
        self.adapter, self.n = adapter, adapter.n
        self.queries = self.rounds = 0
        self.reused = 0  # answers that the log gave in the box's place
        self.max_queries = max_queries
        self.log = log
        self.waiting = Waiting()
        self._reader = AnswerChecker(outputs)
        self._output = output
        self._jobs = jobs
        self._batch: tuple[int, Sequence[Answer]] = (0, ())  # the size of the one under way, and its answers so far

    @property
    def left(self) -> int:
        return self.max_queries - self.queries

    @property
    def answered(self) -> int:
        """`queries`, less those still in line for a box that works through a batch point by point."""
        size, answers = self._batch
        return self.queries - size + len(answers)

    @cached_property
    def chosen(self) -> Sequence[int]:
        """The outputs that are wanted. Only an answer, from the box or the log, tells how many there are."""
        width = self._reader.width or (self.log and self.log.width)
        assert width, "nothing has been answered yet"
        if self._output is not None and max(self._output) >= width:
            has = "only output 0" if width == 1 else f"outputs 0 to {width - 1}"
            raise MismatchError(f"there is no output {max(self._output)}: the box has {has}")
        return range(width) if self._output is None else self._output

    @cached_property
    def only_output(self) -> int:
        if len(self.chosen) > 1:
            raise MismatchError(
                f"only the default learner takes several outputs at once; choose one with output, "
                f"from {min(self.chosen)} to {max(self.chosen)}"
            )
        return self.chosen[0]

    def ask(self, point: int) -> int:
        """The answer at the point whose bit i is xi."""
        return self.whole_answer(point)[self.only_output]

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array, in one round. All must fit the budget."""
        answers = self.whole_answers(points)
        return answers[:, self.only_output] if len(answers) else np.zeros(0, np.uint8)

    def whole_answer(self, point: int) -> Answer:
        if point >> self.n:
            raise ValueError(f"a point must be an int from 0 to 2^{self.n} − 1")
        if self.queries >= self.max_queries:
            raise self.over_budget(1)
        self.queries += 1
        self.rounds += 1
        # Timing a quick box takes longer than asking it, and a sample of the rounds tells their price as well.
        start = perf_counter() if self.rounds < _ALL_TIMED or not self.rounds % _TIMED_ONE_IN else None
        try:
            returned = self.adapter.one(point)
        except (Exception, SystemExit) as error:
            _blame_the_box(error)
        if start is not None:
            self.waiting.add(1, perf_counter() - start)
        answer = self._reader.read(returned)
        if self.log:
            self.log.record_one(point, answer)
        return answer

    def whole_answers(self, points: Bits) -> Bits:
        """A row for each point, with a column for each output of the box."""
        points = np.asarray(points, np.uint8)
        if points.shape[1:] != (self.n,):
            raise ValueError(f"points must have shape (m, {self.n}), not {points.shape}")
        if not (count := len(points)):
            return np.zeros((0, self._reader.width or 1), np.uint8)
        if self.queries + count > self.max_queries:
            raise self.over_budget(count)
        self.queries += count
        self.rounds += 1
        start = perf_counter()
        try:
            if self._jobs and count > 1:
                answers = self._from_jobs(self._jobs, points)
            elif isinstance(returned := self.adapter.many(points), np.ndarray):
                answers = self._at_once(points, returned)
            else:
                answers = self._one_by_one(points, returned)
        except (Exception, SystemExit) as error:
            _blame_the_box(error)
        self.waiting.add(count, perf_counter() - start)
        return answers

    def over_budget(self, wanted: int) -> BudgetError:
        # A batch is asked whole or not at all, so running again with this budget and a log may get no further.
        batch = f"; its next batch alone has {wanted:,} points" if wanted > max(self.max_queries, 1) else ""
        return BudgetError(f"the run needs more than max_queries = {self.max_queries:,}{batch}")

    def _at_once(self, points: Bits, returned: np.ndarray | list[Any]) -> Bits:
        """One bad entry ends the run, but all the others were paid for, and go into the log."""
        if isinstance(returned, np.ndarray) and (rows := self._reader.read_at_once(returned)) is not None:
            if self.log:
                self.log.record(from_rows(points), map(bytes, rows))
            return rows
        good, fault = {}, None
        for row, answer in enumerate(returned.tolist() if isinstance(returned, np.ndarray) else returned):
            try:
                good[row] = self._reader.read(answer)
            except OracleError as error:
                fault = fault or error
        if self.log:
            self.log.record(from_rows(points[list(good)]), good.values())
        if fault:
            raise fault
        return as_matrix(good.values(), len(good))

    def _one_by_one(self, points: Bits, returned: Iterator[Any]) -> Bits:
        answers: list[Answer] = []
        self._batch = (len(points), answers)
        try:
            if self.log:
                for point, answer in zip(from_rows(points), map(self._reader.read, returned), strict=False):
                    self.log.record_one(point, answer)
                    answers.append(answer)
            else:
                answers.extend(map(self._reader.read, returned))
        finally:
            # The box never saw the points after one at which it failed.
            self.queries -= max(0, len(points) - len(answers) - 1)
            self._batch = (0, ())
        if len(answers) < len(points):
            raise OracleError("the box raised StopIteration")
        return as_matrix(answers, len(answers))

    def _from_jobs(self, jobs: Jobs, points: Bits) -> Bits:
        """After a failure no more work is handed out, and what the other jobs still return is kept."""
        parts: dict[int, Bits] = {}
        failure = None
        self.queries -= len(points)
        with jobs.finishing_before_ctrl_c() if self.log else nullcontext():
            for part in jobs.spread(points):
                self.queries += part.asked
                try:
                    if count := len(part.answers):
                        parts[part.start] = self._at_once(points[part.start : part.start + count], part.answers)
                    if part.error:
                        raise part.error
                except (Exception, SystemExit) as error:
                    failure = failure or error
                    jobs.hand_out_no_more()
        if failure:
            raise failure
        return np.concatenate([parts[start] for start in sorted(parts)])


def as_matrix(answers: Iterable[Answer], count: int) -> Bits:
    return np.frombuffer(bytearray().join(answers), np.uint8).reshape(count, -1)


def _blame_the_box(error: BaseException) -> NoReturn:
    # One with a seed has ended a run inside the box, and says nothing about this run's promises or budget.
    if isinstance(error, MismatchError) or (isinstance(error, RunError) and error.seed is None):
        raise error
    raise OracleError(f"the box raised {error!r}") from error
