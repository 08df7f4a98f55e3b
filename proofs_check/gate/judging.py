"""Running one entry to its outcome."""

import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from proofs_check.engines import run
from proofs_check.engines.base import Crashed, EngineSettings, Strength, judge
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import Entry
from specs.checks import CaseCheck, Check
from specs.claim import Erratum
from specs.verdicts import Case, Refuted, Undecided, concludes

Outcome = Literal["passed", "departed", "refuted", "undecided", "error"]


@dataclass(frozen=True)
class CheckResult:
    id: str
    outcome: Outcome
    seconds: float = 0.0
    strength: Strength | None = None  # only a pass has one
    scope: str = ""
    witness: str = ""  # what refuted the negative control, or the printed version of an erratum
    reason: str = ""  # why it did not pass
    counterexample: str = ""
    case: str = ""  # the counterexample, as --replay takes it
    transcript: Sequence[str] = ()  # the points of a run that its blind spots convict

    @property
    def failed(self) -> bool:
        return self.outcome not in ("passed", "departed")

    @property
    def summary(self) -> str:
        text = f"{self.id} {self.outcome}: {self.reason}"
        return f"{text}\n  counterexample: {self.counterexample}" if self.counterexample else text


def run_entry(
    entry: Entry,
    settings: EngineSettings,
    implementations: Mapping[str, Callable[..., Any]] | None = None,
    replay: Case | None = None,
) -> CheckResult:
    started = time.perf_counter()
    theirs = {name: function for name, function in (implementations or {}).items() if name in entry.procedures}
    try:
        if isinstance(entry.subject, Erratum):
            result = CheckResult(entry.id, "passed", witness=_recompute(entry.subject))
        else:
            statement = partial(entry.subject.statement, **theirs) if theirs else entry.subject.statement
            if replay is not None:
                result = CheckResult(
                    entry.id, "passed", strength="sampled", scope=_replay(entry.subject, statement, replay)
                )
            else:
                evidence = run(entry.subject, statement, replace(settings, is_theirs=bool(theirs)))
                witness = _refute_control(entry.subject, settings)
                result = CheckResult(
                    entry.id, "passed", strength=evidence.strength, scope=evidence.scope, witness=witness
                )
    except Refuted as refuted:
        result = replace(_failure(entry, "refuted", str(refuted), refuted.case), transcript=refuted.transcript)
    except Undecided as undecided:
        result = CheckResult(entry.id, "undecided", reason=str(undecided))
    except ControlFailure as failure:
        result = CheckResult(entry.id, "error", reason=str(failure))
    except Crashed as crashed:
        result = _failure(entry, "error", "".join(traceback.format_exception(crashed.__cause__)), crashed.case)
    except (Exception, SystemExit):
        result = CheckResult(entry.id, "error", reason=traceback.format_exc())
    return replace(result, seconds=time.perf_counter() - started)


class ControlFailure(Exception):
    """What had to fail did not, so the pass beside it shows nothing."""


def _failure(entry: Entry, outcome: Outcome, reason: str, case: Case | None) -> CheckResult:
    replayable = counterexamples.encode(case) if case and isinstance(entry.subject, CaseCheck) else ""
    return CheckResult(
        entry.id, outcome, reason=reason.strip(), counterexample=counterexamples.describe(case or {}), case=replayable
    )


def _replay(check: Check, statement: Callable[..., Any], case: Case) -> str:
    assert isinstance(check, CaseCheck)
    if not judge(check, statement, case):
        raise Undecided("the case does not meet the premise")
    return f"one case, replayed: {counterexamples.describe(case)}"


def _refutation(attempt: Callable[[], object], what: str) -> Refuted:
    try:
        attempt()
    except Refuted as refuted:
        return refuted
    except Undecided as undecided:
        raise Undecided(f"{what}: {undecided}") from None
    except Crashed as crashed:
        raise ControlFailure(
            f"{what} crashed at {counterexamples.describe(crashed.case)}: {crashed.__cause__!r}"
        ) from None
    raise ControlFailure(f"{what} was not refuted")


def _refute_control(check: Check, settings: EngineSettings) -> str:
    control, what = check.control, f"the negative control ({check.control.description})"
    broken = control.applied_to(check.statement)
    refuted = _refutation(lambda: run(check, broken, replace(settings, is_control=True, wants_smallest=False)), what)
    if control.witness is not None and isinstance(check, CaseCheck):
        refuted = _refutation(partial(judge, check, broken, control.witness), f"at its stored witness, {what}")
    return f"{counterexamples.describe(refuted.case)}: {refuted}" if refuted.case else str(refuted)


def _recompute(erratum: Erratum) -> str:
    witness = erratum.witness
    assert witness is not None
    try:
        if not concludes(lambda: witness(False), {}):
            raise Undecided("the witness says nothing about the correction")
    except Refuted as refuted:
        raise Refuted(f"the correction fails too, where the printed version is refuted by this: {refuted}") from None
    return str(_refutation(lambda: witness(True), "the printed version"))
