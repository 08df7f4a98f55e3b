"""A step of Lemma 12: different polynomials of degree d are at distance 2^−d or more."""

from proofs_check.induction.definitions import power
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.notation import HALF, d, f, g
from proofs_check.induction.results.lemma_01 import different_polynomials_are_far
from proofs_check.induction.script import unfold
from specs.paper.lemma_12 import CLAIM


@proves(CLAIM, "distance", f, g, d)
def distance(proof: ClaimProof) -> None:
    proof.using(different_polynomials_are_far(), unfold(power(2, 0)), unfold(power(HALF, 0)))
