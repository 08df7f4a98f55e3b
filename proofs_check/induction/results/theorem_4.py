"""Theorem 4 of the code: Lemma 11 inside Lemma 9 inside Lemma 6, with one memory for each run. Here y is ε."""

from collections.abc import Iterator
from typing import Any

from learner import paper
from learner.paper import bounds, budget
from learner.paper.known_variables import KnownVariables
from learner.paper.lemma_06_reduce_degree import reduce_degree_once
from learner.paper.majority import by_majority
from learner.paper.theorem_4_learn_by_reductions import learn_by_reductions_once
from proofs_check.induction.definitions import floor_log, relevant, truncated
from proofs_check.induction.library.counts import product_is_natural, spelled_out
from proofs_check.induction.library.parts import truncation_is_small
from proofs_check.induction.library.sets import unit_has_one_member, unit_is_below_what_has_it
from proofs_check.induction.library.variables import few_variables_are_relevant
from proofs_check.induction.notation import d, f, n, r, real, s, t, when, y
from proofs_check.induction.programs import At, Call, ProgramProof, code, promised_by_counts, proves_program
from proofs_check.induction.results.lemma_11 import exact_cost_is_natural
from proofs_check.induction.results.reduce_degree import (
    attempts,
    counts,
    facts_of_the_counts,
    small_monomials_are_close,
)
from proofs_check.induction.script import Hint, Proof, lemma, unfold
from specs.kernel.terms import Term
from specs.paper import lemma_06


class ReductionCounts:
    def __init__(self) -> None:
        self.p = code(bounds.zero_projection_density, s, y)
        self.small, self.projections, self.degree = counts(self.p)
        self.hashes = code(bounds.majority_runs, code(bounds.projection_delta, self.projections))
        self.buckets = code(bounds.hash_range, self.degree, s)
        self.limit = code(bounds.relevant_limit, n, self.degree, s)
        self.each, self.search = code(budget.recall_queries, self.limit), code(budget.search_queries, n)

    def projection(self, exact: Term) -> Any:
        """The queries for one, beyond the searches, where each call of the exact learner takes so many."""
        return self.hashes * (exact + self.limit * self.each)

    def facts(self, at: At, exact: Term) -> Iterator[Hint]:
        yield product_is_natural(self.hashes, exact + self.limit * self.each)
        yield product_is_natural(self.projections, self.projection(exact))
        yield from (density_is_in_range(), *facts_of_the_counts(self.p), *promised_by_counts(at))
        yield from (costs_are_natural(d=self.degree), product_is_natural(self.limit, self.each))
        yield product_is_natural(self.limit, self.search)


@lemma
def density_is_in_range(proof: Proof) -> None:
    p = code(bounds.zero_projection_density, s, y)
    proof.show(p > 0, p < 1)
    proof.using(*spelled_out(p))


@lemma
def costs_are_natural(proof: Proof) -> None:
    limit, buckets = code(bounds.relevant_limit, n, d, s), code(bounds.hash_range, d, s)
    each, search = code(budget.recall_queries, limit), code(budget.search_queries, n)
    proof.assume(n >= 1, d >= 0, s >= 1)
    proof.show(limit == when(n <= d * s, n, d * s), limit >= 0, each >= 0, search >= 0, buckets >= 1)
    proof.using(*spelled_out(proof.conclusion), unfold(floor_log(limit)), unfold(floor_log(n - 1)))


@proves_program(learn_by_reductions_once, f=f, sparsity=s, epsilon=y, most=t)
def one_run(proof: ProgramProof) -> None:
    """While no projection has a degree above D, the known variables are among those of f's monomials up to D."""
    count = ReductionCounts()
    whole = truncated(f, count.degree)
    proof.at_call(KnownVariables)(lambda at: Call(ghosts={"whole": whole, "limit": count.limit}))
    proof.at_call(reduce_degree_once)(lambda at: Call(ghosts={"most": count.projection(t)}))
    proof.at_call(paper.reduce_variables)(lambda at: Call(ghosts={"most": t, "each": count.each, "whole": whole}))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from count.facts(at, t)
        yield from (truncation_is_small(L=count.degree), few_variables_are_relevant(f=whole, d=count.degree))
        yield from map(unfold, code(lemma_06.asked, n, s, y, count.p))
        yield from (unit_has_one_member(i=-1), unit_is_below_what_has_it(a=relevant(whole), j=-1))


@proves_program(paper.learn_by_reductions, f=f, sparsity=s, epsilon=y, delta=r)
def learn_by_reductions(proof: ProgramProof) -> None:
    count, inner_delta = ReductionCounts(), real(bounds.INNER_DELTA)
    width = when(n <= count.buckets, n, count.buckets)
    exact = code(budget.exact_cost, width, s, count.degree, inner_delta).worst
    run = count.projections * count.projection(exact) + count.limit * count.search
    proof.at_call(by_majority)(lambda at: attempts(run))
    proof.at_call(learn_by_reductions_once)(lambda at: Call(ghosts={"most": exact}))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from count.facts(at, exact)
        yield from (truncation_is_small(L=count.small), small_monomials_are_close())
        yield unfold(code(budget.reductions_cost, n, s, y, r).worst)
        yield exact_cost_is_natural(n=width, d=count.degree, r=inner_delta)
