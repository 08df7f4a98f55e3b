"""Where Figure 3 and the proof of Lemma 14 are wrong as printed."""

import math
from fractions import Fraction

from learner import Oracle, Polynomial, Source
from learner.paper.lemma_14_learn_poly import learn_poly_once
from specs.claim import Erratum
from specs.formulas import value
from specs.paper.lemma_14.formulas import HIT_LIMIT
from specs.verdicts import require


def every_run_has_an_output(printed: bool) -> None:
    f = Polynomial([()])
    h = learn_poly_once(Oracle.of(f, 1), sparsity=1, epsilon=1 / 4, source=Source(0))
    reaches_step_14 = h.sparsity < 1
    require(
        h == f and (reaches_step_14 or not printed),
        "for f = 1 and s = 1 the only round finds its monomial, and the loop ends with no Output",
    )


def counter_meets_the_limit(printed: bool) -> None:
    limit = value(HIT_LIMIT, s=1)
    halts = any(hits == limit if printed else hits >= limit for hits in range(1000))
    require(halts, f"at s = 1, v is {float(limit):.2f}, and ℓ never equals it")


def markov_gives_a_thirty_second(printed: bool) -> None:
    def ratio(s: int, logarithm: float) -> float:
        return (8 * s / 7 * logarithm + 4 * s + 1) / float(value(HIT_LIMIT, s=s))

    share = ratio(2, math.log2(256) if printed else math.log(256))
    require(share <= 1 / 32, f"at s = 2 that bound on E[N] is {share:.4f} of v, above 1/32 = 0.03125")


def large_monomials_cost_an_eighth(printed: bool) -> None:
    s, epsilon = 2, Fraction(1, 16)
    bound = s * Fraction(2) ** (-5 + 3 if printed else -(5 + 3))
    require(bound <= epsilon / 8, f"at s = 2 and ε = 1/16 it is {bound}, not 1/128")


ERRATA = [
    Erratum(
        place="Figure 3, after step 14",
        kind="typo",
        printed="There is no output when each of the s rounds finds a monomial.",
        corrected="Output h after the loop.",
        consequence="None: the proof takes this for granted.",
        witness=every_run_has_an_output,
        repair="lemma-14.one-run",
    ),
    Erratum(
        place="Lemma 14's proof, the event A₄",
        kind="typo",
        printed="E[N] ≤ (8s/7)·log(128s) + 4s + 1, and so Pr[A₄] ≤ 1/32 by Markov's inequality.",
        corrected="It is ln(128s), as in step 4. With log the bound does not give 1/32 for small s; with ln it "
        "does from s = 2 on.",
        consequence="None. With the count rounded up and s = 1 allowed it is 5/128, and the sum is exactly 1/16.",
        witness=markov_gives_a_thirty_second,
        repair="lemma-14.markov",
    ),
    Erratum(
        place="Figure 3, step 8",
        kind="typo",
        printed="Halt if ℓ = v.",
        corrected="Halt if ℓ ≥ v, since v is not a whole number.",
        consequence="None.",
        witness=counter_meets_the_limit,
        repair="lemma-14.one-run",
    ),
    Erratum(
        place="Figure 3, steps 4 and 6",
        kind="typo",
        printed="Step 4 names its count m, which step 6 needs as the number of variables.",
        corrected="Give the count another name.",
        consequence="None.",
        repair="lemma-14.one-run",
    ),
    Erratum(
        place="Lemma 14's proof, second paragraph",
        kind="typo",
        printed="Pr[(f+h)(x) ≠ 1] = Pr[f(x) ≠ h(x)]",
        corrected="Pr[(f+h)(x) = 1] = Pr[f(x) ≠ h(x)]",
        consequence="None.",
    ),
    Erratum(
        place="Lemma 14's proof, the note on A₂",
        kind="typo",
        printed="When A₂ occurs, find remains False.",
        corrected="It may: a hit that satisfies a large monomial too can still be shrunk to a small one.",
        consequence="None: A₂ is counted as a failure either way.",
    ),
    Erratum(
        place="Lemma 14's proof, the events A₂ and A₃",
        kind="typo",
        printed="s·2^(−log(s/ε)+3) ≤ ε/8",
        corrected="s·2^−(log(s/ε)+3) ≤ ε/8",
        consequence="None.",
        witness=large_monomials_cost_an_eighth,
        repair="lemma-14.good-hits",
    ),
    Erratum(
        place="Lemma 14's proof, E[N₂]",
        kind="typo",
        printed="E[N₂] = εr",
        corrected="E[N₂] ≤ εr",
        consequence="None.",
        repair="lemma-14.markov",
    ),
    Erratum(
        place="Lemma 14's proof, the cost of step 11",
        kind="typo",
        printed="The argument of H has ⌊log s⌋ + 3, and the last factor is log m.",
        corrected="Lemma 10 gives ⌊log s⌋ + 1 and log(128sm).",
        consequence="None: both changes vanish in the o(1).",
        repair="lemma-14.steps-9-and-11",
    ),
    Erratum(
        place="Lemma 14's proof, the cost of step 9",
        kind="typo",
        printed="The cost is v = Õ(q).",
        corrected="v is the number of calls. Their cost is vq/s = Õ(q).",
        consequence="None.",
        repair="lemma-14.steps-9-and-11",
    ),
    Erratum(
        place="Lemma 14, Q",
        kind="transcription",
        printed="1 + o(1) is a factor of the second summand.",
        corrected="It is a factor of its exponent, as in the proof.",
        consequence="None. This is probably damage to our copy of the text.",
        repair="lemma-14.steps-9-and-11",
    ),
]
