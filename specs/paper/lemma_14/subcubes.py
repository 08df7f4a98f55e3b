"""The view through which FindMonomial's Test asks the box, and the shortcuts that make it quick."""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from typing import Any

import numpy as np

from learner import Polynomial
from learner.boxes import Box
from learner.paper import views
from learner.paper.views import on_ones
from learner.points import Bits, cube, indicator, support
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Part
from specs.recording import recorded, rows
from specs.verdicts import Case, require

N = 4
F, H = Polynomial([(0,), (1, 2), (0, 2, 3)]), Polynomial([(0, 1), (2,)])
HASHES = [(0, 1, 1, 2), (0, 1, 0, 2), (2, 0, 1, 3)]
LAYERS = ("restricted", "plus", "hashed")


def layer(name: str, f: Box, phi: tuple[int, ...]) -> Box:
    if name == "restricted":
        return views.restricted(f, 1 - indicator([1], f.n))
    return views.plus(f, H) if name == "plus" else views.hashed(f, phi)


def skipping_changes_nothing(
    order: tuple[str, ...], phi: tuple[int, ...], *, on_ones: Callable[[Box, Bits], Box] = on_ones
) -> None:
    f: Box
    f, asked = recorded(F, N)
    for name in order:
        f = layer(name, f, phi)
    require(f.n == len(set(phi)), f"the view has {f.n} variables, and the hash has {len(set(phi))} boxes")
    for a in cube(f.n):
        short = cube(len(support(a)))
        whole = np.zeros((len(short), f.n), np.uint8)
        whole[:, a == 1] = short
        quick, plain = on_ones(f, a).ask_many(short), f.ask_many(whole)
        require(quick.tolist() == plain.tolist(), f"below {support(a)} the answers differ")
        require(rows(asked[-2:-1]) == rows(asked[-1:]), f"below {support(a)} the box is asked other points")


def stacks(size: int) -> Iterator[Case]:
    for order, phi in product(permutations(LAYERS, size), HASHES):
        yield {"order": order, "phi": phi}


def _outer_view_dropped(f: Any, a: Bits) -> Box:
    return on_ones(f.beneath if f.beneath.n == f.n else f, a)


PARTS = [
    Part(
        "skipped-views",
        "Test's points reach the box, and get their answers, as if they had passed every view over it.",
        [
            Exhaustive(
                skipping_changes_nothing,
                cases=stacks,
                size=ByProfile(3, 3, 3),
                scope="a projection, a sum and one of three hashes in each order, over one box with n = 4; every point",
                control=Control("the outer view is always skipped", on_ones=_outer_view_dropped),
                reference_only=True,
            )
        ],
    ),
]
