"""One claim in full, in a terminal."""

from rich.console import Console
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from proofs_check.gate.results import ClaimResult, GateResult
from proofs_check.reports import wording
from proofs_check.reports.sources import name_of, statement_source
from proofs_check.reports.terminal import console, print_summary, styled
from specs.checks import Check


def explain(gate: GateResult) -> None:
    for each in gate.claims:
        _explain(console(), each)
    print_summary(gate, verbose=True)


def _explain(out: Console, each: ClaimResult) -> None:
    claim = each.claim
    out.print(f"{claim.id}: {claim.title}", style="bold")
    _facts(
        out,
        ("Place", claim.place),
        ("As printed", wording.as_printed(each)),
        ("This run", wording.verdict(each)),
        ("Says", claim.says),
        *(("LaTeX", line) for line in claim.latex),
        *(("Provided", condition) for condition in claim.conditions),
        ("Uses", ", ".join(claim.uses)),
        ("Trusts", ", ".join(claim.trusts)),
        ("Covers", ", ".join(map(name_of, claim.covers))),
        *(("Argued only", step) for step in claim.argued_only),
        *(("Not checked", remark) for remark in claim.beside),
    )
    _errata(out, each, that_matter=True)
    for part in filter(lambda part: part.checks, each.parts):
        out.print(Text.assemble((part.id, "bold"), f" ({part.part.role}): {part.part.says}"))
        code = Syntax(statement_source(part.part), "python", theme="ansi_light", word_wrap=True)
        out.print(Padding(code, (1, 0, 1, 4), expand=False))
        for entry, result in part.checks:
            assert isinstance(entry.subject, Check)
            _facts(
                out,
                (entry.subject.engine, styled(result) + Text(result.scope and f": {result.scope}")),
                ("  control", entry.subject.control.description if result.witness else ""),
                ("  caught", result.witness),
            )
    _errata(out, each, that_matter=False)


def _errata(out: Console, each: ClaimResult, *, that_matter: bool) -> None:
    """Those that change the statement come before it. The others would only bury it."""
    for found in (found for found in each.all_errata if found.erratum.matters == that_matter):
        erratum = found.erratum
        out.print(f"Erratum ({erratum.kind}): {erratum.place}", style="bold")
        _facts(
            out,
            ("Printed", erratum.printed),
            ("Corrected", erratum.corrected),
            ("Witness", found.witness.witness if found.witness else ""),
            ("Repair", erratum.repair or ""),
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
