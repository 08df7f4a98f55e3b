"""Lemma 8: xj is relevant exactly if a monomial has it, and a smallest monomial of its cofactor shows so."""

from collections.abc import Iterator

from learner import paper
from proofs_check.induction.definitions import (
    derivative,
    entry,
    has_monomial,
    is_point,
    is_zero,
    mentions,
    over,
    smallest,
    value,
)
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.meanings import cofactor_is_the_change
from proofs_check.induction.library.monomials import (
    minimal_monomial_is_a_one,
    other_satisfied,
    smallest_is_a_monomial,
    smallest_is_least,
)
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    zero_has_no_monomial,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.library.sets import adding_a_new_member_flips_it, unit_has_one_member
from proofs_check.induction.library.variables import relevant_are_those_mentioned
from proofs_check.induction.notation import a, f, f0, f1, j, m, n, rest
from proofs_check.induction.programs import At, ProgramProof, proves_program
from proofs_check.induction.script import Hint, Proof, lemma, symbol
from specs.kernel import rules
from specs.kernel.programs.words import fewest_others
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
def variables_of_a_monomial_occur(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n), has_monomial(f, m), entry(m, j))
    proof.show(mentions(f, j))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, m=rest(m), j=j - 1, n=n - 1) for half in (f0, f1)), zero_has_no_monomial)


@lemma
def fewest_others_are_a_one(proof: Proof) -> None:
    cofactor, chosen = derivative(f, j, n), fewest_others(f, j, n)
    proof.assume(over(f, n), mentions(f, j))
    proof.show(is_point(chosen, n), has_monomial(cofactor, chosen), value(cofactor, chosen))
    proof.using(cofactor_is_polynomial(), smallest_is_a_monomial(f=cofactor))
    proof.using(rules.instantiate(rules.choice(fewest_others), {symbol(m): smallest(cofactor)}))
    proof.using(minimal_monomial_is_a_one(f=cofactor, m=chosen))
    proof.using(smallest_is_least(f=cofactor, m=other_satisfied(cofactor, chosen)))


@lemma
def cofactor_lacks_its_variable(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(~mentions(derivative(f, j, n), j))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, j=j - 1, n=n - 1) for half in (f0, f1)), zero_is_zero)


@proves_program(paper.relevance_witness, f=f, variable=j)
def relevance_witness(proof: ProgramProof) -> None:
    """The cofactor is 1 at a smallest monomial, and that is 0 at xj."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        cofactor = derivative(f, j, n)
        low = fewest_others(f, j, n)
        yield from (relevant_are_those_mentioned(), cofactor_is_polynomial(), cofactor_lacks_its_variable())
        yield from (fewest_others_are_a_one(), variables_of_a_monomial_occur(f=cofactor, m=low))
        yield cofactor_is_the_change(a=low)
        yield from (adding_a_new_member_flips_it(a=low), unit_has_one_member(i=j))
