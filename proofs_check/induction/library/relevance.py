"""The variables that a polynomial mentions decide its value."""

from proofs_check.induction.definitions import entry, is_index, is_point, mentions, over, value
from proofs_check.induction.library.polynomials import zero_vanishes
from proofs_check.induction.notation import a, b, f, f0, f1, n, rest, splits, when
from proofs_check.induction.script import Proof, defined, lemma
from specs.kernel.terms import Term


@defined("Int", on=f)
def culprit(f: Term, a: Term, b: Term) -> Term:
    """A variable of f on which a and b differ, if f does."""
    differs0, differs1 = (value(half, rest(a)) != value(half, rest(b)) for half in (f0, f1))
    later0, later1 = (1 + culprit(half, rest(a), rest(b)) for half in (f0, f1))
    return when(splits(f), when(differs0, later0, when(differs1, later1, 0)), 0)


@lemma
def only_relevant_variables_matter(proof: Proof) -> None:
    j = culprit(f, a, b)
    proof.assume(over(f, n), is_point(a, n), is_point(b, n), value(f, a) != value(f, b))
    proof.show(is_index(j, n), mentions(f, j), entry(a, j) != entry(b, j))
    hypothesis = proof.induct(f)
    proof.using(*(hypothesis(f=half, a=rest(a), b=rest(b), n=n - 1) for half in (f0, f1)))
    proof.using(zero_vanishes(f=f1, a=rest(a)))
