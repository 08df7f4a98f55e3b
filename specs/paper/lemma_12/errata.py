"""Where Lemma 12 and its proof are wrong as printed."""

import math
from fractions import Fraction

from learner import Polynomial
from learner.paper import LowDegree, Needles
from specs.claim import Erratum
from specs.formulas import log2, s
from specs.paper.hard_classes import entropy_power
from specs.stating.errata import each_of
from specs.support.limits import stays_bounded
from specs.verdicts import require


def one_answer_fits_one_target(printed: bool) -> None:
    epsilon, h = Fraction(1, 8), Polynomial([(0, 1, 2)])
    hard = LowDegree(3, 1, 2) if printed else LowDegree.hard_for(3, 1, float(epsilon))
    close = [str(f) for f in hard if f.distance(h) <= epsilon]
    require(len(close) <= 1, f"at ε = 1/8, {h} is ε-close to each of {', '.join(close)}")


def bound_is_below_the_cube(printed: bool) -> None:
    length, sparsity, bits = 4, 16, 100
    hard = LowDegree.hard_for(length, sparsity, 2.0**-bits)
    bound = sparsity * bits * math.log2(length) / 100 if printed else hard.queries_needed()
    require(
        bound <= 2**length,
        f"at n = 4, s = 16 and ε = 2^-100, a hundredth of s·log(1/ε)·log n is {bound:g}, "
        "but 16 queries learn any function; a smaller ε defeats any smaller constant",
    )


def class_fits(printed: bool) -> None:
    bound = entropy_power(20, 10) / (2 * 21) if printed else Needles.hard_for(4, 2**10, 2.0**-20).queries_needed()
    require(
        bound <= 2**4,
        f"at s = 2^10 and ε = 2^-20 even 1/42 of the bound is {float(bound):.0f}, yet 16 queries do for n = 4",
    )


def few_variables(printed: bool) -> None:
    # β = 2, where the first summand is 1/ε = s². All 2ⁿ points reveal any polynomial.
    variables = 4 if printed else 2 * log2(s)
    require(
        stays_bounded(s**2 / 2**variables, s),
        "at n = 4, 16 queries learn any polynomial exactly, while at β = 2 the bound grows like s²",
    )


ERRATA = [
    Erratum(
        place="Lemma 12, the choice of the class",
        kind="substance",
        affects="proof",
        printed="At degree log(1/(2ε)) members are 2ε apart, so the one closest to an ε-close h is the target.",
        corrected="At distance exactly 2ε two members can tie. Take the largest d with 2^−d > 2ε, which is "
        "log(1/(4ε)) when ε is a power of two.",
        consequence="The bound keeps its order for ε < 1/4, so Theorems 2 and 5 survive.",
        witness=one_answer_fits_one_target,
        repair="lemma-12.class",
    ),
    Erratum(
        place="Lemmas 12 and 13, and Theorems 2 and 5",
        kind="convention",
        also=["lemma-13", "theorem-2", "theorem-5"],
        printed="The lower bounds have no condition on n.",
        corrected="n is large, as usual. Lemma 13's class needs n ≥ log(1/ε) − 1. With d = log(1/(4ε)), Lemma "
        "12's count has the printed order if ε ≤ 1/16, n ≥ d² and n^d ≥ s⁴.",
        consequence="None for large n, where the upper bound is meant to be compared with them.",
        witness=each_of(bound_is_below_the_cube, class_fits, few_variables),
        repair="theorem-5.second-summand",
    ),
    Erratum(
        place="Lemma 12, the use of Yao's principle",
        kind="typo",
        printed="The principle gives a deterministic non-adaptive learner.",
        corrected="It gives a deterministic learner, which may be adaptive.",
        consequence="None: the counting argument does not use the word.",
        repair="lemma-12.any-learner",
    ),
    Erratum(
        place="Lemma 12, the last display",
        kind="transcription",
        printed="log|C| is the logarithm of C(n, d).",
        corrected="It is at least the logarithm of C(C(n, d), s).",
        consequence="None. The lower index was probably lost from our copy of the text.",
        repair="lemma-12.many-members",
    ),
]
