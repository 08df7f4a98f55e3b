"""Lemma 8: xj is relevant exactly if a monomial has it, and a smallest monomial of its cofactor shows so."""

from proofs_check.induction.definitions import derivative, is_zero, mentions, over
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.meanings import cofactor_is_the_change
from proofs_check.induction.library.monomials import minimal_monomial_is_a_one, other_satisfied
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_zero, zero_vanishes
from proofs_check.induction.notation import a, f, f0, f1, j, n
from proofs_check.induction.script import Proof, lemma
from specs.paper.lemma_08 import CLAIM


@lemma
def cofactor_is_polynomial(proof: Proof) -> None:
    cofactor = derivative(f, j, n)
    proof.assume(over(f, n))
    proof.show(over(cofactor, n), is_zero(cofactor) == ~mentions(f, j), pattern=cofactor)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, j=j - 1, n=n - 1), hypothesis(f=f1, j=j - 1, n=n - 1))
    proof.using(zero_is_zero, sparsity_is_natural)


@proves(CLAIM, "witness", f, j, a)
def witness(proof: ClaimProof) -> None:
    """No other monomial of the cofactor lies below a smallest one, so the cofactor is 1 there."""
    cofactor, (no_smaller,) = derivative(f, j, n), proof.quantifiers()
    proof.using(minimal_monomial_is_a_one(f=cofactor, m=a), *no_smaller.at(other_satisfied(cofactor, a)))
    proof.using(cofactor_is_the_change(), cofactor_is_polynomial)


@proves(CLAIM, "converse", f, j, a)
def converse(proof: ClaimProof) -> None:
    """If no monomial has xj, its cofactor is zero."""
    proof.using(cofactor_is_the_change(), cofactor_is_polynomial, zero_vanishes)
