"""What the paper asks of one answer."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from learner import Polynomial, Source
from learner.protocol import Reply, TaskKind, TaskLine
from proofs_check.conform.distance import Basis, compare, farness, show


class Finding(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    IMPROPER = "improper"
    CRASHED = "crashed"
    MALFORMED = "malformed"
    HUNG = "hung"
    SKIPPED = "skipped"
    UNFINISHED = "unfinished"

    @property
    def failed(self) -> bool:
        return self not in (Finding.PASSED, Finding.SKIPPED, Finding.UNFINISHED)


@dataclass(frozen=True)
class Problem:
    """A task line, and the polynomial hidden behind it."""

    request: TaskLine
    target: Polynomial

    def broken_promise(self) -> str | None:
        """Why no program could be blamed for its answer here, if that is so."""
        request, target = self.request, self.target
        if max(target.variables, default=0) >= request.n:
            return f"x{max(target.variables)} needs n > {max(target.variables)}"
        if request.degree is not None and target.degree > request.degree:
            return f"its degree is {target.degree}, above the promised {request.degree}"
        if request.kind is TaskKind.FIND_MONOMIAL and not target:
            return "0 has no monomial to find"
        if request.kind is TaskKind.CHECK_SPARSITY and target.sparsity > request.sparsity:
            is_far = farness(target, request.sparsity) >= (request.epsilon or 0)
            return None if is_far else "it is neither sparse nor provably ε-far"
        most = request.capacity
        return f"it has {target.sparsity} monomials, more than {most}" if target.sparsity > most else None


@dataclass(frozen=True)
class Judgement:
    """An `excusable` failure is one that a correct program may have with probability δ."""

    verdict: Finding
    reason: str = ""
    excusable: bool = False
    basis: Basis | None = None


_PASSED = Judgement(Finding.PASSED)


def judge(problem: Problem, reply: Reply, source: Source) -> Judgement:
    request, target = problem.request, problem.target
    if isinstance(reply, bool):
        return _judge_decision(request, target, accepted=reply)
    if reply is None:
        return _wrong("it answered equal, but the box is not 0") if target else _PASSED
    if isinstance(reply, np.ndarray):
        if not target:
            return Judgement(Finding.WRONG, "the box is 0, where Lemma 5 allows no answer but equal")
        return _PASSED if target.evaluate(reply[None])[0] else _wrong("the box is 0 at the point returned")
    if request.kind is TaskKind.FIND_MONOMIAL:
        if reply.sparsity != 1:
            return _improper(f"the answer has {reply.sparsity} monomials, where one was asked for")
        return _PASSED if reply.monomials <= target.monomials else _wrong("that is no monomial of the target")
    return _judge_hypothesis(request, target, reply, source)


def _judge_decision(request: TaskLine, target: Polynomial, *, accepted: bool) -> Judgement:
    if accepted == (target.sparsity <= request.sparsity):
        return _PASSED
    if accepted:
        distance = show(farness(target, request.sparsity))
        return _wrong(f"it accepted a box at least {distance} from every {request.sparsity}-sparse polynomial")
    return _wrong(f"it rejected a {request.sparsity}-sparse box")


def _judge_hypothesis(request: TaskLine, target: Polynomial, answer: Polynomial, source: Source) -> Judgement:
    if answer.sparsity > request.sparsity:
        return _improper(f"the answer has {answer.sparsity} monomials, but sparsity={request.sparsity}")
    if answer == target:
        return Judgement(Finding.PASSED, basis="exact")
    if request.degree is not None or request.epsilon is None:
        return _wrong("the answer is not the target, which a promised degree requires", "exact")
    comparison = compare(answer, target, request.epsilon, source)
    if comparison.close:
        return Judgement(Finding.PASSED, basis=comparison.basis)
    reason = f"the distance is {comparison.distance} ({comparison.basis}), above epsilon={request.epsilon}"
    return _wrong(reason, comparison.basis)


def _wrong(reason: str, basis: Basis | None = None) -> Judgement:
    return Judgement(Finding.WRONG, reason, excusable=True, basis=basis)


def _improper(reason: str) -> Judgement:
    return Judgement(Finding.IMPROPER, reason, excusable=True)
