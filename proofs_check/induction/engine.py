"""Runs a proof as a check of the gate, and writes its obligations out."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from proofs_check.engines import symbolic
from proofs_check.engines.base import EngineSettings, Evidence, Statement, run
from proofs_check.induction.goals import Induction
from proofs_check.induction.obligations import confirmed, obligations
from proofs_check.induction.programs import PROOFS
from proofs_check.induction.respellings import with_advice
from specs import vocabulary
from specs.checks import Rate
from specs.guarantees import Contract, Program
from specs.kernel.programs import source
from specs.kernel.programs.contracts import data_types, parameters
from specs.kernel.rules import Rejected, Theorem
from specs.symbolic import Identity, Inequality
from specs.verdicts import Refuted, Undecided
from specs.vocabulary.statements import formula

KernelCheck = Induction | Program | Inequality | Identity


@run.register
def _(check: Induction, statement: Statement, settings: EngineSettings) -> Evidence:
    try:
        discharged = obligations(check.prove(statement))
    except Rejected as rejected:
        # A failed step does not make the statement false. Only a concrete case does, and these raise Refuted.
        if settings.is_control and check.control.witness is not None:
            check.concludes(statement, check.control.witness)
        run(check.bounded, statement, settings)
        raise Undecided(f"the proof fails, though no small case refutes the statement: {rejected}") from None
    return Evidence("proved", f"{_range(statement)}; {confirmed(discharged, settings.profile)}")


@run.register
def _(check: Program, statement: Statement, settings: EngineSettings) -> Evidence:
    changes = dict(getattr(statement, "keywords", {}))
    try:
        discharged = obligations(*PROOFS.of(changed(check.contract, changes)))
    except (Rejected, RecursionError) as rejected:
        try:
            # A control that allows no failure fails soonest at a rate's cases, which are chosen to be hard.
            for runs in sorted(
                check.runs, key=lambda each: (each.for_others, settings.is_control and not isinstance(each, Rate))
            ):
                run(runs, partial(runs.statement, **changes), settings)
        except Refuted as refuted:
            raise Refuted(f"{refuted}\n{rejected}" if not settings.is_control else str(refuted), refuted.case) from None
        raise Undecided(f"the proof fails, though no run refutes the guarantee\n{with_advice(rejected)}") from None
    name = check.contract.procedure.__qualname__
    fixed = "".join(f", with its default {each}" for each in at_their_defaults(check.contract))
    scope = f"from the source of {name}{fixed}, for all arguments in its range"
    return Evidence("proved", f"{scope}; {confirmed(discharged, settings.profile)}")


def at_their_defaults(contract: Contract) -> list[str]:
    """The parameters that are no data, and of which the guarantee says nothing."""
    nodes = ast.walk(source.definition(contract.statement))
    called = {getattr(key, "value", None) for node in nodes if isinstance(node, ast.Dict) for key in node.keys}
    return [name for name in parameters(contract) if name not in data_types(contract) and name not in called]


def changed(contract: Contract, changes: dict[str, Any]) -> Contract:
    """With another procedure, or with constants for fields of its guarantee."""
    fields = {name: value for name, value in changes.items() if name != contract.procedure.__name__}
    procedure = changes.get(contract.procedure.__name__, contract.procedure)
    return replace(contract, procedure=procedure, changes=fields) if changes else contract


def theorems_of(check: KernelCheck) -> list[Theorem]:
    if isinstance(check, Inequality | Identity):
        return symbolic.theorems_of(check)
    return PROOFS.of(check.contract) if isinstance(check, Program) else [check.prove(check.statement)]


def _range(statement: Statement) -> str:
    variables = formula(statement).variables
    names = [f"real {name}" if kind is vocabulary.Probability else name for name, kind in variables.items()]
    return f"for all {', '.join(['n', *names])}"


def write_obligations(checks: Mapping[str, KernelCheck], folder: Path) -> list[Path]:
    texts = {}
    for part, check in checks.items():
        for title, text in obligations(*theorems_of(check)).items():
            name = re.sub(r"[^\w.-]+", "-", title.partition(" (")[0], flags=re.ASCII)
            texts[folder / part / f"{name}.smt2"] = text
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return list(texts)
