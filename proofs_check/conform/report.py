"""A run's results as text, JSON and JUnit XML."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import learner
from learner.protocol import Kind
from proofs_check.conform.diagnose import likely_cause
from proofs_check.conform.judge import Verdict
from proofs_check.conform.results import CaseResult, Failure, Outcome, declined, excused, outcome
from proofs_check.conform.run import POOLED
from proofs_check.reports.columns import aligned
from proofs_check.reports.junit import JUnitCase, junit_xml

FORMAT = 1

_SHRUNK = {"no": "", "partly": " (shrinking ran out of time: see --shrink-seconds)", "fully": " (minimal)"}
_WIDEST = 400


@dataclass(frozen=True)
class Invocation:
    """`settings` are the options that a replay needs too, and `selection` those that chose the cases."""

    command: Sequence[str]
    profile: str
    seed: int
    settings: Sequence[str]
    selection: Sequence[str]

    def replay(self, result: CaseResult, failure: Failure) -> str:
        problem = failure.example.problem
        choice = ["--replay", str(problem.request), "--target", str(problem.target)]
        if result.name.endswith(POOLED) or not failure.recurs:
            choice = [*self.selection, "--seed", str(self.seed)]
        return shlex.join(["proofs-check", "conform", *self.settings, *choice, "--", *self.command])


def table(results: Sequence[CaseResult]) -> str:
    """One kind of task. Cases that never ran are left to the summary."""
    if declined(results):
        return f"{results[0].kind}: declined by the program\n"
    rows = [_row(result) for result in results if result.verdict is not Verdict.UNFINISHED]
    if not rows:
        return f"{results[0].kind}: not reached\n"
    header = ("case", "verdict", "distance", "missed", "retries", "queries", "ours", "counting bound")
    return aligned(header, rows, numbers=header[3:]) + "\n"


def _row(result: CaseResult) -> tuple[str, ...]:
    counts = (*(result.queries or (None, None)), result.counting_bound)
    return (
        result.name,
        result.verdict,
        ", ".join(sorted(result.bases)),
        f"{len(result.missed)}/{len(result.trials)}",
        str(result.retries or ""),
        *("" if count is None else f"{count:,.0f}" for count in counts),
    )


@dataclass(frozen=True)
class ConformReport:
    invocation: Invocation
    results: Sequence[CaseResult]
    required: Sequence[Kind]
    notes: Sequence[str]

    @property
    def outcome(self) -> Outcome:
        return outcome(self.results, self.required)

    def summary(self) -> str:
        """One failure for each kind of task and verdict, then the notes and the count."""
        failed = [(result, result.failure) for result in self.results if result.failure]
        failed.sort(key=lambda pair: pair[1].shrunk != "no" or not pair[1].recurs)
        shown = {(result.kind, result.verdict): (result, failure) for result, failure in failed}
        lines = [f"{self._describe(result, failure)}\n" for result, failure in shown.values()]
        lines += (f"note: {note}" for note in self._all_notes())
        counts = Counter(result.verdict for result in self.results)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
        return "\n".join([*lines, f"{self.outcome}: {tally} (seed {self.invocation.seed})"])

    def json(self) -> dict[str, Any]:
        invocation = self.invocation
        return {
            "format": FORMAT,
            "ok": self.outcome == "passed",
            "outcome": self.outcome,
            "command": list(invocation.command),
            "profile": invocation.profile,
            "seed": invocation.seed,
            "learner": {"version": learner.__version__, "path": str(Path(learner.__file__).parent)},
            "declined": declined(self.results),
            "notes": list(self._all_notes()),
            "cases": [self._case(result) for result in self.results],
        }

    def junit(self) -> str:
        return junit_xml("conform", [self._junit_case(result) for result in self.results])

    def _all_notes(self) -> Iterator[str]:
        yield from dict.fromkeys(self.notes)
        whole = declined(self.results)
        for kind in dict.fromkeys(result.kind for result in self.results if result.verdict is Verdict.SKIPPED):
            if kind not in whole:
                yield f"the program declined some {kind} cases; leave them out, as with --max-n or --degree-only"
            elif kind in self.required:
                yield f"the program declined {kind}, which --task asked for"
        if whole and all(result.kind in whole for result in self.results):
            yield "the program declined every task, so nothing was checked"

    def _cause(self, failure: Failure) -> str | None:
        return likely_cause(failure, (trial for result in self.results for trial in result.missed))

    def _describe(self, result: CaseResult, failure: Failure) -> str:
        trial = failure.example
        where = "fresh targets" if result.name.endswith(POOLED) else "tries of this target"
        rate = f"{failure.failures} of {failure.tries} {where}, where delta={trial.problem.request.delta}"
        facts = {
            "task": str(trial.problem.request),
            "target": _clipped(str(trial.problem.target)) + _SHRUNK[failure.shrunk],
            "answer": trial.answer and _clipped(trial.answer),
            "failed": trial.judgement.excusable and rate,
            "likely": self._cause(failure),
            "stderr": "\n          ".join(map(_clipped, trial.stderr.strip().splitlines()[-5:])),
            "replay": self.invocation.replay(result, failure),
        }
        heading = f"{result.verdict.upper()} {result.name}: {trial.judgement.reason}"
        return "\n".join([heading, *(f"  {name + ':':7} {fact}" for name, fact in facts.items() if fact)])

    def _case(self, result: CaseResult) -> dict[str, Any]:
        queries, ours = result.queries or (None, None)
        return {
            "name": result.name,
            "task": result.kind,
            "verdict": result.verdict,
            "trials": len(result.trials),
            "missed": len(result.missed),
            "retries": result.retries,
            "distance": dict(result.bases),
            "queries": queries,
            "our_queries": ours,
            "counting_bound": result.counting_bound,
            "seconds": round(result.seconds, 3),
            "failure": result.failure and self._failure(result, result.failure),
        }

    def _failure(self, result: CaseResult, failure: Failure) -> dict[str, Any]:
        trial = failure.example
        return {
            "reason": trial.judgement.reason,
            "likely_cause": self._cause(failure),
            "line": str(trial.problem.request),
            "target": str(trial.problem.target),
            "answer": trial.answer,
            "failures": failure.failures,
            "tries": failure.tries,
            "shrunk": failure.shrunk,
            "recurs": failure.recurs,
            "stderr": trial.stderr,
            "replay": self.invocation.replay(result, failure),
        }

    def _junit_case(self, result: CaseResult) -> JUnitCase:
        group, _, name = result.name.partition("/")
        if result.failure:
            return JUnitCase(group, name, result.seconds, "failure", self._describe(result, result.failure))
        if result.verdict is Verdict.PASSED:
            return JUnitCase(group, name, result.seconds)
        # A service that reads only this file must not show an undecided run as green.
        is_undecided = self.outcome == "undecided" and result.kind not in excused(self.results, self.required)
        return JUnitCase(group, name, result.seconds, "error" if is_undecided else "skipped", result.verdict)


def _clipped(text: str) -> str:
    """Short, and free of the control characters with which a program could rewrite the terminal."""
    shown = "".join(character if character.isprintable() else " " for character in text[:_WIDEST])
    return shown + "…" * (len(text) > _WIDEST)
