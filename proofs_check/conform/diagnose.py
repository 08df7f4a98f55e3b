"""Guesses at the cause of a failure, from the shape of its smallest example."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from learner import Polynomial
from learner.protocol import TaskKind
from proofs_check.conform.judge import Finding
from proofs_check.conform.program import Trial
from proofs_check.conform.results import Failure
from proofs_check.conform.targets import renamed

_WORD_SIZES = (32, 64, 128, 256, 512)
_OFF_BY_ONE = "its indices are off by one, too {}: the first character of a point is x0"


def likely_cause(failure: Failure, missed: Iterable[Trial]) -> str | None:
    """The cause must also fit most of the like failures among `missed`.

    The smallest example alone would mislead: a program that stops at once also answers 0 for the target 1.
    """
    if not failure.recurs:
        return "it did not fail like this in a fresh process: is something left over from an earlier task?"
    example = failure.example
    request = example.problem.request
    if failure.blind_spots and failure.blind_spots.share > 1e6 * request.delta:
        return "it asks far too little for so small a δ: is δ ignored or floored, or a test left out?"
    if failure.blind_spots:
        return "it draws too few points for this δ, or draws them at the wrong density"
    if failure.shrunk == "fully" and request.n - 1 in _WORD_SIZES:
        return f"it breaks past {request.n - 1} variables: is a point or a monomial kept in one word?"
    alike = [t for t in missed if t.verdict is example.verdict and t.problem.request.kind is request.kind]
    fits = Counter(cause for trial in alike for cause in _causes(trial))
    return next((cause for cause in _causes(example) if fits[cause] >= 0.75 * len(alike)), None)


def _causes(trial: Trial) -> Iterator[str]:
    """The most specific first."""
    request, target, reply = trial.problem.request, trial.problem.target, trial.reply
    if trial.verdict is Finding.MALFORMED and re.search(rf"\bx{request.n}\b", trial.answer or ""):
        yield _OFF_BY_ONE.format("high")
    if trial.verdict is not Finding.WRONG:
        return
    if reply is True:
        yield "it accepts too readily: it stops too early, or never compares its hypothesis with the box"
    if reply is None:
        yield "it gives up too early: check the number of draws and their density, which use ⌊log s⌋ + 1"
    if not isinstance(reply, Polynomial):
        return
    if () in target.monomials - reply.monomials and request.kind is TaskKind.LEARN:
        yield "it drops the constant term"
    for shift, way in ((1, "high"), (-1, "low")):
        if reply.variables and min(reply.variables) >= shift:
            unshifted = renamed(reply, {i: i - shift for i in reply.variables})
            if unshifted.monomials <= target.monomials and not reply.monomials <= target.monomials:
                yield _OFF_BY_ONE.format(way)
    if request.kind is TaskKind.FIND_MONOMIAL and any(set(m) < set(reply.variables) for m in target.monomials if m):
        yield "it returns a true monomial with extra variables: check the number of rounds, and p = 2^(−1/d)"
    if request.kind is TaskKind.LEARN and reply.monomials < target.monomials:
        yield "it stops too early: what it found is right, but monomials are missing"
