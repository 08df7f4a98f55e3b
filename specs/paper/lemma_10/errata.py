from specs.claim import Erratum

ERRATA = [
    Erratum(
        place="Proof of Lemma 10, the third line of the drift",
        kind="typo",
        printed="= (1 − η′/(4d))",
        corrected="= (1 − η′/(4d))·Xi",
        consequence="None.",
        repair="lemma-10.drift-lines",
    ),
    Erratum(
        place="Figure 2",
        kind="typo",
        printed="FindMonomial(f, d, δ)",
        corrected="FindMonomial(f, d, s, δ): Test needs s.",
        consequence="None.",
    ),
    Erratum(
        place="Lemmas 10 and 11",
        kind="typo",
        printed="The running time is O(Qn).",
        corrected="O(Qm): there are m variables here.",
        consequence="None.",
    ),
]
