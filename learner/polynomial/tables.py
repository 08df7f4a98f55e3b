"""Between monomials and truth tables, held as ints: bit i is the value where bit j of i is variable j."""

from collections.abc import Iterable, Sequence

from learner.points import from_row, indicator, to_row
from learner.polynomial.monomials import Monomial, Terms

MAX_TABLE_VARIABLES = 28


def to_table(monomials: Iterable[Monomial], variables: Sequence[int]) -> int:
    weight = {variable: 1 << place for place, variable in enumerate(variables)}.__getitem__
    entries = (sum(map(weight, monomial)) for monomial in monomials)
    return _moebius(from_row(indicator(entries, 1 << len(variables))), len(variables))


def from_table(table: int, variables: Sequence[int]) -> Terms:
    n = len(variables)
    entries = to_row(_moebius(table, n), 1 << n).view(bool).nonzero()[0].tolist()
    # Joining two ready-made halves is much cheaper than reading an entry bit by bit.
    half = n // 2
    low, high = _subsets(variables[:half]), _subsets(variables[half:])
    mask = len(low) - 1
    return frozenset([low[entry & mask] + high[entry >> half] for entry in entries])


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
