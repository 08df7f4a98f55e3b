"""Many monomials in a round, for all outputs at once, by asking the candidates of a closure while they pay.

A *lane* is a set of outputs that share no variable with the other lanes, so one point asks a candidate of each.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, combinations
from statistics import median_high

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.search.closure import CandidateGroup, Closure
from learner.points import batch_limit, from_rows, indicator, support, to_row, to_rows
from learner.polynomial import Monomial
from learner.task import Task

# The queries that a monomial takes singly where monomials overlap.
_WORTH = 8
_FEWEST_MONOMIALS = 32
# A lane of so few variables begins with all their pairs.
_NARROW = 32
# With more subsets than this for each monomial, asking them all cannot pay.
_MOST_SUBSETS = 2
# Each member of a closure takes about a kilobyte.
_MOST_MEMBERS = 1 << 19
# A lane is checked once it has asked so many sets, and at each doubling, by asking a few of them alone.
_FIRST_CHECK, _CHECKED = 256, 16

# Adds monomials to an output's hypothesis. Keeping it would make a cycle, which holds the box after the run.
Toggle = Callable[[int, list[Monomial]], None]


class Lane:
    def __init__(self, outputs: Iterable[int], variables: Collection[int], degree: int) -> None:
        self.outputs = list(outputs)
        self.variables = frozenset(variables)
        self.closure = Closure(degree)
        if len(variables) <= _NARROW:
            self.closure.add([(variable,) for variable in sorted(variables)], math.inf)
        self.seen: set[Monomial] = set()
        self.points: dict[Monomial, int] = {}  # where each set was asked
        self.shared: dict[Monomial, int] = {}  # of those, the points that other lanes had ones in
        self.next_check = _FIRST_CHECK
        self.balance = 0.0
        self.largest = 2  # the size up to which monomials are known to occur
        self._next_look: float = 0 if self.closure.variables else _FEWEST_MONOMIALS

    def is_ready(self, found: Sequence[set[Monomial]], idle: Collection[int]) -> bool:
        """Take in the monomials that other searches have found, and say whether they overlap enough."""
        count = sum(len(found[j]) for j in self.outputs)
        if count < self._next_look or not self.outputs or len(self.closure) > max(_MOST_MEMBERS, count):
            return False
        new = set().union(*(found[j] - self.seen for j in self.outputs if j not in idle))
        if not self.closure.variables and not _overlap(new):
            self._next_look = 1.5 * count
            return False
        if not self.closure.variables:
            self.largest = median_high(map(len, new))
        # A much larger one is likely a wrong guess, and has very many subsets.
        likely = sorted(monomial for monomial in new if len(monomial) <= self.largest + 2)
        self.seen.update(likely)
        most = _MOST_SUBSETS * count + len(self.closure.variables) + max(self.balance, 0)
        waiting = self.closure.add(likely, most) + len(new) - len(likely)
        return 8 * waiting <= count or self.balance > 0

    def plan(self, stake: float, room: float, *, is_bold: bool) -> dict[int, CandidateGroup]:
        # The closure must be asked before anything is gained. That of many outputs may cost more than finding it did.
        outlay = min(len(self.closure), 6 * stake if len(self.outputs) > 1 else math.inf)
        most = min(self.balance + stake + outlay, room)
        return self.closure.plan(most, 16 + stake / 4 + self.balance / 32, is_bold=is_bold)


class Growth:
    """It changes `found` only through a step's `toggle`, and only for outputs that have at most `most` monomials.

    The `idle` outputs get what the others' candidates turn up, but that does not count as a gain.
    """

    def __init__(self, f: Memory, task: Task, found: list[set[Monomial]], most: int) -> None:
        self._f, self._task, self._found, self._most = f, task, found, most
        self.idle: Collection[int] = ()
        self._doubted: set[int] = set()
        self._degree = task.n if task.degree is None else task.degree
        self._lanes: list[Lane] = []
        self._rest = Lane(range(len(found)), (), self._degree)

    def divide(self, variables: Mapping[int, Monomial]) -> None:
        """Form lanes of the outputs whose variables are thought to be known."""
        lanes = lanes_of(variables)
        if len(lanes) > 1:
            self._lanes = [Lane(outputs, own, self._degree) for own, outputs in lanes]
            self._rest = Lane((j for j in self._rest.outputs if j not in variables), (), self._degree)

    def in_lanes(self, outputs: Collection[int]) -> set[int]:
        return set(outputs).difference(self._rest.outputs)

    def step(self, outputs: Collection[int], wrong: Collection[int], most: float, toggle: Toggle) -> bool:
        """Ask up to `most` candidates in one round, if any are likely to pay. The `wrong` outputs lack monomials."""
        while self._degree > 2:
            for lane in (*self._lanes, self._rest):
                lane.outputs = [j for j in lane.outputs if j in outputs and len(self._found[j]) <= self._most]
            ready = [lane for lane in self._lanes if lane.is_ready(self._found, self.idle)]
            # A lane whose variables were guessed wrong has been misread, so its outputs begin again with the rest.
            strays = [lane for lane in ready if not lane.variables.issuperset(lane.closure.variables)]
            if strays := strays or self._overheard(ready, toggle):
                self._lanes = [lane for lane in self._lanes if lane not in strays]
                variables = {variable for lane in strays for variable in lane.closure.variables}
                loss = min(self._rest.balance, 0)
                joined = chain(self._rest.outputs, *(lane.outputs for lane in strays))
                self._rest = Lane(joined, variables, self._degree)
                self._rest.balance = loss
                continue
            for lanes in (ready, [self._rest] * self._rest.is_ready(self._found, self.idle)):
                needy = [lane for lane in lanes if not set(lane.outputs).isdisjoint(wrong)]
                if plans := self._plans(needy, most, is_bold=False) or self._plans(needy, most, is_bold=True):
                    self._ask(plans, toggle)
                    return True
            break
        return False

    def _overheard(self, lanes: list[Lane], toggle: Toggle) -> list[Lane]:
        """The lanes with an output that depends on another lane. Its phantom monomials would breed, and are dropped."""
        f = self._f
        checks: list[tuple[Lane, Monomial]] = []
        for lane in lanes:
            if len(lane.points) >= lane.next_check:
                lane.next_check = 2 * len(lane.points)
                largest = max((self._found[j] for j in lane.outputs), key=len)
                sets = [monomial for monomial in lane.shared if monomial in largest]
                checks += ((lane, each) for each in sets[:: len(sets) // _CHECKED + 1])
        if not checks:
            return []
        alone = f.settle(np.array([indicator(monomial, f.n) for _, monomial in checks]))
        differs = alone != f.settle(to_rows([lane.shared.pop(monomial) for lane, monomial in checks], f.n))
        misread = {j: lane for (lane, _), row in zip(checks, differs, strict=True) for j in lane.outputs if row[j]}
        for j in misread:
            toggle(j, sorted(self._found[j]))
        return list(dict.fromkeys(misread.values()))

    def _plans(self, lanes: list[Lane], most: float, *, is_bold: bool) -> dict[Lane, dict[int, CandidateGroup]]:
        f = self._f
        # What may be lost on trials: a small share of the run, and a round's worth.
        stake, room = f.questions / 32 + self._task.round_cost, min(batch_limit(f.n + f.outputs), f.budget // 4, most)
        return {lane: plan for lane in lanes if (plan := lane.plan(stake, room, is_bold=is_bold))}

    def _ask(self, plans: dict[Lane, dict[int, CandidateGroup]], toggle: Toggle) -> None:
        f, task = self._f, self._task
        points = np.zeros((max(map(len, plans.values())), f.n), np.uint8)
        for lane, plan in plans.items():
            points[: len(plan), lane.closure.variables] |= to_rows(list(plan), len(lane.closure.variables))
        answers, places = f.settle(points), from_rows(points)
        worth = _WORTH * sum(map(len, plans.values())) / len(points) * min(1 + task.round_cost, 4)
        worth *= (1.5 if f.outputs > 1 else 1) / (3 if task.noise else 1)
        for lane, plan in plans.items():
            monomials = list(map(lane.closure.monomial, plan))
            lane.points.update(zip(monomials, places, strict=False))
            if len(plans) > 1:
                lane.shared.update((m, at) for m, at in zip(monomials, places, strict=False) if at.bit_count() > len(m))
            words = list(lane.closure.coefficients(plan, from_rows(answers[: len(plan)])))
            coefficients, kinds, asked = to_rows(words, f.outputs), list(plan.values()), set(monomials)
            kind_of = dict(zip(monomials, kinds, strict=True))
            gained: set[Monomial] = set()
            most_changes: list[Monomial] = []
            for j in lane.outputs:
                true = {monomials[row] for row in support(coefficients[:, j])}
                if changes := sorted(true ^ (asked & self._found[j])):
                    toggle(j, changes)
                    gained.update(() if j in self.idle else changes)
                    most_changes = max(most_changes, changes, key=len)
                    lane.largest = max(lane.largest, *map(len, true), 0)
            for monomial in gained:
                kind_of[monomial].balance += worth
            lane.balance += worth * len(gained) - len(plan)
            if len(plan) > task.round_cost:
                self._doubt(lane, most_changes)

    def _doubt(self, lane: Lane, gained: Collection[Monomial]) -> None:
        """One wrong answer looks like every monomial above its point, so it is what most new ones share."""
        if len(gained) > 16:
            counts = Counter(chain.from_iterable(gained))
            point = lane.points.get(tuple(sorted(v for v, count in counts.items() if 4 * count > 3 * len(gained))))
            if point is not None and point not in self._doubted:
                self._doubted.add(point)
                self._f.doubt(to_row(point, self._f.n)[None])


def _overlap(monomials: Collection[Monomial]) -> bool:
    """Whether those of three variables or more often share a facet, or have one among the others."""
    monomials = sorted(monomials, key=len)[:4096]
    larger = [monomial for monomial in monomials if 2 < len(monomial) < 16]
    facets = [facet for monomial in larger for facet in combinations(monomial, len(monomial) - 1)]
    return 4 * len(larger) > len(monomials) and len(set(facets).difference(monomials)) < 0.7 * len(facets)


def lanes_of(variables: Mapping[int, Collection[int]]) -> list[tuple[frozenset[int], list[int]]]:
    """The finest lanes, from the variables of each output."""
    lanes: list[tuple[frozenset[int], list[int]]] = []
    for j, own in variables.items():
        touched = [lane for lane in lanes if not lane[0].isdisjoint(own)]
        lanes = [lane for lane in lanes if lane[0].isdisjoint(own)]
        lanes.append(
            (frozenset(own).union(*(lane[0] for lane in touched)), [j, *chain(*(lane[1] for lane in touched))])
        )
    return lanes
