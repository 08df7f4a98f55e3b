"""The paper's constructions on a black box. One query to a view is one query to each box beneath it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learner.boxes import Box
from learner.paper.buckets import Indices, rename, sole_members
from learner.points import Bits, batch_limit
from learner.polynomial import Monomial, Polynomial


@dataclass(slots=True)
class View:
    n: int
    ask_many: Callable[[Bits], Bits]


def restricted(f: Box, a: Bits) -> Box:
    """f(a∗x). For a random `a` this is also the zero projection of section 3.1."""
    return Restricted(f, a)


def plus(f: Box, h: Polynomial) -> Box:
    """f + h, for a known h."""
    return _Plus(f, h) if h else f


def difference(f: Box, g: Box) -> Box:
    """f + g, for two boxes."""
    return View(f.n, lambda points: f.ask_many(points) ^ g.ask_many(points))


def hashed(f: Box, phi: Sequence[int] | Indices, m: int | None = None) -> Box:
    """F(y) = f(y_φ(0), …, y_φ(n−1)), where φ maps into 0 … m−1. By default m is as small as φ allows."""
    buckets = np.array(phi, np.intp)
    m = int(buckets.max()) + 1 if m is None else m
    # With far more buckets than variables, each usually has its own.
    return f if m == f.n and np.array_equal(buckets, np.arange(m)) else _Hashed(f, buckets, m)


def freed(f: Box, a: Bits, variables: Sequence[int] | Indices) -> Box:
    """f as a function of `variables` alone, in their order, with all others fixed as in `a`."""
    columns, has_ones = np.array(variables, np.intp), np.count_nonzero(a)

    def widen(points: Bits) -> Bits:
        whole = np.zeros((len(points), f.n), np.uint8)
        if has_ones:
            whole[:] = a
        whole[:, columns] = points
        return whole

    return View(len(columns), _in_slices(f, widen))


def on_ones(f: Box, a: Bits) -> Box:
    """f(a∗x) as a function of the ones of `a` alone, so that no random bit is drawn only to be cleared."""
    shortcut = f.shortcut(a) if isinstance(f, _Layer) else None
    return shortcut or freed(f, np.zeros(f.n, np.uint8), a.nonzero()[0])


def listening(f: Box, found: set[Monomial]) -> Box:
    """f, for a learner that may be cut short. What it reports, through any views, collects in `found`."""
    return _Listener(f.n, f.ask_many, found)


def report(f: Box, h: Polynomial) -> None:
    """Tell whoever listens that these monomials have been found in f. It asks nothing and changes no answer."""
    if isinstance(f, _Listener):
        f.found.update(h.monomials)
    elif isinstance(f, _Hashed):  # a variable that has a bucket to itself needs no search
        report(f.beneath, rename(h, sole_members(f.phi, h.variables), f.beneath.n))
    elif isinstance(f, Restricted):
        report(f.beneath, h)


@dataclass(slots=True)
class _Listener(View):
    found: set[Monomial]


class _Layer:
    """A view that below some points is just the box beneath, so that a search there can go past it."""

    n: int
    beneath: Box

    @cached_property
    def _shortcuts(self) -> dict[bytes, Box | None]:
        return {}

    def same_below(self, top: Bits) -> Bits | None:
        """A point below which the box beneath is the same function as this one is below `top`, if any."""
        raise NotImplementedError

    def shortcut(self, top: Bits) -> Box | None:
        # FindMonomial comes back to one point in nearly every round.
        if (key := top.tobytes()) not in self._shortcuts:
            if len(self._shortcuts) == _SHORTCUTS_KEPT:
                self._shortcuts.clear()
            lower = self.same_below(top)
            self._shortcuts[key] = None if lower is None else on_ones(self.beneath, lower)
        return self._shortcuts[key]


_SHORTCUTS_KEPT = 8


class Restricted(_Layer):
    def __init__(self, f: Box, a: Bits) -> None:
        self.n, self.beneath, self.a = f.n, f, a

    def ask_many(self, points: Bits) -> Bits:
        return self.beneath.ask_many(points & self.a)

    def same_below(self, top: Bits) -> Bits | None:
        return top if (top <= self.a).all() else None


class _Plus(_Layer):
    def __init__(self, f: Box, h: Polynomial) -> None:
        self.n, self.beneath, self.h = f.n, f, h

    def ask_many(self, points: Bits) -> Bits:
        return self.beneath.ask_many(points) ^ self.h.evaluate(points)

    def same_below(self, top: Bits) -> Bits | None:
        return None if any(all(top[i] for i in monomial) for monomial in self.h.monomials) else top


class _Hashed(_Layer):
    def __init__(self, f: Box, phi: Indices, m: int) -> None:
        self.n, self.beneath, self.phi = m, f, phi
        self.ask_many = _in_slices(f, lambda points: points.take(phi, axis=1))

    def same_below(self, top: Bits) -> Bits | None:
        wide = top[self.phi]
        one_to_a_bucket = np.array_equal(self.phi[wide.nonzero()], top.nonzero()[0])
        return wide if one_to_a_bucket else None


def _in_slices(f: Box, widen: Callable[[Bits], Bits]) -> Callable[[Bits], Bits]:
    """How a view on fewer variables asks. A batch of its short points may not fit in memory at f's length."""
    limit = batch_limit(f.n)

    def ask_many(points: Bits) -> Bits:
        if len(points) <= limit:
            return f.ask_many(widen(points))
        starts = range(0, len(points), limit)
        return np.concatenate([f.ask_many(widen(points[start : start + limit])) for start in starts])

    return ask_many
