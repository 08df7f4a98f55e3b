"""The invariant of Lemma 14: each round of LearnPoly adds a new monomial of f, and s such rounds find all."""

from proofs_check.induction.definitions import (
    add,
    degree,
    has_monomial,
    is_point,
    ones,
    over,
    restricted,
    sparsity,
    zero,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.meanings import value_of_projection
from proofs_check.induction.library.points import meet_is_greatest_lower_bound
from proofs_check.induction.library.polynomials import monomials_of_sum, sum_is_polynomial, zero_is_zero, zero_vanishes
from proofs_check.induction.notation import EMPTY, a, f, f0, f1, g, g0, g1, m, n, prefix, rest, splits, when
from proofs_check.induction.results.lemma_06 import projection_keeps_untouched_monomials
from proofs_check.induction.script import Proof, defined, lemma
from specs.kernel.terms import Term
from specs.paper.lemma_14 import CLAIM


@lemma
def projection_has_low_degree(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(a, n))
    proof.show(ones(a) >= 0, degree(restricted(f, a, n)) <= ones(a))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), n=n - 1) for half in (f0, f1)))
    proof.using(zero_is_zero, only_zero_has_negative_degree(f=zero(n - 1)))


@defined("Point", on=f)
def surplus(g: Term, f: Term) -> Term:
    """A monomial of g that f lacks, if g is another polynomial and has no fewer."""
    without, having = prefix(False, surplus(g0, f0)), prefix(True, surplus(g1, f1))
    return when(splits(f), when((g0 != f0) & (sparsity(g0) >= sparsity(f0)), without, having), EMPTY)


@lemma
def as_many_means_another_monomial(proof: Proof) -> None:
    m = surplus(g, f)
    proof.assume(over(f, n), over(g, n), g != f, sparsity(g) >= sparsity(f))
    proof.show(is_point(m, n), has_monomial(g, m), ~has_monomial(f, m))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))


@proves(CLAIM, "hit", f, a)
def hit(proof: ClaimProof) -> None:
    """f(a∗x) is not zero, since it is 1 at x = a."""
    proof.using(value_of_projection(x=a), meet_is_greatest_lower_bound(b=a), zero_is_zero, zero_vanishes(f=zero(n)))
    proof.using(projection_has_low_degree())


@proves(CLAIM, "invariant", f, g, a, m)
def invariant(proof: ClaimProof) -> None:
    proof.using(projection_keeps_untouched_monomials(f=add(f, g)), monomials_of_sum(), sum_is_polynomial)
    for is_part in proof.quantifiers():  # the negative control drops this premise
        proof.using(*is_part.at(m))


@proves(CLAIM, "complete", f, g)
def complete(proof: ClaimProof) -> None:
    (is_part,) = proof.quantifiers()
    proof.using(as_many_means_another_monomial(), *is_part.at(surplus(g, f)))
