"""Voting on the answers of a noisy box, and noticing when it is noisier than promised."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learner.errors import OracleError
from learner.points import Bits
from learner.task import in_full

Ask = Callable[[Bits], Bits]

# One question in so many is asked twice.
_GAP_IF_CLEAN, _GAP_IF_NOISY, _GAP_IF_SUSPECT = 256, 32, 4
# The k-th look raises a false alarm with probability at most e^-this / k.
_SURPRISE = 20
# A log of a likelihood ratio: a noise that is plainly too high gets past it with probability at most e^-this.
_REASSURING = 3
# A surprise that is worth more queries, and the shares of their wealth that the bets on a higher rate risk.
SUSPICIOUS = 7
_STAKES = 0.9 / 2.0 ** np.arange(8)
# How often a glance may settle on the wrong answer, and the share of the answers that it may leave open.
_RISK_OF_A_GLANCE, _MOST_OPEN = 5e-4, 0.25


def lead_needed(noise: float, risk: float, votes: int = 1) -> int:
    """A lead that the wrong answer reaches in any of so many votes with probability `risk` at most."""
    return math.ceil((math.log(max(votes, 1)) - math.log(risk)) / math.log((1 - noise) / noise))


def vote(
    ask: Ask, points: Bits, expected: Bits, start: NDArray[np.integer], low: int, high: int, round_cost: int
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


def glance(ask: Ask, points: Bits, first: Bits, noise: float) -> tuple[Bits, Bits]:
    """A short vote that does not wait for every output: the likelier answers, and which of them are still open.

    About one in several thousand of the others is wrong. `first` has an answer for each point already.
    """
    lead = lead_needed(noise, _RISK_OF_A_GLANCE)
    leads, times = 2 * first.astype(np.int32) - 1, lead - 1
    while (is_open := abs(leads) < lead).mean() > _MOST_OPEN:
        for answers in ask(np.tile(points, (times, 1))).reshape(times, len(points), -1):
            leads += (abs(leads) < lead) * (2 * answers.astype(np.int32) - 1)
        times = 2 + lead // 8 * 2
    return (leads > 0).view(np.uint8), is_open.view(np.uint8)


class Excess(NamedTuple):
    """How many `events` some `outputs` had in their `trials`. The promised noise reaches such a `surprise` with
    probability at most e^-surprise."""

    surprise: float
    events: int
    trials: int
    outputs: slice


class Tally:
    """Counts, for each output, an event that the promised noise causes with probability `allowed` at most."""

    def __init__(self, noise: float, allowed: float, event: str = "") -> None:
        self._noise, self._allowed, self._event = noise, allowed, event
        self._trials = 0
        self._events = np.zeros(1, np.intp)
        self._winnings = np.zeros(len(_STAKES))

    def add(self, happened: Bits) -> Excess:
        """Take a row for each trial, and say which is the more surprising: the worst output, or all together."""
        self._trials += len(happened)
        self._events = self._events + happened.sum(0, np.intp)
        trials, allowed, outputs, worst = self._trials, self._allowed, len(self._events), int(self._events.argmax())
        seen = int(self._events[worst]) / trials
        # This is Chernoff's bound.
        surprise = trials * _divergence(seen, allowed) - math.log(outputs) if seen > allowed else 0
        if outputs > 1:
            # Bets on the share of all outputs are fair even if they flip together, and Ville's inequality bounds what
            # any of them ever wins.
            self._winnings += np.log1p(_STAKES[:, None] * (happened.mean(1) / allowed - 1)).sum(1)
            if (together := self._winnings.max() - math.log(len(_STAKES))) > max(surprise, SUSPICIOUS):
                return Excess(together, int(self._events.sum()), trials * outputs, slice(None))
        return Excess(surprise, int(self._events[worst]), trials, slice(worst, worst + 1))

    def note(self, happened: Bits) -> float:
        """Add rows, and say how surprising all of them are. Raises if the promise is plainly false."""
        surprise, events, trials, _ = self.add(happened)
        if surprise > _SURPRISE + math.log(self._trials):
            raise OracleError(
                f"the box is noisier than noise = {in_full(self._noise)}: {events:,} of {trials:,} answers "
                f"({events / trials:.1%}) {self._event}, where that noise explains {self._allowed:.1%}"
            )
        return surprise

    def rules_out(self, rate: float, outputs: slice) -> bool:
        """Whether the allowed rate explains the counts of some outputs far better than this higher one."""
        if not self._trials:
            return False
        seen = float(self._events[outputs].mean()) / self._trials
        return self._trials * (_divergence(seen, rate) - _divergence(seen, self._allowed)) > _REASSURING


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
