"""Lemma 11's invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h."""

from collections.abc import Iterator

from learner import paper
from learner.paper import bounds, budget, searches
from learner.paper.lemma_11_learn_exactly import learn_and_check
from proofs_check.induction.definitions import add, degree, is_zero, monomial, probability, sparsity, zero
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.counts import spelled_out, with_logarithm
from proofs_check.induction.library.monomials import monomial_is_polynomial, removing_a_monomial
from proofs_check.induction.library.polynomials import (
    monomials_of_sum,
    only_equals_cancel,
    sparsity_of_sum,
    sum_is_polynomial,
    sums_associate,
    sums_commute,
    zero_is_neutral,
    zero_is_unique,
    zero_vanishes,
)
from proofs_check.induction.library.probability import probability_is_in_range
from proofs_check.induction.notation import HALF, ONE, d, f, g, ln, m, n, r, real, s, u, when, y
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_05 import IN_RANGE, enough_draws, enough_tries
from proofs_check.induction.results.lemma_10 import enough_rounds
from proofs_check.induction.script import Hint, Proof, algebra, lemma, unfold
from specs.kernel.terms import Term
from specs.paper.lemma_11 import CLAIM


@proves(CLAIM, "invariant", f, g, u, m)
def invariant(proof: ClaimProof) -> None:
    """The hypothesis g grows into u. At any one monomial, all of this is an identity of XOR."""
    was_part, grown_by_m, stays_part, rest_loses_m = proof.quantifiers()
    for term in (stays_part.witness, rest_loses_m.witness):
        proof.using(*was_part.at(term), *grown_by_m.at(term))
        proof.using(*(monomials_of_sum(f=left, g=right, m=term) for left, right in [(f, g), (g, u), (f, u)]))


@proves_program(paper.learn_exactly, f=f, degree=d, sparsity=s, delta=r)
def learn_exactly(proof: ProgramProof) -> None:
    """While f + h has no more monomials than there are rounds left, each round risks two shares of δ."""
    share = code(bounds.exact_round_delta, s, r)
    test, monomial_cost = code(bounds.difference_draws, d, s, share), code(budget.monomial_cost, n, d, s, share).worst

    def on_course(h: Term, left: Term) -> Term:
        return (degree(add(f, h)) <= d) & (sparsity(add(f, h)) <= left)

    @proof.at_loop
    def _(at: At) -> Loop:
        (h,) = at.carried
        risk = 2 * real(at.left) * share + when(on_course(h, at.left), 0, ONE)
        proper = (sparsity(h) <= s - at.left) & (~is_zero(f) | is_zero(h))
        return Loop(invariant=proper, risk=risk, cost=test + monomial_cost)

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (shares_add_up(), zero_is_neutral(f=zero(n), g=f), zero_vanishes)
        (h,), rest = at.carried, add(f, *at.carried)
        yield from (only_equals_cancel(g=h), zero_is_unique(f=rest), sparsity_of_sum(g=h), sum_is_polynomial(g=h))
        yield algebra(share > 0, real(at.left) >= 1, show=real(at.left) * share >= share)
        m = at.event(paper.find_monomial).result
        yield from (monomial_is_polynomial(m=m), sparsity_of_sum(f=h, g=monomial(m, n)))
        yield from (sums_associate(g=h, u=monomial(m, n)), removing_a_monomial(f=rest, m=m))
        yield sums_commute(f=h, g=monomial(m, n))

    @proof.hints("queries")
    def _(at: At) -> Iterator[Hint]:
        yield from (enough_draws(r=share), monomial_cost_is_natural(r=share))
        yield from spelled_out(code(budget.exact_cost, n, s, d, r).worst, but=(test, monomial_cost, share))


@lemma
def shares_add_up(proof: Proof) -> None:
    share = code(bounds.exact_round_delta, s, r)
    proof.assume(s >= 1, r > 0, r < 1)
    proof.show(share > 0, share < 1, 2 * real(s) * share <= r)
    proof.using(*spelled_out(share))


@lemma
def monomial_cost_is_natural(proof: Proof) -> None:
    cost = code(budget.monomial_cost, n, d, s, r).worst
    proof.assume(n >= 1, IN_RANGE)
    proof.show(cost >= 0)
    proof.using(unfold(cost), enough_rounds(), enough_draws(r=real(bounds.MONOMIAL_TEST_DELTA)))


@lemma
def exact_cost_is_natural(proof: Proof) -> None:
    cost, share = code(budget.exact_cost, n, s, d, r).worst, code(bounds.exact_round_delta, s, r)
    proof.assume(n >= 1, IN_RANGE)
    proof.show(cost >= 0)
    proof.using(unfold(cost), shares_add_up(), enough_draws(r=share), monomial_cost_is_natural(r=share))


@proves_program(budget.exact_cost, degree=d, sparsity=s, delta=r)
def exact_cost(proof: ProgramProof) -> None:
    proof.hints("always")(lambda at: spelled_out(code(bounds.exact_round_delta, s, r)))


@lemma
def check_is_long_enough(proof: Proof) -> None:
    draws = code(bounds.check_draws, y, r)
    proof.assume(y > 0, r > 0, r < 1)
    proof.show(draws >= 0, real(draws) * y >= ln(ONE / r))
    proof.using(*with_logarithm(proof.conclusion, ONE / r))


@proves_program(learn_and_check, f=f, degree=d, sparsity=s, epsilon=y, delta=r)
def checked(proof: ProgramProof) -> None:
    """Within the bounds δ is spent on the learner, and otherwise on the check."""
    is_promised = (degree(f) <= d) & (sparsity(f) <= s)

    @proof.at_call(searches.find_one)
    def _(at: At) -> Call:
        return Call(stake=when(~is_promised & (probability(at.arguments.f, n, HALF) > y), ONE, 0))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (check_is_long_enough(), unfold(code(budget.checked_cost, n, s, d, y, r).worst))
        yield exact_cost_is_natural()

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        h, call = at.event(paper.learn_exactly).result, at.arguments
        yield from (only_equals_cancel(g=h), zero_vanishes, probability_is_in_range)
        yield enough_tries(w=probability(call.f, n, HALF), k=call.draws)
