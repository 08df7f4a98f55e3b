"""A box with a log in front of it: known answers come from the log, and new ones go into it."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import numpy as np

from learner.boxes.adapters import Adapter, as_ints
from learner.boxes.answers import digits, same_width
from learner.boxes.log import Log, key
from learner.boxes.oracle import blame_the_box, over_budget
from learner.errors import OracleError
from learner.points import Bits


class Logged(Adapter):
    """`queries` and `rounds` count what reaches the box, and it is those queries that `max_queries` limits."""

    def __init__(self, box: Adapter, log: Log, max_queries: int) -> None:
        self.n = box.n
        self.queries = self.rounds = self.reused = 0
        self._box = box
        self.log = log
        self._max_queries = max_queries

    def spot_check(self) -> None:
        """Refuse the log of another box, as far as three queries can tell."""
        answers = self.log.answers
        if not answers:
            return

        def weight(point: bytes) -> int:
            return int(point, 16).bit_count()

        # A monomial more or fewer shows at the heaviest point, and a light 1 is likely a monomial of the old box.
        # A changed monomial shows best where a few variables are as likely to be all 1 as not.
        ones = (point for point, answer in answers.items() if "1" in answer and point != b"0")
        light = min(ones, key=weight, default=next(reversed(answers)))
        middling = min(answers, key=lambda point: abs(weight(point) - 0.75 * self.n))
        for point in dict.fromkeys((max(answers, key=weight), light, middling)):
            self._pay(1)
            try:
                answer = digits(self._box.one(int(point, 16)))
            except (Exception, SystemExit) as error:
                blame_the_box(error)
            if answer != answers[point]:
                raise ValueError(
                    f"the log {self.log.path} is of another box, or this box is not deterministic: "
                    "they disagree at a logged point"
                )

    def one(self, point: int) -> str:
        if known := self.log.answers.get(key(point)):
            self.reused += 1
            return known
        self._pay(1)
        return self._record(key(point), self._box.one(point))

    def is_on_record(self, point: int) -> bool:
        return key(point) in self.log.answers

    def many(self, points: Bits) -> Iterator[str]:
        keys = list(map(key, as_ints(points)))
        known = list(map(self.log.answers.get, keys))
        new = [row for row, answer in enumerate(known) if answer is None]
        fresh = self._ask(points[new], [keys[row] for row in new])
        self.reused += len(keys) - len(new)
        return (answer or next(fresh) for answer in known)

    def _ask(self, points: Bits, keys: list[bytes]) -> Iterator[str]:
        self._pay(len(keys))
        answers = self._box.many(points)
        if isinstance(answers, np.ndarray):
            yield from self._record_batch(keys, answers.tolist())
        else:
            self.queries -= len(keys)  # counted one by one, since the box may fail half-way
            for point in keys:
                self.queries += 1
                yield self._record(point, next(answers))

    def _pay(self, count: int) -> None:
        if self.queries + count > self._max_queries:
            raise over_budget(self._max_queries, count)
        self.queries += count
        self.rounds += 1

    def _record(self, point: bytes, answer: Any) -> str:
        whole = self._checked(answer)
        self.log.append(_line(point, whole))
        return whole

    def _record_batch(self, points: list[bytes], answers: list[Any]) -> list[str]:
        """One bad entry ends the run, but all the others were paid for."""
        good, fault = [], None
        for point, answer in zip(points, answers, strict=True):
            try:
                good.append((point, self._checked(answer)))
            except OracleError as error:
                fault = fault or error
        self.log.append(b"".join(starmap(_line, good)))
        if fault:
            raise fault
        return [answer for _, answer in good]

    def _checked(self, answer: Any) -> str:
        whole = digits(answer)
        self.log.width = same_width(len(whole), self.log.width)
        return whole


def _line(point: bytes, answer: str) -> bytes:
    return b"%b %b\n" % (point, answer.encode())
