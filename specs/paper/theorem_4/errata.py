"""Where Theorem 4 and its proof are wrong as printed."""

from specs.claim import Erratum
from specs.exponents import GAMMA, GAMMA_PRIME, SECOND_ORDER, beta, eta, exponent_at
from specs.paper.theorem_4.exponent import PRINTED_TABLE, TABLE, C, envelope, remainder
from specs.support.limits import stays_bounded
from specs.symbolic import Rational, log
from specs.verdicts import require

# C(η) is least where η(1+η) = 1/ln 2.
BEST_CONSTANT = SECOND_ORDER.subs(eta, ((1 + 4 / log(2)) ** Rational(1, 2) - 1) / 2)


def order_of_the_remainder(printed: bool) -> None:
    order = 1 / beta**2 if printed else log(beta) / beta**2
    scaled = remainder(GAMMA, BEST_CONSTANT) * beta**2
    values = ", ".join(f"{exponent_at(scaled, row):.2f}" for row in (10, 10**3, 10**6))
    require(
        stays_bounded((remainder(envelope(C), C) / order).subs(C, Rational("4.4126")), beta),
        f"β² times the remainder is {values} at β = 10, 10³, 10⁶, and tends to −∞",
    )


def cell_at_four(printed: bool) -> None:
    value = exponent_at(GAMMA, 4)
    require(f"{value:.3f}" == (PRINTED_TABLE if printed else TABLE)[4], f"γ(4) = {value:.6f}")


def section_five_improves(printed: bool) -> None:
    row = 7 if printed else 6
    gamma, gamma_prime = exponent_at(GAMMA, row), exponent_at(GAMMA_PRIME, row)
    require(gamma_prime < gamma, f"γ′({row}) = {gamma_prime:.3f}, while γ({row}) = {gamma:.3f}")


ERRATA = [
    Erratum(
        place="Theorem 4, item 1",
        kind="substance",
        affects="lemma",
        printed="γ(β) = log β/β + 4.413/β + Θ(1/β²).",
        corrected="γ(β) = log β/β + C/β − Θ(log β/β²), where C = 4.4126… is the constant that 4.413 rounds.",
        consequence="Only a term of lower order moves. It is negative, so γ is a little smaller than printed.",
        witness=order_of_the_remainder,
        repair="theorem-4.expansion",
    ),
    Erratum(
        place="Theorem 4, item 2, and again in the table after Theorem 6",
        kind="rounding",
        also=["theorem-6"],
        printed="γ(4) = 1.336.",
        corrected="γ(4) = 1.334. To four places it is 1.3336, so a digit may have been dropped.",
        consequence="None: nothing uses this cell.",
        witness=cell_at_four,
        repair="theorem-4.table",
    ),
    Erratum(
        place="The note after Theorem 4",
        kind="typo",
        printed="The algorithm of section 5 improves the bounds in items 2 to 5.",
        corrected="It improves items 4 and 5, and item 2 up to β = 6. As γ′ ≥ 1, it does not improve item 3.",
        consequence="None: Theorem 6 states the range itself.",
        witness=section_five_improves,
        repair="theorem-6.better",
    ),
    Erratum(
        place="Theorem 4, the definition of γ",
        kind="typo",
        printed="The minimum is over 0 ≤ η ≤ 1.",
        corrected="It is over 0 < η ≤ 1: the expression has no value at 0.",
        consequence="None.",
        repair="theorem-4.best-eta",
    ),
    Erratum(
        place="Theorem 4's proof, first line",
        kind="typo",
        printed="β ≥ 1 gives log s < log(1/ε).",
        corrected="It gives log s ≤ log(1/ε), with equality at β = 1.",
        consequence="None: D > 2 log s + 2 holds either way.",
        repair="theorem-4.large-degree",
    ),
    Erratum(
        place="Theorem 4's proof, the paragraph before Q₃",
        kind="typo",
        printed="The summand ds log n is in the first reduction.",
        corrected="It is in the second, Lemma 9.",
        consequence="None.",
    ),
    Erratum(
        place="Theorem 4's proof, last display",
        kind="typo",
        printed="The argument of H₂ has the factor 1 − Θ(log log s/(β log s)).",
        corrected="The factor is 1 − Θ(log log s/log s): β cancels, since both terms of D grow with β+1.",
        consequence="None: for fixed β the two agree.",
        repair="theorem-4.rate",
    ),
    Erratum(
        place="Theorem 4's proof, last display",
        kind="transcription",
        printed="H₂(…) in the first line, and 1 − o(1) in the second, stand as factors of a power of s/ε.",
        corrected="Both belong in its exponent.",
        consequence="None: (7) has the o(1) in the exponent.",
        repair="theorem-4.first-summand",
    ),
]
