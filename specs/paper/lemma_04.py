from fractions import Fraction

from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_04 as arithmetic
from specs.paper.lemma_03 import HALF, least_chance
from specs.vocabulary import Degree, Poly, Probability, Sparsity, Truth, both_readings, floor_log, implies


def bound(f: Poly, g: Poly, d: Degree, s: Sparsity, p: Probability, *, extra_zeros: int = 1) -> Truth:
    return implies(
        (p >= HALF) & (f != g) & f.within(d, s) & g.within(d, s),
        (f + g).probability(p) >= least_chance(d, floor_log(s) + extra_zeros, p),
    )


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
    parts=[
        Part(
            "bound",
            "Pr[f ≠ g] ≥ p^(d−k)·(1−p)^k for every p ≥ 1/2.",
            both_readings(
                bound,
                control=Control(
                    "⌊log s⌋ for ⌊log s⌋ + 1",
                    {"n": 1, "f": Polynomial([(0,)]), "g": Polynomial([()]), "d": 1, "s": 1, "p": Fraction(3, 4)},
                    extra_zeros=0,
                ),
            ),
        ),
        *arithmetic.PARTS,
    ],
    errata=[
        Erratum(
            place="The sentence before Lemma 4",
            kind="typo",
            printed="f + g is in P(n, 2s, d).",
            corrected="f + g is in P(n, d, 2s).",
            consequence="None.",
        ),
    ],
)
