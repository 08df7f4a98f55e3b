"""The ways to hand over a black box."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable
from typing import Any, Self

from learner.arguments import MAX_N, optional_number, whole_number
from learner.boxes.adapters import BatchFunction, IntFunction, KnownPolynomial, TableAdapter, TupleFunction
from learner.boxes.meter import Meter
from learner.boxes.process.command import Argv, Command
from learner.points import Bits
from learner.polynomial import Polynomial


class Oracle(Meter):
    """A black box on n variables. Make one with `of`, `from_int`, `from_batch`, `from_table` or `from_command`.

    `queries` counts the points asked, and `rounds` the calls of `ask` and `ask_many`.
    """

    @staticmethod
    def of(box: BlackBox, n: int | None = None) -> Oracle:
        """The oracle of a function of a tuple of n ints, or of a Polynomial. An Oracle is its own."""
        if isinstance(box, Oracle):
            if n not in (None, box.n):
                raise ValueError(f"n is {n}, but the oracle has n = {box.n}")
            return box
        if isinstance(box, Polynomial):
            return Oracle(KnownPolynomial(box, _checked_n(n)))
        return Oracle(TupleFunction(_checked_function(box), _checked_n(n)))

    @staticmethod
    def from_int(function: Callable[[int], Any], n: int) -> Oracle:
        """The oracle of a function of an int whose bit i is xi."""
        return Oracle(IntFunction(_checked_function(function), _checked_n(n)))

    @staticmethod
    def from_batch(function: Callable[[Bits], Any], n: int) -> Oracle:
        """The oracle of a function from an (m, n) uint8 array, which it may change, to m answers."""
        return Oracle(BatchFunction(_checked_function(function), _checked_n(n)))

    @staticmethod
    def from_table(values: Iterable[int], outputs: int | None = None) -> Oracle:
        """The oracle of a lookup table, such as an S-box. Bit i of an index is xi, and bit j of an entry is output j.

        By default there are as many `outputs` as the largest entry has bits.
        """
        return Oracle(TableAdapter(values, optional_number("outputs", outputs, 1, MAX_N)))

    @staticmethod
    def from_command(argv: Argv, n: int, *, timeout: float | None = None) -> Oracle:
        """The oracle of a program that reads points and writes answers, one to a line. No shell is involved.

        `timeout` is how many seconds it may take over one answer.
        """
        return Oracle(Command(argv, _checked_n(n), timeout))

    def close(self) -> None:
        """End a command's process now, rather than when the oracle is dropped."""
        self.adapter.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


BlackBox = Oracle | Polynomial | Callable[[tuple[int, ...]], Any]


def _checked_n(n: int | None) -> int:
    if n is None:
        raise ValueError("n, the number of variables, is needed unless the box is an Oracle")
    return whole_number("n", n, 1, MAX_N)


def _checked_function(function: Any) -> Callable[[Any], Any]:
    if not callable(function):
        raise ValueError(f"a box must be a function, a Polynomial or an Oracle, not {reprlib.repr(function)}")
    return function  # type: ignore[no-any-return]
