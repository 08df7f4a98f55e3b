"""Sums, the zero polynomial, and the monomials of a polynomial."""

from proofs_check.induction.definitions import add, has_monomial, is_zero, over, restricted, sparsity, top, value, zero
from proofs_check.induction.notation import a, f, f0, f1, g, g0, g1, halves, m, n, rest, u, v
from proofs_check.induction.script import Proof, lemma


@lemma
def sparsity_is_natural(proof: Proof) -> None:
    proof.show(sparsity(f) >= 0, pattern=sparsity(f))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0), hypothesis(f=f1))


@lemma
def sum_is_polynomial(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(over(add(f, g), n), pattern=over(add(f, g), n))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))


@lemma
def sparsity_of_sum(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(sparsity(add(f, g)) <= sparsity(f) + sparsity(g))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))


@lemma
def value_of_sum(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(value(add(f, g), a) == value(f, a) ^ value(g, a))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1, a=rest(a)), hypothesis(f=f1, g=g1, n=n - 1, a=rest(a)))


@lemma
def monomials_of_sum(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(has_monomial(add(f, g), m) == has_monomial(f, m) ^ has_monomial(g, m))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1, m=rest(m)), hypothesis(f=f1, g=g1, n=n - 1, m=rest(m)))


@lemma
def only_equals_cancel(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(is_zero(add(f, g)) == (f == g))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1), sparsity_is_natural)


@lemma
def zero_is_neutral(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), is_zero(f))
    proof.show(add(f, g) == g, add(g, f) == g)
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1), sparsity_is_natural)


@lemma
def sums_regroup(proof: Proof) -> None:
    (u0, u1), (v0, v1) = halves(u), halves(v)
    proof.assume(over(f, n), over(g, n), over(u, n), over(v, n))
    proof.show(add(add(f, g), add(u, v)) == add(add(f, u), add(g, v)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, u=u0, v=v0, n=n - 1), hypothesis(f=f1, g=g1, u=u1, v=v1, n=n - 1))


@lemma
def zero_is_zero(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(over(zero(n), n), is_zero(zero(n)), pattern=zero(n))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(n=n - 1))


@lemma
def zero_is_unique(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(is_zero(f) == (f == zero(n)))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1), sparsity_is_natural)


@lemma
def zero_vanishes(proof: Proof) -> None:
    proof.assume(is_zero(f))
    proof.show(~value(f, a), pattern=value(f, a))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, a=rest(a)), hypothesis(f=f1, a=rest(a)), sparsity_is_natural)


@lemma
def zero_has_no_monomial(proof: Proof) -> None:
    proof.assume(is_zero(f))
    proof.show(~has_monomial(f, m), pattern=has_monomial(f, m))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, m=rest(m)), hypothesis(f=f1, m=rest(m)), sparsity_is_natural)


@lemma
def sums_associate(proof: Proof) -> None:
    u0, u1 = halves(u)
    proof.assume(over(f, n), over(g, n), over(u, n))
    proof.show(add(f, add(g, u)) == add(add(f, g), u))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, u=u0, n=n - 1), hypothesis(f=f1, g=g1, u=u1, n=n - 1))


@lemma
def top_restricts_nothing(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(restricted(f, top(n), n) == f)
    hypothesis = proof.induct(n)
    proof.using(hypothesis(f=f0, n=n - 1), hypothesis(f=f1, n=n - 1))


@lemma
def sums_commute(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n))
    proof.show(add(f, g) == add(g, f))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, g=g0, n=n - 1), hypothesis(f=f1, g=g1, n=n - 1))
