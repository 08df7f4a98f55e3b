"""The smallest-monomial lemma: with at most s monomials, one of size L or less, Pr[f = 1] ≥ p^L q^⌊log s⌋."""

from proofs_check.induction.definitions import add, floor_log, is_zero, over, probability, sparsity, truncated, two_to
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.numbers import (
    chance,
    chance_is_probability,
    chance_of_another_one,
    chance_of_another_zero,
    is_dense,
    logarithm_brackets,
    scaling_keeps_order,
    scaling_keeps_triangles,
)
from proofs_check.induction.library.parts import truncation_is_small
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    zero_is_neutral,
    zero_is_unique,
)
from proofs_check.induction.library.probability import probability_is_in_range, triangle_inequality
from proofs_check.induction.notation import L, bit, f, f0, f1, g, g0, g1, k, n, p, q, s, splits, when, z
from proofs_check.induction.results.lemma_06 import large_monomials_seldom_matter
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.adaptive.smallest_monomial import CLAIM
from specs.kernel.terms import Term


@defined("Bool", on=f)
def has_small_monomial(f: Term, L: Term) -> Term:
    """Some monomial has at most L variables."""
    return when(splits(f), has_small_monomial(f0, L) | has_small_monomial(f1, L - 1), bit(f) & (L >= 0))


@lemma
def truncation_keeps_small_monomials(proof: Proof) -> None:
    proof.show(has_small_monomial(f, L) == ~is_zero(truncated(f, L)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0), hypothesis(f=f1, L=L - 1), sparsity_is_natural)


@lemma
def small_monomial_exists(proof: Proof) -> None:
    proof.assume(has_small_monomial(f, L))
    proof.show(L >= 0, sparsity(f) > 0, pattern=has_small_monomial(f, L))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0), hypothesis(f=f1, L=L - 1), sparsity_is_natural)


@lemma
def smaller_is_small(proof: Proof) -> None:
    proof.assume(has_small_monomial(f, L - 1))
    proof.show(has_small_monomial(f, L))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0), hypothesis(f=f1, L=L - 1))


@lemma
def unmatched_monomial_survives(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), has_small_monomial(f, L) != has_small_monomial(g, L))
    proof.show(has_small_monomial(add(f, g), L))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1, L=L - 1))


@lemma
def either_half_bounds_the_probability(proof: Proof) -> None:
    """Pr[f] ≥ q·Pr[f0] plainly, and Pr[f] ≥ q·(Pr[f0] + Pr[f0 + f1]) ≥ q·Pr[f1] since p ≥ q."""
    proof.assume(is_dense(p), over(f, n), n > 0, (g == f0) | (g == f1), probability(g, n - 1, p) >= z)
    proof.show(probability(f, n, p) >= q * z)
    at_zero, at_one = probability(f0, n - 1, p), probability(add(f0, f1), n - 1, p)
    proof.using(triangle_inequality(f=f0, g=f1, n=n - 1), probability_is_in_range)
    proof.using(scaling_keeps_triangles(r=q, w=z, y=at_zero, z=at_one), scaling_keeps_order(r=at_one, w=q, z=p))


@lemma
def small_monomial_bounds_the_probability(proof: Proof) -> None:
    h = add(f0, f1)
    sparser = when(sparsity(f0) <= sparsity(f1), f0, f1)
    proof.assume(is_dense(p), over(f, n), has_small_monomial(f, L), k >= 0, sparsity(f) < two_to(k + 1))
    proof.show(probability(f, n, p) >= chance(p, L, k))
    hypothesis = proof.induct(n)
    proof.using(sparsity_of_sum(f=f0, g=f1, n=n - 1), sum_is_polynomial, sparsity_is_natural)
    proof.case("a constant", n == 0, chance_is_probability)
    proof.case(
        "all small monomials have x0, which costs p",
        ~has_small_monomial(f0, L),
        hypothesis(f=h, n=n - 1, L=L - 1),
        smaller_is_small(f=f0),
        unmatched_monomial_survives(f=f0, g=f1, n=n - 1, L=L - 1),
        small_monomial_exists(f=f1, L=L - 1),
        chance_of_another_one(i=L),
        probability_is_in_range,
    )
    proof.case(
        "both values of x0 leave a small monomial: average",
        has_small_monomial(h, L),
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=h, n=n - 1),
    )
    proof.otherwise(
        "f0 and f1 both have one: the sparser has half the monomials, and costs q",
        hypothesis(f=sparser, n=n - 1, k=k - 1),
        unmatched_monomial_survives(f=f0, g=f1, n=n - 1),
        either_half_bounds_the_probability(g=sparser, z=chance(p, L, k - 1)),
        chance_of_another_zero(i=L),
        unfold(two_to(k)),
        small_monomial_exists,
    )


@proves(CLAIM, "bound", f, s, L, p)
def bound(proof: ClaimProof) -> None:
    log = floor_log(s)
    proof.using(truncation_keeps_small_monomials(), truncation_is_small(), zero_is_unique(f=truncated(f, L)))
    proof.using(small_monomial_bounds_the_probability(k=log), unfold(chance(p, L, log)), logarithm_brackets())


@proves(CLAIM, "far", f, s, L)
def far(proof: ClaimProof) -> None:
    """Otherwise truncation leaves nothing, and Lemma 6 bounds the probability of what it drops."""
    small = truncated(f, L)
    proof.using(truncation_is_small(), zero_is_unique(f=small), zero_is_neutral(f=small, g=f))
    proof.using(large_monomials_seldom_matter())
