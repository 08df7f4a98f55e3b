"""Runs the examples of each page, in order, in an empty folder.

A block opened with title="NAME" is saved as that file. `python` blocks are executed, `pycon` blocks are doctests, and
in `console` blocks each `$` line must succeed and print what follows it, where `...` stands for anything.
"""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# `sh` is for installing and for long runs: test_installation.py and .ci/run cover those.
NOT_RUN = {"text", "json", "sh"}


def run_console(block):
    for command, expected in COMMAND.findall(block):
        done = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), f"{command}\n{done.stdout}"


def run_page(page):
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
    def prose(path):
        return BLOCK.sub("", path.read_text(encoding="utf-8"))

    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], file
