"""Make a failing problem smaller, one step at a time, for as long as it keeps failing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from learner import Polynomial
from learner.protocol import TaskKind
from proofs_check.conform.judge import Problem
from proofs_check.conform.targets import compacted, renamed


def shrink(problem: Problem, still_fails: Callable[[Problem], bool]) -> Problem:
    """A failing problem from which no single step leads to another. Every step keeps the task's promise."""
    seen = {problem}

    def step(steps: Callable[[Problem], Iterator[Problem]]) -> bool:
        nonlocal problem
        for smaller in steps(problem):
            if smaller not in seen and not smaller.broken_promise():
                seen.add(smaller)
                if still_fails(smaller):
                    problem = smaller
                    return True
        return False

    step(_simplest)
    progress = True
    while progress:
        progress = False
        for steps in (_fewer_variables, _tighter_promises, _fewer_monomials, _shorter_monomials, _lower_indices):
            while step(steps):
                progress = True
    return problem


def _below(value: int, least: int) -> Iterator[int]:
    """Numbers from `least` up to value − 1, the boldest first: repeated, this is a binary search."""
    gap = value - least
    while gap > 0:
        yield value - gap
        gap //= 2


def _simplest(problem: Problem) -> Iterator[Problem]:
    """A program that fails on everything gets there in one step, which matters when each costs a time-out."""
    request = problem.request
    target = Polynomial([()] if request.kind is TaskKind.FIND_MONOMIAL else [])
    yield Problem(replace(request, n=1, sparsity=1, degree=request.degree and 1), target)


def _fewer_variables(problem: Problem) -> Iterator[Problem]:
    variables = problem.target.variables
    for n in _below(problem.request.n, max(len(variables), 1)):
        # Those that no longer fit stay as high as they can, since a high index may be the cause.
        free = (i for i in reversed(range(n)) if i not in variables)
        names = {variable: next(free) for variable in reversed(variables) if variable >= n}
        yield Problem(replace(problem.request, n=n), renamed(problem.target, names))


def _tighter_promises(problem: Problem) -> Iterator[Problem]:
    request = problem.request
    for sparsity in _below(request.sparsity, 1):
        yield replace(problem, request=replace(request, sparsity=sparsity))
    for degree in _below(request.degree or 0, max(problem.target.degree, 1)):
        yield replace(problem, request=replace(request, degree=degree))


def _fewer_monomials(problem: Problem) -> Iterator[Problem]:
    monomials = sorted(problem.target.monomials, key=lambda monomial: (-len(monomial), monomial))
    size = len(monomials)
    while size:
        for start in range(0, len(monomials), size):
            rest = Polynomial(monomials[:start] + monomials[start + size :])
            yield replace(problem, target=rest)
            # Some failures need a target that uses all of its sparsity.
            sparsity = max(1, problem.request.sparsity - len(monomials) + rest.sparsity)
            yield Problem(replace(problem.request, sparsity=sparsity), rest)
        size //= 2


def _shorter_monomials(problem: Problem) -> Iterator[Problem]:
    target = problem.target
    size = len(target.variables)
    while size:
        for start in range(0, len(target.variables), size):
            ones = set(target.variables[start : start + size])
            yield replace(problem, target=Polynomial(set(monomial) - ones for monomial in target.monomials))
        size //= 2
    for monomial in sorted(target.monomials):
        for variable in monomial:
            yield replace(problem, target=target + Polynomial([monomial, set(monomial) - {variable}]))


def _lower_indices(problem: Problem) -> Iterator[Problem]:
    yield replace(problem, target=compacted(problem.target))
    variables = problem.target.variables
    for variable in variables:
        for index in _below(variable, 0):
            if index not in variables:
                yield replace(problem, target=renamed(problem.target, {variable: index}))
