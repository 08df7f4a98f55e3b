"""Where a monomial's variables are likely to lie among the ones of a hit.

The candidates are laid along a line in a fixed order, each as long as its weight, and the line is cut into equal
*cells*. A monomial of k variables is taken to be any k cells alike. So the work does not grow with the candidates.
"""

import math
from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

import numpy as np

from learner.adaptive.search.portable import Floats

_CELLS = 32
# A monomial of no expected size has its variables at an unknown rate, of about so many on the line.
_USUAL_RATE = 16


class Posterior:
    """Where the next variable lies, given those that have been kept. The position `count` stands for none.

    `chances` are by size, and `other` is that of any other size. Masses are cumulative, and rise to 0.
    """

    def __init__(self, weights: Floats, chances: list[float], other: float) -> None:
        self.count = count = len(weights)
        self._cells = cells = min(count, max(_CELLS, 2 * len(chances)))
        # Where each position begins. That for no more variables has one more cell to itself.
        self._line = line = np.zeros(count + 2)
        np.add.accumulate(weights, 0, None, line[1:-1])
        line *= cells / line.item(count)
        line[-1] = cells + 1
        self._lay_out(line)
        sets, unexpected, larger = _shape(cells, min(len(chances) - 1, cells))
        self._scales = [-chance / number for chance, number in zip(chances, sets, strict=False)]
        # Entry c of row k is for the monomials that have k given cells, and any others among the last c.
        last = self._scales[-1]
        self._rows = [row := [last - other * mass for mass in larger]]
        for size in range(len(sets) - 2, -1, -1):
            self._rows.append(row := [*accumulate(row[:-1], initial=self._scales[size] - other * unexpected[size])])
        self._rows.reverse()
        self._row = [*reversed(row), 0.0]
        self._kept = self._start = 0
        self._mass = row[-1]

    def find_next(self, holds: Callable[[int], int], held: int, tails: Callable[[int], int]) -> int:
        """The position of the next variable, by questions that halve its mass.

        It is at a cut or later just if g `holds` at the point `held | tails(cut)`.
        """
        row, places, borders = self._row, self._places, self._borders
        low, high = self._start, self.count + 1
        from_low, from_high = self._mass, 0.0
        while high - low > 2:
            middle = 0.5 * (from_low + from_high)
            cell = bisect(row, middle)
            above = row[cell]
            cut = bisect(borders, 2 * (cell - (above - middle) / (above - row[cell - 1])), low + 1, high - 1)
            place = places[cut]
            cell = int(place)
            mass = row[cell]
            mass += (place - cell) * (row[cell + 1] - mass)
            if holds(held | tails(cut)):
                low, from_low = cut, mass
            else:
                high, from_high = cut, mass
        return low + holds(held | tails(low + 1)) if high - low == 2 else low

    def chances(self) -> Floats:
        """Of each position that is still open."""
        row, places = np.array([*self._row, 0]), np.asarray(self._places)[self._start :]
        cells = places.astype(np.intp)
        masses = row[cells] + (places - cells) * (row[1:] - row[:-1])[cells]
        chances: Floats = (masses[:-1] - masses[1:]) / self._mass
        return chances

    def chance_of_one_more(self) -> float:
        """The chance that exactly one variable remains."""
        if self._kept + 1 >= len(self._scales):
            return 0
        return self._scales[self._kept + 1] * (self._cells - self._places[self._start]) / self._mass

    def keep(self, position: int) -> None:
        """The next variable is the candidate at this position."""
        self._kept += 1
        self._start = position + 1
        if self._kept < len(self._rows):
            self._row = row = [*reversed(self._rows[self._kept]), 0.0]
            cell = int(place := self._places[self._start])
            self._mass = row[cell] + (place - cell) * (row[cell + 1] - row[cell])
        else:
            self._go_by_the_rate()

    def _go_by_the_rate(self) -> None:
        """Past the expected sizes the gaps may be far shorter than a cell. So each position is placed by its mass."""
        passed = self._line.item(self._start)
        gap = (passed + self._cells / _USUAL_RATE) / (self._kept + 1)
        spans = 1 + (self._line[self._start :] - passed) / (3 * gap)
        places = np.zeros(self.count + 2)
        places[self._start :] = (1 - 1e-9) * (1 - 1 / (spans * spans * spans))  # the end keeps some mass
        places[-1] = 1
        self._lay_out(places)
        self._row, self._mass = [-1.0, 0.0], -1.0

    def _lay_out(self, places: Floats) -> None:
        self._places = places.data
        self._borders = (places[:-1] + places[1:]).data  # twice the points at which the nearest place changes


@lru_cache(maxsize=1 << 10)
def _shape(cells: int, largest: int) -> tuple[list[float], list[float], list[float]]:
    """For each size, the number of sets and the mass of one at the unknown rate. And that model's last row."""

    def at_unknown_rate(last: int) -> list[float]:
        passed = cells - last + cells / _USUAL_RATE
        masses = [cells / _USUAL_RATE / passed]
        for size in range(1, largest + 1):
            masses.append(masses[-1] * size / passed)
        return masses

    sets = [float(math.comb(cells, size)) for size in range(largest + 1)]
    return sets, at_unknown_rate(0), [at_unknown_rate(last)[-1] for last in range(cells + 1)]
