"""When code may differ from the paper's figure, or from its own past costs: where every guarantee holds anyway."""

from dataclasses import replace

from proofs_check.gate.catalogue import entries
from proofs_check.gate.judging import CheckResult
from specs.checks import Check
from specs.claim import Claim


def with_departure(claim: Claim, result: CheckResult, *, hold_costs: bool = False) -> CheckResult:
    """A refuted comparison with the figure is a departure, and no failure. If a guarantee rests on the figure,
    that guarantee is undecided: other steps might keep it too.

    A cost that has grown is a departure, unless the run is to hold costs down.
    """
    if result.outcome != "refuted":
        return result
    if claim.is_about_cost:
        return result if hold_costs else replace(result, outcome="departed")
    roles = {f"{claim.id}.{part.name}": part.role for part in claim.parts}
    checks = [entry for entry in entries(claim) if isinstance(entry.subject, Check)]
    about_code = {entry.part for entry in checks if roles[entry.part] == "statement" and entry.our_code}
    proved = {entry.part for entry in checks if getattr(entry.subject, "engine", "") == "program"}
    is_figure = any(entry.id == result.id and roles[entry.part] == "figure" for entry in checks)
    if not is_figure:
        return result
    if about_code and about_code <= proved:
        return replace(result, outcome="departed")
    return replace(result, outcome="undecided", reason=f"{result.reason}; so the written proof is not about this code")
