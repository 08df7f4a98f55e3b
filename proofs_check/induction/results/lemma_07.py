"""Lemma 7's decoder: the origin, and the points whose xi is one digit of i + 1, tell constants and literals apart.

The answer at the point for a place, XOR the answer at the origin, is that digit of f's number: i + 1 for a literal
of xi, and 0 for a constant.
"""

from collections.abc import Iterator

from learner import paper
from learner.paper import bounds, searches
from proofs_check.induction.definitions import (
    add,
    degree,
    derivative,
    digit_point,
    entry,
    flipped,
    floor_log,
    is_index,
    is_point,
    is_zero,
    mentions,
    monomial,
    one,
    ones,
    over,
    relevant,
    shifted,
    sparsity,
    spelled,
    two_to,
    unit,
    value,
    zero,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.digits import (
    digit,
    logarithm_keeps_order,
    numbers_differ_in_a_digit,
    place_apart,
    small_numbers_shift_to_zero,
    two_to_outgrows,
)
from proofs_check.induction.library.hashes import differing, values_fix_a_polynomial
from proofs_check.induction.library.meanings import cofactor_is_the_change
from proofs_check.induction.library.monomials import monomial_is_polynomial, value_of_monomial
from proofs_check.induction.library.points import flip_changes_one_entry
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sum_is_polynomial,
    value_of_sum,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.library.renaming import one_is_one
from proofs_check.induction.library.sets import (
    size_is_natural,
    two_members_make_two,
    unit_has_one_member,
    unit_is_below_what_has_it,
)
from proofs_check.induction.library.variables import (
    a_constant_adds_no_variable,
    few_variables_are_relevant,
    relevant_are_those_mentioned,
    zero_mentions_nothing,
)
from proofs_check.induction.notation import a, b, f, f0, f1, g, i, j, k, m, n, rest, splits, t, when
from proofs_check.induction.programs import At, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_02 import heavy_point, lemma_2
from proofs_check.induction.results.lemma_08 import cofactor_is_polynomial
from proofs_check.induction.script import Hint, Proof, calls, defined, lemma, unfold
from specs.kernel.terms import Term, implies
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


@lemma
def entries_of_digit_point(proof: Proof) -> None:
    point = digit_point(t, i, n)
    proof.assume(n >= 0)
    proof.show(is_point(point, n), implies(is_index(j, n), entry(point, j) == digit(2 * (i + j + 1), t)))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(i=i + 1, j=j - 1, n=n - 1))


def sign(f: Term) -> Term:
    return value(f, digit_point(0, 0, n))


@lemma
def each_answer_is_a_digit(proof: Proof) -> None:
    i = number(f) - 1
    proof.assume(is_member(f), n >= 0, t >= 0)
    proof.show(value(f, digit_point(t, 0, n)) == sign(f) ^ digit(2 * number(f), t))
    proof.using(member_follows_its_variable(a=digit_point(t, 0, n), b=digit_point(0, 0, n)), number_names_a_variable())
    proof.using(*(entries_of_digit_point(t=place, i=0, j=i) for place in (t, 0)), unfold(shifted(2 * number(f), 0)))
    proof.using(small_numbers_shift_to_zero(s=0, k=t), two_to_outgrows(k=t))


@lemma
def answers_spell_the_code(proof: Proof) -> None:
    code = shifted(2 * number(f), t)
    proof.assume(is_member(f), n >= 0, t >= 0, k >= 0, code >= 0, code < two_to(k))
    proof.show(spelled(f, t, k, n) == when(sign(f), two_to(k) - 1 - code, code))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(t=t + 1, k=k - 1), each_answer_is_a_digit(), unfold(shifted(2 * number(f), t + 1)))


@lemma
def one_relevant_variable_makes_a_member(proof: Proof) -> None:
    other = stray(f, n)
    proof.assume(over(f, n), ones(relevant(f)) <= 1)
    proof.show(is_member(f))
    proof.using(stray_is_a_second_variable(k=n), number_names_a_variable(), only_constants_have_number_zero(j=other))
    proof.using(*(relevant_are_those_mentioned(j=each) for each in (other, number(f) - 1)))
    proof.using(two_members_make_two(a=relevant(f), i=other, j=number(f) - 1))


def _variable(i: Term) -> Term:
    return monomial(unit(i, n), n)


@lemma
def degree_of_a_monomial(proof: Proof) -> None:
    proof.assume(is_point(m, n))
    proof.show(degree(monomial(m, n)) == ones(m))
    hypothesis = proof.induct(m)
    proof.using(hypothesis(m=rest(m), n=n - 1), zero_is_zero, only_zero_has_negative_degree, size_is_natural)


@lemma
def literals_have_one_variable(proof: Proof) -> None:
    proof.assume(over(g, n), n >= 0, degree(g) <= 0)
    proof.show(ones(relevant(g)) == 0, ones(relevant(add(g, _variable(i)))) <= 1)
    proof.using(
        few_variables_are_relevant(f=g, d=0, s=sparsity(g)), few_variables_are_relevant(f=_variable(i), d=1, s=1)
    )
    proof.using(a_constant_adds_no_variable(f=g, g=_variable(i)), degree_of_a_monomial(m=unit(i, n)))
    proof.using(unit_has_one_member(), monomial_is_polynomial)


@lemma
def sign_and_number_give_the_member(proof: Proof) -> None:
    i, term = number(f) - 1, when(sign(f), one(n), zero(n))
    rebuilt = when(i >= 0, add(term, _variable(i)), term)
    point = differing(f, rebuilt, n)
    proof.assume(is_member(f), n >= 0)
    proof.show(f == rebuilt)
    proof.using(values_fix_a_polynomial(g=rebuilt), member_follows_its_variable(a=point, b=digit_point(0, 0, n)))
    proof.using(entries_of_digit_point(t=0, i=0, j=i), unfold(shifted(2 * number(f), 0)), number_names_a_variable())
    proof.using(value_of_sum(f=term, g=_variable(i), a=point), sum_is_polynomial(f=term, g=_variable(i)))
    proof.using(
        value_of_monomial(m=unit(i, n), a=point), unit_has_one_member(i=i), unit_is_below_what_has_it(a=point, j=i)
    )
    proof.using(one_is_one(a=point), zero_is_zero, zero_vanishes(f=zero(n), a=point), monomial_is_polynomial)


@proves_program(paper.learn_literal, f=f)
def learn_literal(proof: ProgramProof) -> None:
    """The answers spell twice the number of f, or its complement if f has a constant term."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (*spelled_out(code(bounds.literal_queries, n)), logarithm_keeps_order(s=0, t=n), one_is_one())
        places = at.event(searches.ask_digits).places
        yield from (
            one_relevant_variable_makes_a_member(),
            number_names_a_variable(),
            sign_and_number_give_the_member(),
        )
        yield from (answers_spell_the_code(t=0, k=places), unfold(shifted(2 * number(f), 0)), unfold(two_to(places)))
        yield from (unfold(floor_log(0)), unfold(two_to(0)))
        for call in calls([at.event("return").result]):
            if call.head is unit.function:
                yield from (literals_have_one_variable(g=each, i=call.arguments[0]) for each in (zero(n), one(n)))
        yield from (literals_have_one_variable(g=each) for each in (zero(n), one(n)))
