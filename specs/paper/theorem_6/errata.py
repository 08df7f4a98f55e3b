"""Where Theorem 6, its table and its proof are wrong as printed."""

import math

from learner import Polynomial
from learner.points import indicator
from specs.claim import Erratum
from specs.exponents import GAMMA, GAMMA_PRIME, exponent_at
from specs.formulas import n, s, value
from specs.paper.theorem_6.formulas import (
    GAMMA_CELLS,
    GAMMA_PRIME_CELLS,
    PRINTED_GAMMA,
    PRINTED_GAMMA_PRIME,
)
from specs.support.limits import stays_bounded
from specs.symbolic import log
from specs.verdicts import require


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


def cell_at_eight(printed: bool) -> None:
    value = exponent_at(GAMMA, 8)
    require(f"{value:.3f}" == (PRINTED_GAMMA if printed else GAMMA_CELLS)[8], f"γ(8) = {value:.6f}")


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


ERRATA = [
    Erratum(
        place="Theorem 6's proof, the call of Test",
        kind="convention",
        printed="Test(G_M, G′_M) gives two assignments that differ only in xi, and at which G differs.",
        corrected="The assignment is one for G_M, so it is 0 outside M, where G and G_M agree. Code must clear "
        "what Test draws there.",
        consequence="None.",
        witness=witness_serves_the_whole_box,
        repair="theorem-6.run-flip",
    ),
    Erratum(
        place="Theorem 6's proof, before (11)",
        kind="typo",
        printed="yi = xj if xi is a relevant variable of G.",
        corrected="Of H: only those have been searched for.",
        consequence="None.",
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
    Erratum(
        place="The table after Theorem 6",
        kind="typo",
        printed="γ′(2) = 1.1252 and γ′(3) = 1.1061.",
        corrected="γ′(2) = 1.2516 and γ′(3) = 1.0613. The cells look like 1.252 and 1.061 with a stray 1.",
        consequence="None: nothing uses these cells.",
        witness=cells_of_gamma_prime,
        repair="theorem-6.table-gamma-prime",
    ),
    Erratum(
        place="The table after Theorem 6",
        kind="rounding",
        printed="γ(8) = 0.839.",
        corrected="γ(8) = 0.838, rounded to the nearest as the other cells are.",
        consequence="None.",
        witness=cell_at_eight,
        repair="theorem-6.table-gamma",
    ),
    Erratum(
        place="Theorem 6, item 1",
        kind="rounding",
        printed="q′ is better than q for β < 6.219.",
        corrected="For β ≤ 6.218. The crossing lies between the two, and here it has to be rounded down.",
        consequence="None.",
        witness=crossing_is_rounded_up,
        repair="theorem-6.better",
    ),
    Erratum(
        place="The sentence before the table after Theorem 6",
        kind="typo",
        printed="γ(β) is in Theorem 1.",
        corrected="It is in Theorem 4.",
        consequence="None.",
    ),
    Erratum(
        place="Theorem 6's proof, first display",
        kind="typo",
        printed="The probability of losing a small monomial is less than 1 − (1 − 1/(64sL))^(sL), L = log(2s/ε).",
        corrected="It is at most that, with equality for s disjoint monomials of size L.",
        consequence="None.",
        repair="theorem-6.small-monomials",
    ),
    Erratum(
        place="(9)",
        kind="typo",
        printed="s·e^−log(2s/ε) = ε/2.",
        corrected="s·2^−log(2s/ε) = ε/2.",
        consequence="None.",
        witness=base_of_nine,
        repair="theorem-6.display-9",
    ),
    Erratum(
        place="(10)",
        kind="typo",
        printed="The relevant variables of f are separated with probability 1 − (ds)²/(2m).",
        corrected="Those of g are, with at least that probability. The bound ds does not hold for f.",
        consequence="None.",
        witness=ten_is_a_bound,
        repair="theorem-6.display-10",
    ),
    Erratum(
        place="(11), and the paragraph after it",
        kind="typo",
        printed="Pr[H(y) = g(x)] ≤ ε/2, and Pr[H(y) = f(x)] ≤ ε.",
        corrected="Both have ≠ for =.",
        consequence="None.",
        repair="theorem-6.display-11",
    ),
    Erratum(
        place="(12), (13) and the display between them",
        kind="transcription",
        printed="1 + o(1) is the exponent of log m, both sides of (12) are the same, and Test's degree "
        "log(2s/ε) + 3 multiplies a power of 2.",
        corrected="1 + o(1) multiplies the exponent of s/ε, which then absorbs log m; the degree is in the exponent.",
        consequence="None.",
        repair="theorem-6.display-12",
    ),
]
