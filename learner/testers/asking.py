"""How the testers ask: in growing batches, in bounded memory, and under a cap."""

from collections.abc import Iterator
from fractions import Fraction

from learner.boxes import Box
from learner.errors import OracleError
from learner.paper.searches import find_one
from learner.paper.views import View
from learner.points import Bits, growing_batches
from learner.randomness import Source


class NotSparse(Exception):
    """A tester's answer "not sparse". The message is the reason, in plain words."""

    def __init__(self, reason: str, *, is_proof: bool = False) -> None:
        super().__init__(reason)
        self.is_proof = is_proof


class Inconsistent(OracleError):
    """A tester has met two answers at one point. It does not know which point that is."""


def inconsistent() -> OracleError:
    return Inconsistent("the box is not deterministic: it gave both answers at one point")


def growing(total: int, width: int) -> Iterator[int]:
    """Batch sizes that sum to `total`. They double, so a loop that ends early pays at most twice its due."""
    return growing_batches(total, width, first=1, factor=2)


def first_one(g: Box, draws: int, source: Source) -> Bits | None:
    """The first of `draws` uniform points at which g is 1."""
    return find_one(g, draws, Fraction(1, 2), source, growing)


def capped(f: Box, cap: int) -> Box:
    """f for a learner, which is stopped before it asks more than `cap` points."""
    left = cap

    def ask_many(points: Bits) -> Bits:
        nonlocal left
        left -= len(points)
        if left < 0:
            raise NotSparse(f"the learner needs more than the {cap:,} queries that any sparse box can take")
        return f.ask_many(points)

    return View(f.n, ask_many)
