"""Between monomials and truth tables, held as ints: bit i is the value where bit j of i is variable j."""

from collections.abc import Iterable, Sequence

import numpy as np

from learner.points import from_row, indicator, to_row
from learner.polynomial.monomials import Monomial, Terms

MAX_TABLE_VARIABLES = 28

_WORDS_FROM = 17  # from this many variables, NumPy's words beat one long int
_WHERE_CLEAR = [np.uint64((2**64 - 1) // (2 ** (1 << j) + 1)) for j in range(6)]  # the bits of a word with xj = 0


def to_table(monomials: Iterable[Monomial], variables: Sequence[int]) -> int:
    weight = {variable: 1 << place for place, variable in enumerate(variables)}.__getitem__
    entries = (sum(map(weight, monomial)) for monomial in monomials)
    return _moebius(from_row(indicator(entries, 1 << len(variables))), len(variables))


def from_table(table: int, variables: Sequence[int]) -> Terms:
    n = len(variables)
    entries = _coefficients(table, n)
    if len(entries) * n < 1 << n // 2:  # too few to pay for the halves
        return frozenset([tuple([v for j, v in enumerate(variables) if entry >> j & 1]) for entry in entries])
    # Joining two ready-made halves is much cheaper than reading an entry bit by bit.
    half = n // 2
    low, high = _subsets(variables[:half]), _subsets(variables[half:])
    mask = len(low) - 1
    return frozenset([low[entry & mask] + high[entry >> half] for entry in entries])


def _coefficients(table: int, n: int) -> list[int]:
    """The places at which the Möbius transform is 1."""
    if n < _WORDS_FROM:
        places = to_row(_moebius(table, n), 1 << n).view(bool).nonzero()[0]
    else:
        words = np.frombuffer(table.to_bytes(1 << n - 3, "little"), "<u8").copy()
        for j, where_clear in enumerate(_WHERE_CLEAR):
            words ^= (words & where_clear) << np.uint64(1 << j)
        for j in range(n - 6):
            halves = words.reshape(-1, 2, 1 << j)
            np.bitwise_xor(halves[:, 1], halves[:, 0], out=halves[:, 1], order="F" if j < 3 else "C")  # long loops
        used = words.nonzero()[0]
        bits = np.unpackbits(words[used].view(np.uint8), bitorder="little").view(bool).nonzero()[0]
        places = used[bits >> 6] << 6 | bits & 63
    return list(places.tolist())


def _moebius(bits: int, n: int) -> int:
    """Replace each entry by the sum of those below it. This turns coefficients into values, and back."""
    stride = 1 << n >> 1
    where_clear = (1 << stride) - 1  # the entries in which the variable of this stride is 0
    while stride:
        bits ^= (bits & where_clear) << stride
        stride >>= 1
        where_clear ^= where_clear << stride
    return bits


def _subsets(variables: Sequence[int]) -> list[Monomial]:
    subsets: list[Monomial] = [()]
    for variable in variables:
        subsets += [(*subset, variable) for subset in subsets]
    return subsets
