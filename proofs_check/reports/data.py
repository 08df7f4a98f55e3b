"""The report for programs: JSON and JUnit."""

import json
from typing import Any, Literal

from proofs_check.gate.catalogue import Entry
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import ClaimResult, ErratumResult, GateResult, PartResult
from proofs_check.reports import wording
from proofs_check.reports.junit import JUnitCase, junit_xml
from specs.checks import Check

FORMAT = 1


def as_json(gate: GateResult) -> str:
    data = {
        "format": FORMAT,
        "ok": gate.ok,
        "profile": gate.request.profile,
        "seed": gate.request.seed,
        "learner": gate.learner,
        "implementations": dict(gate.request.implementations),
        "seconds": round(gate.seconds, 3),
        "gaps": [{"claim": name, "missing": gap} for name, gap in gate.gaps],
        "claims": [_claim(each) for each in gate.claims],
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _claim(each: ClaimResult) -> dict[str, Any]:
    stated = ("id", "title", "place", "conditions", "uses", "trusts", "argued_only", "beside")
    return {field: getattr(each.claim, field) for field in stated} | {
        "as_printed": each.as_printed,
        "in_question": each.in_question,
        "outcome": each.outcome,
        "strength": each.strength,
        "own_strength": each.own_strength,
        "limited_by": [used.claim.id for used in each.limited_by],
        "checks": [_check(each.gate, part, *pair) for part in each.parts for pair in part.checks],
        "errata": [_erratum(each.gate, erratum) for erratum in each.errata],
    }


def _check(gate: GateResult, part: PartResult, entry: Entry, result: CheckResult) -> dict[str, Any]:
    assert isinstance(entry.subject, Check)
    return {
        "id": entry.id,
        "part": entry.part,
        "role": part.part.role,
        "engine": entry.subject.engine,
        "strength": result.strength,
        "scope": result.scope,
        "control": {"change": entry.subject.control.description, "refuted_by": result.witness},
        **_outcome(gate, result),
        **({} if result.outcome == "passed" else {"tried": wording.tried(gate, entry)}),
    }


def _erratum(gate: GateResult, each: ErratumResult) -> dict[str, Any]:
    fields = ("place", "kind", "also", "printed", "corrected", "consequence", "repair")
    recomputed = {"witness": each.witness.witness, **_outcome(gate, each.witness)} if each.witness else {"witness": ""}
    affects = each.erratum.affects if each.erratum.is_error else None
    if each.erratum.witness and not each.witness:
        recomputed["outcome"] = "not run"
    return {field: getattr(each.erratum, field) for field in fields} | {"affects": affects} | recomputed


def _outcome(gate: GateResult, result: CheckResult) -> dict[str, Any]:
    summary: dict[str, Any] = {"outcome": result.outcome, "seconds": round(result.seconds, 3)}
    if result.outcome == "passed":
        return summary
    summary |= {"transcript": result.transcript} if result.transcript else {}
    return summary | {"reason": result.reason, "counterexample": result.counterexample, "replay": gate.replay(result)}


def as_junit(gate: GateResult) -> str:
    def case(entry: Entry, result: CheckResult) -> JUnitCase:
        if result.outcome == "passed":
            return JUnitCase(entry.claim, entry.id, result.seconds)
        if result.outcome == "departed":
            return JUnitCase(entry.claim, entry.id, result.seconds, "skipped", wording.failure(gate, result))
        problem: Literal["failure", "error"] = "failure" if result.outcome == "refuted" else "error"
        return JUnitCase(entry.claim, entry.id, result.seconds, problem, wording.failure(gate, result))

    missing = [JUnitCase(name, f"{name}: {gap}", 0, "error", gap) for name, gap in gate.gaps]
    return junit_xml("proofs-check", [case(*pair) for pair in gate.ran] + missing)
