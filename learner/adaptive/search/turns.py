"""Which output is searched next, for how long, and when those that are left are given up.

The most promising output goes first, since a finished one helps with the others. Whenever it fails to finish in its
turn, the others share a turn of the same length. Those that show no end wait for the leader instead, and are given up
if even it has too many monomials.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import nsmallest
from itertools import chain, combinations
from typing import NamedTuple

from learner.adaptive.memory import Memory
from learner.adaptive.search.growth import lanes_of
from learner.adaptive.search.portable import power
from learner.errors import BudgetError
from learner.polynomial import Monomial

_SHORTEST_TURN = 1 << 11
# Outputs show no end once so many monomials have been found singly, or the questions that those would take have been
# asked, without finishing one.
_PATIENCE = 12_000
# A leader that finds too few monomials to pass their limit is stopped after so many times those questions.
_STALL = 4
# After so many leaders have failed in a row, all outputs that show no end are given up.
_MOST_FAILURES = 3
# A hypothesis that has grown well past this size without an end counts as wider, by this power of its size.
_LONG, _PENALTY = 1000, 1 / 6

Left = Callable[[], Sequence[int]]


class OutOfPatience(BudgetError):
    def __init__(self) -> None:
        super().__init__(
            "the monomials of several outputs show no end (choose one alone, or promise a sparsity, to search further)"
        )


class Shape(NamedTuple):
    """Of a hypothesis of some `size`. A rare variable may be a wrong guess, and adds little to the `width`."""

    size: int
    width: float
    variables: frozenset[int]


class Turns:
    """`variables` may be told what is known of each output beyond its hypothesis."""

    def __init__(self, f: Memory, found: Sequence[set[Monomial]], of_low_degree: Callable[[], list[int]]) -> None:
        self._f, self._found, self._of_low_degree = f, found, of_low_degree
        self.variables: dict[int, Monomial] = {}
        self._spent: Counter[int] = Counter()
        self._shapes: dict[int, Shape] = {}
        self.leader = -1
        self.given_up: set[int] = set()  # the caller's to fill
        self._finished: set[int] = set()  # once, though a later test may refute them
        self._explained: set[int] = set()  # their variables
        self._fruitless = 0  # the questions since an output was finished for the first time
        self.monomials = 0.0  # found singly since then, which is the caller's to count
        self._failures = 0  # of leaders since then
        self.waiting: set[int] = set()  # those that show no end
        self._patience_in_questions = _PATIENCE * 4 * f.n.bit_length() * (3 if f.task.noise else 1)

    def among(self, left: Left) -> Iterator[tuple[int, float]]:
        """Outputs, each with the questions that it may ask, until none is `left`."""
        while outputs := left():
            self._note_the_finished(outputs)
            turn = min(max(_SHORTEST_TURN, self._fruitless // 4), max(self._f.budget // 32, 64))
            leader = self.leader = self._most_promising(outputs)
            yield from self._turn(leader, turn if self._f.outputs > 1 else math.inf, left)
            if leader in (others := left()):
                others = sorted(set(others) - {leader} - self.waiting, key=lambda j: (self._spent[j], j))
                # Very short turns would go on starting and stopping.
                for j in (others := others[: turn // 512 + 1]):
                    yield from self._turn(j, turn / len(others), left)

    def hopeless(self, left: Collection[int]) -> list[int]:
        """Those of several outputs that are no longer worth waiting for."""
        is_tired = self.monomials >= _PATIENCE or self._fruitless >= self._patience_in_questions
        if not is_tired or self._f.task.sparsity is not None or self.leader < 0:
            return []
        if not self.waiting and len(left) > 1 and all(self._spent[j] >= _SHORTEST_TURN for j in left):
            self.waiting = {self.leader}.union(j for j in left if multiply_out(self._found[j]))
        has_stalled = self._fruitless >= _STALL * self._patience_in_questions and self.leader in left
        if len(self.waiting) < 2 or not (has_stalled or self.leader in self.given_up):
            return []
        self._failures += 1
        lost = self.waiting if has_stalled or self._failures >= _MOST_FAILURES else self._likely_larger()
        self.leader, self._fruitless = -1, min(self._fruitless, self._patience_in_questions)
        return [j for j in left if j in lost and multiply_out(self._found[j])]

    def _likely_larger(self) -> set[int]:
        """Those that wait and are linked to the leader. With a low degree, a wider output may well be the smaller."""
        lanes = lanes_of({j: self._shape(j).variables for j in sorted({self.leader} | self.waiting)})
        return set(next(outputs for _, outputs in lanes if self.leader in outputs)).difference(self._of_low_degree())

    def _note_the_finished(self, left: Collection[int]) -> None:
        if new := set(range(len(self._found))).difference(left, self._finished, self.given_up):
            self._finished |= new
            self._explained.update(chain.from_iterable(monomial for j in new for monomial in self._found[j]))
            self._fruitless = self.monomials = self._failures = 0
            self.waiting.clear()

    def _turn(self, output: int, questions: float, left: Left) -> Iterator[tuple[int, float]]:
        f, end = self._f, self._f.questions + questions
        while (start := f.questions) < end and output in left():
            yield output, end - start
            self._spent[output] += f.questions - start
            self._fruitless += f.questions - start

    def _most_promising(self, outputs: Sequence[int]) -> int:
        """The lead changes only to one that has been tried and is clearly better, or else none would finish."""
        if self.leader not in outputs:
            return min(outputs, key=self._breadth)
        bar = 0.85 * self._breadth(self.leader)
        rivals = [j for j in outputs if 2 * self._spent[j] >= _SHORTEST_TURN and self._breadth(j) < bar]
        return min(rivals, key=self._breadth, default=self.leader)

    def _breadth(self, output: int) -> float:
        """The bits of a sum look alike for long. The smallest that is left adds least to those that are finished."""
        shape = self._shape(output)
        return (shape.width + 2 * len(shape.variables - self._explained)) * power(1 + shape.size / _LONG, _PENALTY)

    def _shape(self, output: int) -> Shape:
        h, shape = self._found[output], self._shapes.get(output)
        if shape is None or abs(len(h) - shape.size) > shape.size / 8:
            counts = Counter(chain(self.variables.get(output, ()), *h))
            width = counts.total() * counts.total() / max(sum(count * count for count in counts.values()), 1)
            usual = frozenset(variable for variable, count in counts.items() if 256 * count > len(h))
            shape = self._shapes[output] = Shape(len(h), width, usual.union(self.variables.get(output, ())))
        return shape


def multiply_out(monomials: Collection[Monomial]) -> bool:
    """Whether many differ from another in just one variable, as the terms of a product of sums do."""
    some = nsmallest(2000, (m for m in monomials if 2 < len(m) < 64), lambda m: (len(m), m))
    facets = [facet for monomial in some for facet in combinations(monomial, len(monomial) - 1)]
    return 4 * (len(facets) - len(set(facets))) > len(some)
