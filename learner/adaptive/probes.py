"""Points that tend to show a large monomial, which uniform points almost never satisfy."""

from collections.abc import Iterator, Sequence

import numpy as np

from learner.points import Bits, batch_limit
from learner.polynomial import Monomial
from learner.randomness import Source


def probes(monomials: Sequence[Monomial], n: int, count: int, source: Source) -> Iterator[Bits]:
    """`count` points in growing batches: all ones, dense points, and points above and beside some monomials."""
    yield np.ones((1, n), np.uint8)
    # A density of 1 − 2^-i suits monomials of about 2^i variables, so most probes go to small i.
    depths = max(1, n.bit_length() - 1)
    done, size = 1, 4
    while done < count:
        size = min(size, count - done, batch_limit(n))
        points = np.empty((size, n), np.uint8)
        for index, point in enumerate(points, done):
            turn, kind = divmod(index, 4)
            if kind == 0 and monomials:
                monomial = monomials[source.below(len(monomials), 1)[0]]
                point[:] = source.bits((0.5, 0.15, 0.75)[turn % 3], n)
                point[list(monomial)] = 1
                if turn % 2:
                    point[monomial[source.below(len(monomial), 1)[0]]] = 0
            else:
                depth = 1 + (index - turn) % (depths if kind == 3 else min(depths, 6))
                point[:] = source.bits(1 - 0.5**depth, n)
        yield points
        done += size
        size *= 2
