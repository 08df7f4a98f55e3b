"""A finished run: each claim with the results that bear on it. Every output format is drawn from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from proofs_check.engines.base import Strength
from proofs_check.gate.catalogue import Entry, entries, erratum_id
from proofs_check.gate.judging import CheckResult, Outcome
from proofs_check.gate.request import Request
from specs.claim import Claim, Erratum, Part

STRENGTHS: tuple[Strength, ...] = get_args(Strength)
WORST_FIRST: tuple[Outcome, ...] = ("refuted", "error", "undecided", "passed")


@dataclass(frozen=True)
class PartResult:
    id: str
    part: Part
    checks: Sequence[tuple[Entry, CheckResult]]

    @property
    def strength(self) -> Strength | None:
        """That of its strongest check, if all that ran have passed."""
        passed = [result.strength for _, result in self.checks if result.strength]
        return max(passed, key=STRENGTHS.index) if passed and len(passed) == len(self.checks) else None


@dataclass(frozen=True)
class ClaimResult:
    claim: Claim
    results: Mapping[str, CheckResult]
    gaps: Sequence[str]

    @property
    def ran(self) -> list[tuple[Entry, CheckResult]]:
        return [(entry, self.results[entry.id]) for entry in entries(self.claim) if entry.id in self.results]

    @property
    def complete(self) -> bool:
        return all(entry.id in self.results for entry in entries(self.claim))

    @property
    def parts(self) -> list[PartResult]:
        ids = [f"{self.claim.id}.{part.name}" for part in self.claim.parts]
        return [
            PartResult(part_id, part, [pair for pair in self.ran if pair[0].part == part_id])
            for part_id, part in zip(ids, self.claim.parts, strict=True)
        ]

    @property
    def errata(self) -> list[tuple[Erratum, CheckResult | None]]:
        numbered = enumerate(self.claim.errata, 1)
        return [(erratum, self.results.get(erratum_id(self.claim, number))) for number, erratum in numbered]

    @property
    def outcome(self) -> Outcome:
        outcomes = [result.outcome for _, result in self.ran]
        return min([*outcomes, "error" if self.gaps else "passed"], key=WORST_FIRST.index)

    @property
    def strength(self) -> Strength | Literal["core-proved"] | None:
        """That of its weakest part. A claim that failed, or ran only in part, has none."""
        if self.outcome != "passed" or not self.complete:
            return None
        weakest = min(filter(None, (part.strength for part in self.parts)), key=STRENGTHS.index)
        # A claim with a step that is only argued is never called proved.
        return "core-proved" if weakest == "proved" and self.claim.argued_only else weakest

    @property
    def verdict(self) -> str:
        if self.strength is None:
            return "passed in part" if self.outcome == "passed" else self.outcome
        return f"{self.strength}, partly argued" if self.claim.argued_only else self.strength


@dataclass(frozen=True)
class GateResult:
    request: Request
    learner: Mapping[str, str]
    claims: Sequence[ClaimResult]
    gaps: Sequence[tuple[str, str]]
    seconds: float

    @property
    def ran(self) -> list[tuple[Entry, CheckResult]]:
        return [pair for claim in self.claims for pair in claim.ran]

    @property
    def failures(self) -> list[CheckResult]:
        return [result for _, result in self.ran if result.outcome != "passed"]

    @property
    def ok(self) -> bool:
        return bool(self.ran) and not self.failures and not self.gaps

    @property
    def exit_status(self) -> int:
        return 0 if self.ok else 1 if any(result.outcome == "refuted" for result in self.failures) else 3

    def explain_failure(self, result: CheckResult) -> str:
        return f"{result.summary}\n  replay: {self.request.command(result.id, result.case)}"
