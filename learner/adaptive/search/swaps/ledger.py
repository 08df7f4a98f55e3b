"""The hypothesis and the points that were asked, size by size, with the residual g at each point kept current."""

from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from learner.adaptive.questions import Flags
from learner.adaptive.residual import Residual
from learner.adaptive.search.swaps.sets import MOST_VARIABLES, Keys, keys_of, no_sets, parities
from learner.points import Bits, batch_limit
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices


@dataclass
class Level:
    """`values` allow for the first `applied[k]` toggles of each size k. `keys` are sorted, and end with the largest."""

    points: Indices
    applied: list[int]
    values: Bits = field(default_factory=lambda: np.zeros(0, np.uint8))
    keys: Keys = field(default_factory=lambda: ~np.zeros(1, np.uint64))


class Ledger:
    """It leaves out monomials that are larger than any point, or have a variable that no point can have."""

    def __init__(self, g: Residual, largest: int) -> None:
        self._g = g
        self._places: dict[int, int] = {}
        self._variables = np.zeros(0, np.intp)
        self._toggled = [no_sets(size) for size in range(largest + 1)]
        self._levels = [Level(no_sets(size), [0] * (size + 1)) for size in range(largest + 1)]
        self._read = 0

    @property
    def width(self) -> int:
        return len(self._variables)

    def catch_up(self) -> None:
        """Take in what other searches have added to h."""
        places, journal = self._places, self._g.journal
        new = sorted((monomial for monomial in journal[self._read :] if len(monomial) < len(self._toggled)), key=len)
        for size, monomials in groupby(new, len):
            sets = np.array([[places.setdefault(i, len(places)) for i in each] for each in monomials], np.intp)
            self._toggled[size] = np.concatenate([self._toggled[size], sets[(sets < MOST_VARIABLES).all(1)]])
        if self.width < min(len(places), MOST_VARIABLES):
            self._variables = np.array(list(places)[:MOST_VARIABLES])
        self._read = len(journal)

    def monomials(self, size: int) -> Indices:
        _, firsts, counts = np.unique(keys_of(self._toggled[size]), return_index=True, return_counts=True)
        odd: Indices = firsts[counts % 2 == 1]
        return self._toggled[size].take(odd, 0)

    def are_new(self, keys: Keys, size: int) -> Flags:
        asked = self._levels[size].keys
        are_new: Flags = asked[asked.searchsorted(keys)] != keys
        return are_new

    def ask(self, points: Indices) -> None:
        """Distinct points that are new."""
        level = self._current(size := points.shape[1])
        step = min(batch_limit(self._g.n), self._g.f.longest_batch)
        answers = [self._g.f.ask_many(self.rows(points[i : i + step])) for i in range(0, len(points), step)]
        values = np.concatenate(answers) ^ parities(self._toggled[: size + 1], points, self.width)
        level.points, level.values = np.concatenate([level.points, points]), np.concatenate([level.values, values])
        level.keys = np.sort(
            np.concatenate([level.keys, keys_of(points)]), kind="stable"
        )  # quick, as most are in order

    def hits(self, size: int) -> Indices:
        level = self._current(size)
        return level.points[level.values.view(np.bool_)]

    def adopt_hits(self, size: int) -> list[Monomial]:
        """Add to h the monomial of each hit of a size."""
        hits, level = self.hits(size), self._levels[size]
        monomials = list(map(tuple, np.sort(self._variables[hits]).tolist()))
        self._g.toggle_many(monomials)
        self._toggled[size] = np.concatenate([self._toggled[size], hits])
        level.values[:], level.applied[size], self._read = 0, len(self._toggled[size]), len(self._g.journal)
        return monomials

    def rows(self, points: Indices) -> Bits:
        rows = np.zeros((len(points), self._g.n), np.uint8)
        rows[np.arange(len(points)), self._variables[points.T]] = 1
        return rows

    def _current(self, size: int) -> Level:
        level = self._levels[size]
        new = [sets[count:] for sets, count in zip(self._toggled, level.applied, strict=False) if count < len(sets)]
        if new and len(level.points):
            level.values ^= parities(new, level.points, self.width)
        level.applied = list(map(len, self._toggled[: size + 1]))
        return level
