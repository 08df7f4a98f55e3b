"""Points that tend to show a large monomial, which uniform points almost never satisfy."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from learner.adaptive.search.draws import Draws
from learner.adaptive.stop import foreseen_test
from learner.points import Bits, batch_limit, from_support, to_rows
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task


def probe_count(task: Task, h: Collection[Monomial], mistakes: int, queries: int) -> int:
    """How many probes must miss before h goes to the stop test."""
    if task.degree is not None:
        # The stop test misses nothing here. Probes only spare it a failure, and may expose a false promise.
        return 5 if len(h) == task.sparsity else min(max(foreseen_test(task, len(h), 1).draws // 10, 5), 29)
    tenth_of_a_uniform_test = int(min(max(0.5 / task.epsilon, 100), 8000))
    # The stop test is blind to errors in large monomials, and errors are likelier after a run of them.
    unseen = max(max(map(len, h), default=0) + math.frexp(task.epsilon)[1], 0)
    return tenth_of_a_uniform_test + 24 * min(unseen, 100) + min(20 * mistakes, queries // 10)


def probes(monomials: Sequence[Monomial], n: int, count: int, source: Source) -> Iterator[Bits]:
    """`count` points in growing batches: all ones, then dense points and points near monomials in turn."""
    yield np.ones((1, n), np.uint8)
    draws = Draws(n, source)
    done, size = 1, 4
    while done < count:
        size = min(size, count - done, batch_limit(n))
        points = [
            _near(monomials, index // 2, pick, draws) if index % 2 and monomials else _dense(n, index // 2, draws)
            for index, pick in enumerate(source.below(1 << 127, size), done)
        ]
        yield to_rows(points, n)
        done += size
        size *= 2


def _dense(n: int, turn: int, draws: Draws) -> int:
    # A density of 1 − 2^-i suits monomials of about 2^i variables, so most turns go to small i.
    deepest = max(1, n.bit_length() - 1)
    depth = 1 + (turn // 4 % deepest if turn % 4 == 3 else (turn - turn // 4) % min(deepest, 6))
    return draws.point((1 << depth) - 1, depth)


def _near(monomials: Sequence[Monomial], turn: int, pick: int, draws: Draws) -> int:
    """A random point above what one to three monomials share, or above all of that but one variable."""
    # Errors come in clusters, so late monomials are chosen more often: the last 2^i of them, for a random i.
    pick, scale = divmod(pick, len(monomials).bit_length())
    window = min(len(monomials), 4 << scale)
    core = set(monomials[-1 - pick % window])
    for _ in range((0, 1, 0, 1, 2)[turn % 5]):
        pick //= window
        core.intersection_update(monomials[-1 - pick % window])
    point = draws.point((16, 5, 10)[turn % 3], 5) | from_support(core)
    return point ^ 1 << sorted(core)[pick // window % len(core)] if core and turn % 2 else point
