"""The loops that ask a box, each done in batches. A batch may ask past a hit, but never past the loop's count."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from learner.boxes import Box
from learner.paper.views import Restricted, on_ones
from learner.points import Bits, growing_batches, indicator
from learner.randomness import Chance, Source

# The sizes of the batches in which to ask so many points of such a length.
Pace = Callable[[int, int], Iterator[int]]


def value(f: Box, a: Bits) -> int:
    return int(f.ask_many(a[None])[0])


def values(f: Box, *points: Bits) -> list[int]:
    """The values at several points, in one round."""
    return list(f.ask_many(np.array(points)).tolist())


def find_one(f: Box, draws: int, p: Chance, source: Source, pace: Pace = growing_batches) -> Bits | None:
    """A point where f is 1, or None if f is 0 at each of `draws` independent points of density p.

    Of a view g(a∗x), only the bits where a is 1 are drawn, and the others are left at 0.
    """
    box = on_ones(f.beneath, f.a) if isinstance(f, Restricted) else f
    for size in pace(draws, box.n):
        points = source.bits(p, size, box.n)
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
    for size in pace(draws, f.n):
        points = source.bits(1 / 2, size, f.n)
        yield from points[f.ask_many(points) == 1]


def count_ones(f: Box, draws: int, source: Source) -> int:
    """At how many of `draws` uniform points f is 1."""
    return sum(1 for _ in ones_among(f, draws, source))


def bisect(f: Box, a: Bits, at_a: int, members: Sequence[int]) -> int:
    """A member at which f changes as they are set to 1 in turn, given that setting them all changes it from f(a)."""
    same, changed = 0, len(members)
    while changed - same > 1:
        middle = (same + changed) // 2
        if value(f, a | indicator(members[:middle], f.n)) == at_a:
            same = middle
        else:
            changed = middle
    return members[same]
