"""Lemma 4: how likely two different polynomials of degree d with s monomials are to differ."""

from proofs_check.induction.definitions import add, degree, floor_log, over, power, probability, sparsity
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.degrees import degree_of_sum, only_zero_has_negative_degree
from proofs_check.induction.library.numbers import is_dense, logarithm_of_double
from proofs_check.induction.library.polynomials import only_equals_cancel, sparsity_of_sum, sum_is_polynomial
from proofs_check.induction.notation import d, f, g, n, p, q, s, when
from proofs_check.induction.results.lemma_03 import lemma_3
from proofs_check.induction.script import Proof, lemma
from specs.kernel.terms import Term
from specs.paper.lemma_04 import CLAIM


def zeros_of(d: Term, s: Term) -> Term:
    return when(floor_log(s) + 1 <= d, floor_log(s) + 1, d)


@lemma
def lemma_4(proof: Proof) -> None:
    """Lemma 3 for f + g, which is not zero and has at most 2s monomials."""
    zeros = zeros_of(d, s)
    proof.assume(is_dense(p), over(f, n), over(g, n), f != g, s >= 1)
    proof.assume(degree(f) <= d, degree(g) <= d, sparsity(f) <= s, sparsity(g) <= s)
    proof.show(zeros >= 0, probability(add(f, g), n, p) >= power(p, d - zeros) * power(q, zeros))
    proof.using(lemma_3(f=add(f, g), s=2 * s), logarithm_of_double(), only_zero_has_negative_degree)
    proof.using(only_equals_cancel(), sparsity_of_sum(), degree_of_sum(), sum_is_polynomial)


@proves(CLAIM, "bound", f, g, d, s, p)
def bound(proof: ClaimProof) -> None:
    proof.using(lemma_4())
