"""The one cache above the meter: answers from this run and from the log. They guide a search, and confirm nothing."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.noise import Audit, Tally, lead_needed, vote
from learner.boxes import Meter
from learner.boxes.meter import as_matrix
from learner.boxes.repeats import FEWEST_REPEATS, not_deterministic
from learner.errors import BudgetError
from learner.points import Bits, batch_limit, from_rows, packed_rows, to_rows
from learner.task import Task

Flags = NDArray[np.bool_]

# A run may ask 10^8 points. Past this many answers, or fewer if they are long, the older half makes way.
CAPACITY = 1 << 23
_SETTLING_RISK = 1e-6


class Rationed(Exception):
    """A search has used up its share of the run."""


class Misled(Exception):
    """An answer that a search was told to be sure of has been taken back, so it has to begin again."""


class Memory:
    """The chosen outputs of a box, as columns from 0. A *word* is the answer at one point, with column j in bit j.

    `questions` and `rounds` count what was not remembered from this run, whether the log or the box answered. They
    are thus the same in a resumed run, and a search may steer by them. At most `cap` questions are answered.
    """

    def __init__(self, meter: Meter, task: Task, cap: float = math.inf) -> None:
        self.n, self.task = meter.n, task
        self.questions = self.rounds = self.times_forgotten = 0
        self._meter, self._cap = meter, cap
        self._single = False
        self._log = meter.log if meter.log and meter.log.lines else None
        self._is_infallible = task.repeatable and not task.trust_answers and not self._log
        self.is_trusted = task.trust_answers or self._is_infallible
        self._audit = Audit(task.noise) if task.noise or not self.is_trusted else None
        self.outvoted = Tally(task.noise, task.noise, "in a test were outvoted")
        self._known: dict[bytes, int] = {}
        self._settled: set[bytes] = set()
        self._most_cost, self._reserve = math.inf, 0
        self._only: int | None = None  # the box's output, once it is known that there is one column

    @classmethod
    def for_one_output(cls, meter: Meter, task: Task, cap: float = math.inf) -> Self:
        """As the testers and the paper's algorithms have it: several outputs are refused, and a log needs trust."""
        memory = cls(meter, task, cap)
        memory._single = True
        if not task.trust_answers:
            memory.forget()
        return memory

    @property
    def outputs(self) -> int:
        """How many columns there are, which is known once something has been answered."""
        return len(self._meter.chosen)

    @property
    def left(self) -> float:
        """At most how many more questions can be answered."""
        logged = max(self._log.lines - self._meter.reused, 0) if self._log else 0
        return min(self._cap - self.questions, self._meter.left + logged)

    @property
    def budget(self) -> int:
        """How many queries the box may get in the whole run."""
        return self._meter.max_queries

    @property
    def box_outputs(self) -> Sequence[int]:
        """The box's own number for each column."""
        return self._meter.chosen

    def over_budget(self) -> BudgetError:
        return self._meter.over_budget(1)

    @contextmanager
    def rationed(self, most_cost: float, reserve: int) -> Iterator[None]:
        """Inside, a question raises `Rationed` if it takes the run past a cost, or leaves less than a reserve."""
        self._most_cost, self._reserve = most_cost, reserve
        try:
            yield
        finally:
            self._most_cost, self._reserve = math.inf, 0

    def word(self, point: Bits) -> int:
        packed = np.packbits(point, None, "little").tobytes()  # keywords would take half as long again
        key = packed if self.n <= _LONGEST_KEY else _digest(packed)
        if (word := self._known.get(key)) is not None:
            return word
        if self._only is None or self._log or (self._audit and self.questions + 1 >= self._audit.next):
            return from_rows(self.answers(point[None]))[0]
        self._count(1, 1)
        word = self._known[key] = self._meter.whole_answer(int.from_bytes(packed, "little"))[self._only]
        if len(self._known) > CAPACITY:
            self._make_room()
        return word

    def answers(self, points: Bits) -> Bits:
        """A row for each row of an (m, n) array. The new points go to the box in one round."""
        return self._recall(points)[0]

    def again(self, points: Bits) -> Bits:
        """A new answer for each row, in one round. A resumed run gets the logged ones. Nothing is remembered."""
        return self._ask(points)[0]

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
        if self._is_infallible:
            return True
        keys = self._keys(points)
        rows = [row for row, key in enumerate(keys) if key in self._known]
        were_settled = np.array([keys[row] in self._settled for row in rows], np.bool_)
        changed = self._ask_again(points[rows], 1)
        if (changed & were_settled).any():
            if self._log:  # it is far likelier to be of another box than a vote is to go wrong
                self.forget()
            raise Misled
        return not changed.any()

    def confirm(self, points: Bits) -> None:
        """Ask the evidence for a proof afresh. Under noise the memory then has what the box says now."""
        if not self._is_infallible:
            self._ask_again(points, math.ceil(FEWEST_REPEATS / len(points)))

    def forget(self) -> None:
        self._known.clear()
        self._settled.clear()
        self._log = None
        self.times_forgotten += 1

    def earlier(self) -> Iterator[tuple[Bits, Bits]]:
        """Batches of points and answers that other runs logged. They are independent of this run's sources."""
        if not self._log:
            return
        entries = self._log.earlier()
        while batch := list(islice(entries, min(batch_limit(self.n + self.outputs), 1 << 14))):
            points, answers = zip(*batch, strict=True)
            yield to_rows(points, self.n), self._chosen(as_matrix(answers, len(batch)))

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

    def _ask(self, points: Bits) -> tuple[Bits, Flags]:
        """One round of questions, which the log answers where it can."""
        if not (count := len(points)):
            return np.zeros((0, self.outputs), np.uint8), np.zeros(0, np.bool_)
        twice = self._audit.due(self.questions, count) if self._audit else range(0)
        if not self.task.noise:
            twice = twice[: max(self._meter.left - self._reserve - count, 0)]  # a run never fails for their sake
        asked = np.concatenate([points, points[twice]]) if twice else points
        if self._log:
            whole = list(map(self._log.recall, from_rows(asked)))
            is_fresh = np.array([answer is None for answer in whole])
            self._count(count, int(is_fresh.sum()))
            self._meter.reused += count - int(is_fresh[:count].sum())
            fresh = map(bytes, self._meter.whole_answers(asked[is_fresh]))
            answers = self._chosen(as_matrix([answer or next(fresh) for answer in whole], len(asked)))
        else:
            is_fresh = np.ones(count, np.bool_)
            self._count(count, len(asked))
            answers = self._chosen(self._meter.whole_answers(asked))
        if self._audit and twice:
            changed = answers[twice] ^ answers[count:]
            if self.task.noise:
                self._audit.note(changed)
            else:
                self._require_same(asked[count:], changed)
        return answers[:count], is_fresh[:count]

    def _count(self, questions: int, queries: int) -> None:
        if self.questions + questions + self.task.round_cost * (self.rounds + 1) > self._most_cost or (
            self._reserve and queries and self._meter.left - queries < self._reserve
        ):
            raise Rationed
        if self.questions + questions > self._cap:
            raise BudgetError(f"the learner needs more than {self._cap:,} questions")
        self.questions += questions
        self.rounds += 1

    def _chosen(self, whole: Bits) -> Bits:
        chosen = self._meter.chosen
        self._only = self._meter.only_output if self._single or len(chosen) == 1 else None
        return whole if isinstance(chosen, range) else whole[:, chosen]

    def _ask_again(self, points: Bits, times: int) -> Flags:
        """At which of some remembered points the answer has changed, which it may only under noise."""
        if self.task.noise and len(points):
            changed: Flags = (self.answers(points) != self._vote(points, afresh=not self.is_trusted)).any(axis=1)
            return changed
        asked = np.tile(points, (times, 1))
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

    def _require_same(self, points: Bits, changed: Bits) -> None:
        if changed.any():
            # Naming a rate may cost about what the rest of a clean run would have.
            rest = 1 / self.task.epsilon if self.task.epsilon and self.task.degree is None else 0
            times = max(self._meter.queries / 4, rest, FEWEST_REPEATS / 2)
            raise not_deterministic(self._meter, points[changed.any(axis=1).argmax()], times)

    def _keys(self, points: Bits) -> list[bytes]:
        keys = packed_rows(points)
        return keys if self.n <= _LONGEST_KEY else list(map(_digest, keys))

    def _make_room(self) -> None:
        if len(self._known) > CAPACITY // (1 + len(self._meter.chosen) // 512):
            self._known = dict(islice(self._known.items(), len(self._known) // 2, None))
            self._settled &= self._known.keys()


class Output:
    """One column of a memory, with bits for words and vectors for matrices. If `settled`, noise is voted away."""

    def __init__(self, memory: Memory, column: int, settled: bool) -> None:
        self.n, self._memory, self._column = memory.n, memory, column
        self._votes = settled and memory.task.noise > 0
        self.doubt = memory.doubt

    @property
    def questions(self) -> int:
        return self._memory.questions

    def ask(self, point: Bits) -> int:
        return int(self.settle(point[None])[0]) if self._votes else self._memory.word(point) >> self._column & 1

    def ask_many(self, points: Bits) -> Bits:
        return self.settle(points) if self._votes else self._memory.answers(points)[:, self._column]

    def again(self, points: Bits) -> Bits:
        return self._memory.again(points)[:, self._column]

    def settle(self, points: Bits) -> Bits:
        return self._memory.settle(points)[:, self._column]

    def earlier(self) -> Iterator[tuple[Bits, Bits]]:
        batches = () if self._votes else self._memory.earlier()
        return ((points, answers[:, self._column]) for points, answers in batches)


# A longer point is known by its digest, so that memory does not grow with n.
_LONGEST_KEY = 256


def _digest(packed: bytes) -> bytes:
    return sha256(packed).digest()
