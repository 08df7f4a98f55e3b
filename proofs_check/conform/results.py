"""What a run found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from learner import Polynomial
from learner.protocol import TaskKind
from proofs_check.conform.distance import Basis
from proofs_check.conform.judge import Finding
from proofs_check.conform.program import Trial

CaseOutcome = Literal["passed", "failed", "undecided"]


@dataclass(frozen=True)
class BlindSpots:
    """The program ran on `box`, which agrees with the example's target at each point of the transcript."""

    share: float
    box: Polynomial
    transcript: list[tuple[str, int]]


@dataclass(frozen=True)
class Failure:
    """A failing trial, on a target where the program failed too often: `failures` times in `tries`.

    `recurs` is false if a fresh process, given only this target, was seen not to fail.
    """

    example: Trial
    failures: int
    tries: int
    shrunk: Literal["no", "partly", "fully"] = "no"
    recurs: bool = True
    blind_spots: BlindSpots | None = None

    @property
    def rate(self) -> float:
        return self.failures / self.tries


@dataclass
class CaseResult:
    """One case. `trials` had fresh targets, and `retries` repeated those that went wrong."""

    name: str
    kind: TaskKind
    delta: float
    verdict: Finding = Finding.UNFINISHED
    trials: list[Trial] = field(default_factory=list)
    retries: int = 0
    seconds: float = 0
    failure: Failure | None = None
    # Mean queries on the same targets: the program's, and those of `sparsepoly solve`.
    queries: tuple[float, float] | None = None
    counting_bound: float | None = None
    catches: float | None = None  # the failure rate, or share of needles, that a pass rules out 99 times in 100

    @property
    def missed(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.verdict.failed]

    @property
    def was_declined(self) -> bool:
        """From the start: a program that answers wrongly and then skips the retry has taken the task."""
        return {trial.verdict for trial in self.trials} == {Finding.SKIPPED}

    @property
    def bases(self) -> Counter[Basis]:
        return Counter(trial.judgement.basis for trial in self.trials if trial.judgement.basis)


def declined(results: Sequence[CaseResult]) -> list[TaskKind]:
    """The kinds of task of which the program took none."""
    kinds = dict.fromkeys(result.kind for result in results)
    taken = {result.kind for result in results if not result.was_declined}
    return [kind for kind in kinds if kind not in taken]


def excused(results: Sequence[CaseResult], required: Sequence[TaskKind]) -> set[TaskKind]:
    """The kinds that it was free to decline, which needs another to have run."""
    whole = set(declined(results))
    return whole - set(required) if any(result.kind not in whole for result in results) else set()


def outcome(results: Sequence[CaseResult], required: Sequence[TaskKind]) -> CaseOutcome:
    if any(result.verdict.failed for result in results):
        return "failed"
    left_out = excused(results, required)
    verdicts = {result.verdict for result in results if result.kind not in left_out}
    return "passed" if verdicts == {Finding.PASSED} else "undecided"
