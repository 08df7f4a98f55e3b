"""The only door to a black box: it checks answers, counts queries and enforces the budget."""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn, Protocol, Self

import numpy as np

from learner.arguments import MAX_N, whole_number
from learner.boxes.adapters import Adapter, BatchFunction, IntFunction, KnownPolynomial, TupleFunction
from learner.boxes.answers import Reader
from learner.boxes.command import Argv, Command
from learner.errors import BudgetError, OracleError, RunError
from learner.points import Bits
from learner.polynomial import Polynomial


class Box(Protocol):
    """What the paper's algorithms and the testers ask: an oracle, or a view over one."""

    @property
    def n(self) -> int: ...

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array, in one round."""
        ...


class Oracle:
    """A black box on n variables. Make one with `of`, `from_int`, `from_batch` or `from_command`.

    `queries` counts the points asked, and `rounds` the calls of `ask` and `ask_many`.
    """

    def __init__(self, adapter: Adapter, output: int | None = None) -> None:
        self.adapter = adapter
        self.n = adapter.n
        self.queries = 0
        self.rounds = 0
        self.max_queries = sys.maxsize
        # (point, answer) pairs that earlier runs paid for. They are independent of this run's source.
        self.earlier: Sequence[tuple[int, int]] = ()
        self.reader = Reader(output)
        self._batch: tuple[int, Sequence[int]] = (0, ())  # the size of the one under way, and its bits so far

    @property
    def pending(self) -> int:
        """How many of `queries` are still in line for a box that works through a batch point by point."""
        size, bits = self._batch
        return size - len(bits)

    @staticmethod
    def of(box: BlackBox, n: int | None = None) -> Oracle:
        """The oracle of a function of a tuple of n ints, or of a Polynomial. An Oracle is its own."""
        if isinstance(box, Oracle):
            if n not in (None, box.n):
                raise ValueError(f"n is {n}, but the oracle has n = {box.n}")
            return box
        if isinstance(box, Polynomial):
            return Oracle(KnownPolynomial(box, _checked_n(n)))
        return Oracle(TupleFunction(_checked_function(box), _checked_n(n)))

    @staticmethod
    def from_int(function: Callable[[int], Any], n: int) -> Oracle:
        """The oracle of a function of an int whose bit i is xi."""
        return Oracle(IntFunction(_checked_function(function), _checked_n(n)))

    @staticmethod
    def from_batch(function: Callable[[Bits], Any], n: int) -> Oracle:
        """The oracle of a function from an (m, n) uint8 array, which it may change, to m answers."""
        return Oracle(BatchFunction(_checked_function(function), _checked_n(n)))

    @staticmethod
    def from_command(argv: Argv, n: int, *, timeout: float | None = None) -> Oracle:
        """The oracle of a program that reads points and writes answers, one to a line. No shell is involved.

        `timeout` is how many seconds it may take over one answer.
        """
        return Oracle(Command(argv, _checked_n(n), timeout))

    def ask(self, point: int) -> int:
        """The answer at the point whose bit i is xi."""
        if point >> self.n:
            raise ValueError(f"a point must be an int from 0 to 2^{self.n} − 1")
        if self.queries >= self.max_queries:
            raise self._over_budget(1)
        self.queries += 1
        self.rounds += 1
        try:
            answer = self.adapter.one(point)
        except (Exception, SystemExit) as error:
            blame_the_box(error)
        return self.reader.bit(answer)

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array, in one round. All must fit the budget."""
        points = np.asarray(points, np.uint8)
        if points.shape[1:] != (self.n,):
            raise ValueError(f"points must have shape (m, {self.n}), not {points.shape}")
        count = len(points)
        if not count:
            return np.zeros(0, np.uint8)
        if self.queries + count > self.max_queries:
            raise self._over_budget(count)
        self.queries += count
        self.rounds += 1
        try:
            answers = self.adapter.many(points)
            if isinstance(answers, np.ndarray):
                return self.reader.bits(answers)
            return self._collect(answers, count)
        except (Exception, SystemExit) as error:
            blame_the_box(error)

    def _collect(self, answers: Iterator[Any], count: int) -> Bits:
        bits: list[int] = []
        self._batch = (count, bits)
        try:
            bits.extend(map(self.reader.bit, answers))
        finally:
            # The box never saw the points after one at which it failed.
            self.queries -= max(0, count - len(bits) - 1)
            self._batch = (0, ())
        if len(bits) < count:
            raise OracleError("the box raised StopIteration")
        return np.frombuffer(bytearray(bits), np.uint8)

    def _over_budget(self, wanted: int) -> BudgetError:
        return over_budget(self.max_queries, wanted)

    def close(self) -> None:
        """End a command's process now, rather than when the oracle is dropped."""
        self.adapter.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


BlackBox = Oracle | Polynomial | Callable[[tuple[int, ...]], Any]


def _checked_n(n: int | None) -> int:
    if n is None:
        raise ValueError("n, the number of variables, is needed unless the box is an Oracle")
    return whole_number("n", n, 1, MAX_N)


def _checked_function(function: Any) -> Callable[[Any], Any]:
    if not callable(function):
        raise ValueError(f"a box must be a function, a Polynomial or an Oracle, not {reprlib.repr(function)}")
    return function  # type: ignore[no-any-return]


def over_budget(max_queries: int, wanted: int) -> BudgetError:
    # A batch is asked whole or not at all, so running again with this budget and a log may get no further.
    batch = f"; its next batch alone has {wanted:,} points" if wanted > max(max_queries, 1) else ""
    return BudgetError(f"the run needs more than max_queries = {max_queries:,}{batch}")


def blame_the_box(error: BaseException) -> NoReturn:
    # One with a seed has ended a run inside the box, and says nothing about this run's promises or budget.
    if isinstance(error, RunError) and error.seed is None:
        raise error
    raise OracleError(f"the box raised {error!r}") from error
