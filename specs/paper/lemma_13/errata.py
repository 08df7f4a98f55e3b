"""Where Lemma 13 and its proof are wrong as printed."""

import math
from fractions import Fraction

from learner.paper import Needles
from learner.paper.budget import exact_cost
from specs.claim import Erratum
from specs.paper.hard_classes import entropy_power, most_identified
from specs.support.limits import limit
from specs.symbolic import Rational, Symbol, oo
from specs.verdicts import require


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


ERRATA = [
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
    Erratum(
        place="Lemma 13, before (8)",
        kind="typo",
        printed="The degree of the sum of two members is log(1/ε) − 1.",
        corrected="It is at most that. The largest monomials cancel, so it is log(1/ε) − 2, and the distance is 4ε.",
        consequence="None: (8) holds as printed, and the margin rules out the ties that arise in Lemma 12.",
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
    Erratum(
        place="Lemma 13, the sum for |C|",
        kind="typo",
        printed="The upper index is log(1/ε) − 2.",
        corrected="It is t + r = log(1/ε) − 1.",
        consequence="None: the printed sum is the smaller.",
        witness=size_is_the_printed_sum,
        repair="lemma-13.size",
    ),
    Erratum(
        place="Lemma 13, the mean of |S_{I,J}|",
        kind="typo",
        printed="It equals q/w.",
        corrected="It is at most q/|W|, since a query may be 0 for every member.",
        consequence="None.",
        repair="lemma-13.any-learner",
    ),
    Erratum(
        place="The sentence before Lemma 13",
        kind="typo",
        printed="The lemma proves the second summand of Theorem 5.",
        corrected="It proves the first.",
        consequence="None.",
    ),
    Erratum(
        place="Lemma 13, the second line for |C|",
        kind="transcription",
        printed="log(1/ε) multiplies 2^H.",
        corrected="It multiplies H, in the exponent.",
        consequence="None. This is probably damage to our copy of the text.",
        repair="lemma-13.entropy",
    ),
]
