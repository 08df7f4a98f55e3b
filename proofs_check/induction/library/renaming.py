"""A polynomial whose variables are replaced by others: hashing it, and undoing that."""

from proofs_check.induction.definitions import (
    bucket_of,
    degree,
    entry,
    holds,
    is_index,
    is_point,
    one,
    over,
    renamed,
    sparsity,
    spread,
    times,
    value,
    zero,
)
from proofs_check.induction.library.degrees import degree_of_sum, only_zero_has_negative_degree
from proofs_check.induction.library.polynomials import (
    sparsity_is_natural,
    sparsity_of_sum,
    sum_is_polynomial,
    value_of_sum,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.notation import a, f, f0, f1, i, j, k, n, phi, rest
from proofs_check.induction.script import Proof, lemma
from specs.kernel.terms import implies


@lemma
def one_is_one(proof: Proof) -> None:
    proof.assume(n >= 0)
    proof.show(over(one(n), n), sparsity(one(n)) == 1, degree(one(n)) == 0, value(one(n), a))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(a=rest(a), n=n - 1), zero_is_zero, zero_vanishes, only_zero_has_negative_degree)


@lemma
def product_with_a_variable(proof: Proof) -> None:
    product = times(f, j, n)
    proof.assume(over(f, n))
    proof.show(over(product, n), sparsity(product) <= sparsity(f), degree(product) <= degree(f) + 1)
    hypothesis = proof.induct(n)
    halves = {"f": f0, "g": f1, "n": n - 1}
    proof.using(hypothesis(f=f0, j=j - 1, n=n - 1), hypothesis(f=f1, j=j - 1, n=n - 1))
    proof.using(sparsity_of_sum(**halves), degree_of_sum(**halves), sum_is_polynomial(**halves))
    proof.using(zero_is_zero, only_zero_has_negative_degree, sparsity_is_natural)


@lemma
def value_of_product(proof: Proof) -> None:
    proof.assume(over(f, n), is_point(a, n))
    proof.show(value(times(f, j, n), a) == holds(a, j) & value(f, a))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), j=j - 1, n=n - 1) for half in (f0, f1)))
    proof.using(value_of_sum(f=f0, g=f1, a=rest(a), n=n - 1), zero_is_zero, zero_vanishes(f=zero(n - 1), a=rest(a)))


@lemma
def renaming_stays_in_the_class(proof: Proof) -> None:
    image, without, cofactor = renamed(f, phi, i, k), renamed(f0, phi, i + 1, k), renamed(f1, phi, i + 1, k)
    proof.assume(k >= 0)
    proof.show(over(image, k), sparsity(image) <= sparsity(f), degree(image) <= degree(f))
    hypothesis = proof.induct(f)
    terms = {"f": without, "g": times(cofactor, bucket_of(phi, i), k), "n": k}
    proof.using(
        hypothesis(f=f0, i=i + 1),
        hypothesis(f=f1, i=i + 1),
        product_with_a_variable(f=cofactor, j=bucket_of(phi, i), n=k),
    )
    proof.using(sparsity_of_sum(**terms), degree_of_sum(**terms), sum_is_polynomial(**terms))
    proof.using(one_is_one(n=k), zero_is_zero, only_zero_has_negative_degree, sparsity_is_natural)


@lemma
def value_of_renaming(proof: Proof) -> None:
    """So the definition does give F(y) = f(y_φ(0), …, y_φ(n−1))."""
    without, cofactor = renamed(f0, phi, i + 1, k), renamed(f1, phi, i + 1, k)
    proof.assume(over(f, n), is_point(a, k), k >= 0)
    proof.show(value(renamed(f, phi, i, k), a) == value(f, spread(a, phi, i, n)))
    hypothesis = proof.induct(f)
    times_xi = {"f": cofactor, "j": bucket_of(phi, i), "n": k}
    for half in (f0, f1):
        proof.using(hypothesis(f=half, i=i + 1, n=n - 1), renaming_stays_in_the_class(f=half, i=i + 1))
    proof.using(product_with_a_variable(**times_xi), value_of_product(**times_xi))
    proof.using(value_of_sum(f=without, g=times(cofactor, bucket_of(phi, i), k), n=k))
    proof.using(one_is_one(n=k), zero_is_zero, zero_vanishes(f=zero(k)))


@lemma
def entries_of_spread(proof: Proof) -> None:
    point = spread(a, phi, i, n)
    proof.assume(n >= 0)
    proof.show(is_point(point, n), implies(is_index(j, n), entry(point, j) == holds(a, bucket_of(phi, i + j))))
    hypothesis = proof.induct(n)
    proof.using(hypothesis(i=i + 1, j=j - 1, n=n - 1))
