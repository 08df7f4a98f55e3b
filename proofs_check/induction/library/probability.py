"""Probabilities under the p-product distribution."""

from proofs_check.induction.definitions import add, over, probability
from proofs_check.induction.library.numbers import is_probability, scaling_keeps_triangles
from proofs_check.induction.library.polynomials import sum_is_polynomial, sums_regroup
from proofs_check.induction.notation import f, f0, f1, g, g0, g1, n, p, q
from proofs_check.induction.script import Hint, Proof, lemma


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
    steps: list[Hint] = [sums_regroup(f=f0, g=g0, u=f1, v=g1, n=n - 1), sum_is_polynomial]
    for weight, f_there, g_there in [(q, f0, g0), (p, add(f0, f1), add(g0, g1))]:
        pr_f, pr_g, pr_sum = (probability(each, n - 1, p) for each in (f_there, g_there, add(f_there, g_there)))
        steps.append(hypothesis(f=f_there, g=g_there, n=n - 1))
        steps.append(scaling_keeps_triangles(r=weight, w=pr_g, y=pr_f, z=pr_sum))
        steps.append(scaling_keeps_triangles(r=weight, w=pr_sum, y=pr_f, z=pr_g))
    proof.case("constants", n == 0)
    proof.otherwise("it holds at both values of x0, and so on average", *steps)
