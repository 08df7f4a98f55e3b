"""Lemma 2: a nonzero polynomial with at most s monomials is 1 at a point with at most ⌊log s⌋ zeros."""

from proofs_check.induction.definitions import add, floor_log, is_point, is_zero, ones, over, sparsity, two_to, value
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.numbers import logarithm_brackets
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    value_of_sum,
    zero_is_unique,
)
from proofs_check.induction.notation import EMPTY, f, f0, f1, k, n, prefix, s, when
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term
from specs.paper.lemma_02 import CLAIM


@defined("Point", on=n)
def heavy_point(f: Term, n: Term) -> Term:
    """Set each variable in turn to 1, unless that would leave the zero polynomial."""
    h = add(f0, f1)
    chosen = when(is_zero(h), prefix(False, heavy_point(f0, n - 1)), prefix(True, heavy_point(h, n - 1)))
    return when(n > 0, chosen, EMPTY)


@lemma
def each_zero_halves_the_sparsity(proof: Proof) -> None:
    a, h = heavy_point(f, n), add(f0, f1)
    proof.assume(over(f, n), ~is_zero(f), k >= 0, sparsity(f) < two_to(k + 1))
    proof.show(is_point(a, n), value(f, a), n - ones(a) <= k)
    hypothesis = proof.induct(n)
    proof.case("a constant", n == 0)
    proof.case(
        "x0 = 1 leaves a nonzero polynomial, with no more monomials",
        ~is_zero(h),
        hypothesis(f=h, n=n - 1),
        sparsity_of_sum(f=f0, g=f1, n=n - 1),
        value_of_sum(f=f0, g=f1, n=n - 1, a=heavy_point(h, n - 1)),
        sum_is_polynomial,
    )
    proof.otherwise(
        "f = (1 + x0)·f0, and f0 has half the monomials",
        hypothesis(f=f0, n=n - 1, k=k - 1),
        only_equals_cancel(f=f0, g=f1, n=n - 1),
        unfold(two_to(k)),
        sparsity_is_natural,
    )


@lemma
def lemma_2(proof: Proof) -> None:
    a = heavy_point(f, n)
    proof.assume(over(f, n), ~is_zero(f), sparsity(f) <= s)
    proof.show(is_point(a, n), value(f, a), n - ones(a) <= floor_log(s))
    proof.using(each_zero_halves_the_sparsity(k=floor_log(s)), logarithm_brackets(), sparsity_is_natural)


@proves(CLAIM, "light-point", f, s)
def light_point(proof: ClaimProof) -> None:
    (some_point,) = proof.quantifiers()
    proof.using(lemma_2(), zero_is_unique(), *some_point.at(heavy_point(f, n)))
