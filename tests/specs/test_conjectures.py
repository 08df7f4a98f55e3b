"""A reviewer's statement is tried where it is likely to fail, and is green only if it says something."""

from fractions import Fraction

import pytest

from learner import Polynomial
from proofs_check.engines.base import Settings
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import entries
from proofs_check.gate.judging import run_entry
from proofs_check.gate.request import Request
from proofs_check.gate.run import run_gate
from specs.conjectures import conjecture
from specs.vocabulary import Degree, N, Point, Poly, Probability, Sparsity, Variable, floor_log, implies, minimum


def judged(statement, engine):
    (entry,) = (each for each in entries(conjecture("title")(statement)) if each.subject.engine == engine)
    return run_entry(entry, Settings())


@pytest.mark.parametrize("least", [0.45, 0.499, Fraction(1, 4)])
def test_z3_tries_a_density_just_inside_the_premise(least):
    def lemma_3(f: Poly, d: Degree, s: Sparsity, p: Probability):
        k = minimum(floor_log(s), d)
        return implies((p > least) & f.nonzero & f.within(d, s), f.probability(p) >= p ** (d - k) * (1 - p) ** k)

    assert judged(lemma_3, "smt").outcome == "refuted"


def test_hypothesis_reaches_more_monomials_than_z3_can():
    def sparse(f: Poly):
        return f.sparsity <= 16

    assert judged(sparse, "hypothesis").outcome == "refuted"


def inner_premise(f: Poly):
    return implies(f.nonzero, implies(f.sparsity < 1, f.degree == 77))


def wraps_around(a: Point, j: Variable):
    return implies(j == 0, a[j - 1] == a[N - 1])


def divides(f: Poly):
    return 1 / f.sparsity <= 1


def divides_with_a_guard(f: Poly):
    return implies(f.nonzero, divides(f))


@pytest.mark.parametrize("engine", ["hypothesis", "smt"])
@pytest.mark.parametrize(
    ("statement", "outcome", "reason"),
    [
        (inner_premise, "undecided", "premise"),
        (wraps_around, "undecided", "no variable -1"),
        (divides, "undecided", "f = 0: it divides by 0"),
        (divides_with_a_guard, "passed", ""),
    ],
)
def test_a_statement_that_says_nothing_does_not_pass(statement, outcome, reason, engine):
    result = judged(statement, engine)
    assert result.outcome == outcome
    assert reason in result.reason


@pytest.mark.parametrize(
    ("check", "case", "message"),
    [
        ("lemma-2.light-point:smt", {"n": 1, "f": Polynomial([(0,)])}, "must give n, f, s"),
        ("lemma-2.light-point:smt", {"n": 1, "f": Polynomial([(3,)]), "s": 1}, "not about f = x3"),
        ("lemma-3.bound:smt", {"n": 1, "f": Polynomial([(), (0,)]), "d": 2, "s": 2, "p": 2}, "not about p = 2"),
        ("lemma-7.learner:exhaustive", {"n": 1}, "does not fit"),
        ("lemma-7.learner:exhaustive", {"n": 1, "f": Polynomial(), "learn_literal": 0}, "cannot set learn_literal"),
    ],
)
def test_a_case_outside_the_statement_is_not_replayed(check, case, message):
    with pytest.raises(ValueError, match=message):
        run_gate(Request(replay=counterexamples.encode(case)), [check])
