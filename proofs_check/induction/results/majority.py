"""The majority vote, and the number of its runs."""

from collections.abc import Iterator

from learner.paper import bounds, majority
from proofs_check.induction.definitions import degree, sparsity, tail
from proofs_check.induction.library.analysis import ln_of_inverse, sign_of_ln
from proofs_check.induction.library.binomial import ends_of_the_tail, few_votes_are_enough, tail_falls, two_more_trials
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.notation import ONE, L, ceiling, f, k, ln, p, r, real, when
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, proves_program
from proofs_check.induction.script import Hint, unfold
from specs.kernel.terms import Term


@proves_program(majority.by_majority, runs=k, right=f, failure=p, most=L)
def by_majority(proof: ProgramProof) -> None:
    """Count the lead as negative if the leader is wrong. A right run raises it, and a wrong one costs 1 at most."""

    def fatal(at: At) -> Term:
        """How many of the runs that are left must be wrong, for the vote to be lost."""
        lead, leader = at.carried
        signed: Term = when(leader == f, lead, 0 - lead) + at.left
        return (signed + 1) // 2

    @proof.at_loop
    def _(at: At) -> Loop:
        (lead, leader), given = at.carried, at.event("start")
        invariant = (lead >= 0) & (degree(leader) <= given.degree) & (sparsity(leader) <= given.sparsity)
        return Loop(invariant=invariant, risk=tail(fatal(at), at.left, p), cost=L)

    def outcomes(at: At) -> tuple[Term, Term]:
        j = fatal(at)
        return tail(j, at.left - 1, p), tail(j - 1, at.left - 1, p)

    @proof.at_call(majority.Attempt)
    def _(at: At) -> Call:
        right, wrong = outcomes(at)
        return Call(stake=wrong - right)

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        yield from spelled_out(at.state.promise.except_with)
        j = fatal(at)
        yield from (unfold(tail(j, at.left, p)), tail_falls(j=j - 1, k=at.left - 1))
        # So that it may stop once the vote is settled.
        yield from (tail_falls(j=j, k=at.left), ends_of_the_tail(j=j, k=at.left))


@proves_program(bounds.majority_runs, delta=r, failure=p)
def majority_runs(proof: ProgramProof) -> None:
    """The loop keeps the chance of a wrong majority exactly, and Chernoff's bound ends it."""
    most = 8 * ln(ONE / r) + 1

    @proof.at_loop
    def _(at: At) -> Loop:
        wrong, runs = at.carried
        exact = (runs >= 1) & (runs % 2 == 1) & (wrong == tail(runs // 2 + 1, runs, p))
        return Loop(invariant=exact & (real(runs) <= most), variant=ceiling(most) - runs)

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        assert at.goal
        yield from (ln_of_inverse(y=r), sign_of_ln(y=r), *spelled_out(at.goal.conclusion))
        yield from map(unfold, (tail(1, 1, p), tail(0, 0, p), tail(1, 0, p)))
        _, runs = at.carried
        yield from (few_votes_are_enough(j=runs // 2 + 1), two_more_trials(j=runs // 2 + 1))
