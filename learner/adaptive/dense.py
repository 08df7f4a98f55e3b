"""Two ways with a box that is not sparse: read all of it, or read the few variables that random points feel."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.noise import lead_needed
from learner.adaptive.promises import disproof_by_table
from learner.adaptive.stop import foreseen_test
from learner.boxes import Box
from learner.boxes.repeats import FEWEST_REPEATS
from learner.errors import RunError
from learner.paper.searches import bisect, value
from learner.paper.views import View, freed
from learner.points import Bits, batch_limit, cube, from_row, to_rows
from learner.polynomial import Monomial, Polynomial
from learner.polynomial.tables import from_table
from learner.randomness import Source
from learner.task import Task

# Past this, the polynomial of a dense table takes gigabytes, so a run turns to one only if it is told to.
MOST_TABLE_VARIABLES = 22
_MOST_FELT = 12
_SCREENING_POINTS = 32
# Asked twice, so many points show a noise of 1% in over 99 runs of 100.
_NOISE_SAMPLE = 256


def table_cost(f: Memory) -> int:
    noise = f.task.noise
    # A point is asked until the last of its outputs is settled.
    each = (
        lead_needed(noise, 1e-3, f.outputs << f.n) / (1 - 2 * noise) * (1 + 2 * noise * (f.outputs > 1)) if noise else 1
    )
    return int(2**f.n * each)


class WholeTable:
    """A search that asks every point."""

    def __init__(self, f: Memory, task: Task, found: list[set[Monomial]]) -> None:
        self._f, self._task, self._found = f, task, found

    def propose(self) -> list[Polynomial | RunError]:
        f, step = self._f, batch_limit(self._f.n + self._f.outputs)
        if f.questions < _NOISE_SAMPLE < (1 << f.n) // 8 and not (f.task.noise or f.is_trusted):
            f.settle(first := cube(f.n, 0, min(_NOISE_SAMPLE, step)))
            f.doubt(first)  # noise should show before a large table is paid for
        table = np.concatenate([f.settle(cube(f.n, start, step)) for start in range(0, 1 << f.n, step)])
        entries: list[Polynomial | RunError] = []
        for values, found in zip(table.T, self._found, strict=True):
            h = Polynomial.from_truth_table(values)
            found.clear()
            found.update(h.monomials)
            entries.append(disproof_by_table(values, h, self._task) or h)
        is_swept = foreseen_test(self._task, max(map(len, self._found)), 1).sweeps > 0
        if not (f.task.noise or f.is_trusted or is_swept) and (suspects := _likeliest_glitches(table, f.n)):
            f.doubt(to_rows(suspects, f.n))  # random points would not meet a glitch
        return entries

    def correct(self, points: Bits) -> None:
        """The memory has the right answers there by now."""


def _likeliest_glitches(table: Bits, n: int) -> list[int]:
    """The points at which the other answer would save most monomials. It toggles all those above its point."""
    savings = np.zeros(len(table), np.int32)
    for values in table.T:
        coefficients = values.copy()
        for j in range(n):
            halves = coefficients.reshape(-1, 2, 1 << j)
            halves[:, 1] ^= halves[:, 0]
        saved = 2 * coefficients.astype(np.int32) - 1
        for j in range(n):
            sums = saved.reshape(-1, 2, 1 << j)
            sums[:, 0] += sums[:, 1]
        np.maximum(savings, saved, out=savings)
    points = np.flatnonzero(savings)
    likeliest = points[np.argsort(-savings[points], kind="stable")]
    return list(map(int, likeliest[: max(FEWEST_REPEATS, len(table) >> 8)]))


class FewVariables:
    """Hypotheses from uniform points alone, which are blind to a dense part that is rarely 1, such as x == 0."""

    def __init__(self, f: Memory, source: Source) -> None:
        self._f, self._source = f, source
        self._counterexamples: dict[int, list[Bits]] = {}
        self._felt: dict[int, list[int]] = {}

    def correct(self, column: int, point: Bits) -> None:
        self._counterexamples.setdefault(column, []).append(point)

    def candidates(self, column: int, found: Collection[Monomial]) -> Iterator[Polynomial]:
        """Those that agree with the box at all the points that have been tried on this output."""
        f = self._f.output(column, settled=True)
        points = np.array([*self._shared[1:], *self._counterexamples.get(column, ())])
        answers = f.ask_many(points)
        if np.array_equal((so_far := Polynomial(found)).evaluate(points), answers):
            yield so_far
        base, felt = self._shared[0], self._felt.setdefault(column, [])
        while len(felt) <= _MOST_FELT:
            few = freed(f, base, felt)
            # A large table is worth more trials, before it is read.
            further = self._shared_further[: (1 << len(felt)) // 8]
            batches = chain(np.array_split(points, 4), np.array_split(further, len(further) // 32 + 1))
            misses = (some[few.ask_many(some[:, felt]) != f.ask_many(some)] for some in batches if len(some))
            if (point := next(chain.from_iterable(misses), None)) is None:
                yield Polynomial(from_table(from_row(few.ask_many(cube(len(felt)))), felt))
                return
            near = base.copy()
            near[felt] = point[felt]
            felt.append(_variable_between(f, near, point))
            felt.sort()

    @cached_property
    def _shared(self) -> Bits:
        """A point at which to fix the other variables, and points to try hypotheses on."""
        return self._source.bits(1 / 2, 1 + _SCREENING_POINTS, self._f.n)

    @cached_property
    def _shared_further(self) -> Bits:
        return self._source.bits(1 / 2, (1 << _MOST_FELT) // 8, self._f.n)


def _variable_between(f: Box, start: Bits, end: Bits) -> int:
    """A variable that f depends on, given that it differs at two points."""
    moved = View(f.n, lambda flips: f.ask_many(flips ^ start))
    return bisect(moved, np.zeros(f.n, np.uint8), value(f, start), start ^ end)
