"""Bounds on the degree, in a form that suits induction: the bound may be any integer."""

from proofs_check.induction.definitions import add, degree, is_zero, over, restricted
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_zero
from proofs_check.induction.notation import a, f, f0, f1, g, g0, g1, n, rest
from proofs_check.induction.script import Proof, lemma


@lemma
def only_zero_has_negative_degree(proof: Proof) -> None:
    proof.show(degree(f) >= -1, (degree(f) < 0) == is_zero(f), pattern=degree(f))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0), hypothesis(f=f1), sparsity_is_natural)


@lemma
def degree_of_sum(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show((degree(add(f, g)) <= degree(f)) | (degree(add(f, g)) <= degree(g)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))
    proof.using(only_zero_has_negative_degree)


@lemma
def projection_lowers_degree(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(degree(restricted(f, a, n)) <= degree(f))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1))
    proof.using(zero_is_zero, only_zero_has_negative_degree)
