"""The box behind a memory of its answers, so that no point is paid for twice."""

from hashlib import sha256

import numpy as np

from learner.boxes import Oracle
from learner.points import Bits

# A stop test may draw 10^8 points. Past this many, the answers to batches are no longer kept.
CAPACITY = 1 << 22


class Memory:
    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.n = oracle.n
        length = (self.n + 7) // 8
        self._known = {_key(point.to_bytes(length, "little")): answer for point, answer in oracle.earlier}

    def ask(self, point: Bits) -> int:
        packed = np.packbits(point, bitorder="little").tobytes()
        key = _key(packed)
        answer = self._known.get(key)
        if answer is None:
            answer = self._known[key] = self.oracle.ask(int.from_bytes(packed, "little"))
        return answer

    def ask_many(self, points: Bits) -> Bits:
        """The answers at the rows of an (m, n) array. The new points go to the box in one round."""
        known = self._known
        keys = [_key(row.tobytes()) for row in np.packbits(points, axis=1, bitorder="little")]
        new = {key: row for row, key in enumerate(keys) if key not in known}
        answers = dict(zip(new, self.oracle.ask_many(points[list(new.values())]).tolist(), strict=True))
        if len(known) < CAPACITY:
            known.update(answers)
        return np.array([answers[key] if key in answers else known[key] for key in keys], np.uint8)


def _key(packed: bytes) -> bytes:
    # A long point is known by its digest, so that memory does not grow with n.
    return packed if len(packed) <= 32 else sha256(packed).digest()
