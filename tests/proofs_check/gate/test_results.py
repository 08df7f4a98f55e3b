"""What the results of a run amount to for each claim."""

import json
from dataclasses import replace

import pytest

from learner import paper
from proofs_check.gate import catalogue
from proofs_check.gate.departures import with_departure
from proofs_check.gate.judging import CheckResult
from proofs_check.reports import data, wording
from specs.checks import Control, Sampled
from specs.claim import Claim, Erratum, Part

REFUTED = {"outcome": "refuted", "reason": "no"}


def claim(name, statement=lambda: None, **more):
    checks = [Sampled(statement, given={}, scope="", control=Control(""))]
    parts = [Part("said", "", checks), Part("step", "", checks, role="step")]
    return Claim(id=name, title=name, place="Lemma 0", says="", latex=[], parts=parts, **more)


CHAIN = [claim("top", uses=["middle"]), claim("middle", uses=["base"], trusts=["words"]), claim("base"), claim("words")]


@pytest.mark.parametrize(
    ("names", "changes", "strength", "verdict"),
    [
        ([], {}, "proved", "proved"),
        ([], {"base.said": {"strength": "sampled"}}, "sampled", "sampled, through base"),
        ([], {"middle.said": {"strength": "computed"}}, "computed", "computed, through middle"),
        ([], {"middle.said": {"strength": "computed"}, "top.said": {"strength": "bounded"}}, "bounded", "bounded"),
        ([], {"top.step": {"strength": "sampled"}, "words": {"strength": "sampled"}}, "proved", "proved"),
        ([], {"base.step": REFUTED}, None, "passed, but base did not"),
        ([], {"words": REFUTED}, None, "passed, but words did not"),
        ([], {"top.step": REFUTED}, None, "refuted: your statement"),
        (["top", "middle"], {}, None, "passed; base not run"),
        (["top", "middle", "base.said"], {}, None, "passed; base not run in full"),
        (["top.said", "middle", "base"], {}, None, "passed in part"),
    ],
)
def test_a_claim_is_no_stronger_than_what_it_uses(imagined_run, names, changes, strength, verdict):
    gate = imagined_run(names, changes, CHAIN)
    assert (gate.by_id["top"].strength, wording.verdict(gate.by_id["top"])) == (strength, verdict)
    assert json.loads(data.as_json(gate))["claims"][0]["strength"] == strength


def test_an_open_step_keeps_all_that_stands_on_it_from_proved(imagined_run):
    gate = imagined_run(claims=[claim("top", uses=["base"]), claim("base", argued_only=["a step"])])
    assert [each.strength for each in gate.claims] == ["core-proved"] * 2
    assert wording.verdict(gate.claims[0]) == "core-proved, partly argued, through base"


def test_the_failure_nearest_to_the_fault_comes_first(imagined_run):
    gate = imagined_run([], {"": REFUTED}, CHAIN)
    assert [each.claim.id for each in gate.red_claims] == ["base", "words", "middle", "top"]


@pytest.mark.parametrize(
    ("red", "first"),
    [
        (["theorem-6", "lemma-14", "query-counts", "testers", "lemma-10"], "lemma-10"),
        (["lemma-5", "audit", "randomness"], "randomness"),
        (["lemma-1", "lemma-7", "words", "log", "polynomial"], "polynomial"),
        (["adaptive", "audit", "outputs", "oracle"], "oracle"),
    ],
)
def test_among_our_own_claims_the_one_beneath_the_others_comes_first(imagined_run, red, first):
    assert imagined_run(red, {"": REFUTED}).red_claims[0].claim.id == first


def test_a_failure_says_whose_work_it_is(imagined_run):
    def said(claim, chosen, **request):
        entry = next(filter(chosen, catalogue.select(catalogue.all_claims(), [claim])))
        gate = imagined_run([entry.id], {"": REFUTED}, **request)
        (each,), (stated,) = gate.claims, json.loads(data.as_json(gate))["claims"]
        assert wording.verdict(each) == f"refuted: {stated['checks'][0]['tried']}"
        assert stated["in_question"] == (wording.as_printed(each) == "in question")
        return wording.as_printed(each), stated["checks"][0]["tried"]

    def runs_it(entry):
        return entry.procedures == {"find_monomial"}

    assert said("lemma-10", runs_it) == ("holds", "our find_monomial")
    assert said("lemma-10", runs_it, implementations=(("find_monomial", "mine:find"),)) == ("", "your find_monomial")
    assert said("lemma-2", lambda entry: entry.id.endswith("smt")) == ("in question", "our statement")
    assert said("lemma-2", lambda entry: entry.id.endswith("hypothesis")) == ("holds", "our code or statement")


class FromSource(Sampled):
    engine = "program"


@pytest.mark.parametrize(
    ("kinds", "role", "outcome"),
    [
        ([FromSource], "figure", "departed"),
        ([FromSource], "step", "refuted"),
        ([FromSource, Sampled], "figure", "undecided"),
        ([], "figure", "undecided"),
    ],
)
def test_code_may_depart_from_its_figure_only_where_every_guarantee_is_proved(kinds, role, outcome):
    def checks(kind):
        return [kind(lambda *, find_monomial=paper.find_monomial: None, given={}, scope="", control=Control(""))]

    parts = [Part(f"said-{number}", "", checks(kind)) for number, kind in enumerate(kinds)]
    stated = replace(claim("code"), parts=[*parts, Part("draws", "", checks(Sampled), role=role)])
    assert with_departure(stated, CheckResult("code.draws:hypothesis", "refuted")).outcome == outcome
    assert with_departure(stated, CheckResult("code.draws:hypothesis", "error")).outcome == "error"


def test_a_departure_is_reported_and_is_no_failure(imagined_run):
    gate = imagined_run([], {"base.step": {"outcome": "departed"}}, CHAIN)
    assert (gate.ok, gate.refuted, gate.by_id["top"].strength) == (True, False, "proved")
    assert wording.verdict(gate.by_id["base"]) == "proved, departs from its figure"


@pytest.mark.parametrize(
    ("kind", "affects", "repair", "words"),
    [
        ("substance", "proof", "top.said", "Stands as printed"),
        ("substance", "lemma", "top.said", "Stands, but for a side remark"),
        ("substance", "result", "top.said", "Stands once it is repaired"),
        ("substance", "result", None, "False as printed"),
        ("gap", "result", "top.said", "Stands in the narrower form"),
        ("gap", "result", None, "Not shown"),
    ],
)
def test_whether_a_theorem_stands(imagined_run, kind, affects, repair, words):
    slip = Erratum(place="", kind=kind, affects=affects, repair=repair, printed="", corrected="", consequence="")
    assert wording.whether_it_stands(imagined_run(claims=[claim("top", errata=[slip])]).claims[0]).startswith(words)


def test_a_pass_of_the_users_code_gives_our_claim_no_strength(imagined_run):
    claims = [claim("code", lambda *, find_monomial=paper.find_monomial: None)]
    (each,) = imagined_run(claims=claims, implementations=(("find_monomial", "mine:find"),)).claims
    assert (each.strength, wording.verdict(each)) == (None, "passed on your code")


def test_claims_that_argue_in_a_circle_are_refused(monkeypatch):
    monkeypatch.setattr(catalogue, "built_in_claims", lambda: (claim("a", uses=["b"]), claim("b", uses=["a"])))
    with pytest.raises(ValueError, match="in a circle: a uses b uses a"):
        catalogue.all_claims()


def test_the_json_report_keeps_the_keys_of_format_1(imagined_run):
    report = json.loads(data.as_json(imagined_run(["lemma-3"], {"lemma-3.": REFUTED})))
    (stated,) = report["claims"]
    assert report["format"] == 1
    for found, keys in (
        (report, "ok learner profile seed implementations seconds gaps"),
        (report["learner"], "path version sha256"),
        (stated, "id title place as_printed outcome strength uses argued_only"),
        (stated["checks"][0], "id part engine strength scope control seconds outcome reason counterexample replay"),
        (stated["errata"][0], "place kind printed corrected witness repair consequence"),
    ):
        assert set(keys.split()) <= set(found)
