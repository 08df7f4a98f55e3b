from specs.claim import Erratum

ERRATA = [
    Erratum(
        place="Lemma 9",
        kind="typo",
        printed="q = (Q(d, 1/16) + ds log n) log(1/δ)",
        corrected="q is O(·) of this, as in Lemma 6: a search takes log n + O(1) queries, and a majority takes a "
        "constant times log(1/δ) runs.",
        consequence="None: the count is only used inside O(·).",
        repair="majority.runs",
    )
]
