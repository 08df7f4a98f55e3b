"""Theorem 4 and its proof."""

from functools import partial

from learner import Oracle, Polynomial
from learner.paper import lemma_09_reduce_variables
from learner.paper.known_variables import KnownVariables
from learner.points import all_ones, indicator
from specs import exponents
from specs.exponents import GAMMA, GAMMA_PRIME, SECOND_ORDER, C, beta, envelope, eta, exponent_at, remainder
from specs.stating.errata import Erratum, transcription, typo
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


def cell_of_gamma(row: int, printed: bool) -> None:
    gamma = exponent_at(GAMMA, row)
    require(
        f"{gamma:.3f}" == (exponents.PRINTED_GAMMA if printed else exponents.GAMMA_CELLS)[row],
        f"γ({row}) = {gamma:.6f}",
    )


def section_five_improves(printed: bool) -> None:
    row = 7 if printed else 6
    gamma, gamma_prime = exponent_at(GAMMA, row), exponent_at(GAMMA_PRIME, row)
    require(gamma_prime < gamma, f"γ′({row}) = {gamma_prime:.3f}, while γ({row}) = {gamma:.3f}")


def named_variable_is_relevant(printed: bool) -> None:
    f = Polynomial([(2, 4)])
    locate = lemma_09_reduce_variables.locate_variable if printed else KnownVariables(2, indicator((), 5)).locate
    variable = locate(Oracle.of(f, 5), indicator((), 5), all_ones(5))
    require(variable in f.variables, f"if x0 to x4 share a bucket and f = {f}, Lemma 7 names x{variable}")


THEOREM_4 = [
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
        witness=partial(cell_of_gamma, 4),
        repair="theorem-4.table",
    ),
    typo(
        "The note after Theorem 4",
        "The algorithm of section 5 improves the bounds in items 2 to 5.",
        "It improves items 4 and 5, and item 2 up to β = 6. As γ′ ≥ 1, it does not improve item 3.",
        "None: Theorem 6 states the range itself.",
        witness=section_five_improves,
        repair="theorem-6.better",
    ),
    typo(
        "Theorem 4, the definition of γ",
        "The minimum is over 0 ≤ η ≤ 1.",
        "It is over 0 < η ≤ 1: the expression has no value at 0.",
        repair="theorem-4.best-eta",
    ),
    typo(
        "Theorem 4's proof, first line",
        "β ≥ 1 gives log s < log(1/ε).",
        "It gives log s ≤ log(1/ε), with equality at β = 1.",
        "None: D > 2 log s + 2 holds either way.",
        repair="theorem-4.large-degree",
    ),
    typo(
        "Theorem 4's proof, the paragraph before Q₃",
        "The summand ds log n is in the first reduction.",
        "It is in the second, Lemma 9.",
    ),
    typo(
        "Theorem 4's proof, last display",
        "The argument of H₂ has the factor 1 − Θ(log log s/(β log s)).",
        "The factor is 1 − Θ(log log s/log s): β cancels, since both terms of D grow with β+1.",
        "None: for fixed β the two agree.",
        repair="theorem-4.rate",
    ),
    transcription(
        "Theorem 4's proof, last display",
        "H₂(…) in the first line, and 1 − o(1) in the second, stand as factors of a power of s/ε.",
        "Both belong in its exponent.",
        "None: (7) has the o(1) in the exponent.",
        repair="theorem-4.first-summand",
    ),
    Erratum(
        place="Theorem 4's proof, the change to Lemma 9",
        kind="gap",
        affects="proof",
        printed="A variable that one search has found need not be searched for again, so there are Ds searches.",
        corrected="Some runs of Lemma 9 put two relevant variables in one bucket. Lemma 7 may then name an irrelevant "
        "one, which must not be remembered, and such searches are not among the Ds. Confirm each variable by a "
        "query, and bisect the bucket if that fails: then every search finds a new relevant variable.",
        consequence="The theorem survives, with a search of 2 log n + O(1) queries.",
        witness=named_variable_is_relevant,
        repair="theorem-4.success",
    ),
]
