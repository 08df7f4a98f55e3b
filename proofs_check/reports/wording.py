"""The results in words, which the terminal and the page share."""

from collections.abc import Sequence

from proofs_check.gate.catalogue import Entry
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import ClaimResult, GateResult
from specs.claim import Erratum

STRENGTHS = {
    "proved": "for all sizes, by a solver or by interval arithmetic",
    "core-proved": "each statement is proved, but a step between them is only argued",
    "computed": "SymPy's own answer, confirmed at particular values",
    "bounded": "true in every case of a stated range",
    "sampled": "tried on generated cases, or by a statistical test",
}


def verdict(each: ClaimResult) -> str:
    """What this run shows of a claim, in a few words."""
    if each.failures:
        entry, result = each.failures[0]
        return f"{result.outcome}: {tried(each.gate, entry)}"
    if each.gaps:
        return "incomplete"
    if not each.ran:
        return "not run"
    if not each.own_strength:
        return "passed on your code" if each.gate.request.implementations else "passed in part"
    limits = each.limited_by
    if each.strength:
        reason = f", through {_few(limits)}" if limits else ", partly argued" if each.claim.argued_only else ""
        return each.strength + reason
    if limits[0].outcome != "passed":
        return f"passed, but {_few(limits)} did not"
    return f"passed; {_few(limits)} not run{' in full' if any(used.ran for used in limits) else ''}"


def _few(claims: Sequence[ClaimResult]) -> str:
    return claims[0].claim.id + (f" and {len(claims) - 1} more" if claims[1:] else "")


def as_printed(each: ClaimResult) -> str:
    """What is known of the paper's statement. A failure of code leaves that alone; one of mathematics does not."""
    if not each.claim.place or each.gate.request.implementations:
        return ""
    doubts = [entry for one in (each, *each.beneath) for entry, _ in one.failures if not entry.our_code]
    return "in question" if doubts else each.as_printed


def tried(gate: GateResult, entry: Entry) -> str:
    """Whose work a check put to the test."""
    if theirs := gate.theirs(entry):
        return f"your {', '.join(theirs)}"
    if entry.our_code:
        return f"our {', '.join(entry.our_code)}"
    whose = "our" if gate.is_built_in(entry.claim) else "your"
    return f"{whose} {'erratum' if isinstance(entry.subject, Erratum) else 'statement'}"


def failure(gate: GateResult, result: CheckResult) -> str:
    return f"{result.summary}\n  replay: {gate.replay(result)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
