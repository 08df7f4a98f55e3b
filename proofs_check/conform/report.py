"""A run's results as text, JSON and JUnit XML."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import learner
from learner.cli.columns import aligned
from learner.protocol import TaskKind
from proofs_check.betting import rounded_up
from proofs_check.conform.diagnose import likely_cause
from proofs_check.conform.judge import Finding, Problem
from proofs_check.conform.results import CaseOutcome, CaseResult, Failure, declined, excused, outcome
from proofs_check.conform.run import POOLED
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
        if failure.blind_spots:
            return self._with("--case", result.name, "--seed", str(self.seed))
        if result.name.endswith(POOLED) or not failure.recurs:
            return self._with(*self.selection, "--seed", str(self.seed))
        return self.only(failure.example.problem)

    def only(self, problem: Problem) -> str:
        return self._with("--replay", str(problem.request), "--target", str(problem.target))

    def _with(self, *choice: str) -> str:
        return shlex.join(["proofs-check", "conform", *self.settings, *choice, "--", *self.command])


def table(results: Sequence[CaseResult]) -> str:
    """One kind of task. Cases that never ran are left to the summary."""
    if declined(results):
        return f"{results[0].kind}: declined by the program\n"
    rows = [_row(result) for result in results if result.trials or result.verdict is not Finding.UNFINISHED]
    if not rows:
        return f"{results[0].kind}: not reached\n"
    header = ("case", "verdict", "distance", "missed", "retries", "catches", "queries", "ours", "counting bound")
    return aligned(header, rows, numbers=header[3:]) + "\n"


def _row(result: CaseResult) -> tuple[str, ...]:
    counts = (*(result.queries or (None, None)), result.counting_bound)
    return (
        result.name,
        result.verdict,
        ", ".join(sorted(result.bases)),
        f"{len(result.missed)}/{len(result.trials)}",
        str(result.retries or ""),
        rounded_up(result.catches) if result.catches else "",
        *("" if count is None else f"{count:,.0f}" for count in counts),
    )


@dataclass(frozen=True)
class ConformReport:
    invocation: Invocation
    results: Sequence[CaseResult]
    required: Sequence[TaskKind]
    notes: Sequence[str]

    @property
    def outcome(self) -> CaseOutcome:
        return outcome(self.results, self.required)

    def summary(self) -> str:
        """One failure for each kind of task and verdict, then the notes and the count."""
        failed = [(result, result.failure) for result in self.results if result.failure]
        failed.sort(key=lambda pair: pair[1].shrunk != "no" or not pair[1].recurs)
        shown = {
            (result.kind, result.verdict, bool(failure.blind_spots)): (result, failure) for result, failure in failed
        }
        lines = [f"{self._describe(result, failure)}\n" for result, failure in shown.values()]
        lines += self._power()
        lines += (f"note: {note}" for note in self._all_notes())
        counts = Counter(result.verdict for result in self.results)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Finding if counts[verdict])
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

    def _power(self) -> Iterator[str]:
        """For each task that passed, the smallest excess over δ that would have shown."""
        for kind in dict.fromkeys(result.kind for result in self.results):
            results = [result for result in self.results if result.kind is kind]
            sharp = [(result.catches / result.delta, result.catches, result) for result in results if result.catches]
            if any(result.verdict is not Finding.PASSED or result.name.endswith("/replay") for result in results):
                continue
            if not sharp:
                yield f"{kind}: at this δ, so few runs could not show that too many needles are missed"
            else:
                excess, rate, best = min(sharp, key=lambda each: each[0])
                what = "of its runs on every target" if best.name.endswith(POOLED) else "of the needles in every run"
                yield (
                    f"{kind}: 99 times in 100, this run catches a program that misses {rounded_up(rate)} {what}, "
                    f"{rounded_up(excess)} times δ = {best.delta:g}"
                    + ("; no other δ was tried" if len({result.delta for result in results}) == 1 else "")
                )

    def _all_notes(self) -> Iterator[str]:
        yield from dict.fromkeys(self.notes)
        for result in self.results:
            if result.name.endswith("/replay") and result.verdict is Finding.PASSED and result.missed:
                reason = result.missed[0].judgement.reason
                yield f"with the given seed the answer was wrong: {reason}. Other seeds did not convict this target"
        whole = declined(self.results)
        for kind in dict.fromkeys(result.kind for result in self.results if result.verdict is Finding.SKIPPED):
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
        if blind := failure.blind_spots:
            runs = f"{len(result.trials)} run{'s' * bool(result.trials[1:])}"
            rate = f"a share {blind.share:.2g} of such targets went untried in {runs}, where delta={result.delta:g}"
        facts = {
            "task": str(trial.problem.request),
            "target": _clipped(str(trial.problem.target)) + _SHRUNK[failure.shrunk],
            "answer": trial.answer and _clipped(trial.answer),
            "asked": blind and f"{trial.queries:,} points (see --json), where the target equals its box, {blind.box}",
            "failed": trial.judgement.excusable and rate,
            "likely": self._cause(failure),
            "stderr": "\n          ".join(map(_clipped, trial.stderr.strip().splitlines()[-5:])),
            "once": blind and self.invocation.only(trial.problem),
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
            "delta": result.delta,
            "catches": result.catches,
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
        trial, blind = failure.example, failure.blind_spots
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
            "blind_spots": blind and {"share": blind.share, "box": str(blind.box), "transcript": blind.transcript},
            "stderr": trial.stderr,
            "replay": self.invocation.replay(result, failure),
        }

    def _junit_case(self, result: CaseResult) -> JUnitCase:
        group, _, name = result.name.partition("/")
        if result.failure:
            return JUnitCase(group, name, result.seconds, "failure", self._describe(result, result.failure))
        if result.verdict is Finding.PASSED:
            return JUnitCase(group, name, result.seconds)
        # A service that reads only this file must not show an undecided run as green.
        is_undecided = self.outcome == "undecided" and result.kind not in excused(self.results, self.required)
        return JUnitCase(group, name, result.seconds, "error" if is_undecided else "skipped", result.verdict)


def _clipped(text: str) -> str:
    """Short, and free of the control characters with which a program could rewrite the terminal."""
    shown = "".join(character if character.isprintable() else " " for character in text[:_WIDEST])
    return shown + "…" * (len(text) > _WIDEST)
