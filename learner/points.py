"""Points of the Boolean cube: one as an int (bit i is xi) or a row of 0/1, many as an (m, n) array."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import Annotated, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Bits = NDArray[np.uint8]
Batch = Annotated[Bits, "a row for each point"]  # for proved code, in which `Bits` is one point

_BATCH_ENTRIES = 1 << 22


def to_row(point: int, n: int) -> Bits:
    packed = np.frombuffer(point.to_bytes((n + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, None, n, "little")  # keywords would take half as long again


def from_row(row: Bits) -> int:
    return int.from_bytes(np.packbits(row, None, "little").tobytes(), "little")


def to_rows(points: Sequence[int], n: int) -> Bits:
    width = (n + 7) // 8
    octets = bytes(points) if n <= 8 else b"".join([point.to_bytes(width, "little") for point in points])
    return np.unpackbits(np.frombuffer(octets, np.uint8).reshape(-1, width), 1, n, "little")


def from_rows(rows: Bits) -> list[int]:
    if 0 < rows.shape[1] <= 8:
        return list(np.packbits(rows, 1, "little").tobytes())
    return [int.from_bytes(octets, "little") for octets in packed_rows(rows)]


def packed_rows(rows: Bits) -> list[bytes]:
    """Each row with eight bits to a byte, x0 first."""
    packed = np.ascontiguousarray(np.packbits(rows, 1, "little"))
    return list(packed.view(f"V{packed.shape[1]}").ravel().tolist())


def indicator(variables: Iterable[int], n: int) -> Bits:
    row = np.zeros(n, np.uint8)
    row[list(variables)] = 1
    return row


def from_support(variables: Iterable[int]) -> int:
    point = 0
    for variable in variables:
        point |= 1 << variable
    return point


def ones_of(point: int) -> tuple[int, ...]:
    """In increasing order. Each takes a pass over the point, so they should be few."""
    ones = []
    while point:
        ones.append(variable := point.bit_length() - 1)
        point ^= 1 << variable
    return tuple(ones[::-1])


def all_ones(n: int) -> Bits:
    return np.ones(n, np.uint8)


def support(row: Bits | NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(row.nonzero()[0].tolist())


def cube(n: int, start: int = 0, most: int | None = None) -> Bits:
    """All 2^n points in the order of a truth table, or at `most` so many of them from `start` on."""
    stop = 1 << n if most is None else min(start + most, 1 << n)
    return (np.arange(start, stop)[:, None] >> np.arange(n) & 1).astype(np.uint8)


def batch_limit(n: int) -> int:
    """How many points of length n to hold at once, so that memory stays flat in the query count."""
    return max(1, _BATCH_ENTRIES // max(n, 1))


def growing_batches(total: int, n: int, first: int = 4, factor: int = 8) -> Iterator[int]:
    """Split a loop that may end early, so that a quick hit wastes little and a long run has few rounds."""
    size, limit = first, batch_limit(n)
    while total:
        size = min(size, total, limit)
        yield size
        total -= size
        size *= factor


def subsets(items: Iterable[T], smallest: int, largest: int) -> Iterator[tuple[T, ...]]:
    """Those with a size in this range, smallest first."""
    pool = tuple(items)
    return chain.from_iterable(combinations(pool, size) for size in range(smallest, min(largest, len(pool)) + 1))
