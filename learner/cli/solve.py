"""`sparsepoly solve`: the reference for a program under test."""

import sys

import numpy as np

from learner import Oracle, OracleError
from learner.boxes.adapters import Adapter
from learner.points import Bits
from learner.protocol import QUERY, REPLY, TaskLine, quote, write_point, write_points, write_reply
from learner.reference import answer

_BITS = {b"0": 0, b"1": 1}


def solve() -> None:
    """Be a program under test: read tasks, ask queries and answer, as `proofs-check conform` expects."""
    for line in sys.stdin.buffer:
        if line.strip():
            request = TaskLine.parse(line.decode(errors="backslashreplace"))
            reply = answer(request, Oracle(_Runner(request.n)))
            _send(REPLY + write_reply(reply).encode() + b"\n")


class _Runner(Adapter):
    """The black box at the other end of our standard streams."""

    is_deterministic = True  # the runner answers from a polynomial

    def __init__(self, n: int) -> None:
        self.n = n

    def one(self, point: int) -> int:
        _send(write_point(point, self.n, QUERY))
        return _receive()

    def many(self, points: Bits) -> Bits:
        _send(write_points(points, QUERY))
        return np.array([_receive() for _ in range(len(points))], np.uint8)


def _send(lines: bytes) -> None:
    sys.stdout.buffer.write(lines)
    sys.stdout.buffer.flush()


def _receive() -> int:
    line = sys.stdin.buffer.readline()
    if (bit := _BITS.get(line.strip())) is None:
        raise OracleError(f"the answer {quote(line)} is neither 0 nor 1" if line else "the input ended in a task")
    return bit
