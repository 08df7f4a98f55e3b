"""A growing sum of monomials, laid out to say quickly which of them a point satisfies.

A monomial that is added twice cancels, so nothing is ever taken out.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from learner.points import Bits
from learner.polynomial import Monomial

Indices = NDArray[np.intp]

_FEW_VARIABLES = 128
_SMALL_TABLE = 4096
_AT_ONCE = 256


class Satisfied(Protocol):
    """The terms that a point satisfies. No others matter at or below it."""

    @property
    def parity(self) -> int: ...

    def without(self, cleared: Indices, lower: Bits) -> "Satisfied":
        """Those that are left at `lower`, which is the point with some ones cleared."""
        ...


class TermStore:
    """Sliced by variable while few variables occur, which suits dense boxes, and in tables by size from then on."""

    def __init__(self, monomials: Iterable[Monomial]) -> None:
        self._monomials: list[Monomial] = []
        # For each variable, a bit for each term that has it.
        self._holders: dict[int, int] = {}
        self._tables: dict[int, TermTable] = {}
        self.add(list(monomials))

    def __len__(self) -> int:
        return len(self._monomials)

    def add(self, monomials: Sequence[Monomial]) -> None:
        """Add monomials other than the constant."""
        first = len(self._monomials)
        self._monomials += monomials
        if not self._tables:
            self._slice(first)
            if len(self._holders) <= _FEW_VARIABLES:
                return
            self._holders.clear()
            first = 0
        for monomial in self._monomials[first:]:
            self._tabulate(monomial)

    def at(self, point: Bits) -> Satisfied:
        if self._tables:
            return ListedTerms([table.satisfied(point) for table in self._tables.values()])
        bits, lost = point.data, 0
        for variable, holders in self._holders.items():
            if not bits[variable]:
                lost |= holders
        return Sliced(self._holders, (1 << len(self._monomials)) - 1 ^ lost)

    def _slice(self, first: int) -> None:
        # Setting a bit copies the whole int, so the bits are gathered in short ones first.
        for start in range(first, len(self._monomials), _AT_ONCE):
            short: dict[int, int] = {}
            for place, monomial in enumerate(self._monomials[start : start + _AT_ONCE]):
                for variable in monomial:
                    short[variable] = short.get(variable, 0) | 1 << place
            for variable, holders in short.items():
                self._holders[variable] = self._holders.get(variable, 0) | holders << start

    def _tabulate(self, monomial: Monomial) -> None:
        # Sizes within a factor of eight share a table, so padding stays in proportion.
        kind = (len(monomial).bit_length() - 1) // 3
        if kind not in self._tables:
            self._tables[kind] = TermTable()
        self._tables[kind].add(monomial)


class Sliced:
    __slots__ = ("_holders", "_terms", "parity")

    def __init__(self, holders: dict[int, int], terms: int) -> None:
        self._holders, self._terms, self.parity = holders, terms, terms.bit_count() & 1

    def without(self, cleared: Indices, lower: Bits) -> Satisfied:
        if not (terms := self._terms):
            return self
        for holders in filter(None, map(self._holders.get, cleared.tolist())):
            terms ^= terms & holders
        return Sliced(self._holders, terms)


class ListedTerms:
    __slots__ = ("_tables", "parity")

    def __init__(self, tables: list[Indices]) -> None:
        self._tables, self.parity = [], 0
        for table in tables:
            if count := table.shape[1]:
                self._tables.append(table)
                self.parity ^= count & 1

    def without(self, cleared: Indices, lower: Bits) -> Satisfied:
        return ListedTerms([_satisfied(lower, table) for table in self._tables]) if self._tables else self


class TermTable:
    """Monomials as columns of variables. A short one is padded by repeating its last."""

    def __init__(self) -> None:
        self._columns = np.zeros((1, 16), np.intp)
        self._count = 0

    def add(self, monomial: Monomial) -> None:
        if self._count == self._columns.shape[1]:
            self._columns = doubled(self._columns)
        if len(monomial) > len(self._columns):
            self._columns = self._columns.take(range(len(monomial)), 0, mode="clip")
        self._columns[:, self._count] = monomial + monomial[-1:] * (len(self._columns) - len(monomial))
        self._count += 1

    def satisfied(self, point: Bits) -> Indices:
        columns = self._columns[:, : self._count]
        if columns.size > _SMALL_TABLE:
            # One variable rules out most. Taking columns from the slice would first copy all of it.
            columns = self._columns.take(point.take(columns[0], mode="clip").view(np.bool_).nonzero()[0], 1)
        return _satisfied(point, columns)


def doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((array, array), -1)


def _satisfied(point: Bits, columns: Indices) -> Indices:
    satisfied = np.bitwise_and.reduce(point.take(columns))
    # Copying a few tall columns is slow, and they tend to stay.
    return columns if len(columns) > 64 and satisfied.all() else columns.compress(satisfied, 1)
