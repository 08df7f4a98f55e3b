"""How many monomials a point satisfies, judged from how often g is 1 at points of its weight."""

import numpy as np

from learner.adaptive.search.portable import LN2, Floats, exps, logs
from learner.points import Bits

DEGREES = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 13, 16, 22, 32, 48, 64, 128])
COUNTS = exps(np.arange(0, 17, 1 / 3) * LN2)


def load(count: Floats, degree: Floats, density: Floats) -> Floats:
    """How many of `count` monomials of this degree a point of this density satisfies, on average."""
    return count * exps(degree * logs(density))


def fit(densities: Floats, values: Bits, degrees: Floats, doubts: Floats) -> tuple[Floats, Floats]:
    """For each row of `values`, the likeliest count and degree. `doubts` is what each degree costs a row, in nats."""
    loads = load(COUNTS[:, None, None], degrees[:, None], densities)
    chances = np.clip(0.5 - 0.5 * exps(-2 * loads), 0.01, 0.5)
    for_ones, for_zeros = (np.rint(16 * logs(chance)) for chance in (chances, 1 - chances))
    scores = np.einsum("jt,cdt->jcd", values.astype(np.float32), (for_ones - for_zeros).astype(np.float32))
    # A heavy point says little, so of two counts that fit alike the smaller is taken.
    scores = (scores + for_zeros.sum(2)) / 16 - doubts[:, None] - 0.3 * logs(COUNTS)[:, None]
    count, degree = np.divmod(scores.reshape(len(values), -1).argmax(1), len(degrees))
    return COUNTS[count], degrees[degree]
