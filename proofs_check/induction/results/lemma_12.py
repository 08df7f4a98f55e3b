"""Lemma 12: the class of low degree, and the queries that it forces. The learner's letters are those of learners.py."""

from collections.abc import Iterator

from learner.paper import lower_bounds
from proofs_check.induction.definitions import degree, entry, is_index, is_point, over, power, sparsity, two_to
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.analysis import powers_fall
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.learners import distance, each_answer_is_one_bit, lists_a_family, yao
from proofs_check.induction.library.numbers import halves_undo_doublings, power_is_probability, two_to_is_a_power
from proofs_check.induction.library.sets import apart, counting_up_to_a_place, ones_before, sets_differ_in_a_member
from proofs_check.induction.library.subsets import (
    choices_outgrow_a_power,
    subset_number,
    subsets_are_numbered,
    subsets_by_pascal,
)
from proofs_check.induction.notation import (
    HALF,
    ONE,
    T,
    a,
    b,
    constant,
    d,
    f,
    g,
    i,
    j,
    k,
    n,
    node,
    r,
    real,
    s,
    t,
    when,
    y,
)
from proofs_check.induction.programs import At, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_01 import different_polynomials_are_far
from proofs_check.induction.script import Hint, Proof, algebra, defined, lemma, unfold
from specs.kernel.programs.words import subsets
from specs.kernel.terms import Term, implies
from specs.paper.lemma_12 import CLAIM

MONOMIALS = subsets(n, d)
SIZE = subsets(MONOMIALS, s)
LEARNER = {"strategies": g, "chances": T, "sparsity": s, "budget": k, "epsilon": y, "delta": r}


@proves(CLAIM, "distance", f, g, d)
def least_distance(proof: ClaimProof) -> None:
    proof.using(different_polynomials_are_far(), unfold(power(2, 0)), unfold(power(HALF, 0)))


@defined("Poly", on=n)
def with_coefficients(a: Term, i: Term, n: Term, d: Term) -> Term:
    """The bits of a from place i on say which monomials of size d or less it has."""
    without, having = with_coefficients(a, i, n - 1, d), with_coefficients(a, i + subsets(n - 1, d), n - 1, d - 1)
    return when(n > 0, node(without, having), constant((d >= 0) & entry(a, i)))


@lemma
def coefficients_are_kept(proof: Proof) -> None:
    one, other = with_coefficients(a, i, n, d), with_coefficients(b, i, n, d)
    differ = is_index(j - i, MONOMIALS) & (entry(a, j) != entry(b, j))
    proof.assume(is_point(a, t), n >= 0, i >= 0)
    proof.show(
        over(one, n),
        degree(one) <= when(d >= 0, d, -1),
        sparsity(one) == ones_before(a, i + MONOMIALS) - ones_before(a, i),
        implies(differ, one != other),
    )
    hypothesis = proof.induct(n)
    proof.using(subsets_by_pascal(k=d))
    proof.case("a constant", n == 0, counting_up_to_a_place(j=i, n=t))
    later = hypothesis(i=i + subsets(n - 1, d), n=n - 1, d=d - 1)
    proof.otherwise("two halves", hypothesis(n=n - 1), later, subsets_by_pascal(n=n - 1, k=d))


def target(i: Term) -> Term:
    return with_coefficients(subset_number(i, MONOMIALS, s), 0, n, d)


@lemma
def targets_are_far_apart(proof: Proof) -> None:
    one, other = subset_number(i, MONOMIALS, s), subset_number(j, MONOMIALS, s)
    proof.assume(n >= 0, d >= -1, implies(d >= 0, power(HALF, d) > 2 * y), is_index(j, SIZE))
    is_far = implies((j < i) & (i < SIZE), distance(target(i), target(j)) > 2 * y)
    proof.show(over(target(j), n), degree(target(j)) <= d, sparsity(target(j)) <= s, is_far)
    proof.using(subsets_by_pascal(k=d), *(subsets_are_numbered(i=each, n=MONOMIALS, k=s) for each in (i, j)))
    proof.using(*(counting_up_to_a_place(a=other, j=place, n=MONOMIALS) for place in (0, MONOMIALS)))
    proof.using(*(coefficients_are_kept(a=x, b=other, i=0, j=apart(one, other), t=MONOMIALS) for x in (one, other)))
    proof.using(sets_differ_in_a_member(a=one, b=other, n=MONOMIALS))
    proof.using(different_polynomials_are_far(f=target(i), g=target(j)))


@defined("Poly", on=j)
def low_degree(j: Term, n: Term, d: Term, s: Term) -> Term:
    return when(j > 0, node(target(j - 1), low_degree(j - 1, n, d, s)), constant(False))


@lemma
def low_degree_is_a_family(proof: Proof) -> None:
    proof.assume(n >= 0, d >= -1, implies(d >= 0, power(HALF, d) > 2 * y))
    lists_a_family(proof, low_degree(j, n, d, s), target(i), SIZE, d)
    proof.using(targets_are_far_apart(j=j - 1))


@lemma
def visible_degree_is_the_largest(proof: Proof) -> None:
    largest = code(lower_bounds.largest_visible_degree, y)
    share, doubled = power(HALF, largest), real(two_to(largest))
    proof.assume(y > 0, y < 1)
    proof.show(largest >= 0, share > y, share <= 2 * y)
    proof.using(*spelled_out(largest), algebra(y > 0, y < 1, show=ONE / y > 1), unfold(two_to(largest + 1)))
    proof.using(two_to_is_a_power(k=largest), halves_undo_doublings(k=largest))
    known = (y > 0, doubled == power(2, largest), power(2, largest) * share == 1)
    proof.using(algebra(*known, doubled < ONE / y, ONE / y <= 2 * doubled, show=(share > y) & (share <= 2 * y)))


@proves_program(lower_bounds.hard_degree, **LEARNER)
def counting(proof: ProgramProof) -> None:
    largest = code(lower_bounds.largest_visible_degree, y)

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield visible_degree_is_the_largest()
        yield subsets_by_pascal(k=at.event("return").result)

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        chosen = at.event("return").result
        size = subsets(subsets(n, chosen), s)
        yield from (powers_fall(p=HALF, i=chosen, k=largest - 1), unfold(power(HALF, largest)))
        yield from spelled_out(code(lower_bounds.low_degree_count, n, s, chosen), but=(chosen,))
        yield from (subsets_by_pascal(n=subsets(n, chosen), k=s), low_degree_is_a_family(j=size, d=chosen))
        yield from yao(low_degree(size, n, chosen, s), two_to(k), each_answer_is_one_bit, d=chosen)


@lemma
def subsets_outgrow_a_power(proof: Proof) -> None:
    proof.assume(k >= 0, y >= 0, y * real(k) <= real(n))
    proof.show(real(subsets(n, k)) >= power(y, k), power(y, k) >= 0)
    proof.using(subsets_by_pascal(), choices_outgrow_a_power(), power_is_probability(r=y))


@proves_program(lower_bounds.low_degree_count, sparsity=s, degree=d)
def size(proof: ProgramProof) -> None:
    ratio = real(n) / real(d)
    share = power(ratio, d) / real(s)

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield subsets_by_pascal(k=d)

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        for each, top, bottom in (ratio, real(n), real(d)), (share, power(ratio, d), real(s)):
            yield algebra(top >= 0, bottom >= 1, show=(each >= 0) & (each * bottom == top))
        yield from (subsets_outgrow_a_power(y=ratio, k=d), subsets_outgrow_a_power(y=share, n=MONOMIALS, k=s))
