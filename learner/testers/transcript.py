"""What a tester has asked, kept so that a rejection can rest on answers that the box has given twice."""

from collections import deque

import numpy as np

from learner.boxes import Box, Meter
from learner.boxes.repeats import FEWEST_REPEATS, not_deterministic, times_to_repeat
from learner.points import Bits, batch_limit

# The latest answers are kept, and a tester rejects on what it saw last.
_MOST_BYTES = 1 << 23
_BYTES_A_BATCH = 256


class Transcript:
    def __init__(self, f: Box) -> None:
        self.n, self._f = f.n, f
        self._batches: deque[tuple[Bits, Bits]] = deque()
        self._bytes = 0

    def ask_many(self, points: Bits) -> Bits:
        answers = self._f.ask_many(points)
        self._batches.append((packed := np.packbits(points, 1), answers.copy()))
        self._bytes += packed.size + _BYTES_A_BATCH
        while self._bytes > _MOST_BYTES:
            self._bytes -= self._batches.popleft()[0].size + _BYTES_A_BATCH
        return answers

    def confirm(self, meter: Meter, delta: float, *, in_full: bool) -> None:
        """Ask everything again, or else only the last few points. Raises OracleError if an answer has changed."""
        if not self._batches:
            return
        packed, answers = map(np.concatenate, zip(*self._batches, strict=True))
        first, step = 0 if in_full else max(len(answers) - min(FEWEST_REPEATS, meter.left), 0), batch_limit(self.n)
        for start in [*range(first, len(answers), step)] * (times_to_repeat(len(answers), delta) if in_full else 1):
            points = np.unpackbits(packed[start : start + step], 1, self.n)
            if (changed := meter.ask_many(points) != answers[start : start + step]).any():
                raise not_deterministic(meter, points[changed.argmax()], max(meter.queries / 4, FEWEST_REPEATS))
