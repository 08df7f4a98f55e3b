"""The report in a terminal: the table of claims, and one claim in full."""

import shutil
from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from proofs_check.gate.judging import CheckResult
from proofs_check.gate.results import GateResult
from specs.checks import Check


def console() -> Console:
    # With markup off, a claim's own text stays text.
    return Console(markup=False, highlight=False, emoji=False, width=shutil.get_terminal_size((140, 24)).columns)


def print_table(report: GateResult) -> None:
    table = Table("Claim", "As printed", "Engine", "Result", "Scope", box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for each in report.claims:
        as_printed = each.claim.as_printed if each.claim.place else ""
        table.add_row(each.claim.id, as_printed, "", each.verdict, each.claim.title, style="bold")
        for entry, result in each.ran:
            engine = entry.subject.engine if isinstance(entry.subject, Check) else "witness"
            scope = (
                result.scope if isinstance(entry.subject, Check) else f"{entry.subject.place} ({entry.subject.kind})"
            )
            table.add_row(f"  {entry.part.removeprefix(entry.claim)}", "", engine, styled(result), scope)
        for step in each.claim.argued_only:
            table.add_row("", "", "", Text("argued only", "yellow"), step)
        table.add_section()
    console().print(table)
    print_summary(report)


def styled(result: CheckResult) -> Text:
    if result.outcome == "passed":
        return Text(result.strength or "recomputed", "green")
    return Text(result.outcome.upper(), "bold red")


def print_summary(report: GateResult) -> None:
    # Plain print: a replay command must not be wrapped.
    for result in report.failures:
        print(report.explain_failure(result), end="\n\n")
    for name, gap in report.gaps:
        print(f"{name} is incomplete: {gap}")
    counts = Counter(result.outcome for _, result in report.ran)
    red = dict.fromkeys(
        [each.claim.id for each in report.claims if each.outcome != "passed"] + [n for n, _ in report.gaps]
    )
    print(f"Checked learner {report.learner['version']} at {report.learner['path']}")
    for name, spec in report.request.implementations:
        print(f"with {name} replaced by {spec}")
    print(
        f"{'GREEN' if report.ok else 'RED in ' + ', '.join(red)}: "
        f"{', '.join(f'{count} {outcome}' for outcome, count in counts.items())} "
        f"(profile {report.request.profile}, seed {report.request.seed}, {report.seconds:.1f} s)"
    )
