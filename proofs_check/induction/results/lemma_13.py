"""Lemma 13: the needles, and the queries that they force. A needle's setting has t variables, and a gives its zeros."""

from collections.abc import Iterator

from learner.paper import lower_bounds
from proofs_check.induction.definitions import (
    add,
    choose,
    degree,
    floor_log,
    is_index,
    is_point,
    one,
    ones,
    over,
    power,
    sparsity,
    two_to,
    value,
    zero,
)
from proofs_check.induction.library.analysis import ln_of_quotient, powers_fall, sign_of_ln
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.degrees import degree_of_sum, only_zero_has_negative_degree
from proofs_check.induction.library.digits import two_to_outgrows
from proofs_check.induction.library.entropy import half_of_gibbs, many_choices_at_the_mode
from proofs_check.induction.library.learners import (
    distance,
    each_query_finds_one_needle,
    lists_a_family,
    ones_at,
    shared_point,
    yao,
)
from proofs_check.induction.library.numbers import logarithm_brackets
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sum_is_polynomial,
    zero_is_zero,
    zero_vanishes,
)
from proofs_check.induction.library.renaming import one_is_one
from proofs_check.induction.library.sets import size_is_natural
from proofs_check.induction.library.subsets import (
    subset_number,
    subsets_are_numbered,
    subsets_by_pascal,
    subsets_include_two_sizes,
)
from proofs_check.induction.notation import (
    HALF,
    L,
    a,
    b,
    constant,
    first,
    floor,
    halves,
    has_bits,
    i,
    j,
    k,
    ln,
    n,
    node,
    real,
    rest,
    s,
    t,
    w,
    when,
    x,
    y,
    z,
)
from proofs_check.induction.programs import At, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_01 import lemma_1
from proofs_check.induction.results.lemma_12 import LEARNER, visible_degree_is_the_largest
from proofs_check.induction.script import Hint, Proof, algebra, defined, lemma, unfold
from specs.kernel.programs.words import ln_below, subsets
from specs.kernel.terms import Term, implies

SIZE = subsets(t, floor_log(s))


@defined("Poly", on=a)
def needle(a: Term, n: Term) -> Term:
    """A factor 1 + xj where a is 1, and xj where it is 0."""
    others = needle(rest(a), n - 1)
    return when(has_bits(a), node(when(first(a), others, zero(n - 1)), others), one(n))


@lemma
def needle_is_sparse(proof: Proof) -> None:
    f = needle(a, n)
    proof.assume(is_point(a, t), t <= n, ones(a) <= L)
    proof.show(over(f, n), degree(f) == t, t >= 0, sparsity(f) <= two_to(L), two_to(L) >= 1)
    hypothesis = proof.induct(a)
    proof.using(hypothesis(a=rest(a), t=t - 1, n=n - 1, L=when(first(a), L - 1, L)), two_to_outgrows(k=L))
    proof.using(one_is_one(), zero_is_zero(n=n - 1), only_zero_has_negative_degree(f=zero(n - 1)), size_is_natural)


@lemma
def needles_are_disjoint(proof: Proof) -> None:
    """Their monomials of size t are the same, and cancel."""
    f, g = needle(a, n), needle(b, n)
    proof.assume(is_point(a, t), is_point(b, t), t <= n)
    proof.show(degree(add(f, g)) < t, implies(a != b, (f != g) & ~(value(f, x) & value(g, x))))
    hypothesis = proof.induct(a)
    proof.case("no variable", ~has_bits(a), one_is_one(), only_equals_cancel(f=f, g=g), only_zero_has_negative_degree)
    proof.otherwise(
        "the first variable",
        hypothesis(a=rest(a), b=rest(b), x=rest(x), t=t - 1, n=n - 1),
        *(needle_is_sparse(a=rest(each), t=t - 1, n=n - 1, L=ones(rest(each))) for each in (a, b)),
        degree_of_sum(f=halves(f)[0], g=halves(g)[0], n=n - 1),
        zero_is_zero(n=n - 1),
        zero_vanishes(f=zero(n - 1), a=rest(x)),
        only_zero_has_negative_degree(f=zero(n - 1)),
    )


def target(i: Term) -> Term:
    return needle(subset_number(i, t, floor_log(s)), n)


def _assume_visible(proof: Proof) -> None:
    proof.assume(t >= 0, t <= n, s >= 1, power(HALF, t) > y)


@lemma
def needles_are_far_apart(proof: Proof) -> None:
    f, g, log = target(i), target(j), floor_log(s)
    _assume_visible(proof)
    proof.assume(is_index(j, SIZE))
    are_apart = (distance(f, g) > 2 * y) & ~(value(f, x) & value(g, x))
    proof.show(over(g, n), degree(g) <= t, sparsity(g) <= s, implies((j < i) & (i < SIZE), are_apart))
    for each in i, j:
        proof.using(subsets_are_numbered(i=each, n=t, k=log), needle_is_sparse(a=subset_number(each, t, log), L=log))
    proof.using(needles_are_disjoint(a=subset_number(i, t, log), b=subset_number(j, t, log)), logarithm_brackets())
    proof.using(lemma_1(f=add(f, g), d=t - 1), only_equals_cancel(f=f, g=g), sum_is_polynomial(f=f, g=g))
    proof.using(unfold(power(HALF, t)), only_zero_has_negative_degree(f=add(f, g)))


@defined("Poly", on=j)
def needles(j: Term, n: Term, t: Term, s: Term) -> Term:
    return when(j > 0, node(target(j - 1), needles(j - 1, n, t, s)), constant(False))


@lemma
def needles_are_a_family(proof: Proof) -> None:
    family = needles(j, n, t, s)
    _assume_visible(proof)
    lists_a_family(proof, family, target(i), SIZE, t)
    is_later_hit = (i >= j) & (i < SIZE) & value(target(i), x)
    proof.show(proof.conclusion, ones_at(family, x) <= when(is_later_hit, 0, 1))
    proof.using(needles_are_far_apart(j=j - 1))


@proves_program(lower_bounds.needle_width, **LEARNER)
def haystack(proof: ProgramProof) -> None:
    largest = code(lower_bounds.largest_visible_degree, y)
    proof.hints()(lambda at: [visible_degree_is_the_largest()])

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        width = at.event("return").result
        size = subsets(width, floor_log(s))
        family = needles(size, n, width, s)
        yield from (powers_fall(p=HALF, i=width, k=largest), subsets_by_pascal(n=width, k=floor_log(s)))
        yield from spelled_out(code(lower_bounds.needle_count, width, s), but=(width,))
        yield needles_are_a_family(j=size, t=width, x=shared_point(family))
        yield from yao(family, k + 1, each_query_finds_one_needle, d=width)


@lemma
def subsets_have_the_entropy(proof: Proof) -> None:
    """For z zeros among w bits, take the mode of t + 1 trials at the density z/(t + 2)."""
    outcomes, count, mode = real(t + 2), real(subsets(t, L)), floor(z)
    p, ways = z / outcomes, real(choose(t + 1, mode))
    many, whole = outcomes * count, count * outcomes * outcomes / z
    proof.assume(t >= 0, z > 0, z < w, w <= real(t + 1), z < real(L + 1))
    proof.show(whole > 0, z * ln(w / z) + (w - z) * ln(w / (w - z)) <= ln(whole))
    proof.using(algebra(z > 0, z < outcomes, show=(p > 0) & (p < 1) & (outcomes * p == z) & (whole == many / p)))
    proof.using(subsets_include_two_sizes(n=t, j=mode, k=L), many_choices_at_the_mode(y=many, j=mode, k=t + 1, p=p))
    proof.using(algebra(outcomes > 0, ways <= count, show=many >= real(t + 1 + 1) * ways), ln_of_quotient(y=many, z=p))
    for density, part, more in (p, z, real(mode + 1)), (1 - p, w - z, real(t + 1 - mode)):
        proof.using(half_of_gibbs(p=density, z=part), sign_of_ln(y=density))
        proof.using(algebra(ln(density) <= 0, part <= more, show=more * ln(density) <= part * ln(density)))


@proves_program(lower_bounds.needle_count, width=t, sparsity=s, bits=w, zeros=z)
def entropy(proof: ProgramProof) -> None:
    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (
            subsets_have_the_entropy(L=floor_log(s)),
            algebra(z > 0, z < w, show=(w / z > 0) & (w / (w - z) > 0)),
        )

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        assert at.goal
        yield from spelled_out(at.goal.conclusion)
        for part in z, w - z:
            rounded, exact = ln_below(w / part), ln(w / part)
            yield algebra(part > 0, rounded <= exact, show=part * rounded <= part * exact)
