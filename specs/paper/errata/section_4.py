"""The lower bounds."""

import math
from fractions import Fraction

from learner import Polynomial
from learner.paper import LowDegree, Needles
from learner.paper.budget import exact_cost
from specs.exponents import LOWER_FROM_TWO, beta, exponent_at, remainder
from specs.formulas import log2, s
from specs.paper.hard_classes import entropy_power, most_identified
from specs.stating.errata import Erratum, each_of, transcription, typo
from specs.support.limits import limit, stays_bounded
from specs.symbolic import Rational, Symbol, log, oo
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


LEMMA_12 = [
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
    typo(
        "Lemma 12, the use of Yao's principle",
        "The principle gives a deterministic non-adaptive learner.",
        "It gives a deterministic learner, which may be adaptive.",
        "None: the counting argument does not use the word.",
        repair="lemma-12.any-learner",
    ),
    transcription(
        "Lemma 12, the last display",
        "log|C| is the logarithm of C(n, d).",
        "It is at least the logarithm of C(C(n, d), s).",
        "None. The lower index was probably lost from our copy of the text.",
        repair="lemma-12.many-members",
    ),
]


def size_is_a_constant_share(printed: bool) -> None:
    # At β = 3 and log s = r, |C| is within a factor 2 of its last term C(3r − 1, r), and the stated bound is (27/4)^r.
    # From r to r + 1 their ratio grows by `step`, so by Gauss's test it is of the order r^power.
    r = Symbol("r", positive=True)
    step = Rational(27, 4) * (r + 1) * 2 * r * (2 * r + 1) / (3 * r * (3 * r + 1) * (3 * r + 2))
    power = limit(r * (step - 1), r, oo)
    shares = [float(Needles(3 * k, 2**k, 3 * k - 1).size / entropy_power(3 * k, k)) for k in (4, 16, 64, 256)]
    require(
        power <= (0 if printed else 1),
        f"at β = 3 and log s = 4, 16, 64, 256, |C| is {', '.join(f'{share:.2f}' for share in shares)} of the "
        f"stated bound: the share falls like (log s)^(−{Fraction(power)})",
    )


def size_is_the_printed_sum(printed: bool) -> None:
    size = len(set(Needles.hard_for(8, 2, 2.0**-4)))
    total = sum(math.comb(4 - (2 if printed else 1), i) for i in range(2))
    require(size == total, f"at s = 2 and ε = 1/16 the class has {size} members, and the sum is {total}")


def sum_has_the_printed_degree(printed: bool) -> None:
    f, g, *_ = Needles.hard_for(8, 2, 2.0**-4)
    require(
        (f + g).degree == 4 - (1 if printed else 2) and f.distance(g) == Fraction(4, 16),
        f"at ε = 1/16, ({f}) + ({g}) has degree {(f + g).degree}",
    )


def guess_is_right_a_fifth_of_the_time(printed: bool) -> None:
    hard = Needles.hard_for(3, 2, 1 / 16) if printed else Needles.hard_for(4, 4, 1 / 32)
    named = most_identified(hard, hard.n, hard.size // 10)
    require(5 * named <= hard.size, f"at s = 2 and ε = 1/16, a guess names {named} of the {hard.size} members")


def overview_class_is_hard(printed: bool) -> None:
    n = 1000
    # At s = 2 and ε = 1/8, the printed class holds xi·(1 + xj) for all i ≠ j.
    size = n * (n - 1) if printed else Needles.hard_for(n, 2, 1 / 8).size
    enough = exact_cost(n, 2, 2, 1 / 3).worst
    require(
        enough >= size / 10,
        f"at s = 2, ε = 1/8 and n = {n} the class has over {size:,} members, "
        f"and Lemma 11 learns each with at most {enough:,} queries",
    )


LEMMA_13 = [
    Erratum(
        place="Lemma 13, the statement",
        kind="gap",
        affects="lemma",
        printed="The bound is Ω of the power of s/ε.",
        corrected="The proof gives Ω̃: for β > 2 the class is smaller than that power by a factor that grows.",
        consequence="None for Theorem 5, which states Ω̃, as the proof does. The tilde may have been lost from our "
        "copy. We do not know whether another class would give Ω.",
        witness=size_is_a_constant_share,
        repair="lemma-13.entropy",
    ),
    typo(
        "Lemma 13, before (8)",
        "The degree of the sum of two members is log(1/ε) − 1.",
        "It is at most that. The largest monomials cancel, so it is log(1/ε) − 2, and the distance is 4ε.",
        "None: (8) holds as printed, and the margin rules out the ties that arise in Lemma 12.",
        witness=sum_has_the_printed_degree,
        repair="lemma-13.disjoint",
    ),
    Erratum(
        place="Lemma 13, the end of the case β > 1",
        kind="convention",
        printed="After answers that are all 0 a guess is right with probability at most 1/10, "
        "so the learner fails with probability at least 4/5.",
        corrected="The failure probability is at least 1 − (q+1)/|C|, which reaches 4/5 for |C| ≥ 10.",
        consequence="None: the class is large wherever the bound says anything.",
        witness=guess_is_right_a_fifth_of_the_time,
        repair="lemma-13.four-fifths",
    ),
    Erratum(
        place="Section 2.2, the class for (5)",
        kind="substance",
        affects="proof",
        printed="I and J range over all n variables, and learning the class takes Ω(|C|) queries.",
        corrected="That class grows with n and its members overlap. Lemma 13 rightly has I ∪ J = [t+r].",
        consequence="None: only the overview is affected.",
        witness=overview_class_is_hard,
        repair="lemma-13.disjoint",
    ),
    Erratum(
        place="Lemma 13, the use of Yao's principle",
        kind="gap",
        affects="proof",
        printed="Only non-adaptive learners are considered, although the lemma speaks of all.",
        corrected="Drop the word, and let S be the queries made when every answer is 0.",
        consequence="The lemma survives: the rest of the proof then holds as it stands, for adaptive learners too.",
        repair="lemma-13.any-learner",
    ),
    typo(
        "Lemma 13, the sum for |C|",
        "The upper index is log(1/ε) − 2.",
        "It is t + r = log(1/ε) − 1.",
        "None: the printed sum is the smaller.",
        witness=size_is_the_printed_sum,
        repair="lemma-13.size",
    ),
    typo(
        "Lemma 13, the mean of |S_{I,J}|",
        "It equals q/w.",
        "It is at most q/|W|, since a query may be 0 for every member.",
        repair="lemma-13.any-learner",
    ),
    typo("The sentence before Lemma 13", "The lemma proves the second summand of Theorem 5.", "It proves the first."),
    transcription(
        "Lemma 13, the second line for |C|",
        "log(1/ε) multiplies 2^H.",
        "It multiplies H, in the exponent.",
        "None. This is probably damage to our copy of the text.",
        repair="lemma-13.entropy",
    ),
]


def sign_of_the_remainder(printed: bool) -> None:
    values = [exponent_at(remainder(LOWER_FROM_TWO, 1 / log(2)) * beta**2, row) for row in (10, 10**3, 10**6)]
    require(
        all((value > 0) == printed for value in values),
        f"β² times the remainder is {', '.join(f'{value:.2f}' for value in values)} at β = 10, 10³, 10⁶",
    )


THEOREM_5 = [
    Erratum(
        place="Theorem 5, second line",
        kind="substance",
        affects="lemma",
        printed="The last term of the exponent is +Ω(log β/β²).",
        corrected="It is −Θ(log β/β²).",
        consequence="Only a term of lower order moves: 1/(β ln 2) dominates it, and gives Theorem 2.",
        witness=sign_of_the_remainder,
        repair="theorem-5.expansion",
    ),
    transcription(
        "Theorem 5, second line",
        "The middle term of the exponent is 1/(ln 2)^β.",
        "It is 1/(β ln 2).",
        repair="theorem-5.expansion",
    ),
]
