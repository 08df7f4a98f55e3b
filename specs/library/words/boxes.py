"""The views, beside their definitions."""

from collections.abc import Callable
from itertools import permutations
from types import SimpleNamespace
from typing import Any

import numpy as np

from learner import Polynomial
from learner.boxes import Box
from learner.paper import views
from learner.points import Bits, batch_limit, cube, indicator
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import From, among, grid, listed
from specs.stating.ways import exhaustive, sampled
from specs.strategies import ZERO, seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.watching import is_among
from specs.verdicts import require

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
    n, a = f.n, (chance.integers(4, size=f.n, dtype=np.uint8) > 0).view(np.uint8)
    if name == "restricted":
        return code.restricted(f, a), lambda x: (np.minimum(x, a), 0)
    if name == "plus":
        i, j = n - 1, int(chance.integers(n))
        return code.plus(f, Polynomial([{i, j}, ()][: 1 + j % 2])), lambda x: (x, x[:, i] * x[:, j] ^ j % 2)
    if name == "difference":
        g = Parity(n, chance)
        return code.difference(f, g), lambda x: (x, g.at(x))
    if name == "hashed":
        phi = chance.integers(n, size=n)
        return code.hashed(f, phi), lambda y: (y.take(phi, axis=1), 0)
    free = chance.permutation(n)[: (n + 1) // 2]
    place, is_free = np.zeros(n, np.intp), indicator(free, n)
    place[free] = np.arange(len(free))
    return code.freed(f, a, free), lambda y: (y.take(place, axis=1) & is_free | a & ~is_free, 0)


def _with(**changes: Procedure) -> Any:
    return SimpleNamespace(**{**vars(views), **changes})


@VIEWS.statement(
    sampled(name=among(*NAMES), n=log_uniform(2**17), rows=log_uniform(30), seed=seeds, examples=(10, 60, 600)),
    exhaustive(Along(views, n=UpTo(2**20), rows=UpTo(2**20), depth=UpTo(40), name=NAMES)),
    exhaustive(listed(*({"name": name, "n": 2**16 + 1, "rows": batch_limit(2**16 + 1) + 1} for name in NAMES[3:]))),
    control=Control("a hash is read backwards", code=_with(hashed=lambda f, phi: views.hashed(f, phi[::-1]))),
)
def views_(name: str, n: int = 20, rows: int = 4, depth: int = 1, seed: int = 0, *, code: Any = views) -> None:
    """Each query to a view is one query to the box at most, at the point and with the answer that the view's definition
    gives: also in a batch that must be split, after other batches, and through `depth` views of one kind.
    """
    chance = np.random.default_rng(seed)
    box = Parity(n, chance)
    view: Box = box
    definitions = []
    for _ in range(depth):
        view, definition = view_of(view, name, chance, code)
        definitions.append(definition)
    batches = [chance.integers(2, size=(size, view.n), dtype=np.uint8) for size in (1, rows, 2)]
    asked, added = np.concatenate(batches), 0
    given = asked.copy()
    answers = np.concatenate([view.ask_many(points) for points in batches])
    for definition in reversed(definitions):
        asked, more = definition(asked)
        added ^= more
    require(np.array_equal(answers, box.at(asked) ^ added), f"`{name}` gives other answers")
    require(is_among(np.concatenate(box.asked), asked), f"`{name}` asks the box other points")
    require(np.array_equal(np.concatenate(batches), given), f"`{name}` changes its caller's points")


def _outer_view_dropped(f: Any, a: Bits) -> Box:
    return views.on_ones(f.beneath if getattr(f, "beneath", f).n == f.n and hasattr(f, "beneath") else f, a)


@VIEWS.statement(
    exhaustive(grid(order=permutations(("restricted", "plus", "hashed")), seed=From(1)), (6, 30, 300)),
    control=Control("the outer view is skipped", on_ones=_outer_view_dropped),
)
def shortcuts(order: tuple[str, ...], seed: int, *, on_ones: Procedure = views.on_ones) -> None:
    """Below any point, a search's points reach the box, and get their answers, as if they had passed every view.
    Here n = 4.
    """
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


def _near_misses(f: Box, name: str, sparsity: int, degree: int) -> tuple[Box, Polynomial, list[Bits]]:
    """A view, what it adds, and points below which it is the box itself, or so but for one variable or monomial."""
    n = f.n
    if name == "plus":
        terms = [(*range(degree - 1), n - 1 - j) for j in range(sparsity)]
        h = Polynomial(terms)
        held = [*h.monomials]
        telling = dict.fromkeys((terms[0], terms[-1], held[0], held[-1]))
        pairs = (((*term[:-1], n - 1 - sparsity), term) for term in telling)
        return views.plus(f, h), h, [indicator(ones, n) for pair in pairs for ones in pair]
    all_but_last = 1 - indicator([n - 1], n)
    tops = [*(indicator([i], n) for i in (n - 2, n - 1, 0)), all_but_last, np.ones(n, np.uint8)]
    if name == "restricted":
        return views.restricted(f, all_but_last), ZERO, tops
    # The last variable shares a bucket, so the last bucket is empty.
    return views.hashed(f, np.minimum(np.arange(n), n - 2), n), ZERO, tops


@VIEWS.statement(
    exhaustive(Along(views, n=UpTo(2**20), visits=UpTo(2**10), name=("restricted", "plus", "hashed"))),
    exhaustive(Along(views, sparsity=UpTo(2**14), degree=UpTo(2**16 + 1), name=("plus",))),
    exhaustive(listed({"name": "plus", "n": 2**22 + 1})),
    control=Control("the view of the next variable", on_ones=lambda f, a: views.on_ones(f, np.roll(a, 1))),
)
def near_shortcuts(
    name: str, n: int = 20, sparsity: int = 1, degree: int = 1, visits: int = 0, *, on_ones: Procedure = views.on_ones
) -> None:
    """So they do below long points that differ in one variable, and are searched one after the other, also on coming
    back to them after `visits` others.
    """
    n, chance = max(n, sparsity + degree + 2), np.random.default_rng(0)
    box = Parity(n, chance)
    f, added, tops = _near_misses(box, name, sparsity, degree)
    others = chance.integers(2, size=(visits, n), dtype=np.uint8) | indicator([1], n)
    for a in [*tops, *others, *tops] if visits else tops:
        points = np.stack([a, a & box.mask])
        answers = on_ones(f, a).ask_many(points.compress(a, axis=1))
        reached, box.asked = np.concatenate(box.asked), []
        require(np.array_equal(answers, f.ask_many(points)), f"below {a} the answers differ")
        require(is_among(reached, np.concatenate(box.asked)), f"below {a} the box is asked other points")
        require(not added or np.array_equal(answers, box.at(points) ^ added.evaluate(points)), "it adds another h")
        box.asked.clear()
