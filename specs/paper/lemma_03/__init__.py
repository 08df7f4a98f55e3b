from fractions import Fraction

from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim
from specs.formulas import d, p
from specs.paper.lemma_03.density import best_density, chance, k
from specs.paper.lemma_03.errata import ERRATA
from specs.stating.ways import readings
from specs.strategies import subcube
from specs.symbolic import Expr, Formulas, Given, Inequality
from specs.vocabulary import Degree, Number, Poly, Probability, Sparsity, Truth, floor_log, implies, minimum

HALF = Fraction(1, 2)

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
    errata=ERRATA,
)


def least_chance(d: Number, k: Number, p: Number) -> Number:
    """Both cases of the display: p^(d−k)·(1−p)^k where d ≥ k, and (1−p)^d where not."""
    zeros = minimum(k, d)
    return p ** (d - zeros) * (1 - p) ** zeros


@CLAIM.statement(
    readings(),
    control=Control(
        "p from 1/4",
        {"n": 1, "f": subcube((0,), ()), "d": 1, "s": 2, "p": Fraction(1, 4)},
        least_p=Fraction(1, 4),
    ),
)
def bound(f: Poly, d: Degree, s: Sparsity, p: Probability, *, least_p: Fraction = HALF) -> Truth:
    """Pr[f = 1] ≥ p^(d−k)·(1−p)^k for every p ≥ 1/2."""
    return implies((p >= least_p) & f.nonzero & f.within(d, s), f.probability(p) >= least_chance(d, floor_log(s), p))


@CLAIM.statement(Inequality, control=Control("p′ = 1 − k/(d+1)", density=1 - k / (d + 1)))
def entropy(*, density: Expr = (d - k) / d) -> Formulas:
    """With k = ⌊log s⌋, the bound is largest at p′ = (d−k)/d if d ≥ 2k, where it equals 2^(−H(k/d)·d), and otherwise at
    p′ = 1/2, where it equals 2^−d. For k = 0 this reads H(0) as 0 and 0⁰ as 1.
    """
    no_zeros = Given(p <= 1).then(chance(k, p).subs(k, 0) <= 1)
    return [*best_density(k, density), no_zeros]
