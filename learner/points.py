"""Points of the Boolean cube: one as an int (bit i is xi) or a row of 0/1, many as an (m, n) array."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint8]

_BATCH_ENTRIES = 1 << 22


def to_row(point: int, n: int) -> Bits:
    packed = np.frombuffer(point.to_bytes((n + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=n, bitorder="little")


def from_row(row: Bits) -> int:
    return int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")


def indicator(variables: Iterable[int], n: int) -> Bits:
    row = np.zeros(n, np.uint8)
    row[list(variables)] = 1
    return row


def support(row: Bits) -> tuple[int, ...]:
    return tuple(row.nonzero()[0].tolist())


def cube(n: int) -> Bits:
    """All 2^n points, in the order of a truth table."""
    return (np.arange(1 << n)[:, None] >> np.arange(n) & 1).astype(np.uint8)


def batch_limit(n: int) -> int:
    """How many points of length n to hold at once, so that memory stays flat in the query count."""
    return max(1, _BATCH_ENTRIES // max(n, 1))
