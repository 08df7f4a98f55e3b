"""Lemma 10's invariant: the monomials of f(a∗x) are monomials of f. And why the loop may end at X = 0."""

from proofs_check.induction.definitions import restricted
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.monomials import nonzero_has_a_monomial, some_monomial
from proofs_check.induction.library.points import lower_is_lighter
from proofs_check.induction.library.polynomials import zero_is_unique
from proofs_check.induction.notation import a, f, m, n
from proofs_check.induction.results.lemma_06 import projection_is_polynomial, projection_keeps_untouched_monomials
from specs.paper.lemma_10 import CLAIM


@proves(CLAIM, "invariant", f, a, m)
def invariant(proof: ClaimProof) -> None:
    proof.using(projection_keeps_untouched_monomials())


@proves(CLAIM, "end", f, a)
def end(proof: ClaimProof) -> None:
    """f(a∗x) has a monomial. It lies below a and is no smaller, so it is a."""
    projected, (nothing_smaller,) = restricted(f, a, n), proof.quantifiers()
    m = some_monomial(projected)
    proof.using(nonzero_has_a_monomial(f=projected), zero_is_unique(f=projected), projection_is_polynomial)
    proof.using(projection_keeps_untouched_monomials(m=m), lower_is_lighter(b=m), *nothing_smaller.at(m))
