"""A layout for the graph of which claim uses which: each stands above all that it uses.

An edge that spans several rows gets a slot of its own in each, so it passes between the nodes and never behind one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np

HEIGHT, ROW, GAP, LETTER, PADDING = 26, 68, 16, 8, 16
_SWEEPS = 24

Slot = str | tuple[str, str, int]  # a claim, or (user, used, row) where an edge crosses a row


@dataclass(frozen=True)
class Node:
    name: str
    x: float  # of its middle
    y: float  # of its top
    width: int


@dataclass(frozen=True)
class Layout:
    nodes: list[Node]
    edges: list[tuple[str, str, str]]  # (user, used, SVG path)
    width: float
    height: float


def lay_out(uses: Mapping[str, Sequence[str]]) -> Layout | None:
    """Claims without an edge are left out, and there is no graph of those alone."""
    edges = _direct_edges(uses)
    if not edges:
        return None
    row = _rows(edges)
    routes: list[list[Slot]] = [[a, *((a, b, r) for r in range(row[a] + 1, row[b])), b] for a, b in edges]
    row_of = {slot: row[a] + i for (a, _), route in zip(edges, routes, strict=True) for i, slot in enumerate(route)}
    links = [link for route in routes for link in pairwise(route)]
    x = _columns(row_of, links)

    def port(slot: Slot, other: Slot, others: list[Slot]) -> float:
        """The edges of a node fan out along its side, so that each arrowhead shows."""
        share = (sorted(others, key=x.__getitem__).index(other) + 1) / (len(others) + 1)
        return x[slot] + _width(slot) * (share - 0.5)

    def curve(upper: Slot, lower: Slot) -> str:
        start = port(upper, lower, [b for a, b in links if a == upper])
        end = port(lower, upper, [a for a, b in links if b == lower])
        top, bottom = row_of[upper] * ROW + HEIGHT, row_of[lower] * ROW
        return f"{start:.0f} {top}C{start:.0f} {top + 18} {end:.0f} {bottom - 26} {end:.0f} {bottom - 7}V{bottom}"

    return Layout(
        [Node(name, round(x[name]), row[name] * ROW, _width(name)) for name in row],
        [
            (*edge, "M" + "L".join(curve(*link) for link in pairwise(route)))
            for edge, route in zip(edges, routes, strict=True)
        ],
        round(max(x[slot] + _width(slot) / 2 for slot in x)),
        max(row.values()) * ROW + HEIGHT,
    )


def _width(slot: Slot) -> int:
    return LETTER * len(slot) + PADDING if isinstance(slot, str) else 0


def _direct_edges(uses: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    """Those that do not follow from others."""
    beneath: dict[str, set[str]] = {}
    edges = []
    for name in TopologicalSorter(uses).static_order():
        indirect = {further for used in uses[name] for further in beneath[used]}
        beneath[name] = indirect | set(uses[name])
        edges += [(name, used) for used in dict.fromkeys(uses[name]) if used not in indirect]
    return edges


def _rows(edges: Sequence[tuple[str, str]]) -> dict[str, int]:
    """Each claim stands just below the lowest that uses it, and one that nothing uses just above what it uses."""
    row: dict[str, int] = defaultdict(int)
    for user, used in reversed(edges):
        row[used] = max(row[used], row[user] + 1)
    for top in [name for name in row if row[name] == 0]:
        row[top] = min(row[used] for user, used in edges if user == top) - 1
    return dict(row)


def _nearest_rising(values: Iterable[float]) -> list[float]:
    """Isotonic regression: neighbours that are out of order share their mean."""
    pools: list[list[float]] = []
    for value in values:
        pools.append([value])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]


def _columns(row_of: Mapping[Slot, int], links: Sequence[tuple[Slot, Slot]]) -> dict[Slot, float]:
    """Sweep down and up, drawing each slot towards its neighbours, and keep the sweep with the fewest crossings."""
    rows = [[slot for slot in row_of if row_of[slot] == r] for r in sorted(set(row_of.values()))]
    x, tried = dict.fromkeys(row_of, 0.0), []
    for sweep in range(_SWEEPS):
        pulls = [(a, b) for a, b in links] if sweep % 3 else []
        pulls += [(b, a) for a, b in links] if sweep % 3 != 1 else []
        for slots in rows[:: -1 if sweep % 3 == 1 else 1]:
            wanted = {slot: fmean([x[b] for a, b in pulls if a == slot] or [x[slot]]) for slot in slots}
            slots.sort(key=wanted.__getitem__)
            packed = np.cumsum([0, *((_width(a) + _width(b)) / 2 + GAP for a, b in pairwise(slots))])
            # The nearest places, in least squares, that keep the order and the gaps.
            x.update(zip(slots, _nearest_rising([wanted[s] for s in slots] - packed) + packed, strict=True))
        crossings = sum(
            row_of[a] == row_of[c] and (x[a] - x[c]) * (x[b] - x[d]) < 0 for (a, b), (c, d) in combinations(links, 2)
        )
        tried.append((crossings, sum(abs(x[a] - x[b]) for a, b in links), dict(x)))
    *_, best = min(tried, key=lambda each: each[:2])
    left = min(best[slot] - _width(slot) / 2 for slot in best)
    return {slot: float(place - left) for slot, place in best.items()}
