"""The one polynomial type."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from learner.points import Bits, to_row
from learner.polynomial.evaluation import Evaluator
from learner.polynomial.monomials import MAX_INDEX, Monomial, Terms, cancel, check_below, to_monomial, variables_of
from learner.polynomial.product import multiply
from learner.polynomial.substitution import derivative, substitute
from learner.polynomial.tables import from_table, to_table
from learner.polynomial.text.formats import plain, write
from learner.polynomial.text.names import Names, NamesLike
from learner.polynomial.text.parser import parse
from learner.polynomial.text.truth_tables import check_table_size, read_table
from learner.polynomial.weight import WORK_LIMIT, weight


class Polynomial:
    """An immutable sum of monomials over GF(2), in which x·x = x.

    `Polynomial([(0, 3), (7,), ()])` is x0*x3 + x7 + 1. Repeated monomials cancel in pairs.
    """

    __slots__ = ("__dict__", "monomials")  # only cached properties go into the dict
    monomials: Terms

    def __new__(cls, monomials: Iterable[Iterable[int]] = ()) -> Polynomial:
        if isinstance(monomials, str | bytes) or not isinstance(monomials, Iterable):
            raise ValueError(
                f"Polynomial takes an iterable of monomials, not a {type(monomials).__name__}; "
                "Polynomial.parse reads text"
            )
        return wrap(cancel(map(to_monomial, monomials)))

    @staticmethod
    def parse(text: str, n: int | None = None, *, names: NamesLike = None, sum: bool = False) -> Polynomial:
        """Read `x0*x3 + x7 + 1`, or the same in another common notation. Indices must be below n, if given.

        `names` lists what x0, x1, … are called, as in "k0..k79, v0..v79". With `sum`, each line is a term.
        """
        return wrap(parse(text, optional_count(n), Names.of(names), "sum" if sum else "one")[0])

    def to_text(self, names: NamesLike = None, *, format: str = "text") -> str:
        """Like `str`, but with these names for x0, x1, …, or as `anf`, `c`, `verilog` or `masks`."""
        return write([self.monomials], format, Names.of(names), None)

    @staticmethod
    def from_truth_table(values: ArrayLike | str | int, n: int | None = None, *, order: str = "sage") -> Polynomial:
        """Entry i is the value where bit j of i is xj: `[0, 1, 0, 0]`, `"0100"` and `"0x2"` are the same.

        In the order `sympy`, x0 is the highest bit of i. In the order `abc`, the last entry comes first.
        """
        table = read_table(values, optional_count(n), order)
        return wrap(from_table(table.bits, range(table.n)))

    @staticmethod
    def from_sympy(expression: Any, names: NamesLike = None) -> Polynomial:
        """Read a Boolean formula, or a polynomial whose integer coefficients are taken modulo 2."""
        from learner.polynomial.sympy_bridge import from_sympy

        return wrap(from_sympy(expression, Names.of(names)))

    def to_sympy(self, names: NamesLike = None) -> Any:
        """An `Xor` of `And`s, over the symbols x0, x1, … or those named."""
        from learner.polynomial.sympy_bridge import to_sympy

        return to_sympy(self.monomials, Names.of(names))

    def truth_table(self, n: int) -> Bits:
        """All 2^n values: entry i is the value where bit j of i is xj."""
        check_table_size(n := checked_count(n))
        check_below(self.variables, n)
        return to_row(to_table(self.monomials, range(n)), 1 << n)

    @cached_property
    def degree(self) -> int:
        """The size of the largest monomial, and −1 for the zero polynomial."""
        return max(map(len, self.monomials), default=-1)

    @property
    def sparsity(self) -> int:
        return len(self.monomials)

    @cached_property
    def variables(self) -> tuple[int, ...]:
        """The indices that occur, in increasing order."""
        return variables_of(self.monomials)

    def __call__(self, point: Sequence[int] | Bits | str) -> int:
        """The value at one point: a sequence of 0 and 1, or a string such as "1101", with x0 first."""
        return self._evaluator.at_sequence(point)

    def at(self, point: int) -> int:
        """The value at the point whose bit i is xi."""
        return self._evaluator.at_int(point)

    def evaluate(self, points: ArrayLike) -> Bits:
        """The m values at the rows of an (m, n) array of 0 and 1."""
        return self._evaluator.at_rows(points)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self.monomials, self.variables)

    def substitute(self, values: Mapping[int, Polynomial | int]) -> Polynomial:
        """Put 0, 1 or a polynomial in place of each of these variables, all at once."""
        if not isinstance(values, Mapping):
            raise ValueError(f"substitute takes a dict such as {{0: 1, 3: g}}, not a {type(values).__name__}")
        images = {}
        for variable, value in values.items():
            if not isinstance(value, Polynomial) and not _is_bit(value):
                raise ValueError(f"a variable is replaced by 0, 1 or a Polynomial, not by {value!r}")
            images[_index(variable)] = (value if isinstance(value, Polynomial) else _CONSTANTS[int(value)]).monomials
        return wrap(substitute(self.monomials, images))

    def derivative(self, *variables: int) -> Polynomial:
        """The sum of f over all values of these variables: the superpoly of that cube. A repeat gives 0."""
        cube = tuple(map(_index, variables))
        return wrap(derivative(self.monomials, cube)) if len(set(cube)) == len(cube) else _CONSTANTS[0]

    def distance(self, other: Polynomial, *, work_limit: int = WORK_LIMIT) -> Fraction:
        """The exact share of points at which the two differ.

        Past degree 2 that is #P-hard to find, so after `work_limit` steps it ends in a `WorkLimitError`.
        """
        if not isinstance(other, Polynomial):
            raise ValueError(f"distance takes a Polynomial, not a {type(other).__name__}")
        return weight(self.monomials ^ other.monomials, checked_count(work_limit, "work_limit"))

    def __add__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, Polynomial):
            return wrap(self.monomials ^ other.monomials)
        return self + _CONSTANTS[int(other)] if _is_bit(other) else NotImplemented

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, Polynomial):
            return wrap(multiply(self.monomials, other.monomials))
        return self * _CONSTANTS[int(other)] if _is_bit(other) else NotImplemented

    def __or__(self, other: Polynomial | int) -> Polynomial:
        return self * other + self + other if isinstance(other, Polynomial) or _is_bit(other) else NotImplemented

    def __invert__(self) -> Polynomial:
        return wrap(self.monomials ^ {()})

    __radd__ = __xor__ = __rxor__ = __add__
    __rmul__ = __and__ = __rand__ = __mul__
    __ror__ = __or__

    def __bool__(self) -> bool:
        return bool(self.monomials)

    def __eq__(self, other: object) -> bool:
        return self.monomials == other.monomials if isinstance(other, Polynomial) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.monomials)

    def __str__(self) -> str:
        return plain(self.monomials)

    def __repr__(self) -> str:
        return f"Polynomial.parse({str(self)!r})"

    def __reduce__(self) -> tuple[type[Polynomial], tuple[list[Monomial]]]:
        return Polynomial, (sorted(self.monomials),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Polynomial is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Polynomial is immutable")


_allocate = object.__new__
_set_monomials = vars(Polynomial)["monomials"].__set__


def wrap(monomials: Terms) -> Polynomial:
    """A polynomial from monomials that are already in canonical form."""
    polynomial = _allocate(Polynomial)
    _set_monomials(polynomial, monomials)
    return polynomial


_CONSTANTS = Polynomial(), Polynomial([()])


def _is_bit(value: object) -> bool:
    return isinstance(value, int | np.integer | np.bool_) and value in (0, 1)


def _index(variable: int) -> int:
    if not isinstance(variable, int | np.integer) or not 0 <= variable <= MAX_INDEX:
        raise ValueError(f"a variable is given by its index, from 0 to {MAX_INDEX:,}, not by {variable!r}")
    return int(variable)


def checked_count(n: int, name: str = "n") -> int:
    if not isinstance(n, int | np.integer) or n < 0:
        raise ValueError(f"{name} must be a whole number, 0 or more, not {n!r}")
    return int(n)


def optional_count(n: int | None) -> int | None:
    return None if n is None else checked_count(n)
