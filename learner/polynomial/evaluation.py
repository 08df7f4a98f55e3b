"""Values of a polynomial. Only the variables that occur are read, so a large n costs next to nothing."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from learner.points import Bits
from learner.polynomial.monomials import Indices, Monomial, Terms, matrices
from learner.polynomial.tables import to_table

_LOOP_MONOMIALS = 16  # up to here a plain loop answers one row sooner than NumPy starts
_MASK_MONOMIALS = 128  # the same for an int and a bit mask for each monomial,
_MASK_WIDTH = 4096  # as long as the masks are short
_UNPACKED_ENTRIES = 16_384  # past this many factors times rows it pays to pack eight rows in a byte
_ROWS_AT_ONCE = 4096  # few enough that reading a column leaves its neighbours in the cache
_BITS_AT_ONCE = 32_000_000
_TABLE_VARIABLES, _DENSE_FACTORS, _ENTRIES_A_FACTOR = 26, 1024, 128
_FOLDED_WIDTH = 4  # columns for each variable that occurs

_all = np.bitwise_and.reduce
_parity = np.bitwise_xor.reduce
_UINT8 = np.dtype(np.uint8)
_BIT_OF_SLAB = 1 << np.arange(8, dtype=np.uint8)[:, None]
_NOT_BITS = "the entries of a point must be 0 or 1"


class Evaluator:
    """One polynomial, laid out for evaluation. Each layout is built when it is first needed."""

    def __init__(self, monomials: Terms, variables: tuple[int, ...]) -> None:
        self._monomials = monomials
        self._variables = np.array(variables, np.intp)
        self._width = variables[-1] + 1 if variables else 0
        self._factors = sum(map(len, monomials))
        self._has_constant = () in monomials
        self._uses_masks = len(monomials) <= _MASK_MONOMIALS and self._width <= _MASK_WIDTH

    def at_sequence(self, point: Sequence[int] | Bits | str) -> int:
        if isinstance(point, str):
            point = list(map("01".find, point))
        elif not (point.ndim == 1 if isinstance(point, np.ndarray) else isinstance(point, Sequence)):
            raise ValueError("a point is a sequence of 0 and 1; for an int use at, and for a batch evaluate")
        if len(point) < self._width:
            raise self._too_short(len(point))
        return _by_loop(self._monomials, point)

    def at_int(self, point: int) -> int:
        try:
            point = index(point)
        except TypeError:
            raise ValueError(f"at takes an int whose bit i is xi, not {point!r}") from None
        if point < 0:
            raise ValueError("at takes an int whose bit i is xi, and it cannot be negative")
        if self._uses_masks:
            value = 0
            for mask in self._masks:
                if point & mask == mask:
                    value ^= 1
            return value
        # The last byte is 0, and stands for every variable beyond it.
        octets = np.frombuffer(point.to_bytes(math.ceil(point.bit_length() / 8), "little") + b"\0", np.uint8)
        which_byte, which_bit = self._places
        bits: Bits = octets.take(which_byte, mode="clip") >> which_bit
        return int(self._by_columns(bits, ones=1)[0]) & 1

    def at_rows(self, points: ArrayLike) -> Bits:
        rows = np.asarray(points)
        if rows.ndim != 2:
            raise ValueError(f"points must be an (m, n) array, but its shape is {rows.shape}")
        m, n = rows.shape
        if n < self._width:
            raise self._too_short(n)
        if m == 1 and len(self._monomials) <= _LOOP_MONOMIALS and rows.dtype is _UINT8:
            return np.array([_by_loop(self._monomials, rows[0].data)], np.uint8)
        if m * self._factors <= _UNPACKED_ENTRIES:
            return self._by_columns(self._columns(rows), ones=1)
        if self._is_dense:
            return self._by_table(rows)
        return self._by_packed_columns(rows)

    @property
    def _is_dense(self) -> bool:
        """Whether a table over the variables that occur takes no longer to make than the matrices."""
        count = len(self._variables)
        return count <= _TABLE_VARIABLES and self._factors > max(_DENSE_FACTORS, 2**count // _ENTRIES_A_FACTOR)

    def _by_table(self, rows: Bits) -> Bits:
        entries = np.zeros(len(rows), np.int32)
        for column in self._columns(rows)[::-1]:
            entries += entries
            entries += column
        return (self._table.take(entries >> 3) >> (entries & 7) & 1).astype(np.uint8)

    def _by_columns(self, columns: Bits, ones: int) -> Bits:
        """Evaluate bit by bit. `columns` has a row for each variable, and `ones` marks the bits in use."""
        values: Bits | None = None
        for factors in self._matrices:
            part: Bits = _parity(_all(columns.take(factors, 0)))
            values = part if values is None else values ^ part
        if values is None:
            values = np.zeros(columns.shape[1], np.uint8)
        return values ^ np.uint8(ones) if self._has_constant else values

    def _by_packed_columns(self, rows: Bits) -> Bits:
        step = min(_ROWS_AT_ONCE, math.ceil(_BITS_AT_ONCE / self._factors))
        values = np.empty(len(rows), np.uint8)
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            if self._can_fold(some):
                # Picking columns is the slow step, so first lay eight slabs of rows into the bits of one.
                folded = _parity(some.reshape(8, -1, some.shape[1]) * _BIT_OF_SLAB[..., None])
                packed = self._by_columns(folded.T[self._variables], ones=0xFF)
                values[start : start + step] = np.minimum(packed & _BIT_OF_SLAB, 1).ravel()
            else:
                packed = self._by_columns(np.packbits(self._columns(some), 1), ones=0xFF)
                values[start : start + step] = np.unpackbits(packed, count=len(some))
        return values

    def _can_fold(self, rows: Bits) -> bool:
        """Folding reads every entry, so a good share of them must be needed, and all must be bits."""
        m, n = rows.shape
        is_dense = rows.dtype is _UINT8 and rows.flags.c_contiguous and n <= _FOLDED_WIDTH * len(self._variables)
        return is_dense and m % 8 == 0 and rows.max() <= 1

    def _columns(self, rows: Bits) -> Bits:
        columns: Bits = rows.T[self._variables]
        if columns.dtype is not _UINT8:
            is_one = columns == 1
            if (columns != is_one).any():
                raise ValueError(_NOT_BITS)
            columns = is_one.view(np.uint8)
        elif columns.size and columns.item(columns.argmax()) > 1:  # max() takes far longer to start
            raise ValueError(_NOT_BITS)
        return columns

    @cached_property
    def _matrices(self) -> list[Indices]:
        return [matrix.T.copy() for matrix in matrices(self._monomials, self._variables)]

    @cached_property
    def _table(self) -> Bits:
        """Eight values to a byte."""
        table = to_table(self._monomials, self._variables.tolist())
        return np.frombuffer(table.to_bytes(1 << len(self._variables) - 3, "little"), np.uint8)

    @cached_property
    def _masks(self) -> list[int]:
        return [sum(1 << i for i in monomial) for monomial in self._monomials]

    @cached_property
    def _places(self) -> tuple[Indices, Bits]:
        column = self._variables[:, None]
        return column >> 3, (column & 7).astype(np.uint8)

    def _too_short(self, length: int) -> ValueError:
        return ValueError(f"x{self._width - 1} needs points of length {self._width} or more, not {length}")


def _by_loop(monomials: Iterable[Monomial], point: Sequence[int] | Bits) -> int:
    value = 0
    for monomial in monomials:
        for i in monomial:
            if point[i] != 1:
                if point[i] != 0:
                    raise ValueError(_NOT_BITS)
                break
        else:
            value ^= 1
    return value
