"""The core of Lemma 5: one draw at Test's density finds a difference often enough."""

from proofs_check.induction.definitions import floor_log
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.numbers import is_dense, logarithm_brackets
from proofs_check.induction.notation import d, f, g, real, s, w, z
from proofs_check.induction.results.lemma_01 import different_polynomials_are_far
from proofs_check.induction.results.lemma_04 import lemma_4
from proofs_check.induction.script import Proof, lemma
from specs.paper.lemma_05 import CLAIM


@lemma
def density_is_dense(proof: Proof) -> None:
    proof.assume(w >= 0, z > 2 * w)
    proof.show(is_dense(1 - w / z))


@proves(CLAIM, "one-draw", f, g, d, s)
def one_draw(proof: ClaimProof) -> None:
    zeros = floor_log(s) + 1
    proof.using(logarithm_brackets())
    proof.case(
        "d > 2k: Lemma 4 at p = 1 − k/d",
        d > 2 * zeros,
        lemma_4(p=1 - real(zeros) / real(d)),
        density_is_dense(w=real(zeros), z=real(d)),
    )
    proof.otherwise("p = 1/2: Lemma 1", different_polynomials_are_far())
