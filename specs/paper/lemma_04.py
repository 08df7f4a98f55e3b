from fractions import Fraction

from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim
from specs.formulas import HALF, d, entropy
from specs.paper.errata import section_3
from specs.paper.lemma_03 import best_density, k, least_chance
from specs.stating.ways import readings
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Max, Min
from specs.vocabulary import Degree, Poly, Probability, Sparsity, Truth, floor_log, implies

CLAIM = Claim(
    id="lemma-4",
    title="The chance that two sparse polynomials differ",
    place="Lemma 4",
    says="Two different polynomials, each of degree at most d with at most s monomials, disagree with the probability "
    "of Lemma 3, with ⌊log s⌋ + 1 for ⌊log s⌋.",
    latex=[
        r"f \neq g \in \mathbb{P}_{n,d,s},\ p \geq \frac{1}{2},\ k = \min(d, \lfloor \log s \rfloor + 1)",
        r"\Pr_{x \sim \mathcal{D}_{n,p}}[f(x) \neq g(x)] \geq p^{d-k} (1-p)^k",
    ],
    uses=["lemma-3"],
    covers=[Polynomial],
    errata=section_3.LEMMA_4,
)


@CLAIM.statement(
    readings(),
    control=Control(
        "⌊log s⌋ for ⌊log s⌋ + 1",
        {"n": 1, "f": Polynomial([(0,)]), "g": Polynomial([()]), "d": 1, "s": 1, "p": Fraction(3, 4)},
        extra_zeros=0,
    ),
)
def bound(f: Poly, g: Poly, d: Degree, s: Sparsity, p: Probability, *, extra_zeros: int = 1) -> Truth:
    """Pr[f ≠ g] ≥ p^(d−k)·(1−p)^k for every p ≥ 1/2."""
    return implies(
        (p >= Fraction(1, 2)) & (f != g) & f.within(d, s) & g.within(d, s),
        (f + g).probability(p) >= least_chance(d, floor_log(s) + extra_zeros, p),
    )


@CLAIM.statement(Inequality, control=Control("p′ = 1 − z/(d+1)", density=1 - (k + 1) / (d + 1)))
def entropy_(*, density: Expr = (d - k - 1) / d) -> Formulas:
    """With z = ⌊log s⌋+1, the bound is largest at p′ = (d−z)/d if d ≥ 2z, where it equals 2^(−H(z/d)·d), and otherwise
    at p′ = 1/2, where it equals 2^−d.
    """
    return best_density(k + 1, density)


@CLAIM.statement(Inequality, control=Control("z = ⌊log s⌋", zeros=k))
def one_formula(*, zeros: Expr = k + 1) -> Formulas:
    """p′ = max((d−z)/d, 1/2) and 2^(−H(min(1/2, z/d))·d) are the density and the bound of both cases."""
    density, share = Max((d - zeros) / d, HALF), Min(HALF, zeros / d)
    return [
        Given(d >= 2 * k + 2).then(Eq(density, (d - k - 1) / d), Eq(share, (k + 1) / d)),
        Given(d < 2 * k + 2).then(Eq(density, HALF), Eq(share, HALF), Eq(entropy(HALF), 1)),
    ]
