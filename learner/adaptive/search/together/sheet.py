"""The points that were asked for all outputs, and where each output's hypothesis is wrong on them."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import and_, xor

import numpy as np

from learner.adaptive.memory import Memory
from learner.points import Bits, from_rows, to_rows
from learner.polynomial import Monomial

_ENTRIES = 1 << 32
_ENTRIES_AT_ONCE = 1 << 27


class Columns:
    """Points and their answers. A variable or an output is an int with one bit for each point, so a monomial costs a
    few ANDs for all of them."""

    def __init__(self, f: Memory) -> None:
        self.f = f
        self.n = f.n
        self.count = 0
        self.columns = [0] * f.n
        self.answers = [0] * f.outputs

    def append(self, columns: Sequence[int], answers: Sequence[int], count: int) -> None:
        self.columns = [old | new << self.count for old, new in zip(self.columns, columns, strict=True)]
        self.answers = [old | new << self.count for old, new in zip(self.answers, answers, strict=True)]
        self.count += count

    def points(self, places: Sequence[int]) -> Bits:
        return np.array([[column >> place & 1 for column in self.columns] for place in places], np.uint8)


class Sheet(Columns):
    """`errors[j]` is the residual of output j. Under noise only the points in `sure` were settled by a vote.

    `equations` repeats the points that are worth the time of an elimination.
    """

    def __init__(self, f: Memory, found: list[set[Monomial]]) -> None:
        super().__init__(f)
        self.found = found
        self.sure = 0
        self.errors = [0] * f.outputs
        self.equations = Columns(f)
        self._doubted: set[int] = set()

    @property
    def room(self) -> int:
        """How many points the next round may have, so that memory stays bounded."""
        width = self.n + 2 * self.f.outputs
        return max(0, min(_ENTRIES_AT_ONCE // width, _ENTRIES // width - self.count))

    def ask(self, points: Bits, unsure: int = 0, *, as_equations: bool = True) -> int:
        """Ask in one round, and return the place of the first point. The first `unsure` get no vote."""
        matrix = self.f.answers(points)
        if self.f.task.noise:
            matrix = np.concatenate([matrix[:unsure], self.f.settle(points[unsure:])])
        start, everywhere = self.count, (1 << len(points)) - 1
        columns, answers = columns_of(points), columns_of(matrix)
        for j, answer in enumerate(answers):
            self.errors[j] |= (answer ^ _values(self.found[j], columns, everywhere)) << start
        self.sure |= everywhere >> unsure << unsure + start
        self.append(columns, answers, len(points))
        if as_equations:
            self.equations.append(columns, answers, len(points))
        return start

    def settle(self, points: Bits) -> Bits:
        """Ask, and return the answers."""
        self.ask(to_rows(list(dict.fromkeys(from_rows(points))), self.n))  # one wrong answer should be one equation
        return self.f.answers(points)

    def wrong(self, outputs: Iterable[int]) -> list[int]:
        """Those of some outputs whose hypothesis is known to be wrong."""
        return [j for j in outputs if self.errors[j] & self.sure]

    def last_errors(self, output: int) -> list[int]:
        """The places of the last few points at which an output's hypothesis is wrong."""
        errors = self.errors[output] & self.sure
        places: list[int] = []
        while errors and len(places) < 8:
            places.append(errors.bit_length() - 1)
            errors ^= 1 << places[-1]
        return places

    def light_error(self, output: int) -> Bits:
        """The lightest of those points, as a batch of one."""
        points = self.points(self.last_errors(output))
        return points[[points.sum(1).argmin()]]

    def doubt_lone_errors(self, outputs: Iterable[int]) -> None:
        """Ask again where a hypothesis is wrong at just one point of many."""
        lone = {errors.bit_length() - 1 for j in outputs if (errors := self.errors[j] & self.sure).bit_count() == 1}
        if places := sorted(lone - self._doubted):
            self._doubted.update(places)
            self.f.doubt(self.points(places))

    def toggle(self, output: int, monomials: Collection[Monomial]) -> None:
        self.found[output].symmetric_difference_update(monomials)
        self.errors[output] ^= _values(monomials, self.columns, (1 << self.count) - 1)

    def refresh(self, output: int) -> None:
        """Catch up with changes to `found[output]` that another search made."""
        self.errors[output] = self.answers[output] ^ _values(self.found[output], self.columns, (1 << self.count) - 1)


def packed_columns(rows: Bits) -> Bits:
    """Each column with eight bits to a byte. NumPy's own packing is ten times slower across rows."""
    packed = np.zeros(((len(rows) + 7) // 8, rows.shape[1]), np.uint8)
    for bit in range(min(8, len(rows))):
        packed[: len(rows[bit::8])] |= rows[bit::8] << bit
    return np.ascontiguousarray(packed.T)


def as_ints(packed: Bits) -> list[int]:
    return [int.from_bytes(octets, "little") for octets in packed.view(f"V{packed.shape[1]}").ravel().tolist()]


def columns_of(rows: Bits) -> list[int]:
    return as_ints(packed_columns(rows))


def covered(sets: Iterable[int]) -> tuple[int, int]:
    """The points that are in at least one of some sets, and those in at least two."""
    once = twice = 0
    for points in sets:
        twice |= once & points
        once |= points
    return once, twice


def _values(monomials: Iterable[Monomial], columns: Sequence[int], everywhere: int) -> int:
    column = columns.__getitem__
    return reduce(xor, (reduce(and_, map(column, monomial)) if monomial else everywhere for monomial in monomials), 0)
