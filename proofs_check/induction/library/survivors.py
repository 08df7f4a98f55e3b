"""How many monomials a random zero projection keeps. One of size k survives with probability p^k."""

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
)
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.numbers import is_probability, power_is_probability, scaling_distributes
from proofs_check.induction.library.parts import truncation_is_small
from proofs_check.induction.library.polynomials import sparsity_is_natural, sum_is_polynomial, zero_is_zero
from proofs_check.induction.notation import (
    ONE,
    L,
    T,
    U,
    a,
    bit,
    f,
    f0,
    f1,
    flat,
    fork,
    forks,
    height,
    high,
    low,
    n,
    p,
    q,
    real,
    rest,
    splits,
    when,
)
from proofs_check.induction.script import Proof, algebra, defined, lemma, unfold
from specs.kernel.terms import Term


@defined("RealTable", on=T)
def summed_tables(T: Term, U: Term) -> Term:
    """Of two tables of one shape."""
    halves = fork(summed_tables(low(T), low(U)), summed_tables(high(T), high(U)))
    return when(forks(T), halves, flat(height(T) + height(U)))


@defined("Bool", on=T)
def is_full(T: Term, n: Term) -> Term:
    return when(forks(T), (n > 0) & is_full(low(T), n - 1) & is_full(high(T), n - 1), n == 0)


@lemma
def tables_add(proof: Proof) -> None:
    both = summed_tables(T, U)
    proof.assume(is_full(T, n), is_full(U, n))
    adds = (looked_up(both, a) == looked_up(T, a) + looked_up(U, a), mean(both, p) == mean(T, p) + mean(U, p))
    proof.show(is_full(both, n), fits(T, n), *adds)
    hypothesis = proof.induct(T)
    proof.using(*(unfold(mean(each, p)) for each in (T, U, both)))
    for weight, half in [(q, low), (p, high)]:
        proof.using(hypothesis(T=half(T), U=half(U), a=rest(a), n=n - 1))
        proof.using(scaling_distributes(r=weight, w=mean(half(both), p), y=mean(half(T), p), z=mean(half(U), p)))


@defined("RealTable", on=f)
def survivors(f: Term) -> Term:
    """At a, the sparsity of f(a∗x)."""
    halves = fork(survivors(f0), summed_tables(survivors(f0), survivors(f1)))
    return when(splits(f), halves, flat(when(bit(f), ONE, 0)))


@lemma
def entry_of_survivors(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(is_full(survivors(f), n), looked_up(survivors(f), a) == real(sparsity(restricted(f, a, n))))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1), zero_is_zero)
    proof.using(tables_add(T=survivors(f0), U=survivors(f1), a=rest(a), n=n - 1))


@lemma
def survivors_fit(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(fits(survivors(f), n))
    proof.using(entry_of_survivors(), tables_add(T=survivors(f), U=survivors(f)))


def expected(f: Term) -> Term:
    return mean(survivors(f), p)


@lemma
def expected_survivors_split(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(expected(f) == when(splits(f), expected(f0) + p * expected(f1), when(bit(f), ONE, 0)))
    proof.using(unfold(expected(f)), entry_of_survivors(f=f0, n=n - 1), entry_of_survivors(f=f1, n=n - 1))
    proof.using(tables_add(T=survivors(f0), U=survivors(f1), n=n - 1))
    at_zero, at_one = mean(low(survivors(f)), p), mean(high(survivors(f)), p)
    known = (at_zero == expected(f0), at_one == expected(f0) + expected(f1))
    proof.using(algebra(*known, show=q * at_zero + p * at_one == expected(f0) + p * expected(f1)))


@lemma
def small_monomials_often_survive(proof: Proof) -> None:
    s, s0, s1 = (real(sparsity(each)) for each in (f, f0, f1))
    chance, later = power(p, L), power(p, L - 1)
    proof.assume(over(f, n), is_probability(p), (degree(f) <= L) | is_zero(f))
    proof.show(expected(f) >= s * chance)
    hypothesis = proof.induct(n)
    proof.using(expected_survivors_split(), power_is_probability(r=p, k=L), only_zero_has_negative_degree)
    proof.case("a constant", n == 0)
    known = (p >= 0, s == s0 + s1, expected(f0) >= s0 * chance, expected(f1) >= s1 * later)
    proof.otherwise(
        "x0 costs a factor p",
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=f1, n=n - 1, L=L - 1),
        unfold(chance),
        algebra(*known, (chance == p * later) | (s1 == 0), show=expected(f0) + p * expected(f1) >= s * chance),
        sparsity_is_natural,
    )


def large_part(f: Term, L: Term) -> Term:
    return add(f, truncated(f, L))


@lemma
def large_monomials_seldom_survive(proof: Proof) -> None:
    s, s0, s1 = (real(sparsity(each)) for each in (f, f0, f1))
    large, large0, large1 = large_part(f, L), large_part(f0, L), large_part(f1, L - 1)
    chance, later = power(p, L + 1), power(p, L - 1 + 1)
    proof.assume(over(f, n), is_probability(p))
    proof.show(expected(large) <= s * chance)
    hypothesis = proof.induct(n)
    proof.using(expected_survivors_split(f=large), truncation_is_small(), sum_is_polynomial(g=truncated(f, L)))
    proof.using(unfold(chance), power_is_probability(r=p, k=L + 1))
    proof.case("a constant", n == 0)
    known = (p >= 0, s1 >= 0, s == s0 + s1, expected(large0) <= s0 * chance, expected(large1) <= s1 * later)
    proof.otherwise(
        "x0 costs a factor p",
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=f1, n=n - 1, L=L - 1),
        unfold(later),
        algebra(*known, chance >= p * later, show=expected(large0) + p * expected(large1) <= s * chance),
        sparsity_is_natural,
    )
