"""Each way of writing a box in Python, behind two calls. What a box returns is passed on unchecked."""

import struct
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from learner.arguments import whole_number
from learner.boxes.answers import FROM_DIGITS, rows_of_answers
from learner.points import Bits, from_rows, to_row, to_rows
from learner.polynomial import Polynomial

# Below this n, bin() unpacks a point in less time than it takes to call NumPy.
_SHORT_POINT = 800


class Adapter:
    n: int
    # Makes the same box anew, and can be sent to another process.
    recipe: Callable[[], "Adapter"]
    # Whether we know that it gives one answer at each point. Of a caller's code we never do.
    is_deterministic = False
    takes_batches = False
    is_program = False

    def one(self, point: int) -> Any:
        """The answer at a point whose bit i is xi."""
        raise NotImplementedError

    def many(self, points: Bits) -> Iterator[Any] | np.ndarray:
        """The answers at the rows: an array if they come at once, or else each as it arrives."""
        raise NotImplementedError

    def close(self) -> None:
        """Release what the box holds. A later query may take it up again."""


class TupleFunction(Adapter):
    def __init__(self, function: Callable[[tuple[int, ...]], Any], n: int) -> None:
        self.n, self.recipe = n, partial(TupleFunction, function, n)
        self._function = function
        self._row = struct.Struct(f"{n}B")
        self._padding = 1 << n

    def one(self, point: int) -> Any:
        if self.n < _SHORT_POINT:
            row = bin(point | self._padding)[:2:-1].encode().translate(FROM_DIGITS)
            return self._function(self._row.unpack(row))
        return self._function(self._row.unpack(to_row(point, self.n).data))

    def many(self, points: Bits) -> Iterator[Any]:
        return map(self._function, self._row.iter_unpack(points.tobytes()))


class IntFunction(Adapter):
    def __init__(self, function: Callable[[int], Any], n: int) -> None:
        self.n, self.recipe = n, partial(IntFunction, function, n)
        self.one = function  # type: ignore[method-assign, assignment]

    def many(self, points: Bits) -> Iterator[Any]:
        return map(self.one, from_rows(points))


class BatchFunction(Adapter):
    takes_batches = True

    def __init__(self, function: Callable[[Bits], Any], n: int) -> None:
        self.n, self.recipe = n, partial(BatchFunction, function, n)
        self._function = function

    def one(self, point: int) -> Any:
        return self._call(to_row(point, self.n)[None]).tolist()[0]

    def many(self, points: Bits) -> np.ndarray:
        return self._call(points.copy())  # a cipher may well work in place

    def _call(self, points: Bits) -> np.ndarray:
        return rows_of_answers(self._function(points), len(points))


class KnownPolynomial(Adapter):
    is_deterministic = takes_batches = True

    def __init__(self, polynomial: Polynomial, n: int) -> None:
        last = max(polynomial.variables, default=0)
        if last >= n:
            raise ValueError(f"the polynomial has x{last}, so it needs n ≥ {last + 1}, not n = {n}")
        self.n, self.recipe = n, partial(KnownPolynomial, polynomial, n)
        self.one = polynomial.at  # type: ignore[method-assign]
        self.many = polynomial.evaluate  # type: ignore[method-assign]


class TableAdapter(Adapter):
    is_deterministic = takes_batches = True

    def __init__(self, values: Iterable[int], outputs: int | None) -> None:
        if isinstance(values, str | dict | set) or not isinstance(values, Iterable):
            raise ValueError(f"a table is a sequence of ints, not a {type(values).__name__}")
        entries = [
            int(value) if isinstance(value, bool | np.bool_) else whole_number(f"entry {i} of the table", value, 0)
            for i, value in enumerate(values)
        ]
        if len(entries) < 2 or len(entries).bit_count() != 1:
            raise ValueError(f"a table has 2, 4, 8, … entries, one for each input, but this one has {len(entries):,}")
        needed = max(max(entries).bit_length(), 1)
        if outputs is not None and outputs < needed:
            raise ValueError(f"the table's entry {max(entries)} does not fit in outputs = {outputs} bits")
        self.n, self.recipe = len(entries).bit_length() - 1, partial(TableAdapter, entries, outputs)
        self._rows = to_rows(entries, outputs or needed)

    def one(self, point: int) -> bytes:
        return bytes(self._rows[point])

    def many(self, points: Bits) -> Bits:
        return self._rows.take(points @ (1 << np.arange(self.n)), 0)
