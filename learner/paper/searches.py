"""The loops that ask a box, each done in batches. A batch may ask past a hit, but never past the loop's count."""

from collections.abc import Callable, Iterator

import numpy as np

from learner.boxes import Box
from learner.paper.buckets import first_ones, size
from learner.paper.views import Restricted, on_ones
from learner.points import Bits, from_row, growing_batches, support
from learner.randomness import Chance, Source

# The sizes of the batches in which to ask so many points of such a length.
Pace = Callable[[int, int], Iterator[int]]


def value(f: Box, a: Bits) -> int:
    return int(f.ask_many(a[None])[0])


def three_values(f: Box, a: Bits, b: Bits, c: Bits) -> tuple[int, int, int]:
    """In one round."""
    at_a, at_b, at_c = f.ask_many(np.array([a, b, c])).tolist()
    return at_a, at_b, at_c


def ask_digits(f: Box, places: int) -> int:
    """Ask a point for each place, where xi is that binary digit of 2(i + 1). The answers are the result's digits."""
    codes = 2 * np.arange(1, f.n + 1)
    return from_row(f.ask_many(np.array([(codes >> place & 1).astype(np.uint8) for place in range(places)])))


def find_one(f: Box, draws: int, p: Chance, source: Source, pace: Pace = growing_batches) -> Bits | None:
    """A point where f is 1, or None if f is 0 at each of `draws` independent points of density p.

    Of a view g(a∗x), only the bits where a is 1 are drawn, and the others are left at 0.
    """
    box = on_ones(f.beneath, f.a) if isinstance(f, Restricted) else f
    for batch in pace(draws, box.n):
        points = source.bits(p, batch, box.n)
        answers = box.ask_many(points)
        if answers[first := answers.argmax()]:
            point: Bits = points[first]
            if isinstance(f, Restricted):
                point = f.a.copy()
                point[f.a.view(np.bool_)] = points[first]
            return point
    return None


def ones_among(f: Box, draws: int, source: Source, pace: Pace = growing_batches) -> Iterator[Bits]:
    """The points where f is 1, in order, among `draws` uniform ones."""
    for batch in pace(draws, f.n):
        points = source.bits(1 / 2, batch, f.n)
        yield from points[f.ask_many(points) == 1]


def bisect(f: Box, a: Bits, at_a: int, members: Bits) -> int:
    """One of `members` that f depends on, given that setting them all to 1 changes it from f(a) = `at_a`."""
    while size(members) > 1:
        half = first_ones(members, size(members) // 2)
        at_half = value(f, a | half)
        if at_half == at_a:
            a, members = a | half, members ^ half
        else:
            members = half
    return support(members)[0]
