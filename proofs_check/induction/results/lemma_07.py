"""Lemma 7's decoder: the origin, and the points whose xi is one digit of i + 1, tell constants and literals apart.

The answer at the point for a place, XOR the answer at the origin, is that digit of f's number: i + 1 for a literal
of xi, and 0 for a constant.
"""

from proofs_check.induction.definitions import (
    add,
    derivative,
    entry,
    flipped,
    floor_log,
    is_index,
    is_point,
    is_zero,
    mentions,
    over,
    sparsity,
    value,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.kernel.terms import Term, implies
from proofs_check.induction.library.digits import (
    digit,
    numbers_differ_in_a_digit,
    place_apart,
    small_numbers_shift_to_zero,
    two_to_outgrows,
)
from proofs_check.induction.library.meanings import cofactor_is_the_change
from proofs_check.induction.library.points import flip_changes_one_entry
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sparsity_is_natural,
    sum_is_polynomial,
    value_of_sum,
)
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.notation import a, b, f, f0, f1, g, j, k, n, splits, when
from proofs_check.induction.results.lemma_02 import heavy_point, lemma_2
from proofs_check.induction.results.lemma_08 import cofactor_is_polynomial
from proofs_check.induction.script import Proof, defined, lemma
from specs.paper.lemma_07 import CLAIM


@defined("Int", on=f)
def number(f: Term) -> Term:
    """i + 1 for the first xi that f mentions, and 0 if there is none."""
    return when(splits(f), when(is_zero(f1), when(number(f0) > 0, number(f0) + 1, 0), 1), 0)


@defined("Int", on=k)
def stray(f: Term, k: Term) -> Term:
    """Another variable that f mentions among the first k, and −1 if there is none."""
    return when(k > 0, when(mentions(f, k - 1) & (k != number(f)), k - 1, stray(f, k - 1)), -1)


def is_member(f: Term) -> Term:
    return over(f, n) & (stray(f, n) < 0)


@lemma
def zero_mentions_nothing(proof: Proof) -> None:
    proof.assume(is_zero(f))
    proof.show(~mentions(f, j), pattern=mentions(f, j))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, j=j - 1), hypothesis(f=f1, j=j - 1), sparsity_is_natural)


@lemma
def number_names_a_variable(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(is_index(number(f), n + 1), implies(number(f) > 0, mentions(f, number(f) - 1)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1))


@lemma
def stray_is_a_second_variable(proof: Proof) -> None:
    found = stray(f, k)
    proof.show(
        implies(found >= 0, (found < k) & mentions(f, found) & (found + 1 != number(f))),
        implies((found < 0) & is_index(j, k) & mentions(f, j), j + 1 == number(f)),
    )
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1))


@lemma
def only_constants_have_number_zero(proof: Proof) -> None:
    proof.assume(mentions(f, j))
    proof.show(number(f) > 0)
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, j=j - 1), zero_mentions_nothing)


def variable_differs(f: Term, a: Term, b: Term) -> Term:
    return (number(f) > 0) & (entry(a, number(f) - 1) != entry(b, number(f) - 1))


@lemma
def member_depends_on_its_variable_alone(proof: Proof) -> None:
    proof.assume(is_member(f), is_point(a, n), is_point(b, n), value(f, a) != value(f, b))
    proof.show(variable_differs(f, a, b))
    proof.using(only_relevant_variables_matter(), stray_is_a_second_variable(j=culprit(f, a, b), k=n))


@lemma
def member_follows_its_variable(proof: Proof) -> None:
    """Lemma 8 gives two points where f differs. On the variable, a agrees with one and b with the other."""
    i = number(f) - 1
    cofactor = derivative(f, i, n)
    here = heavy_point(cofactor, n)
    there = flipped(here, i)
    proof.assume(is_member(f), is_point(a, n), is_point(b, n))
    proof.show((value(f, a) != value(f, b)) == variable_differs(f, a, b))
    proof.case("they agree on the variable", ~variable_differs(f, a, b), member_depends_on_its_variable_alone())
    proof.otherwise(
        "they differ on it",
        number_names_a_variable(),
        cofactor_is_polynomial(j=i),
        lemma_2(f=cofactor, s=sparsity(cofactor)),
        cofactor_is_the_change(j=i, a=here),
        flip_changes_one_entry(a=here, j=i, i=i),
        *(member_depends_on_its_variable_alone(a=left, b=right) for left in (a, b) for right in (here, there)),
    )


@lemma
def answers_spell_the_number(proof: Proof) -> None:
    """Here a is the point for the digit in place k, and b is the origin."""
    i = number(f) - 1
    proof.assume(is_member(f), is_point(a, n), is_point(b, n))
    proof.assume(implies(is_index(i, n), (entry(a, i) == digit(i + 1, k)) & ~entry(b, i)))
    proof.show(value(f, a) ^ value(f, b) == digit(number(f), k))
    proof.using(member_follows_its_variable(), number_names_a_variable())
    proof.case("a constant", number(f) == 0, small_numbers_shift_to_zero(s=0), two_to_outgrows)
    proof.otherwise("a literal")


@lemma
def number_and_one_answer_fix_the_member(proof: Proof) -> None:
    apart = heavy_point(add(f, g), n)
    proof.assume(is_member(f), is_member(g), number(f) == number(g), is_point(b, n), value(f, b) == value(g, b))
    proof.show(f == g)
    proof.using(lemma_2(f=add(f, g), s=sparsity(add(f, g))), only_equals_cancel(), value_of_sum(a=apart))
    proof.using(*(member_follows_its_variable(f=member, a=apart) for member in (f, g)), sum_is_polynomial)


@proves(CLAIM, "decoder", f, g)
def decoder(proof: ClaimProof) -> None:
    """If the numbers of f and g differed, they would differ in a digit, and so would the answers."""
    one_variable_in_f, one_variable_in_g, answers_agree = proof.quantifiers()
    place = place_apart(number(f), number(g), floor_log(n) + 1)
    (origin,), (probe,) = proof.points(), proof.points(answers_agree.body(place))
    for member, one_variable in [(f, one_variable_in_f), (g, one_variable_in_g)]:
        i, other = number(member) - 1, stray(member, n)
        proof.using(*one_variable.at(i, other), stray_is_a_second_variable(f=member, k=n))
        proof.using(number_names_a_variable(f=member), only_constants_have_number_zero(f=member, j=other))
        proof.using(proof.coordinate(origin, i), proof.coordinate(probe, i))
        proof.using(answers_spell_the_number(f=member, a=probe, b=origin, k=place))
    proof.using(numbers_differ_in_a_digit(s=number(f), t=number(g)), *answers_agree.at(place))
    proof.using(number_and_one_answer_fix_the_member(b=origin))
