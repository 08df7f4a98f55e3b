"""The coefficients of a box on a subcube, read off its values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from learner.boxes import Box
from learner.points import Bits, batch_limit
from learner.polynomial import Monomial


def flipped(base: Bits, flips: Iterable[Monomial], first: int | None = None) -> Iterator[Bits]:
    """`base` with each set of variables flipped, in full batches or in ones that double from `first`."""
    flips, limit = iter(flips), batch_limit(len(base))
    size = first or limit
    while batch := list(islice(flips, min(size, limit))):
        points = np.tile(base, (len(batch), 1))
        rows = np.repeat(np.arange(len(batch)), list(map(len, batch)))
        points[rows, np.array([variable for flip in batch for variable in flip], np.intp)] ^= 1
        yield points
        size *= 2


def coefficients(f: Box, base: Bits, family: Sequence[Monomial]) -> list[Monomial]:
    """Which sets of a family are monomials of f, once all other variables are fixed as in `base`.

    The family must hold every subset of its members, and `base` must be 0 on them.
    """
    answers = np.concatenate([f.ask_many(points) for points in flipped(base, family)])
    values = dict(zip(family, answers.tolist(), strict=True))
    holders: dict[int, list[Monomial]] = {}
    for member in family:
        for variable in member:
            holders.setdefault(variable, []).append(member)
    # The Möbius transform, one variable at a time.
    for variable, members in holders.items():
        for member in members:
            place = member.index(variable)
            values[member] ^= values[member[:place] + member[place + 1 :]]
    return [member for member in family if values[member]]
