"""A box on a subcube: its coefficients, read off its values, and Lemma 2's way down to a monomial."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from learner.boxes import Box
from learner.points import Bits, batch_limit, subsets, support
from learner.polynomial import Monomial

Ask = Callable[[Bits], Bits | list[int]]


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


def step_down(g: Ask, point: Bits, *, window: int, depth: int) -> Bits | None:
    """A point where g is 1 that lacks 1 to `depth` of the first `window` ones of this one, and as few as it can."""
    for points in flipped(point, subsets(support(point)[:window], 1, depth), first=1):
        if len(hits := np.flatnonzero(g(points))):
            lower: Bits = points[hits[0]]
            return lower
    return None


def descend(g: Ask, point: Bits, *, window: int, depth: int) -> Bits:
    """Step down from a point where g is 1, for as long as there is a step."""
    while (lower := step_down(g, point, window=window, depth=depth)) is not None:
        point = lower
    return point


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
