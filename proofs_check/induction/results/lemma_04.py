"""Lemma 4: how likely two different polynomials of degree d with s monomials are to differ."""

from proofs_check.induction.definitions import add
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.degrees import degree_of_sum
from proofs_check.induction.library.numbers import logarithm_of_double
from proofs_check.induction.library.polynomials import only_equals_cancel, sparsity_of_sum, sum_is_polynomial
from proofs_check.induction.notation import d, f, g, p, s
from proofs_check.induction.results.lemma_03 import lemma_3
from specs.paper.lemma_04 import CLAIM


@proves(CLAIM, "bound", f, g, d, s, p)
def bound(proof: ClaimProof) -> None:
    """Lemma 3 for f + g, which is not zero and has at most 2s monomials."""
    proof.using(lemma_3(f=add(f, g), s=2 * s), logarithm_of_double())
    proof.using(only_equals_cancel(), sparsity_of_sum(), degree_of_sum(), sum_is_polynomial)
