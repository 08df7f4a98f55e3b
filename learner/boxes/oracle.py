"""The only door to a black box: it checks answers, counts queries and enforces the budget."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from learner.errors import BudgetError
from learner.points import Bits, from_row, to_row
from learner.polynomial import Polynomial


class Box(Protocol):
    """What the paper's algorithms and the testers ask: an oracle, or a view over one."""

    @property
    def n(self) -> int: ...

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array, in one round."""
        ...


class Oracle:
    def __init__(self, batch: Callable[[Bits], Bits], n: int) -> None:
        self._batch = batch
        self.n = n
        self.queries = 0
        self.rounds = 0
        self.max_queries = 10**18
        # (point, answer) pairs that earlier runs paid for. They are independent of this run's source.
        self.earlier: Sequence[tuple[int, int]] = ()

    @classmethod
    def of(cls, box: Polynomial | Callable[[tuple[int, ...]], int], n: int) -> Oracle:
        if isinstance(box, Polynomial):
            return cls(box.evaluate, n)
        return cls(lambda points: np.array([box(tuple(row)) for row in points.tolist()], np.uint8), n)

    @classmethod
    def from_int(cls, function: Callable[[int], int], n: int) -> Oracle:
        return cls(lambda points: np.array([function(from_row(row)) for row in points], np.uint8), n)

    @classmethod
    def from_batch(cls, function: Callable[[Bits], Bits], n: int) -> Oracle:
        return cls(function, n)

    def ask(self, point: int) -> int:
        return int(self.ask_many(to_row(point, self.n)[None])[0])

    def ask_many(self, points: Bits) -> Bits:
        if self.queries + len(points) > self.max_queries:
            raise BudgetError(f"the run needs more than max_queries = {self.max_queries}")
        self.queries += len(points)
        self.rounds += 1
        return self._batch(points)
