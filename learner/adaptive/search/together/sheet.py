"""The points that were asked for all outputs, and where each output's hypothesis is wrong on them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain
from operator import and_, xor

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.noise import glance, lead_needed, vote
from learner.points import Bits, from_rows, to_rows
from learner.polynomial import Monomial

_ENTRIES = 1 << 32
_ENTRIES_AT_ONCE = 1 << 27
# With fewer outputs, waiting for the last of them adds little to a vote.
_MANY_OUTPUTS = 4
_FEW_ERRORS = 4
_RISK_OF_A_CHECK = 1e-5


class Columns:
    """Points and their answers. A variable or an output is an int with one bit for each point, so a monomial costs a
    few ANDs for all of them. Under noise, each output has some points at which it is `unsure`."""

    def __init__(self, f: Memory) -> None:
        self.f = f
        self.n = f.n
        self.count = 0
        self.columns = [0] * f.n
        self.answers = [0] * f.outputs
        self.unsure = [0] * f.outputs

    def append(self, columns: Sequence[int], answers: Sequence[int], unsure: Sequence[int], count: int) -> None:
        self.columns, self.answers, self.unsure = (
            [old | new << self.count for old, new in zip(olds, news, strict=True)]
            for olds, news in ((self.columns, columns), (self.answers, answers), (self.unsure, unsure))
        )
        self.count += count

    def points(self, places: Sequence[int]) -> Bits:
        return np.array([[column >> place & 1 for column in self.columns] for place in places], np.uint8)


class Sheet(Columns):
    """`errors[j]` is the residual of output j. `equations` repeats the points that are worth an elimination.

    If it `glances`, a few of the answers that it is sure of are wrong. So it checks an error before it acts on that.
    """

    def __init__(self, f: Memory, found: list[set[Monomial]]) -> None:
        super().__init__(f)
        self.found = found
        self.glances = f.task.noise > 0 and f.outputs >= _MANY_OUTPUTS
        self.errors = [0] * f.outputs
        self.equations = Columns(f)
        self.oversized: dict[int, Sequence[Monomial]] = {}  # outputs with too many monomials, in terms of earlier ones
        self._doubted: set[int] = set()
        self._checked = [0] * f.outputs

    @property
    def room(self) -> int:
        """How many points the next round may have, so that memory stays bounded."""
        width = self.n + 2 * self.f.outputs
        return max(0, min(_ENTRIES_AT_ONCE // width, _ENTRIES // width - self.count))

    def ask(self, points: Bits, once: int = 0, settled: int = 0, *, as_equations: bool = True) -> int:
        """Ask in one round, and return the place of the first point.

        Under noise so many points are asked just `once`, the next are `settled`, and the rest get a glance.
        """
        f, matrix, unsure = self.f, self.f.answers(points), [0] * self.f.outputs
        if f.task.noise:
            matrix, is_open = matrix.copy(), np.zeros_like(matrix)
            rest = once + settled if self.glances else len(points)
            is_open[:once], matrix[once:rest] = 1, f.settle(points[once:rest])
            if rest < len(points):
                matrix[rest:], is_open[rest:] = glance(f.again, points[rest:], matrix[rest:], f.task.noise)
            unsure = columns_of(is_open)
        start, everywhere = self.count, (1 << len(points)) - 1
        columns, answers = columns_of(points), columns_of(matrix)
        for j, answer in enumerate(answers):
            self.errors[j] |= (answer ^ _values(self.found[j], columns, everywhere)) << start
        self.append(columns, answers, unsure, len(points))
        if as_equations:
            self.equations.append(columns, answers, unsure, len(points))
        self.check(dict(enumerate(self.errors)))
        return start

    def sample(self, points: Bits) -> Bits:
        """Ask, and return the answers, with 2 for those that are unsure. The first point is settled."""
        words = from_rows(points)
        places = {word: place for place, word in enumerate(dict.fromkeys(words))}  # one wrong answer is one equation
        start = self.ask(to_rows(list(places), self.n), settled=1)
        answers, unsure = (
            to_rows([each >> start for each in ints], len(places)) for ints in (self.answers, self.unsure)
        )
        return (answers | 2 * unsure).T[list(map(places.__getitem__, words))]

    def sure_errors(self, output: int) -> int:
        return self.errors[output] & ~self.unsure[output]

    def wrong(self, outputs: Iterable[int]) -> list[int]:
        """Those of some outputs whose hypothesis is known to be wrong."""
        return [j for j in outputs if self.sure_errors(j)]

    def distinct(self, outputs: Iterable[int]) -> list[int]:
        """Some outputs, but only the first of those that seem to be equal. One that is nearly constant stands alone."""
        firsts: dict[int, int] = {}
        for j in outputs:
            firsts.setdefault(self.answers[j] if 16 <= self.answers[j].bit_count() <= self.count - 16 else ~j, j)
        return list(firsts.values())

    def values(self, monomials: Iterable[Monomial]) -> int:
        return _values(monomials, self.columns, (1 << self.count) - 1)

    def factors(self, terms: Iterable[Monomial], on: Columns) -> list[int]:
        """The values of variable i at i, and at n + j those of output j. Under noise the outputs of some terms are
        worked out, since their answers may be wrong."""
        factors, everywhere = on.columns + on.answers, (1 << on.count) - 1
        if self.f.task.noise:
            used = set().union(*terms, *chain.from_iterable(self.oversized.values()))
            for j in used.difference(range(self.n), (self.n + j for j in self.oversized)):
                factors[j] = _values(self.found[j - self.n], factors, everywhere)
            for j, expression in self.oversized.items():
                factors[self.n + j] = _values(expression, factors, everywhere)
        return factors

    def errors_of(self, output: int, terms: Collection[Monomial]) -> int:
        """Where a sum of products of variables and outputs is known to be wrong."""
        return self.errors_in(output, _values(terms, self.factors(terms, self), (1 << self.count) - 1))

    def errors_in(self, output: int, values: int) -> int:
        """Where some values, one for each point, are known not to be the output's."""
        errors = self.answers[output] ^ values
        self.check({output: errors})
        return errors & ~self.unsure[output]

    def last_errors(self, output: int) -> list[int]:
        """The places of the last few points at which an output's hypothesis is wrong."""
        return _last(self.sure_errors(output))

    def light_error(self, output: int) -> Bits:
        """The lightest of those points, as a batch of one."""
        return self.points([self.lightest(self.sure_errors(output))])

    def settled_error(self, output: int) -> Bits | None:
        """The same once the memory agrees, or None if there is none."""
        while errors := self.sure_errors(output):
            point = self.points([place := self.lightest(errors)])
            if not self.glances or self.f.settle(point)[0, output] == self.answers[output] >> place & 1:
                return point
            self.unsure[output] |= 1 << place
        return None

    def lightest(self, places: int) -> int:
        """Which of the last few of some points has the fewest ones."""
        return (last := _last(places))[int(self.points(last).sum(1).argmin())]

    def check(self, errors: Mapping[int, int]) -> None:
        """Vote again where outputs have so few errors that a glance may be the cause. What falls becomes unsure."""
        if not self.glances:
            return
        few = {j: places for j, places in errors.items() if (places & ~self.unsure[j]).bit_count() <= _FEW_ERRORS}
        # One error that stands is enough to show that a hypothesis is wrong.
        while few := {j: sure for j in few if (sure := few[j] & ~self.unsure[j]) and not sure & self._checked[j]}:
            places = [sure.bit_length() - 1 for sure in few.values()]
            for j, place, answer in zip(few, places, self._votes(places, list(few)), strict=True):
                marks = self._checked if answer == self.answers[j] >> place & 1 else self.unsure
                marks[j] |= 1 << place

    def _votes(self, places: list[int], outputs: list[int]) -> list[int]:
        """The answer of each output at its place, by a vote that waits for no other output."""
        f, lead = self.f, lead_needed(self.f.task.noise, _RISK_OF_A_CHECK)
        distinct, rows = np.unique(places, return_inverse=True)
        leads = np.full((len(distinct), f.outputs), lead, np.int32)
        leads[rows, outputs] = 0
        zeros = np.zeros(leads.shape, np.uint8)
        votes = vote(f.again, self.points(distinct.tolist()), zeros, leads, -lead, lead, f.task.round_cost)
        return list(votes[rows, outputs].tolist())

    def doubt_lone_errors(self, outputs: Collection[int]) -> None:
        """Ask again where a hypothesis is wrong at just one point of many."""
        if self.glances:
            self.check({j: self.errors[j] for j in outputs})
        else:
            self.doubt_if_lone(*set(map(self.sure_errors, outputs)))

    def doubt_if_lone(self, *errors: int) -> None:
        few = (_last(places) for places in errors if 0 < places.bit_count() <= _FEW_ERRORS)
        # A point may stand on the sheet more than once.
        lone = {places[0] for places in few if len(places) == 1 or len(set(from_rows(self.points(places)))) == 1}
        if places := sorted(lone - self._doubted):
            self._doubted.update(places)
            self.f.doubt(self.points(places))

    def toggle(self, output: int, monomials: Collection[Monomial]) -> None:
        self.found[output].symmetric_difference_update(monomials)
        self.errors[output] ^= self.values(monomials)

    def refresh(self, output: int) -> None:
        """Catch up with changes to `found[output]` that another search made."""
        self.errors[output] = self.answers[output] ^ self.values(self.found[output])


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


def _last(places: int) -> list[int]:
    last: list[int] = []
    while places and len(last) < 8:
        last.append(places.bit_length() - 1)
        places ^= 1 << last[-1]
    return last


def _values(monomials: Iterable[Monomial], columns: Sequence[int], everywhere: int) -> int:
    column = columns.__getitem__
    return reduce(xor, (reduce(and_, map(column, monomial)) if monomial else everywhere for monomial in monomials), 0)
