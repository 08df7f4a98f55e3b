"""Lemma 8: xj is relevant exactly if a monomial has it, and a smallest monomial of its cofactor shows so."""

from collections.abc import Iterator

from learner import paper
from proofs_check.induction.definitions import derivative, entry, is_point, is_zero, mentions, ones, over, value
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.kernel.sets_and_maps import smallest
from proofs_check.induction.kernel.terms import implies
from proofs_check.induction.library.meanings import cofactor_is_the_change
from proofs_check.induction.library.monomials import minimal_monomial_is_a_one, other_satisfied
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_zero, zero_vanishes
from proofs_check.induction.library.sets import adding_a_new_member_flips_it, unit_has_one_member
from proofs_check.induction.library.variables import relevant_are_those_mentioned
from proofs_check.induction.notation import a, f, f0, f1, j, n, rest
from proofs_check.induction.programs import At, ProgramProof, proves_program
from proofs_check.induction.script import Hint, Proof, lemma
from specs.paper.lemma_08 import CLAIM


@lemma
def cofactor_is_polynomial(proof: Proof) -> None:
    cofactor = derivative(f, j, n)
    proof.assume(over(f, n))
    proof.show(over(cofactor, n), is_zero(cofactor) == ~mentions(f, j), pattern=cofactor)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, j=j - 1, n=n - 1), hypothesis(f=f1, j=j - 1, n=n - 1))
    proof.using(zero_is_zero, sparsity_is_natural)


@proves(CLAIM, "witness", f, j, a)
def witness(proof: ClaimProof) -> None:
    """No other monomial of the cofactor lies below a smallest one, so the cofactor is 1 there."""
    cofactor, (no_smaller,) = derivative(f, j, n), proof.quantifiers()
    proof.using(minimal_monomial_is_a_one(f=cofactor, m=a), *no_smaller.at(other_satisfied(cofactor, a)))
    proof.using(cofactor_is_the_change(), cofactor_is_polynomial)


@proves(CLAIM, "converse", f, j, a)
def converse(proof: ClaimProof) -> None:
    """If no monomial has xj, its cofactor is zero."""
    proof.using(cofactor_is_the_change(), cofactor_is_polynomial, zero_vanishes)


@lemma
def a_one_is_no_smaller(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(a, n), value(f, a))
    proof.show(~is_zero(f), ones(smallest(f)) <= ones(a))
    hypothesis = proof.induct(f)
    proof.using(*(hypothesis(f=half, a=rest(a), n=n - 1) for half in (f0, f1)), sparsity_is_natural)


@lemma
def smallest_monomial_is_a_one(proof: Proof) -> None:
    proof.assume(over(f, n), ~is_zero(f))
    proof.show(is_point(smallest(f), n), value(f, smallest(f)), implies(entry(smallest(f), j), mentions(f, j)))
    hypothesis = proof.induct(f)
    proof.using(*(hypothesis(f=half, j=j - 1, n=n - 1) for half in (f0, f1)))
    proof.using(a_one_is_no_smaller(f=f0, a=smallest(f1), n=n - 1))


@lemma
def cofactor_lacks_its_variable(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(~mentions(derivative(f, j, n), j))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, j=j - 1, n=n - 1) for half in (f0, f1)), zero_is_zero)


@proves_program(paper.relevance_witness, f=f, variable=j)
def relevance_witness(proof: ProgramProof) -> None:
    """The cofactor is 1 at its smallest monomial, and that is 0 at xj."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        cofactor = derivative(f, j, n)
        low = smallest(cofactor)
        yield from (relevant_are_those_mentioned(), cofactor_is_polynomial(), cofactor_lacks_its_variable())
        yield from (smallest_monomial_is_a_one(f=cofactor), cofactor_is_the_change(a=low))
        yield from (adding_a_new_member_flips_it(a=low), unit_has_one_member(i=j))
