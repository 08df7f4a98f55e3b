"""Attempts to prove something false. The gate's claim `definitions` holds further ones."""

import contextlib
import dataclasses
import itertools
import random

import pytest

from proofs_check.induction.evaluation import compiled
from proofs_check.induction.guards import ATTEMPTS
from proofs_check.induction.notation import HALF, k, n, p, when
from proofs_check.induction.script import Proof, defined, symbol, unfold
from specs.kernel import rules, solver
from specs.kernel.rules import Branch, Rejected, Theorem
from specs.kernel.terms import Choice, Function, Symbol, Term, implies

TRUE, FALSE = Term(True), Term(False)
N, K = symbol(n), symbol(k)


def prove(premise, conclusion, *facts):
    return rules.prove("attempt", premise, conclusion, [Branch("only", TRUE, facts)], None)


def function(body, name="attempt", parameters=(N,), inner_sort="Int"):
    domain = tuple(parameter.sort for parameter in parameters)
    itself = Symbol(name, domain, inner_sort)
    return Function(name, domain, "Int", parameters, body(itself), itself, 0)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        ("looping definition", "terminates: Z3 says sat"),
        ("circular hypothesis", "Z3 says sat"),
        ("contradictory hints", "must be satisfiable"),
    ],
)
def test_each_cheat_is_rejected_for_its_own_reason(attempt, reason):
    with pytest.raises(Rejected, match=reason):
        ATTEMPTS[attempt](True)


def test_only_the_kernel_makes_or_changes_a_theorem():
    theorem = prove(TRUE, n == n)
    with pytest.raises(TypeError, match="only the kernel"):
        Theorem()
    with pytest.raises(TypeError):
        dataclasses.replace(theorem, statement=FALSE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.statement = FALSE
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.statement.text = "false"


def test_a_subclass_is_no_theorem():
    class Forged(Theorem):
        name, statement = "forged", n == 0

        def __init__(self):
            pass

    with pytest.raises(Rejected, match="not a theorem"):
        prove(TRUE, n == 0, Forged())
    with pytest.raises(Rejected, match="not a theorem"):
        rules.instantiate(Forged(), {})


def test_giving_up_is_no_proof():
    with pytest.raises(Rejected, match="unknown"):
        rules.prove("attempt", n > 0, n * n * n >= n, [Branch("only", TRUE)], None, solver.Effort(steps=1))


def test_a_hypothesis_needs_an_induction():
    with pytest.raises(Rejected, match="needs an induction"):
        rules.prove("attempt", TRUE, n < 0, [Branch("only", TRUE, [], [{}])], None)


def test_a_hypothesis_keeps_its_premise():
    with pytest.raises(Rejected, match="says sat"):
        rules.prove("attempt", n >= 1, n < 0, [Branch("only", TRUE, [], [{N: n - 1}])], n)


def test_mutual_recursion_is_rejected():
    @defined("Int", on=n)
    def even(n):
        return odd(n) + 1

    @defined("Int", on=n)
    def odd(n):
        return even(n)

    unfold(even(n))
    with pytest.raises(Rejected, match="depend on nothing else"):
        unfold(odd(n))


def test_nested_recursion_may_not_assume_its_own_result():
    nested = function(lambda itself: when(n > 0, itself(itself(n - 1)) + 1, 0))
    with pytest.raises(Rejected, match="terminates"):
        rules.equation(nested)


def test_termination_is_judged_at_the_sort_that_the_function_has():
    """Three truth values are never distinct, so the loop would seem out of reach."""

    def body(itself):
        a, b, c = (itself(n - step) for step in (1, 2, 3))
        return when(n > 3, when((a != b) & (b != c) & (a != c), when(itself(n) == a, 0, 1), 0), n)

    with pytest.raises(Rejected, match="terminates"):
        rules.equation(function(body, inner_sort="Bool"))


@pytest.mark.parametrize("parameters", [(N, N), [N]], ids=["repeated", "mutable"])
def test_parameters_are_distinct_and_fixed(parameters):
    with pytest.raises(Rejected, match="distinct parameters"):
        rules.equation(function(lambda itself: n, parameters=parameters))


def test_a_choice_does_not_depend_on_what_it_chooses():
    with pytest.raises(Rejected, match="distinct parameters"):
        rules.choice(Choice("attempt", ("Int",), "Int", (K,), k > 0, K))


def test_a_choice_does_not_make_a_witness_exist():
    impossible = Choice("attempt", (), "Int", (), k < k, K)
    with pytest.raises(Rejected, match="says sat"):
        prove(TRUE, impossible() < impossible(), rules.choice(impossible))


def test_two_definitions_cannot_share_a_name():
    first, second = (rules.equation(function(lambda itself, value=value: Term(value))) for value in (0, 1))
    with pytest.raises(ValueError, match="share a name"):
        prove(TRUE, FALSE, first, second)


def test_a_definition_cannot_replace_an_operator():
    shadow = rules.equation(function(lambda itself: n + 1, name="abs"))
    assert "(abs " not in shadow.statement.text


def test_an_integer_fact_does_not_hold_of_a_real():
    with pytest.raises(TypeError, match="cannot stand for"):
        rules.instantiate(prove(n > 0, n >= 1), {N: HALF})


def test_a_defined_constant_cannot_be_given_another_value():
    constant = function(lambda itself: Term(0), parameters=())
    with pytest.raises(TypeError, match="cannot stand for"):
        rules.instantiate(rules.equation(constant), {constant: Term(1)})


def test_names_operators_and_titles_stay_text():
    with pytest.raises(ValueError, match="plain name"):
        Symbol("x () Int) (assert false", (), "Int")
    with pytest.raises(ValueError, match="known sorts"):
        Symbol("x", (), "Int) (assert false")
    with pytest.raises(TypeError, match="does not apply"):
        Term("false) (assert false")
    with pytest.raises(Rejected, match="says sat"):
        rules.prove("title\n(assert false)", TRUE, n > 0, [Branch("only", TRUE)], None)


def test_python_cannot_silently_decide_a_term():
    with pytest.raises(TypeError, match="no truth value"):
        assert 0 <= p <= 1


def test_a_misspelt_letter_is_an_error():
    proof = Proof()
    proof.show(implies(n > 0, n >= 1))
    with pytest.raises(ValueError, match="k does not occur"):
        proof.induct(n)(k=n - 1)


def test_whatever_random_attempts_prove_is_true():
    """Random recursions and inductions, most of them unsound: the accepted ones must halt, and hold."""
    pick, grid = random.Random(0).choice, [{N: i, K: j} for i in range(-4, 7) for j in range(-2, 4)]
    steps, guards = [n - 1, n - 2, n // 2, n, n + 1, k], [n > 0, n > 1, n != 0, n > k, n >= 0]
    definitions, theorems = 0, 0
    for guard, step, gain in itertools.product(guards, steps, [-1, 1]):
        candidate = function(
            lambda itself, guard=guard, step=step, gain=gain: when(guard, itself(step, k) + gain, k),
            parameters=(N, K),
        )
        call = candidate(n, k)
        with contextlib.suppress(Rejected):
            equation = rules.equation(candidate)
            assert all(map(compiled(equation.statement), grid))
            definitions += 1
            for conclusion in [call >= k, call <= k, call == k + n, call <= k + n, call != k, n < 0, FALSE]:
                hypotheses = [{N: step}, {N: pick(steps), K: pick([k, k + 1, n])}]
                for on in (n, n - k):
                    with contextlib.suppress(Rejected):
                        cases = [Branch("only", TRUE, [equation], hypotheses)]
                        theorem = rules.prove("attempt", pick([TRUE, n >= 0, k == 0]), conclusion, cases, on)
                        assert all(map(compiled(theorem.statement), grid)), theorem.statement
                        theorems += 1
    assert definitions > 5
    assert theorems > 10
