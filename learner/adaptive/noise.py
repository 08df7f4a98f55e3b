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


class Audit:
    """Asks some questions twice. They are chosen by their place in line, so their answers are a fair sample."""

    def __init__(self, noise: float) -> None:
        self._noise = noise
        self._allowed = 2 * noise * (1 - noise)  # how often two answers may differ
        self._gap = _GAP_IF_NOISY if noise else _GAP_IF_CLEAN
        self._pairs = 0
        self._changes = np.zeros(1, np.intp)
        self.next = self._gap

    def due(self, asked: int, count: int) -> range:
        """Which of the next `count` questions to ask twice, when `asked` have gone before."""
        rows = range(max(self.next - asked - 1, 0), count, self._gap)
        self.next = asked + 1 + rows[-1] + self._gap if rows else self.next
        return rows

    def note(self, changed: Bits) -> None:
        """Take a row for each pair of answers, with 1 at the outputs that differ. Raises if that is too often."""
        self._pairs += len(changed)
        self._changes = self._changes + changed.sum(0, np.intp)
        seen, allowed = int(self._changes.max()) / self._pairs, self._allowed
        # By Chernoff's bound, so many changes come with probability at most e^-surprise.
        surprise = self._pairs * _divergence(seen, allowed) - math.log(len(self._changes)) if seen > allowed else 0
        self._gap = _GAP_IF_SUSPECT if surprise > 2 else _GAP_IF_NOISY
        if surprise > _SURPRISE + math.log(self._pairs):
            rate = (1 - math.sqrt(max(1 - 2 * seen, 0))) / 2
            raise OracleError(
                f"the box is noisier than noise = {in_full(self._noise)}: {self._changes.max():,} of {self._pairs:,} "
                f"answers changed when asked again, as if {100 * rate:.2g}% were flipped"
            )


def _divergence(p: float, q: float) -> float:
    return sum(a * math.log(a / b) for a, b in ((p, q), (1 - p, 1 - q)) if a)
