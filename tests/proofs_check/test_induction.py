"""The induction engine as the gate and a reviewer use it."""

import importlib
import pkgutil
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
import z3

from proofs_check import induction
from proofs_check.engines.base import EngineSettings, run
from proofs_check.gate.catalogue import all_claims
from proofs_check.induction import CHECKS, claim, engine, export, obligations
from proofs_check.induction.formulas import laws
from proofs_check.induction.goals import Induction, proves
from proofs_check.induction.library import counts
from proofs_check.induction.notation import f, n, s
from proofs_check.induction.obligations import ask_cvc5
from proofs_check.induction.script import Lemma
from specs.kernel.rules import Rejected
from specs.kernel.statements import phrases, reading
from specs.kernel.statements.phrases import Phrase
from specs.verdicts import Refuted, Undecided
from specs.vocabulary import N, Poly, Sparsity, Variable, floor_log, implies, some_point

(LEMMA_2,) = CHECKS["lemma-2.light-point"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("obligations")
    return folder, export(folder, all_claims())


def test_importing_asks_no_solver():
    code = "import z3; z3.SimpleSolver = None; import proofs_check.induction"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_part_is_exported_with_all_it_rests_on(exported):
    folder, paths = exported
    assert sorted(paths) == sorted(folder.glob("*/*.smt2"))
    for part, (check,) in CHECKS.items():
        texts = [path.read_text("utf-8") for path in (folder / part).iterdir()]
        assert sorted(texts) == sorted(obligations.obligations(*engine.theorems_of(check)).values())


def test_an_inequality_is_exported_too(exported):
    assert any("(logarithm " in path.read_text("utf-8") for path in (exported[0] / "theorem-4.decreasing").iterdir())


def test_z3_confirms_the_exported_files_on_their_own(exported):
    for path in {path.read_text("utf-8"): path for path in exported[1]}.values():
        context = z3.Context()
        by_nlsat = path.name.startswith("nlsat")
        solver = z3.Tactic("qfnra-nlsat", context).solver() if by_nlsat else z3.SimpleSolver(ctx=context)
        solver.from_file(str(path))
        assert solver.check() == z3.unsat, path


def test_cvc5_confirms_every_obligation(exported):
    pytest.importorskip("cvc5")
    for text in {path.read_text("utf-8") for path in exported[1]}:
        assert ask_cvc5(text) == "unsat", text.splitlines()[0]
    assert ask_cvc5("(set-logic ALL) (declare-const x Int) (assert (> x 0)) (check-sat)") == "sat"


def test_the_export_is_the_same_in_another_process(exported, tmp_path):
    """Z3 takes the same steps only on the same text."""
    code = "import sys; from proofs_check.gate.catalogue import *; induction.export(sys.argv[1], all_claims())"
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
    folder, paths = exported
    assert all(path.read_bytes() == (tmp_path / path.relative_to(folder)).read_bytes() for path in paths)


def test_no_lemma_is_left_unused(exported):
    titles = {path.stem.partition("-case-")[0] for path in exported[1]}
    titles |= {*vars(counts), *vars(laws)}  # these wait for another spelling of a count, or for a user's formula
    for module in pkgutil.walk_packages(induction.__path__, "proofs_check.induction."):
        lemmas = vars(importlib.import_module(module.name)).values()
        assert {lemma.name for lemma in lemmas if isinstance(lemma, Lemma)} <= titles


@pytest.mark.parametrize("part", [part for part, (check,) in CHECKS.items() if isinstance(check, Induction)])
def test_a_control_fails_in_the_kernel_and_has_a_counterexample(part):
    (check,) = CHECKS[part]
    too_strong = check.control.applied_to(check.statement)
    with pytest.raises(Rejected, match="says sat"):
        check.prove(too_strong)
    with pytest.raises(Refuted) as refuted:
        run(check, too_strong, EngineSettings())
    with pytest.raises(Refuted):
        check.concludes(too_strong, refuted.value.case)


def test_a_claim_that_fails_only_at_large_n_is_not_proved():
    def edited(f: Poly, s: Sparsity):
        light = some_point(lambda a: (a.weight >= N - floor_log(s)) & f(a))
        return implies(f.nonzero & (f.sparsity <= s), light & (N < 1000))

    assert run(LEMMA_2.bounded, edited, EngineSettings()).strength == "bounded"
    with pytest.raises(Undecided, match="no small case refutes"):
        run(LEMMA_2, edited, EngineSettings())


def test_a_claim_of_another_shape_is_refuted_or_undecided():
    def without_its_quantifier(f: Poly, s: Sparsity, *, least=1):
        return implies(f.nonzero, f.sparsity >= least)

    with pytest.raises(Undecided, match="does not fit the statement"):
        run(LEMMA_2, without_its_quantifier, EngineSettings())
    with pytest.raises(Refuted):
        run(LEMMA_2, partial(without_its_quantifier, least=2), EngineSettings())


def test_a_script_cannot_change_its_goal():
    def script(proof):
        proof.show(n >= 0)

    with pytest.raises(Undecided, match="changed what is to be shown"):
        run(replace(LEMMA_2, script=script), LEMMA_2.statement, EngineSettings())


@pytest.mark.parametrize("letters", [(f, n), (f,), (s, f), (f, s + 1)], ids=str)
def test_a_script_cannot_prove_only_a_special_case(letters):
    with pytest.raises(Undecided, match="one letter for each"):
        replace(LEMMA_2, letters=letters).prove(LEMMA_2.statement)


def test_words_without_a_reading_are_undecided():
    def squared(f: Poly, s: Sparsity):
        return f * f == f

    def out_of_range(f: Poly, j: Variable):
        return f.mentions(j - 1)

    with pytest.raises(Undecided, match="multiply has no reading"):
        run(LEMMA_2, squared, EngineSettings())
    with pytest.raises(Undecided, match="only at a variable"):
        run(LEMMA_2, out_of_range, EngineSettings())


def test_only_a_part_in_the_vocabulary_takes_a_proof():
    with pytest.raises(ValueError, match=r"definitions\.kernel needs exactly one statement"):
        proves(claim.CLAIM, "kernel")


def test_the_scope_says_which_solvers_were_asked(monkeypatch):
    def scope(profile):
        return run(LEMMA_2, LEMMA_2.statement, EngineSettings(profile)).scope

    pytest.importorskip("cvc5")
    assert scope("quick").endswith("by Z3 alone (the quick profile does not ask cvc5)")
    assert scope("default").endswith("by Z3 and again by cvc5")
    monkeypatch.setattr(obligations, "ask_cvc5", lambda text: "unknown")
    with pytest.raises(Undecided, match="cvc5 says unknown"):
        scope("deep")
    monkeypatch.setattr(obligations, "has_cvc5", lambda: False)
    assert scope("default").endswith("by Z3 alone (cvc5 is not installed)")


def test_every_word_that_has_a_reading_is_compared_with_the_code():
    def operators(word):
        return {word.op}.union(*(operators(arg) for arg in word.args if isinstance(arg, Phrase)))

    compared = set().union(*map(operators, claim.PHRASES.values()))
    compared |= {"log", "exp"}  # these are the kernel's own, and have no exact value to compare
    assert compared >= {*phrases.MEANINGS, "some_point", "some_variable", "point", "constant_polynomial"}


def test_a_wrong_reading_is_caught(monkeypatch):
    right = phrases.MEANINGS["probability"]
    monkeypatch.setitem(phrases.MEANINGS, "probability", lambda f, p: right(f, 1 - p))
    monkeypatch.setattr(claim, "read", reading.read.__wrapped__)  # which remembers nothing
    with pytest.raises(Refuted, match="the code gives"):
        claim.agreement_(1, "probability")
