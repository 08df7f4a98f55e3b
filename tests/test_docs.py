"""Runs the examples of each page, in order, in an empty folder.

A block opened with title="NAME" is saved as that file. `python` blocks are executed, `pycon` blocks are doctests, and
in `console` blocks each `$` line must succeed and print what follows it, where `...` stands for anything.
Beside that, whatever a page names must exist: links, options, files and modules.
"""

import doctest
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import proofs_check.cli
from learner.cli.app import app
from tests.mutation.changed_copy import ChangedCopy

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# `sh` is for installing and for long runs: test_installation.py and .ci/run cover those.
# A `diff`, and the `text` that shows what comes of it, have a test of their own.
NOT_RUN = {"text", "sh", "diff"}


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def run_console(block):
    assert block.startswith("$ "), block
    for command, expected in COMMAND.findall(block):
        done = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), f"{command}\n{done.stdout}"


def run_page(page):
    assert "```" not in prose(page), "a block without a language, or an indented one, would not be run"
    names = {"__name__": "__main__"}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, encoding="utf-8")
        elif language == "python":
            exec(block, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            names = example.globs
        elif language == "console":
            run_console(block)
        else:
            assert language in NOT_RUN, f"nothing runs a {language} block"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    if "$ cc " in page.read_text(encoding="utf-8") and not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    run_page(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], file


def test_the_readme_leads_to_every_page():
    assert {ROOT / file for file in re.findall(r"\]\(([^)#]+)", prose(PAGES[0]))} >= set(PAGES[1:])


def test_the_readmes_figures_are_those_of_the_page_on_performance():
    figures = set(re.findall(r"\d+,\d{3}\b|\d[\d.]*(?= times)", prose(PAGES[0])))
    assert figures
    assert figures <= set(re.findall(r"\d(?:[\d,.]*\d)?", prose(ROOT / "docs/performance.md")))


def test_the_manual_names_just_the_options_that_there_are():
    tops = [typer.main.get_command(each) for each in (app, proofs_check.cli.app)]
    parameters = [each for top in tops for command in top.commands.values() for each in command.params]
    options = [{*each.opts, *each.secondary_opts} for each in parameters if each.opts[0].startswith("-")]
    texts = [page.read_text(encoding="utf-8") for page in PAGES if page.name != "CHANGELOG.md"]
    assert [each for each in options if each.isdisjoint(re.findall(r"-[a-z-]+", "\n".join(texts)))] == []
    for page in PAGES:
        assert set(re.findall(r"`(--[a-z][a-z-]*)", prose(page))) - set().union(*options) == set(), page.name


@pytest.mark.parametrize("page", PAGES[:1] + PAGES[2:], ids=lambda page: page.name)
def test_the_files_and_modules_that_a_page_names_exist(page):
    for path in re.findall(r"`((?:learner|specs|proofs_check|tests|benchmarks)/[\w./-]*)`", prose(page)):
        assert (ROOT / path).exists(), path
    for name in re.findall(r"`((?:learner|specs|proofs_check)(?:\.\w+)+)[`(]", prose(page)):
        pkgutil.resolve_name(name)


def test_the_maintainers_change_turns_the_gate_red_as_shown(tmp_path):
    blocks = {
        language: block for language, _, block in BLOCK.findall((ROOT / "docs/maintaining.md").read_text("utf-8"))
    }
    file, old, new = re.fullmatch(r"--- (.*)\n-(.*)\n\+(.*)\n", blocks["diff"]).groups()
    copy = ChangedCopy(tmp_path, file, (ROOT / file).read_text(encoding="utf-8").replace(old, new))
    report = copy.gate("lemma-5", to_the_end=True).stdout
    assert doctest.OutputChecker().check_output(f"...{blocks['text']}", report, FLAGS), report
    replay = shlex.split(re.search(r"replay: proofs-check (lemma-5.exact-rate.*)", report)[1])
    assert copy.gate(*replay).returncode == 1
