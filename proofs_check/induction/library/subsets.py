"""The subsets of n things that have at most k members: how many there are, and a numbering of them."""

from proofs_check.induction.definitions import choose, is_index, is_point, ones, power
from proofs_check.induction.notation import EMPTY, i, j, k, n, prefix, real, when, y
from proofs_check.induction.script import Proof, algebra, defined, lemma, unfold
from specs.kernel.programs.words import subsets
from specs.kernel.terms import Term, implies


@lemma
def choices_are_natural(proof: Proof) -> None:
    proof.show(choose(n, k) >= 0, implies(k < 0, choose(n, k) == 0), implies(k == 0, choose(n, k) == 1))
    hypothesis = proof.induct(n)
    proof.using(unfold(choose(n, k)), hypothesis(n=n - 1), hypothesis(n=n - 1, k=k - 1))


@lemma
def subsets_by_pascal(proof: Proof) -> None:
    count, without, having = subsets(n, k), subsets(n - 1, k), subsets(n - 1, k - 1)
    proof.show(count == when(n > 0, without + having, when(k >= 0, 1, 0)))
    proof.show(proof.conclusion, count >= choose(n, k), when(k >= 0, count >= 1, count == 0))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1), choices_are_natural(), choices_are_natural(n=n - 1, k=k - 1))
    proof.using(*map(unfold, (count, without, having, subsets(n - 1, k - 2), choose(n, k))))


@lemma
def subsets_include_two_sizes(proof: Proof) -> None:
    proof.assume(n >= 0, j >= 0, j <= k)
    proof.show(choose(n + 1, j) <= subsets(n, k))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1), unfold(subsets(n, k)), unfold(choose(n + 1, j)))
    proof.using(subsets_by_pascal(k=k - 1), choices_are_natural())


@lemma
def choosing_a_chair(proof: Proof) -> None:
    """A committee of k with its chair is counted in two ways."""
    ways, without, having, both = map(
        real, (choose(n, k), choose(n - 1, k), choose(n - 1, k - 1), choose(n - 2, k - 2))
    )
    size, total, one = real(k), real(n), real(choose(n - 2, k - 1))
    proof.assume(n >= 1)
    proof.show(size * ways == total * having)
    hypothesis = proof.induct(n)
    proof.using(unfold(choose(n, k)), unfold(choose(n - 1, k - 1)))
    proof.case("one candidate", n == 1, unfold(choose(n - 1, k)))
    known = (size * without == (total - 1) * one, (size - 1) * having == (total - 1) * both)
    proof.otherwise(
        "Pascal's rule",
        hypothesis(n=n - 1),
        hypothesis(n=n - 1, k=k - 1),
        algebra(*known, ways == without + having, having == one + both, show=proof.conclusion),
    )


@lemma
def choices_outgrow_a_power(proof: Proof) -> None:
    """C(n, k) ≥ (n/k)^k."""
    ways, fewer, lower = real(choose(n, k)), real(choose(n - 1, k - 1)), power(y, k - 1)
    proof.assume(k >= 0, y >= 1, y * real(k) <= real(n))
    proof.show(ways >= power(y, k), power(y, k) >= 1)
    hypothesis = proof.induct(k)
    proof.using(unfold(power(y, k)))
    proof.case("nothing to choose", k == 0, choices_are_natural())
    fits = (y >= 1, real(k) >= 1, y * real(k) <= real(n))
    proof.otherwise(
        "the first factor is the least",
        hypothesis(n=n - 1, k=k - 1),
        choosing_a_chair(),
        algebra(*fits, show=(real(n) >= 1) & (y * (real(k) - 1) <= real(n) - 1)),
        algebra(
            *fits,
            real(k) * ways == real(n) * fewer,
            fewer >= lower,
            lower >= 1,
            show=(ways >= y * lower) & (y * lower >= 1),
        ),
    )


@defined("Point", on=n)
def subset_number(i: Term, n: Term, k: Term) -> Term:
    """Those without the first thing come first."""
    without = subsets(n - 1, k)
    earlier, later = subset_number(i, n - 1, k), subset_number(i - without, n - 1, k - 1)
    return when(n > 0, when(i < without, prefix(False, earlier), prefix(True, later)), EMPTY)


@lemma
def subsets_are_numbered(proof: Proof) -> None:
    one, other, without = subset_number(i, n, k), subset_number(j, n, k), subsets(n - 1, k)
    proof.assume(n >= 0, is_index(i, subsets(n, k)))
    proof.show(is_point(one, n), ones(one) <= k, implies(is_index(j, i), one != other))
    hypothesis = proof.induct(n)
    proof.using(subsets_by_pascal(), hypothesis(n=n - 1), hypothesis(i=i - without, j=j - without, n=n - 1, k=k - 1))
