"""The one polynomial type."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from learner.points import Bits, to_row
from learner.polynomial.evaluation import Evaluator
from learner.polynomial.monomials import Monomial, Terms, cancel, to_monomial, variables_of
from learner.polynomial.product import multiply
from learner.polynomial.tables import from_table, to_table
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
        return _wrap(cancel(map(to_monomial, monomials)))

    @staticmethod
    def parse(text: str, n: int | None = None) -> Polynomial:
        """Read `x0*x3 + x7 + 1`, or the same in another common notation. Indices must be below n, if given."""
        if not isinstance(text, str):
            raise ValueError(f"parse takes a string, not a {type(text).__name__}")
        return _wrap(parse(text, None if n is None else _checked(n)))

    @staticmethod
    def from_truth_table(values: ArrayLike | str | int, n: int | None = None) -> Polynomial:
        """Entry i is the value where bit j of i is xj: `[0, 1, 0, 0]`, `"0100"` and `"0x2"` are the same."""
        table, n = read_table(values, None if n is None else _checked(n))
        return _wrap(from_table(table, range(n)))

    @staticmethod
    def from_sympy(expression: Any) -> Polynomial:
        """Read a Boolean formula, or a polynomial whose integer coefficients are taken modulo 2."""
        from learner.polynomial.sympy_bridge import from_sympy

        return _wrap(from_sympy(expression))

    def to_sympy(self) -> Any:
        """An `Xor` of `And`s, over the symbols x0, x1, …"""
        from learner.polynomial.sympy_bridge import to_sympy

        return to_sympy(self.monomials)

    def truth_table(self, n: int) -> Bits:
        """All 2^n values: entry i is the value where bit j of i is xj."""
        check_table_size(n := _checked(n))
        if self.variables and (last := self.variables[-1]) >= n:
            raise ValueError(f"x{last} needs n ≥ {last + 1}, but n = {n}")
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

    def distance(self, other: Polynomial, *, work_limit: int = WORK_LIMIT) -> Fraction:
        """The exact share of points at which the two differ.

        That is #P-hard to find, so after `work_limit` steps it ends in a `WorkLimitError`.
        """
        if not isinstance(other, Polynomial):
            raise ValueError(f"distance takes a Polynomial, not a {type(other).__name__}")
        return weight(self.monomials ^ other.monomials, _checked(work_limit, "work_limit"))

    def __add__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, Polynomial):
            return _wrap(self.monomials ^ other.monomials)
        return self + _CONSTANTS[other] if _is_bit(other) else NotImplemented

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, Polynomial):
            return _wrap(multiply(self.monomials, other.monomials))
        return self * _CONSTANTS[other] if _is_bit(other) else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self.monomials)

    def __eq__(self, other: object) -> bool:
        return self.monomials == other.monomials if isinstance(other, Polynomial) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.monomials)

    def __str__(self) -> str:
        """Larger monomials first, and those of one size in the order of their indices."""
        ordered = sorted(sorted(self.monomials), key=len, reverse=True)
        terms = ("x" + "*x".join(map(str, monomial)) if monomial else "1" for monomial in ordered)
        return " + ".join(terms) or "0"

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


def _wrap(monomials: Terms) -> Polynomial:
    """A polynomial from monomials that are already in canonical form."""
    polynomial = _allocate(Polynomial)
    _set_monomials(polynomial, monomials)
    return polynomial


_CONSTANTS = Polynomial(), Polynomial([()])


def _is_bit(value: object) -> bool:
    return isinstance(value, int | np.integer) and value in (0, 1)


def _checked(n: int, name: str = "n") -> int:
    if not isinstance(n, int | np.integer) or n < 0:
        raise ValueError(f"{name} must be a whole number, 0 or more, not {n!r}")
    return int(n)
