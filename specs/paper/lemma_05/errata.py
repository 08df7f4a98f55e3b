from specs.claim import Erratum

ERRATA = [
    Erratum(
        place="Figure 1, steps 1 and 2",
        kind="transcription",
        printed="|log s| + 1",
        corrected="⌊log s⌋ + 1, as in the lemma.",
        consequence="None.",
    ),
    Erratum(
        place="Proof of Lemma 5, the display",
        kind="transcription",
        printed="The number of draws, in the exponent, is H2(…)·d·ln(1/δ).",
        corrected="It is 2^(H2(…)·d)·ln(1/δ), as in the lemma.",
        consequence="None.",
    ),
]
