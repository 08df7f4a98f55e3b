"""A hash that separates the relevant variables keeps probabilities, also of a part of the hashed polynomial."""

from proofs_check.induction.definitions import (
    add,
    bucket_of,
    compacted,
    entry,
    hashes_into,
    is_index,
    is_point,
    is_zero,
    mentions,
    one,
    ones,
    over,
    probability,
    relevant,
    renamed,
    separates,
    spread,
    times,
    zero,
)
from proofs_check.induction.library.freeing import entries_of_packed, freed_is_polynomial, packed, value_of_compacted
from proofs_check.induction.library.hashes import (
    bucket_is_in_range,
    differing,
    each_bucket_is_named,
    names_the_buckets,
    separated_members_differ,
    values_fix_a_polynomial,
)
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sum_is_polynomial,
    sums_regroup,
    value_of_sum,
    zero_is_neutral,
    zero_is_zero,
)
from proofs_check.induction.library.renaming import (
    entries_of_spread,
    one_is_one,
    product_with_a_variable,
    renaming_stays_in_the_class,
    value_of_renaming,
)
from proofs_check.induction.library.sets import apart, sets_differ_in_a_member, size_is_in_range, size_is_natural
from proofs_check.induction.library.variables import (
    relevant_are_those_mentioned,
    sum_mentions_no_more,
    zero_mentions_nothing,
)
from proofs_check.induction.notation import HALF, f, f0, f1, g, g0, g1, i, j, k, m, n, phi, psi, s, splits, t, when
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term, implies


@lemma
def product_mentions_one_more(proof: Proof) -> None:
    product = times(f, t, n)
    proof.assume(over(f, n), j >= 0)
    proof.show(
        implies(is_zero(f), is_zero(product)), implies(mentions(product, j), ~is_zero(f) & ((j == t) | mentions(f, j)))
    )
    hypothesis = proof.induct(n)
    for half in (f0, f1):
        proof.using(
            hypothesis(f=half, t=t - 1, j=when(j > 0, j - 1, 0), n=n - 1),
            product_with_a_variable(f=half, j=t - 1, n=n - 1),
        )
    proof.using(
        sum_mentions_no_more(f=f0, g=f1, j=j - 1, n=n - 1), zero_is_zero, zero_mentions_nothing, sparsity_is_natural
    )


@lemma
def one_mentions_nothing(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(~mentions(one(n), j))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(j=j - 1, n=n - 1), zero_is_zero, zero_mentions_nothing)


@defined("Int", on=f)
def sent_to(f: Term, phi: Term, i: Term, t: Term) -> Term:
    """A variable of f that φ sends to t, and −1 if there is none."""
    without, cofactor = sent_to(f0, phi, i + 1, t), sent_to(f1, phi, i + 1, t)
    later = when(without >= 0, without + 1, when(cofactor >= 0, cofactor + 1, -1))
    return when(splits(f), when(~is_zero(f1) & (bucket_of(phi, i) == t), 0, later), -1)


@lemma
def renaming_mentions_only_images(proof: Proof) -> None:
    found, without, cofactor = sent_to(f, phi, i, t), renamed(f0, phi, i + 1, k), renamed(f1, phi, i + 1, k)
    proof.assume(k >= 0, t >= 0)
    proof.show(
        implies(mentions(renamed(f, phi, i, k), t), found >= 0),
        implies(found >= 0, mentions(f, found) & (bucket_of(phi, i + found) == t)),
    )
    hypothesis = proof.induct(f)
    for half in (f0, f1):
        proof.using(hypothesis(f=half, i=i + 1), renaming_stays_in_the_class(f=half, i=i + 1))
    proof.using(sum_mentions_no_more(f=without, g=times(cofactor, bucket_of(phi, i), k), j=t, n=k))
    proof.using(
        product_mentions_one_more(f=cofactor, t=bucket_of(phi, i), j=t, n=k),
        product_with_a_variable(f=cofactor, j=bucket_of(phi, i), n=k),
    )
    proof.using(
        one_mentions_nothing(j=t, n=k), zero_is_zero, zero_mentions_nothing(f=zero(k), j=t), sparsity_is_natural
    )


@lemma
def renaming_keeps_sums(proof: Proof) -> None:
    one, other, both = (renamed(each, phi, i, k) for each in (f, g, add(f, g)))
    point = differing(both, add(one, other), k)
    proof.assume(over(f, n), over(g, n), k >= 0)
    proof.show(both == add(one, other))
    for each in (f, g, add(f, g)):
        proof.using(renaming_stays_in_the_class(f=each), value_of_renaming(f=each, a=point))
    proof.using(
        values_fix_a_polynomial(f=both, g=add(one, other), n=k),
        sum_is_polynomial(),
        sum_is_polynomial(f=one, g=other, n=k),
    )
    proof.using(value_of_sum(f=one, g=other, a=point, n=k), value_of_sum(a=spread(point, phi, i, n)))


def uniform(f: Term, n: Term) -> Term:
    return probability(f, n, HALF)


@lemma
def product_keeps_sums(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(add(times(f, t, n), times(g, t, n)) == times(add(f, g), t, n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, g=g0, t=t - 1, n=n - 1), hypothesis(f=f1, g=g1, t=t - 1, n=n - 1), zero_is_zero)
    proof.using(sums_regroup(f=f0, g=f1, u=g0, v=g1, n=n - 1), zero_is_neutral(f=zero(n - 1), g=zero(n - 1), n=n - 1))


@lemma
def conditioning_on_any_variable(proof: Proof) -> None:
    """f + xt·g is f where xt is 0, and f + g where it is 1."""
    whole = add(f, times(g, t, n))
    proof.assume(over(f, n), over(g, n), is_index(t, n), ~mentions(f, t), ~mentions(g, t))
    proof.show(2 * uniform(whole, n) == uniform(f, n) + uniform(add(f, g), n))
    hypothesis = proof.induct(n)
    halves, f_high, g_high = {"n": n - 1}, add(f0, f1), add(g0, g1)
    proof.using(unfold(times(g, t, n)), sums_regroup(f=f0, g=g0, u=f1, v=g1, **halves))
    proof.using(sum_is_polynomial(f=f0, g=f1, **halves), sum_is_polynomial(f=g0, g=g1, **halves))
    proof.case(
        "xt comes first",
        t == 0,
        *(
            zero_is_neutral(f=nothing, g=each, **halves)
            for nothing, each in [(f1, f0), (g1, g0), (zero(n - 1), f0), (f1, g0)]
        ),
        zero_is_zero(**halves),
    )
    low, high = times(g0, t - 1, n - 1), times(g1, t - 1, n - 1)
    proof.otherwise(
        "it comes later",
        hypothesis(f=f0, g=g0, t=t - 1, n=n - 1),
        hypothesis(f=f_high, g=g_high, t=t - 1, n=n - 1),
        *(sum_mentions_no_more(f=one, g=other, j=t - 1, **halves) for one, other in [(f0, f1), (g0, g1)]),
        *(product_with_a_variable(f=half, j=t - 1, **halves) for half in (g0, g1)),
        sums_regroup(f=f0, g=low, u=f1, v=high, **halves),
        product_keeps_sums(f=g0, g=g1, t=t - 1, **halves),
    )


@defined("Int", on=f)
def outsider(f: Term, m: Term, i: Term) -> Term:
    """A variable of f that is no member of m, if the first is numbered i. It is −1 if there is none."""
    without, cofactor = outsider(f0, m, i + 1), outsider(f1, m, i + 1)
    later = when(without >= 0, without + 1, when(cofactor >= 0, cofactor + 1, -1))
    return when(splits(f), when(~is_zero(f1) & ~entry(m, i), 0, later), -1)


@lemma
def outsider_is_no_member(proof: Proof) -> None:
    found = outsider(f, m, i)
    proof.show(
        implies(found >= 0, mentions(f, found) & ~entry(m, i + found)),
        implies((j >= 0) & mentions(f, j) & ~entry(m, i + j), found >= 0),
    )
    hypothesis = proof.induct(f)
    proof.using(*(hypothesis(f=half, i=i + 1, j=j - 1) for half in (f0, f1)))


@lemma
def members_add_up_to_members(proof: Proof) -> None:
    found = outsider(add(f, g), m, i)
    proof.assume(over(f, n), over(g, n), outsider(f, m, i) < 0, outsider(g, m, i) < 0)
    proof.show(found < 0)
    proof.using(*(outsider_is_no_member(f=each, j=found) for each in (f, g, add(f, g))), sum_mentions_no_more(j=found))


@lemma
def an_earlier_member_has_its_bucket_alone(proof: Proof) -> None:
    """Here f is over the last n of s variables."""
    bucket = bucket_of(phi, i)
    other = sent_to(f, phi, i + 1, bucket)
    proof.assume(
        over(f, n),
        i >= 0,
        i + 1 + n == s,
        entry(m, i),
        outsider(f, m, i + 1) < 0,
        separates(phi, m, s),
        is_index(bucket, k),
    )
    proof.show(~mentions(renamed(f, phi, i + 1, k), bucket))
    proof.using(renaming_mentions_only_images(i=i + 1, t=bucket), outsider_is_no_member(i=i + 1, j=other))
    proof.using(relevant_are_those_mentioned(j=other), separated_members_differ(j=i + 1 + other, n=s))


@lemma
def probability_of_constants(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(uniform(zero(n), n) == 0, uniform(one(n), n) == 1)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(n=n - 1), zero_is_zero(n=n - 1), one_is_one(n=n - 1))
    proof.using(*(zero_is_neutral(f=zero(n - 1), g=each, n=n - 1) for each in (zero(n - 1), one(n - 1))))


@lemma
def separating_keeps_probabilities(proof: Proof) -> None:
    """Here f is over the last n of s variables, and has only members of m."""
    without, cofactor, bucket = renamed(f0, phi, i + 1, k), renamed(f1, phi, i + 1, k), bucket_of(phi, i)
    proof.assume(
        over(f, n), i >= 0, i + n == s, k >= 0, outsider(f, m, i) < 0, separates(phi, m, s), hashes_into(phi, s, k)
    )
    proof.show(uniform(renamed(f, phi, i, k), k) == uniform(f, n))
    hypothesis = proof.induct(n)
    proof.case("a constant", n == 0, probability_of_constants(n=k))
    proof.using(
        hypothesis(f=f0, i=i + 1, n=n - 1), *(renaming_stays_in_the_class(f=half, i=i + 1) for half in (f0, f1))
    )
    proof.case(
        "x0 is not relevant",
        is_zero(f1),
        zero_is_neutral(f=f1, g=f0, n=n - 1),
        product_with_a_variable(f=cofactor, j=bucket, n=k),
        zero_is_neutral(f=times(cofactor, bucket, k), g=without, n=k),
        sparsity_is_natural,
    )
    proof.otherwise(
        "its bucket is a variable that neither half has",
        hypothesis(f=add(f0, f1), i=i + 1, n=n - 1),
        sum_is_polynomial(f=f0, g=f1, n=n - 1),
        members_add_up_to_members(f=f0, g=f1, i=i + 1, n=n - 1),
        renaming_keeps_sums(f=f0, g=f1, i=i + 1, n=n - 1),
        bucket_is_in_range(j=i, n=s),
        *(an_earlier_member_has_its_bucket_alone(f=half, n=n - 1) for half in (f0, f1)),
        conditioning_on_any_variable(f=without, g=cofactor, t=bucket, n=k),
    )


def _lifted() -> Term:
    return renamed(compacted(g), psi, 0, n)


def _is_named() -> Term:
    return names_the_buckets(psi, relevant(g), phi, m, ones(relevant(g)))


@lemma
def names_are_members(proof: Proof) -> None:
    found = outsider(_lifted(), m, 0)
    place, size = sent_to(compacted(g), psi, 0, found), ones(relevant(g))
    proof.assume(over(g, k), n >= 0, _is_named())
    proof.show(found < 0)
    proof.using(
        outsider_is_no_member(f=_lifted(), i=0),
        renaming_mentions_only_images(f=compacted(g), phi=psi, i=0, t=found, k=n),
    )
    proof.using(relevant_are_those_mentioned(f=g, n=k), freed_is_polynomial(f=g, a=relevant(g), m=relevant(g), n=k))
    proof.using(
        relevant_are_those_mentioned(f=compacted(g), j=place, n=size),
        each_bucket_is_named(b=relevant(g), t=size, i=place),
    )


@lemma
def hashing_undoes_the_names(proof: Proof) -> None:
    buckets, size, back = relevant(g), ones(relevant(g)), renamed(_lifted(), phi, 0, k)
    point = differing(back, g, k)
    wide = spread(point, phi, 0, n)
    narrow = spread(wide, psi, 0, size)
    place = apart(narrow, packed(point, buckets))
    proof.assume(over(g, k), is_point(m, n), n >= 0, k >= 0, _is_named())
    proof.show(back == g)
    proof.using(
        renaming_stays_in_the_class(f=compacted(g), phi=psi, i=0, k=n), renaming_stays_in_the_class(f=_lifted(), i=0)
    )
    proof.using(values_fix_a_polynomial(f=back, n=k), value_of_renaming(f=_lifted(), a=point, i=0))
    proof.using(
        value_of_renaming(f=compacted(g), phi=psi, a=wide, i=0, k=n, n=size), value_of_compacted(f=g, b=point, n=k)
    )
    proof.using(
        relevant_are_those_mentioned(f=g, n=k), sets_differ_in_a_member(a=narrow, b=packed(point, buckets), n=size)
    )
    proof.using(entries_of_packed(b=point, m=buckets, j=place, n=k), each_bucket_is_named(b=buckets, t=size, i=place))
    proof.using(
        entries_of_spread(a=wide, phi=psi, i=0, j=place, n=size),
        entries_of_spread(a=point, i=0, j=bucket_of(psi, place)),
    )
    proof.using(size_is_in_range(a=m, j=bucket_of(psi, place)), size_is_natural)


@lemma
def names_keep_the_distance(proof: Proof) -> None:
    """g with its names is as far from f as g is from the hashed f."""
    variables, apart_by = relevant(f), add(f, _lifted())
    proof.assume(
        over(f, n),
        over(g, k),
        n >= 0,
        k >= 0,
        m == variables,
        separates(phi, m, n),
        hashes_into(phi, n, k),
        _is_named(),
    )
    proof.show(uniform(apart_by, n) == uniform(add(renamed(f, phi, 0, k), g), k))
    proof.using(renaming_stays_in_the_class(f=compacted(g), phi=psi, i=0, k=n), sum_is_polynomial(g=_lifted()))
    proof.using(outsider_is_no_member(i=0), relevant_are_those_mentioned(j=outsider(f, m, 0)), names_are_members())
    proof.using(members_add_up_to_members(g=_lifted(), i=0), separating_keeps_probabilities(f=apart_by, i=0, s=n))
    proof.using(renaming_keeps_sums(g=_lifted(), i=0), hashing_undoes_the_names())
