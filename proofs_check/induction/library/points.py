"""Points: their entries, and their order."""

from proofs_check.induction.definitions import below, entry, flipped, is_index, is_point, meet, ones
from proofs_check.induction.notation import a, b, i, j, m, n, rest
from proofs_check.induction.script import Proof, lemma
from specs.kernel.terms import implies


@lemma
def meet_is_point(proof: Proof) -> None:
    proof.assume(is_point(a, n))
    proof.show(is_point(meet(a, b), n))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@lemma
def meet_is_greatest_lower_bound(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n))
    proof.show(meet(a, b) == meet(b, a), below(meet(a, b), a), below(a, a))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@lemma
def meet_loses_only_zeros(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n))
    proof.show(ones(a) - ones(meet(a, b)) <= n - ones(b))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@lemma
def lower_is_lighter(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_point(b, n), below(b, a))
    proof.show((b == a) | (ones(b) < ones(a)))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), b=rest(b), n=n - 1))


@lemma
def flip_changes_one_entry(proof: Proof) -> None:
    proof.assume(is_point(a, n), is_index(j, n))
    proof.show(is_point(flipped(a, j), n), implies(i >= 0, entry(flipped(a, j), i) == entry(a, i) ^ (i == j)))
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), j=j - 1, i=i - 1, n=n - 1))


@lemma
def below_both(proof: Proof) -> None:
    proof.assume(is_point(m, n), is_point(a, n), is_point(b, n))
    proof.show(below(m, meet(a, b)) == below(m, a) & below(m, b))
    hypothesis = proof.induct(m)
    proof.using(hypothesis(m=rest(m), a=rest(a), b=rest(b), n=n - 1))
