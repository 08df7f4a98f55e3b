"""Polynomials as zero-suppressed decision diagrams, which count their monomials without listing them.

A diagram is an int: 0 and 1 are the constants, and any other stands for low + x·high, where neither part has x.
Variables that are met later lie nearer the root, so each link of a carry chain adds only a few nodes.
"""

import math
from collections.abc import Collection, Iterator, Sequence

from learner.polynomial import Monomial

_MOST_STEPS = 1 << 17
# The operations recurse once for each variable.
_MOST_VARIABLES = 400


class Tangled(Exception):
    """The diagrams have outgrown their limits."""


class Diagrams:
    def __init__(self) -> None:
        self._variables: list[int] = []
        self._levels: dict[int, int] = {}
        self._nodes = [(-1, 0, 0), (-1, 1, 0)]  # level, low and high
        self._counts = [0, 1]
        self._known: dict[tuple[int, int, int], int] = {}
        self._sums: dict[tuple[int, int], int] = {}
        self._products: dict[tuple[int, int], int] = {}

    @property
    def is_half_full(self) -> bool:
        return 2 * self._steps > _MOST_STEPS or 2 * len(self._variables) > _MOST_VARIABLES

    @property
    def _steps(self) -> int:
        return len(self._nodes) + len(self._sums) + len(self._products)

    def of(self, monomials: Collection[Monomial]) -> int:
        for variable in dict.fromkeys(variable for monomial in sorted(monomials) for variable in monomial):
            if variable not in self._levels:
                self._levels[variable] = len(self._variables)
                self._variables.append(variable)
        if len(self._variables) > _MOST_VARIABLES:
            raise Tangled
        return self._of_masks([sum(1 << self._levels[variable] for variable in monomial) for monomial in monomials])

    def sparsity(self, f: int) -> int:
        return self._counts[f]

    def monomials(self, f: int) -> Iterator[Monomial]:
        waiting: list[tuple[int, Monomial]] = [(f, ())]
        while waiting:
            f, above = waiting.pop()
            while f > 1:
                level, f, high = self._nodes[f]
                waiting.append((high, (*above, self._variables[level])))
            if f:
                yield tuple(sorted(above))

    def values(self, f: int, columns: Sequence[int], everywhere: int) -> int:
        """The value at each of some points, as one bit. `columns` has those of each variable."""
        values = {0: 0, 1: everywhere}
        for node, variable, low, high in self._upwards(f):
            values[node] = values[low] ^ columns[variable] & values[high]
        return values[f]

    def witnesses(self, f: int, weights: Sequence[int]) -> dict[int, int]:
        """For each variable, the point of the lightest monomial that has it. Weights are positive, so no other such
        monomial is satisfied there, and clearing the variable changes f."""
        nodes, none = self._upwards(f), (math.inf, 0)
        # The weight and the point of the lightest path from a node to 1, and of that from f to the node.
        below: dict[int, tuple[float, int]] = {0: none, 1: (0, 0)}
        above: dict[int, tuple[float, int]] = {f: (0, 0)}
        through: dict[int, tuple[float, int]] = {}
        for node, variable, low, high in nodes:
            below[node] = min(below[low], (below[high][0] + weights[variable], below[high][1] | 1 << variable))
        for node, variable, low, high in reversed(nodes):
            weight, point = above[node][0] + weights[variable], above[node][1] | 1 << variable
            above[low] = min(above.get(low, none), above[node])
            above[high] = min(above.get(high, none), (weight, point))
            through[variable] = min(through.get(variable, none), (weight + below[high][0], point | below[high][1]))
        return {variable: point for variable, (_, point) in through.items()}

    def add(self, f: int, g: int) -> int:
        if not f or not g or f == g:
            return f ^ g
        if (key := (min(f, g), max(f, g))) not in self._sums:
            level, f0, f1, g0, g1 = self._split(f, g)
            self._sums[key] = self._node(level, self.add(f0, g0), self.add(f1, g1))
        return self._sums[key]

    def multiply(self, f: int, g: int) -> int:
        if f < 2 or g < 2:
            return f * g
        if (key := (min(f, g), max(f, g))) not in self._products:
            level, f0, f1, g0, g1 = self._split(f, g)
            low, at_one = self.multiply(f0, g0), self.multiply(self.add(f0, f1), self.add(g0, g1))
            self._products[key] = self._node(level, low, self.add(low, at_one))
        return self._products[key]

    def _upwards(self, f: int) -> list[tuple[int, int, int, int]]:
        """The nodes of f, each with its variable and its two parts, and after those parts."""
        nodes, waiting = {}, [f]
        while waiting:
            if (node := waiting.pop()) > 1 and node not in nodes:
                level, low, high = self._nodes[node]
                nodes[node] = node, self._variables[level], low, high
                waiting += low, high
        return sorted(nodes.values())

    def _split(self, f: int, g: int) -> tuple[int, int, int, int, int]:
        (a, f0, f1), (b, g0, g1) = self._nodes[f], self._nodes[g]
        return (a, f0, f1, g, 0) if a > b else (b, f, 0, g0, g1) if b > a else (a, f0, f1, g0, g1)

    def _of_masks(self, masks: list[int]) -> int:
        if (level := max(masks, default=0).bit_length() - 1) < 0:
            return len(masks)
        low, high = [m for m in masks if not m >> level], [m ^ 1 << level for m in masks if m >> level]
        return self._node(level, self._of_masks(low), self._of_masks(high))

    def _node(self, level: int, low: int, high: int) -> int:
        if self._steps > _MOST_STEPS:
            raise Tangled
        if not high:
            return low
        if (node := (level, low, high)) not in self._known:
            self._known[node] = len(self._nodes)
            self._nodes.append(node)
            self._counts.append(self._counts[low] + self._counts[high])
        return self._known[node]
