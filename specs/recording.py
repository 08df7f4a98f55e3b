"""Watching an algorithm from outside: what it draws, what it asks, and every way that its draws can fall."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from learner import Oracle, Polynomial, Source
from learner.points import Bits
from learner.randomness import Chance

T = TypeVar("T")


class Draw(NamedTuple):
    p: Chance
    bits: Bits


class RecordingSource(Source):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.draws: list[Draw] = []
        self.integers: list[tuple[int, list[int]]] = []  # (bound, values)

    def bits(self, p: Chance, *shape: int) -> Bits:
        bits = super().bits(p, *shape)
        self.draws.append(Draw(p, bits.copy()))
        return bits

    def below(self, bound: int, count: int) -> list[int]:
        values = super().below(bound, count)
        self.integers.append((bound, list(values)))
        return values


def watched(f: Polynomial, n: int, watch: Callable[[Bits], None]) -> Oracle:
    """An oracle for f that shows each batch of queries to `watch`."""

    def answer(points: Bits) -> Bits:
        watch(points)
        return f.evaluate(points)

    return Oracle.from_batch(answer, n)


def recorded(f: Polynomial, n: int) -> tuple[Oracle, list[Bits]]:
    """An oracle for f, and the list in which its batches of queries collect."""
    asked: list[Bits] = []
    return watched(f, n, lambda points: asked.append(points.copy())), asked


def rows(batches: Sequence[NDArray[np.uint8]]) -> list[bytes]:
    """The points in these batches, in a form that compares and hashes."""
    return [row.tobytes() for batch in batches for row in np.atleast_2d(batch)]


class _ScriptedSource(Source):
    """Follows a script of choices, and past its end takes the first choice."""

    def __init__(self, script: list[int]) -> None:
        self.script = script
        self.options: list[int] = []
        self.numerator = self.denominator = 1

    def _choose(self, options: int) -> int:
        if len(self.options) == len(self.script):
            self.script.append(0)
        self.options.append(options)
        return self.script[len(self.options) - 1]

    def bits(self, p: Chance, *shape: int) -> Bits:
        chosen, ones = [self._choose(2) for _ in range(math.prod(shape))], Fraction(p)
        self.numerator *= ones.numerator ** chosen.count(1) * (1 - ones).numerator ** chosen.count(0)
        self.denominator *= ones.denominator ** len(chosen)
        return np.array(chosen, np.uint8).reshape(shape)

    def below(self, bound: int, count: int) -> list[int]:
        self.denominator *= bound**count
        return [self._choose(bound) for _ in range(count)]


def every_outcome(run: Callable[[Source], T]) -> Iterator[tuple[Fraction, T]]:
    """What `run` returns for each way that its draws can fall, with that way's exact probability."""
    script: list[int] = []
    while True:
        source = _ScriptedSource(script)
        result = run(source)
        yield Fraction(source.numerator, source.denominator), result
        while script and script[-1] == source.options[len(script) - 1] - 1:
            script.pop()
        if not script:
            return
        script[-1] += 1


def expectation(run: Callable[[Source], int]) -> Fraction:
    """The exact mean of `run`; where that returns a bool, the probability of True."""
    return sum((weight * result for weight, result in every_outcome(run)), Fraction())
