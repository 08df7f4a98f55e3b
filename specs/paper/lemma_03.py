from fractions import Fraction

from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim, Erratum, Part
from specs.errata import each_of
from specs.paper.arithmetic import lemma_03 as arithmetic
from specs.strategies import subcube
from specs.verdicts import require
from specs.vocabulary import (
    Degree,
    Number,
    Poly,
    Probability,
    Sparsity,
    Truth,
    both_readings,
    floor_log,
    implies,
    minimum,
)
from specs.vocabulary.concrete import probability

HALF = Fraction(1, 2)


def least_chance(d: Number, k: Number, p: Number) -> Number:
    """Both cases of the display: p^(d−k)·(1−p)^k where d ≥ k, and (1−p)^d where not."""
    zeros = minimum(k, d)
    return p ** (d - zeros) * (1 - p) ** zeros


def bound(f: Poly, d: Degree, s: Sparsity, p: Probability, *, least_p: Fraction = HALF) -> Truth:
    return implies((p >= least_p) & f.nonzero & f.within(d, s), f.probability(p) >= least_chance(d, floor_log(s), p))


def best_density(printed: bool) -> None:
    f = Polynomial([(0,), (1,), (0, 1)])  # d = 2 and s = 3, so p′ = 1/2
    at_best, at_one = probability(f, 2, HALF), probability(f, 2, Fraction(1))
    require(
        at_one <= at_best if printed else at_one >= at_best >= Fraction(1, 4),
        f"f = {f} is 1 with probability {at_best} at p′ = 1/2, and {at_one} at p = 1",
    )


def density_maximises(printed: bool) -> None:
    def chance(p: Fraction) -> Fraction:
        """For f = x1x2 + x3x4, where d = s = 2: Pr[f = 1] as printed, and Lemma 3's bound on it as corrected."""
        return 2 * p**2 * (1 - p**2) if printed else p * (1 - p)

    chosen, other = chance(Fraction(1, 2)), chance(Fraction(3, 4))
    require(chosen >= other, f"x1x2 + x3x4 is 1 with probability {chosen} at that p = 1/2, and {other} at p = 3/4")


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
    parts=[
        Part(
            "bound",
            "Pr[f = 1] ≥ p^(d−k)·(1−p)^k for every p ≥ 1/2.",
            both_readings(
                bound,
                control=Control(
                    "p from 1/4",
                    {"n": 1, "f": subcube((0,), ()), "d": 1, "s": 2, "p": Fraction(1, 4)},
                    least_p=Fraction(1, 4),
                ),
            ),
        ),
        *arithmetic.PARTS,
    ],
    errata=[
        Erratum(
            place='Lemma 3, "in particular"; again in Lemma 4 and section 2.1',
            kind="substance",
            also=["lemma-4", "overview"],
            printed="The maximum of the probability over p ≥ 1/2 equals its value at p′.",
            corrected="The maximum is at least the value at p′, which maximises only the lower bound.",
            consequence="None: only the lower bound at p′ is used.",
            witness=each_of(best_density, density_maximises),
            repair="lemma-3.entropy",
        )
    ],
)
