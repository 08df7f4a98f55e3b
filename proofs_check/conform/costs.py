"""A program's query counts, beside ours and the lower bound. They are shown, and never judged."""

from statistics import fmean

from learner import Oracle
from learner.paper.lower_bounds import LowDegree, counting_bound
from learner.protocol import TaskKind, TaskLine
from learner.reference import answer
from proofs_check.conform.judge import Problem
from proofs_check.conform.results import CaseResult

_COMPARED_TARGETS = 4


def count_queries(result: CaseResult) -> None:
    trials = result.trials[:_COMPARED_TARGETS]
    result.queries = fmean(t.queries for t in trials), fmean(_our_queries(t.problem) for t in trials)
    if result.kind is TaskKind.LEARN:
        result.counting_bound = _counting_bound(trials[0].problem.request)


def _our_queries(problem: Problem) -> int:
    oracle = Oracle.of(problem.target, problem.request.n)
    answer(problem.request, oracle)
    return oracle.queries


def _counting_bound(request: TaskLine) -> float:
    """The bits that name one of the targets which a learner has to tell apart."""
    n, sparsity, degree = request.n, request.sparsity, request.degree
    if degree is None:
        degree = max(0, LowDegree.hard_for(n, sparsity, request.epsilon or 0).degree)
    return counting_bound(n, sparsity, degree)
