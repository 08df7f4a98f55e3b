"""A finished run, and what its results amount to for each claim. Every output format is drawn from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from proofs_check.engines.base import Strength
from proofs_check.gate.catalogue import Entry, built_in_claims, entries, erratum_id
from proofs_check.gate.judging import CheckResult, Outcome
from proofs_check.gate.request import Request
from specs.claim import Claim, Erratum, Part
from specs.stating.errata import Standing

ClaimStrength = Strength | Literal["core-proved"]
WEAKEST_FIRST: tuple[ClaimStrength, ...] = (*get_args(Strength)[:-1], "core-proved", "proved")
WORST_FIRST: tuple[Outcome, ...] = ("refuted", "error", "undecided", "departed", "passed")
Ran = tuple[Entry, CheckResult]


def is_mathematics(entry: Entry) -> bool:
    """Whether a solver judges it, without running `learner`."""
    return not isinstance(entry.subject, Erratum) and entry.subject.engine in ("smt", "symbolic", "induction")


@dataclass(frozen=True)
class PartResult:
    id: str
    part: Part
    checks: Sequence[Ran]

    @property
    def strength(self) -> Strength | None:
        """That of its strongest check, if all that ran have passed."""
        passed = [result.strength for _, result in self.checks if result.strength]
        return max(passed, key=WEAKEST_FIRST.index) if passed and len(passed) == len(self.checks) else None

    @property
    def outcome(self) -> Outcome | None:
        return min((result.outcome for _, result in self.checks), key=WORST_FIRST.index, default=None)


@dataclass(frozen=True)
class ErratumResult:
    id: str
    claim: Claim  # under which it is filed
    erratum: Erratum
    witness: CheckResult | None  # None if it has none, or that did not run


@dataclass(frozen=True, eq=False)
class ClaimResult:
    claim: Claim
    gate: "GateResult" = field(repr=False)

    @cached_property
    def ran(self) -> list[Ran]:
        return [(entry, self.gate.results[entry.id]) for entry in entries(self.claim) if entry.id in self.gate.results]

    @cached_property
    def complete(self) -> bool:
        """Whether all its checks ran, and on our code."""
        return len(self.ran) == len(list(entries(self.claim))) and not self.gate.request.implementations

    @property
    def gaps(self) -> list[str]:
        return [gap for name, gap in self.gate.gaps if name == self.claim.id]

    @property
    def failures(self) -> list[Ran]:
        failed = [(entry, result) for entry, result in self.ran if result.failed]
        return sorted(failed, key=lambda pair: WORST_FIRST.index(pair[1].outcome))

    @property
    def departures(self) -> list[Ran]:
        return [(entry, result) for entry, result in self.ran if result.outcome == "departed"]

    @cached_property
    def parts(self) -> list[PartResult]:
        named = [(f"{self.claim.id}.{part.name}", part) for part in self.claim.parts]
        return [PartResult(name, part, [pair for pair in self.ran if pair[0].part == name]) for name, part in named]

    @cached_property
    def errata(self) -> list[ErratumResult]:
        """Those that are filed under it."""
        named = [(erratum_id(self.claim, number), erratum) for number, erratum in enumerate(self.claim.errata, 1)]
        return [ErratumResult(name, self.claim, erratum, self.gate.results.get(name)) for name, erratum in named]

    @property
    def all_errata(self) -> list[ErratumResult]:
        """Also those that it shares with another claim, the gravest first."""
        shared = [e for other in self.gate.by_id.values() for e in other.errata if self.claim.id in e.erratum.also]
        return sorted([*self.errata, *shared], key=lambda each: each.erratum.rank)

    @property
    def as_printed(self) -> Standing:
        return self.claim.as_printed_among(self.gate.catalogue)

    @property
    def in_question(self) -> bool:
        """Whether mathematics that it rests on was refuted. Whatever runs our code may have failed through that."""
        failures = [pair for one in (self, *self.beneath) for pair in one.failures]
        return any(result.outcome == "refuted" and is_mathematics(entry) for entry, result in failures)

    @property
    def partly_argued(self) -> bool:
        return any(one.claim.argued_only for one in (self, *self.beneath))

    @property
    def outcome(self) -> Outcome:
        """Of its own checks."""
        outcomes = [result.outcome for _, result in self.failures]
        return min([*outcomes, "error" if self.gaps else "passed"], key=WORST_FIRST.index)

    @cached_property
    def beneath(self) -> list["ClaimResult"]:
        """Every claim that its mathematics uses, directly or through others."""
        direct = [self.gate.by_id[name] for name in self.claim.uses if name in self.gate.by_id]
        return list(dict.fromkeys([*direct, *(further for used in direct for further in used.beneath)]))

    @cached_property
    def trusted(self) -> set[str]:
        """The claims on the words that its code, or that of a claim beneath it, is written in, at any depth."""
        found, names = set[str](), [name for one in (self, *self.beneath) for name in one.claim.trusts]
        for name in names:
            if name not in found and name in self.gate.by_id:
                found.add(name)
                names += (*self.gate.by_id[name].claim.trusts, *self.gate.by_id[name].claim.uses)
        return found

    def rests_on(self, other: "ClaimResult") -> bool:
        return other in self.beneath or other.claim.id in self.trusted

    @property
    def used_by(self) -> list[str]:
        return [other.id for other in self.gate.catalogue if self.claim.id in other.uses]

    @cached_property
    def own_strength(self) -> ClaimStrength | None:
        """That of its weakest statement. A claim that failed, or ran only in part, has none."""
        if self.outcome != "passed" or not self.complete:
            return None
        strengths = (each.strength for each in self.parts if each.part.role == "statement")
        weakest = min(filter(None, strengths), key=WEAKEST_FIRST.index, default=None)
        return "core-proved" if weakest == "proved" and self.claim.argued_only else weakest

    @property
    def _rank(self) -> int:
        if self.own_strength:
            return WEAKEST_FIRST.index(self.own_strength)
        return -1 if self.outcome == "passed" else -2

    @property
    def weakest_used(self) -> list["ClaimResult"]:
        """Of the claims beneath it, the deepest first: those that failed, or else not run in full, or else weakest."""
        lowest = min((used._rank for used in self.beneath), default=0)
        return sorted((used for used in self.beneath if used._rank == lowest), key=lambda used: len(used.beneath))

    @property
    def limited_by(self) -> list["ClaimResult"]:
        """The claims beneath it that keep it from its own strength."""
        if not self.own_strength:
            return []
        # A trusted word lowers nothing for being only sampled, but one that fails leaves the proofs in it empty.
        broken = [each for each in self.gate.claims if each.claim.id in self.trusted and each.outcome != "passed"]
        return broken or [used for used in self.weakest_used if used._rank < self._rank]

    @property
    def strength(self) -> ClaimStrength | None:
        """Never more than that of a claim that it uses, so none if one of those failed or did not run."""
        return [*self.limited_by, self][0].own_strength


@dataclass(frozen=True, eq=False)
class GateResult:
    request: Request
    learner: Mapping[str, str]
    catalogue: Sequence[Claim]  # every claim, whether or not it ran
    results: Mapping[str, CheckResult]
    gaps: Sequence[tuple[str, str]]
    seconds: float
    interrupted: bool = False

    @cached_property
    def by_id(self) -> dict[str, ClaimResult]:
        return {claim.id: ClaimResult(claim, self) for claim in self.catalogue}

    @cached_property
    def claims(self) -> list[ClaimResult]:
        """Those of which the run has something to say."""
        return [each for each in self.by_id.values() if each.ran or each.gaps]

    @property
    def ran(self) -> list[Ran]:
        return [pair for claim in self.claims for pair in claim.ran]

    @property
    def red_claims(self) -> list[ClaimResult]:
        """The nearest to the fault first: a claim comes after each red one that it rests on. Of the others, the one
        that would explain the most failures leads.
        """
        red = [each for each in self.claims if each.outcome != "passed"]

        def distance(each: ClaimResult) -> tuple[int, int, int]:
            explained = sum(other.rests_on(each) for other in red)
            return sum(map(each.rests_on, red)), -explained, WORST_FIRST.index(each.outcome)

        return sorted(red, key=distance)

    @property
    def failures(self) -> list[Ran]:
        return [pair for claim in self.red_claims for pair in claim.failures]

    @property
    def departures(self) -> list[Ran]:
        return [pair for claim in self.claims for pair in claim.departures]

    @property
    def ok(self) -> bool:
        return bool(self.ran) and not self.failures and not self.gaps

    @property
    def refuted(self) -> bool:
        return any(result.outcome == "refuted" for result in self.results.values())

    def theirs(self, entry: Entry) -> dict[str, str]:
        """The user's procedures that this check ran in place of ours."""
        return {name: spec for name, spec in self.request.implementations if name in entry.procedures}

    def is_built_in(self, claim_id: str) -> bool:
        return any(claim.id == claim_id for claim in built_in_claims())

    def replay(self, result: CheckResult) -> str:
        return self.request.command(result.id, result.case)
