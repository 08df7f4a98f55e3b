"""What Theorem 6's counts achieve: the projection stays close to f and has few variables. Here y is ε."""

from fractions import Fraction
from typing import Any

from learner.paper import bounds
from proofs_check.induction.definitions import (
    add,
    is_zero,
    mean,
    ones,
    over,
    power,
    relevant,
    restricted,
    sparsity,
    truncated,
    zero,
)
from proofs_check.induction.library.analysis import bernoulli, ln_keeps_order, ln_of_power, misses_are_rare, sign_of_ln
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.degrees import projection_lowers_degree
from proofs_check.induction.library.lifting import uniform
from proofs_check.induction.library.parts import projection_of_the_small_part, truncation_is_small
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sum_is_polynomial,
    zero_is_neutral,
    zero_is_zero,
)
from proofs_check.induction.library.survivors import (
    large_monomials_seldom_survive,
    large_part,
    small_monomials_often_survive,
    survivors,
)
from proofs_check.induction.library.variables import few_variables_are_relevant
from proofs_check.induction.notation import ONE, L, a, d, f, f0, f1, floor, ln, n, real, rest, s, t, y
from proofs_check.induction.programs import code
from proofs_check.induction.results.lemma_06 import projection_is_polynomial
from proofs_check.induction.results.reduce_degree import (
    IS_GOAL,
    log_is_rounded_up,
    small_degree_is_the_logarithm,
    small_monomials_are_close,
)
from proofs_check.induction.script import Proof, algebra, lemma, unfold
from specs.kernel.programs.words import ln_above
from specs.kernel.terms import Term, implies

SIXTY_FOURTH = Fraction(1, 64)


def rate() -> Any:
    return code(bounds.thinning_rate, s, y)


def small() -> Any:
    """The size up to which each monomial should survive the projection."""
    return code(bounds.small_degree, s, y / 2)


def large() -> Term:
    """The size above which none should."""
    return floor(ln(64 * s) / rate())


@lemma
def rate_is_low(proof: Proof) -> None:
    ratio, size = real(2 * s) / y, real(small())
    log = code(bounds.log_above, ratio)
    proof.assume(IS_GOAL)
    proof.show(rate() > 0, rate() < 1, small() >= 1, real(s) * size * rate() <= SIXTY_FOURTH)
    proof.using(*spelled_out(rate(), but=(log,)), small_degree_is_the_logarithm(y=y / 2), log_is_rounded_up(z=ratio))
    proof.using(algebra(real(s) >= 1, y > 0, y < 1, show=(real(s) / (y / 2) == ratio) & (ratio > 2)))
    proof.using(unfold(power(2, 1)), unfold(power(2, 0)), sign_of_ln(y=2))
    proof.using(ln_keeps_order(y=power(2, small()), z=ratio), ln_of_power(y=2, k=small()))
    proof.using(algebra(ln(2) > 0, log * ln(2) >= size * ln(2), show=log >= size))
    known = (real(s) >= 1, size >= 1, log >= size, rate() == ONE / (64 * real(s) * log))
    proof.using(algebra(*known, show=(rate() > 0) & (rate() < 1) & (real(s) * size * rate() <= SIXTY_FOURTH)))


@lemma
def small_monomials_seldom_die(proof: Proof) -> None:
    part = truncated(f, small())
    count, kept, mean_kept = real(sparsity(part)), power(1 - rate(), small()), mean(survivors(part), 1 - rate())
    proof.assume(IS_GOAL, over(f, n), sparsity(f) <= s)
    proof.show(count - mean_kept <= SIXTY_FOURTH)
    proof.using(rate_is_low(), truncation_is_small(L=small()), bernoulli(p=1 - rate(), k=small()), sparsity_is_natural)
    proof.using(small_monomials_often_survive(f=part, L=small(), p=1 - rate()))
    lost = real(small()) * rate()
    known = (count >= 0, count <= real(s), mean_kept >= count * kept, kept >= 1 - lost, lost >= 0)
    proof.using(algebra(*known, show=count - mean_kept <= real(s) * lost, atoms=[lost]))
    proof.using(algebra(real(small()) >= 0, rate() > 0, show=lost >= 0))


@lemma
def large_monomials_seldom_live(proof: Proof) -> None:
    kept, count, log = power(1 - rate(), large() + 1), real(sparsity(f)), ln(64 * s)
    proof.assume(IS_GOAL, over(f, n), sparsity(f) <= s)
    proof.show(large() >= 0, mean(survivors(large_part(f, large())), 1 - rate()) <= SIXTY_FOURTH)
    proof.using(rate_is_low(), sign_of_ln(y=real(64 * s)), large_monomials_seldom_survive(L=large(), p=1 - rate()))
    size = real(large()) + 1
    proof.using(
        algebra(rate() > 0, log > 0, size > log / rate(), show=(size > 0) & (size * rate() >= log), atoms=[size])
    )
    proof.using(misses_are_rare(y=rate(), k=large() + 1, w=real(64 * s)))
    proof.using(algebra(count <= real(s), kept >= 0, kept * real(64 * s) <= 1, show=count * kept <= SIXTY_FOURTH))


@lemma
def buckets_are_many(proof: Proof) -> None:
    """t variables, of monomials that are not large, seldom collide. And m calls of Test seldom fail."""
    buckets, share = code(bounds.wide_hash_range, s, y), code(bounds.witness_delta, s, y)
    wide, count, log, rounded = real(buckets), real(t), ln(64 * s), ln_above(real(64 * s))
    most = rounded / rate() * real(s)
    proof.assume(IS_GOAL)
    few = implies((t >= 0) & (t <= large() * s), count * (count - 1) / (2 * wide) <= Fraction(1, 32))
    proof.show(buckets >= 1, share > 0, share < 1, wide * share <= Fraction(1, 32), few)
    proof.using(
        *spelled_out(share, but=(rate(),)),
        rate_is_low(),
        unfold(power(most, 2)),
        unfold(power(most, 1)),
        unfold(power(most, 0)),
    )
    size = real(large())
    known = (rate() > 0, log > 0, rounded >= log, size <= log / rate(), real(s) >= 1)
    proof.using(algebra(*known, show=(most > 0) & (size * real(s) <= most)))
    proof.using(algebra(most > 0, wide >= 16 * most * most, show=wide > 0, atoms=[most]))
    ranges = (count >= 0, count <= most, most > 0, wide >= 16 * most * most)
    proof.using(algebra(*ranges, show=count * (count - 1) / (2 * wide) <= Fraction(1, 32), atoms=[most]))
    proof.using(
        algebra(
            wide >= 1, share == ONE / (32 * wide), show=(share > 0) & (share < 1) & (wide * share <= Fraction(1, 32))
        )
    )


@lemma
def what_a_projection_loses(proof: Proof) -> None:
    lost, part = add(f, restricted(f, a, n)), truncated(f, L)
    proof.assume(over(f, n))
    proof.show(
        sparsity(lost) <= sparsity(f), sparsity(truncated(lost, L)) == sparsity(part) - sparsity(restricted(part, a, n))
    )
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), L=L - 1, n=n - 1))
    proof.using(zero_is_zero, zero_is_neutral(f=zero(n - 1), g=f1, n=n - 1))


@lemma
def a_good_projection(proof: Proof) -> None:
    """It is close to f if it keeps each small monomial, and has few variables if it keeps no large one."""
    g, part, lost = restricted(f, a, n), truncated(f, small()), add(f, restricted(f, a, n))
    proof.assume(IS_GOAL, over(f, n), sparsity(f) <= s, d >= 0)
    proof.show(
        sparsity(restricted(part, a, n)) <= sparsity(part),
        implies(sparsity(restricted(part, a, n)) == sparsity(part), uniform(lost, n) <= y / 2),
        implies(is_zero(restricted(large_part(f, d), a, n)), ones(relevant(g)) <= d * s),
    )
    proof.using(
        what_a_projection_loses(L=small()), projection_is_polynomial(), sum_is_polynomial(g=g), sparsity_is_natural
    )
    proof.using(small_monomials_are_close(f=lost, y=y / 2), truncation_is_small(f=lost, L=small()))
    proof.using(zero_is_neutral(f=truncated(lost, small()), g=lost), truncation_is_small(L=d))
    proof.using(
        projection_of_the_small_part(L=d), projection_lowers_degree(f=truncated(f, d)), few_variables_are_relevant(f=g)
    )
