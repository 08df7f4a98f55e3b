"""The deterministic core of Lemma 9: a hash that separates the relevant variables loses nothing."""

from collections.abc import Iterator
from fractions import Fraction

from learner import paper
from learner.paper import bounds
from learner.paper.buckets import draw_hash
from learner.paper.lemma_09_reduce_variables import locate_variable, reduce_variables_once
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import by_majority
from proofs_check.induction.definitions import (
    bucket_of,
    compacted,
    degree,
    entry,
    freed,
    hashes_into,
    holds,
    is_index,
    is_point,
    join,
    length,
    meet,
    nth_one,
    ones,
    over,
    relevant,
    renamed,
    separates,
    sparsity,
    toggled,
    union,
    value,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.counts import product_is_natural, scaled, spelled_out
from proofs_check.induction.library.digits import logarithm_keeps_order
from proofs_check.induction.library.freeing import (
    freed_is_polynomial,
    freed_mentions_no_more,
    freeing_stays_in_the_class,
    packed,
    value_of_freed,
)
from proofs_check.induction.library.hashes import (
    a_change_singles_out_a_variable,
    appending_keeps_the_entries,
    appending_keeps_the_names,
    bucket_is_in_range,
    image,
    image_is_no_larger,
    more_buckets_do_no_harm,
    names_the_buckets,
    names_undo_the_hash,
    only_an_occupied_bucket_collides,
)
from proofs_check.induction.library.points import flip_changes_one_entry
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.library.renaming import entries_of_spread, renaming_stays_in_the_class
from proofs_check.induction.library.sets import (
    counting_up_to_a_place,
    joining_twice,
    members_of_two_sets,
    neighbours,
    nth_one_is_a_member,
    ones_before,
    size_is_in_range,
    sizes_of_two_sets,
    two_members_make_two,
)
from proofs_check.induction.library.variables import few_variables_are_relevant, relevant_are_those_mentioned
from proofs_check.induction.notation import NO_BUCKETS, ONE, L, a, d, f, i, k, m, n, phi, r, real, s, t, u, when, x
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.script import Hint, Proof, algebra, lemma, unfold
from specs.kernel.terms import Term
from specs.paper.lemma_09 import CLAIM


@proves(CLAIM, "lift", f, phi, x)
def lift(proof: ClaimProof) -> None:
    """F(y) is f at a point that agrees with x on each relevant xj: in its box, y can have taken no other."""
    (separated,), (spread,) = proof.quantifiers(), proof.points()
    j = culprit(f, spread, x)
    from_box = proof.coordinate(spread, j)
    _, y = proof.points(from_box.statement)
    from_variable = proof.coordinate(y, bucket_of(phi, j))
    (occupant,) = proof.quantifiers(from_variable.statement)
    proof.using(only_relevant_variables_matter(a=spread, b=x), bucket_is_in_range(j=j, k=n))
    proof.using(from_box, from_variable, *occupant.at(j))
    proof.using(*separated.at(j, occupant.witness), *separated.at(occupant.witness, j))


@proves(CLAIM, "literal", f, phi, i, a, x)
def literal(proof: ClaimProof) -> None:
    """On the relevant variables, π agrees with one of the witness's two points: xi says with which."""
    (separated,), (here, flipped_here, pi) = proof.quantifiers(), proof.points()
    proof.using(bucket_is_in_range(j=i, k=n))
    for name, condition, spread in [
        ("xi is as in the witness", entry(x, i) == entry(a, bucket_of(phi, i)), here),
        ("xi is flipped", Term(True), flipped_here),
    ]:
        j = culprit(f, pi, spread)
        proof.case(
            name,
            condition,
            only_relevant_variables_matter(a=pi, b=spread),
            proof.coordinate(pi, j),
            proof.coordinate(spread, j),
            bucket_is_in_range(j=j, k=n),
            flip_changes_one_entry(j=bucket_of(phi, i), i=bucket_of(phi, j)),
            *separated.at(i, j),
            *separated.at(j, i),
        )


@proves_program(draw_hash, buckets=k, members=m)
def birthday(proof: ProgramProof) -> None:
    """Each pair of members that is not yet hashed whole risks 1/k."""

    def pairs(count: Term) -> Term:
        return real(count * (count - 1)) / real(2 * k)

    @proof.at_loop
    def _(at: At) -> Loop:
        (used, phi), done = at.carried, n - at.left
        invariant = (length(phi) == done) & (used >= 0) & (used <= done) & (used <= k) & hashes_into(phi, done, used)
        risk = pairs(ones(m)) - pairs(ones_before(m, done)) + when(separates(phi, m, done), 0, ONE)
        return Loop(invariant=invariant, risk=risk)

    @proof.at_draw
    def _(at: At) -> list[tuple[Term, Term]]:
        (used, phi), done = at.carried, n - at.left
        return [(when(entry(m, done), ONE, 0), image(phi, m, done, used))]

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from map(unfold, (length(NO_BUCKETS), hashes_into(NO_BUCKETS, 0, 0), separates(NO_BUCKETS, m, 0)))
        yield from (counting_up_to_a_place(a=m, j=0), algebra(real(k) >= 1, show=pairs(Term(0)) == 0))
        (used, phi), done = at.carried, n - at.left
        before, occupied = ones_before(m, done), image(phi, m, done, used)
        yield from (counting_up_to_a_place(a=m, j=done), more_buckets_do_no_harm(phi=phi, k=used, s=when(n <= k, n, k)))
        yield image_is_no_larger(phi=phi, i=done, k=used)
        now_used, longer = at.next
        yield only_an_occupied_bucket_collides(phi=phi, i=done, k=used, s=now_used, t=longer.arguments[1])
        yield algebra(
            real(k) >= 1,
            real(ones(occupied)) <= real(before),
            show=pairs(before + 1) - pairs(before) >= real(ones(occupied)) / real(k),
        )


@proves_program(locate_variable, f=f, a=a, members=m)
def locate(proof: ProgramProof) -> None:
    """Each variable of the freed polynomial is a relevant member, and it has one since it is not constant."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (freed_is_polynomial(), size_is_in_range(a=m), logarithm_keeps_order(s=ones(m), t=n))
        literal = at.event(paper.learn_literal).result
        first = nth_one(relevant(literal), 0)
        yield from (relevant_are_those_mentioned(f=literal, j=first, n=ones(m)), freed_is_a_literal())
        yield from (nth_one_is_a_member(a=relevant(literal), k=0, n=ones(m)), nth_one_is_a_member(a=m, k=first))
        yield variables_of_freed(k=0)


@lemma
def variables_of_freed(proof: Proof) -> None:
    variables = relevant(freed(f, a, m))
    free = nth_one(variables, k)
    proof.assume(over(f, n), is_point(m, n), is_index(k, ones(variables)))
    proof.show(
        holds(meet(m, relevant(f)), nth_one(m, free)), ones_before(variables, ones_before(m, nth_one(m, free))) == k
    )
    proof.using(freed_is_polynomial(), relevant_are_those_mentioned(f=freed(f, a, m), j=free, n=ones(m)))
    proof.using(
        nth_one_is_a_member(a=variables, n=ones(m)), nth_one_is_a_member(a=m, k=free), freed_mentions_no_more(j=free)
    )
    proof.using(
        relevant_are_those_mentioned(j=nth_one(m, free)), members_of_two_sets(a=m, b=relevant(f), j=nth_one(m, free))
    )


@lemma
def freed_is_a_literal(proof: Proof) -> None:
    g, suspects = freed(f, a, m), meet(m, relevant(f))
    low, high = packed(a, m), packed(join(a, m), m)
    proof.assume(over(f, n), is_point(a, n), is_point(m, n), ones(suspects) <= 1, value(f, a) != value(f, join(a, m)))
    proof.show(ones(relevant(g)) == 1)
    proof.using(freed_is_polynomial(), relevant_are_those_mentioned(), sizes_of_two_sets(a=m, b=relevant(f)))
    one, other = (nth_one(m, nth_one(relevant(g), count)) for count in (0, 1))
    proof.using(variables_of_freed(k=0), variables_of_freed(k=1), two_members_make_two(a=suspects, i=one, j=other))
    proof.using(value_of_freed(b=a), value_of_freed(b=join(a, m)), joining_twice(b=m), sizes_of_two_sets(b=m))
    proof.using(only_relevant_variables_matter(f=g, a=low, b=high, n=ones(m)))
    proof.using(relevant_are_those_mentioned(f=g, j=culprit(g, low, high), n=ones(m)))
    proof.using(size_is_in_range(a=relevant(g), j=culprit(g, low, high), n=ones(m)))


@lemma
def range_is_wide_enough(proof: Proof) -> None:
    buckets = code(bounds.hash_range, d, s)
    proof.assume(d >= 0, s >= 1, t >= 0, t <= d * s)
    proof.show(buckets >= 1, real(t * (t - 1)) / real(2 * buckets) <= Fraction(1, 8))
    at_least_one, count, wide = when(d >= 1, d, 1), real(t), real(buckets)
    most = at_least_one * s
    proof.using(*spelled_out(buckets), scaled(d, at_least_one, s), scaled(Term(1), at_least_one, s))
    proof.using(scaled(t, most, t), scaled(t, most, most), scaled(Term(1), most, most))
    proof.using(
        algebra(
            count >= 0, wide >= 1, 4 * count * count <= wide, show=count * (count - 1) / (2 * wide) <= Fraction(1, 8)
        )
    )


@proves_program(reduce_variables_once, f=f, degree=d, sparsity=s, most=L, each=t, whole=u)
def algorithm_b(proof: ProgramProof) -> None:
    """If φ separates and F is learned, each name is the one relevant variable in its bucket."""
    variables, m = relevant(f), code(bounds.hash_range, d, s)
    k = when(n <= m, n, m)

    def so_far(at: At) -> tuple[Term, Term]:
        return at.event(draw_hash).result, at.event(ExactLearner.__call__).result

    proof.at_call(draw_hash)(lambda at: Call(ghosts={"members": variables}))

    @proof.at_loop
    def _(at: At) -> Loop:
        (phi, h), (names,), head = so_far(at), at.carried, at.event("round")
        done = head.rounds - at.left
        on_course = separates(phi, variables, n) & (h == renamed(f, phi, 0, k))
        named = names_the_buckets(names, relevant(h), phi, variables, done)
        return Loop(invariant=length(names) == done, risk=at.state.risk + when(on_course & ~named, ONE, 0), cost=t)

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (few_variables_are_relevant(), range_is_wide_enough(t=ones(variables)), range_is_wide_enough(t=0))
        yield from (
            relevant_are_those_mentioned(),
            product_is_natural(d, s),
            product_is_natural(when(n <= d * s, n, d * s), t),
        )
        yield renaming_stays_in_the_class(phi=at.event(draw_hash).result, i=0, k=k)
        phi, h = so_far(at)
        buckets = relevant(h)
        yield from (few_variables_are_relevant(f=h, n=k), unfold(length(NO_BUCKETS)))
        yield unfold(names_the_buckets(NO_BUCKETS, buckets, phi, variables, 0))
        (names,), rounds = at.carried, at.event("round").rounds
        yield scaled(rounds, when(n <= d * s, n, d * s), t)
        if at.has("end of loop"):
            yield from (
                names_undo_the_hash(g=h, phi=phi, psi=names, k=k),
                freeing_stays_in_the_class(f=h, a=buckets, m=buckets, n=k),
            )
            yield renaming_stays_in_the_class(f=compacted(h), phi=names, i=0, k=n)
        done = rounds - at.left
        yield nth_one_is_a_member(a=buckets, k=done, n=k)
        if witness := at.event(paper.relevance_witness).result:
            a, b = witness
            yield from (
                sizes_of_two_sets(a=a, b=b, n=k),
                *(entries_of_spread(a=each, phi=phi, i=0) for each in (meet(a, b), toggled(a, b))),
            )
        (longer,) = at.next
        name = longer.arguments[1]
        yield from naming_a_bucket(names, longer, buckets, phi, variables, done)
        if witness:
            bucket = nth_one(buckets, done)
            yield neighbours(a=a, b=b, j=bucket, n=k)
            yield a_change_singles_out_a_variable(phi=phi, a=meet(a, b), k=k, t=bucket, j=name)


def naming_a_bucket(names: Term, longer: Term, buckets: Term, phi: Term, members: Term, done: Term) -> Iterator[Hint]:
    name = longer.arguments[1]
    yield appending_keeps_the_entries(phi=names, t=name, j=done)
    yield appending_keeps_the_names(psi=names, b=buckets, phi=phi, m=members, t=done, j=name)
    yield unfold(names_the_buckets(longer, buckets, phi, members, done + 1))


@proves_program(paper.reduce_variables, f=f, degree=d, sparsity=s, delta=r, most=L, each=t, whole=u)
def reduce_variables(proof: ProgramProof) -> None:
    """The majority of runs of algorithm B."""
    located = when(n <= d * s, n, d * s)
    promised = (degree(f) <= d) & (sparsity(f) <= s) & (union(f, u) == u)
    attempt = {"right": f, "promised": promised, "degree": d, "sparsity": s, "most": L + located * t}
    proof.at_call(by_majority)(lambda at: Call(ghosts={**attempt, "failure": Fraction(bounds.REDUCTION_FAILURE)}))
    proof.at_call(reduce_variables_once)(lambda at: Call(ghosts={"most": L, "each": t, "whole": u}))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (product_is_natural(d, s), product_is_natural(located, t))
        yield from spelled_out(*at.state.facts)
