"""One claim in full, in a terminal."""

from rich.console import Console
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from proofs_check.gate.results import ClaimResult, GateResult
from proofs_check.reports.sources import name_of, statement_source
from proofs_check.reports.terminal import console, print_summary, styled
from specs.checks import Check


def explain(report: GateResult) -> None:
    for each in report.claims:
        _explain(console(), each)
    print_summary(report)


def _explain(out: Console, each: ClaimResult) -> None:
    claim = each.claim
    out.print(f"{claim.id}: {claim.title}", style="bold")
    _facts(
        out,
        ("Place", claim.place),
        ("As printed", claim.place and claim.as_printed),
        ("Result", each.verdict),
        ("Says", claim.says),
        *(("LaTeX", line) for line in claim.latex),
        ("Uses", ", ".join(claim.uses)),
        ("Covers", ", ".join(map(name_of, claim.covers))),
        *(("Argued only", step) for step in claim.argued_only),
    )
    for part in filter(lambda part: part.checks, each.parts):
        out.print(Text.assemble((part.id, "bold"), f": {part.part.says}"))
        code = Syntax(statement_source(part.part), "python", theme="ansi_light", word_wrap=True)
        out.print(Padding(code, (1, 0, 1, 4), expand=False))
        for entry, result in part.checks:
            assert isinstance(entry.subject, Check)
            _facts(
                out,
                (entry.subject.engine, styled(result) + Text(result.scope and f": {result.scope}")),
                ("  control", entry.subject.control.description),
                ("  refuted by", result.witness),
            )
    for erratum, witness in each.errata:
        out.print(f"Erratum ({erratum.kind}): {erratum.place}", style="bold")
        _facts(
            out,
            ("Printed", erratum.printed),
            ("Corrected", erratum.corrected),
            ("Witness", witness.witness if witness else ""),
            ("Checked by", erratum.repair or ""),
            ("Consequence", erratum.consequence),
        )


def _facts(out: Console, *rows: tuple[str, str | Text]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", width=12)
    table.add_column(overflow="fold")
    for label, text in rows:
        if text:
            table.add_row(label, text)
    out.print(Padding(table, (0, 0, 1, 2), expand=False))
