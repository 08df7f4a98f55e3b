"""The points that were asked for all outputs, and where each output's hypothesis is wrong on them."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import and_, xor

import numpy as np

from learner.adaptive.memory import Memory
from learner.points import Bits, from_rows
from learner.polynomial import Monomial

_ENTRIES = 1 << 32
_ENTRIES_AT_ONCE = 1 << 27


class Sheet:
    """A variable or an output is an int with one bit for each point, so a monomial costs a few ANDs for all points.

    `errors[j]` is the residual of output j. Under noise only the points in `sure` were settled by a vote.
    `found[j]` is changed only through `toggle` and `replace`.
    """

    def __init__(self, f: Memory, found: list[set[Monomial]]) -> None:
        self.f = f
        self.n = f.n
        self.found = found
        self.count = 0
        self.sure = 0
        self.columns = [0] * f.n
        self.answers = [0] * f.outputs
        self.errors = [0] * f.outputs

    @property
    def room(self) -> int:
        """How many points the next round may have, so that memory stays bounded."""
        width = self.n + 2 * self.f.outputs
        return max(0, min(_ENTRIES_AT_ONCE // width, _ENTRIES // width - self.count))

    def ask(self, points: Bits, unsure: int = 0) -> int:
        """Ask in one round, and return the place of the first point. The first `unsure` get no vote."""
        answers = self.f.answers(points)
        if self.f.task.noise:
            answers = np.concatenate([answers[:unsure], self.f.settle(points[unsure:])])
        start, everywhere = self.count, (1 << len(points)) - 1
        columns = from_rows(points.T)
        for j, answer in enumerate(from_rows(answers.T)):
            self.answers[j] |= answer << start
            self.errors[j] |= (answer ^ _values(self.found[j], columns, everywhere)) << start
        self.columns = [old | new << start for old, new in zip(self.columns, columns, strict=True)]
        self.sure |= everywhere >> unsure << unsure + start
        self.count += len(points)
        return start

    def settle(self, points: Bits) -> Bits:
        """Ask, and return the answers."""
        self.ask(points)
        return self.f.answers(points)

    def wrong(self, outputs: Iterable[int]) -> list[int]:
        """Those of some outputs whose hypothesis is known to be wrong."""
        return [j for j in outputs if self.errors[j] & self.sure]

    def points(self, places: Sequence[int]) -> Bits:
        return np.array([[column >> place & 1 for column in self.columns] for place in places], np.uint8)

    def light_error(self, output: int) -> Bits:
        """A point at which an output's hypothesis is wrong: the lightest of the last few."""
        errors = self.errors[output] & self.sure
        places: list[int] = []
        while errors and len(places) < 8:
            places.append(errors.bit_length() - 1)
            errors ^= 1 << places[-1]
        points = self.points(places)
        return points[[points.sum(1).argmin()]]

    def toggle(self, output: int, monomials: Collection[Monomial]) -> None:
        self.found[output].symmetric_difference_update(monomials)
        self.errors[output] ^= _values(monomials, self.columns, (1 << self.count) - 1)

    def replace(self, output: int, monomials: set[Monomial]) -> None:
        self.toggle(output, self.found[output] ^ monomials)

    def refresh(self, output: int) -> None:
        """Catch up with changes to `found[output]` that another search made."""
        self.errors[output] = self.answers[output] ^ _values(self.found[output], self.columns, (1 << self.count) - 1)


def _values(monomials: Iterable[Monomial], columns: Sequence[int], everywhere: int) -> int:
    column = columns.__getitem__
    return reduce(xor, (reduce(and_, map(column, monomial)) if monomial else everywhere for monomial in monomials), 0)
