"""A box on a subcube: its coefficients, read off its values, and Lemma 2's way down to a monomial."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice

import numpy as np

from learner.boxes import Box
from learner.points import Bits, batch_limit, subsets, support
from learner.polynomial import Monomial

ValuesAt = Callable[[Bits], Bits | list[int]]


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


def step_down(g: ValuesAt, point: Bits, *, window: int, depth: int) -> Bits | None:
    """A point where g is 1 that lacks 1 to `depth` of the first `window` ones of this one, and as few as it can."""
    for points in flipped(point, subsets(support(point)[:window], 1, depth), first=1):
        if len(hits := np.flatnonzero(g(points))):
            lower: Bits = points[hits[0]]
            return lower
    return None


def descend(g: ValuesAt, point: Bits, *, window: int, depth: int) -> Bits:
    """Step down from a point where g is 1, for as long as there is a step."""
    while (lower := step_down(g, point, window=window, depth=depth)) is not None:
        point = lower
    return point


def coefficients(f: Box, base: Bits, family: Sequence[Monomial]) -> list[Monomial]:
    """Which sets of a family are monomials of f, once all other variables are fixed as in `base`.

    The family must hold every subset of its members, and `base` must be 0 on them.
    """
    values = np.concatenate([f.ask_many(points) for points in flipped(base, family)])
    # For each member and each of its variables: the member, that variable, and the member without it.
    place = {member: row for row, member in enumerate(family)}.__getitem__
    members = np.repeat(np.arange(len(family)), list(map(len, family)))
    variables = np.fromiter(chain.from_iterable(map(reversed, family)), np.intp)
    smaller = chain.from_iterable(combinations(member, len(member) - 1) for member in family if member)
    facets = np.fromiter(map(place, smaller), np.intp)
    # The Möbius transform, one variable at a time.
    order = variables.argsort()
    for steps in np.split(order, np.flatnonzero(np.diff(variables[order])) + 1):
        values[members[steps]] ^= values[facets[steps]]
    return [family[row] for row in support(values)]
