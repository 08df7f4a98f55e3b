"""The `compare` tester, for any learner. Here y is ε and r is δ."""

from fractions import Fraction

from learner.testers import bounds
from learner.testers.compare import is_nearly_zero, propose_and_compare
from proofs_check.induction.definitions import probability
from proofs_check.induction.library.analysis import ln_of_product, sign_of_ln
from proofs_check.induction.library.counts import spelled_out, with_logarithm
from proofs_check.induction.library.sampling import exp_from_tangent
from proofs_check.induction.notation import HALF, exp, f, ln, n, r, real, s, t, y
from proofs_check.induction.programs import ProgramProof, code, proves_program
from proofs_check.induction.results.selection import counting_hits
from proofs_check.induction.script import Proof, algebra, lemma

# Chernoff's bounds: the exponent's rise at a hit, and its fall in each round as a share of ε.
FAR, NEAR = (Fraction(-1, 2), Fraction(-1, 3)), (Fraction(1, 2), Fraction(1, 6))


@lemma
def factors_of_a_disagreement(proof: Proof) -> None:
    proof.show(exp(FAR[0]) <= Fraction(2, 3), exp(NEAR[0]) <= Fraction(5, 3))
    proof.using(*exp_from_tangent(-FAR[0], 0), *exp_from_tangent(-NEAR[0], 4))


@lemma
def comparison_is_long_enough(proof: Proof) -> None:
    draws, odds = code(bounds.comparison_draws, y, r), real(2) / r
    proof.assume(y > 0, r > 0, r < 1)
    proof.show(real(draws) >= 0, real(draws) * y >= 0, real(draws) * y >= 12 * (0 - ln(r / 2)))
    proof.using(*with_logarithm(draws, odds), sign_of_ln(y=odds), sign_of_ln(y=1))
    proof.using(algebra(r > 0, r < 1, show=(odds > 1) & (odds * (r / 2) == 1)), ln_of_product(y=odds, z=r / 2, w=1))
    proof.using(algebra(y > 0, ln(r / 2) < 0, real(draws) >= real(12) / y * (0 - ln(r / 2)), show=proof.conclusion))


@lemma
def threshold_is_half_of_far(proof: Proof) -> None:
    draws, allowed = code(bounds.comparison_draws, y, r), code(bounds.allowed_disagreements, y, r)
    proof.show(2 * real(allowed) <= real(draws) * y, real(draws) * y < 2 * real(allowed + 1))
    proof.using(*spelled_out(allowed, but=(draws,)))


@proves_program(is_nearly_zero, f=f, epsilon=y, delta=r)
def comparison(proof: ProgramProof) -> None:
    draws, ones = code(bounds.comparison_draws, y, r), probability(f, n, HALF)
    sides = [(ones >= y, *FAR), (4 * ones <= y, *NEAR)]
    counting_hits(proof, sides, HALF * (real(draws) * y), r / 2, factors_of_a_disagreement)
    proof.hints()(lambda at: [comparison_is_long_enough(), threshold_is_half_of_far()])


@proves_program(propose_and_compare, f=f, sparsity=s, epsilon=y, delta=r, most=t)
def tester(proof: ProgramProof) -> None:
    """The learner and the comparison each spend δ/2, and the learner's share is spent only where it is relied on."""
    proof.hints()(lambda at: [comparison_is_long_enough(), *spelled_out(*code(bounds.proposal_goal, y, r))])
