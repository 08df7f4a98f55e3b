"""The report for programs: JSON and JUnit."""

import json
from typing import Any, Literal

from proofs_check.gate.catalogue import Entry
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import ClaimResult, GateResult
from proofs_check.reports.junit import JUnitCase, junit_xml
from specs.checks import Check
from specs.claim import Erratum

FORMAT = 1


def as_json(report: GateResult) -> str:
    data = {
        "format": FORMAT,
        "ok": report.ok,
        "profile": report.request.profile,
        "seed": report.request.seed,
        "learner": report.learner,
        "implementations": dict(report.request.implementations),
        "seconds": round(report.seconds, 3),
        "gaps": [{"claim": name, "missing": gap} for name, gap in report.gaps],
        "claims": [_claim(report, claim) for claim in report.claims],
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _claim(report: GateResult, each: ClaimResult) -> dict[str, Any]:
    return {
        "id": each.claim.id,
        "title": each.claim.title,
        "place": each.claim.place,
        "as_printed": each.claim.as_printed,
        "outcome": each.outcome,
        "strength": each.strength,
        "uses": list(each.claim.uses),
        "argued_only": list(each.claim.argued_only),
        "checks": [_check(report, entry, result) for part in each.parts for entry, result in part.checks],
        "errata": [_erratum(report, erratum, result) for erratum, result in each.errata],
    }


def _check(report: GateResult, entry: Entry, result: CheckResult) -> dict[str, Any]:
    assert isinstance(entry.subject, Check)
    return {
        "id": entry.id,
        "part": entry.part,
        "engine": entry.subject.engine,
        "strength": result.strength,
        "scope": result.scope,
        "control": {"change": entry.subject.control.description, "refuted_by": result.witness},
        **_outcome(report, result),
    }


def _erratum(report: GateResult, erratum: Erratum, result: CheckResult | None) -> dict[str, Any]:
    fields = ("place", "kind", "printed", "corrected", "consequence", "repair")
    recomputed = {"witness": result.witness, **_outcome(report, result)} if result else {"witness": ""}
    return {field: getattr(erratum, field) for field in fields} | recomputed


def _outcome(report: GateResult, result: CheckResult) -> dict[str, Any]:
    summary = {"outcome": result.outcome, "seconds": round(result.seconds, 3)}
    if result.outcome == "passed":
        return summary
    replay = report.request.command(result.id, result.case)
    return summary | {"reason": result.reason, "counterexample": result.counterexample, "replay": replay}


def as_junit(report: GateResult) -> str:
    def case(entry: Entry, result: CheckResult) -> JUnitCase:
        if result.outcome == "passed":
            return JUnitCase(entry.claim, entry.id, result.seconds)
        problem: Literal["failure", "error"] = "failure" if result.outcome == "refuted" else "error"
        return JUnitCase(entry.claim, entry.id, result.seconds, problem, report.explain_failure(result))

    missing = [JUnitCase(name, f"{name}: {gap}", 0, "error", gap) for name, gap in report.gaps]
    return junit_xml("proofs-check", [case(*pair) for pair in report.ran] + missing)
