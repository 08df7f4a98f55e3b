"""Lemma 10's invariant: the monomials of f(a∗x) are monomials of f. And why the loop may end at X = 0."""

from collections.abc import Iterator
from functools import partial

from learner import paper
from learner.paper import bounds, budget
from proofs_check.induction.definitions import (
    below,
    degree,
    fits,
    has_monomial,
    is_point,
    is_zero,
    looked_up,
    mean,
    meet,
    ones,
    over,
    power,
    restricted,
    smallest,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.analysis import (
    bernoulli,
    exp_is_positive,
    exp_undoes_ln,
    ln_of_inverse,
    misses_are_rare,
    power_keeps_order,
    power_of_exp,
    powers_fall,
)
from proofs_check.induction.library.counts import spelled_out, with_logarithm
from proofs_check.induction.library.degrees import projection_lowers_degree
from proofs_check.induction.library.monomials import (
    nonzero_has_a_monomial,
    smallest_is_a_monomial,
    smallest_is_least,
    some_monomial,
)
from proofs_check.induction.library.numbers import is_probability, power_is_probability
from proofs_check.induction.library.points import (
    below_both,
    lower_is_lighter,
    meet_is_greatest_lower_bound,
    meet_is_point,
)
from proofs_check.induction.library.polynomials import (
    top_restricts_nothing,
    zero_has_no_monomial,
    zero_is_unique,
    zero_vanishes,
)
from proofs_check.induction.library.sets import size_is_in_range
from proofs_check.induction.notation import (
    HALF,
    ONE,
    a,
    b,
    ceiling,
    d,
    exp,
    f,
    first,
    flat,
    fork,
    has_bits,
    high,
    k,
    ln,
    low,
    m,
    n,
    p,
    q,
    r,
    real,
    rest,
    s,
    w,
    when,
    y,
    z,
)
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_05 import enough_draws
from proofs_check.induction.results.lemma_06 import projection_is_polynomial, projection_keeps_untouched_monomials
from proofs_check.induction.script import Hint, Proof, algebra, defined, lemma, unfold
from specs.kernel.programs.words import ln_above
from specs.kernel.terms import Term
from specs.paper.lemma_10 import CLAIM


@proves(CLAIM, "invariant", f, a, m)
def invariant(proof: ClaimProof) -> None:
    proof.using(projection_keeps_untouched_monomials())


@proves(CLAIM, "end", f, a)
def end(proof: ClaimProof) -> None:
    """f(a∗x) has a monomial. It lies below a and is no smaller, so it is a."""
    projected, (nothing_smaller,) = restricted(f, a, n), proof.quantifiers()
    m = some_monomial(projected)
    proof.using(nonzero_has_a_monomial(f=projected), zero_is_unique(f=projected), projection_is_polynomial)
    proof.using(projection_keeps_untouched_monomials(m=m), lower_is_lighter(b=m), *nothing_smaller.at(m))


# The drift. X counts the ones of a outside a smallest monomial M of f(a∗x), and falls by a share 1/8d on average.


def least(a: Term) -> Term:
    return smallest(restricted(f, a, n))


def excess(a: Term) -> Term:
    return real(ones(a) - ones(least(a)))


@defined("RealTable", on=a)
def cleared(a: Term, m: Term, w: Term) -> Term:
    """At a point b that keeps m, w plus the ones of a that b clears. At any other, 0."""
    at_zero = when(first(m), flat(0), cleared(rest(a), rest(m), w + when(first(a), ONE, 0)))
    return when(has_bits(a), fork(at_zero, cleared(rest(a), rest(m), w)), flat(w))


@lemma
def entry_of_cleared(proof: Proof) -> None:
    table, rests = cleared(a, m, w), {"a": rest(a), "m": rest(m), "b": rest(b), "n": n - 1}
    proof.assume(is_point(a, n), is_point(m, n), is_point(b, n))
    proof.show(fits(table, n), looked_up(table, b) == when(below(m, b), w + real(ones(a) - ones(meet(a, b))), 0))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(**rests), hypothesis(**rests, w=w + 1))
    proof.using(unfold(looked_up(flat(0), rest(b))), unfold(fits(flat(0), n - 1)))


@lemma
def mean_of_cleared(proof: Proof) -> None:
    table, rests = cleared(a, m, w), {"a": rest(a), "m": rest(m), "n": n - 1}
    whole, at_zero, at_one = (mean(each, p) for each in (table, low(table), high(table)))
    kept, later_kept = power(p, ones(m)), power(p, ones(rest(m)))
    spare, later_spare = real(ones(a) - ones(m)), real(ones(rest(a)) - ones(rest(m)))
    proof.assume(is_point(a, n), is_point(m, n), below(m, a))
    proof.show(whole == kept * (w + q * spare))
    hypothesis = proof.induct(a)

    def by(*known: Term) -> Hint:
        known += (whole == q * at_zero + p * at_one, at_one == later_kept * (w + q * later_spare))
        return algebra(*known, show=proof.conclusion, atoms=[spare, later_spare])

    proof.using(unfold(whole), hypothesis(**rests))
    proof.case("no bits", n == 0, unfold(kept))
    in_m = by(at_zero == 0, kept == p * later_kept, spare == later_spare)
    proof.case(
        "x0 is in m", first(m), unfold(kept), unfold(mean(flat(0), p)), size_is_in_range(a=rest(m), n=n - 1), in_m
    )
    in_a = by(at_zero == later_kept * (w + 1 + q * later_spare), kept == later_kept, spare == later_spare + 1)
    proof.case("x0 is in a alone", first(a), hypothesis(**rests, w=w + 1), in_a)
    proof.otherwise("x0 is in neither", by(at_zero == at_one, kept == later_kept, spare == later_spare))


@lemma
def excess_is_zero_at_a_monomial(proof: Proof) -> None:
    projected, m = restricted(f, a, n), least(a)
    proof.assume(over(f, n), is_point(a, n), ~is_zero(projected))
    in_range = (excess(a) >= 0) & (excess(a) <= real(n)) & (ones(m) <= degree(f))
    proof.show(is_point(m, n), has_monomial(f, m), below(m, a), in_range, (excess(a) >= 1) | has_monomial(f, a))
    proof.using(smallest_is_a_monomial(f=projected), projection_keeps_untouched_monomials(m=m), lower_is_lighter(b=m))
    proof.using(smallest_is_least(m=m), size_is_in_range(), projection_is_polynomial)


def gain(a: Term, b: Term) -> Term:
    return looked_up(cleared(a, least(a), real(0)), b)


@lemma
def excess_falls_by_the_gain(proof: Proof) -> None:
    """If b keeps M, then M is still a smallest monomial. If not, the gain is 0, and the smallest is no smaller."""
    both = meet(a, b)
    after = restricted(f, both, n)
    proof.assume(over(f, n), is_point(a, n), is_point(b, n), ~is_zero(restricted(f, a, n)))
    proof.show(gain(a, b) >= 0, when(is_zero(after), gain(a, b) == 0, excess(both) <= excess(a) - gain(a, b)))
    proof.using(excess_is_zero_at_a_monomial(), excess_is_zero_at_a_monomial(a=both), entry_of_cleared(m=least(a), w=0))
    proof.using(meet_is_point(), meet_is_greatest_lower_bound(), lower_is_lighter(b=both), projection_is_polynomial)
    proof.using(
        below_both(m=least(a)), below_both(m=least(both)), smallest_is_least(f=restricted(f, a, n), m=least(both))
    )
    proof.using(projection_keeps_untouched_monomials(a=both, m=least(a)), zero_has_no_monomial(f=after, m=least(a)))
    proof.using(projection_keeps_untouched_monomials(m=least(both)))


D = when(d >= 1, d, 1)
RATE = ONE / (8 * real(D))


@lemma
def root_of_half(proof: Proof) -> None:
    exponent = (0 - ONE / real(k)) * ln(2)
    proof.assume(k >= 1, (p >= exp(exponent)) | (p >= 1 - ONE / (2 * real(k))), p <= 1)
    proof.show(p >= 0, power(p, k) >= HALF)
    proof.case(
        "p ≥ 2^(−1/k)",
        p >= exp(exponent),
        exp_is_positive(y=exponent),
        power_keeps_order(r=exp(exponent)),
        power_of_exp(y=exponent),
        algebra(real(k) >= 1, show=real(k) * exponent == 0 - ln(2)),
        ln_of_inverse(y=2),
        exp_undoes_ln(HALF),
    )
    close = algebra(real(k) >= 1, p >= 1 - ONE / (2 * real(k)), show=(p >= 0) & (real(k) * q <= HALF))
    proof.otherwise("p ≥ 1 − 1/2k", bernoulli(), close)


@lemma
def density_keeps_and_clears(proof: Proof) -> None:
    """All that the proof needs of the density: d variables survive half the time, and each is lost with 1/2d."""
    p = code(bounds.monomial_density, d)
    proof.show(is_probability(p), power(p, D) >= HALF, 2 * real(D) * (1 - p) >= 1)
    proof.using(*spelled_out(p), root_of_half(p=p, k=D))


@lemma
def enough_rounds(proof: Proof) -> None:
    rounds = code(bounds.monomial_rounds, n, d, r)
    proof.assume(n >= 1, r > 0, r < 1)
    proof.show(rounds >= 0, real(rounds) >= 8 * real(D) * ln(real(n) / r))
    proof.using(*with_logarithm(proof.conclusion, real(n) / r))


@lemma
def excess_dies_out(proof: Proof) -> None:
    """Markov's inequality needs only this: y·(1 − 1/8z)^k ≤ r."""
    rate, odds = ONE / (8 * z), real(n) / r
    decay = power(1 - rate, k)
    proof.assume(n >= 1, r > 0, z >= 1, y <= real(n), k >= 0, real(k) >= 8 * z * ln(odds))
    proof.show(y * decay <= r)
    proof.using(algebra(z >= 1, real(k) >= 8 * z * ln(odds), show=is_probability(rate) & (real(k) * rate >= ln(odds))))
    proof.using(algebra(real(n) >= 1, r > 0, show=odds > 0), misses_are_rare(y=rate, w=odds))
    proof.using(algebra(y <= real(n), r > 0, decay >= 0, decay * odds <= 1, show=y * decay <= r))


@lemma
def drift(proof: Proof) -> None:
    """The mean gain is an excess times 1/4d or more."""
    m = least(a)
    kept, gained = power(p, ones(m)), mean(cleared(a, m, real(0)), p)
    proof.assume(over(f, n), is_point(a, n), ~is_zero(restricted(f, a, n)), degree(f) <= k, k >= 1)
    proof.assume(is_probability(p), power(p, k) >= HALF, 2 * real(k) * q >= 1)
    proof.show(gained >= 2 * (ONE / (8 * real(k))) * excess(a))
    proof.using(excess_is_zero_at_a_monomial(), mean_of_cleared(m=m, w=0), powers_fall(i=ones(m)))
    known = (gained == kept * (0 + q * excess(a)), kept >= HALF, excess(a) >= 0, real(k) >= 1, 2 * real(k) * q >= 1)
    proof.using(algebra(*known, show=proof.conclusion, atoms=[excess(a)]))


@proves_program(paper.find_monomial, f=f, degree=d, sparsity=s, delta=r)
def find_monomial(proof: ProgramProof) -> None:
    def decay(left: Term) -> Term:
        return power(1 - RATE, left)

    cost = code(bounds.difference_draws, d, s, real(bounds.MONOMIAL_TEST_DELTA))

    @proof.at_loop
    def _(at: At) -> Loop:
        (a,) = at.carried
        return Loop(invariant=is_zero(f) | ~is_zero(restricted(f, a, n)), risk=excess(a) * decay(at.left), cost=cost)

    @proof.at_draw
    def _(at: At) -> list[tuple[Term, Term]]:
        """Test sees half of each gain, or more."""
        (a,) = at.carried
        return [(0 - decay(at.left - 1) / 2, cleared(a, least(a), real(0)))]

    @proof.at_call(paper.find_difference)
    def _(at: At) -> Call:
        return Call(stake=decay(at.left - 1) * gain(at.carried[0], at.drawn))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (top_restricts_nothing(), projection_is_polynomial, zero_vanishes)
        (a,), b = at.carried, at.drawn
        # So that a∗b may be spelled b∗a, or a∗(a∗b).
        yield from (meet_is_greatest_lower_bound(a=a, b=other) for other in (b, meet(a, b)))
        yield meet_is_point(a=a, b=b)

    @proof.hints("range", "queries")
    def _(at: At) -> Iterator[Hint]:
        yield enough_draws(r=real(bounds.MONOMIAL_TEST_DELTA))
        yield from spelled_out(code(budget.monomial_cost, n, d, s, r).worst, but=(cost,))

    @proof.hints("risk", "queries")
    def _(at: At) -> Iterator[Hint]:
        yield enough_rounds()

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        yield algebra(real(D) >= 1, show=is_probability(1 - RATE))
        if not at.has("round"):
            yield excess_is_zero_at_a_monomial(a=at.next[0])
            yield excess_dies_out(y=excess(at.next[0]), z=real(D), k=at.event("next").left)
        (a,), before, later = at.carried, decay(at.left), decay(at.left - 1)
        yield from (excess_is_zero_at_a_monomial(a=a), unfold(before), entry_of_cleared(a=a, m=least(a), b=a, w=0))
        b, p = at.drawn, at.event("density").p
        yield from (power_is_probability(r=1 - RATE, k=at.left - 1), excess_falls_by_the_gain(a=a, b=b))
        yield from (projection_lowers_degree(a=meet(a, b)), zero_is_unique(f=restricted(f, meet(a, b), n)))
        yield lower_is_lighter(a=a, b=meet(a, b))  # so that Test may be skipped where b clears nothing
        yield from (density_keeps_and_clears(), drift(a=a, p=p, k=D))
        gained, drop, now, then = gain(a, b), mean(cleared(a, least(a), real(0)), p), excess(a), excess(meet(a, b))
        step = partial(algebra, later >= 0, atoms=[now, then, RATE])
        yield step(gained >= 0, show=later * gained >= 0)
        yield step(drop >= 2 * RATE * now, show=later * drop >= 2 * RATE * now * later)
        yield step(before == (1 - RATE) * later, show=now * before == now * later - RATE * now * later)
        yield step(then <= now - gained, show=then * later <= now * later - later * gained)


@lemma
def few_rounds(proof: Proof) -> None:
    rounds, printed = code(bounds.monomial_rounds, n, d, r), ceiling(8 * real(D) * ln_above(real(n) / r))
    proof.assume(n >= 1, r > 0, r < 1)
    proof.show(rounds <= 2 * printed)
    proof.using(*with_logarithm(proof.conclusion, real(n) / r))


@proves_program(budget.monomial_cost, degree=d, sparsity=s, delta=r)
def monomial_cost(proof: ProgramProof) -> None:
    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        yield from (few_rounds(), enough_draws(r=real(bounds.MONOMIAL_TEST_DELTA)))
