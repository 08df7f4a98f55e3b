"""One polynomial as a part of another, and how unions, truncations and projections treat monomials."""

from proofs_check.induction.definitions import add, degree, is_zero, over, restricted, sparsity, truncated, union, zero
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_zero
from proofs_check.induction.notation import L, a, f, f0, f1, g, g0, g1, n, rest
from proofs_check.induction.script import Proof, lemma
from specs.kernel.terms import Term


def is_part(f: Term, whole: Term) -> Term:
    return union(f, whole) == whole


@lemma
def zero_is_part_of_all(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(is_part(zero(n), f), union(f, zero(n)) == f, is_part(f, f), truncated(zero(n), L) == zero(n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1, L=L - 1))


@lemma
def a_part_is_no_larger(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), is_part(g, f))
    proof.show(sparsity(g) <= sparsity(f))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))


@lemma
def union_keeps_the_degree(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show((degree(union(f, g)) <= degree(f)) | (degree(union(f, g)) <= degree(g)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1), only_zero_has_negative_degree)


@lemma
def truncation_is_small(proof: Proof) -> None:
    small = truncated(f, L)
    proof.assume(over(f, n))
    proof.show(over(small, n), (degree(small) <= L) | (degree(small) < 0), sparsity(small) <= sparsity(f))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1, L=L - 1))


@lemma
def truncation_commutes_with_projection(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(truncated(restricted(f, a, n), L) == restricted(truncated(f, L), a, n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1, L=L - 1))
    proof.using(zero_is_part_of_all(f=f1, n=n - 1, L=L - 1))


@lemma
def projection_of_the_small_part(proof: Proof) -> None:
    """If a projection keeps no monomial larger than L, it is a part of the others."""
    small = truncated(f, L)
    proof.assume(over(f, n), is_zero(restricted(add(f, small), a, n)))
    proof.show(is_part(restricted(f, a, n), small), restricted(f, a, n) == restricted(small, a, n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, a=rest(a), n=n - 1), hypothesis(f=f1, a=rest(a), n=n - 1, L=L - 1))
    proof.using(truncation_is_small(f=f1, n=n - 1, L=L - 1), zero_is_part_of_all(f=truncated(f1, L - 1), n=n - 1))
    proof.using(sparsity_is_natural)


@lemma
def collecting_a_projection(proof: Proof) -> None:
    """g is a part of f. Of the monomials that it lacks, it gains those that the projection keeps."""
    grown, lacking = union(g, restricted(f, a, n)), add(f, g)
    proof.assume(over(f, n), over(g, n), is_part(g, f))
    proof.show(is_part(grown, f), sparsity(add(f, grown)) == sparsity(lacking) - sparsity(restricted(lacking, a, n)))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, g=g0, a=rest(a), n=n - 1), hypothesis(f=f1, g=g1, a=rest(a), n=n - 1))
    proof.using(zero_is_part_of_all(f=g1, n=n - 1), zero_is_zero)
