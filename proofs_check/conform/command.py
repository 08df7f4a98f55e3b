"""`proofs-check conform`."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from learner import Polynomial
from learner.cli.options import parse_number
from learner.protocol import TaskKind, TaskLine
from proofs_check.conform.cases import Family, Scenario, Selection, catalogue
from proofs_check.options import JsonOption, JUnitOption, ProfileName, ProfileOption, SeedOption, exit_with, make_room

if TYPE_CHECKING:
    from proofs_check.conform.judge import Problem

_MOST_DELTA = 1 / 3


def _choosing(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Choosing cases", **settings)


def conform(
    command: Annotated[list[str] | None, typer.Argument(metavar="-- COMMAND", help="The program under test.")] = None,
    profile: ProfileOption = ProfileName.DEFAULT,
    seed: SeedOption = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For one task; by profile 20, 60 or 300.")
    ] = None,
    delta: Annotated[
        float | None,
        typer.Option(parser=parse_number, metavar="P", help="One δ for every task, at most 1/3; else 0.01 to 1e-12."),
    ] = None,
    shrink_seconds: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="For shrinking one failure; 0 for none.")
    ] = 30,
    json_file: JsonOption = None,
    junit: JUnitOption = None,
    replay: Annotated[str | None, typer.Option(metavar="LINE", help="Run this task line on --target.")] = None,
    target: Annotated[str | None, typer.Option(metavar="POLYNOMIAL", help="The box for --replay.")] = None,
    task: Annotated[
        list[TaskKind] | None,
        _choosing(metavar="NAME", help=f"Only this task, which may not be declined: {', '.join(TaskKind)}."),
    ] = None,
    family: Annotated[
        list[Family] | None, _choosing(metavar="NAME", help=f"Only this family: {', '.join(Family)}.")
    ] = None,
    case: Annotated[list[str] | None, _choosing(metavar="PATTERN", help="Only names like 'learn/*-d3'.")] = None,
    max_n: Annotated[int | None, _choosing(metavar="N", help="At most N variables.")] = None,
    max_sparsity: Annotated[int | None, _choosing(metavar="S", help="A sparsity of at most S.")] = None,
    max_degree: Annotated[int | None, _choosing(metavar="D", help="No promised degree above D.")] = None,
    min_epsilon: Annotated[float, _choosing(parser=parse_number, metavar="E", help="No ε below E.")] = 0,
    degree_only: Annotated[bool, _choosing("--degree-only", help="Only cases that promise a degree.")] = False,
    max_trials: Annotated[int | None, _choosing(metavar="T", min=1, help="At most T targets a case.")] = None,
    list_cases: Annotated[bool, _choosing("--list", help="Print the chosen cases' names, and stop.")] = False,
) -> None:
    """Check a program in any language by playing its black box. --task, --family and --case may be repeated."""
    # The other commands should not wait for these to load.
    from proofs_check.conform.program import ProgramUnderTest
    from proofs_check.conform.report import ConformReport, Invocation, table
    from proofs_check.conform.run import EFFORT, INTERRUPTED, Examination

    selection = Selection(
        task or (), family or (), case or (), max_n, max_sparsity, max_degree, min_epsilon, degree_only
    )
    if delta is not None and not 0 < delta <= _MOST_DELTA:
        raise ValueError(f"--delta must be above 0 and at most 1/3, not {delta:g}")
    problem = _problem(replay, target)
    cases = [] if problem else _cases(selection, delta, EFFORT[profile].has_large_cases)
    if list_cases:
        print(*(chosen.name for chosen in cases), sep="\n")
        return
    if not command:
        raise ValueError("name the program under test after --, as in: proofs-check conform -- ./learner")
    if timeout is not None and not timeout > 0:
        raise ValueError(f"--timeout must be above 0, not {timeout:g}")
    make_room(json_file, junit)

    seed = secrets.randbits(53) if seed is None else seed
    program = ProgramUnderTest(command, timeout or EFFORT[profile].timeout)
    run = Examination(program, EFFORT[profile], seed=seed, shrink_seconds=shrink_seconds)
    results = []
    try:
        for part in [[run.replay(problem)]] if problem else run.cases(cases, max_trials):
            print(table(part), flush=True)
            results += part
    finally:
        program.close()

    chosen = _words(
        task=task, family=family, case=case, max_n=max_n, max_sparsity=max_sparsity, max_degree=max_degree,
        min_epsilon=min_epsilon or None, degree_only=degree_only or None, replay=replay, target=target,
    )  # fmt: skip
    invocation = Invocation(
        command,
        profile,
        seed,
        list(_words(profile=profile, timeout=timeout, max_trials=max_trials, delta=delta)),
        list(chosen),
    )
    report = ConformReport(invocation, results, selection.kinds, [*program.notes, *filter(None, [run.stopped])])
    print(report.summary())
    if json_file:
        json_file.write_text(json.dumps(report.json(), indent=2) + "\n", encoding="utf-8")
    if junit:
        junit.write_text(report.junit(), encoding="utf-8")
    if run.stopped == INTERRUPTED:
        raise KeyboardInterrupt
    raise exit_with(passed=report.outcome == "passed", refuted=report.outcome == "failed")


def _cases(selection: Selection, delta: float | None, with_large: bool) -> list[Scenario]:
    offered = [case for case in catalogue(delta) if with_large or not case.large]
    for pattern in selection.patterns:
        if not any(map(Selection(patterns=[pattern]).admits, offered)):
            raise ValueError(f"no case of this profile is named like {pattern!r}; --list shows the names")
    for kind in selection.kinds:
        if not any(map(replace(selection, kinds=[kind]).admits, offered)):
            raise ValueError(f"the other options leave no case of --task {kind}")
    if not (cases := list(filter(selection.admits, offered))):
        raise ValueError("no case is selected")
    return cases


def _problem(line: str | None, target: str | None) -> "Problem | None":
    from proofs_check.conform.judge import Problem

    if line is None and target is None:
        return None
    if line is None or target is None:
        raise ValueError("--replay and --target go together")
    problem = Problem(TaskLine.parse(line), Polynomial.parse(target))
    if problem.request.delta > _MOST_DELTA:
        raise ValueError("the delta of --replay must be at most 1/3")
    if reason := problem.broken_promise():
        raise ValueError(f"the target does not fit the task: {reason}")
    return problem


def _words(**options: object) -> Iterator[str]:
    """Options as they would be typed."""
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                yield f"--{name.replace('_', '-')}"
                if value is not True:
                    yield str(value)
