"""Where Lemma 12 and its proof are wrong as printed."""

import math
from fractions import Fraction

from learner import Polynomial
from learner.paper import LowDegree
from specs.claim import Erratum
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


ERRATA = [
    Erratum(
        place="Lemma 12, the choice of the class",
        kind="substance",
        printed="At degree log(1/(2ε)) members are 2ε apart, so the one closest to an ε-close h is the target.",
        corrected="At distance exactly 2ε two members can tie. Take the largest d with 2^−d > 2ε, which is "
        "log(1/(4ε)) when ε is a power of two.",
        consequence="The bound keeps its order for ε < 1/4, so Theorems 2 and 5 survive.",
        witness=one_answer_fits_one_target,
        repair="lemma-12.class",
    ),
    Erratum(
        place="Lemma 12, the statement",
        kind="substance",
        printed="Ω(s·log(1/ε)·log n) queries are needed, with no condition on n.",
        corrected="log|C| ≥ s(d·log(n/d) − log s), which has the printed order once n ≥ (ds)².",
        consequence="Theorems 2 and 5 survive for large n.",
        witness=bound_is_below_the_cube,
        repair="lemma-12.size",
    ),
    Erratum(
        place="Lemma 12, the use of Yao's principle",
        kind="typo",
        printed="The principle gives a deterministic non-adaptive learner.",
        corrected="It gives a deterministic learner, which may be adaptive.",
        consequence="None: the counting argument does not use the word.",
        repair="lemma-12.every-strategy",
    ),
    Erratum(
        place="Lemma 12, the last display",
        kind="transcription",
        printed="log|C| is the logarithm of C(n, d).",
        corrected="It is at least the logarithm of C(C(n, d), s).",
        consequence="None. The lower index was probably lost from our copy of the text.",
        repair="lemma-12.size",
    ),
]
