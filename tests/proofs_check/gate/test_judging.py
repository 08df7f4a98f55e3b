"""Only a real pass is green."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from learner import Polynomial, Source, paper
from proofs_check import assert_conforms
from proofs_check.engines import smt
from proofs_check.engines.base import EngineSettings
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import Entry, all_claims, gaps, select
from proofs_check.gate.judging import run_entry
from specs.checks import ByProfile, Control, Exhaustive, Rate, Sampled
from specs.claim import Erratum, Part
from specs.conjectures import conjecture
from specs.support.stand_ins import altered
from specs.verdicts import premise, require
from specs.vocabulary import Poly, implies

LOWER = Control("a lower limit", limit=3)


def judged(subject):
    return run_entry(Entry("id", "claim", "part", subject), EngineSettings())


def sampled(statement):
    return Sampled(statement, given={"x": st.integers(0, 9)}, scope="digits", control=LOWER)


def exhaustive(statement):
    return Exhaustive(
        statement,
        cases=lambda size: ({"x": x} for x in range(size)),
        size=ByProfile(10, 10, 10),
        scope="",
        control=LOWER,
    )


@pytest.mark.parametrize("kind", [sampled, exhaustive])
@pytest.mark.parametrize(
    ("statement", "outcome", "detail"),
    [
        (lambda x, *, limit=10: require(x < limit, "too large"), "passed", ""),
        (lambda x, *, limit=7: require(x < limit, "too large"), "refuted", "counterexample: x = 7"),
        (lambda x, *, limit=10: require(True, "cannot fail"), "error", "was not refuted"),
        (lambda x, *, limit=10: premise(x > limit), "undecided", "premise"),
        (lambda x, *, limit=10: x < limit, "undecided", "nothing checks"),
        (lambda x, *, limit=10: require(1 / x > 0, "crashes"), "error", "ZeroDivisionError"),
        (lambda x, *, limit=10: require(1 / (limit - 3) > 0, "its control crashes"), "error", "crashed"),
    ],
)
def test_outcomes(kind, statement, outcome, detail):
    result = judged(kind(statement))
    assert result.outcome == outcome
    assert detail in result.summary
    assert (result.strength is None) == (outcome != "passed")


def test_the_scope_counts_the_examples_really_run():
    assert judged(sampled(lambda x, *, limit=10: require(x < limit, "too large"))).scope.startswith("10 examples")


@pytest.mark.parametrize(
    ("rate", "trials", "outcome"), [(0.1, 400, "passed"), (0.4, 400, "refuted"), (1.0, 5, "undecided")]
)
def test_rates(rate, trials, outcome):
    def succeeds(delta, seed, *, rate=rate):
        return not Source(seed).bits(rate, 1)[0]

    check = Rate(
        succeeds, cases=[{"delta": 0.1}], trials=ByProfile(trials, 0, 0), scope="", control=Control("", rate=0.9)
    )
    assert judged(check).outcome == outcome


@pytest.mark.parametrize(
    ("witness", "outcome"),
    [
        (lambda printed: require(not printed, "the witness"), "passed"),
        (lambda printed: require(True, "the printed version holds"), "error"),
        (lambda printed: require(False, "the correction fails too"), "refuted"),
    ],
)
def test_a_witness_must_separate_the_printed_from_the_corrected(witness, outcome):
    erratum = Erratum(place="", kind="substance", printed="", corrected="", consequence="", witness=witness)
    assert judged(erratum).outcome == outcome


def test_a_formula_whose_premise_is_never_met_is_undecided():
    @conjecture("vacuous")
    def vacuous(f: Poly):
        return implies(f.sparsity < 0, f == 0)

    assert [judged(check).outcome for check in vacuous.parts[0].checks] == ["undecided", "undecided"]


def test_a_solver_that_gives_up_is_undecided(monkeypatch):
    monkeypatch.setattr(smt, "RESOURCE_LIMIT", ByProfile(20, 20, 20))
    (entry,) = select(all_claims(), ["lemma-4.bound:smt"])
    assert run_entry(entry, EngineSettings()).outcome == "undecided"


def test_a_missing_lemma_check_or_part_is_a_gap():
    claims = {claim.id: claim for claim in all_claims()}
    part = claims["lemma-2"].parts[0]
    without_z3 = replace(part, checks=[check for check in part.checks if check.engine != "smt"])
    claims["lemma-2"] = replace(claims["lemma-2"], parts=[without_z3, Part("empty", "", [])])
    del claims["theorem-2"]
    assert {
        ("lemma-2", "it has no smt check"),
        ("lemma-2", "its part empty has no check"),
        ("theorem-2", "the paper states it, and there is no claim"),
    } <= set(gaps(list(claims.values())))


def test_a_case_survives_as_text():
    case = {"f": Polynomial([(0, 3), ()]), "p": Fraction(1, 3), "phi": (0, (1,)), "a": "0110", "delta": 0.1}
    assert counterexamples.decode(counterexamples.encode(case)) == case


def test_conformance_judges_guarantees_and_not_the_order_of_draws():
    def reordered(f, *, source, **promises):
        return paper.find_monomial(f, source=Source(source.below(2**32, 1)[0]), **promises)

    assert_conforms(find_monomial=reordered)
    with pytest.raises(AssertionError, match=r"lemma-10\.success"):
        assert_conforms(find_monomial=lambda f, **_: tuple(range(f.n)))
    with pytest.raises(AssertionError, match=r"lemma-5\.success"):
        assert_conforms(find_difference=altered(paper.find_difference, sparsity=lambda s: max(1, s // 2)))
    with pytest.raises(ValueError, match=r"no claim covers a procedure find_monomials\. They cover (?!.*\bpace\b)"):
        assert_conforms(find_monomials=reordered)
