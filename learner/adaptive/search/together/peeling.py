"""Waves of bundles, one round each. They suit monomials that share few variables.

A monomial that is found is subtracted from every bundle, and one that satisfied two then names the other.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from learner.adaptive.search.doubts import Doubts
from learner.adaptive.search.portable import LN2, Floats, log
from learner.adaptive.search.together.bases import Bases
from learner.adaptive.search.together.bundle import Bundle
from learner.adaptive.search.together.loads import FEW_OUTPUTS
from learner.adaptive.search.together.sheet import Sheet
from learner.points import Bits, indicator, to_row, to_rows
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices
from learner.randomness import Source
from learner.task import Task

# What may be spent without finding anything: so many waves, and the rounds that a few monomials take singly.
_BAD_WAVES, _BAD_ROUNDS = 3, 200
# However dear rounds are, only so many waves in a row may leave the hypotheses no longer than they have been.
_MOST_STALLS = 6
# After so many waves, and at each doubling, some monomials above a size are each tried at some of their subsets.
_FIRST_AUDIT, _AUDITED, _SMALL, _SUBSETS = 8, 8, 6, 16
# How many pairs a bundle may clear: below any base, and below a reading that is being checked.
_FEW_PAIRS, _MOST_PAIRS = 45, 1000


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
        self._bases = Bases(sheet, task, source)
        self._is_surveyed = False
        self._opened: list[Opened] = []
        self._last_wave: list[Opened] = []
        self._read_at = [0] * len(sheet.found)  # each residual, as it was when its bundles were last read
        self._unclear: dict[Monomial, None] = {}  # the candidates of readings that need a bundle of their own
        self._followed_up: set[Monomial] = set()
        self._failures = 0.0
        self._is_wary = False
        self._doubts = Doubts(sheet.f)
        self._undoubted: dict[Monomial, None] = {}
        self._doubted_at = 0
        self._seen: list[set[int]] = [set() for _ in sheet.found]
        self._taken: set[tuple[int, Monomial]] = set()
        self._waves = 0
        self._worth = 0  # the queries that the monomials of this wave would have taken singly

    def survey(self) -> None:
        if not self._is_surveyed:
            self._is_surveyed = self._ask([], self._bases.survey(), [])
            self._doubted_at = self._sheet.f.questions

    def waves(self, outputs: Callable[[], Sequence[int]]) -> Iterator[None]:
        """Pauses after each wave, and ends once the monomials cost more than they would singly."""
        sheet, rate = self._sheet, self._task.round_cost
        self.survey()
        credit, most, stalls = math.inf, 0, 0
        while self._is_surveyed and credit >= 0 and stalls < _MOST_STALLS and (live := sheet.wrong(outputs())):
            wave = self._bases.plan(live, len(self._opened))
            bundles = [self._bundle(ones, degree, len(live), _FEW_PAIRS) for ones, degree in wave.chosen]
            before, self._worth = sheet.f.questions, 0
            if not self._ask(bundles + self._follow_ups(wave.wanted), wave.densities, self._below_failures(live)):
                return
            starts = np.array([opened.start for opened in self._opened], np.intp)
            for j in outputs():
                self._peel(j, starts)
            cost = sheet.f.questions - before + rate + 1
            credit = min(credit, _BAD_WAVES * cost + _BAD_ROUNDS * rate) + self._worth * (1 + rate) - cost
            size = sum(map(len, sheet.found))
            most, stalls = max(most, size), 0 if size > most else stalls + 1
            self._look_back(live)
            self._waves += 1
            if self._waves >= _FIRST_AUDIT and self._waves.bit_count() == 1 and self._takes_back(sheet.wrong(live)):
                return
            yield

    def _bundle(self, ones: Indices | Monomial, degree: float, outputs: int, pairs: int) -> Bundle:
        pairs = pairs if self._is_wary else -1
        return Bundle(np.array(ones, np.intp), degree, self._task.noise, outputs, pairs, self._source)

    def _follow_ups(self, wanted: int) -> list[Bundle]:
        # Many unclear readings mean that monomials nest, and there the larger ones only look like monomials.
        smallest = sorted(self._unclear, key=len)[: 2 * wanted + 4]
        self._unclear.clear()
        self._followed_up.update(smallest)
        return [self._bundle(ones, len(ones), 1, _MOST_PAIRS) for ones in smallest]

    def _below_failures(self, live: Sequence[int]) -> list[Bits]:
        """Where monomials nest, even a light base satisfies several. What a few of its hits share satisfies fewer."""
        bases = []
        for j in live if len(live) < FEW_OUTPUTS else ():
            bases.append(self._sheet.light_error(j)[0])
            for opened in self._last_wave:
                if (hits := self._hits(j, opened)) & 1:
                    rows = opened.bundle.points(self._sheet.n)[to_row(hits, len(opened.bundle)).view(np.bool_)]
                    for count in (1, 2, 2, 3, 3, 4, 6, 9):
                        bases.append(np.bitwise_and.reduce(rows[self._source.below(len(rows), count)]))
        return bases

    def _ask(self, bundles: list[Bundle], densities: Floats, derived: list[Bits]) -> bool:
        """Ask bundles and new bases in one round, if they fit."""
        sheet = self._sheet
        if sum(map(len, bundles)) + len(densities) + len(derived) > sheet.room:
            return False
        bundles.sort(key=lambda bundle: bundle.exact)
        fresh = [self._source.bits(density, sheet.n) for density in densities.tolist()]
        points = np.concatenate([*(bundle.points(sheet.n) for bundle in bundles), fresh + derived])
        if sheet.glances and bundles:
            sheet.f.settle(np.array([bundle.points(sheet.n)[0] for bundle in bundles]))  # readings rest on the bases
        once, settled = (sum(len(bundle) for bundle in bundles if bundle.exact == exact) for exact in (False, True))
        place = sheet.ask(points, once, settled, as_equations=False)
        self._last_wave = []
        for bundle in bundles:
            self._last_wave.append(Opened(bundle, place))
            place += len(bundle)
        self._opened += self._last_wave
        self._bases.add(place, fresh, derived)
        return True

    def _look_back(self, live: Sequence[int]) -> None:
        """See whether the last wave shows monomials that nest, or answers that may be wrong."""
        sheet, rate = self._sheet, self._task.round_cost
        if rate and len(live) < FEW_OUTPUTS:
            # A light base seldom satisfies three monomials unless they nest. Checking pays only if it saves rounds.
            failures = sum(any(self._hits(j, opened) & 1 for j in live) for opened in self._last_wave)
            self._failures = max(self._failures + failures - 0.3 * len(self._last_wave), 0)
            self._is_wary |= self._failures > 3
        # Doubts take a round of their own, so where rounds are dear they wait.
        if sheet.f.questions >= self._doubted_at + 5 * rate:
            self._doubted_at = sheet.f.questions
            self._doubts.observe(*self._undoubted)
            self._undoubted.clear()
        if self._worth <= 0 and not self._unclear and not sheet.glances and (stuck := sheet.wrong(live)):
            sheet.f.doubt(sheet.points(sheet.last_errors(stuck[0])[:3]))

    def _takes_back(self, live: Sequence[int]) -> bool:
        """Unions of nested monomials can pass for large ones, and breed. Unlike those, they have hits far below."""
        sheet = self._sheet
        large = sorted((j, m) for j, m in self._taken if len(m) > _SMALL and m in sheet.found[j] and j in live)
        if len(large) < _AUDITED or sheet.room < _AUDITED * _SUBSETS:
            return False
        some = large[:: len(large) // _AUDITED][:_AUDITED]
        below = [self._source.bits(1 / 2, _SUBSETS, sheet.n) & indicator(monomial, sheet.n) for _, monomial in some]
        start = sheet.ask(np.concatenate(below), as_equations=False)
        hits = (sheet.sure_errors(j) >> start + _SUBSETS * i & (1 << _SUBSETS) - 1 for i, (j, _) in enumerate(some))
        if is_misread := 3 * sum(map(bool, hits)) >= _AUDITED:
            for j, monomial in large:
                sheet.toggle(j, [monomial])
        return is_misread

    def _hits(self, output: int, opened: Opened) -> int:
        return self._sheet.errors[output] >> opened.start & (1 << len(opened.bundle)) - 1

    def _peel(self, output: int, starts: Indices) -> None:
        """Read the bundles in which an output's residual has changed, for as long as that changes it."""
        sheet = self._sheet
        while changes := sheet.errors[output] ^ self._read_at[output]:
            self._read_at[output] = sheet.errors[output]
            values, changed = to_rows([sheet.errors[output], changes], sheet.count)
            for index in (np.bitwise_or.reduceat(changed, starts) & values[starts]).nonzero()[0].tolist():
                if (hits := self._hits(output, self._opened[index])) & 1:
                    self._read(output, self._opened[index], hits)

    def _read(self, output: int, opened: Opened, hits: int) -> None:
        bundle, promised = opened.bundle, self._task.degree
        if (reading := bundle.read(hits)) is None:
            return
        monomial = reading.monomial
        if monomial is None or (output, monomial) in opened.named:
            if not bundle.exact:
                self._follow_up(reading.candidates)
                # At the degree that was expected, half of the points would have been hits.
                halvings = log((len(bundle) + 1) / hits.bit_count()) / LN2
                self._bases.sizes[output].append(max(1, bundle.degree * halvings))
        elif self._is_wary and not bundle.has_pairs and math.comb(len(monomial), 2) <= _MOST_PAIRS:
            self._follow_up(reading.candidates)
        elif promised is None or len(monomial) <= promised:
            opened.named.add((output, monomial))
            self._take(output, monomial)

    def _follow_up(self, candidates: Monomial) -> None:
        if candidates not in self._followed_up:
            self._unclear[candidates] = None

    def _take(self, output: int, monomial: Monomial) -> None:
        self._sheet.toggle(output, [monomial])
        self._undoubted[monomial] = None
        self._taken.add((output, monomial))
        self._bases.sizes[output].append(max(len(monomial), 1))
        # Singly, a variable costs its logarithm when it is first met, and little from then on.
        new = len(set(monomial) - self._seen[output])
        worth = 2 + 3 * len(monomial) // 2 + new * max(self._sheet.n.bit_length() - 4, 0)
        self._worth += worth if monomial in self._sheet.found[output] else -worth
        self._seen[output].update(monomial)
