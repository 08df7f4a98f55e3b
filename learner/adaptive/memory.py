"""The box behind a memory of its answers, so that no point is paid for twice."""

from collections.abc import Callable
from hashlib import sha256

import numpy as np

from learner.boxes import Oracle
from learner.points import Bits

# A run may ask 10^8 points. It keeps about this many answers to batches, and as many to single points.
CAPACITY = 1 << 22


class Memory:
    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.n = oracle.n
        length = (self.n + 7) // 8
        # A long point is known by its digest, so that memory does not grow with n.
        self._key: Callable[[bytes], bytes] = bytes.__bytes__ if length <= 32 else _digest
        self._known = {self._key(point.to_bytes(length, "little")): answer for point, answer in oracle.earlier}
        self._room_for_singles = CAPACITY

    def ask(self, point: Bits) -> int:
        packed = np.packbits(point, None, "little").tobytes()  # keywords would take half as long again
        key = self._key(packed)
        answer = self._known.get(key)
        if answer is None:
            answer = self.oracle.ask(int.from_bytes(packed, "little"))
            if self._room_for_singles:
                self._room_for_singles -= 1
                self._known[key] = answer
        return answer

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array. The new points go to the box in one round."""
        known = self._known
        packed = np.packbits(points, 1, "little")
        octets, width = packed.tobytes(), packed.shape[1]
        keys = [self._key(octets[start : start + width]) for start in range(0, len(octets), width)]
        new = {key: row for row, key in enumerate(keys) if key not in known}
        answers = dict(zip(new, self.oracle.ask_many(points[list(new.values())]).tolist(), strict=True))
        if len(known) < CAPACITY:
            known.update(answers)
        return np.array([answers[key] if key in answers else known[key] for key in keys], np.uint8)


def _digest(packed: bytes) -> bytes:
    return sha256(packed).digest()
