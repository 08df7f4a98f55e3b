"""Lemma 3: how likely a nonzero polynomial of degree d with s monomials is to be 1, for 1/2 ≤ p ≤ 1."""

from proofs_check.induction.definitions import (
    add,
    degree,
    floor_log,
    is_zero,
    over,
    power,
    probability,
    sparsity,
    two_to,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.degrees import degree_of_sum, only_zero_has_negative_degree
from proofs_check.induction.library.numbers import (
    chance,
    chance_is_probability,
    chance_of_another_one,
    chance_of_another_zero,
    is_dense,
    logarithm_brackets,
)
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    zero_is_neutral,
    zero_is_unique,
)
from proofs_check.induction.library.probability import probability_is_in_range
from proofs_check.induction.notation import d, f, f0, f1, i, k, n, p, q, s, when
from proofs_check.induction.script import Proof, lemma, unfold
from specs.paper.lemma_03 import CLAIM


@lemma
def each_degree_costs_one_factor(proof: Proof) -> None:
    """It costs p, or q where the sparsity halves. With i = 0 all factors are q, whatever the sparsity."""
    h = add(f0, f1)
    proof.assume(is_dense(p), over(f, n), ~is_zero(f), i >= 0, k >= 0, degree(f) <= i + k)
    proof.assume((i == 0) | (sparsity(f) < two_to(k + 1)))
    proof.show(probability(f, n, p) >= chance(p, i, k))
    hypothesis = proof.induct(n)
    proof.using(sparsity_is_natural, only_zero_has_negative_degree)
    proof.case("a constant", n == 0, chance_is_probability)
    proof.case(
        "both values of x0 leave a nonzero polynomial: average",
        ~is_zero(f0) & ~is_zero(h),
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=h, n=n - 1),
        sparsity_of_sum(f=f0, g=f1, n=n - 1),
        degree_of_sum(f=f0, g=f1, n=n - 1),
        sum_is_polynomial,
    )
    proof.case(
        "f = x0·f1, at the cost of p",
        is_zero(f0) & (i > 0),
        hypothesis(f=f1, n=n - 1, i=i - 1),
        zero_is_neutral(f=f0, g=f1, n=n - 1),
        chance_of_another_one(),
        probability_is_in_range,
    )
    proof.case(
        "f = x0·f1, and only factors q are left: p ≥ q",
        is_zero(f0),
        hypothesis(f=f1, n=n - 1, k=k - 1),
        zero_is_neutral(f=f0, g=f1, n=n - 1),
        chance_of_another_zero(),
        probability_is_in_range,
    )
    proof.otherwise(
        "f = (1 + x0)·f0, at the cost of q, and f0 has half the monomials",
        hypothesis(f=f0, n=n - 1, k=k - 1),
        only_equals_cancel(f=f0, g=f1, n=n - 1),
        unfold(two_to(k)),
        chance_of_another_zero(),
        probability_is_in_range,
    )


@lemma
def bound_without_sparsity(proof: Proof) -> None:
    proof.assume(is_dense(p), over(f, n), ~is_zero(f), degree(f) <= d)
    proof.show(probability(f, n, p) >= power(q, d))
    proof.using(each_degree_costs_one_factor(i=0, k=d), only_zero_has_negative_degree)
    proof.using(unfold(chance(p, 0, d)), unfold(power(p, 0)))


@lemma
def lemma_3(proof: Proof) -> None:
    log = floor_log(s)
    proof.assume(is_dense(p), over(f, n), ~is_zero(f), degree(f) <= d, sparsity(f) <= s)
    zeros = when(log <= d, log, d)
    proof.show(log >= 0, probability(f, n, p) >= power(p, d - zeros) * power(q, zeros))
    proof.using(logarithm_brackets(), sparsity_is_natural)
    proof.case("d ≥ ⌊log s⌋", d >= log, each_degree_costs_one_factor(i=d - log, k=log), unfold(chance(p, d - log, log)))
    proof.otherwise("d < ⌊log s⌋", bound_without_sparsity(), unfold(power(p, 0)))


@proves(CLAIM, "bound", f, d, s, p)
def bound(proof: ClaimProof) -> None:
    proof.using(lemma_3(), zero_is_unique())
