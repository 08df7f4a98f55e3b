"""The one cache above the meter: answers from this run and from the log. They guide a search, and confirm nothing."""

import math
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import Self

import numpy as np

from learner.adaptive.noise import Tally, lead_needed, vote
from learner.adaptive.questions import Flags, Questions
from learner.boxes import Meter
from learner.boxes.repeats import FEWEST_REPEATS
from learner.points import Bits, from_rows, packed_rows, to_row, to_rows
from learner.task import Task

# A run may ask 10^8 points. Past this many answers, or fewer if they are long, the older half makes way.
CAPACITY = 1 << 23
# A longer point is known by its digest, so that memory does not grow with n.
_LONGEST_KEY = 256
_SETTLING_RISK = 1e-6


class Misled(Exception):
    """An answer that a search was told to be sure of has been taken back, so it has to begin again."""


class Memory(Questions):
    """A question is not asked twice. A *word* is the answer at one point, with column j in bit j."""

    def __init__(self, meter: Meter, task: Task, cap: float = math.inf) -> None:
        super().__init__(meter, task, cap)
        self.times_forgotten = 0
        self.outvoted = Tally(task.noise, task.noise, "in a test were outvoted")
        self._point_bytes = (self.n + 7) // 8
        self._known: dict[bytes, int] = {}
        self._settled: set[bytes] = set()

    @classmethod
    def for_one_output(cls, meter: Meter, task: Task, cap: float = math.inf) -> Self:
        """As the testers and the paper's algorithms have it: several outputs are refused, and a log needs trust."""
        memory = cls(meter, task, cap)
        memory._single = True
        if not task.trust_answers:
            memory.forget()
        return memory

    def word(self, point: int) -> int:
        packed = point.to_bytes(self._point_bytes, "little")
        key = packed if self.n <= _LONGEST_KEY else _digest(packed)
        if (word := self._known.get(key)) is not None:
            return word
        word = self._known[key] = self.again_at(point)
        if len(self._known) > self._capacity:
            self._make_room()
        return word

    def answers(self, points: Bits) -> Bits:
        """A row for each row of an (m, n) array. The new points go to the box in one round."""
        return self._recall(points)[0]

    def draw(self, points: Bits) -> tuple[Bits, Flags]:
        """Answers that a test may be refuted by, and which of them the box gave just now."""
        return self._ask(points) if self.task.noise else self._recall(points)

    def afresh(self, points: Bits) -> Bits:
        """What the box itself says now. With no noise promised, a change of mind is an error."""
        remembered = None if self.task.noise else self.answers(points)
        answers = self._chosen(self._meter.whole_answers(points))
        if remembered is not None:
            self._require_same(points, remembered ^ answers)
        return answers

    def settle(self, points: Bits) -> Bits:
        """Answers that noise has all but surely left alone. They take the place of those remembered."""
        if self.task.noise:
            rows = {key: row for row, key in enumerate(self._keys(points)) if key not in self._settled}
            if rows:
                self._vote(points[list(rows.values())], afresh=False)
        return self.answers(points)

    def doubt(self, points: Bits) -> bool:
        """Ask remembered points afresh, and say whether their answers stand. Without noise they do, or it raises."""
        if self.is_trusted and not self.task.noise:
            return True
        keys = self._keys(points)
        rows = [row for row, key in enumerate(keys) if key in self._known]
        were_settled = np.array([keys[row] in self._settled for row in rows], np.bool_)
        changed = self._ask_again(points[rows])
        if (changed & were_settled).any():
            if self._log:  # it is far likelier to be of another box than a vote is to go wrong
                self.forget()
            raise Misled
        return not changed.any()

    def confirm(self, points: Bits) -> None:
        """Ask the evidence for a proof afresh. Under noise the memory then has what the box says now."""
        if not self._is_infallible:
            self._ask_again(points)

    def forget(self) -> None:
        self._known.clear()
        self._settled.clear()
        self._log = None
        self.times_forgotten += 1

    def has_answered(self, column: int, value: int) -> bool:
        return any(word >> column & 1 == value for word in self._known.values())

    def output(self, column: int, *, settled: bool = False) -> "Output":
        return Output(self, column, settled)

    def _recall(self, points: Bits) -> tuple[Bits, Flags]:
        keys = self._keys(points)
        words = list(map(self._known.get, keys))
        new = {key: row for row, key in enumerate(keys) if words[row] is None}
        is_fresh = np.zeros(len(points), np.bool_)
        if new:
            rows = slice(None) if len(new) == len(points) else list(new.values())
            answers, is_fresh[rows] = self._ask(points[rows])
            learned = dict(zip(new, from_rows(answers), strict=True))
            self._known.update(learned)
            self._make_room()
            if len(new) == len(points):
                return answers, is_fresh
            words = list(map(learned.get, keys, words))
        return to_rows(words, self.outputs), is_fresh  # type: ignore[arg-type]

    def _ask_again(self, points: Bits) -> Flags:
        """At which of some remembered points the answer has changed, which it may only under noise."""
        if self.task.noise and len(points):
            changed: Flags = (self.answers(points) != self._vote(points, afresh=not self.is_trusted)).any(axis=1)
            return changed
        asked = points
        if self.is_trusted:
            logged = [bool(self._log and self._log.has(point)) for point in from_rows(points)]
            asked = points[~np.array(logged, np.bool_)][:FEWEST_REPEATS]
        if len(asked):
            self.afresh(asked)
        return np.zeros(len(points), np.bool_)

    def _vote(self, points: Bits, *, afresh: bool) -> Bits:
        zeros = np.zeros((len(points), self.outputs), np.uint8)
        risk = min(_SETTLING_RISK * len(points), 1e-3, self.task.delta if afresh else 1)
        lead = lead_needed(self.task.noise, risk, zeros.size)
        answers = vote(self.afresh if afresh else self.again, points, zeros, zeros, -lead, lead, self.task.round_cost)
        self._known.update(zip(keys := self._keys(points), from_rows(answers), strict=True))
        self._settled.update(keys)
        self._make_room()
        return answers

    def _keys(self, points: Bits) -> list[bytes]:
        keys = packed_rows(points)
        return keys if self.n <= _LONGEST_KEY else list(map(_digest, keys))

    @cached_property
    def _capacity(self) -> int:
        return CAPACITY // (1 + self.outputs // 512)

    def _make_room(self) -> None:
        if len(self._known) > self._capacity:
            self._known = dict(islice(self._known.items(), len(self._known) // 2, None))
            self._settled &= self._known.keys()


class Output:
    """One column of a memory, with bits for words and vectors for matrices. If `settled`, noise is voted away."""

    def __init__(self, memory: Memory, column: int, settled: bool) -> None:
        self.n, self._memory, self._column = memory.n, memory, column
        self._votes = settled and memory.task.noise > 0
        self.longest_batch = max(memory.budget // 32, 1)

    @property
    def questions(self) -> int:
        return self._memory.questions

    def ask(self, point: int) -> int:
        if self._votes:
            return int(self.settle(to_row(point, self.n)[None])[0])
        return self._memory.word(point) >> self._column & 1

    def ask_many(self, points: Bits) -> Bits:
        return self.settle(points) if self._votes else self._memory.answers(points)[:, self._column]

    def guess(self, point: int) -> int:
        """One new answer, which noise may have flipped."""
        return self._memory.again_at(point) >> self._column & 1

    def again(self, points: Bits) -> Bits:
        return self._memory.again(points)[:, self._column]

    def settle(self, points: Bits) -> Bits:
        return self._memory.settle(points)[:, self._column]

    def doubt(self, points: Bits) -> bool:
        """A run that is being retraced has had these doubts already, and they could use up an instalment's budget."""
        return (self._memory.is_retracing and not self._memory.task.noise) or self._memory.doubt(points)

    def earlier(self) -> Iterator[tuple[Bits, Bits]]:
        batches = () if self._votes else self._memory.earlier()
        return ((points, answers[:, self._column]) for points, answers in batches)


def _digest(packed: bytes) -> bytes:
    return sha256(packed).digest()
