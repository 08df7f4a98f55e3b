"""Probabilities under the p-product distribution."""

from proofs_check.induction.definitions import add, over, probability
from proofs_check.induction.library.numbers import is_probability
from proofs_check.induction.library.polynomials import sum_is_polynomial, sums_regroup
from proofs_check.induction.notation import f, f0, f1, g, g0, g1, n, p
from proofs_check.induction.script import Proof, lemma


@lemma
def probability_is_in_range(proof: Proof) -> None:
    proof.assume(is_probability(p))
    proof.show(is_probability(probability(f, n, p)), pattern=probability(f, n, p))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=add(f0, f1), n=n - 1))


@lemma
def triangle_inequality(proof: Proof) -> None:
    """Where one of f, g and f + g is 1, so is another."""
    pr_f, pr_g, pr_sum = (probability(each, n, p) for each in (f, g, add(f, g)))
    proof.assume(is_probability(p), over(f, n), over(g, n))
    proof.show(pr_g <= pr_f + pr_sum, pr_sum <= pr_f + pr_g)
    hypothesis = proof.induct(n)
    proof.case("constants", n == 0)
    proof.otherwise(
        "condition on x0",
        hypothesis(f=f0, g=g0, n=n - 1),
        hypothesis(f=add(f0, f1), g=add(g0, g1), n=n - 1),
        sums_regroup(f=f0, g=g0, u=f1, v=g1, n=n - 1),
        sum_is_polynomial,
    )
