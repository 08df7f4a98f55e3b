"""Lemma 6 of the code: what its counts achieve, one run, and the majority of runs. Here y is ε."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from learner import paper
from learner.paper import bounds
from learner.paper.lemma_06_reduce_degree import reduce_degree_once
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import by_majority
from proofs_check.induction.definitions import (
    add,
    degree,
    fits,
    is_zero,
    looked_up,
    mean,
    over,
    power,
    restricted,
    sparsity,
    truncated,
    union,
    zero,
)
from proofs_check.induction.library.analysis import (
    exp_above_tangent,
    exp_adds,
    exp_undoes_ln,
    ln_keeps_order,
    ln_of_inverse,
    ln_of_power,
    ln_of_product,
    misses_are_rare,
    sign_of_ln,
)
from proofs_check.induction.library.counts import product_is_natural, spelled_out, with_logarithm
from proofs_check.induction.library.degrees import degree_of_sum, projection_lowers_degree
from proofs_check.induction.library.numbers import (
    is_probability,
    power_is_probability,
    scaling_keeps_order,
    two_to_is_a_power,
)
from proofs_check.induction.library.parts import (
    a_part_is_no_larger,
    collecting_a_projection,
    is_part,
    projection_of_the_small_part,
    truncation_commutes_with_projection,
    truncation_is_small,
    union_keeps_the_degree,
    zero_is_part_of_all,
)
from proofs_check.induction.library.polynomials import only_equals_cancel, sum_is_polynomial, zero_is_neutral
from proofs_check.induction.library.shapes import leaves_early
from proofs_check.induction.library.survivors import (
    entry_of_survivors,
    expected,
    large_monomials_seldom_survive,
    large_part,
    small_monomials_often_survive,
    survivors,
    survivors_fit,
)
from proofs_check.induction.notation import ONE, L, a, d, exp, f, flat, g, k, ln, n, p, r, real, s, t, when, y, z
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, promised_by_counts, proves_program
from proofs_check.induction.results.lemma_06 import distance, large_monomials_seldom_matter, projection_is_polynomial
from proofs_check.induction.script import Hint, Proof, algebra, lemma, unfold
from specs.kernel.programs.words import exp2_above, ln_above, ln_below
from specs.kernel.terms import Term, implies

IS_GOAL = (s >= 1) & (y > 0) & (y < 1)
IN_RANGE = IS_GOAL & (p > 0) & (p < 1)
SIXTEENTH = Term(Fraction(1, 16))


def small_degree() -> Any:
    return code(bounds.small_degree, s, y)


def counts(p: Term = p) -> tuple[Term, Term, Term]:
    """L, w and D."""
    return small_degree(), code(bounds.projection_count, s, y, p), code(bounds.projection_degree, s, y, p)


@lemma
def small_degree_is_the_logarithm(proof: Proof) -> None:
    small = small_degree()
    ratio = real(s) / y
    proof.assume(IS_GOAL)
    proof.show(small >= 0, ratio > 1, power(2, small) <= ratio, ratio < power(2, small + 1))
    proof.using(*spelled_out(small), two_to_is_a_power(k=small), two_to_is_a_power(k=small + 1))
    proof.using(algebra(real(s) >= 1, y > 0, y < 1, show=ratio > 1))


@lemma
def small_monomials_are_close(proof: Proof) -> None:
    small = small_degree()
    far, scale = distance(f, small, n), power(2, small + 1)
    proof.assume(over(f, n), sparsity(f) <= s, IS_GOAL)
    proof.show(far <= y)
    proof.using(small_degree_is_the_logarithm(), large_monomials_seldom_matter(L=small))
    proof.using(algebra(far * scale <= real(s), real(s) / y < scale, real(s) >= 1, y > 0, show=far <= y))


@lemma
def log_is_rounded_up(proof: Proof) -> None:
    log = code(bounds.log_above, z)
    proof.assume(z >= 1)
    proof.show(log >= 0, log * ln(2) >= ln(z))
    proof.using(*spelled_out(log))


@lemma
def at_least_the_printed_count(proof: Proof) -> None:
    _, count, _ = counts()
    logs = code(bounds.log_above, real(s) / y), code(bounds.log_above, ONE / p)
    proof.assume(IN_RANGE)
    proof.show(real(count) >= exp2_above(logs[0] * logs[1]) * ln(16 * s))
    proof.using(*with_logarithm(proof.conclusion, real(16 * s), but=logs))


@lemma
def enough_projections(proof: Proof) -> None:
    """w·p^L ≥ ln 16s, so that a small monomial is missed with probability 1/16s at most."""
    small, count, _ = counts()
    ratio, odds = real(s) / y, ONE / p
    first, second = code(bounds.log_above, ratio), code(bounds.log_above, odds)
    factor, kept, log = exp2_above(first * second), power(p, small), ln(16 * s)
    proof.assume(IN_RANGE)
    proof.show(count >= 1, real(count) * kept >= log)
    proof.using(*spelled_out(factor, log, but=(first, second)), at_least_the_printed_count())
    proof.using(small_degree_is_the_logarithm())
    proof.using(log_is_rounded_up(z=ratio), log_is_rounded_up(z=odds), ln_of_inverse(y=p), sign_of_ln(y=p))
    proof.using(ln_keeps_order(y=power(2, small), z=ratio), ln_of_power(y=2, k=small), ln_of_power(y=p, k=small))
    proof.using(algebra(p > 0, p < 1, show=odds > 1), sign_of_ln(y=2))
    exponent = (first * second) * ln(2)
    known = (ln(2) > 0, first * ln(2) >= real(small) * ln(2), real(small) >= 0, second * ln(2) >= 0 - ln(p), ln(p) < 0)
    proof.using(algebra(*known, show=exponent + real(small) * ln(p) >= 0))
    proof.using(exp_undoes_ln(kept), exp_adds(exponent, ln(kept)), exp_above_tangent(exponent + ln(kept)))
    product = (exp(exponent) * exp(ln(kept)) >= 1, exp(ln(kept)) == kept, kept > 0, factor >= exp(exponent))
    proof.using(algebra(*product, show=(factor * kept >= 1) & (factor > 0)))
    enough = (factor * kept >= 1, kept > 0, log > 0, real(count) >= factor * log)
    proof.using(algebra(*enough, show=(real(count) * kept >= log) & (real(count) > 0)))


@lemma
def degree_is_high_enough(proof: Proof) -> None:
    """w·s·p^(D+1) ≤ 1/16, so that a large monomial seldom survives any projection."""
    _, count, high = counts()
    tries, kept = real(16 * count * s), power(p, high + 1)
    above, below = ln_above(tries), ln_below(ONE / p)
    proof.assume(IN_RANGE)
    proof.show(high >= 0, tries * kept <= 1)
    proof.using(unfold(high), *spelled_out(above, below, but=(count,)), enough_projections(), ln_of_inverse(y=p))
    proof.using(algebra(real(count) >= 1, real(s) >= 1, show=tries > 1), algebra(p > 0, p < 1, show=ONE / p > 1))
    known = (real(high) + 1 > above / below, above >= ln(tries), ln(tries) > 0, below > 0, below <= 0 - ln(p))
    proof.using(algebra(*known, show=(real(high) + 1 > 0) & (ln(tries) + (real(high) + 1) * ln(p) <= 0)))
    proof.using(ln_of_power(y=p, k=high + 1), ln_of_product(y=tries, z=kept, w=tries * kept))
    proof.using(sign_of_ln(y=tries * kept))


@lemma
def shares_make_a_sixteenth(proof: Proof) -> None:
    share = code(bounds.projection_delta, k)
    proof.assume(k >= 1)
    proof.show(share > 0, share < 1, real(k) * share <= SIXTEENTH)
    proof.using(*spelled_out(share))


@lemma
def expected_in_a_round(proof: Proof) -> None:
    """Of the survivors among the monomials up to size L that g lacks, and among those larger than d."""
    lacking = add(truncated(f, L), g)
    proof.assume(over(f, n), over(g, n), is_probability(p), sparsity(f) <= s, degree(g) <= L, L >= 0)
    proof.show(
        expected(lacking) >= real(sparsity(lacking)) * power(p, L),
        expected(large_part(f, d)) <= real(s) * power(p, d + 1),
    )
    proof.using(truncation_is_small(), sum_is_polynomial(f=truncated(f, L)), degree_of_sum(f=truncated(f, L)))
    proof.using(small_monomials_often_survive(f=lacking), large_monomials_seldom_survive(L=d))
    proof.using(
        power_is_probability(r=p, k=d + 1), scaling_keeps_order(r=power(p, d + 1), w=real(sparsity(f)), z=real(s))
    )


@lemma
def a_low_projection(proof: Proof) -> None:
    """It keeps the inner learner's promise, and its small monomials bring g closer."""
    projection, wanted = restricted(f, a, n), truncated(f, L)
    grown, lacking = union(g, truncated(projection, L)), add(wanted, g)
    proof.assume(over(f, n), over(g, n), is_part(g, wanted), is_zero(restricted(large_part(f, d), a, n)), d >= 0)
    proof.show(
        (degree(projection) <= d) & (sparsity(projection) <= sparsity(f)) & is_part(projection, truncated(f, d)),
        is_part(grown, wanted),
        sparsity(add(wanted, grown)) == sparsity(lacking) - sparsity(restricted(lacking, a, n)),
    )
    proof.using(truncation_is_small(), truncation_is_small(L=d), projection_is_polynomial())
    proof.using(projection_of_the_small_part(L=d), projection_lowers_degree(f=truncated(f, d)))
    proof.using(truncation_commutes_with_projection(), collecting_a_projection(f=wanted))


def facts_of_the_counts(p: Term = p) -> Iterator[Hint]:
    yield from (small_degree_is_the_logarithm(), enough_projections(p=p), degree_is_high_enough(p=p))
    yield shares_make_a_sixteenth(k=code(bounds.projection_count, s, y, p))


@proves_program(reduce_degree_once, f=f, sparsity=s, epsilon=y, p=p, most=t)
def one_run(proof: ProgramProof) -> None:
    """While all that was seen is right, each small monomial that is lacking survives a round with probability p^L.

    Besides, each round risks that a large monomial survives, and that the inner learner fails.
    """
    small, count, high = counts()
    share = code(bounds.projection_delta, count)
    wanted, large = truncated(f, small), large_part(f, high)
    chance, slip = power(p, small), real(s) * power(p, high + 1)

    def decay(left: Term) -> Term:
        return power(1 - chance, left)

    def missed(at: At) -> Term:
        return real(sparsity(add(wanted, at.carried[0]))) * decay(at.left)

    def on_course(at: At) -> Any:
        return at.event("round").kept & is_part(at.carried[0], wanted) & (missed(at) <= 1)

    @proof.at_loop
    def _(at: At) -> Loop:
        risk = when(on_course(at), missed(at), ONE) + real(at.left) * (slip + share)
        (h,) = at.carried
        proper = (degree(h) <= small) & (sparsity(h) <= s) if leaves_early(at) else degree(h) <= small
        return Loop(invariant=proper, risk=risk, cost=t, kept=at.event("round").kept)

    @proof.at_draw
    def _(at: At) -> list[tuple[Term, Term]]:
        lacking = when(on_course(at), survivors(add(wanted, at.carried[0])), flat(0))
        return [(0 - decay(at.left - 1), lacking), (ONE, survivors(large))]

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from facts_of_the_counts()

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        learned = at.event(ExactLearner.__call__).result
        yield truncation_is_small(f=learned, L=small)
        yield union_keeps_the_degree(f=at.carried[0], g=truncated(learned, small))

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        yield from (truncation_is_small(L=small), truncation_is_small(L=high), power_is_probability(r=p, k=small))
        if not at.has("round"):
            lacking, unseen = real(sparsity(add(wanted, at.next[0]))), decay(at.event("next").left)
            yield from (zero_is_part_of_all(f=wanted), zero_is_neutral(f=zero(n), g=wanted))
            yield misses_are_rare(y=chance, k=count, w=real(16 * s))
            at_first = (lacking <= real(s), unseen >= 0, unseen * real(16 * s) <= 1)
            yield algebra(*at_first, show=lacking * unseen <= SIXTEENTH)
        (h,) = at.carried
        lacking, later = add(wanted, h), decay(at.left - 1)
        yield from (sum_is_polynomial(f=wanted, g=h), sum_is_polynomial(g=truncated(f, high)), unfold(decay(at.left)))
        yield from (survivors_fit(f=lacking), survivors_fit(f=large), only_equals_cancel(f=wanted, g=h))
        yield unfold(fits(flat(0), n))
        z = at.drawn
        yield from (unfold(looked_up(flat(0), z)), unfold(mean(flat(0), p)))
        yield from (entry_of_survivors(f=lacking, a=z), entry_of_survivors(f=large, a=z))
        yield from (expected_in_a_round(g=h, L=small, d=high), a_low_projection(g=h, a=z, L=small, d=high))
        yield from (power_is_probability(r=1 - chance, k=at.left - 1), projection_is_polynomial(f=lacking, a=z))
        # So that it may give up as soon as there are too many monomials.
        yield a_part_is_no_larger(f=wanted, g=union(h, truncated(restricted(f, z, n), small)))
        if leaves_early(at):
            left, each = real(at.left), slip + share
            yield from (power_is_probability(r=p, k=high + 1), product_is_natural(real(s), power(p, high + 1)))
            yield algebra(left >= 1, each >= 0, show=left * each >= each, atoms=[each])
        now, then = real(sparsity(lacking)), real(sparsity(add(wanted, *at.next)))
        seen, mean_seen = looked_up(survivors(lacking), z), expected(lacking)
        after = now * decay(at.left) + (0 - later) * (seen - mean_seen)
        known = (decay(at.left) == (1 - chance) * later, later >= 0, mean_seen >= now * chance, seen <= now)
        yield algebra(*known, show=(after >= 0) & implies(then == now - seen, after >= then * later))


def attempts(most: Term) -> Call:
    """A majority of attempts at the small monomials of f."""
    small = small_degree()
    right = {"right": truncated(f, small), "promised": sparsity(f) <= s, "degree": small, "sparsity": s}
    return Call(ghosts={**right, "failure": real(bounds.REDUCTION_FAILURE), "most": most})


@proves_program(paper.reduce_degree, f=f, sparsity=s, epsilon=y, delta=r, p=p, most=t)
def reduce_degree(proof: ProgramProof) -> None:
    small, count, high = counts()
    proof.at_call(by_majority)(lambda at: attempts(count * t))
    proof.at_call(reduce_degree_once)(lambda at: Call(ghosts={"most": t}))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (*facts_of_the_counts(), truncation_is_small(L=small), small_monomials_are_close())
        yield from (truncation_is_small(L=high), *promised_by_counts(at), product_is_natural(count, t))
