"""Where Lemma 3 is wrong as printed."""

from fractions import Fraction

from learner import Polynomial
from specs.claim import Erratum
from specs.stating.errata import each_of
from specs.verdicts import require
from specs.vocabulary.concrete import probability


def maximum_is_at_the_best_density(printed: bool) -> None:
    f = Polynomial([(0,), (1,), (0, 1)])  # d = 2 and s = 3, so p′ = 1/2
    at_best, at_one = probability(f, 2, Fraction(1, 2)), probability(f, 2, Fraction(1))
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


ERRATA = [
    Erratum(
        place='Lemma 3, "in particular"; again in Lemma 4 and section 2.1',
        kind="substance",
        also=["lemma-4", "overview"],
        printed="The maximum of the probability over p ≥ 1/2 equals its value at p′.",
        corrected="The maximum is at least the value at p′, which maximises only the lower bound.",
        consequence="None: only the lower bound at p′ is used.",
        witness=each_of(maximum_is_at_the_best_density, density_maximises),
        repair="lemma-3.entropy",
    )
]
