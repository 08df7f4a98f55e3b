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
    probability,
    restricted,
    truncated,
    two_to,
    value,
    zero,
)
from proofs_check.induction.library.numbers import scaling_distributes
from proofs_check.induction.library.polynomials import sum_is_polynomial, value_of_sum, zero_is_zero, zero_vanishes
from proofs_check.induction.notation import (
    EMPTY,
    L,
    a,
    f,
    f0,
    f1,
    first,
    has_bits,
    i,
    j,
    k,
    m,
    n,
    p,
    prefix,
    q,
    rest,
    when,
    x,
)
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.rules import Theorem
from specs.kernel.terms import Operand, Term


@defined("Point", on=n)
def point_number(i: Term, n: Term) -> Term:
    """The point whose xj is bit j of i."""
    return when(n > 0, prefix(i % 2 == 1, point_number(i // 2, n - 1)), EMPTY)


@defined("Real", on=a)
def mass(a: Term, p: Term) -> Term:
    """The probability of drawing a: a factor p for each one, and q for each zero."""
    return when(has_bits(a), when(first(a), p, q) * mass(rest(a), p), 1)


@defined("Real", opaque=True)
def share(f: Term, n: Term, p: Term, i: Term) -> Term:
    """The mass of the i-th point of the cube if f is 1 there, and otherwise 0."""
    return when(value(f, point_number(i, n)), mass(point_number(i, n), p), 0)


@defined("Real", on=k)
def summed(f: Term, n: Term, p: Term, k: Term) -> Term:
    """The shares of the first k points."""
    return when(k > 0, summed(f, n, p, k - 1) + share(f, n, p, k - 1), 0)


def _share_spelled_out(f: Term, n: Term, i: Operand) -> list[Theorem]:
    point = point_number(i, n)
    return [unfold(call) for call in (share(f, n, p, i), point, value(f, point), mass(point, p))]


@lemma
def even_point_starts_with_zero(proof: Proof) -> None:
    proof.assume(over(f, n), n > 0)
    proof.show(share(f, n, p, 2 * i) == q * share(f0, n - 1, p, i))
    proof.using(*_share_spelled_out(f, n, 2 * i), unfold(share(f0, n - 1, p, i)))


@lemma
def odd_point_starts_with_one(proof: Proof) -> None:
    proof.assume(over(f, n), n > 0)
    proof.show(share(f, n, p, 2 * i + 1) == p * share(add(f0, f1), n - 1, p, i))
    proof.using(*_share_spelled_out(f, n, 2 * i + 1), unfold(share(add(f0, f1), n - 1, p, i)))
    proof.using(value_of_sum(f=f0, g=f1, n=n - 1, a=point_number(i, n - 1)))


@lemma
def sum_splits_by_first_bit(proof: Proof) -> None:
    proof.assume(over(f, n), n > 0, k >= 0)
    proof.show(summed(f, n, p, 2 * k) == q * summed(f0, n - 1, p, k) + p * summed(add(f0, f1), n - 1, p, k))
    hypothesis = proof.induct(k)
    for weight, half in [(q, f0), (p, add(f0, f1))]:
        before, last = summed(half, n - 1, p, k - 1), share(half, n - 1, p, k - 1)
        proof.using(scaling_distributes(r=weight, w=summed(half, n - 1, p, k), y=before, z=last))
    proof.case("no points", k == 0)
    proof.otherwise(
        "two more points, which differ in x0",
        hypothesis(k=k - 1),
        unfold(summed(f, n, p, 2 * k - 1)),
        even_point_starts_with_zero(i=k - 1),
        odd_point_starts_with_one(i=k - 1),
    )


@lemma
def probability_is_a_sum_over_the_cube(proof: Proof) -> None:
    proof.assume(over(f, n))
    proof.show(two_to(n) >= 1, probability(f, n, p) == summed(f, n, p, two_to(n)))
    hypothesis = proof.induct(n)
    proof.case("constants", n == 0, unfold(summed(f, n, p, 0)), *_share_spelled_out(f, n, 0))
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
MEANING_OF = {
    add: value_of_sum,
    derivative: cofactor_is_the_change,
    probability: probability_is_a_sum_over_the_cube,
    restricted: value_of_projection,
    truncated: monomials_of_truncation,
}
