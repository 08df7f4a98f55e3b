from fractions import Fraction

from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim
from specs.formulas import HALF, d, entropy, p
from specs.paper.errata import section_3
from specs.stating.ways import readings
from specs.strategies import subcube
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Symbol
from specs.vocabulary import Degree, Number, Poly, Probability, Sparsity, Truth, floor_log, implies, minimum

CLAIM = Claim(
    id="lemma-3",
    title="The chance of a 1 under a product distribution",
    place="Lemma 3",
    says="Let each variable be 1 with probability p ≥ 1/2, and let k be the smaller of d and ⌊log s⌋. A polynomial of "
    "degree at most d with 1 to s monomials is then 1 with probability at least p^(d−k)·(1−p)^k. At the best p this "
    "bound is 2^(−d·H(k/d)) if d ≥ 2k, and 2^−d otherwise.",
    latex=[
        r"0 \neq f \in \mathbb{P}_{n,d,s},\ p \geq \frac{1}{2},\ k = \min(d, \lfloor \log s \rfloor)",
        r"\Pr_{x \sim \mathcal{D}_{n,p}}[f(x) = 1] \geq p^{d-k} (1-p)^k",
    ],
    uses=["lemma-2"],
    covers=[Polynomial],
    errata=section_3.LEMMA_3,
)

k = Symbol("k", nonnegative=True, integer=True)  # ⌊log s⌋


@CLAIM.statement(
    readings(),
    control=Control(
        "p from 1/4",
        {"n": 1, "f": subcube((0,), ()), "d": 1, "s": 2, "p": Fraction(1, 4)},
        least_p=Fraction(1, 4),
    ),
)
def bound(f: Poly, d: Degree, s: Sparsity, p: Probability, *, least_p: Fraction = Fraction(1, 2)) -> Truth:
    """Pr[f = 1] ≥ p^(d−k)·(1−p)^k for every p ≥ 1/2."""
    return implies((p >= least_p) & f.nonzero & f.within(d, s), f.probability(p) >= least_chance(d, floor_log(s), p))


def least_chance(d: Number, k: Number, p: Number) -> Number:
    """Both cases of the display: p^(d−k)·(1−p)^k where d ≥ k, and (1−p)^d where not."""
    zeros = minimum(k, d)
    return p ** (d - zeros) * (1 - p) ** zeros


@CLAIM.statement(Inequality, control=Control("p′ = 1 − k/(d+1)", density=1 - k / (d + 1)))
def entropy_(*, density: Expr = (d - k) / d) -> Formulas:
    """With k = ⌊log s⌋, the bound is largest at p′ = (d−k)/d if d ≥ 2k, where it equals 2^(−H(k/d)·d), and otherwise at
    p′ = 1/2, where it equals 2^−d. For k = 0 this reads H(0) as 0 and 0⁰ as 1.
    """
    no_zeros = Given(p <= 1).then(chance(k, p).subs(k, 0) <= 1)
    return [*best_density(k, density), no_zeros]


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
