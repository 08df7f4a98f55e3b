"""Each way of writing a box in Python, behind two calls. What a box returns is passed on unchecked."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from learner.boxes.answers import rows_of_answers
from learner.points import Bits, to_row
from learner.polynomial import Polynomial

_DIGITS_TO_BITS = bytes.maketrans(b"01", b"\0\1")
# Below this n, bin() unpacks a point in less time than it takes to call NumPy.
_SHORT_POINT = 800


def as_ints(points: Bits) -> list[int]:
    packed = np.packbits(points, axis=1, bitorder="little")
    octets, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(octets[i : i + width], "little") for i in range(0, len(octets), width)]


class Adapter:
    n: int

    def one(self, point: int) -> Any:
        """The answer at a point whose bit i is xi."""
        raise NotImplementedError

    def many(self, points: Bits) -> Iterator[Any] | np.ndarray:
        """The answers at the rows: an array if they come at once, or else each as it arrives."""
        raise NotImplementedError

    def is_on_record(self, point: int) -> bool:
        """Whether an earlier run's answer stands in for the box at this point."""
        return False

    def close(self) -> None:
        """Release what the box holds. A later query may take it up again."""


class TupleFunction(Adapter):
    def __init__(self, function: Callable[[tuple[int, ...]], Any], n: int) -> None:
        self.n = n
        self._function = function
        self._row = struct.Struct(f"{n}B")
        self._padding = 1 << n

    def one(self, point: int) -> Any:
        if self.n < _SHORT_POINT:
            row = bin(point | self._padding)[:2:-1].encode().translate(_DIGITS_TO_BITS)
            return self._function(self._row.unpack(row))
        return self._function(self._row.unpack(to_row(point, self.n).data))

    def many(self, points: Bits) -> Iterator[Any]:
        return map(self._function, self._row.iter_unpack(points.tobytes()))


class IntFunction(Adapter):
    def __init__(self, function: Callable[[int], Any], n: int) -> None:
        self.n = n
        self.one = function  # type: ignore[method-assign, assignment]

    def many(self, points: Bits) -> Iterator[Any]:
        return map(self.one, as_ints(points))


class BatchFunction(Adapter):
    def __init__(self, function: Callable[[Bits], Any], n: int) -> None:
        self.n = n
        self._function = function

    def one(self, point: int) -> Any:
        return self._call(to_row(point, self.n)[None]).tolist()[0]

    def many(self, points: Bits) -> np.ndarray:
        return self._call(points.copy())  # a cipher may well work in place

    def _call(self, points: Bits) -> np.ndarray:
        return rows_of_answers(self._function(points), len(points))


class KnownPolynomial(Adapter):
    def __init__(self, polynomial: Polynomial, n: int) -> None:
        last = max(polynomial.variables, default=0)
        if last >= n:
            raise ValueError(f"the polynomial has x{last}, so it needs n ≥ {last + 1}, not n = {n}")
        self.n = n
        self.one = polynomial.at  # type: ignore[method-assign]
        self.many = polynomial.evaluate  # type: ignore[method-assign]
