"""The `proofs-check` command. Each subcommand loads what it needs, since the solvers are slow to import."""

import gc
import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from learner.cli import status
from proofs_check.conform.command import conform
from proofs_check.options import JsonOption, JUnitOption, ProfileName, ProfileOption, SeedOption, exit_with, make_room
from proofs_check.reports.progress import progress
from proofs_check.vectors.command import vectors

if TYPE_CHECKING:
    from proofs_check.gate.results import GateResult

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    help="Check the claims about the paper and the learner. With no command, `run` is meant.\n\n"
    "Exit status: 0 yes, 1 no, 2 bad usage or input, 3 undecided, 130 interrupted.",
)


@app.command()
def run(
    claims: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CLAIM|FILE.py]...", help="Ids, or files of your own. All by default."),
    ] = None,
    profile: ProfileOption = ProfileName.DEFAULT,
    seed: SeedOption = None,
    impl: Annotated[
        list[str] | None, typer.Option(metavar="NAME=MODULE:FUNCTION", help="Check your version of a procedure.")
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Print every check, as naming a claim does.")
    ] = False,
    json: JsonOption = None,
    junit: JUnitOption = None,
    html: Annotated[Path | None, typer.Option(dir_okay=False, help="Write the reviewer's report.")] = None,
    export: Annotated[Path | None, typer.Option(file_okay=False, help="Write the kernel's proofs as SMT-LIB.")] = None,
    replay: Annotated[str | None, typer.Option(metavar="CASE", help="Run one check on one counterexample.")] = None,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at the first check that does not pass.")] = False,
    hold_costs: Annotated[
        bool, typer.Option("--hold-costs", help="Fail if a query count has grown past its baseline.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes. One for each core by default.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    deadline: Annotated[
        float | None, typer.Option(min=1, metavar="SECONDS", help="When one check counts as hung.")
    ] = None,
) -> None:
    """Run the gate, and print a line for each claim."""
    make_room(json, junit, html)
    if export:
        from proofs_check import induction
        from proofs_check.gate.catalogue import all_claims

        print(f"Wrote {len(induction.export(export, all_claims()))} SMT-LIB files to {export}")
    how = {"jobs": jobs or -1, "scheduler": scheduler, "deadline": deadline, "fail_fast": fail_fast}
    gate = _run(claims or [], profile, seed, impl or [], replay, hold_costs, **how)
    from proofs_check.reports import data, terminal

    if json:
        json.write_text(data.as_json(gate), encoding="utf-8")
    if junit:
        junit.write_text(data.as_junit(gate), encoding="utf-8")
    terminal.print_claims(gate, verbose=verbose or bool(claims))
    if html:
        from proofs_check.reports.html import as_html

        html.write_text(as_html(gate), encoding="utf-8")
    _exit(gate)


@app.command()
def explain(
    claim: Annotated[
        str, typer.Argument(metavar="CLAIM|FILE.py", help="An id such as lemma-3, or a file of your own.")
    ],
    profile: ProfileOption = ProfileName.QUICK,
    seed: SeedOption = None,
) -> None:
    """Run one claim, and show its statements, checks, controls and errata in full."""
    from proofs_check.reports.explain import explain

    gate = _run([claim], profile, seed, [], None)
    explain(gate)
    _exit(gate)


@app.command()
def baseline() -> None:
    """Measure the query counts, and accept them as the new baseline."""
    from specs.library import query_counts

    for name, (old, new) in query_counts.accept().items():
        print(f"{name}: {'none' if old is None else f'{old:,.1f}'} -> {new:,.1f}")
    print(f"Wrote {query_counts.BASELINE}; commit it with the change.")


def _exit(gate: "GateResult") -> NoReturn:
    raise KeyboardInterrupt if gate.interrupted else exit_with(passed=gate.ok, refuted=gate.refuted)


def _run(
    words: list[str],
    profile: ProfileName,
    seed: int | None,
    impl: list[str],
    replay: str | None,
    hold_costs: bool = False,
    **how: Any,
) -> "GateResult":
    implementations = {}
    for each in impl:
        name, equals, spec = each.partition("=")
        if not equals or name in implementations:
            raise ValueError(f"--impl takes NAME=MODULE:FUNCTION, once for each name, not {each!r}")
        implementations[name] = spec
    files = tuple(dict.fromkeys(word for word in words if word.endswith(".py")))
    seed = secrets.randbelow(2**31) if seed is None else seed
    gc.set_threshold(500_000)  # loading the claims leaves no garbage to look for
    with progress("checks") as show:
        from proofs_check.gate.workers import start_a_worker

        if not how.get("scheduler"):
            start_a_worker()
        from proofs_check.gate.request import Request
        from proofs_check.gate.run import run_gate

        request = Request(profile.value, seed, files, tuple(implementations.items()), replay, hold_costs)
        gate = run_gate(request, [word for word in words if word not in files], progress=show, **how)
    gc.freeze()  # or Python searches all of SymPy for garbage as it exits
    return gate


app.command(context_settings={"allow_interspersed_args": False})(conform)
app.command()(vectors)


def main() -> NoReturn:
    arguments = sys.argv[1:]
    if not {"run", "explain", "conform", "vectors", "baseline", "-h", "--help"} & set(arguments[:1]):
        arguments.insert(0, "run")
    status.run(app, "proofs-check", arguments)
