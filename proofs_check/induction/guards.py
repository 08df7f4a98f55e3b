"""Attempts to cheat the kernel. Each has an honest twin that differs only in the cheat, and must be accepted."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from types import SimpleNamespace
from typing import cast

from proofs_check.induction.notation import HALF, ONE, bit, f, f0, k, n, node, p, s, splits, when
from proofs_check.induction.script import symbol, without_vacuous_cases
from specs.kernel import rules
from specs.kernel.rules import Branch, Theorem
from specs.kernel.terms import Choice, Function, Symbol, Term

TRUE = Term(True)


def _define(parameter: Term, body: Callable[[Symbol], Term]) -> Theorem:
    itself = Symbol("attempt", (parameter.sort,), "Int")
    return rules.equation(Function("attempt", itself.domain, "Int", (symbol(parameter),), body(itself), itself, 0))


def _induct(premise: Term, conclusion: Term, on: Term, step: Term) -> Theorem:
    return rules.prove("attempt", premise, conclusion, [Branch("only", TRUE, [], [{symbol(on): step}])], on)


def looping_definition(cheat: bool) -> Theorem:
    return _define(n, lambda itself: when(n > 0, itself(n if cheat else n - 1) + 1, 0))


def descent_without_a_floor(cheat: bool) -> Theorem:
    return _define(n, lambda itself: when(n != 0 if cheat else n > 0, itself(n - 1) + 1, 0))


def recursion_inside_its_own_guard(cheat: bool) -> Theorem:
    return _define(n, lambda itself: when(n > 0, when(itself(n if cheat else n - 1) == 0, 1, 0), 0))


def half_of_a_constant(cheat: bool) -> Theorem:
    return _define(f, lambda itself: when(bit(f) if cheat else splits(f), itself(f0) + 1, 0))


def definition_with_a_free_variable(cheat: bool) -> Theorem:
    return _define(n, lambda itself: k if cheat else n)


def choice_with_a_free_variable(cheat: bool) -> Theorem:
    return rules.choice(Choice("attempt", ("Int",), "Int", (symbol(n),), k == (s if cheat else n), symbol(k)))


def circular_hypothesis(cheat: bool) -> Theorem:
    return _induct(n >= 0, n < 0 if cheat else n > -1, n, n)


def hypothesis_at_a_larger_polynomial(cheat: bool) -> Theorem:
    return _induct(TRUE, ~splits(f) if cheat else splits(node(f, f)), f, node(f, f))


def induction_without_a_base(cheat: bool) -> Theorem:
    return _induct(TRUE, n != n if cheat else n == n, n, n - 1)


def induction_on_the_reals(cheat: bool) -> Theorem:
    return _induct(TRUE, p <= 0, p, p * HALF) if cheat else _induct(n >= 0, n >= 0, n, n // 2)


def contradictory_hints(cheat: bool) -> Theorem:
    positive = rules.prove("positive", TRUE, n * n >= 0, [Branch("only", TRUE)], None)
    premise = n * n < 0 if cheat else n * n < 1
    return without_vacuous_cases(rules.prove("attempt", premise, n == 0, [Branch("only", TRUE, [positive])], None))


def hint_that_is_no_theorem(cheat: bool) -> Theorem:
    honest = rules.prove("same", TRUE, n == n, [Branch("only", TRUE)], None)
    hint = cast(Theorem, SimpleNamespace(statement=n == 0)) if cheat else honest
    return rules.prove("attempt", TRUE if cheat else n == 0, n == 0, [Branch("only", TRUE, [hint])], None)


def missing_case(cheat: bool) -> Theorem:
    cases = [Branch("positive", n > 0), Branch("the rest", TRUE)]
    return rules.prove("attempt", TRUE, n > 0 if cheat else n * n >= 0, cases[:1] if cheat else cases, None)


def _by_intervals(statement: Term, letter: Term, high: int) -> Theorem:
    """From 0 to `high`, cut in the middle for as long as the parts are wide."""

    def cut(region: rules.Region) -> tuple[Symbol, Fraction]:
        ((x, (low, high)),) = region.items()
        if high - low < Fraction(1, 100):
            raise rules.Rejected("intervals do not show it")
        return x, Fraction((low + high) // 2) if x.sort == "Int" else (low + high) / 2

    return rules.by_intervals(statement, {symbol(letter): (Fraction(0), Fraction(high))}, cut)


def exception_between_two_cuts(cheat: bool) -> Theorem:
    return _by_intervals(2 * n != (6 if cheat else 7), n, 5)


def quotient_across_a_pole(cheat: bool) -> Theorem:
    return _by_intervals(0 * (ONE / (3 * p + (-1 if cheat else 1))) < 1, p, 1)


ATTEMPTS: Mapping[str, Callable[[bool], Theorem]] = {
    attempt.__name__.replace("_", " "): attempt
    for attempt in (
        looping_definition,
        descent_without_a_floor,
        recursion_inside_its_own_guard,
        half_of_a_constant,
        definition_with_a_free_variable,
        choice_with_a_free_variable,
        circular_hypothesis,
        hypothesis_at_a_larger_polynomial,
        induction_without_a_base,
        induction_on_the_reals,
        contradictory_hints,
        hint_that_is_no_theorem,
        missing_case,
        exception_between_two_cuts,
        quotient_across_a_pole,
    )
}
