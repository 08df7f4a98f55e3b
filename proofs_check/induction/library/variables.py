"""The set of a polynomial's relevant variables."""

from proofs_check.induction.definitions import (
    add,
    degree,
    entry,
    is_index,
    is_point,
    is_zero,
    join,
    meet,
    mentions,
    ones,
    over,
    relevant,
    sparsity,
    union,
    value,
)
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_neutral
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.library.sets import members_of_two_sets, size_is_in_range, sizes_of_two_sets
from proofs_check.induction.notation import a, b, d, f, f0, f1, g, g0, g1, j, n, s
from proofs_check.induction.script import Proof, lemma
from specs.kernel.terms import implies


@lemma
def zero_mentions_nothing(proof: Proof) -> None:
    proof.assume(is_zero(f))
    proof.show(~mentions(f, j), pattern=mentions(f, j))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, j=j - 1), hypothesis(f=f1, j=j - 1), sparsity_is_natural)


@lemma
def sum_mentions_no_more(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(
        implies(is_zero(f) & is_zero(g), is_zero(add(f, g))),
        implies(mentions(add(f, g), j), mentions(f, j) | mentions(g, j)),
    )
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, j=j - 1, n=n - 1), hypothesis(f=f1, g=g1, j=j - 1, n=n - 1), sparsity_is_natural)


@lemma
def relevant_are_those_mentioned(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(
        is_point(relevant(f), n), entry(relevant(f), j) == mentions(f, j), implies(mentions(f, j), (n > 0) & (j < n))
    )
    hypothesis = proof.induct(f)
    halves = {"a": relevant(f0), "b": relevant(f1), "n": n - 1}
    proof.using(hypothesis(f=f0, j=j - 1, n=n - 1), hypothesis(f=f1, j=j - 1, n=n - 1))
    proof.using(members_of_two_sets(**halves, j=j - 1), sizes_of_two_sets(**halves))


@lemma
def each_monomial_brings_its_size(proof: Proof) -> None:
    proof.assume(over(f, n), degree(f) <= d)
    proof.show(is_point(relevant(f), n), ones(relevant(f)) <= d * sparsity(f))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, d=d - 1, n=n - 1))
    proof.using(
        sizes_of_two_sets(a=relevant(f0), b=relevant(f1), n=n - 1),
        size_is_in_range(a=meet(relevant(f0), relevant(f1)), n=n - 1),
    )
    proof.using(only_zero_has_negative_degree, sparsity_is_natural)
    proof.case("a constant", n == 0)
    proof.case("x0 is not relevant", is_zero(f1), zero_has_no_relevant_variable(f=f1, n=n - 1))
    proof.otherwise("x0 is in a monomial")


@lemma
def zero_has_no_relevant_variable(proof: Proof) -> None:
    proof.assume(over(f, n), is_zero(f))
    proof.show(is_point(relevant(f), n), ones(relevant(f)) == 0)
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1), sparsity_is_natural)
    proof.using(sizes_of_two_sets(a=relevant(f0), b=relevant(f1), n=n - 1))
    proof.using(size_is_in_range(a=meet(relevant(f0), relevant(f1)), n=n - 1))


@lemma
def few_variables_are_relevant(proof: Proof) -> None:
    size = ones(relevant(f))
    proof.assume(over(f, n), degree(f) <= d, sparsity(f) <= s, d >= 0)
    proof.show(is_point(relevant(f), n), size >= 0, size <= n, size <= d * s)
    proof.using(each_monomial_brings_its_size(), size_is_in_range(a=relevant(f)))


@lemma
def a_change_shows_a_variable(proof: Proof) -> None:
    """If setting the ones of b changes f, then one of them is relevant."""
    found = culprit(f, a, join(a, b))
    proof.assume(over(f, n), is_point(a, n), is_point(b, n), value(f, a) != value(f, join(a, b)))
    proof.show(is_index(found, n), entry(b, found), mentions(f, found), ones(b) > 0)
    proof.using(only_relevant_variables_matter(b=join(a, b)), members_of_two_sets(j=found), sizes_of_two_sets())
    proof.using(size_is_in_range(a=b, j=found))


@lemma
def a_constant_adds_no_variable(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), degree(f) <= 0)
    proof.show(relevant(add(f, g)) == relevant(g))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), zero_is_neutral(f=f1, g=g1, n=n - 1), only_zero_has_negative_degree)


@lemma
def a_part_mentions_no_more(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), union(f, g) == g)
    proof.show(implies(is_zero(g), is_zero(f)), implies(mentions(f, j), mentions(g, j)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, j=j - 1, n=n - 1), hypothesis(f=f1, g=g1, j=j - 1, n=n - 1), sparsity_is_natural)
