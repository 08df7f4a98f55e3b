"""Boxes, sources and partitions with which the checks watch and steer a tester."""

from collections.abc import Callable, Sequence

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source
from learner.points import Bits, cube
from learner.randomness import Chance
from learner.testers import NotSparse
from specs.stating.scopes import described, first_of, rows_of
from specs.strategies import polynomials, seeds
from specs.verdicts import require


class Uniform(Source):
    """Keeps its draws, and insists that they are uniform, as every proof about the testers assumes."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.drawn: list[Bits] = []

    def bits(self, p: Chance, *shape: int) -> Bits:
        require(p == 1 / 2, f"a draw has density {p}, not 1/2")
        self.drawn.append(self.steer(super().bits(p, *shape)))
        return self.drawn[-1].copy()

    def steer(self, drawn: Bits) -> Bits:
        return drawn


class AllOnes(Uniform):
    """Only ever draws the point that satisfies every monomial."""

    def steer(self, drawn: Bits) -> Bits:
        return np.ones_like(drawn)


class Tour(Uniform):
    """Goes round the cube from the top, so that enough draws in a row miss no point."""

    def steer(self, drawn: Bits) -> Bits:
        start, points = sum(map(len, self.drawn)), cube(drawn.shape[1])[::-1]
        return points.take(range(start, start + len(drawn)), axis=0, mode="wrap")


def table_box(f: Polynomial, n: int) -> Oracle:
    """The oracle of f on few variables, by look-up, which is quick however many monomials it has."""
    table, weights = f.evaluate(cube(n)), 1 << np.arange(n)
    return Oracle.from_batch(lambda points: table[points @ weights], n)


def partition_by(labels: Sequence[int]) -> list[int]:
    """The partition in which variables with equal labels share a block."""
    places = range(max(labels).bit_length())
    return [sum((label >> place & 1) << i for i, label in enumerate(labels)) for place in places]


def rejection(run: Callable[[], object]) -> str | None:
    """Why the run rejects, if it does."""
    try:
        run()
    except NotSparse as rejected:
        return str(rejected)
    return None


def any_function(n: int) -> st.SearchStrategy[Polynomial]:
    tables = seeds.map(lambda seed: Polynomial.from_truth_table(Source(seed).bits(1 / 2, 1 << n)))
    return described(polynomials(n) | tables, f"sparse or a random table, with n = {n}")


GOALS = first_of(*rows_of("sparsity epsilon delta", (1, 0.5, 0.5), (2, 0.3, 0.1), (3, 0.1, 0.01), (4, 0.01, 0.3)))
