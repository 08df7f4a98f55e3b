"""Some words are defined by a recursion that suits induction. These lemmas show that they mean the usual thing."""

from proofs_check.induction.definitions import (
    add,
    derivative,
    flipped,
    has_monomial,
    is_point,
    meet,
    ones,
    over,
    point_number,
    probability,
    restricted,
    truncated,
    two_to,
    value,
    zero,
)
from proofs_check.induction.library.polynomials import sum_is_polynomial, value_of_sum, zero_is_zero, zero_vanishes
from proofs_check.induction.notation import L, a, f, f0, f1, first, has_bits, j, k, m, n, p, q, rest, when, x
from proofs_check.induction.script import Proof, defined, lemma, unfold
from proofs_check.induction.terms import Term


@defined("Real", on=a)
def mass(a: Term, p: Term) -> Term:
    """The probability of drawing a: a factor p for each one, and q for each zero."""
    return when(has_bits(a), when(first(a), p, q) * mass(rest(a), p), 1)


@defined("Real", on=k)
def summed(f: Term, n: Term, p: Term, k: Term) -> Term:
    """The mass of those among the first k points of the cube at which f is 1."""
    last = point_number(k - 1, n)
    return when(k > 0, summed(f, n, p, k - 1) + when(value(f, last), mass(last, p), 0), 0)


@lemma
def sum_splits_by_first_bit(proof: Proof) -> None:
    even, odd, tail = point_number(2 * k - 2, n), point_number(2 * k - 1, n), point_number(k - 1, n - 1)
    proof.assume(over(f, n), n > 0, k >= 0)
    proof.show(summed(f, n, p, 2 * k) == q * summed(f0, n - 1, p, k) + p * summed(add(f0, f1), n - 1, p, k))
    hypothesis = proof.induct(k)
    proof.case("no points", k == 0)
    proof.otherwise(
        "two more points, which differ in x0",
        hypothesis(k=k - 1),
        unfold(summed(f, n, p, 2 * k - 1)),
        *(unfold(call) for point in (even, odd) for call in (point, value(f, point), mass(point, p))),
        value_of_sum(f=f0, g=f1, n=n - 1, a=tail),
    )


@lemma
def probability_is_a_sum_over_the_cube(proof: Proof) -> None:
    only = point_number(0, n)
    proof.assume(over(f, n))
    proof.show(two_to(n) >= 1, probability(f, n, p) == summed(f, n, p, two_to(n)))
    hypothesis = proof.induct(n)
    proof.case("constants", n == 0, *map(unfold, [summed(f, n, p, 0), only, value(f, only), mass(only, p)]))
    proof.otherwise(
        "condition on x0",
        hypothesis(f=f0, n=n - 1),
        hypothesis(f=add(f0, f1), n=n - 1),
        sum_splits_by_first_bit(k=two_to(n - 1)),
        sum_is_polynomial,
    )


@lemma
def value_of_projection(proof: Proof) -> None:
    """So the definition of restricted(f, a) does give the polynomial f(a∗x)."""
    proof.assume(over(f, n), is_point(a, n))
    proof.show(value(restricted(f, a, n), x) == value(f, meet(a, x)))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), x=rest(x), n=n - 1) for half in (f0, f1)))
    proof.using(zero_is_zero, zero_vanishes(f=zero(n - 1), a=rest(x)))


@lemma
def cofactor_is_the_change(proof: Proof) -> None:
    """The cofactor of xj is 1 exactly where flipping xj changes f."""
    proof.assume(over(f, n), is_point(a, n))
    proof.show(value(derivative(f, j, n), a) == (value(f, a) != value(f, flipped(a, j))))
    hypothesis = proof.induct(n)
    proof.case("a constant", n == 0)
    proof.case("j is the first variable", j <= 0, zero_is_zero, zero_vanishes(f=zero(n - 1), a=rest(a)))
    proof.otherwise("j comes later", *(hypothesis(f=half, a=rest(a), j=j - 1, n=n - 1) for half in (f0, f1)))


@lemma
def monomials_of_truncation(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(m, n))
    proof.show(ones(m) >= 0, has_monomial(truncated(f, L), m) == has_monomial(f, m) & (ones(m) <= L))
    hypothesis = proof.induct(f)
    proof.using(hypothesis(f=f0, m=rest(m), n=n - 1), hypothesis(f=f1, m=rest(m), n=n - 1, L=L - 1))


# A claim that uses one of these words is passed only together with its lemma.
MEANINGS = {
    add: value_of_sum,
    derivative: cofactor_is_the_change,
    probability: probability_is_a_sum_over_the_cube,
    restricted: value_of_projection,
    truncated: monomials_of_truncation,
}
