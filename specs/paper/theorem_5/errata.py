"""Where Theorem 5 is wrong as printed."""

from specs.claim import Erratum
from specs.exponents import beta, exponent_at
from specs.paper.theorem_5.formulas import REMAINDER
from specs.verdicts import require


def sign_of_the_remainder(printed: bool) -> None:
    values = [exponent_at(REMAINDER * beta**2, row) for row in (10, 10**3, 10**6)]
    require(
        all((value > 0) == printed for value in values),
        f"β² times the remainder is {', '.join(f'{value:.2f}' for value in values)} at β = 10, 10³, 10⁶",
    )


ERRATA = [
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
    Erratum(
        place="Theorem 5, second line",
        kind="transcription",
        printed="The middle term of the exponent is 1/(ln 2)^β.",
        corrected="It is 1/(β ln 2).",
        consequence="None.",
        repair="theorem-5.expansion",
    ),
]
