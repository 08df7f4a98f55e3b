"""Multiplication: pair by pair when small, on truth tables when dense, and else on arrays of indices."""

import math
from collections.abc import Iterator
from itertools import chain, product

import numpy as np

from learner.polynomial.monomials import Indices, Monomial, Terms, cancel, matrices, variables_of
from learner.polynomial.tables import from_table, to_table

_FEW_PAIRS = 200
_TABLE_ENTRIES_PER_PAIR = 32
_PAIRS_AT_ONCE = 65_536  # so that memory follows the size of the result, however much cancels


def multiply(left: Terms, right: Terms) -> Terms:
    pairs = len(left) * len(right)
    if pairs <= _FEW_PAIRS:
        return _by_pairs(left, right)
    variables = variables_of(chain(left, right))
    if 1 << len(variables) <= _TABLE_ENTRIES_PER_PAIR * pairs:
        return _by_tables(left, right, variables)
    return _by_arrays(left, right, variables)


def _by_pairs(left: Terms, right: Terms) -> Terms:
    return cancel([tuple(sorted({*first, *second})) for first in left for second in right])


def _by_tables(left: Terms, right: Terms, variables: tuple[int, ...]) -> Terms:
    return from_table(to_table(left, variables) & to_table(right, variables), variables)


def _by_arrays(left: Terms, right: Terms, variables: tuple[int, ...]) -> Terms:
    indices = np.array(variables)
    # The matrices leave out the monomial 1, so its products are listed apart.
    by_one = chain(right if () in left else (), filter(None, left) if () in right else ())
    batches = (
        batch
        for firsts, seconds in product(matrices(left, indices), matrices(right, indices))
        for some in _slices(firsts, math.ceil(_PAIRS_AT_ONCE / len(seconds)))
        for batch in _unions(some, seconds, variables)
    )
    return cancel(chain(by_one, chain.from_iterable(batches)))


def _slices(rows: Indices, step: int) -> Iterator[Indices]:
    return (rows[start : start + step] for start in range(0, len(rows), step))


def _unions(first: Indices, second: Indices, variables: tuple[int, ...]) -> Iterator[Iterator[Monomial]]:
    """The union of each row of `first` with each row of `second`, one size at a time."""
    rows = np.hstack((first.repeat(len(second), 0), np.tile(second, (len(first), 1))), dtype=np.int32)
    rows.sort()
    # Rows are short, so NumPy is far faster on all of them as one line than along each.
    is_new = np.empty(rows.shape, bool)
    np.not_equal(rows.ravel()[1:], rows.ravel()[:-1], out=is_new.ravel()[1:])
    is_new[:, 0] = True
    sizes = np.einsum("ij->i", is_new, dtype=np.intc)
    names = np.array(variables, object)  # so that all monomials share one int object for each variable
    for size in np.bincount(sizes).nonzero()[0].tolist():
        chosen = (sizes == size).nonzero()[0]
        places = rows.take(chosen, 0)[is_new.take(chosen, 0)]
        # As a list, all these would be walked by the garbage collector while the tuples are made.
        yield zip(*[iter(names.take(places))] * size, strict=True)
