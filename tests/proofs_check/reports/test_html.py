"""The reviewer's report, in a real browser."""

import json
import os
import re
import shutil
import subprocess
from typing import get_args

import pytest

from proofs_check.gate.catalogue import THEOREMS, all_claims
from proofs_check.reports import plots, sources, wording
from proofs_check.reports.html import as_html
from specs.claim import Role
from specs.stating.errata import SLIPS, Slip

MARKUP = "<script>document.title = 'ran'</script> [bold]plain[/bold] {{ 6 * 7 }}"
CONJECTURE = f"""
from specs.conjectures import conjecture
from specs.vocabulary import Poly

@conjecture({MARKUP!r})
def top(f: Poly):
    return f + f == 0  # </pre><img src=x>
"""
REFUTED = {
    "outcome": "refuted",
    "reason": MARKUP,
    "counterexample": "f = " + " + ".join(f"x{i}" for i in range(200)),
    "case": "x" * 500,
}
# The report has no script of its own, so a page around it does the measuring.
FRAME = """<iframe src="report.html" style="width: 1280px"></iframe><iframe src="report.html" style="width: 360px">
</iframe><script>
const measured = page => {
  const all = selector => [...page.querySelectorAll(selector)], texts = selector => all(selector).map(e => e.innerText);
  const height = page.documentElement.scrollHeight, ids = all("[id]").map(each => each.id);
  const nodes = all(".graph rect").map(each => each.getBBox());
  const isInNode = ({x, y}) => nodes.some(n => x > n.x && x < n.x + n.width && y > n.y + 1 && y < n.y + n.height - 1);
  const isHidden = path => Array.from({length: path.getTotalLength() / 4}, (_, i) => path.getPointAtLength(4 * i))
    .some(isInNode);
  all("details").forEach(each => each.open = true);
  return {
    height,
    faults: {
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      cutOff: all("pre:not(.source)").filter(each => each.scrollWidth > each.clientWidth).length,
      scripts: all("script").length,
      brokenImages: all("img").filter(each => !each.src.startsWith("data:") || !each.naturalWidth).length,
      repeatedIds: ids.filter((id, i) => ids.indexOf(id) < i),
      deadLinks: all("[href]").map(each => decodeURIComponent(each.getAttribute("href").slice(1)))
        .filter(id => !page.getElementById(id)),
      hiddenEdges: all(".graph path").filter(isHidden).length,
      headlessEdges: all(".graph path").filter(each => !page.querySelector(
        `marker${getComputedStyle(each).markerEnd.match(/#\\w+/)} polygon`)).length,
    },
    nodeHeights: all(".graph rect").map(each => each.getBoundingClientRect().height),
    edges: all(".graph path").length,
    figures: all("figure").length,
    standings: texts(".theorem .standing"),
    boxes: texts(".theorem"),
    claims: Object.fromEntries(all(".claim").map(each => [each.id, each.innerText])),
    topLinks: all(".claim > a[href='#_top']").length,
    legend: texts(".legend .tag"),
    tags: texts(".claim .tag"),
    headings: texts("h2"),
    text: page.body.innerText,
  };
};
onload = () => document.body.textContent = JSON.stringify([0, 1].map(i => measured(frames[i].document)))
  .replace(/[<>&]/g, character => "\\\\u00" + character.charCodeAt().toString(16));
</script>"""


@pytest.fixture
def browse(tmp_path):
    """Opens a run's page, or that of a command, wide and narrow. Requires it to be whole, and gives the wide one."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")

    def opened(run):
        if isinstance(run, list):
            command = ["proofs-check", *run, "--profile", "quick", "--jobs", "1", "--html", "report.html"]
            subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=600)
        else:
            (tmp_path / "report.html").write_text(as_html(run), encoding="utf-8")
        (tmp_path / "frame.html").write_text(FRAME)
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
        flags += " disable-sync allow-file-access-from-files dump-dom" + (" no-sandbox" if os.geteuid() == 0 else "")
        command = ["chromium", *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
        done = subprocess.run([*command, (tmp_path / "frame.html").as_uri()], capture_output=True, timeout=300)
        wide, narrow = json.loads(re.search(rb"<body>(.*)</body>", done.stdout, re.DOTALL)[1])
        for page in (wide, narrow):
            assert {name: fault for name, fault in page["faults"].items() if fault} == {}
            assert all(height < 30 for height in page["nodeHeights"])
        return wide

    return opened


def test_a_green_page_opens_with_the_theorems(browse, imagined_run):
    gate = imagined_run()
    page = browse(gate)
    assert page["headings"][:2] == ["The main theorems", "From the paper to the code"]
    theorems = [gate.by_id[name] for name in THEOREMS]
    assert page["standings"] == [f"{wording.whether_it_stands(each)}." for each in theorems]
    for each, box in zip(theorems, page["boxes"], strict=True):
        errors = [found.erratum for one in (each, *each.beneath) for found in one.errata if found.erratum.is_error]
        stated = [*each.claim.conditions, *each.claim.beside, *(error.corrected for error in errors)]
        steps = [step for one in (each, *each.beneath) for step in one.claim.argued_only]
        assert all(text in box for text in (*stated, *steps, f"dependency\n{each.weakest_used[0].claim.id} "))
    for each in gate.claims:
        errata, parts = [found.erratum.printed for found in each.errata], [part.id for part in each.parts]
        section = page["claims"][each.claim.id]
        assert all(text in section for text in (*errata, *parts))
        assert all(section.index(text) < section.index("\nStatements ") for text in errata)
        assert not each.used_by or f"Used by\n{', '.join(each.used_by)}" in section
    assert page["topLinks"] == len(gate.claims)
    assert set(wording.STRENGTHS) < set(page["legend"])
    assert (page["figures"], page["edges"] > 20, page["height"] < 30_000) == (3, True, True)
    assert not {"refuted", "not run"} & set(page["tags"])


def test_every_role_and_kind_has_its_words():
    assert (set(wording.ROLES), set(SLIPS)) == (set(get_args(Role)), set(get_args(Slip)))


def test_a_red_page_shows_all_of_a_failure_and_confirms_nothing_above_it(browse, imagined_run):
    gate = imagined_run(
        changes={"lemma-10.": REFUTED, "lemma-3.erratum": REFUTED, "lemma-5.draws": {"outcome": "departed"}}
    )
    page = browse(gate)
    assert page["headings"][:2] == ["What failed", "Departures"]
    for whole in (MARKUP, REFUTED["counterexample"], gate.replay(gate.failures[0][1]), "our find_monomial"):
        assert whole in page["text"]
    assert page["standings"][3].startswith("Not confirmed")  # Theorem 4 uses Lemma 10


def test_a_partial_page_cites_nothing_that_did_not_run(browse, imagined_run):
    part = imagined_run().by_id["lemma-3"].parts[0]
    page = browse(imagined_run(["theorem-1", part.id]))
    assert page["standings"] == ["Not checked in full by this run."]
    assert "This is a partial run" in page["text"]
    assert ("not run" in page["tags"], page["figures"]) == (True, 0)


def test_the_page_of_one_conjecture_keeps_its_text_as_text(browse, tmp_path):
    (tmp_path / "mine.py").write_text(CONJECTURE)
    page = browse(["mine.py"])
    assert f"top: {MARKUP}" in page["text"]
    assert "Dependencies" not in page["headings"]


def test_the_page_of_another_implementation_shows_that_and_not_ours(browse, tmp_path):
    (tmp_path / "mine.py").write_text("def find(f, **promises):\n    return ()  # always the constant\n")
    page = browse(["--impl", "find_monomial=mine.py:find"])
    assert "# always the constant" in page["text"]
    assert "refuted: your find_monomial" in page["tags"]
    assert "def find_monomial" not in page["text"]
    assert not {"holds", "repaired"} & set(page["tags"])


@pytest.mark.parametrize("claim", all_claims(), ids=lambda claim: claim.id)
def test_each_claim_can_be_shown(claim):
    assert claim.latex
    assert all(b"<svg" in plots.typeset(line) for line in claim.latex)
    shown = [*map(sources.statement_source, claim.parts), *map(sources.source_of, claim.covers)]
    assert all(source and sources.NO_SOURCE not in source for source in shown)


def test_explain_shows_the_statement_its_checks_and_its_errata(tmp_path):
    def explain(name):
        return subprocess.run(["proofs-check", "explain", name], cwd=tmp_path, capture_output=True, text=True).stdout

    (tmp_path / "mine.py").write_text(CONJECTURE)
    text = explain("lemma-3")
    assert all(piece in text for piece in ("def least_chance", "induction", "p from 1/4", "Erratum (", "3/4", "GREEN"))
    assert text.index("Erratum (substance)") < text.index("(statement)")
    text = explain("lemma-2")
    assert text.index("(statement)") < text.index("Erratum (typo)")
    assert MARKUP in explain("mine.py")
