"""The inequalities of the claims that the kernel can prove: Lemma 3's best density, and some steps."""

from collections.abc import Callable, Iterator

from proofs_check.induction.definitions import power
from proofs_check.induction.inequalities import by_kernel, by_logarithms, read
from proofs_check.induction.kernel.rules import Theorem
from proofs_check.induction.kernel.terms import Term
from proofs_check.induction.library.analysis import (
    below_tangent,
    exp_adds,
    exp_keeps_order,
    exp_undoes_ln,
    ln_of_inverse,
    power_of_exp,
    sign_of_ln,
)
from proofs_check.induction.library.numbers import power_is_probability, scaling_keeps_order
from proofs_check.induction.notation import HALF, exp, i, k, ln, p, q, r, real
from proofs_check.induction.script import Proof, algebra, lemma, unfold
from specs import formulas
from specs.paper import lemma_03, lemma_04, lemma_06, lemma_13, theorem_5
from specs.paper.lemma_03 import density
from specs.vocabulary import Number
from specs.vocabulary.analysis import smooth_entropy


def bound_at(p: Term) -> Term:
    return power(p, i) * power(1 - p, k)


def logarithm_at(p: Term) -> Term:
    return real(i) * ln(p) + real(k) * ln(1 - p)


@lemma
def bound_is_an_exponential(proof: Proof) -> None:
    proof.assume(i >= 0, k >= 0, p > 0, p < 1)
    proof.show(bound_at(p) == exp(logarithm_at(p)))
    proof.using(power_of_exp(y=ln(p), k=i), power_of_exp(y=ln(q)), exp_undoes_ln(p), exp_undoes_ln(q))
    proof.using(exp_adds(real(i) * ln(p), real(k) * ln(q)))


def slope(i: Term, k: Term, p: Term, r: Term) -> Term:
    """The change in the bound's logarithm from r to p, along the tangent at r."""
    return real(i) * (p / r - 1) + real(k) * ((1 - p) / (1 - r) - 1)


@lemma
def bound_lies_below_its_tangent(proof: Proof) -> None:
    proof.assume(i >= 0, k >= 0, p > 0, p < 1, r > 0, r < 1, slope(i, k, p, r) <= 0)
    proof.show(bound_at(p) <= bound_at(r))
    proof.using(bound_is_an_exponential(), bound_is_an_exponential(p=r))
    proof.using(exp_keeps_order(y=logarithm_at(p), z=logarithm_at(r)))
    for count, there, here in [(i, p, r), (k, q, 1 - r)]:
        proof.using(below_tangent(y=there, z=here))
        proof.using(scaling_keeps_order(r=real(count), w=ln(there), z=ln(here) + there / here - 1))


def best_density(zeros: Number, best: Number) -> Callable[[Term], Iterator[Theorem]]:
    def hints(conclusion: Term) -> Iterator[Theorem]:
        d, z, p, r, share = map(read, (formulas.d, zeros, formulas.p, best, zeros / formulas.d))
        dense = (real(z) >= 1, real(d) >= 2 * real(z))
        yield algebra(*dense, show=(r >= HALF) & (r < 1) & (1 - r == share) & (real(d) * r == real(d - z)))
        known = (r > 0, r < 1, real(d) * r == real(d - z))
        yield algebra(*known, show=slope(d - z, z, p, r) <= 0, atoms=[r, real(z)])
        yield algebra(real(d) < 2 * real(z), p >= HALF, show=slope(d - z, z, p, HALF) <= 0)
        yield algebra(real(d) >= 0, p >= HALF, show=slope(Term(0), d, p, HALF) <= 0)
        for ones, others, at in [(d - z, z, r), (d - z, z, HALF), (Term(0), d, HALF)]:
            yield bound_lies_below_its_tangent(i=ones, k=others, p=p, r=at)
            yield bound_is_an_exponential(i=ones, k=others, p=at)
        yield from (unfold(power(each, 0)) for each in (p, 1 - p, HALF))
        yield from (power_is_probability(r=p, k=d), sign_of_ln(y=2))
        entropy, smooth = read(formulas.entropy(zeros / formulas.d)), read(smooth_entropy(zeros / formulas.d))
        logarithm = real(d - z) * ln(1 - share) + real(z) * ln(share)
        yield algebra(
            *dense, ln(2) > 0, entropy == smooth, show=(0 - entropy) * real(d) * ln(2) == logarithm, atoms=[real(z)]
        )

    return hints


def both_cases(conclusion: Term) -> Iterator[Theorem]:
    d, z = real(read(formulas.d)), real(read(density.k + 1))
    yield algebra(d > 0, show=((z / d <= HALF) == (d >= 2 * z)) & ((d - z) / d == 1 - z / d), atoms=[z])
    yield algebra(d > 0, show=(z / d == HALF) == (d == 2 * z), atoms=[z])
    yield from (*by_logarithms(conclusion), ln_of_inverse(y=2))


k_, d_ = density.k, formulas.d
lemma_3 = by_kernel(lemma_03.CLAIM, "entropy", best_density(k_, (d_ - k_) / d_))
lemma_4 = by_kernel(lemma_04.CLAIM, "entropy", best_density(k_ + 1, (d_ - k_ - 1) / d_))
one_formula = by_kernel(lemma_04.CLAIM, "one-formula", both_cases)
tail_sum = by_kernel(lemma_06.CLAIM, "tail-sum")
thirteen_sixteenths = by_kernel(lemma_06.CLAIM, "thirteen-sixteenths")
four_fifths = by_kernel(lemma_13.CLAIM, "four-fifths")
theorem_5_sum = by_kernel(theorem_5.CLAIM, "sum")
