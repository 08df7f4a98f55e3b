"""Lemma 1: a nonzero polynomial of degree d is 1 on at least a fraction 2^−d of the cube."""

from proofs_check.induction.definitions import add, degree, is_zero, over, power, probability
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.degrees import degree_of_sum
from proofs_check.induction.library.numbers import division_undoes_scaling, halves_undo_doublings
from proofs_check.induction.library.polynomials import only_equals_cancel, sum_is_polynomial, zero_is_unique
from proofs_check.induction.notation import HALF, ONE, d, f, g, n
from proofs_check.induction.results.lemma_03 import bound_without_sparsity
from proofs_check.induction.script import Proof, lemma
from specs.paper.lemma_01 import CLAIM


@lemma
def lemma_1(proof: Proof) -> None:
    """This is Lemma 3's second case at p = 1/2."""
    proof.assume(over(f, n), ~is_zero(f), degree(f) <= d)
    proof.show(probability(f, n, HALF) >= power(HALF, d), power(HALF, d) == ONE / power(2, d))
    proof.using(bound_without_sparsity(p=HALF), halves_undo_doublings(k=d))
    proof.using(division_undoes_scaling(w=power(HALF, d), z=1, r=power(2, d)))


@lemma
def different_polynomials_are_far(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), f != g, degree(f) <= d, degree(g) <= d)
    proof.show(probability(add(f, g), n, HALF) >= power(HALF, d), power(HALF, d) == ONE / power(2, d))
    proof.using(lemma_1(f=add(f, g)), only_equals_cancel(), degree_of_sum(), sum_is_polynomial)


@proves(CLAIM, "bound", f, d)
def bound(proof: ClaimProof) -> None:
    proof.using(lemma_1(), zero_is_unique())
