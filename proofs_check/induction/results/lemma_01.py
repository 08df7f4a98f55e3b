"""Lemma 1: a nonzero polynomial of degree d is 1 on at least a fraction 2^−d of the cube."""

from proofs_check.induction.definitions import power
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.numbers import division_undoes_scaling, halves_undo_doublings
from proofs_check.induction.library.polynomials import zero_is_unique
from proofs_check.induction.notation import HALF, d, f
from proofs_check.induction.results.lemma_03 import bound_without_sparsity
from specs.paper.lemma_01 import CLAIM


@proves(CLAIM, "bound", f, d)
def bound(proof: ClaimProof) -> None:
    """This is Lemma 3's second case at p = 1/2."""
    proof.using(bound_without_sparsity(p=HALF), zero_is_unique(), halves_undo_doublings(k=d))
    proof.using(division_undoes_scaling(w=power(HALF, d), z=1, r=power(2, d)))
