"""Figure 3, Lemma 14, and Theorem 6 with its table."""

import math
from fractions import Fraction
from functools import partial

from learner import Oracle, Polynomial, Source
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.points import indicator
from specs.exponents import GAMMA, GAMMA_PRIME, GAMMA_PRIME_CELLS, PRINTED_GAMMA_PRIME, exponent_at
from specs.formulas import HIT_LIMIT, n, s, value
from specs.paper.errata.main_learner import cell_of_gamma
from specs.stating.errata import Erratum, transcription, typo
from specs.support.limits import stays_bounded
from specs.symbolic import log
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


LEMMA_14 = [
    typo(
        "Figure 3, after step 14",
        "There is no output when each of the s rounds finds a monomial.",
        "Output h after the loop.",
        "None: the proof takes this for granted.",
        witness=every_run_has_an_output,
        repair="lemma-14.one-run",
    ),
    typo(
        "Lemma 14's proof, the event A₄",
        "E[N] ≤ (8s/7)·log(128s) + 4s + 1, and so Pr[A₄] ≤ 1/32 by Markov's inequality.",
        "It is ln(128s), as in step 4. With log the bound does not give 1/32 for small s; with ln it "
        "does from s = 2 on.",
        "None. With the count rounded up and s = 1 allowed it is 5/128, and the sum is exactly 1/16.",
        witness=markov_gives_a_thirty_second,
        repair="lemma-14.markov",
    ),
    typo(
        "Figure 3, step 8",
        "Halt if ℓ = v.",
        "Halt if ℓ ≥ v, since v is not a whole number.",
        witness=counter_meets_the_limit,
        repair="lemma-14.one-run",
    ),
    typo(
        "Figure 3, steps 4 and 6",
        "Step 4 names its count m, which step 6 needs as the number of variables.",
        "Give the count another name.",
        repair="lemma-14.one-run",
    ),
    typo(
        "Lemma 14's proof, second paragraph", "Pr[(f+h)(x) ≠ 1] = Pr[f(x) ≠ h(x)]", "Pr[(f+h)(x) = 1] = Pr[f(x) ≠ h(x)]"
    ),
    typo(
        "Lemma 14's proof, the note on A₂",
        "When A₂ occurs, find remains False.",
        "It may: a hit that satisfies a large monomial too can still be shrunk to a small one.",
        "None: A₂ is counted as a failure either way.",
    ),
    typo(
        "Lemma 14's proof, the events A₂ and A₃",
        "s·2^(−log(s/ε)+3) ≤ ε/8",
        "s·2^−(log(s/ε)+3) ≤ ε/8",
        witness=large_monomials_cost_an_eighth,
        repair="lemma-14.good-hits",
    ),
    typo("Lemma 14's proof, E[N₂]", "E[N₂] = εr", "E[N₂] ≤ εr", repair="lemma-14.markov"),
    typo(
        "Lemma 14's proof, the cost of step 11",
        "The argument of H has ⌊log s⌋ + 3, and the last factor is log m.",
        "Lemma 10 gives ⌊log s⌋ + 1 and log(128sm).",
        "None: both changes vanish in the o(1).",
        repair="lemma-14.steps-9-and-11",
    ),
    typo(
        "Lemma 14's proof, the cost of step 9",
        "The cost is v = Õ(q).",
        "v is the number of calls. Their cost is vq/s = Õ(q).",
        repair="lemma-14.steps-9-and-11",
    ),
    transcription(
        "Lemma 14, Q",
        "1 + o(1) is a factor of the second summand.",
        "It is a factor of its exponent, as in the proof.",
        "None. This is probably damage to our copy of the text.",
        repair="lemma-14.steps-9-and-11",
    ),
]


def logarithms_are_missing(printed: bool) -> None:
    # At β = 4, γ′ = 1 and s/ε = s⁵. Figure 3 runs at ε/2.
    draws = s * 16 * s**4 / 7 * log(128 * s)
    ratios = ", ".join(f"{float(value(draws / s**5, s=2**k)):.0f}" for k in (1, 10, 100))
    require(
        stays_bounded(draws / (s**5 if printed else s**5 * log(s)), s),
        f"at β = 4 the bound on Figure 3's step 7 alone is {ratios} times (s/ε)^γ′ at s = 2, 2¹⁰, 2¹⁰⁰, "
        "and the ratio tends to ∞",
    )


def the_term_in_n_is_missing(printed: bool) -> None:
    ratio, searches = 2**5, 2 * 4 * log(n, 2)
    require(
        stays_bounded((ratio + searches) / (ratio if printed else ratio * log(n)), n),
        "at s = 2 and β = 4, s/ε is 32 for every n, while s·log(1/ε)·log n = 8 log n",
    )


def crossing_is_rounded_up(printed: bool) -> None:
    row = 6.2189 if printed else 6.218
    gamma = exponent_at(GAMMA, row)
    require(exponent_at(GAMMA_PRIME, row) < gamma, f"γ({row}) = {gamma:.6f}, while γ′({row}) = 1")


def cells_of_gamma_prime(printed: bool) -> None:
    table = PRINTED_GAMMA_PRIME if printed else GAMMA_PRIME_CELLS
    two, three = (f"{exponent_at(GAMMA_PRIME, row):.4f}" for row in (2, 3))
    require((two, three) == (table[2], table[3]), f"γ′(2) = {two} and γ′(3) = {three}")


def base_of_nine(printed: bool) -> None:
    bound = 2 * (math.e if printed else 2) ** -3
    require(bound == 1 / 4, f"at s = 2 and ε = 1/2 the printed term is {bound:.4f}, and ε/2 is 0.25")


def ten_is_a_bound(printed: bool) -> None:
    m = 16 * 2**2
    separated = 1 - 1 / m
    require(
        separated == 31 / 32 if printed else separated >= 31 / 32,
        f"with ds = 2 and m = {m}, two variables are separated with probability {m - 1}/{m}",
    )


def witness_serves_the_whole_box(printed: bool) -> None:
    g, monomial, point = Polynomial([(0,), (0, 1)]), indicator([0], 2), indicator([0, 1], 2)
    require(g(point & monomial) != g(point & monomial ^ monomial), "11 is no witness for G_M")
    a = point if printed else point & monomial
    require(g(a) != g(a ^ monomial), f"for G = {g} and M = x0, Test may return 11, where G is 0 with x0 and without")


THEOREM_6 = [
    Erratum(
        place="Theorem 6's proof, the call of Test",
        kind="convention",
        printed="Test(G_M, G′_M) gives two assignments that differ only in xi, and at which G differs.",
        corrected="The assignment is one for G_M, so it is 0 outside M, where G and G_M agree. Code must clear "
        "what Test draws there.",
        witness=witness_serves_the_whole_box,
        repair="theorem-6.run-flip",
    ),
    typo(
        "Theorem 6's proof, before (11)",
        "yi = xj if xi is a relevant variable of G.",
        "Of H: only those have been searched for.",
        repair="theorem-6.success",
    ),
    Erratum(
        place="Theorem 6, q′ and item 3",
        kind="convention",
        printed="The first summand is (s/ε)^γ′(β), and for β ≤ 1 it is O(s²/ε).",
        corrected="Logarithmic factors are left out, as item 2 shows. The proof gives (s/ε)^(γ′(β)+o(1)) for "
        "fixed β > 0, and Õ(s²/ε) for β ≤ 1.",
        consequence="None: (12) and (13) carry these factors, and Theorem 3 uses Õ.",
        witness=logarithms_are_missing,
        repair="theorem-6.display-13",
    ),
    Erratum(
        place="Theorem 6, items 2 and 3",
        kind="convention",
        printed="q′ = Õ(s/ε) for β ≥ 3.404, and O(s²/ε) for β ≤ 1.",
        corrected="These describe the first summand. O(s log(1/ε) log n) remains, unless Õ is read to hide log n.",
        consequence="None: the tester runs the learner on Õ(s) variables.",
        witness=the_term_in_n_is_missing,
        repair="theorem-6.display-14",
    ),
    typo(
        "The table after Theorem 6",
        "γ′(2) = 1.1252 and γ′(3) = 1.1061.",
        "γ′(2) = 1.2516 and γ′(3) = 1.0613. The cells look like 1.252 and 1.061 with a stray 1.",
        "None: nothing uses these cells.",
        witness=cells_of_gamma_prime,
        repair="theorem-6.table-gamma-prime",
    ),
    Erratum(
        place="The table after Theorem 6",
        kind="rounding",
        printed="γ(8) = 0.839.",
        corrected="γ(8) = 0.838, rounded to the nearest as the other cells are.",
        witness=partial(cell_of_gamma, 8),
        repair="theorem-6.table-gamma",
    ),
    Erratum(
        place="Theorem 6, item 1",
        kind="rounding",
        printed="q′ is better than q for β < 6.219.",
        corrected="For β ≤ 6.218. The crossing lies between the two, and here it has to be rounded down.",
        witness=crossing_is_rounded_up,
        repair="theorem-6.better",
    ),
    typo("The sentence before the table after Theorem 6", "γ(β) is in Theorem 1.", "It is in Theorem 4."),
    typo(
        "Theorem 6's proof, first display",
        "The probability of losing a small monomial is less than 1 − (1 − 1/(64sL))^(sL), L = log(2s/ε).",
        "It is at most that, with equality for s disjoint monomials of size L.",
        repair="theorem-6.small-monomials",
    ),
    typo("(9)", "s·e^−log(2s/ε) = ε/2.", "s·2^−log(2s/ε) = ε/2.", witness=base_of_nine, repair="theorem-6.display-9"),
    typo(
        "(10)",
        "The relevant variables of f are separated with probability 1 − (ds)²/(2m).",
        "Those of g are, with at least that probability. The bound ds does not hold for f.",
        witness=ten_is_a_bound,
        repair="theorem-6.display-10",
    ),
    typo(
        "(11), and the paragraph after it",
        "Pr[H(y) = g(x)] ≤ ε/2, and Pr[H(y) = f(x)] ≤ ε.",
        "Both have ≠ for =.",
        repair="theorem-6.display-11",
    ),
    transcription(
        "(12), (13) and the display between them",
        "1 + o(1) is the exponent of log m, both sides of (12) are the same, and Test's degree "
        "log(2s/ε) + 3 multiplies a power of 2.",
        "1 + o(1) multiplies the exponent of s/ε, which then absorbs log m; the degree is in the exponent.",
        repair="theorem-6.display-12",
    ),
]
