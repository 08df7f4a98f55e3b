"""Lemma 14 of the code: what the counts of Figure 3 achieve, one run, and the selection among runs. Here y is ε."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from learner import paper
from learner.paper import bounds, budget
from learner.paper.lemma_14_learn_poly import learn_poly_once
from proofs_check.induction.definitions import (
    add,
    degree,
    has_monomial,
    is_point,
    is_zero,
    looked_up,
    mean,
    monomial,
    ones,
    over,
    power,
    probability,
    restricted,
    sparsity,
    truncated,
    value,
    zero,
)
from proofs_check.induction.library.analysis import (
    exp_above_tangent,
    exp_undoes_ln,
    ln_keeps_order,
    ln_of_inverse,
    misses_are_rare,
    powers_fall,
)
from proofs_check.induction.library.counts import product_is_natural, spelled_out, with_logarithm
from proofs_check.induction.library.degrees import only_zero_has_negative_degree, projection_lowers_degree
from proofs_check.induction.library.meanings import value_of_projection
from proofs_check.induction.library.monomials import monomial_is_polynomial, removing_a_monomial, smallest_is_least
from proofs_check.induction.library.numbers import halves_undo_doublings, power_is_probability
from proofs_check.induction.library.outputs import zero_is_never_one
from proofs_check.induction.library.parts import (
    is_part,
    projection_of_the_small_part,
    truncation_is_small,
    zero_is_part_of_all,
)
from proofs_check.induction.library.points import meet_is_greatest_lower_bound
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    sums_associate,
    zero_is_neutral,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.library.sampling import entry_of_truth_table, mean_of_truth_table, truth_table
from proofs_check.induction.library.sets import size_is_in_range, size_is_natural
from proofs_check.induction.library.survivors import (
    entry_of_survivors,
    large_monomials_seldom_survive,
    large_part,
    survivors,
    survivors_fit,
)
from proofs_check.induction.notation import (
    HALF,
    ONE,
    a,
    b,
    d,
    f,
    f0,
    f1,
    g,
    g0,
    g1,
    ln,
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
from proofs_check.induction.results.lemma_06 import projection_is_polynomial, projection_keeps_untouched_monomials
from proofs_check.induction.results.lemma_11 import monomial_cost_is_natural
from proofs_check.induction.results.lemma_14 import projection_has_low_degree
from proofs_check.induction.results.reduce_degree import IS_GOAL, small_degree, small_degree_is_the_logarithm
from proofs_check.induction.results.selection import selecting
from proofs_check.induction.script import Hint, Proof, algebra, lemma, unfold
from specs.kernel.programs.words import ln_above
from specs.kernel.terms import Term, implies

GOOD_HIT = Fraction(7, 8) * y  # the least chance of a hit with no large monomial, while h is far from f
ROUND = ONE / (16 * real(s))  # what one of the s rounds may risk


class LearnPolyCounts(NamedTuple):
    draws: Term
    limit: Term
    degree: Term
    delta: Term
    call: Term  # the queries of one FindMonomial

    @property
    def hit(self) -> Term:
        """What a hit adds to the risk, which so reaches 1 at the limit."""
        return ONE / real(self.limit)

    @property
    def step_9(self) -> Term:
        """The most times that it runs."""
        return when(n <= self.degree, s, when(self.limit - 1 <= s * self.draws, self.limit - 1, s * self.draws))


@cache
def counts() -> LearnPolyCounts:
    high, delta = code(bounds.sample_degree, s, y), code(bounds.sample_delta, s)
    call = code(budget.monomial_cost, n, high, s, delta).worst
    return LearnPolyCounts(code(bounds.sample_draws, s, y), code(bounds.hit_limit, s), high, delta, call)


@lemma
def logarithm_is_large(proof: Proof) -> None:
    odds = real(128 * s)
    proof.assume(s >= 1)
    proof.show(ln(odds) >= Fraction(127, 128))
    proof.using(ln_keeps_order(y=128, z=odds), ln_of_inverse(y=128), exp_undoes_ln(ONE / 128))
    proof.using(exp_above_tangent(ln(ONE / 128)))


@lemma
def counts_are_in_range(proof: Proof) -> None:
    draws, limit, high, delta, call = counts()
    proof.assume(IS_GOAL, n >= 1)
    proof.show(draws >= 1, limit >= 1, high >= 0, delta > 0, delta < 1, call >= 0)
    proof.using(*spelled_out(draws, limit, high, delta), monomial_cost_is_natural(d=high, r=delta))
    proof.using(small_degree_is_the_logarithm())


@lemma
def a_far_round_seldom_misses(proof: Proof) -> None:
    draws, odds = counts().draws, real(128 * s)
    missed = power(1 - GOOD_HIT, draws)
    proof.assume(IS_GOAL)
    proof.show(8 * missed <= ROUND)
    proof.using(*with_logarithm(draws, odds), logarithm_is_large())
    enough = real(draws) * GOOD_HIT >= ln(odds)
    proof.using(
        algebra(y > 0, ln(odds) > 0, real(draws) >= real(8) / (7 * y) * ln(odds), show=enough & (real(draws) > 0))
    )
    proof.using(misses_are_rare(y=GOOD_HIT, k=draws, w=odds))
    proof.using(algebra(real(s) >= 1, missed * odds <= 1, show=proof.conclusion))


@lemma
def limit_is_high(proof: Proof) -> None:
    odds = real(128 * s)
    proof.assume(s >= 1)
    proof.show(real(counts().limit) >= 64 * real(s) * ln(odds))
    proof.using(*with_logarithm(counts().limit, odds))


@lemma
def draws_are_few(proof: Proof) -> None:
    """More draws bring more hits, so here they have an upper bound too. It is twice the printed count."""
    draws, odds = counts().draws, real(128 * s)
    above = ln_above(odds)
    proof.assume(IS_GOAL)
    proof.show(real(draws) * y <= Fraction(12, 5) * ln(odds) + 1)
    proof.using(*with_logarithm(draws, odds))
    printed, known = real(8) / (7 * y) * above, (y > 0, y < 1, above >= 0, 20 * above <= 21 * ln(odds))
    proof.using(algebra(*known, show=(printed >= 0) & implies(real(draws) <= 2 * printed + 1, proof.conclusion)))


@lemma
def a_round_is_within_its_share(proof: Proof) -> None:
    count, log = counts(), ln(128 * s)
    proof.assume(IS_GOAL)
    hits = (count.hit > 0) & (16 * count.hit <= 7 * ROUND) & (8 * (real(count.draws) * (y * count.hit)) <= 7 * ROUND)
    shares = (ROUND > 0) & (16 * ROUND <= 1) & (16 * (real(s) * ROUND) == 1)
    proof.show(hits, shares, real(count.limit) * count.hit == 1, 8 * count.delta <= ROUND)
    proof.using(logarithm_is_large(), limit_is_high(), draws_are_few(), *spelled_out(count.delta))
    known = (real(s) >= 1, log >= Fraction(127, 128), real(count.limit) >= 64 * real(s) * log)
    few = real(count.draws) * y <= Fraction(12, 5) * log + 1
    proof.using(algebra(*known, few, show=hits & (real(count.limit) * count.hit == 1)))
    proof.using(algebra(real(s) >= 1, show=shares))


@lemma
def large_monomials_are_seldom_hit(proof: Proof) -> None:
    high, small = counts().degree, small_degree()
    large, scale = mean(survivors(large_part(f, high)), HALF), power(2, small + 1)
    chance = power(HALF, small + 1)
    proof.assume(IS_GOAL, over(f, n), sparsity(f) <= s)
    proof.show(8 * large <= y)
    proof.using(large_monomials_seldom_survive(L=high, p=HALF), small_degree_is_the_logarithm(), unfold(high))
    proof.using(*(unfold(power(HALF, small + more)) for more in (2, 3, 4)), halves_undo_doublings(k=small + 1))
    proof.using(powers_fall(p=HALF, i=small + 4, k=high + 1), power_is_probability(r=HALF, k=high + 1))
    kept, many = power(HALF, high + 1), real(sparsity(f))
    known = (large <= many * kept, many <= real(s), real(s) >= 1, y > 0, kept >= 0, 8 * kept <= chance)
    proof.using(algebra(*known, scale * chance == 1, real(s) / y < scale, show=proof.conclusion))


@lemma
def two_projections_keep_less(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(sparsity(restricted(restricted(f, a, n), b, n)) <= sparsity(restricted(f, b, n)))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), b=rest(b), n=n - 1) for half in (f0, f1)), zero_is_zero)
    proof.using(projection_is_polynomial(f=zero(n - 1), a=rest(b), n=n - 1), sparsity_is_natural)


@lemma
def a_good_hit(proof: Proof) -> None:
    """It keeps FindMonomial's promise."""
    below_a = restricted(f, a, n)
    proof.assume(over(f, n), is_point(a, n), value(f, a), d >= 0)
    is_good = is_zero(restricted(large_part(f, d), a, n))
    proof.show(~is_zero(below_a), implies(is_good, degree(below_a) <= d))
    proof.using(value_of_projection(x=a), meet_is_greatest_lower_bound(b=a), zero_vanishes(f=below_a))
    proof.using(projection_of_the_small_part(L=d), projection_lowers_degree(f=truncated(f, d)))
    proof.using(truncation_is_small(L=d))


@lemma
def a_part_grows(proof: Proof) -> None:
    grown = add(g, monomial(m, n))
    proof.assume(over(f, n), over(g, n), is_point(m, n), is_part(g, f), has_monomial(add(f, g), m))
    proof.show(is_part(grown, f), (degree(grown) <= degree(g)) | (degree(grown) <= ones(m)))
    hypothesis = proof.induct(n)
    for whole, part in ((f0, g0), (f1, g1)):
        proof.using(hypothesis(f=whole, g=part, m=rest(m), n=n - 1), zero_is_neutral(f=zero(n - 1), g=part, n=n - 1))
    proof.using(zero_is_zero, only_zero_has_negative_degree, size_is_natural)


@lemma
def queries_are_budgeted(proof: Proof) -> None:
    count, worst = counts(), code(budget.learn_poly_once_cost, n, s, y).worst
    proof.assume(IS_GOAL, n >= 1)
    proof.show(worst >= s * (count.draws + count.call) + count.step_9 * count.call, worst >= 0)
    proof.using(unfold(worst), counts_are_in_range(), product_is_natural(s, count.draws + count.call))
    proof.using(product_is_natural(count.step_9, count.call), product_is_natural(s, count.draws))


class Round:
    """One of the s rounds, seen from a place in it."""

    def __init__(self, at: At) -> None:
        outer, *self.inner = at.each("round") or [at]
        self.left, (self.hits, self.h) = outer.left, outer.carried
        self.rest, count = add(f, self.h), counts()
        self.potential = real(self.hits) * count.hit + real(self.left) * ROUND
        on_course = is_part(self.h, f) & (degree(self.h) <= count.degree) & (sparsity(self.rest) <= self.left)
        self.is_live = on_course & (self.potential <= 1)
        is_far = probability(self.rest, n, HALF) > y
        self.is_far, self.is_near = self.is_live & is_far, self.is_live & ~is_far
        self.hit_table, self.large_table = truth_table(self.rest, n), survivors(large_part(self.rest, count.degree))

    def bets(self, left: Term) -> list[tuple[Term, Term]]:
        """Near f, on a hit. Far from f, against a hit, and on its having a large monomial."""
        hit = counts().hit
        relief = power(1 - GOOD_HIT, left - 1) + hit / 7
        on_hit = when(self.is_near, hit, when(self.is_far, 0 - relief, 0))
        return [(on_hit, self.hit_table), (when(self.is_far, relief + hit, 0), self.large_table)]

    def stake(self, a: Term) -> Term:
        """On step 9, which matters only at a hit with no large monomial."""
        return when(self.is_far & (looked_up(self.large_table, a) == 0), real(2), 0)


@proves_program(learn_poly_once, f=f, sparsity=s, epsilon=y)
def one_run(proof: ProgramProof) -> None:
    """While h is a part of f, the risk is Markov's bound for the hits and a sixteenth shared among the rounds.

    Near f, a round expects few hits. Far from f, it expects 8/7 of them up to one with no large monomial, and seldom
    finds none. The paper's appeal to Chernoff's bound is not needed.
    """
    count = counts()
    draws, limit, high, delta, call = count

    def hits_are_few(hits: Term, rounds_done: Term, draws_left: Term) -> Term:
        return (hits >= 0) & (hits < limit) & (hits + draws_left <= s * draws) & ((n > high) | (hits <= rounds_done))

    def credit(hits: Term) -> Term:
        return (count.step_9 - hits) * call

    @proof.at_loop
    def _(at: At) -> Loop:
        now = Round(at)
        invariant = (sparsity(now.h) <= s - now.left) & hits_are_few(now.hits, s - now.left, now.left * draws)
        risk = when(now.is_live, now.potential, 1)
        return Loop(invariant=invariant, risk=risk, cost=draws + call, credit=credit(now.hits))

    @proof.at_loop
    def _(at: At) -> Loop:
        now, (found, hits, h) = Round(at), at.carried
        invariant = ~found & (h == now.h) & hits_are_few(hits, s - now.left, now.left * draws - draws + at.left)
        later = real(hits) * count.hit + real(now.left) * ROUND - ROUND + delta
        far = Fraction(8, 7) * count.hit + 2 * delta + power(1 - GOOD_HIT, at.left)
        risk = when(now.is_live, later + when(now.is_far, far, real(at.left) * (y * count.hit)), 1)
        return Loop(invariant=invariant, risk=risk, credit=credit(hits))

    proof.at_draw(lambda at: Round(at).bets(at.left))

    @proof.at_call(paper.find_monomial)
    def _(at: At) -> Call:
        now = Round(at)
        return Call(stake=when(now.is_live, ONE, 0) if at.has(paper.find_monomial) else now.stake(at.drawn))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield counts_are_in_range()

    @proof.hints("always", "queries")
    def _(at: At) -> Iterator[Hint]:
        yield queries_are_budgeted()
        now = Round(at)
        yield from (product_is_natural(now.left - 1, draws), product_is_natural(now.left, draws))
        m = at.event(paper.find_monomial).result
        yield from (size_is_in_range(a=m), monomial_is_polynomial(m=m), sparsity_of_sum(f=now.h, g=monomial(m, n)))

    @proof.hints("queries")
    def _(at: At) -> Iterator[Hint]:
        hits = at.carried[-2]
        yield from (product_is_natural(count.step_9 - each, call) for each in (hits, hits + 1))

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        yield a_round_is_within_its_share()
        if not at.has("round"):
            yield from (zero_is_part_of_all(), zero_is_neutral(f=zero(n), g=f))
        now = Round(at)
        yield from (sum_is_polynomial(g=now.h), zero_is_never_one(f=now.rest, p=HALF), a_far_round_seldom_misses())
        yield algebra(real(now.left) >= 1, ROUND > 0, show=real(now.left) * ROUND >= ROUND, atoms=[ROUND])
        hits = real(at.carried[-2])
        yield algebra(hits >= 0, count.hit > 0, show=hits * count.hit >= 0, atoms=[count.hit])
        if now.inner:
            yield from within_a_round(at, now)


def within_a_round(at: At, now: Round) -> Iterator[Hint]:
    count, large = counts(), large_part(now.rest, counts().degree)
    yield from (unfold(power(1 - GOOD_HIT, at.left)), entry_of_truth_table(f=now.rest), survivors_fit(f=large))
    yield from (truncation_is_small(f=now.rest, L=count.degree), sum_is_polynomial(f=now.rest, g=large.arguments[1]))
    a, hits, hit = at.drawn, real(at.carried[1]), count.hit
    yield from (entry_of_truth_table(f=now.rest, a=a), mean_of_truth_table(f=now.rest, p=HALF))
    yield from (entry_of_survivors(f=large, a=a), large_monomials_are_seldom_hit(f=now.rest))
    yield from (power_is_probability(r=1 - GOOD_HIT, k=at.left - 1), sparsity_is_natural(f=restricted(large, a, n)))
    yield from the_bets_pay(now, at.left, a)
    yield algebra(real(at.left) >= 1, y > 0, hit > 0, show=real(at.left) * (y * hit) >= y * hit, atoms=[hit])
    yield algebra(hits + 1 >= real(count.limit), hit > 0, show=hits * hit + hit >= real(count.limit) * hit, atoms=[hit])
    candidate, *found = [each.event(paper.find_monomial).result for each in at.each(paper.find_monomial)] or [a]
    below_a, below_candidate = restricted(now.rest, a, n), restricted(now.rest, candidate, n)
    yield from (a_good_hit(f=now.rest, a=a, d=count.degree), projection_is_polynomial(f=now.rest, a=a))
    yield smallest_is_least(f=below_a, m=candidate)
    if found:
        (m,) = found
        yield from (two_projections_keep_less(f=now.rest, a=a, b=candidate), monomial_is_polynomial(m=m))
        yield from (each(f=now.rest, a=candidate) for each in (projection_has_low_degree, projection_is_polynomial))
        yield projection_keeps_untouched_monomials(f=now.rest, a=candidate, m=m)
        yield from (smallest_is_least(f=below_candidate, m=m), a_part_grows(g=now.h, m=m))
        yield from (sums_associate(g=now.h, u=monomial(m, n)), removing_a_monomial(f=now.rest, m=m))


def the_bets_pay(now: Round, left: Term, a: Term) -> Iterator[Hint]:
    hit, missed, later = counts().hit, power(1 - GOOD_HIT, left), power(1 - GOOD_HIT, left - 1)
    (on_hit, _), (on_large, _) = now.bets(left)
    is_one, large = looked_up(now.hit_table, a), looked_up(now.large_table, a)
    ones, larges = mean(now.hit_table, HALF), mean(now.large_table, HALF)
    won = on_hit * (is_one - ones) + on_large * (large - larges)
    yield algebra(on_hit == 0, on_large == 0, show=won == 0)
    near = implies(is_one == 0, won >= 0 - y * hit) & implies(is_one == 1, won >= hit - y * hit)
    yield algebra(on_hit == hit, on_large == 0, hit > 0, ones <= y, show=near, atoms=[hit])
    relief = later + hit / 7
    known = (on_hit == 0 - relief, on_large == relief + hit, missed == (1 - GOOD_HIT) * later, later >= 0, hit > 0)
    far = (ones >= y, 8 * larges <= y, large >= 0)
    for outcome, needed in [
        (is_one == 0, later),
        (is_one == 1, 0 - hit / 7),
        ((is_one == 1) & (large >= 1), later + hit),
    ]:
        yield algebra(*known, *far, outcome, show=missed + won >= needed, atoms=[hit])


@proves_program(paper.learn_poly, f=f, sparsity=s, epsilon=y, delta=r)
def learn_poly(proof: ProgramProof) -> None:
    aim = selecting(proof, budget.learn_poly_once_cost, bounds.LEARN_POLY_FAILURE)
    proof.hints()(lambda at: [queries_are_budgeted(y=aim)])
