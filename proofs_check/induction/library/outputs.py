"""Several outputs at once: a bad hypothesis has one bad output, which the lemmas on one polynomial apply to."""

from functools import partial

from proofs_check.induction.definitions import (
    add,
    degree,
    floor_log,
    is_zero,
    over,
    power,
    probability,
    sparsity,
    truncated,
    two_to,
)
from proofs_check.induction.library.degrees import degree_of_sum
from proofs_check.induction.library.numbers import (
    chance,
    halves_undo_doublings,
    is_dense,
    is_probability,
    logarithm_brackets,
    two_to_is_a_power,
)
from proofs_check.induction.library.parts import truncation_is_small
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    zero_is_neutral,
)
from proofs_check.induction.library.probability import probability_is_in_range
from proofs_check.induction.notation import HALF, L, d, f, f0, f1, n, p, q, real, s, splits, t, u, v, when, y
from proofs_check.induction.results.lemma_01 import lemma_1
from proofs_check.induction.results.lemma_03 import lemma_3
from proofs_check.induction.results.lemma_06 import large_monomials_seldom_matter
from proofs_check.induction.results.smallest_monomial import (
    has_small_monomial,
    small_monomial_bounds_the_probability,
    truncation_keeps_small_monomials,
)
from proofs_check.induction.script import Proof, algebra, defined, lemma, unfold
from specs.kernel.programs.lists import guess, guesses, highest_degree, most_monomials, target, targets, worst
from specs.kernel.terms import Term


def worst_of_all(p: Term, u: Term = u, v: Term = v) -> Term:
    return worst(u, v, n, p, n, two_to(n))


@lemma
def every_polynomial_is_within(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(degree(f) <= n, sparsity(f) <= two_to(n))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1))


@lemma
def worst_is_probability(proof: Proof) -> None:
    proof.assume(is_probability(p))
    proof.show(is_probability(worst(u, v, n, p, d, s)), pattern=worst(u, v, n, p, d, s))
    hypothesis = proof.induct(u)
    proof.using(unfold(worst(u, v, n, p, d, s)), hypothesis(u=targets, v=guesses), probability_is_in_range)


@defined("Poly", on=u)
def worst_difference(u: Term, v: Term, n: Term, d: Term, s: Term) -> Term:
    """Where the output that is most often wrong differs from the box."""
    is_later = worst(u, v, n, HALF, d, s) == worst(targets, guesses, n, HALF, d, s)
    return when(splits(u) & is_later, worst_difference(targets, guesses, n, d, s), add(target, guess))


WORST = partial(worst_difference, u, v, n, d, s)


@lemma
def one_output_is_worst(proof: Proof) -> None:
    g, distance = WORST(), worst(u, v, n, HALF, d, s)
    proof.assume(distance > 0, is_probability(p))
    proof.show(
        over(g, n),
        probability(g, n, HALF) == distance,
        probability(g, n, p) <= worst_of_all(p),
        sparsity(g) <= s + most_monomials(v),
        (degree(g) <= d) | (degree(g) <= highest_degree(v)),
    )
    hypothesis = proof.induct(u)
    proof.using(hypothesis(u=targets, v=guesses), unfold(distance), unfold(worst_of_all(p)))
    proof.using(worst_is_probability(u=targets, v=guesses, p=HALF), every_polynomial_is_within(f=target))
    proof.using(*(fact(f=target, g=guess) for fact in (sum_is_polynomial, sparsity_of_sum, degree_of_sum)))


@lemma
def zero_is_never_one(proof: Proof) -> None:
    proof.assume(over(f, n), is_zero(f))
    proof.show(probability(f, n, p) == 0)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, n=n - 1), zero_is_neutral(f=f1, g=f0, n=n - 1), sparsity_is_natural)


@lemma
def worst_of_some(proof: Proof) -> None:
    proof.show(worst(u, v, n, HALF, d, s) <= worst_of_all(HALF))
    proof.using(one_output_is_worst(p=HALF), worst_is_probability)


def _is_inexact(proof: Proof, p: Term) -> Term:
    """Assume a wrong output of degree at most d, and give that degree or n, whichever is less."""
    proof.assume(worst(u, v, n, HALF, d, s) > 0, highest_degree(v) <= d)
    proof.using(
        one_output_is_worst(p=p),
        zero_is_never_one(f=WORST(), p=HALF),
        every_polynomial_is_within(f=WORST()),
    )
    return when(d <= n, d, n)


@lemma
def low_degree_shows(proof: Proof) -> None:
    least = _is_inexact(proof, HALF)
    proof.show(worst_of_all(HALF) >= power(HALF, least))
    proof.using(lemma_1(f=WORST(), d=least))


@lemma
def low_degree_and_few_monomials_show(proof: Proof) -> None:
    least, zeros = _is_inexact(proof, p), floor_log(t)
    proof.assume(is_dense(p), s + most_monomials(v) <= t, zeros <= least)
    proof.show(worst_of_all(p) >= power(p, least - zeros) * power(q, zeros))
    proof.using(lemma_3(f=WORST(), d=least, s=t))


@lemma
def far_and_sparse_has_a_small_monomial(proof: Proof) -> None:
    small, scale, distance = truncated(f, L), power(2, L + 1), probability(f, n, HALF)
    proof.assume(over(f, n), distance > y, y > 0, sparsity(f) <= t, real(t) / y <= real(two_to(L + 1)))
    proof.show(has_small_monomial(f, L))
    proof.using(truncation_keeps_small_monomials(), truncation_is_small(), zero_is_neutral(f=small, g=f))
    proof.using(large_monomials_seldom_matter(), two_to_is_a_power(k=L + 1), halves_undo_doublings(k=L + 1))
    proof.using(algebra(distance > y, y > 0, scale >= 1, real(t) / y <= scale, show=distance * scale > real(t)))


@lemma
def few_monomials_show(proof: Proof) -> None:
    zeros = floor_log(t)
    proof.assume(worst(u, v, n, HALF, d, s) > y, y > 0, is_dense(p), s + most_monomials(v) <= t, t >= 1)
    proof.assume(real(t) / y <= real(two_to(L + 1)))
    proof.show(worst_of_all(p) >= power(p, L) * power(q, zeros))
    proof.using(one_output_is_worst(), far_and_sparse_has_a_small_monomial(f=WORST()), logarithm_brackets(s=t))
    proof.using(small_monomial_bounds_the_probability(f=WORST(), k=zeros), unfold(chance(p, L, zeros)))
