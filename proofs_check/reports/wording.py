"""The results in words, which the terminal and the page share."""

from collections.abc import Sequence

from proofs_check.gate.catalogue import Entry
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import ClaimResult, GateResult, is_mathematics
from specs.claim import Erratum, Role

STRENGTHS = {
    "proved": "for all sizes, by a solver or by interval arithmetic",
    "core-proved": "each statement is proved, but a step between them is only argued",
    "computed": "SymPy's own answer, confirmed at particular values",
    "bounded": "true in every case of a stated range",
    "sampled": "tried on generated cases, or by a statistical test",
}
ROLES: dict[Role, str] = {
    "statement": "Statements",
    "step": "Steps of the proof",
    "figure": "The code against the figure",
    "beside": "Checked beside it",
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
    if each.claim.is_about_cost and each.departures:
        return "dearer than its baseline"
    if not each.own_strength:
        return "passed on your code" if each.gate.request.implementations else "passed in part"
    limits = each.limited_by
    if each.strength:
        words: list[str] = [each.strength, *(["partly argued"] if each.partly_argued else [])]
        words += [f"through {used.claim.id}" for used in limits[:1]]
        return ", ".join([*words, *(["departs from its figure"] if each.departures else [])])
    if limits[0].outcome != "passed":
        return f"passed, but {_few(limits)} did not"
    return f"passed; {_few(limits)} not run{' in full' if any(used.ran for used in limits) else ''}"


def _few(claims: Sequence[ClaimResult]) -> str:
    return claims[0].claim.id + (f" and {len(claims) - 1} more" if claims[1:] else "")


def as_printed(each: ClaimResult) -> str:
    if not each.claim.place or each.gate.request.implementations:
        return ""
    return "in question" if each.in_question else each.as_printed


def whether_it_stands(each: ClaimResult) -> str:
    if any(one.outcome != "passed" for one in (each, *each.beneath, *each.limited_by)):
        return "Not confirmed: a check did not pass"
    if not each.strength:
        return "Not checked in full by this run"
    stands = "Stands" if each.strength == "proved" else "As far as it is checked, it stands"
    errors = [found.erratum for found in each.all_errata if found.erratum.matters]
    grave = [error for error in errors if error.affects == "result"]
    if lost := [error.kind for error in grave if not error.repair]:
        return "False as printed" if "substance" in lost else "Not shown, by the printed proof or here"
    if any(error.kind == "substance" for error in grave):
        return f"{stands} once it is repaired"
    if grave:
        return f"{stands} in the narrower form below. The printed proof does not reach the rest"
    return f"{stands}, but for a side remark" if errors else f"{stands} as printed"


def tried(gate: GateResult, entry: Entry) -> str:
    """Whose work a check put to the test."""
    if theirs := gate.theirs(entry):
        return f"your {', '.join(theirs)}"
    if not gate.is_built_in(entry.claim):
        return "your erratum" if isinstance(entry.subject, Erratum) else "your statement"
    if entry.our_code:
        return f"our {', '.join(entry.our_code)}"
    return "our statement" if is_mathematics(entry) else "our code or statement"


def failure(gate: GateResult, result: CheckResult) -> str:
    return f"{result.summary}\n  replay: {gate.replay(result)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
