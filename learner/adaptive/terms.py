"""A growing sum of monomials, laid out to say quickly which of them a point satisfies.

A monomial that is added twice cancels, so nothing is ever taken out.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import compress
from operator import or_
from typing import Protocol

import numpy as np

from learner.points import Bits, from_support, to_row
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices

_MASK_BITS = 1 << 16  # the most that a list of masks has, if each counts for 1,000 bits more than it is long
_FEW_SATISFIED = 16
_FEW_VARIABLES = 128
_SMALL_TABLE = 4096
_AT_ONCE = 256
_NEGATED = bytes.maketrans(b"\0\1", b"\1\0")


class Satisfied(Protocol):
    """The terms that a point satisfies. No others matter at or below it."""

    @property
    def parity(self) -> int: ...

    def below(self, lower: int, /) -> "Satisfied":
        """Those that are left at the point with some ones cleared."""
        ...


class TermStore:
    """Masks while the terms are few. Then slices while their variables are, as in a dense box; and then tables."""

    def __init__(self, n: int, monomials: Iterable[Monomial]) -> None:
        self._n = n
        self._monomials: list[Monomial] = []
        self._masks: list[int] = []
        # For each variable, a bit for each term that has it.
        self._holders: dict[int, int] = {}
        self._every = 0  # a bit for each term
        self._variables, self._occurring = np.zeros(0, np.intp), 0  # its keys, in order and as a point
        self._tables: dict[int, TermTable] = {}
        self.add(list(monomials))

    def __len__(self) -> int:
        return len(self._monomials)

    def add(self, monomials: Sequence[Monomial]) -> None:
        """Add monomials other than the constant."""
        first = len(self._monomials)
        self._monomials += monomials
        self._every |= (1 << len(monomials)) - 1 << first
        if len(self._monomials) * (self._n + 1000) <= _MASK_BITS:
            self._masks += map(from_support, monomials)
            return
        if not self._tables:
            known = len(self._holders)
            self._slice(first if known else 0)
            if len(self._holders) <= _FEW_VARIABLES:
                if len(self._holders) > known:
                    self._variables, self._occurring = np.array(list(self._holders)), from_support(self._holders)
                return
            self._holders.clear()
            first = 0
        for monomial in self._monomials[first:]:
            self._tabulate(monomial)

    def at(self, point: int) -> Satisfied:
        if self._holders:
            zeros = to_row(point, self._n).take(self._variables).tobytes().translate(_NEGATED)
            terms = self._every ^ reduce(or_, compress(self._holders.values(), zeros), 0)
            ones = self._occurring & point
            return SlicedTerms(self._holders, ones, terms) if terms else NO_TERMS
        if self._tables:
            row = to_row(point, self._n)
            return _listed(self._n, [table.satisfied(row) for table in self._tables.values()])
        masks = [mask for mask in self._masks if point & mask == mask]
        return MaskedTerms(masks) if masks else NO_TERMS

    def _slice(self, first: int) -> None:
        # Setting a bit copies the whole int, so the bits are gathered in short ones first.
        for start in range(first, len(self._monomials), _AT_ONCE):
            short: dict[int, int] = {}
            for place, monomial in enumerate(self._monomials[start : start + _AT_ONCE]):
                bit = 1 << place
                for variable in monomial:
                    short[variable] = short.get(variable, 0) | bit
            for variable, holders in short.items():
                self._holders[variable] = self._holders.get(variable, 0) | holders << start

    def _tabulate(self, monomial: Monomial) -> None:
        # Sizes within a factor of eight share a table, so padding stays in proportion.
        kind = (len(monomial).bit_length() - 1) // 3
        if kind not in self._tables:
            self._tables[kind] = TermTable()
        self._tables[kind].add(monomial)


class MaskedTerms:
    """Each term is the lowest point that satisfies it."""

    __slots__ = ("_masks", "parity")

    def __init__(self, masks: list[int]) -> None:
        self._masks, self.parity = masks, len(masks) & 1

    def below(self, lower: int) -> Satisfied:
        masks = [mask for mask in self._masks if lower & mask == mask]
        return self if masks == self._masks else MaskedTerms(masks) if masks else NO_TERMS


NO_TERMS = MaskedTerms([])


class SlicedTerms:
    """`terms` has a bit for each that is satisfied, and `ones` for each variable in `holders` that is still 1."""

    __slots__ = ("_holders", "_ones", "_terms", "parity")

    def __init__(self, holders: dict[int, int], ones: int, terms: int) -> None:
        self._holders, self._ones, self._terms = holders, ones, terms
        self.parity = terms.bit_count() & 1

    def below(self, lower: int) -> Satisfied:
        holders, ones, lost = self._holders, self._ones & lower, 0
        cleared = self._ones ^ ones
        while cleared:
            variable = cleared.bit_length() - 1
            lost |= holders[variable]
            cleared ^= 1 << variable
        if not (lost := self._terms & lost):
            return self
        return NO_TERMS if lost == self._terms else SlicedTerms(holders, ones, self._terms ^ lost)


class ListedTerms:
    __slots__ = ("_n", "_tables", "parity")

    def __init__(self, n: int, tables: list[Indices], count: int) -> None:
        self._n, self._tables, self.parity = n, tables, count & 1

    def below(self, lower: int) -> Satisfied:
        row = to_row(lower, self._n)
        return _listed(self._n, [_satisfied(row, table) for table in self._tables])


class TermTable:
    """Monomials as columns of variables. A short one is padded by repeating its last."""

    def __init__(self) -> None:
        self._columns = np.zeros((1, 16), np.intp)
        self._count = 0

    def add(self, monomial: Monomial) -> None:
        if self._count == self._columns.shape[1]:
            self._columns = np.tile(self._columns, 2)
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


def _listed(n: int, tables: list[Indices]) -> Satisfied:
    count = entries = 0
    for table in tables:
        count, entries = count + table.shape[1], entries + table.size
    if not count:
        return NO_TERMS
    if entries <= _FEW_SATISFIED:
        return MaskedTerms([from_support(term) for table in tables for term in table.T.tolist()])
    return ListedTerms(n, [table for table in tables if table.size], count)


def _satisfied(point: Bits, columns: Indices) -> Indices:
    satisfied = np.bitwise_and.reduce(point.take(columns))
    # Copying a few tall columns is slow, and they tend to stay.
    return columns if len(columns) > 64 and satisfied.all() else columns.compress(satisfied, 1)
