"""The report in a terminal: one line for each claim, then what failed."""

import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from learner.cli.columns import aligned
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import ClaimResult, GateResult
from proofs_check.reports import wording
from specs.checks import Audit, BadLuck, Check, Rate

_FAILURES_SHOWN = 5


def console() -> Console:
    # With markup off, a claim's own text stays text.
    return Console(markup=False, highlight=False, emoji=False, width=shutil.get_terminal_size((140, 24)).columns)


def print_claims(gate: GateResult, *, verbose: bool) -> None:
    out = console()
    rows = [
        (each.claim.id, wording.as_printed(each), wording.verdict(each), " ".join(each.claim.title.split()) or "-")
        for each in gate.claims
    ]
    header, *lines = aligned(("Claim", "The paper", "This run", "Subject"), rows).split("\n")
    out.print(header, style="dim")
    for each, line in zip(gate.claims, lines, strict=True):
        style = "bold red" if each.outcome != "passed" else "bold" if verbose else ""
        out.print(line, style=style, no_wrap=not verbose, overflow="fold" if verbose else "ellipsis")
        if verbose:
            for row in out.render_lines(Padding(_checks(each), (0, 0, 1, 2)), pad=False):
                text = Text.assemble(*((piece.text, piece.style or "") for piece in row))
                text.rstrip()
                out.print(text)
    if not verbose:
        print()
    print_summary(gate, verbose=verbose)


def _checks(each: ClaimResult) -> Table:
    table = Table.grid(*(Column(overflow="fold") for _ in range(4)), padding=(0, 2))
    roles = {part.id: part.part.role for part in each.parts if part.part.role != "statement"}
    for entry, result in each.ran:
        name = entry.part.removeprefix(entry.claim) + (f" ({roles[entry.part]})" if entry.part in roles else "")
        if isinstance(entry.subject, Check):
            table.add_row(name, entry.subject.engine, styled(result), result.scope)
        else:
            table.add_row(name, "witness", styled(result), f"{entry.subject.place} ({entry.subject.kind})")
    for step in each.claim.argued_only:
        table.add_row("", "", Text("argued only", "yellow"), step)
    for remark in each.claim.beside:
        table.add_row("", "", Text("not checked", "dim"), remark)
    return table


def styled(result: CheckResult) -> Text:
    if result.outcome == "passed":
        return Text(result.strength or "recomputed", "green")
    return Text(result.outcome.upper(), "bold red") if result.failed else Text(result.outcome, "yellow")


def _print_departures(gate: GateResult) -> None:
    figures = [entry.part for each in gate.claims if not each.claim.is_about_cost for entry, _ in each.departures]
    if figures:
        print(f"The code departs from the paper's figure, which is no failure, in {', '.join(dict.fromkeys(figures))}")
    for _, result in (pair for each in gate.claims if each.claim.is_about_cost for pair in each.departures):
        print(f"A cost has grown, which fails only with --hold-costs: {result.summary}")


def print_summary(gate: GateResult, *, verbose: bool) -> None:
    # Plain print: a replay command must not be wrapped.
    problems = list(_problems(gate, verbose))
    for problem in problems if verbose else problems[:_FAILURES_SHOWN]:
        print(problem, end="\n\n")
    if not verbose and problems[_FAILURES_SHOWN:]:
        print(f"{len(problems) - _FAILURES_SHOWN} more did not pass: name a claim, or add --verbose, to see them.\n")
    if verbose:
        print(*(f"{wording.failure(gate, result)}\n\n" for _, result in gate.departures), sep="", end="")
    else:
        _print_departures(gate)
    if gate.request.implementations and gate.ok and not verbose:
        for entry, result in gate.ran:
            if isinstance(entry.subject, Rate | Audit | BadLuck):  # such a scope ends with what would have been caught
                print(f"{entry.id}: {result.scope.rpartition('; ')[2]}")
    counts = Counter(result.outcome for _, result in gate.ran)
    red = dict.fromkeys([each.claim.id for each in gate.red_claims] + [name for name, _ in gate.gaps])
    replaced = "".join(f", with {name} replaced by {spec}" for name, spec in gate.request.implementations)
    print(f"Checked learner {gate.learner['version']} at {gate.learner['path']}{replaced}")
    print(
        f"{'GREEN' if gate.ok else 'RED in ' + ', '.join(red)}: "
        f"{', '.join(f'{count} {outcome}' for outcome, count in counts.items())} "
        f"(profile {gate.request.profile}, seed {gate.request.seed}, {gate.seconds:.1f} s)"
    )


def _problems(gate: GateResult, verbose: bool) -> Iterator[str]:
    """The first failure of each red claim comes before the second of any."""
    turns = [(turn, result) for each in gate.red_claims for turn, (_, result) in enumerate(each.failures)]
    for _, result in turns if verbose else sorted(turns, key=lambda pair: pair[0]):
        yield wording.failure(gate, result if verbose else _in_brief(result))
    yield from (f"{name} is incomplete: {gap}" for name, gap in gate.gaps)


def _in_brief(result: CheckResult) -> CheckResult:
    """A traceback ends with its cause, and any other reason begins with it. The replay prints all of it."""
    lines = result.reason.strip().splitlines() or [""]
    reason = lines[-1] if lines[0].startswith("Traceback") else lines[0] + " …" * bool(lines[1:])
    return replace(result, reason=reason, counterexample=" ".join(result.counterexample.splitlines()))
