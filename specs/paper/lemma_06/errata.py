from specs.claim import Erratum

ERRATA = [
    Erratum(
        place="Lemma 6, the definition of D",
        kind="typo",
        printed="D contains log log s, which has no value at s = 1.",
        corrected="Read log log 1 as 0.",
        consequence="None: both bounds of 1/16 then hold for every s.",
        repair="lemma-6.first-sixteenth",
    ),
    Erratum(
        place="Proof of Lemma 6",
        kind="typo",
        printed="h is the sum of all the small monomials in all the hi.",
        corrected="h is the sum of the distinct small monomials: one that two projections keep must not cancel.",
        consequence="None: the rest of the proof reads it so.",
        repair="lemma-6.success",
    ),
]
