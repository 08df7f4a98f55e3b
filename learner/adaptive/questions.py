"""A learner's questions on their way to the log or the meter: counted, rationed, and now and then asked twice."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.noise import SpotChecks
from learner.boxes import Meter
from learner.boxes.answers import TO_DIGITS, Answer
from learner.boxes.meter import as_matrix
from learner.boxes.repeats import not_deterministic
from learner.errors import BudgetError
from learner.points import Bits, batch_limit, from_rows, to_row, to_rows
from learner.task import Task

Flags = NDArray[np.bool_]

_LATEST = 1 << 14


class Rationed(Exception):
    """A search has used up its share of the run."""


class Questions:
    """The chosen outputs of a box, as columns from 0.

    `questions` and `rounds` count alike what the log and the box answered. They are thus the same in a resumed run,
    and a search may steer by them. At most `cap` questions are answered.
    """

    def __init__(self, meter: Meter, task: Task, cap: float = math.inf) -> None:
        self.n, self.task = meter.n, task
        self.questions = self.rounds = 0
        self.shortest_run = 0  # about the fewest queries in which a clean run could end
        self._meter, self._cap = meter, cap
        self._log = meter.log if meter.log and meter.log.lines else None
        self._is_infallible = task.repeatable and not task.trust_answers and not self._log
        self.is_trusted = task.trust_answers or self._is_infallible
        self._audit = SpotChecks(task.noise) if task.noise or not self.is_trusted else None
        self._most_cost, self._reserve = math.inf, 0
        self._single = False
        # Under noise, the last points with their words.
        self.latest: deque[tuple[int, int]] = deque(maxlen=min(_LATEST, 4 * batch_limit(self.n)))
        self._unchecked = 0  # how many single questions can go straight to the meter, with no limit or check due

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
    def is_logged(self) -> bool:
        return self._meter.log is not None

    @property
    def is_retracing(self) -> bool:
        """Whether the log has answered every question so far."""
        return self._log is not None and self._meter.reused >= self.questions

    def named(self, columns: Sequence[int]) -> str:
        """Some columns for a message, by the box's own numbers."""
        numbers = ", ".join(str(self._meter.chosen[column]) for column in columns[:8]) + ", …" * (len(columns) > 8)
        return "the box" if self.outputs == 1 else f"output{'s' * (len(columns) > 1)} {numbers}"

    def over_budget(self) -> BudgetError:
        return self._meter.over_budget(1)

    @contextmanager
    def rationed(self, most_cost: float, reserve: int) -> Iterator[None]:
        """Inside, a question raises `Rationed` if it takes the run past a cost, or leaves less than a reserve."""
        self._most_cost, self._reserve, self._unchecked = most_cost, reserve, 0
        try:
            yield
        finally:
            self._most_cost, self._reserve = math.inf, 0

    def again(self, points: Bits) -> Bits:
        """A new answer for each row, in one round. A resumed run gets the logged ones. Nothing is remembered."""
        return self._ask(points)[0]

    def again_at(self, point: int) -> int:
        """The same for one point, as a *word*: an int with column j in bit j."""
        if not self._unchecked:
            self._unchecked = self._room()
        if not self._unchecked:
            return from_rows(self.again(to_row(point, self.n)[None]))[0]
        self._unchecked -= 1
        self.questions += 1
        self.rounds += 1
        word = self._word_of(self._meter.whole_answer(point))
        if self.task.noise:
            self.latest.append((point, word))
        return word

    def earlier(self) -> Iterator[tuple[Bits, Bits]]:
        """Batches of points and answers that other runs logged. They are independent of this run's sources."""
        if not self._log:
            return
        entries = self._log.earlier()
        while batch := list(islice(entries, min(batch_limit(self.n + self.outputs), 1 << 14))):
            points, answers = zip(*batch, strict=True)
            yield to_rows(points, self.n), self._chosen(as_matrix(answers, len(batch)))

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
            self._count(count, asked[is_fresh])
            self._meter.reused += count - int(is_fresh[:count].sum())
            fresh = map(bytes, self._meter.whole_answers(asked[is_fresh]))
            answers = self._chosen(as_matrix([answer or next(fresh) for answer in whole], len(asked)))
        else:
            is_fresh = np.ones(count, np.bool_)
            self._count(count, asked)
            answers = self._chosen(self._meter.whole_answers(asked))
        if self.task.noise:
            self.latest.extend(zip(from_rows(asked[-_LATEST:]), from_rows(answers[-_LATEST:]), strict=True))
        if self._audit and twice:
            changed = answers[twice] ^ answers[count:]
            if self.task.noise:
                self._audit.note(changed)
            else:
                self._require_same(asked[count:], changed)
        return answers[:count], is_fresh[:count]

    def _count(self, questions: int, queries: Bits) -> None:
        if self.questions + questions + self.task.round_cost * (self.rounds + 1) > self._most_cost:
            raise Rationed
        if self._reserve and len(queries) > (room := max(self._meter.left - self._reserve, 0)):
            # A batch this large may not fit the next instalment either, so the log gets what there is room for.
            if self.is_logged and len(queries) > self.budget // 4:
                self._meter.whole_answers(queries[:room])
            raise Rationed
        if self.questions + questions > self._cap:
            raise BudgetError(f"the learner needs more than {self._cap:,} questions")
        self.questions += questions
        self.rounds += 1

    def _room(self) -> int:
        """How many single questions in a row would pass `_count`, and need neither the log nor a spot check."""
        if self._log or not self.questions:
            return 0
        price = self.task.round_cost
        affordable = (self._most_cost - self.questions - price * self.rounds) / (1 + price)
        unchecked = self._audit.next - self.questions - 1 if self._audit else math.inf
        return max(int(min(affordable, unchecked, self._cap - self.questions, self._meter.left - self._reserve)), 0)

    @cached_property
    def _word_of(self) -> Callable[[Answer], int]:
        chosen = self._meter.chosen
        if len(chosen) == 1:
            return itemgetter(chosen[0])
        highest_first = itemgetter(slice(None, None, -1)) if isinstance(chosen, range) else itemgetter(*chosen[::-1])
        return lambda answer: int(bytes(highest_first(answer)).translate(TO_DIGITS), 2)

    def _chosen(self, whole: Bits) -> Bits:
        """Every batch comes back through here."""
        self._unchecked = 0
        chosen = [self._meter.only_output] if self._single else self._meter.chosen
        return whole if isinstance(chosen, range) else whole[:, chosen]

    def _require_same(self, points: Bits, changed: Bits) -> None:
        if changed.any():
            # Looking for a rate may cost about what the rest of a clean run would have.
            times = max(self._meter.queries / 8, self.shortest_run)
            raise not_deterministic(self._meter, points[changed.any(axis=1).argmax()], times)
