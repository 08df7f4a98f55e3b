"""Single monomials, and how the values of a polynomial depend on its monomials."""

from proofs_check.induction.definitions import (
    add,
    below,
    degree,
    has_monomial,
    is_point,
    is_zero,
    monomial,
    ones,
    over,
    smallest,
    sparsity,
    value,
    zero,
)
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.points import lower_is_lighter, meet_is_greatest_lower_bound
from proofs_check.induction.library.polynomials import (
    monomials_of_sum,
    sparsity_is_natural,
    sum_is_polynomial,
    value_of_sum,
    zero_has_no_monomial,
    zero_is_neutral,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.notation import EMPTY, a, b, f, f0, f1, m, n, prefix, rest, splits, when
from proofs_check.induction.script import Proof, defined, lemma
from specs.kernel.terms import Term


@lemma
def monomial_is_polynomial(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(over(monomial(m, n), n), sparsity(monomial(m, n)) == 1, pattern=monomial(m, n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(m=rest(m), n=n - 1), zero_is_zero)


@lemma
def value_of_monomial(proof: Proof) -> None:
    proof.assume(is_point(m, n))
    proof.show(value(monomial(m, n), a) == below(m, a))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(m=rest(m), a=rest(a), n=n - 1), zero_is_zero, zero_vanishes(f=zero(n - 1), a=rest(a)))


@lemma
def monomials_of_monomial(proof: Proof) -> None:
    proof.assume(is_point(m, n), is_point(b, n))
    proof.show(has_monomial(monomial(m, n), b) == (b == m))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(m=rest(m), b=rest(b), n=n - 1), zero_is_zero)
    proof.using(zero_has_no_monomial(f=zero(n - 1), m=rest(b)))


@defined("Point", on=f)
def satisfied(f: Term, a: Term) -> Term:
    """A monomial of f that is 1 at a, if f is."""
    without, having = prefix(False, satisfied(f0, rest(a))), prefix(True, satisfied(f1, rest(a)))
    return when(splits(f), when(value(f0, rest(a)), without, having), EMPTY)


@lemma
def a_one_satisfies_a_monomial(proof: Proof) -> None:
    m = satisfied(f, a)
    proof.assume(over(f, n), value(f, a))
    proof.show(is_point(m, n), has_monomial(f, m), below(m, a))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1))


def other_satisfied(f: Term, m: Term) -> Term:
    return satisfied(add(f, monomial(m, n)), m)


@lemma
def minimal_monomial_is_a_one(proof: Proof) -> None:
    """If f is 0 at its monomial m, then f + m is 1 there, so another monomial lies below m."""
    others, lower = add(f, monomial(m, n)), other_satisfied(f, m)
    proof.assume(over(f, n), is_point(m, n), has_monomial(f, m), ~value(f, m))
    proof.show(is_point(lower, n), has_monomial(f, lower), below(lower, m), ones(lower) < ones(m))
    proof.using(
        value_of_sum(g=monomial(m, n), a=m),
        value_of_monomial(a=m),
        meet_is_greatest_lower_bound(a=m, b=m),
        a_one_satisfies_a_monomial(f=others, a=m),
        monomials_of_sum(g=monomial(m, n), m=lower),
        monomials_of_monomial(b=lower),
        lower_is_lighter(a=m, b=lower),
        monomial_is_polynomial,
        sum_is_polynomial,
    )


@defined("Point", on=f)
def some_monomial(f: Term) -> Term:
    chosen = when(is_zero(f0), prefix(True, some_monomial(f1)), prefix(False, some_monomial(f0)))
    return when(splits(f), chosen, EMPTY)


@lemma
def nonzero_has_a_monomial(proof: Proof) -> None:
    proof.assume(over(f, n), ~is_zero(f))
    proof.show(is_point(some_monomial(f), n), has_monomial(f, some_monomial(f)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1))


@lemma
def smallest_is_a_monomial(proof: Proof) -> None:
    proof.assume(over(f, n), ~is_zero(f))
    proof.show(is_point(smallest(f), n), has_monomial(f, smallest(f)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1), sparsity_is_natural)


@lemma
def smallest_is_least(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n), has_monomial(f, m))
    proof.show(ones(smallest(f)) <= ones(m), ones(m) <= degree(f), ones(m) >= 0)
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, m=rest(m), n=n - 1), hypothesis(f=f1, m=rest(m), n=n - 1), zero_has_no_monomial)


@lemma
def removing_a_monomial(proof: Proof) -> None:
    without = add(f, monomial(m, n))
    proof.assume(over(f, n), is_point(m, n), has_monomial(f, m))
    proof.show(sparsity(without) == sparsity(f) - 1, degree(without) <= degree(f))
    hypothesis = proof.induct(n)
    for half in (f0, f1):
        proof.using(hypothesis(f=half, m=rest(m), n=n - 1), zero_is_neutral(f=zero(n - 1), g=half, n=n - 1))
    proof.using(zero_is_zero, only_zero_has_negative_degree)
