"""The deterministic core of Lemma 6: what a zero projection keeps, and what dropping large monomials costs."""

from proofs_check.induction.definitions import (
    add,
    below,
    has_monomial,
    is_point,
    over,
    power,
    probability,
    restricted,
    sparsity,
    truncated,
    zero,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.numbers import division_undoes_scaling, halves_undo_doublings, scaling_keeps_order
from proofs_check.induction.library.parts import truncation_is_small
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sum_is_polynomial,
    zero_has_no_monomial,
    zero_is_zero,
)
from proofs_check.induction.library.probability import triangle_inequality
from proofs_check.induction.notation import HALF, L, a, f, f0, f1, m, n, real, rest, s
from proofs_check.induction.script import Proof, lemma, unfold
from specs.kernel.terms import Term
from specs.paper.lemma_06 import CLAIM


@lemma
def projection_is_polynomial(proof: Proof) -> None:
    projected = restricted(f, a, n)
    proof.assume(over(f, n))
    proof.show(over(projected, n), sparsity(projected) <= sparsity(f), pattern=projected)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1))
    proof.using(zero_is_zero, sparsity_is_natural)


@lemma
def projection_keeps_untouched_monomials(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n))
    proof.show(has_monomial(restricted(f, a, n), m) == has_monomial(f, m) & below(m, a))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), m=rest(m), n=n - 1) for half in (f0, f1)))
    proof.using(zero_is_zero, zero_has_no_monomial(f=zero(n - 1), m=rest(m)))


def distance(f: Term, L: Term, n: Term) -> Term:
    """How often dropping the monomials larger than L changes f."""
    return probability(add(f, truncated(f, L)), n, HALF)


@lemma
def distance_splits(proof: Proof) -> None:
    """The union bound: Pr[f0 + x0·f1] ≤ Pr[f0] + Pr[f1]/2, and in f1 "large" starts one variable sooner."""
    proof.assume(over(f, n), n > 0)
    proof.show(distance(f, L, n) <= distance(f0, L, n - 1) + HALF * distance(f1, L - 1, n - 1))
    proof.using(
        triangle_inequality(f=add(f0, truncated(f0, L)), g=add(f1, truncated(f1, L - 1)), n=n - 1, p=HALF),
        truncation_is_small(f=f0, n=n - 1),
        truncation_is_small(f=f1, n=n - 1, L=L - 1),
        sum_is_polynomial,
    )


@lemma
def large_monomials_seldom_matter(proof: Proof) -> None:
    scale, distance0, distance1 = power(2, L + 1), distance(f0, L, n - 1), distance(f1, L - 1, n - 1)
    proof.assume(over(f, n))
    proof.show(distance(f, L, n) * scale <= real(sparsity(f)))
    hypothesis = proof.induct(n)
    proof.using(unfold(scale))
    proof.case("a constant", n == 0)
    proof.otherwise(
        "split at x0",
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=f1, n=n - 1, L=L - 1),
        distance_splits(),
        scaling_keeps_order(r=scale, w=distance(f, L, n), z=distance0 + HALF * distance1),
        halves_undo_doublings(k=L + 1),
        unfold(power(2, L)),
        sparsity_is_natural,
    )


@proves(CLAIM, "projection", f, a, m)
def projection(proof: ClaimProof) -> None:
    proof.using(projection_keeps_untouched_monomials())


@proves(CLAIM, "closeness", f, s, L)
def closeness(proof: ClaimProof) -> None:
    proof.using(large_monomials_seldom_matter(), halves_undo_doublings(k=L + 1))
    proof.using(division_undoes_scaling(w=distance(f, L, n), z=real(s), r=power(2, L + 1)))
