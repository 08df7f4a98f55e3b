"""How the testers ask: in growing batches, in bounded memory, and under a cap."""

from collections.abc import Iterator

import numpy as np

from learner.boxes import Box
from learner.errors import OracleError
from learner.paper.views import View
from learner.points import Bits, batch_limit, growing_batches
from learner.randomness import Source


class Rejected(Exception):
    """A tester's answer "not sparse". The message is the reason, in plain words."""

    def __init__(self, reason: str, *, is_proof: bool = False) -> None:
        super().__init__(reason)
        self.is_proof = is_proof


def inconsistent() -> OracleError:
    return OracleError("the box is not deterministic: it gave both answers at one point")


def ask(f: Box, point: Bits) -> int:
    return int(f.ask_many(point[None])[0])


def growing(total: int, width: int) -> Iterator[int]:
    """Batch sizes that sum to `total`. They double, so a loop that ends early pays at most twice its due."""
    return growing_batches(total, width, first=1, factor=2)


def first_one(g: Box, draws: int, source: Source) -> Bits | None:
    """The first of `draws` uniform points at which g is 1."""
    for size in growing(draws, g.n):
        points = source.bits(1 / 2, size, g.n)
        values = g.ask_many(points)
        if values.any():
            point: Bits = points[values.argmax()]
            return point
    return None


def in_slices(view: Box, width: int) -> Box:
    """A view whose short points become long ones, of length `width`, only a few at a time."""
    step = batch_limit(width)

    def ask_many(points: Bits) -> Bits:
        return np.concatenate([view.ask_many(points[i : i + step]) for i in range(0, len(points), step)])

    return View(view.n, ask_many)


def capped(f: Box, cap: int) -> Box:
    """f for a learner, which is stopped before it asks more than `cap` points."""
    left = cap

    def ask_many(points: Bits) -> Bits:
        nonlocal left
        left -= len(points)
        if left < 0:
            raise Rejected(f"the learner needs more than the {cap:,} queries that any sparse box can take")
        return f.ask_many(points)

    return View(f.n, ask_many)
