"""The reviewer's report: one page that needs nothing else."""

import base64
from collections import defaultdict

import jinja2

from proofs_check.gate.results import STRENGTHS, GateResult
from proofs_check.reports import graph, plots, sources


def as_html(report: GateResult) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("proofs_check.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "image": _image,
        "typeset": _typeset,
        "name": sources.name_of,
        "source": sources.source_of,
        "statement_source": sources.statement_source,
    }
    paper = [each for each in report.claims if each.claim.place]
    parts, errata = defaultdict(list), defaultdict(list)
    for each in paper:
        for part in each.parts:
            parts[part.strength].append(part)
        for erratum, result in each.errata:
            errata[erratum.kind].append((each.claim, erratum, result))
    covered = {sources.name_of(code): code for each in report.claims for code in each.claim.covers}
    return environment.get_template("report.html").render(
        report=report,
        paper=paper,
        others=[each for each in report.claims if not each.claim.place],
        shown={each.claim.id: each for each in report.claims},
        part_counts={strength: len(parts[strength]) for strength in reversed(STRENGTHS)},
        errata=errata,
        covered=sorted(covered.items()),
        graph=graph,
        layout=graph.lay_out([each.claim for each in report.claims]),
        # The plots run the learners, which a red gate has shown are not to be relied on.
        plots=plots.all_plots(report.request.seed) if report.ok and paper else [],
    )


def _image(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def _typeset(latex: str) -> str | None:
    try:
        return _image(plots.typeset(latex))
    except ValueError:
        return None  # a user's claim may go beyond mathtext; the page then shows the LaTeX itself
