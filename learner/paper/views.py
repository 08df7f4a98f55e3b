"""The paper's constructions on a black box. One query to a view is one query to the box beneath it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learner.boxes import Box
from learner.points import Bits, batch_limit
from learner.polynomial import Polynomial


@dataclass(slots=True)
class View:
    n: int
    ask_many: Callable[[Bits], Bits]


@dataclass(slots=True)
class _Layer(View):
    """A view that `on_ones` may skip, where `skip(a)` gives an a′ at which the box beneath is the same function."""

    beneath: Box
    skip: Callable[[Bits], Bits | None]


def restricted(f: Box, a: Bits) -> Box:
    """f(a∗x). For a random `a` this is also the zero projection of section 3.1."""
    return _Layer(f.n, lambda points: f.ask_many(points & a), f, lambda top: top if (top <= a).all() else None)


def plus(f: Box, h: Polynomial) -> Box:
    """f + h, for a known h."""

    def skip(top: Bits) -> Bits | None:
        return None if any(all(top[i] for i in monomial) for monomial in h.monomials) else top

    return _Layer(f.n, lambda points: f.ask_many(points) ^ h.evaluate(points), f, skip) if h else f


def hashed(f: Box, phi: Sequence[int]) -> Box:
    """F(y) = f(y_φ(0), …, y_φ(n−1)), where φ maps onto 0 … m−1."""
    columns = np.array(phi, np.intp)
    if np.array_equal(columns, np.arange(f.n)):  # usual, with far more boxes than variables
        return f

    def skip(top: Bits) -> Bits | None:
        wide = top[columns]
        return wide if np.array_equal(columns[wide.nonzero()], top.nonzero()[0]) else None  # one variable to a box

    view = _narrowed(f, max(phi) + 1, lambda points: points.take(columns, axis=1))
    return _Layer(view.n, view.ask_many, f, skip)


def freed(f: Box, a: Bits, variables: Sequence[int]) -> Box:
    """f as a function of `variables` alone, in their order, with all others fixed as in `a`."""
    columns = np.array(variables, np.intp)

    def widen(points: Bits) -> Bits:
        whole = np.tile(a, (len(points), 1))
        whole[:, columns] = points
        return whole

    return _narrowed(f, len(columns), widen)


def on_ones(f: Box, a: Bits) -> Box:
    """f(a∗x) as a function of the ones of `a` alone, so that no random bit is drawn only to be cleared."""
    while isinstance(f, _Layer) and (lower := f.skip(a)) is not None:
        f, a = f.beneath, lower
    columns = a.nonzero()[0]

    def widen(points: Bits) -> Bits:
        whole = np.zeros((len(points), f.n), np.uint8)
        whole[:, columns] = points
        return whole

    return _narrowed(f, len(columns), widen)


def subcubes(f: Box) -> Callable[[Bits], Box]:
    """a ↦ on_ones(f, a), remembered for a search that comes back to one `a` in nearly every round."""

    @lru_cache(maxsize=2)
    def view(octets: bytes) -> Box:
        return on_ones(f, np.frombuffer(octets, np.uint8))

    return lambda a: view(a.tobytes())


def _narrowed(f: Box, n: int, widen: Callable[[Bits], Bits]) -> Box:
    """A view on fewer variables. A batch of its short points may not fit in memory at f's length."""
    limit = batch_limit(f.n)

    def ask_many(points: Bits) -> Bits:
        if len(points) <= limit:
            return f.ask_many(widen(points))
        return np.concatenate([ask_many(points[start : start + limit]) for start in range(0, len(points), limit)])

    return View(n, ask_many)
