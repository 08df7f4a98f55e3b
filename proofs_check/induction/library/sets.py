"""Points as sets of variables."""

from proofs_check.induction.definitions import (
    below,
    entry,
    first_ones,
    flipped,
    holds,
    is_index,
    is_point,
    join,
    meet,
    nth_one,
    ones,
    toggled,
    unit,
)
from proofs_check.induction.notation import a, b, first, has_bits, i, j, k, m, n, rest, when, x
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term, implies


@lemma
def size_is_in_range(proof: Proof) -> None:
    proof.assume(is_point(a, n))
    proof.show(ones(a) >= 0, ones(a) <= n, implies(holds(a, j), (j < n) & (ones(a) > 0)))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), j=j - 1, n=n - 1))


@lemma
def size_is_natural(proof: Proof) -> None:
    proof.show(ones(a) >= 0, pattern=ones(a))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a)))


@lemma
def members_of_two_sets(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n))
    proof.show(
        entry(join(a, b), j) == entry(a, j) | entry(b, j),
        entry(meet(a, b), j) == entry(a, j) & entry(b, j),
        entry(toggled(a, b), j) == entry(a, j) ^ entry(b, j),
    )
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), j=j - 1, n=n - 1))


@lemma
def sizes_of_two_sets(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n))
    proof.show(
        *(is_point(operation(a, b), n) for operation in (join, meet, toggled)),
        ones(join(a, b)) + ones(meet(a, b)) == ones(a) + ones(b),
        ones(toggled(a, b)) + ones(meet(a, b)) == ones(join(a, b)),
        ones(meet(a, b)) <= ones(a),
        ones(meet(a, b)) <= ones(b),
        meet(a, b) == meet(b, a),
    )
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@defined("Int", on=a)
def apart(a: Term, b: Term) -> Term:
    """The first place at which a and b differ."""
    return when(has_bits(a) & (first(a) == first(b)), 1 + apart(rest(a), rest(b)), 0)


@lemma
def sets_differ_in_a_member(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n), a != b)
    proof.show(is_index(apart(a, b), n), entry(a, apart(a, b)) != entry(b, apart(a, b)))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@lemma
def unit_has_one_member(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(
        is_point(unit(i, n), n),
        ones(unit(i, n)) == when(is_index(i, n), 1, 0),
        holds(unit(i, n), j) == (j == i) & is_index(i, n),
    )
    hypothesis = proof.induct(n)
    proof.using(hypothesis(i=i - 1, j=j - 1, n=n - 1))


@lemma
def adding_a_member(proof: Proof) -> None:
    grown = join(a, unit(i, n))
    proof.assume(is_point(a, n))
    proof.show(is_point(grown, n), ones(grown) == ones(a) + when(is_index(i, n) & ~entry(a, i), 1, 0))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), i=i - 1, n=n - 1))


@lemma
def inclusion_is_an_order(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n), is_point(m, n))
    proof.show(below(a, a), implies(below(a, b) & below(b, m), below(a, m)))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), m=rest(m), n=n - 1))


@lemma
def join_is_least_upper_bound(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n), is_point(m, n))
    proof.show(
        is_point(join(a, b), n),
        below(a, join(a, b)),
        below(b, join(a, b)),
        below(join(a, b), m) == below(a, m) & below(b, m),
        implies(below(join(a, b), m), ones(join(a, b)) <= ones(m)),
    )
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), m=rest(m), n=n - 1))


@lemma
def first_ones_are_a_subset(proof: Proof) -> None:
    part = first_ones(a, k)
    proof.assume(is_point(a, n))
    proof.show(is_point(part, n), below(part, a), ones(part) == when(k < 0, 0, when(k < ones(a), k, ones(a))))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), k=when(first(a), k - 1, k), n=n - 1), size_is_natural)


@defined("Int", on=a)
def ones_before(a: Term, j: Term) -> Term:
    return when(has_bits(a) & (j > 0), when(first(a), 1, 0) + ones_before(rest(a), j - 1), 0)


@lemma
def counting_up_to_a_place(proof: Proof) -> None:
    count = ones_before(a, j)
    proof.assume(is_point(a, n))
    proof.show(
        count >= 0,
        count + when(holds(a, j), 1, 0) <= ones(a),
        ones_before(a, j + 1) == count + when(holds(a, j), 1, 0),
        implies(j <= 0, count == 0),
        implies(j >= n, count == ones(a)),
        implies(holds(a, j), nth_one(a, count) == j),
    )
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), j=j - 1, n=n - 1), unfold(ones_before(rest(a), j)), size_is_natural)


@lemma
def nth_one_is_a_member(proof: Proof) -> None:
    place = nth_one(a, k)
    proof.assume(is_point(a, n), is_index(k, ones(a)))
    proof.show(is_index(place, n), entry(a, place), ones_before(a, place) == k)
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), k=when(first(a), k - 1, k), n=n - 1), size_is_in_range(a=rest(a), n=n - 1))


@lemma
def two_members_make_two(proof: Proof) -> None:
    proof.assume(is_point(a, n), ones(a) <= 1, holds(a, i), holds(a, j))
    proof.show(i == j)
    proof.using(counting_up_to_a_place(j=i), counting_up_to_a_place())


@lemma
def adding_a_new_member_flips_it(proof: Proof) -> None:
    only = unit(j, n)
    grown = join(a, only)
    proof.assume(is_point(a, n), ~holds(a, j))
    proof.show(toggled(grown, only) == a, toggled(a, grown) == only, grown == when(j >= 0, flipped(a, j), a))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), j=j - 1, n=n - 1))


@lemma
def neighbours(proof: Proof) -> None:
    """Points that differ at j alone are their meet, and their meet with j added. For j < 0, they differ nowhere."""
    low, change = meet(a, b), toggled(a, b)
    high = join(low, change)
    proof.assume(is_point(a, n), is_point(b, n), ones(change) == when(j >= 0, 1, 0), (j < 0) | entry(change, j))
    proof.show(change == unit(j, n), ((low == a) & (high == b)) | ((low == b) & (high == a)), (j >= 0) | (a == b))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), j=j - 1, n=n - 1), size_is_natural)
    proof.using(
        size_is_in_range(a=toggled(rest(a), rest(b)), j=j - 1, n=n - 1),
        sizes_of_two_sets(a=rest(a), b=rest(b), n=n - 1),
    )


@lemma
def splitting_a_set(proof: Proof) -> None:
    """m is its subset b and the others."""
    others = toggled(m, b)
    proof.assume(*(is_point(each, n) for each in (a, b, m, x)), below(b, m))
    proof.show(
        join(join(a, b), others) == join(a, m),
        ones(others) + ones(b) == ones(m),
        implies(below(m, x), below(b, x) & below(others, x)),
    )
    hypothesis = proof.induct(m)
    proof.using(hypothesis(a=rest(a), b=rest(b), m=rest(m), x=rest(x), n=n - 1))


@lemma
def a_subset_has_no_other_members(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n), below(a, b))
    proof.show(implies(entry(a, j), entry(b, j)), ones(a) + when(entry(b, j) & ~entry(a, j), 1, 0) <= ones(b))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), j=j - 1, n=n - 1))


@lemma
def unit_is_below_what_has_it(proof: Proof) -> None:
    proof.assume(is_point(a, n))
    proof.show(below(unit(j, n), a) == ~is_index(j, n) | entry(a, j))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), j=j - 1, n=n - 1))


@lemma
def joining_twice(proof: Proof) -> None:
    proof.assume(is_point(a, n))
    proof.show(join(join(a, b), b) == join(a, b))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))
