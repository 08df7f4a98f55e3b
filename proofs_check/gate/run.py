"""The gate: choose checks, run them, and gather the report."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from proofs_check.engines.base import EngineSettings
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import Entry, all_claims, claims_in, entries, gaps, select, without_checks_for_others
from proofs_check.gate.departures import with_departure
from proofs_check.gate.judging import CheckResult, run_entry
from proofs_check.gate.request import Request, checked_learner, loaded
from proofs_check.gate.results import GateResult
from proofs_check.gate.workers import run_all
from proofs_check.induction.goals import Induction
from specs.checks import CaseCheck, Profile
from specs.claim import Erratum
from specs.guarantees import Program
from specs.symbolic import Identity, Inequality, Numeric


def run_gate(
    request: Request,
    names: Sequence[str] = (),
    *,
    jobs: int = -1,
    scheduler: str | None = None,
    deadline: float | None = None,
    fail_fast: bool = False,
    progress: Callable[[int, int, int], None] = lambda done, failed, planned: None,
) -> GateResult:
    started, claims = time.perf_counter(), all_claims(request.files)
    names = names or [claim.id for file in request.files for claim in claims_in(file)]
    names_a_check = any(":" in name for name in names)
    if request.profile == "quick" and not request.implementations and not names_a_check:
        claims = list(map(without_checks_for_others, claims))
    chosen = select(claims, names, loaded(request.implementations))
    if request.replay is not None:
        _require_replayable(chosen, request.replay)
    results: dict[str, CheckResult] = {}
    owners = {entry.id: claim for claim in claims for entry in entries(claim)}
    batches = [[entry.id] for entry in chosen] if fail_fast or jobs == 1 else _sharing_work(chosen)
    interrupted = False
    try:
        for result in run_all(batches, request, jobs, scheduler, deadline):
            result = results[result.id] = with_departure(owners[result.id], result, hold_costs=request.hold_costs)
            progress(len(results), sum(each.failed for each in results.values()), len(chosen))
            if fail_fast and result.failed:
                break
    except KeyboardInterrupt:
        interrupted = True
        if left := [entry.id for entry in chosen if entry.id not in results]:
            # One stands for all, so that no report is green and none buries a real failure.
            reason = f"the run was interrupted with {len(left)} of {len(chosen)} checks unfinished"
            results[left[0]] = CheckResult(left[0], "undecided", reason=reason)
    involved = {entry.claim for entry in chosen if entry.id in results} | set(names)
    missing = [(name, gap) for name, gap in gaps(claims) if not names or name in involved]
    return GateResult(request, checked_learner(), claims, results, missing, time.perf_counter() - started, interrupted)


def _sharing_work(chosen: Sequence[Entry]) -> list[list[str]]:
    """A worker proves each lemma once. So the proofs go to one, the formulas to one, and both start first.

    The witnesses of errata go with the formulas, since SymPy is slow until it has warmed up.
    """
    kinds = [Program | Induction, Inequality | Identity | Numeric | Erratum]
    shared = [[entry.id for entry in chosen if isinstance(entry.subject, kind)] for kind in kinds]
    return [*filter(None, shared), *([entry.id] for entry in chosen if not any(entry.id in each for each in shared))]


def _require_replayable(chosen: Sequence[Entry], case: str) -> None:
    if len(chosen) != 1 or not isinstance(chosen[0].subject, CaseCheck):
        raise ValueError("--replay needs the id of one hypothesis, smt or exhaustive check, as a failed run prints it")
    chosen[0].subject.validate(counterexamples.decode(case))


def assert_conforms(*, profile: Profile = "quick", seed: int = 0, **implementations: Callable[..., Any]) -> None:
    """Run, in this process, the checks that cover these procedures on your versions of them.

    They judge the guarantees, not the order of random draws. Raises AssertionError unless all pass.
    """
    if not implementations:
        raise ValueError("name a procedure, as in assert_conforms(find_monomial=function)")
    results = [
        run_entry(entry, EngineSettings(profile, seed), implementations)
        for entry in select(all_claims(), [], implementations)
    ]
    if failures := [result.summary for result in results if result.outcome != "passed"]:
        raise AssertionError("\n".join(failures))
