"""Theorem 6's learner: the search for a flip, one attempt, and the selection among attempts. Here y is ε."""

from collections.abc import Iterator

from learner import paper
from learner.paper import bounds, budget
from learner.paper.buckets import draw_hash
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.theorem_6_learn_small_beta import find_flip, learn_small_beta_once
from proofs_check.induction.definitions import (
    below,
    compacted,
    degree,
    derivative,
    entry,
    floor_log,
    has_monomial,
    holds,
    is_point,
    is_zero,
    join,
    length,
    meet,
    nth_one,
    ones,
    over,
    relevant,
    renamed,
    restricted,
    separates,
    toggled,
    truncated,
    unit,
    zero,
)
from proofs_check.induction.library.counts import product_is_natural, scaled
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.digits import logarithm_keeps_order
from proofs_check.induction.library.freeing import freeing_stays_in_the_class
from proofs_check.induction.library.hashes import a_change_singles_out_a_variable, names_the_buckets
from proofs_check.induction.library.learners import distance_is_a_metric
from proofs_check.induction.library.lifting import names_keep_the_distance
from proofs_check.induction.library.meanings import value_of_projection
from proofs_check.induction.library.numbers import scaling_keeps_order
from proofs_check.induction.library.parts import is_part, truncation_is_small, zero_is_part_of_all
from proofs_check.induction.library.polynomials import (
    sum_is_polynomial,
    sums_commute,
    zero_has_no_monomial,
    zero_is_zero,
)
from proofs_check.induction.library.renaming import renaming_stays_in_the_class
from proofs_check.induction.library.sets import (
    adding_a_new_member_flips_it,
    inclusion_is_an_order,
    members_of_two_sets,
    nth_one_is_a_member,
    size_is_in_range,
    size_is_natural,
    sizes_of_two_sets,
    unit_has_one_member,
)
from proofs_check.induction.library.survivors import entry_of_survivors, large_part, survivors, survivors_fit
from proofs_check.induction.library.variables import few_variables_are_relevant, relevant_are_those_mentioned
from proofs_check.induction.notation import (
    NO_BUCKETS,
    ONE,
    L,
    a,
    d,
    f,
    f0,
    f1,
    g,
    g0,
    g1,
    j,
    m,
    n,
    r,
    real,
    rest,
    s,
    when,
    y,
)
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.results.learn_poly import queries_are_budgeted
from proofs_check.induction.results.lemma_05 import enough_draws
from proofs_check.induction.results.lemma_06 import projection_is_polynomial, projection_keeps_untouched_monomials
from proofs_check.induction.results.lemma_08 import fewest_others_are_a_one
from proofs_check.induction.results.lemma_09 import naming_a_bucket
from proofs_check.induction.results.lemma_14 import projection_has_low_degree
from proofs_check.induction.results.reduce_degree import IS_GOAL, small_degree_is_the_logarithm
from proofs_check.induction.results.selection import selecting
from proofs_check.induction.results.thinning import (
    a_good_projection,
    buckets_are_many,
    large,
    large_monomials_seldom_live,
    rate_is_low,
    small,
    small_monomials_seldom_die,
)
from proofs_check.induction.script import Hint, Proof, lemma, unfold
from specs.kernel.programs.words import fewest_others
from specs.kernel.terms import Term, implies


@lemma
def monomials_of_the_cofactor(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n), j >= 0, has_monomial(derivative(f, j, n), m))
    proof.show(has_monomial(f, join(m, unit(j, n))))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, m=rest(m), j=j - 1, n=n - 1) for half in (f0, f1)), zero_is_zero)
    proof.using(
        zero_has_no_monomial(f=zero(n - 1), m=rest(m)), adding_a_new_member_flips_it(a=rest(m), j=j - 1, n=n - 1)
    )
    proof.using(unfold(unit(j, n)))


@lemma
def monomials_of_a_part(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), is_point(m, n), has_monomial(f, m))
    proof.show(ones(m) <= degree(f), implies(is_part(f, g), has_monomial(g, m)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, m=rest(m), n=n - 1), hypothesis(f=f1, g=g1, m=rest(m), n=n - 1), size_is_natural)


@lemma
def a_low_degree_loses_nothing(proof: Proof) -> None:
    proof.assume(over(f, n), (degree(f) <= L) | is_zero(f))
    proof.show(truncated(f, L) == f)
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, L=L - 1, n=n - 1), only_zero_has_negative_degree)


@lemma
def leaving_out_a_member(proof: Proof) -> None:
    """For j < 0, nothing is left out."""
    only = unit(j, n)
    others = toggled(m, only)
    proof.assume(is_point(m, n), is_point(a, n), (j < 0) | entry(m, j))
    proof.show(
        is_point(others, n) & (ones(others) <= ones(m)) & (below(m, others) == (j < 0)),
        meet(m, a) == when(holds(a, j), join(meet(others, a), only), meet(others, a)),
        join(meet(others, a), only) == when(j < 0, meet(others, a), join(meet(others, a), only)),
    )
    hypothesis = proof.induct(m)
    proof.using(hypothesis(m=rest(m), a=rest(a), j=j - 1, n=n - 1))


@proves_program(find_flip, f=f, monomial=m, variable=j, degree=d, sparsity=s, delta=r)
def flip(proof: ProgramProof) -> None:
    """The monomial is one of G_M and not of G′_M, so Test finds a difference."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        others = toggled(m, unit(j, n))
        yield from (
            size_is_in_range(a=m),
            unit_has_one_member(i=j),
            leaving_out_a_member(a=m),
            inclusion_is_an_order(a=m, b=m),
        )
        for kept in (m, others):
            yield from (
                projection_is_polynomial(a=kept),
                projection_has_low_degree(a=kept),
                projection_keeps_untouched_monomials(a=kept),
            )
        if (found := at.event(paper.find_difference).result) is not None:
            yield from (value_of_projection(a=kept, x=found) for kept in (m, others))
            yield from (leaving_out_a_member(a=found), sizes_of_two_sets(a=others, b=found))


@proves_program(learn_small_beta_once, f=f, sparsity=s, epsilon=y)
def one_attempt(proof: ProgramProof) -> None:
    """The projection, the hash, LearnPoly and the calls of Test each add their chance of failure."""
    buckets, share = code(bounds.wide_hash_range, s, y), code(bounds.witness_delta, s, y)
    k, high = when(n <= buckets, n, buckets), code(bounds.sample_degree, s, y / 2)
    part, beyond = truncated(f, small()), large_part(f, large())
    test, search = code(bounds.difference_draws, high, s, share), code(bounds.literal_queries, n)

    def so_far(at: At) -> tuple[Term, Term, Term]:
        """g, φ and H."""
        return restricted(f, at.drawn, n), at.event(draw_hash).result, truncated(at.event(learn_poly_once).result, high)

    proof.at_draw(lambda at: [(0 - ONE, survivors(part)), (ONE, survivors(beyond))])

    @proof.at_call(draw_hash)
    def _(at: At) -> Call:
        variables = relevant(restricted(f, at.drawn, n))
        return Call(ghosts={"members": variables}, stake=when(ones(variables) <= large() * s, ONE, 0))

    @proof.at_loop
    def _(at: At) -> Loop:
        (g, phi, h), (names,), head = so_far(at), at.carried, at.event("round")
        done = head.rounds - at.left
        on_course = separates(phi, relevant(g), n) & is_part(h, renamed(g, phi, 0, k))
        misnamed = when(on_course & ~names_the_buckets(names, relevant(h), phi, relevant(g), done), ONE, 0)
        return Loop(
            invariant=length(names) == done, risk=at.state.risk - real(done) * share + misnamed, cost=2 * test + search
        )

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (rate_is_low(), buckets_are_many(t=0), small_degree_is_the_logarithm(y=y / 2), unfold(high))
        yield from (
            unfold(search),
            logarithm_keeps_order(s=0, t=n),
            enough_draws(d=high, r=share),
            unfold(floor_log(0)),
        )
        yield from (
            truncation_is_small(L=small()),
            truncation_is_small(L=large()),
            sum_is_polynomial(g=truncated(f, large())),
        )
        yield from (survivors_fit(f=part), survivors_fit(f=beyond))
        g = restricted(f, at.drawn, n)
        yield from (projection_is_polynomial(a=at.drawn), relevant_are_those_mentioned(f=g))
        yield renaming_stays_in_the_class(f=g, phi=at.event(draw_hash).result, i=0, k=k)
        g, phi, h = so_far(at)
        variables = relevant(h)
        yield from (truncation_is_small(f=h.arguments[0], L=high, n=k), few_variables_are_relevant(f=h, d=high, n=k))
        yield from (unfold(length(NO_BUCKETS)), unfold(names_the_buckets(NO_BUCKETS, variables, phi, relevant(g), 0)))
        (names,), done = at.carried, at.event("round").rounds - at.left
        if at.has("end of loop"):
            yield from (
                freeing_stays_in_the_class(f=h, a=variables, m=variables, n=k),
                renaming_stays_in_the_class(f=compacted(h), phi=names, i=0, k=n),
            )
            return
        bucket = nth_one(variables, done)
        others = fewest_others(h, bucket, k)
        term = join(others, unit(bucket, k))
        yield from (nth_one_is_a_member(a=variables, k=done, n=k), relevant_are_those_mentioned(f=h, j=bucket, n=k))
        yield fewest_others_are_a_one(f=h, j=bucket, n=k)
        yield from (
            unit_has_one_member(i=bucket, j=bucket, n=k),
            monomials_of_the_cofactor(f=h, m=others, j=bucket, n=k),
        )
        yield members_of_two_sets(a=others, b=unit(bucket, k), j=bucket, n=k)
        yield monomials_of_a_part(f=h, g=renamed(g, phi, 0, k), m=term, n=k)
        flipping = at.event(find_flip).result
        yield zero_is_part_of_all(f=g)
        yield from naming_a_bucket(names, at.next[0], variables, phi, relevant(g), done)
        if flipping is not None:
            yield a_change_singles_out_a_variable(f=g, phi=phi, a=flipping, k=k, t=bucket, j=at.next[0].arguments[1])

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        if at.has("return"):
            (g, phi, h), (names,), rounds = so_far(at), at.carried, real(at.event("round").rounds)
            yield from (entry_of_survivors(f=each, a=at.drawn) for each in (part, beyond))
            yield from (
                small_monomials_seldom_die(),
                large_monomials_seldom_live(),
                a_good_projection(a=at.drawn, d=large()),
            )
            yield from (
                buckets_are_many(t=ones(relevant(g))),
                a_low_degree_loses_nothing(f=h.arguments[0], L=high, n=k),
                size_is_natural,
            )
            yield names_keep_the_distance(f=g, g=h, m=relevant(g), phi=phi, psi=names, k=k)
            result = at.event("return").result
            yield from (distance_is_a_metric(g=result, u=g), sums_commute(f=result, g=g))
            yield scaling_keeps_order(r=share, w=rounds, z=real(buckets))

    @proof.hints("queries")
    def _(at: At) -> Iterator[Hint]:
        limit = code(bounds.relevant_limit, n, high, s)
        yield from (unfold(code(budget.small_beta_once_cost, n, s, y).worst), unfold(limit))
        yield scaled(at.event("round").rounds, limit, 2 * test + search)


@lemma
def an_attempt_has_a_cost(proof: Proof) -> None:
    buckets, share = code(bounds.wide_hash_range, s, y), code(bounds.witness_delta, s, y)
    cost, high = code(budget.small_beta_once_cost, n, s, y).worst, code(bounds.sample_degree, s, y / 2)
    limit, search = code(bounds.relevant_limit, n, high, s), code(bounds.literal_queries, n)
    proof.assume(IS_GOAL, n >= 1)
    proof.show(cost >= 0)
    proof.using(*map(unfold, (cost, high, limit, search)), logarithm_keeps_order(s=0, t=n), unfold(floor_log(0)))
    proof.using(buckets_are_many(t=0), rate_is_low(), enough_draws(d=high, r=share), product_is_natural(high, s))
    proof.using(queries_are_budgeted(n=when(n <= buckets, n, buckets), y=y / 2))
    proof.using(product_is_natural(limit, 2 * code(bounds.difference_draws, high, s, share) + search))


@proves_program(paper.learn_small_beta, f=f, sparsity=s, epsilon=y, delta=r)
def learn_small_beta(proof: ProgramProof) -> None:
    aim = selecting(proof, budget.small_beta_once_cost, bounds.SMALL_BETA_FAILURE)
    proof.hints()(lambda at: [an_attempt_has_a_cost(y=aim)])
