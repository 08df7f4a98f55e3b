"""Sets of monomials: the form in which the rest of this package holds a polynomial."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby
from operator import index
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

# The constant 1 is (). The annotation keeps a proof from taking any other tuple for a monomial.
Monomial = Annotated[tuple[int, ...], "strictly increasing indices"]
Terms = frozenset[Monomial]
Indices = NDArray[np.intp]

MAX_INDEX = 999_999_999


class WorkLimitError(ValueError):
    """An exact answer would take more than the stated amount of work."""


def to_monomial(indices: Iterable[int]) -> Monomial:
    """The product of the variables that a caller lists, in any order and with any repeats."""
    try:
        monomial = tuple(sorted(set(map(index, indices))))
    except TypeError:
        raise ValueError(f"a monomial is an iterable of integer indices, not {indices!r}") from None
    if monomial and (monomial[0] < 0 or monomial[-1] > MAX_INDEX):
        raise ValueError(f"indices run from 0 to {MAX_INDEX:,}, but a monomial has {monomial}")
    return monomial


def cancel(monomials: Iterable[Monomial]) -> Terms:
    """The monomials that occur an odd number of times."""
    odd: set[Monomial] = set()
    for monomial in monomials:
        if monomial in odd:
            odd.remove(monomial)
        else:
            odd.add(monomial)
    return frozenset(odd)


def variables_of(monomials: Iterable[Monomial]) -> tuple[int, ...]:
    return tuple(sorted(set(chain.from_iterable(monomials))))


def check_below(variables: tuple[int, ...], n: int) -> None:
    if variables and (last := variables[-1]) >= n:
        raise ValueError(f"x{last} needs n ≥ {last + 1}, but n = {n}")


def matrices(monomials: Collection[Monomial], variables: Indices) -> Iterator[Indices]:
    """The monomials other than 1 as rows of places in `variables`, for NumPy to work on.

    A short row repeats its last variable, which changes no product. Monomials of similar size share a
    matrix, so a single huge one does not pad all the others.
    """
    by_size = sorted(filter(None, monomials), key=len)
    for _, similar in groupby(by_size, lambda monomial: (len(monomial) >> 3).bit_length()):
        rows = list(similar)
        width = len(rows[-1])
        padded = chain.from_iterable(row + row[-1:] * (width - len(row)) for row in rows)
        yield variables.searchsorted(np.fromiter(padded, np.intp)).reshape(len(rows), width)
