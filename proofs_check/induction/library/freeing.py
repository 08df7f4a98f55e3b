"""A polynomial with only some of its variables left free."""

from proofs_check.induction.definitions import (
    below,
    compacted,
    degree,
    entry,
    freed,
    is_index,
    is_point,
    is_zero,
    join,
    meet,
    mentions,
    nth_one,
    ones,
    over,
    relevant,
    sparsity,
    value,
)
from proofs_check.induction.library.degrees import degree_of_sum, only_zero_has_negative_degree
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    value_of_sum,
    zero_is_neutral,
)
from proofs_check.induction.library.sets import inclusion_is_an_order, join_is_least_upper_bound, size_is_natural
from proofs_check.induction.library.variables import relevant_are_those_mentioned, sum_mentions_no_more
from proofs_check.induction.notation import EMPTY, a, b, f, f0, f1, first, has_bits, j, m, n, prefix, rest, when
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term, implies


def _halves() -> dict[str, Term]:
    return {"f": freed(f0, rest(a), rest(m)), "g": freed(f1, rest(a), rest(m)), "n": ones(rest(m))}


@lemma
def freed_is_polynomial(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n))
    proof.show(ones(m) >= 0, over(freed(f, a, m), ones(m)), implies(is_zero(f), is_zero(freed(f, a, m))))
    hypothesis = proof.induct(f)
    proof.using(*(hypothesis(f=half, a=rest(a), m=rest(m), n=n - 1) for half in (f0, f1)))
    proof.using(sum_is_polynomial(**_halves()), sum_mentions_no_more(**_halves()), sparsity_is_natural)


@defined("Point", on=m)
def packed(b: Term, m: Term) -> Term:
    """b on the ones of m alone."""
    later = packed(rest(b), rest(m))
    return when(has_bits(m), when(first(m), prefix(first(b), later), later), EMPTY)


@lemma
def value_of_freed(proof: Proof) -> None:
    """So the definition does give f at the points b that are as a outside m."""
    proof.assume(over(f, n), is_point(a, n), is_point(b, n), is_point(m, n), join(a, m) == join(b, m))
    proof.show(is_point(packed(b, m), ones(m)), value(freed(f, a, m), packed(b, m)) == value(f, b))
    hypothesis = proof.induct(f)
    for half in (f0, f1):
        proof.using(hypothesis(f=half, a=rest(a), b=rest(b), m=rest(m), n=n - 1))
        proof.using(freed_is_polynomial(f=half, a=rest(a), m=rest(m), n=n - 1))
    proof.using(value_of_sum(**_halves(), a=packed(rest(b), rest(m))))


@lemma
def freed_mentions_no_more(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n), j >= 0, mentions(freed(f, a, m), j))
    proof.show(nth_one(m, j) >= 0, mentions(f, nth_one(m, j)))
    hypothesis = proof.induct(f)
    for half in (f0, f1):
        proof.using(hypothesis(f=half, a=rest(a), m=rest(m), j=when(first(m), j - 1, j), n=n - 1))
        proof.using(freed_is_polynomial(f=half, a=rest(a), m=rest(m), n=n - 1))
    proof.using(sum_mentions_no_more(**_halves()))


@lemma
def entries_of_packed(proof: Proof) -> None:
    proof.assume(is_point(b, n), is_point(m, n))
    proof.show(
        is_point(packed(b, m), ones(m)),
        implies(is_index(j, ones(m)), (nth_one(m, j) >= 0) & (entry(packed(b, m), j) == entry(b, nth_one(m, j)))),
    )
    hypothesis = proof.induct(m)
    proof.using(hypothesis(b=rest(b), m=rest(m), j=when(first(m), j - 1, j), n=n - 1), size_is_natural)


@lemma
def freeing_stays_in_the_class(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n))
    proof.show(sparsity(freed(f, a, m)) <= sparsity(f), degree(freed(f, a, m)) <= degree(f))
    hypothesis = proof.induct(f)
    for half in (f0, f1):
        proof.using(hypothesis(f=half, a=rest(a), m=rest(m), n=n - 1))
        proof.using(freed_is_polynomial(f=half, a=rest(a), m=rest(m), n=n - 1))
    proof.using(
        sparsity_of_sum(**_halves()), degree_of_sum(**_halves()), only_zero_has_negative_degree, sparsity_is_natural
    )


@lemma
def only_the_free_need_be_relevant(proof: Proof) -> None:
    """If m has all the relevant variables, then it does not matter how the others are fixed."""
    proof.assume(over(f, n), is_point(m, n), below(relevant(f), m))
    proof.show(freed(f, a, m) == freed(f, b, m))
    hypothesis = proof.induct(f)
    for half in (f0, f1):
        proof.using(
            hypothesis(f=half, a=rest(a), b=rest(b), m=rest(m), n=n - 1), relevant_are_those_mentioned(f=half, n=n - 1)
        )
        proof.using(freed_is_polynomial(f=half, a=rest(a), m=rest(m), n=n - 1))
    proof.using(join_is_least_upper_bound(a=relevant(f0), b=relevant(f1), m=rest(m), n=n - 1))
    proof.using(zero_is_neutral(f=_halves()["g"], g=_halves()["f"], n=ones(rest(m))), unfold(meet(relevant(f), m)))


@lemma
def value_of_compacted(proof: Proof) -> None:
    variables = relevant(f)
    proof.assume(over(f, n), is_point(b, n))
    proof.show(over(compacted(f), ones(variables)), value(compacted(f), packed(b, variables)) == value(f, b))
    proof.using(relevant_are_those_mentioned(), inclusion_is_an_order(a=variables, b=variables, m=variables))
    proof.using(only_the_free_need_be_relevant(a=variables, m=variables), value_of_freed(a=b, m=variables))
    proof.using(freed_is_polynomial(a=variables, m=variables))
