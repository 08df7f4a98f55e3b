"""Voting on the answers of a noisy box, and noticing when it is noisier than promised."""

import math
from collections.abc import Callable

import numpy as np

from learner.errors import OracleError
from learner.points import Bits
from learner.task import in_full

# One question in so many is asked twice.
_GAP_IF_CLEAN, _GAP_IF_NOISY, _GAP_IF_SUSPECT = 256, 32, 4
# The k-th look raises a false alarm with probability at most e^-this / k.
_SURPRISE = 20
# A log of a likelihood ratio: a noise that is plainly too high gets past it with probability at most e^-this.
_REASSURING = 3


def lead_needed(noise: float, risk: float, votes: int = 1) -> int:
    """A lead that the wrong answer reaches in any of so many votes with probability `risk` at most."""
    return math.ceil((math.log(max(votes, 1)) - math.log(risk)) / math.log((1 - noise) / noise))


def vote(
    ask: Callable[[Bits], Bits], points: Bits, expected: Bits, start: Bits, low: int, high: int, round_cost: int
) -> Bits:
    """For each point and output, 1 if the answers that differ from `expected` get `high` ahead of the others.

    Their lead begins at `start`. A vote also ends, with 0, when it has fallen to `low`.
    """
    leads = start.astype(np.int32)
    while len(rows := np.flatnonzero(((low < leads) & (leads < high)).any(axis=1))):
        times = min(1 + round_cost // len(rows), 2 * high)
        lead = leads[rows]
        for answers in ask(np.tile(points[rows], (times, 1))).reshape(times, len(rows), -1):
            lead += ((low < lead) & (lead < high)) * (2 * (answers ^ expected[rows]).astype(np.int32) - 1)
        leads[rows] = lead
    return (leads >= high).view(np.uint8)


class Tally:
    """Counts, for each output, an event that the promised noise causes with probability `allowed` at most."""

    def __init__(self, noise: float, allowed: float, event: str) -> None:
        self._noise, self._allowed, self._event = noise, allowed, event
        self._trials = 0
        self._events = np.zeros(1, np.intp)

    def note(self, happened: Bits) -> float:
        """Take a row for each trial, and say how surprising all of them are. Raises if the promise is plainly false."""
        self._trials += len(happened)
        self._events = self._events + happened.sum(0, np.intp)
        most = int(self._events.max())
        seen, allowed = most / self._trials, self._allowed
        # By Chernoff's bound, so many events come with probability at most e^-surprise.
        surprise = self._trials * _divergence(seen, allowed) - math.log(len(self._events)) if seen > allowed else 0
        if surprise > _SURPRISE + math.log(self._trials):
            raise OracleError(
                f"the box is noisier than noise = {in_full(self._noise)}: {most:,} of {self._trials:,} answers "
                f"({seen:.1%}) {self._event}, where that noise explains {allowed:.1%}"
            )
        return surprise

    @property
    def is_reassuring(self) -> bool:
        """Whether the allowed rate explains the count far better than one that is plainly higher."""
        seen, higher = float(self._events.mean()) / max(self._trials, 1), min(2 * self._allowed + 0.05, 0.5)
        return self._trials * (_divergence(seen, higher) - _divergence(seen, self._allowed)) > _REASSURING


class SpotChecks:
    """Asks some questions twice. They are chosen by their place in line, so their answers are a fair sample."""

    def __init__(self, noise: float) -> None:
        self._changes = Tally(noise, 2 * noise * (1 - noise), "changed when asked again")
        self._gap = _GAP_IF_NOISY if noise else _GAP_IF_CLEAN
        self.next = self._gap

    def due(self, asked: int, count: int) -> range:
        """Which of the next `count` questions to ask twice, when `asked` have gone before."""
        rows = range(max(self.next - asked - 1, 0), count, self._gap)
        self.next = asked + 1 + rows[-1] + self._gap if rows else self.next
        return rows

    def note(self, changed: Bits) -> None:
        """Take a row for each pair of answers of a noisy box, with 1 at the outputs that differ."""
        self._gap = _GAP_IF_SUSPECT if self._changes.note(changed) > 2 else _GAP_IF_NOISY


def _divergence(p: float, q: float) -> float:
    return sum(a * math.log(a / b) for a, b in ((p, q), (1 - p, 1 - q)) if a)
