"""The reviewer's report: one page that needs nothing else."""

import base64
from collections import Counter

import jinja2

from proofs_check.gate.catalogue import THEOREMS, entries
from proofs_check.gate.request import loaded
from proofs_check.gate.results import ClaimResult, GateResult
from proofs_check.reports import graph, plots, sources, wording
from specs.stating.errata import SLIPS


def as_html(gate: GateResult) -> str:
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
        "source": sources.source_of,
        "statement_source": sources.statement_source,
        "counted": wording.counted,
        "code": _code,
    }
    # A run on the user's procedures says nothing of the paper, or of our code.
    ours = [] if gate.request.implementations else gate.claims
    paper = [each for each in ours if each.claim.place]
    errata = sorted((found for each in paper for found in each.errata), key=lambda found: found.erratum.rank)
    drawn = dict.fromkeys(one for each in ours for one in (each, *each.beneath))
    uses = {each.claim.id: [name for name in each.claim.uses if name in gate.by_id] for each in drawn}
    environment.globals |= {
        "gate": gate,
        "wording": wording,
        "slips": SLIPS,
        "shown": {each.claim.id for each in gate.claims},
        "parts_run": {part.id: part for each in ours for part in each.parts if part.checks},
    }
    return environment.get_template("report.html").render(
        all_checks=sum(1 for claim in gate.catalogue for _ in entries(claim)),
        theorems=[each for each in paper if each.claim.id in THEOREMS],
        paper=paper,
        others=[each for each in gate.claims if each not in paper],
        errors=[found for found in errata if found.erratum.is_error],
        slight=Counter(found.erratum.kind for found in errata if not found.erratum.is_error),
        code=sorted({name: code for each in gate.claims for name, _, code in _code(each)}.items()),
        layout=graph.lay_out(uses),
        node_height=graph.HEIGHT,
        plots=plots.plots_of({each.claim.id for each in ours if each.own_strength}, gate.request.seed),
    )


def _code(each: ClaimResult) -> list[tuple[str, str, object]]:
    """What a claim was checked on in this run: its full name, a short one, and the thing itself."""
    if implementations := each.gate.request.implementations:
        theirs = {name: spec for entry, _ in each.ran for name, spec in each.gate.theirs(entry).items()}
        return [(spec, spec, loaded(implementations)[name]) for name, spec in theirs.items()]
    return [(sources.name_of(code), sources.short_name_of(code), code) for code in each.claim.covers]


def _image(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def _typeset(latex: str) -> str | None:
    try:
        return _image(plots.typeset(latex))
    except ValueError:
        return None  # a user's claim may go beyond mathtext; the page then shows the LaTeX itself
