"""How many monomials a point satisfies, judged from how often g is 1 at points of its weight."""

import numpy as np

from learner.adaptive.search.portable import LN2, Floats, exps, log, logs
from learner.points import Bits

# With fewer outputs than this, points are worth choosing for each.
FEW_OUTPUTS = 4
DEGREES = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 13, 16, 22, 32, 48, 64, 128])
COUNTS = exps(np.arange(0, 17, 1 / 3) * LN2)


def load(count: Floats, degree: Floats, density: Floats) -> Floats:
    """How many of `count` monomials of this degree a point of this density satisfies, on average."""
    return count * exps(degree * logs(density))


def fit(densities: Floats, values: Bits, degrees: Floats, doubts: Floats) -> tuple[Floats, Floats]:
    """For each row of `values`, the likeliest count and degree. `doubts` is what each degree costs a row, in nats."""
    shares = 1 - exps(-2 * load(COUNTS[:, None, None], degrees[:, None], densities))
    best = np.full((len(values), len(COUNTS), len(degrees)), -np.inf)
    # Heavy points are hits half of the time, or less often where monomials cancel.
    for ceiling in (1 / 2, 1 / 8, 1 / 32) if len(values) < FEW_OUTPUTS else (1 / 2,):
        chances = ceiling * np.maximum(shares, 0.02)
        for_ones, for_zeros = (np.rint(64 * logs(chance)) for chance in (chances, 1 - chances))
        sums = np.einsum("jt,cdt->jcd", values.astype(np.float32), (for_ones - for_zeros).astype(np.float32))
        best = np.maximum(best, (sums + for_zeros.sum(2)) / 64 + 2 * log(ceiling))
    # A heavy point says little, so of two counts that fit alike the smaller is taken.
    scores = best - doubts[:, None] - 0.3 * logs(COUNTS)[:, None]
    count, degree = np.divmod(scores.reshape(len(values), -1).argmax(1), len(degrees))
    return COUNTS[count], degrees[degree]
