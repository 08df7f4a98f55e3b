"""Outputs that are a solved one in other variables, as the bits of a word operation and S-boxes side by side are.

A guess is tried on points that have been asked already, so it costs no query unless it misses by just one.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import and_

import numpy as np

from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.supports import Words
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices

_WORD_SIZES = (8, 16, 32, 64)
_FARTHEST = 2048
_MOST_MONOMIALS, _MOST_VARIABLES = 4096, 256
_WITNESSES = 24
# Guesses are first compared at so many runs of eight points.
_OCTETS = 16


class Copies:
    def __init__(self, sheet: Sheet, most: int) -> None:
        self._sheet = sheet
        self._most = min(most, _MOST_MONOMIALS)
        self._tried: dict[int, tuple[int, float]] = {}  # the size of each hypothesis then, and that of the sheet
        self._latest: dict[int, list[int]] = {}  # for each shape, the variables in which it was last seen
        self._misses = 0
        self.count = 0

    def spread(self, solved: Collection[int], wrong: Collection[int]) -> set[int]:
        """Solve those of the `wrong` outputs that are copies, and say which they were."""
        found, left = self._sheet.found, set(wrong)
        for j in solved:
            # Misses take time, so they are kept in step with the copies and the run.
            if not left or self._misses > 24 + self.count + self._sheet.f.questions / 256:
                break
            size, count = self._tried.get(j, (0, 0))
            is_due = size != len(found[j]) or self._sheet.count > 2 * count
            if is_due and len(found[j]) <= self._most and any(found[j]):
                is_plain = self._is_plain(found[j])
                copies = self._copy(found[j], sorted(left), is_plain)
                count = math.inf if is_plain else self._sheet.count
                self._tried |= {each: (len(found[each]), count) for each in (j, *copies)}
                left.difference_update(copies)
                self._misses, self.count = self._misses + (is_plain and not copies), self.count + len(copies)
        return set(wrong) - left

    def _is_plain(self, original: set[Monomial]) -> bool:
        """Whether each variable matters at many points, or else a short carry chain would pass for a longer one."""
        derivatives: dict[int, list[Monomial]] = {}
        for monomial in original:
            for place, variable in enumerate(monomial):
                derivatives.setdefault(variable, []).append(monomial[:place] + monomial[place + 1 :])
        witnesses = (self._sheet.values(terms).bit_count() for terms in derivatives.values())
        return len(derivatives) <= _MOST_VARIABLES and all(count >= _WITNESSES for count in witnesses)

    def _copy(self, original: set[Monomial], outputs: list[int], may_move: bool) -> list[int]:
        sheet, variables = self._sheet, sorted(set().union(*original))
        rank = {variable: place for place, variable in enumerate(variables)}
        shape = frozenset(tuple(map(rank.__getitem__, monomial)) for monomial in original if monomial)
        moved = _images(variables, self._latest.get(hash(shape)), sheet.n) if may_move else ()
        images = np.concatenate([[variables], *moved])
        self._latest[hash(shape)] = variables
        factors = self._sample(sheet.columns)[images.T]
        values = np.zeros_like(factors[0])
        for monomial in shape:
            values ^= reduce(and_, (factors[place] for place in monomial))
        answers, unsure = (self._sample([ints[j] for j in outputs]) for ints in (sheet.answers, sheet.unsure))
        sure = self._sample([(1 << sheet.count) - 1]) & ~unsure
        copies: list[int] = []
        for j, own, mask in zip(outputs, answers, sure, strict=True):
            for constant, wanted in (([], own), ([()], ~own)):
                rows = np.flatnonzero(np.bitwise_count((values[:, 0] ^ wanted[0]) & mask[0]) <= 1)
                misses = np.bitwise_count((values[rows] ^ wanted) & mask).sum(1)
                for image in images[rows[misses <= misses.min(initial=1)][:4]].tolist():
                    guess = {tuple(sorted(image[place] for place in monomial)) for monomial in shape}.union(constant)
                    is_fit = len(set(image)) == len(image) and len(guess) <= self._most and j not in copies[-1:]
                    if is_fit and self._agrees(j, guess):
                        sheet.toggle(j, guess ^ sheet.found[j])
                        copies.append(j)
        return copies

    def _agrees(self, output: int, guess: set[Monomial]) -> bool:
        """One wrong answer would leave this output alone to the searches, at several times the cost of the rest."""
        errors = self._sheet.errors_of(output, guess)
        if not self._sheet.f.task.noise:
            self._sheet.doubt_if_lone(errors)
        return not errors

    def _sample(self, columns: Sequence[int]) -> Words:
        """A row for each column, with its bits at some points from all over the sheet."""
        size = (self._sheet.count + 7) // 8
        octets = np.frombuffer(b"".join(column.to_bytes(size, "little") for column in columns), np.uint8)
        places = np.arange(_OCTETS).reshape(-1, 2).T.ravel() * size // _OCTETS
        return np.ascontiguousarray(octets.reshape(-1, size)[:, places]).view(np.uint64)


def _images(variables: list[int], earlier: list[int] | None, n: int) -> Iterator[Indices]:
    """Rows of what may take the place of some variables. The same shape was seen in the `earlier` ones."""
    own, turns = np.array(variables), np.arange(-min(n, _FARTHEST), min(n, _FARTHEST))[:, None]
    yield (own + turns[1 - n :]) % n
    for size in _WORD_SIZES:
        # What is left over at the end, such as the amount of a shift, stays.
        yield np.where(own < n - n % size, own - own % size + (own + np.arange(1, size)[:, None]) % size, own)
    if earlier and earlier != variables:
        step = own - earlier
        moved = own + turns * (step // math.gcd(*step.tolist()))
        yield moved[((moved >= 0) & (moved < n)).all(1)]
