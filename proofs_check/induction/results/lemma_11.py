"""Lemma 11's invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h."""

from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.polynomials import monomials_of_sum
from proofs_check.induction.notation import f, g, m, u
from specs.paper.lemma_11 import CLAIM


@proves(CLAIM, "invariant", f, g, u, m)
def invariant(proof: ClaimProof) -> None:
    """The hypothesis g grows into u. At any one monomial, all of this is an identity of XOR."""
    was_part, grown_by_m, stays_part, rest_loses_m = proof.quantifiers()
    for term in (stays_part.witness, rest_loses_m.witness):
        proof.using(*was_part.at(term), *grown_by_m.at(term))
        proof.using(*(monomials_of_sum(f=left, g=right, m=term) for left, right in [(f, g), (g, u), (f, u)]))
