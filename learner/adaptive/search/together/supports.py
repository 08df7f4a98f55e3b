"""Which variables each output depends on, by group testing along a random walk.

Each step flips a few random variables. If an output changes, one of them is in its support.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.search.portable import exps, log, logs
from learner.adaptive.search.together.loads import fit
from learner.adaptive.search.together.sheet import Sheet, columns_of, covered
from learner.points import Bits, to_row, to_rows
from learner.randomness import Source

FIRST_STEPS = 64
_SHORTLIST = 256

Words = NDArray[np.uint64]


@dataclass(frozen=True)
class Support:
    """`variables` in the order of their influence, least first. `unexplained` changes show that some are missing."""

    variables: tuple[int, ...]
    unexplained: int  # a bit for each step
    is_whole: bool  # whether noise can explain those


class SupportWalk:
    def __init__(self, sheet: Sheet, source: Source) -> None:
        self._sheet = sheet
        self._source = source
        self.steps = 0
        self._doubted = 0  # a bit for each step
        self._places: list[int] = []  # where each step begins on the sheet
        self._flips = [0] * sheet.n
        self._words = _words(self._flips, 0)
        self._changes = [0] * sheet.f.outputs
        self._unsure = [0] * sheet.f.outputs
        # For each output, the sum of the influences of its variables: between half and all of their number, or so.
        self.influences = np.zeros(sheet.f.outputs)

    def survey(self, others: Bits) -> None:
        """The first steps, which flip at all rates."""
        n = self._sheet.n
        rates = exps(np.linspace(log(1 / n), log(1 / 4), FIRST_STEPS))
        flips = np.array([self._source.bits(rate, n) for rate in rates.tolist()])
        self._take(flips, others)
        changes = to_rows(self._changes, self.steps)
        self.influences = fit((flips.sum(1) + 0.01) / n, changes, np.ones(1), np.zeros((1, 1)))[0]

    def extend(self, steps: int, width: float, others: Bits) -> None:
        """Steps that suit a support of this width, and some other points in the same round."""
        n = self._sheet.n
        self._take(self._source.bits(min(1 / 4, max(0.9 / width, 1 / n)), steps, n), others)

    def focus(self, steps: int, supports: Sequence[Support], at_once: int) -> None:
        """Steps that each hold a few supports still, and flip many other variables to find what those lack."""
        flips = self._source.bits(1 / 4, steps, self._sheet.n)
        for step in flips:
            for turn in self._source.below(len(supports), at_once):
                step[list(supports[turn].variables)] = 0
        self._take(flips, flips[:0])

    def _take(self, flips: Bits, others: Bits) -> None:
        sheet, mask = self._sheet, (1 << len(flips)) - 1
        path = np.bitwise_xor.accumulate(np.concatenate([self._source.bits(0.5, 1, sheet.n), flips]))
        start = sheet.ask(np.concatenate([path, others]))
        for j, answers in enumerate(sheet.answers):
            self._changes[j] |= ((answers ^ answers >> 1) >> start & mask) << self.steps
        for j, unsure in enumerate(sheet.unsure):
            self._unsure[j] |= ((unsure | unsure >> 1) >> start & mask) << self.steps
        self._flips = [old | new << self.steps for old, new in zip(self._flips, columns_of(flips), strict=True)]
        self.steps += len(flips)
        self._places += range(start, start + len(flips))
        self._words = _words(self._flips, self.steps)

    def support(self, output: int) -> Support:
        """A few variables that explain the changes. Each is judged on the steps that flip none of the others."""
        everywhere = (1 << self.steps) - 1 & ~self._unsure[output]
        changes = self._changes[output] & everywhere
        chosen: list[int] = []
        candidates, words = np.arange(self._sheet.n), self._words
        untouched, least = everywhere, log(self._sheet.n) - 2
        while changes & untouched:
            evidence = self._evidence(words, untouched, changes & untouched)
            best = evidence.max()
            if best < least and words is self._words:
                break
            if best < least:
                candidates, words = np.arange(self._sheet.n), self._words
                continue
            for variable in candidates[evidence >= max(least, min(best, max(0.6 * best, least + 3)))][:64].tolist():
                if self._flips[variable] & changes & untouched:
                    chosen.append(variable)
                    untouched &= ~self._flips[variable]
            if len(candidates) > 2 * _SHORTLIST:
                shortlist = (-evidence).argsort(kind="stable")[:_SHORTLIST]
                candidates, words = candidates[shortlist], words[shortlist]
        is_whole = (changes & untouched).bit_count() <= (4 if self._sheet.glances else 0)
        return Support(self._needed(chosen, changes), changes & untouched, is_whole)

    def doubt(self, supports: Sequence[Support]) -> None:
        """Ask again around the step that most outputs cannot explain, as one garbled answer would have it."""
        step = int(to_rows([support.unexplained for support in supports], self.steps).sum(0).argmax())
        if 4 * sum(support.unexplained >> step & 1 for support in supports) > len(supports) > 8:
            self._sheet.f.doubt(self._sheet.points([self._places[step], self._places[step] + 1]))

    def doubt_last_changes(self, supports: Sequence[Support]) -> None:
        """Ask again around a few steps that are all that a support fails to explain, as one wrong bit would have it."""
        lone = reduce(or_, (s.unexplained for s in supports if s.unexplained.bit_count() <= 2), 0) & ~self._doubted
        if steps := to_row(lone, self.steps).nonzero()[0][:8].tolist():
            self._doubted |= sum(1 << step for step in steps)
            places = {self._places[step] + end for step in steps for end in (0, 1)}
            self._sheet.f.doubt(self._sheet.points(sorted(places)))

    def _evidence(self, words: Words, steps: int, changes: int) -> NDArray[np.float64]:
        """For each variable, in nats: how much more often the output changes when it is flipped."""
        flipped, changed = (np.bitwise_count(words & mask).sum(1) for mask in _words([steps, changes], self.steps))
        rate = changes.bit_count() / (steps.bit_count() + 1)
        own = (changed + 1e-6) / (flipped + 2e-6)
        surprise = changed * logs(own / rate) + (flipped - changed) * logs((1 - own) / (1 - rate))
        return np.where(own > rate, surprise, 0)

    def _needed(self, chosen: list[int], changes: int) -> tuple[int, ...]:
        """Those that alone explain some change."""
        while True:
            twice = covered(self._flips[variable] for variable in chosen)[1]
            alone = {variable: self._flips[variable] & ~twice for variable in chosen}
            idle = [variable for variable in chosen if not alone[variable] & changes]
            if not idle:
                return tuple(sorted(chosen, key=lambda v: (alone[v] & changes).bit_count() / alone[v].bit_count()))
            chosen.remove(idle[0])


def _words(ints: list[int], bits: int) -> Words:
    size = (bits + 63) // 64
    octets = b"".join(value.to_bytes(8 * size, "little") for value in ints)
    return np.frombuffer(octets, np.uint64).reshape(len(ints), size)
