"""A false charge against the author is as bad as a false green."""

import pytest

from proofs_check.gate.catalogue import all_claims
from specs.stating.errata import Erratum, each_of, standing
from specs.verdicts import Refuted, require

CLAIMS = {claim.id: claim for claim in all_claims()}


def erratum(kind, affects="lemma", repair="a.b"):
    return Erratum(place="", kind=kind, affects=affects, printed="", corrected="", consequence="", repair=repair)


@pytest.mark.parametrize(
    ("errata", "left"),
    [
        ([erratum(kind, "result") for kind in ("convention", "rounding", "typo", "transcription")], "holds"),
        ([erratum("substance", "proof"), erratum("gap", "proof")], "holds"),
        ([erratum("gap", repair=None)], "gap"),
        ([erratum("gap"), erratum("substance")], "repaired"),
        ([erratum("substance"), erratum("substance", repair=None)], "false"),
    ],
)
def test_only_an_error_in_a_statement_marks_it(errata, left):
    assert standing(errata) == left


def test_errata_rank_by_consequence():
    ranked = [
        erratum("substance", "result"),
        erratum("gap", "result"),
        erratum("substance"),
        erratum("substance", "proof"),
        erratum("convention", "proof"),
        erratum("rounding", "result"),
        erratum("typo"),
    ]
    assert sorted(ranked[3:] + ranked[:3], key=lambda each: each.rank) == ranked


def test_a_slip_in_several_places_must_show_in_each_and_be_mended_in_each():
    def slip(printed):
        require(not printed, "a slip")

    with pytest.raises(Refuted, match="a slip; a slip"):
        each_of(slip, slip)(True)
    each_of(slip, slip)(False)
    each_of(slip, lambda _: require(True, ""))(True)  # not refuted, so the gate would reject the erratum
    with pytest.raises(Refuted, match="still wrong"):
        each_of(slip, lambda _: require(False, "still wrong"))(False)


def test_these_statements_alone_do_not_hold_as_printed():
    marked = {name: claim.as_printed_among(CLAIMS.values()) for name, claim in CLAIMS.items()}
    assert {name: left for name, left in marked.items() if left != "holds"} == {
        **dict.fromkeys(["lemma-3", "lemma-4", "overview", "theorem-4", "theorem-5"], "repaired"),
        **dict.fromkeys(["lemma-13", "theorem-1", "theorem-3"], "gap"),
    }


def test_no_slip_is_filed_twice():
    filed = [(each.printed, each.corrected) for claim in CLAIMS.values() for each in claim.errata]
    assert len(filed) == len(set(filed))
