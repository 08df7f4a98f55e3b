"""The reviewer's report, in a real browser, and `explain`."""

import json
import os
import re
import shutil
import subprocess

import pytest

from proofs_check.gate.catalogue import all_claims
from proofs_check.reports import plots, sources

MARKUP = "<script>document.title = 'ran'</script> [bold]plain[/bold] {{ 6 * 7 }}"
CONJECTURE = f"""
from specs.conjectures import conjecture
from specs.vocabulary import Poly

@conjecture({MARKUP!r})
def mine(f: Poly):
    return f + f == 0  # </pre><img src=x>
"""
# The report has no script of its own, so a page around it does the measuring.
FRAME = """<iframe src="report.html" style="width: WIDTHpx; height: 800px"></iframe><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  all("details").forEach(each => each.open = true);
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scripts: all("script").length,
    images: all("img").map(each => each.src.startsWith("data:") && each.naturalWidth > 0),
    figures: all("figure").length,
    nodes: all(".graph a").length,
    titles: all("h3").map(each => each.textContent),
    deadLinks: all("a").map(each => each.getAttribute("href")).filter(href => !page.getElementById(href.slice(1))),
  }).replaceAll("<", "\\\\u003c").replaceAll(">", "\\\\u003e");
};
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.py").write_text(CONJECTURE)
    return folder


def measure(folder, width):
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync allow-file-access-from-files dump-dom" + (" no-sandbox" if os.geteuid() == 0 else "")
    (folder / "frame.html").write_text(FRAME.replace("WIDTH", str(width)))
    command = ["chromium", *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder / 'profile'}"]
    done = subprocess.run([*command, (folder / "frame.html").as_uri()], capture_output=True, text=True, timeout=300)
    return json.loads(re.search(r"<body>(.*)</body>", done.stdout, re.DOTALL)[1])


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_is_whole_and_fits_wide_and_narrow(folder):
    names = [claim.id for claim in all_claims()]
    command = ["proofs-check", "mine.py", "mine", *names, "--profile", "quick", "--html", "report.html"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    for width in (1280, 360):
        page = measure(folder, width)
        assert (page["overflow"], page["scripts"], page["deadLinks"]) == (0, 0, [])
        assert (page["figures"], page["nodes"]) == (3, len(names) + 1)
        assert len(page["images"]) > len(names)
        assert all(page["images"])
        assert f"mine: {MARKUP}" in page["titles"]


@pytest.mark.parametrize("claim", all_claims(), ids=lambda claim: claim.id)
def test_each_claim_can_be_shown(claim):
    assert claim.latex
    assert all(b"<svg" in plots.typeset(line) for line in claim.latex)
    assert all(sources.statement_source(part) for part in claim.parts)
    assert all(sources.source_of(code) for code in claim.covers)


def test_explain_shows_the_statement_its_checks_and_its_errata(folder):
    def explain(name):
        return subprocess.run(["proofs-check", "explain", name], cwd=folder, capture_output=True, text=True, check=True)

    text = explain("lemma-3").stdout
    assert all(piece in text for piece in ("def least_chance", "induction", "p from 1/4", "Erratum (substance)", "3/4"))
    assert MARKUP in explain("mine.py").stdout
