"""Random points as ints. Uniform ones are drawn in batches, and ANDs and ORs of them give any other density."""

import math
from collections.abc import Iterator

from learner.points import from_rows
from learner.randomness import Source

_POINTS_AT_ONCE, _BITS_AT_ONCE = 128, 1 << 17


class Draws:
    def __init__(self, n: int, source: Source) -> None:
        self._uniform = _uniform_points(n, source)

    def point(self, numerator: int, places: int) -> int:
        """Each variable is 1 with probability numerator / 2^places, which is below 1."""
        point = 0
        for digit, uniform in zip(f"{numerator:0{places}b}".rstrip("0")[::-1], self._uniform, strict=False):
            point = point | uniform if digit == "1" else point & uniform
        return point

    def near(self, density: float, size: float) -> int:
        """To as few places as leave the chance of satisfying a monomial of this size right within a sixteenth."""
        places = math.frexp(8 * (size + 1) / density)[1]
        return self.point(min(round(math.ldexp(density, places)), (1 << places) - 1), places)


def _uniform_points(n: int, source: Source) -> Iterator[int]:
    while True:
        yield from from_rows(source.bits(1 / 2, min(1 + _BITS_AT_ONCE // n, _POINTS_AT_ONCE), n))
