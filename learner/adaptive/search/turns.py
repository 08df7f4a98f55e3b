"""Which output is searched next, for how long, and when those that are left are given up.

The most promising output goes first, since a finished one helps with the others. Whenever it fails to finish in its
turn, the others share a turn of the same length.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import nsmallest
from itertools import chain, combinations

from learner.adaptive.memory import Memory
from learner.errors import BudgetError
from learner.polynomial import Monomial

_SHORTEST_TURN = 1 << 11
# The outputs that are left are given up once so many monomials have been found singly, or the questions that those
# would take have been asked, without finishing one.
_PATIENCE = 16_000

Left = Callable[[], Sequence[int]]


class OutOfPatience(BudgetError):
    def __init__(self) -> None:
        super().__init__(
            "it is one of several outputs whose monomials show no end "
            "(choose it alone, or promise a sparsity, to search further)"
        )


class Turns:
    """`variables` may be told what is known of each output beyond its hypothesis."""

    def __init__(self, f: Memory, found: Sequence[set[Monomial]]) -> None:
        self._f, self._found = f, found
        self.variables: dict[int, Monomial] = {}
        self._spent: Counter[int] = Counter()
        self._widths: dict[int, tuple[int, float]] = {}  # each after the size of h that it was taken from
        self.leader = -1
        self.ended: set[int] = set()  # those that were finished once, and those that the caller has given up
        self._fruitless = 0  # the questions since an output was finished for the first time
        self.monomials = 0.0  # found singly since then, which is the caller's to count

    def among(self, left: Left) -> Iterator[tuple[int, float]]:
        """Outputs, each with the questions that it may ask, until none is `left`."""
        while outputs := left():
            turn = min(max(_SHORTEST_TURN, self._fruitless // 4), max(self._f.budget // 32, 64))
            leader = self.leader = self._most_promising(outputs)
            yield from self._turn(leader, turn if self._f.outputs > 1 else math.inf, left)
            if leader in (others := left()):
                # Very short turns would go on starting and stopping.
                others = sorted(set(others) - {leader}, key=lambda j: (self._spent[j], j))[: turn // 512 + 1]
                for j in others:
                    yield from self._turn(j, turn / len(others), left)
            if finished := set(outputs).difference(left(), self.ended):
                self.ended |= finished
                self._fruitless = self.monomials = 0

    def hopeless(self, left: Collection[int]) -> list[int]:
        """Those of several outputs that are no longer worth waiting for."""
        task = self._f.task
        each = 4 * task.n.bit_length() * (3 if task.noise else 1)
        if max(self.monomials, self._fruitless / each) < _PATIENCE or task.sparsity is not None:
            return []
        if len(left) < 2 or any(self._spent[j] < _SHORTEST_TURN for j in left):
            return []
        # Outputs that a later test refutes get a short while.
        self._fruitless, self.monomials = 0, _PATIENCE * 7 // 8
        endless = [j for j in left if multiply_out(self._found[j])]
        return endless if len(endless) > 1 else []

    def _turn(self, output: int, questions: float, left: Left) -> Iterator[tuple[int, float]]:
        f, end = self._f, self._f.questions + questions
        while (start := f.questions) < end and output in left():
            yield output, end - start
            self._spent[output] += f.questions - start
            self._fruitless += f.questions - start

    def _most_promising(self, outputs: Sequence[int]) -> int:
        """The lead changes only to one that has been tried and is clearly narrower, or else none would finish."""
        if self.leader not in outputs:
            return min(outputs, key=self._width)
        bar = 0.85 * self._width(self.leader)
        rivals = [j for j in outputs if 2 * self._spent[j] >= _SHORTEST_TURN and self._width(j) < bar]
        return min(rivals, key=self._width, default=self.leader)

    def _width(self, output: int) -> float:
        """About how many variables an output has shown. A rare one may be a wrong guess, and counts for little."""
        size, width = self._widths.get(output, (-1, 0.0))
        if abs(len(self._found[output]) - size) > size / 8:
            counts = Counter(chain(self.variables.get(output, ()), *self._found[output])).values()
            width = sum(counts) * sum(counts) / max(sum(count * count for count in counts), 1)
            self._widths[output] = len(self._found[output]), width
        return width


def multiply_out(monomials: Collection[Monomial]) -> bool:
    """Whether many differ from another in just one variable, as the terms of a product of sums do."""
    some = nsmallest(2000, (m for m in monomials if 2 < len(m) < 64), lambda m: (len(m), m))
    facets = [facet for monomial in some for facet in combinations(monomial, len(monomial) - 1)]
    return 4 * (len(facets) - len(set(facets))) > len(some)
