"""The default learner's certified step: a one of g with only zeros just below it is a monomial of g."""

from proofs_check.induction.definitions import (
    add,
    below,
    floor_log,
    is_point,
    meet,
    monomial,
    ones,
    over,
    restricted,
    sparsity,
    value,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.meanings import value_of_projection
from proofs_check.induction.library.monomials import monomial_is_polynomial, monomials_of_monomial, value_of_monomial
from proofs_check.induction.library.points import (
    lower_is_lighter,
    meet_is_greatest_lower_bound,
    meet_is_point,
    meet_loses_only_zeros,
)
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sparsity_of_sum,
    sum_is_polynomial,
    value_of_sum,
)
from proofs_check.induction.notation import a, g, n, t
from proofs_check.induction.results.lemma_02 import heavy_point, lemma_2
from proofs_check.induction.results.lemma_06 import projection_is_polynomial
from proofs_check.induction.script import Proof, lemma
from specs.adaptive.certified_step import CLAIM
from specs.kernel.terms import Term


def excess(g: Term, a: Term) -> Term:
    """g(a∗x) + a, which is zero exactly if a is the only monomial of g below a."""
    return add(restricted(g, a, n), monomial(a, n))


def lower_one(g: Term, a: Term) -> Term:
    return meet(a, heavy_point(excess(g, a), n))


@lemma
def another_one_lies_just_below(proof: Proof) -> None:
    """The excess has at most t + 1 monomials and is 0 at a. Below a it equals g, so Lemma 2 finds a one of g."""
    projected, single, heavy, b = restricted(g, a, n), monomial(a, n), heavy_point(excess(g, a), n), lower_one(g, a)
    proof.assume(over(g, n), is_point(a, n), sparsity(g) <= t, value(g, a), projected != single)
    proof.show(is_point(b, n), below(b, a), value(g, b), ones(b) < ones(a), ones(a) - ones(b) <= floor_log(t + 1))
    proof.using(
        only_equals_cancel(f=projected, g=single),
        sparsity_of_sum(f=projected, g=single),
        lemma_2(f=excess(g, a), s=t + 1),
        value_of_sum(f=projected, g=single, a=heavy),
        value_of_projection(f=g, x=heavy),
        value_of_monomial(m=a, a=heavy),
        meet_is_point(b=heavy),
        meet_is_greatest_lower_bound(b=heavy),
        meet_loses_only_zeros(b=heavy),
        lower_is_lighter(b=b),
        projection_is_polynomial,
        monomial_is_polynomial,
        sum_is_polynomial,
    )


@proves(CLAIM, "minimal", g, t, a)
def minimal(proof: ClaimProof) -> None:
    nearby, only_monomial = proof.quantifiers()
    proof.using(another_one_lies_just_below(), *nearby.at(lower_one(g, a)))
    proof.using(monomials_of_monomial(m=a, b=only_monomial.witness))
