"""The boxes, promises and stand-in searches on which the default learner is checked."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source
from learner.adaptive import Memory
from learner.adaptive.residual import Residual
from learner.points import Bits
from learner.task import Task
from specs.stating.scopes import described, scope_of
from specs.strategies import ZERO, targets

_TARGETS = targets(max_degree=5)
PROMISED = described(
    st.builds(
        lambda case, dropped: case | dict.fromkeys(dropped), _TARGETS, st.sets(st.sampled_from(["sparsity", "degree"]))
    ),
    f"{scope_of(_TARGETS)}, with and without each promise",
)


def keeps(f: Polynomial, sparsity: int | None, degree: int | None) -> bool:
    return (sparsity is None or f.sparsity <= sparsity) and (degree is None or f.degree <= degree)


def flipping(outputs: Sequence[Polynomial], n: int, rate: float, seed: int) -> Oracle:
    """A box that flips each bit of each answer independently at this rate."""
    flips = Source(seed, stream=1 << 32)

    def answer(points: Bits) -> Bits:
        return np.stack([f.evaluate(points) for f in outputs], 1) ^ flips.bits(rate, len(points), len(outputs))

    return Oracle.from_batch(answer, n)


class Simulated(Memory):
    """The learner's memory of a box that flips each bit of these outputs independently, at the rate `flips`."""

    def __init__(self, targets: Sequence[Polynomial], flips: float, task: Task, seed: int) -> None:
        super().__init__(flipping(targets, task.n, flips, seed), task)
        self.targets, self.flips = targets, Fraction(flips)


def glitching(evaluate: Callable[[Bits], Bits], n: int, at: int, garbled: int | slice = slice(None)) -> Oracle:
    """A box that flips the `garbled` outputs of one answer, which has `at` others before it."""
    asked = 0

    def answer(points: Bits) -> Bits:
        nonlocal asked
        answers = evaluate(points).copy()
        if asked <= at < asked + len(points):
            answers[at - asked, garbled] ^= 1
        asked += len(points)
        return answers

    return Oracle.from_batch(answer, n)


def residual(f: Polynomial, n: int, h: Polynomial = ZERO) -> Residual:
    g = Residual(Memory(Oracle.of(f, n), Task(n, None, None, 0.1, 0.1, repeatable=True)).output(0), set())
    for monomial in sorted(h.monomials):
        g.toggle(monomial)
    return g


class Proposing:
    """A useless search. It makes these proposals whatever it is told, and then repeats the last."""

    def __init__(self, *proposals: Any) -> None:
        self._proposals, self._last = iter(proposals), proposals[-1]

    def propose(self) -> Any:
        return next(self._proposals, self._last)

    def correct(self, points: Bits) -> None:
        pass
