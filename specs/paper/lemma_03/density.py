"""The density that Lemmas 3 and 4 choose. They differ only in how many zeros they allow."""

from specs.formulas import HALF, d, entropy, p
from specs.symbolic import Eq, Expr, Given, Symbol

k = Symbol("k", nonnegative=True, integer=True)  # ⌊log s⌋


def chance(zeros: Expr, density: Expr) -> Expr:
    return density ** (d - zeros) * (1 - density) ** zeros


def best_density(zeros: Expr, density: Expr) -> list[Given]:
    """For zeros ≥ 1: `density` maximises the bound if d ≥ 2·zeros, and 1/2 does otherwise.

    At p = 1 the bound is 0, so p < 1 is enough.
    """
    densities = (zeros >= 1, p >= HALF, p < 1)
    return [
        Given(zeros >= 1, d >= 2 * zeros).then(
            density >= HALF, Eq(chance(zeros, density), 2 ** (-entropy(zeros / d) * d))
        ),
        Given(*densities, d >= 2 * zeros).then(
            chance(zeros, p) <= chance(zeros, density), tangents=[(p, density), (1 - p, 1 - density)]
        ),
        Given(*densities, d >= zeros, d < 2 * zeros).then(
            Eq(chance(zeros, HALF), 2**-d), chance(zeros, p) <= 2**-d, tangents=[(p, HALF), (1 - p, HALF)]
        ),
        Given(*densities, d < zeros).then((1 - p) ** d <= 2**-d, tangents=[(1 - p, HALF)]),
    ]
