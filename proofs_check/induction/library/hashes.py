"""Hashes that keep the relevant variables apart, and why such a hash loses nothing."""

from proofs_check.induction.definitions import (
    add,
    bucket_of,
    compacted,
    entry,
    hashes_into,
    holds,
    is_index,
    is_point,
    join,
    length,
    meet,
    mentions,
    nth_one,
    occupant,
    ones,
    over,
    relevant,
    renamed,
    separates,
    sparsity,
    spread,
    unit,
    value,
)
from proofs_check.induction.library.freeing import entries_of_packed, packed, value_of_compacted
from proofs_check.induction.library.polynomials import only_equals_cancel, sum_is_polynomial, value_of_sum
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.library.renaming import entries_of_spread, renaming_stays_in_the_class, value_of_renaming
from proofs_check.induction.library.sets import (
    adding_a_member,
    apart,
    counting_up_to_a_place,
    members_of_two_sets,
    nth_one_is_a_member,
    ones_before,
    sets_differ_in_a_member,
    size_is_in_range,
    size_is_natural,
    sizes_of_two_sets,
    unit_has_one_member,
)
from proofs_check.induction.library.variables import relevant_are_those_mentioned
from proofs_check.induction.notation import a, appended, b, f, g, i, j, k, m, n, phi, psi, s, t, when, x
from proofs_check.induction.results.lemma_02 import heavy_point, lemma_2
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term, implies


@lemma
def bucket_is_in_range(proof: Proof) -> None:
    proof.assume(hashes_into(phi, n, k), is_index(j, n))
    proof.show(is_index(bucket_of(phi, j), k))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(n=n - 1))


@lemma
def occupant_is_in_the_bucket(proof: Proof) -> None:
    found = occupant(phi, m, n, t)
    proof.show(
        implies(is_index(j, n) & entry(m, j) & (bucket_of(phi, j) == t), found >= 0),
        implies(found >= 0, (found < n) & entry(m, found) & (bucket_of(phi, found) == t)),
    )
    hypothesis = proof.induct(n)
    proof.using(hypothesis(n=n - 1))


@lemma
def separated_members_differ(proof: Proof) -> None:
    proof.assume(separates(phi, m, n), is_index(i, n), is_index(j, n), entry(m, i), entry(m, j), i != j)
    proof.show(bucket_of(phi, i) != bucket_of(phi, j))
    hypothesis = proof.induct(n)
    proof.using(
        hypothesis(n=n - 1), *(occupant_is_in_the_bucket(n=n - 1, t=bucket_of(phi, n - 1), j=each) for each in (i, j))
    )


@defined("Point", on=n)
def image(phi: Term, m: Term, n: Term, k: Term) -> Term:
    """Which of k buckets hold a member of m, among the first n variables."""
    earlier = image(phi, m, n - 1, k)
    return when(n > 0, when(entry(m, n - 1), join(earlier, unit(bucket_of(phi, n - 1), k)), earlier), unit(-1, k))


@lemma
def image_is_no_larger(proof: Proof) -> None:
    proof.assume(is_point(m, n), k >= 0)
    proof.show(is_point(image(phi, m, i, k), k), ones(image(phi, m, i, k)) <= ones_before(m, i))
    hypothesis = proof.induct(i)
    proof.using(hypothesis(i=i - 1), counting_up_to_a_place(a=m, j=i - 1), unit_has_one_member(i=-1, n=k))
    proof.using(adding_a_member(a=image(phi, m, i - 1, k), i=bucket_of(phi, i - 1), n=k))


@lemma
def image_is_the_occupied_buckets(proof: Proof) -> None:
    proof.assume(is_index(t, k))
    proof.show(is_point(image(phi, m, n, k), k), entry(image(phi, m, n, k), t) == (occupant(phi, m, n, t) >= 0))
    hypothesis = proof.induct(n)
    last = {"a": image(phi, m, n - 1, k), "b": unit(bucket_of(phi, n - 1), k), "n": k}
    proof.using(hypothesis(n=n - 1), members_of_two_sets(**last, j=t), sizes_of_two_sets(**last))
    proof.using(unit_has_one_member(i=-1, j=t, n=k), unit_has_one_member(i=bucket_of(phi, n - 1), j=t, n=k))


def members(phi: Term, t: Term, k: Term, n: Term) -> Term:
    """The variables in bucket t."""
    return spread(unit(t, k), phi, 0, n)


@lemma
def members_are_in_the_bucket(proof: Proof) -> None:
    proof.assume(is_index(t, k), n >= 0)
    proof.show(
        is_point(members(phi, t, k, n), n), holds(members(phi, t, k, n), j) == is_index(j, n) & (bucket_of(phi, j) == t)
    )
    proof.using(entries_of_spread(a=unit(t, k), i=0), unit_has_one_member(i=t, j=bucket_of(phi, j), n=k))
    proof.using(size_is_in_range(a=members(phi, t, k, n)))


@lemma
def a_bucket_holds_one_at_most(proof: Proof) -> None:
    both = {"a": members(phi, t, k, n), "b": m}
    shared = meet(*both.values())
    proof.assume(is_point(m, n), n >= 0, is_index(t, k), separates(phi, m, n))
    proof.show(ones(shared) <= 1)
    proof.using(sizes_of_two_sets(**both), separated_members_differ(i=nth_one(shared, 0), j=nth_one(shared, 1)))
    for count in (0, 1):
        place = nth_one(shared, count)
        proof.using(nth_one_is_a_member(a=shared, k=count), members_of_two_sets(**both, j=place))
        proof.using(members_are_in_the_bucket(j=place))


@lemma
def spreading_keeps_unions(proof: Proof) -> None:
    proof.assume(is_point(a, k), is_point(b, k))
    proof.show(spread(join(a, b), phi, i, n) == join(spread(a, phi, i, n), spread(b, phi, i, n)))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(i=i + 1, n=n - 1), members_of_two_sets(j=bucket_of(phi, i), n=k))


def _is_named(i: Term) -> Term:
    return holds(m, bucket_of(psi, i)) & (bucket_of(phi, bucket_of(psi, i)) == nth_one(b, i))


@defined("Bool", on=t)
def names_the_buckets(psi: Term, b: Term, phi: Term, m: Term, t: Term) -> Term:
    """For each of the first t buckets in the set b, ψ lists a member of m that lies in it."""
    return when(t > 0, _is_named(t - 1) & names_the_buckets(psi, b, phi, m, t - 1), True)


@lemma
def each_bucket_is_named(proof: Proof) -> None:
    proof.assume(names_the_buckets(psi, b, phi, m, t), is_index(i, t))
    proof.show(_is_named(i))
    hypothesis = proof.induct(t)
    proof.using(hypothesis(t=t - 1))


def _gathered(x: Term) -> Term:
    """Each bucket takes the value of its relevant variable."""
    return image(phi, meet(x, relevant(f)), n, k)


@lemma
def a_bucket_speaks_for_its_variable(proof: Proof) -> None:
    chosen, separated = meet(x, relevant(f)), separates(phi, relevant(f), n)
    other = occupant(phi, chosen, n, bucket_of(phi, j))
    proof.assume(over(f, n), is_point(x, n), separated, is_index(j, n), mentions(f, j), is_index(bucket_of(phi, j), k))
    proof.show(entry(_gathered(x), bucket_of(phi, j)) == entry(x, j))
    proof.using(
        image_is_the_occupied_buckets(m=chosen, t=bucket_of(phi, j)),
        separated_members_differ(m=relevant(f), i=other),
        occupant_is_in_the_bucket(m=chosen, t=bucket_of(phi, j)),
    )
    proof.using(
        relevant_are_those_mentioned(), *(members_of_two_sets(a=x, b=relevant(f), j=each) for each in (j, other))
    )


@lemma
def gathering_undoes_the_hash(proof: Proof) -> None:
    into, gathered = hashes_into(phi, n, k), _gathered(x)
    back = spread(gathered, phi, 0, n)
    variable = culprit(f, back, x)
    proof.assume(over(f, n), is_point(x, n), k >= 0, into, separates(phi, relevant(f), n))
    proof.show(is_point(gathered, k), value(renamed(f, phi, 0, k), gathered) == value(f, x))
    proof.using(size_is_in_range(a=x), relevant_are_those_mentioned(), sizes_of_two_sets(a=x, b=relevant(f)))
    proof.using(image_is_no_larger(m=meet(x, relevant(f)), i=n), value_of_renaming(a=gathered, i=0))
    proof.using(only_relevant_variables_matter(a=back, b=x), entries_of_spread(a=gathered, i=0, j=variable))
    proof.using(a_bucket_speaks_for_its_variable(j=variable), bucket_is_in_range(j=variable))


@lemma
def names_gather(proof: Proof) -> None:
    """On the buckets in b, the gathered point is what the names give."""
    named, gathered, by_names = (
        names_the_buckets(psi, b, phi, relevant(f), ones(b)),
        _gathered(x),
        spread(x, psi, 0, ones(b)),
    )
    place = apart(packed(gathered, b), by_names)
    proof.assume(
        over(f, n), is_point(x, n), is_point(b, k), is_point(gathered, k), separates(phi, relevant(f), n), named
    )
    proof.show(packed(gathered, b) == by_names)
    proof.using(sets_differ_in_a_member(a=packed(gathered, b), b=by_names, n=ones(b)), size_is_natural)
    proof.using(entries_of_packed(b=gathered, m=b, j=place, n=k), nth_one_is_a_member(a=b, k=place, n=k))
    proof.using(
        entries_of_spread(a=x, phi=psi, i=0, j=place, n=ones(b)),
        each_bucket_is_named(m=relevant(f), t=ones(b), i=place),
    )
    proof.using(
        a_bucket_speaks_for_its_variable(j=bucket_of(psi, place)), relevant_are_those_mentioned(j=bucket_of(psi, place))
    )


def differing(f: Term, g: Term, n: Term) -> Term:
    return heavy_point(add(f, g), n)


@lemma
def values_fix_a_polynomial(proof: Proof) -> None:
    point = differing(f, g, n)
    proof.assume(over(f, n), over(g, n), f != g)
    proof.show(is_point(point, n), value(f, point) != value(g, point))
    proof.using(
        lemma_2(f=add(f, g), s=sparsity(add(f, g))), only_equals_cancel(), value_of_sum(a=point), sum_is_polynomial
    )


@lemma
def names_undo_the_hash(proof: Proof) -> None:
    buckets = relevant(g)
    lifted, named = renamed(compacted(g), psi, 0, n), names_the_buckets(psi, buckets, phi, relevant(f), ones(buckets))
    point = differing(f, lifted, n)
    proof.assume(over(f, n), n >= 0, k >= 0, hashes_into(phi, n, k), separates(phi, relevant(f), n))
    proof.assume(g == renamed(f, phi, 0, k), named)
    proof.show(lifted == f)
    proof.using(values_fix_a_polynomial(g=lifted), gathering_undoes_the_hash(x=point), names_gather(x=point, b=buckets))
    proof.using(renaming_stays_in_the_class(i=0), renaming_stays_in_the_class(f=compacted(g), phi=psi, i=0, k=n))
    proof.using(value_of_compacted(f=g, b=_gathered(point), n=k), relevant_are_those_mentioned(f=g, n=k))
    proof.using(value_of_renaming(f=compacted(g), phi=psi, a=point, i=0, k=n, n=ones(buckets)))


@lemma
def appending_keeps_the_entries(proof: Proof) -> None:
    longer = appended(phi, t)
    proof.show(length(longer) == length(phi) + 1, bucket_of(longer, j) == when(j == length(phi), t, bucket_of(phi, j)))
    proof.using(unfold(length(longer)), unfold(bucket_of(longer, j)))


@lemma
def appending_keeps_the_names(proof: Proof) -> None:
    proof.assume(t <= length(psi), names_the_buckets(psi, b, phi, m, t))
    proof.show(names_the_buckets(appended(psi, j), b, phi, m, t))
    hypothesis = proof.induct(t)
    proof.using(hypothesis(t=t - 1), appending_keeps_the_entries(phi=psi, t=j, j=t - 1))


@lemma
def appending_keeps_the_hash(proof: Proof) -> None:
    """What is true of the first i variables stays so, also if there are now more buckets."""
    longer = appended(phi, t)
    proof.assume(i <= length(phi), hashes_into(phi, i, k), k <= s)
    proof.show(
        hashes_into(longer, i, s),
        occupant(longer, m, i, j) == occupant(phi, m, i, j),
        separates(longer, m, i) == separates(phi, m, i),
    )
    hypothesis = proof.induct(i)
    proof.using(hypothesis(i=i - 1), hypothesis(i=i - 1, j=bucket_of(phi, i - 1)), appending_keeps_the_entries(j=i - 1))


@lemma
def only_an_occupied_bucket_collides(proof: Proof) -> None:
    """The next variable goes to bucket t, where k buckets were in use and now s are."""
    longer, collides = appended(phi, t), entry(m, i) & is_index(t, k) & entry(image(phi, m, i, k), t)
    proof.assume(length(phi) == i, i >= 0, hashes_into(phi, i, k), k <= s, is_index(t, s))
    proof.show(
        length(longer) == i + 1,
        hashes_into(longer, i + 1, s),
        implies(separates(phi, m, i) & ~collides, separates(longer, m, i + 1)),
    )
    proof.using(appending_keeps_the_entries(j=i), appending_keeps_the_hash(j=t), image_is_the_occupied_buckets(n=i))
    proof.using(occupant_is_in_the_bucket(n=i), bucket_is_in_range(n=i, j=occupant(phi, m, i, t)))


@lemma
def more_buckets_do_no_harm(proof: Proof) -> None:
    proof.assume(hashes_into(phi, n, k), k <= s)
    proof.show(hashes_into(phi, n, s))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(n=n - 1))


@lemma
def a_change_singles_out_a_variable(proof: Proof) -> None:
    """Setting bucket t to 1 changes F at a. So f is a literal on that bucket."""
    hashed, only = renamed(f, phi, 0, k), unit(t, k)
    point, bucket = spread(a, phi, 0, n), members(phi, t, k, n)
    suspects = meet(bucket, relevant(f))
    proof.assume(over(f, n), n >= 0, separates(phi, relevant(f), n), is_point(a, k), is_index(t, k))
    proof.assume(value(hashed, a) != value(hashed, join(a, only)))
    proof.show(
        value(f, point) != value(f, join(point, bucket)),
        ones(suspects) <= 1,
        implies(holds(suspects, j), holds(relevant(f), j) & (bucket_of(phi, j) == t)),
    )
    proof.using(unit_has_one_member(i=t, n=k), adding_a_member(i=t, n=k), spreading_keeps_unions(b=only, i=0))
    proof.using(value_of_renaming(i=0), value_of_renaming(a=join(a, only), i=0), members_are_in_the_bucket())
    proof.using(a_bucket_holds_one_at_most(m=relevant(f)), relevant_are_those_mentioned())
    proof.using(members_of_two_sets(a=bucket, b=relevant(f)))
