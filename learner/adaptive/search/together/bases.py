"""The points from which bundles may be opened: where to draw them, and which are likely to satisfy one monomial."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from learner.adaptive.search.portable import Floats, exps, log, logs, power
from learner.adaptive.search.together.bundle import size
from learner.adaptive.search.together.loads import DEGREES, FEW_OUTPUTS, fit, load
from learner.adaptive.search.together.sheet import Sheet
from learner.points import Bits, to_rows
from learner.polynomial.monomials import Indices
from learner.randomness import Source
from learner.task import Task

_MOST_KEPT = 4096


@dataclass(frozen=True)
class Wave:
    """The bases to open, each with the degree expected below it; how many were `wanted`; and fresh ones to ask."""

    chosen: list[tuple[Indices, float]]
    wanted: int
    densities: Floats


class Bases:
    """`sizes` has the sizes of the last few monomials of each output, and is the caller's to fill."""

    def __init__(self, sheet: Sheet, task: Task, source: Source) -> None:
        self._sheet = sheet
        self._task = task
        self._source = source
        self._unopened: dict[int, Indices] = {}  # their ones, by their place on the sheet
        self._random: deque[tuple[range, list[int]]] = deque(maxlen=2)  # the places and weights of recent ones
        self.sizes: list[deque[float]] = [deque(maxlen=6) for _ in sheet.found]

    def survey(self) -> Floats:
        """The densities of the first bases, which know nothing."""
        steps = 48 + min(self._task.round_cost // 2, 400, self._sheet.room // 4)
        sparse = exps(np.linspace(log(1 / self._sheet.n), log(0.25), steps // 2))
        return np.concatenate([sparse, np.linspace(0.25, 0.95, steps)])

    def add(self, place: int, random: Sequence[Bits], others: Sequence[Bits]) -> None:
        """Take note of bases that stand on the sheet from this place on."""
        ones = [point.nonzero()[0] for point in (*random, *others)]
        self._unopened = dict(list(self._unopened.items())[-min(_MOST_KEPT, 8 * len(ones)) :])
        self._unopened.update(enumerate(ones, place))
        self._random.append((range(place, place + len(random)), list(map(len, ones[: len(random)]))))

    def plan(self, live: Sequence[int], opened: int) -> Wave:
        counts, degrees = self._fit(live)
        wanted = self._wanted(median(counts.tolist()), median(degrees.tolist()), opened)
        return Wave(self._best(live, counts, degrees, wanted), wanted, self._densities(counts, degrees, wanted))

    def _fit(self, live: Sequence[int]) -> tuple[Floats, Floats]:
        """For each output, how many monomials are left and how large they are."""
        n, promised = self._sheet.n, self._task.degree
        places, weights = (np.concatenate(column) for column in zip(*self._random, strict=True))
        degrees = DEGREES[max(1, min(n, promised or n)) >= DEGREES]
        expected = [sum(sizes) / len(sizes) if (sizes := self.sizes[j]) else promised or 0 for j in live]
        guesses = np.array(expected, float)[:, None]
        doubts = np.minimum(8 * abs(logs(degrees / np.maximum(guesses, 1))), 4) * (guesses > 0) + 0.3 * logs(degrees)
        return fit((weights + 0.01) / n, self._values(live, places), degrees, doubts)

    def _wanted(self, left: float, degree: float, opened: int) -> int:
        """A larger wave finds more monomials twice, and a smaller one takes more rounds."""
        task = self._task
        points = size(int(task.n * power(0.5 / left, 1 / degree)) + 1, degree, task.noise)
        balanced = max(0.15 * left, opened / 32, 1.5 * math.sqrt(2 * task.round_cost * left / points), 2)
        # The first estimates are rough, so the first waves are small.
        early = 16 + 2 * opened + 4 * task.round_cost / points
        return math.ceil(min(balanced, 3 * left + 4, early, 1 + self._sheet.room / (4 * points)))

    def _best(self, live: Sequence[int], counts: Floats, degrees: Floats, wanted: int) -> list[tuple[Indices, float]]:
        places = np.array(list(self._unopened), np.intp)
        weights = np.array([len(ones) for ones in self._unopened.values()])
        loads = np.clip(load(counts[:, None], degrees[:, None], (weights + 0.01) / self._sheet.n), 0.01, 30)
        up, down = exps(loads), exps(-loads)
        # The chance that a base satisfies one monomial. One that satisfies two is of use later, if at all.
        later = 1e-3 if len(live) < FEW_OUTPUTS else 0.3
        chances = np.where(self._values(live, places), 2 * loads / (up - down), later * loads * loads / (up + down))
        values = np.add.reduce(chances)
        best = (-values).argsort(kind="stable")[:wanted]
        return [
            (self._unopened.pop(places.item(base)), float(np.add.reduce(chances[:, base] * degrees) / values[base]))
            for base in best[values[best] >= 0.6 * values.max()].tolist()
        ]

    def _densities(self, counts: Floats, degrees: Floats, wanted: int) -> Floats:
        """From what suits now to what will suit once this wave has been peeled."""
        # Few outputs can pick the light hits from many bases. For many outputs, every base is a hit of some.
        spare, lowest = (6, 0.3) if len(counts) < FEW_OUTPUTS else (3, 0.8)
        turns = np.array(self._source.below(len(counts), 12 + spare * wanted))
        highest = 2 * lowest + 0.6 * exps(np.minimum(wanted / counts[turns], 3))
        loads = lowest * exps(np.linspace(0, 1, len(turns)) * logs(highest / lowest))
        densities = exps(logs(np.minimum(loads / counts[turns], 0.6)) / degrees[turns])
        # The last few see whether anything is left, however large.
        return np.concatenate([densities, [0.5, 0.7, 0.8, 0.9, 0.95, 0.98]])

    def _values(self, outputs: Sequence[int], places: Indices) -> Bits:
        return to_rows([self._sheet.errors[j] for j in outputs], self._sheet.count)[:, places]
