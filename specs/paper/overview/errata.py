"""Where the abstract and sections 1 and 2 are wrong as printed."""

from specs.claim import Erratum
from specs.exponents import GAMMA, GAMMA_PRIME, exponent_at
from specs.verdicts import require


def sublinear_for_every_beta(printed: bool) -> None:
    row = 2 if printed else 6.219
    power = min(exponent_at(GAMMA, row), exponent_at(GAMMA_PRIME, row))
    require(power < 1, f"at β = {row} the better of the two learners costs s^{power:.3f}·(1/ε)^{power:.3f}")


ERRATA = [
    Erratum(
        place="Abstract",
        kind="substance",
        affects="result",
        printed="For β > 1 the query complexity is sublinear in 1/ε and almost linear in s.",
        corrected="That holds for β > 6.219, as Theorem 4's third item says. Up to 6.218, both learners have a "
        "power of 1/ε that is 1 or more.",
        consequence="The theorems are not affected. The remark is true for large β, and γ tends to 0.",
        witness=sublinear_for_every_beta,
        repair="overview.sublinear",
    ),
    Erratum(
        place="Section 1.1",
        kind="typo",
        printed="Roth and Benedek are cited as [13].",
        corrected="In the list of references they are [25].",
        consequence="None.",
    ),
    Erratum(
        place="(1)",
        kind="transcription",
        printed="1 − o(1) is an exponent of H₂.",
        corrected="It is a factor of d·H₂.",
        consequence="None.",
        repair="overview.display-1",
    ),
]
