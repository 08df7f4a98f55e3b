"""Waves of bundles, one round each. It suits monomials that share few variables.

A monomial that is found is subtracted from every bundle, and one that satisfied two then names the other.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from learner.adaptive.search.doubts import Doubts
from learner.adaptive.search.portable import Floats, exps, log, logs, power
from learner.adaptive.search.together.bundle import Bundle, size
from learner.adaptive.search.together.loads import DEGREES, fit, load
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.terms import Indices
from learner.points import Bits, indicator, to_row, to_rows
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task

# So many waves in a row may find nothing.
_BAD_WAVES = 3
_MOST_BASES = 4096


@dataclass
class Opened:
    """A bundle on the sheet, and the monomials that it has named for each output."""

    bundle: Bundle
    start: int
    named: set[tuple[int, Monomial]] = field(default_factory=set)


class Peeling:
    def __init__(self, sheet: Sheet, task: Task, source: Source) -> None:
        self._sheet = sheet
        self._task = task
        self._source = source
        self._bases: dict[int, Indices] = {}  # those not yet opened, by their place
        self._recent: deque[tuple[list[int], list[int]]] = deque(maxlen=2)  # places and weights of random bases
        self._opened: list[Opened] = []
        self._starts: list[int] = []
        self._last_wave: list[Opened] = []
        self._read_at = [0] * len(sheet.found)
        self._doubtful: dict[Monomial, None] = {}
        self._sizes: list[deque[float]] = [deque(maxlen=6) for _ in sheet.found]
        self._seen: list[set[int]] = [set() for _ in sheet.found]
        self._doubts = Doubts(sheet.f)
        self._undoubted: dict[Monomial, None] = {}
        self._worth = 0  # the queries that the monomials of this wave would have taken singly

    def waves(self, outputs: Callable[[], Sequence[int]]) -> Iterator[None]:
        """Pauses after each wave, and ends once the monomials cost more than they would singly."""
        sheet, rate = self._sheet, self._task.round_cost
        if not self._recent:
            self.survey()
        credit, doubted = math.inf, sheet.f.questions
        while credit >= 0 and (live := sheet.wrong(outputs())):
            counts, degrees = self._fit(live)
            bundles, wanted = self._choose(live, counts, degrees)
            densities = self._densities(counts, degrees, wanted)
            if sum(map(len, bundles)) + len(densities) > sheet.room:
                return
            before, self._worth = sheet.f.questions, 0
            self._ask(bundles, densities, self._below_failures(live))
            for j in outputs():
                self._peel(j)
            cost = sheet.f.questions - before + rate + 1
            # Doubts take a round of their own, so where rounds are dear they wait.
            if sheet.f.questions >= doubted + 10 * rate:
                doubted = sheet.f.questions
                self._doubts.observe(*self._undoubted)
                self._undoubted.clear()
            credit = min(credit, _BAD_WAVES * cost) + self._worth * (1 + rate) - cost
            yield

    def survey(self) -> None:
        """The first bases, of every density."""
        steps = 48 + min(self._task.round_cost // 2, 400, self._sheet.room // 4)
        sparse = exps(np.linspace(log(1 / self._sheet.n), log(0.25), steps // 2))
        self._ask([], np.concatenate([sparse, np.linspace(0.25, 0.95, steps)]), [])

    def _fit(self, outputs: Sequence[int]) -> tuple[Floats, Floats]:
        sheet, promised = self._sheet, self._task.degree
        places, weights = (np.concatenate(column) for column in zip(*self._recent, strict=True))
        degrees = DEGREES[max(1, min(sheet.n, promised or sheet.n)) >= DEGREES]
        expected = [sum(sizes) / len(sizes) if (sizes := self._sizes[j]) else promised or 0 for j in outputs]
        guesses = np.array(expected, float)[:, None]
        doubts = np.minimum(8 * abs(logs(degrees / np.maximum(guesses, 1))), 4) * (guesses > 0) + 0.3 * logs(degrees)
        return fit((weights + 0.01) / sheet.n, self._values(outputs, places), degrees, doubts)

    def _values(self, outputs: Sequence[int], places: Indices) -> Bits:
        return to_rows([self._sheet.errors[j] for j in outputs], self._sheet.count)[:, places]

    def _choose(self, live: Sequence[int], counts: Floats, degrees: Floats) -> tuple[list[Bundle], int]:
        """The bundles of the next wave, and how many it should have had."""
        task, places = self._task, np.array(list(self._bases), np.intp)
        weights = np.array([len(ones) for ones in self._bases.values()])
        loads = np.clip(load(counts[:, None], degrees[:, None], (weights + 0.01) / task.n), 0.01, 30)
        up, down = exps(loads), exps(-loads)
        # The chance that a base satisfies one monomial. One that satisfies two is of use later, if at all.
        chances = np.where(self._values(live, places), 2 * loads / (up - down), 0.3 * loads * loads / (up + down))
        values = np.add.reduce(chances)
        # A larger wave finds more monomials twice, and a smaller one takes more rounds.
        left, degree = median(counts.tolist()), median(degrees.tolist())
        points = size(int(task.n * power(0.5 / left, 1 / degree)) + 1, degree, task.noise)
        balanced = max(0.15 * left, len(self._opened) / 32, 1.5 * math.sqrt(2 * task.round_cost * left / points), 2)
        # The first estimates are rough, so the first waves are small.
        wanted = math.ceil(min(balanced, 3 * left + 4, 16 + 2 * len(self._opened) + 4 * task.round_cost / points))
        best = (-values).argsort(kind="stable")[:wanted]
        bundles = [Bundle(np.array(ones, np.intp), len(ones), task.noise, 1, self._source) for ones in self._doubtful]
        self._doubtful = {}
        for base in best[values[best] >= 0.6 * values.max(initial=0)].tolist():
            degree = float(np.add.reduce(chances[:, base] * degrees) / values[base])
            bundles.append(Bundle(self._bases.pop(places.item(base)), degree, task.noise, len(live), self._source))
        return bundles, wanted

    def _densities(self, counts: Floats, degrees: Floats, wanted: int) -> Floats:
        """Those of fresh bases: from what suits now to what will suit once this wave has been peeled."""
        count = 12 + (6 if len(counts) < 4 else 3) * wanted
        turns = np.array(self._source.below(len(counts), count))
        lowest = 0.3 if len(counts) < 4 else 0.8
        highest = 2 * lowest + 0.6 * exps(np.minimum(wanted / counts[turns], 3))
        loads = lowest * exps(np.linspace(0, 1, count) * logs(highest / lowest))
        densities = exps(logs(np.minimum(loads / counts[turns], 0.6)) / degrees[turns])
        # The last few see whether anything is left, however large.
        return np.concatenate([densities, [0.5, 0.7, 0.8, 0.9, 0.95, 0.98]])

    def _below_failures(self, live: Sequence[int]) -> list[Indices]:
        """Where monomials nest, even a light base satisfies several. What a few of its hits share satisfies fewer."""
        bases = []
        for opened in self._last_wave if len(live) < 4 else ():
            for j in live:
                hits = self._slice(j, opened)
                if hits & 1:
                    rows = opened.bundle.cleared[to_row(hits, len(opened.bundle)).view(np.bool_)]
                    for count in (1, 2, 2, 3, 3, 4, 6, 9):
                        bases.append(opened.bundle.ones[~rows[self._source.below(len(rows), count)].any(0)])
        return bases

    def _ask(self, bundles: list[Bundle], densities: Floats, derived: list[Indices]) -> None:
        sheet, n = self._sheet, self._sheet.n
        bundles.sort(key=lambda bundle: bundle.exact)
        bases = [self._source.bits(density, n) for density in densities.tolist()]
        bases += [indicator(ones, n) for ones in derived]
        unsure = sum(len(bundle) for bundle in bundles if not bundle.exact)
        place = sheet.ask(np.concatenate([*(bundle.points(n) for bundle in bundles), bases]), unsure)
        self._last_wave = []
        for bundle in bundles:
            self._last_wave.append(Opened(bundle, place))
            self._starts.append(place)
            place += len(bundle)
        self._opened += self._last_wave
        self._bases = dict(list(self._bases.items())[-min(_MOST_BASES, 8 * len(bases)) :])
        self._bases |= {place + i: base.nonzero()[0] for i, base in enumerate(bases)}
        places = list(range(place, place + len(densities)))
        self._recent.append((places, [len(self._bases[place]) for place in places]))

    def _slice(self, output: int, opened: Opened) -> int:
        return self._sheet.errors[output] >> opened.start & (1 << len(opened.bundle)) - 1

    def _peel(self, output: int) -> None:
        """Read the bundles in which an output's residual has changed, for as long as that changes it."""
        sheet = self._sheet
        starts = np.array(self._starts, np.intp)
        while len(starts) and (changes := sheet.errors[output] ^ self._read_at[output]):
            self._read_at[output] = sheet.errors[output]
            values, changed = to_rows([sheet.errors[output], changes], sheet.count)
            for index in (np.bitwise_or.reduceat(changed, starts) & values[starts]).nonzero()[0].tolist():
                if (hits := self._slice(output, self._opened[index])) & 1:
                    self._read(output, self._opened[index], hits)

    def _read(self, output: int, opened: Opened, values: int) -> None:
        bundle, promised = opened.bundle, self._task.degree
        reading = bundle.read(to_row(values, len(bundle)))
        if reading is None:
            return
        monomial = reading.monomial
        if monomial is None or (output, monomial) in opened.named:
            if not bundle.exact:
                self._doubtful[reading.candidates] = None
                self._sizes[output].append(self._apparent_size(bundle, values))
            return
        if promised is not None and len(monomial) > promised:
            return
        opened.named.add((output, monomial))
        self._sheet.toggle(output, [monomial])
        self._undoubted[monomial] = None
        self._sizes[output].append(max(len(monomial), 1))
        # Singly, a variable costs its logarithm when it is first met, and little from then on.
        new = len(set(monomial) - self._seen[output])
        worth = 3 + 2 * len(monomial) + new * max(self._sheet.n.bit_length() - 4, 0)
        self._worth += worth if monomial in self._sheet.found[output] else -worth
        self._seen[output].update(monomial)

    def _apparent_size(self, bundle: Bundle, values: int) -> float:
        return max(1, bundle.degree * log(values.bit_count() / (len(bundle) + 1)) / log(0.5))
