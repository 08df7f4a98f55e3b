"""The views, beside their definitions."""

from collections.abc import Callable, Iterator
from itertools import permutations
from types import SimpleNamespace
from typing import Any

import numpy as np

from learner import Polynomial
from learner.arguments import MAX_N
from learner.boxes import Box
from learner.paper import views
from learner.points import Bits, all_ones, batch_limit, cube, indicator
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import among, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import WIDTHS, log_uniform
from specs.verdicts import Case, require

VIEWS = Parts()
NAMES = ("restricted", "plus", "difference", "hashed", "freed")
# A view by its definition: from the points that it is asked, to those that the box is asked and what is added.
ViewDefinition = Callable[[Bits], tuple[Bits, Any]]


class Parity:
    """A box that depends on about half of its variables, and keeps what it is asked."""

    def __init__(self, n: int, chance: np.random.Generator) -> None:
        self.n, self.mask, self.asked = n, chance.integers(2, size=n, dtype=np.uint8), list[Bits]()

    def at(self, points: Bits) -> Bits:
        return np.asarray(np.bitwise_xor.reduce(points & self.mask, axis=1))

    def ask_many(self, points: Bits) -> Bits:
        self.asked.append(points.copy())
        return self.at(points)


def view_of(f: Box, name: str, chance: np.random.Generator, code: Any = views) -> tuple[Box, ViewDefinition]:
    n, a = f.n, (chance.random(f.n) < 0.75).astype(np.uint8)
    if name == "restricted":
        return code.restricted(f, a), lambda x: (np.minimum(x, a), 0)
    if name == "plus":
        i, j = n - 1, int(chance.integers(n))
        return code.plus(f, Polynomial([{i, j}, ()][: 1 + j % 2])), lambda x: (x, x[:, i] * x[:, j] ^ j % 2)
    if name == "difference":
        g = Parity(n, chance)
        return code.difference(f, g), lambda x: (x, g.at(x))
    if name == "hashed":
        phi = np.unique(chance.integers(2 * n, size=n), return_inverse=True)[1]
        return code.hashed(f, phi), lambda y: (y.take(phi, axis=1), 0)
    free = chance.permutation(n)[: (n + 1) // 2]
    place = np.full(n, len(free))
    place[free] = range(len(free))
    return code.freed(f, a, free), lambda y: (np.where(place < len(free), y.take(place % len(free), axis=1), a), 0)


def _with(**changes: Procedure) -> Any:
    return SimpleNamespace(**{**vars(views), **changes})


@VIEWS.statement(
    sampled(name=among(*NAMES), n=log_uniform(MAX_N // 10), seed=seeds, examples=(12, 60, 600)),
    exhaustive(grid(name=NAMES, n=WIDTHS[-6:] + WIDTHS[:-6:2])),
    control=Control("every view is the box itself", code=_with(**dict.fromkeys(NAMES[:3], lambda f, _: f))),
)
def views_(name: str, n: int, seed: int = 0, *, code: Any = views) -> None:
    """Each query to a view is one query to the box, at the point and with the answer that the view's definition
    gives, also in a batch that must be split.
    """
    chance = np.random.default_rng(seed)
    box = Parity(n, chance)
    view, definition = view_of(box, name, chance, code)
    points = chance.integers(2, size=(min(batch_limit(n), 256) + 1, view.n), dtype=np.uint8)
    answers, (asked, added) = view.ask_many(points), definition(points)
    require(np.array_equal(np.concatenate(box.asked), asked), f"`{name}` asks the box other points")
    require(np.array_equal(answers, box.at(asked) ^ added), f"`{name}` gives other answers")


def stacks(size: int) -> Iterator[Case]:
    """a projection, a sum and a hash in each order, over {size} boxes with n = 4; every point"""
    return (
        {"order": order, "seed": seed}
        for order in permutations(("restricted", "plus", "hashed"))
        for seed in range(size)
    )


def _outer_view_dropped(f: Any, a: Bits) -> Box:
    return views.on_ones(f.beneath if getattr(f, "beneath", f).n == f.n and hasattr(f, "beneath") else f, a)


@VIEWS.statement(
    exhaustive(stacks, (6, 30, 300)), control=Control("the outer view is skipped", on_ones=_outer_view_dropped)
)
def shortcuts(order: tuple[str, ...], seed: int, *, on_ones: Procedure = views.on_ones) -> None:
    """Below any point, a search's points reach the box, and get their answers, as if they had passed every view."""
    chance = np.random.default_rng(seed)
    box = Parity(4, chance)
    f: Box = box
    for name in order:
        f, _ = view_of(f, name, chance)
    for a in [*cube(f.n), *cube(f.n)[::-1]]:  # twice, since shortcuts are remembered
        short = cube(int(a.sum()))
        whole = np.zeros((len(short), f.n), np.uint8)
        whole[:, a == 1] = short
        require(np.array_equal(on_ones(f, a).ask_many(short), f.ask_many(whole)), f"below {a} the answers differ")
        require(np.array_equal(box.asked[-2], box.asked[-1]), f"below {a} the box is asked other points")


@VIEWS.statement(
    sampled(name=among("plus", "hashed"), n=log_uniform(2**17), seed=seeds, examples=(6, 40, 400)),
    exhaustive(grid(name=("restricted", "plus", "hashed"), n=WIDTHS[-1:])),
    exhaustive(grid(name=("plus",), n=(2**22 + 1,))),
    control=Control("the view of the next variable", on_ones=lambda f, a: views.on_ones(f, np.roll(a, 1))),
)
def near_shortcuts(name: str, n: int, seed: int = 0, *, on_ones: Procedure = views.on_ones) -> None:
    """So they do below long points that differ in one variable, and are searched one after the other."""
    chance = np.random.default_rng(seed)
    box = Parity(n, chance)
    f, _ = view_of(box, name, chance)
    others = (*chance.integers(f.n, size=3), 0, 1 % f.n) if n < 2**22 else ()  # which would take long
    for variable in (f.n - 1, max(f.n - 2, 0), *others):
        a = indicator([variable], f.n)
        answer = on_ones(f, a).ask_many(all_ones(1)[None])
        require(np.array_equal(answer, f.ask_many(a[None])), f"below x{variable} the answers differ")
        require(np.array_equal(box.asked[-2], box.asked[-1]), f"below x{variable} the box is asked another point")
