"""Guesses at the cause of a failure, from the shape of its smallest example."""

from collections.abc import Iterator

from learner import Polynomial
from learner.protocol import Kind, Reply
from proofs_check.conform.judge import Problem, Verdict
from proofs_check.conform.targets import renamed

_WORD_SIZES = (32, 64, 128, 256)


def likely_cause(problem: Problem, verdict: Verdict, reply: Reply, *, minimal: bool) -> str | None:
    return next(_causes(problem, verdict, reply, minimal), None)


def _causes(problem: Problem, verdict: Verdict, reply: Reply, minimal: bool) -> Iterator[str]:
    request, target = problem.request, problem.target
    if minimal and request.n - 1 in _WORD_SIZES:
        yield f"it breaks past {request.n - 1} variables: is a point or a monomial kept in one word?"
    if verdict is not Verdict.WRONG:
        return
    if reply is True:
        yield "it accepts too readily: it stops too early, or never compares its hypothesis with the box"
    if reply is None:
        yield "it gives up too early: check the number of draws and their density, which use ⌊log s⌋ + 1"
    if not isinstance(reply, Polynomial):
        return
    if () in target.monomials and reply + target == Polynomial([()]):
        yield "it drops the constant term"
    for shift, way in ((1, "high"), (-1, "low")):
        if reply.variables and min(reply.variables) >= shift:
            unshifted = renamed(reply, {i: i - shift for i in reply.variables})
            if unshifted.monomials <= target.monomials and not reply.monomials <= target.monomials:
                yield f"its indices are off by one, too {way}: the first character of a point is x0"
    if request.kind is Kind.LEARN and reply.monomials < target.monomials:
        yield f"it stops too early: it found {reply.sparsity} of the {target.sparsity} monomials"
