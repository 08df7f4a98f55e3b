"""A layout for the graph of which claim uses which: each stands to the right of all that it uses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from statistics import fmean

from specs.claim import Claim

NODE_WIDTH, NODE_HEIGHT, COLUMN, ROW = 136, 26, 166, 44


@dataclass(frozen=True)
class Layout:
    corners: dict[str, tuple[int, int]]
    edges: list[tuple[str, str, str]]  # (used, user, SVG path)
    width: int
    height: int


def lay_out(claims: Sequence[Claim]) -> Layout:
    shown = {claim.id for claim in claims}
    uses = {claim.id: [used for used in claim.uses if used in shown] for claim in claims}
    depth: dict[str, int] = {}
    beneath: dict[str, set[str]] = {}
    for name in list(TopologicalSorter(uses).static_order()):
        # An edge that follows from others would only run behind their nodes.
        indirect = {further for used in uses[name] for further in beneath[used]}
        beneath[name], uses[name] = indirect | set(uses[name]), [used for used in uses[name] if used not in indirect]
        depth[name] = max((depth[used] + 1 for used in uses[name]), default=0)
    columns = defaultdict(list)
    for name in uses:
        columns[depth[name]].append(name)
    corners: dict[str, tuple[int, int]] = {}
    for column, names in sorted(columns.items()):
        # Near the mean height of what it uses, a claim's edges cross fewer others.
        wanted = {name: round(fmean([corners[used][1] for used in uses[name]] or [0])) for name in names}
        free = 0
        for name in sorted(names, key=wanted.__getitem__):
            corners[name] = column * COLUMN, max(free, wanted[name])
            free = corners[name][1] + ROW
    edges = [(used, name, _curve(corners[used], corners[name])) for name in uses for used in uses[name]]
    right, bottom = map(max, zip(*corners.values(), strict=True))
    return Layout(corners, edges, right + NODE_WIDTH, bottom + NODE_HEIGHT)


def _curve(start: tuple[int, int], end: tuple[int, int]) -> str:
    (x1, y1), (x2, y2) = (start[0] + NODE_WIDTH, start[1] + NODE_HEIGHT // 2), (end[0], end[1] + NODE_HEIGHT // 2)
    return f"M{x1} {y1}C{x1 + 30} {y1} {x2 - 30} {y2} {x2} {y2}"
