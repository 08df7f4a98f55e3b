"""Lemmas 1 to 11."""

from fractions import Fraction
from typing import Any

from learner import Oracle, Polynomial, Source, paper
from specs.stating.errata import Erratum, each_of, transcription, typo
from specs.strategies import ZERO
from specs.verdicts import require
from specs.vocabulary.concrete import probability


def zero_polynomial(printed: bool) -> None:
    f, d = Polynomial(), 1
    chance = f.distance(Polynomial())
    require((not printed and not f) or chance >= 2**-d, f"f = 0 has degree at most {d}, and Pr[f = 1] = {chance}")


LEMMA_1 = [
    Erratum(
        place="Lemma 1, and the definition before it",
        kind="convention",
        printed="The lemma is stated for every member of the class, which is defined by exactly s monomials. That "
        "admits f = 0 at s = 0, and at every s once it is read as at most s.",
        corrected="The class has at most s monomials, as the proofs use it, and the lemma needs f ≠ 0.",
        consequence="None: the lemma is only ever applied to polynomials that are not 0.",
        witness=zero_polynomial,
        repair="lemma-1.bound",
    )
]

LEMMA_2 = [
    typo(
        "Proof of Lemma 2",
        "f1 and f2 first name the parts of f = x1·f1 + f2, and in the next sentence the same two parts "
        "with their names exchanged.",
        "Write f = x1·f2 + f1.",
    ),
    typo("Proof of Lemma 2, the last two sentences", "f(1, a1, …, an)", "f(1, a2, …, an)"),
]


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


LEMMA_3 = [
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

LEMMA_4 = [
    typo("The sentence before Lemma 4", "f + g is in P(n, 2s, d).", "f + g is in P(n, d, 2s)."),
]

LEMMA_5 = [
    transcription("Figure 1, steps 1 and 2", "|log s| + 1", "⌊log s⌋ + 1, as in the lemma."),
    transcription(
        "Proof of Lemma 5, the display",
        "The number of draws, in the exponent, is H2(…)·d·ln(1/δ).",
        "It is 2^(H2(…)·d)·ln(1/δ), as in the lemma.",
    ),
]

LEMMA_6 = [
    typo(
        "Lemma 6, the definition of D",
        "D contains log log s, which has no value at s = 1.",
        "Read log log 1 as 0.",
        "None: both bounds of 1/16 then hold for every s.",
        repair="lemma-6.first-sixteenth",
    ),
    typo(
        "Proof of Lemma 6",
        "h is the sum of all the small monomials in all the hi.",
        "h is the sum of the distinct small monomials: one that two projections keep must not cancel.",
        "None: the rest of the proof reads it so.",
        repair="lemma-6.success",
    ),
]

LEMMA_8 = [typo("Lemma 8", "f is in P(s), a class that is not defined.", "f is in P(n, d, s).")]

LEMMA_9 = [
    typo(
        "Lemma 9",
        "q = (Q(d, 1/16) + ds log n) log(1/δ)",
        "q is O(·) of this, as in Lemma 6: a search takes log n + O(1) queries, and a majority takes a "
        "constant times log(1/δ) runs.",
        "None: the count is only used inside O(·).",
        repair="majority.runs",
    )
]

LEMMA_10 = [
    typo(
        "Proof of Lemma 10, the third line of the drift",
        "= (1 − η′/(4d))",
        "= (1 − η′/(4d))·Xi",
        repair="lemma-10.drift-lines",
    ),
    typo("Figure 2", "FindMonomial(f, d, δ)", "FindMonomial(f, d, s, δ): Test needs s."),
    typo("Lemmas 10 and 11", "The running time is O(Qn).", "O(Qm): there are m variables here."),
]


def without_a_stop_rule(printed: bool) -> None:
    f, n, source = Polynomial([(0,)]), 2, Source(0)
    asked = dict[str, Any](degree=1, sparsity=2, delta=1e-12, source=source)
    if printed:
        h = ZERO
        for _ in range(2):
            h += Polynomial([paper.find_monomial(Oracle.of(f + h, n), **asked)])
    else:
        h = paper.learn_exactly(Oracle.of(f, n), **asked)
    require(h == f, f"for f = {f}, m = 2, d = 1 and s = 2, the second round runs on 0, and the result is {h}")


LEMMA_11 = [
    Erratum(
        place="Proof of Lemma 11",
        kind="gap",
        affects="proof",
        printed="Each round runs FindMonomial on f + h at δ/s, with no rule for stopping.",
        corrected="Before each round, run Test on f + h and stop if it finds nothing; give each call δ/(2s). "
        "FindMonomial fails on 0, and f, or a projection of it, may have fewer than s monomials.",
        consequence="None: the bound on the queries is unchanged. The proof is right for exactly s monomials, as the "
        "class is defined; the rule is needed because Theorem 4 applies the lemma to projections.",
        witness=without_a_stop_rule,
        repair="lemma-11.success",
    ),
    transcription(
        "Lemma 11",
        "The exponent is H2(min((⌈log s⌉ + 1)/d, 1/2)).",
        "It is d·H2(min((⌊log s⌋ + 1)/d, 1/2)), as in Lemma 10.",
    ),
]
