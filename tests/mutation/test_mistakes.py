"""Each known mistake is caught, by the quick profile or by a test, and by the one that the catalogue names."""

import tomllib
from pathlib import Path

import pytest

from tests.mutation.changed_copy import ROOT, ChangedCopy

HERE = Path(__file__).parent
MISTAKES = tomllib.loads((HERE / "mistakes.toml").read_text("utf-8"))


def source_of(file):
    return (ROOT / file).read_text("utf-8") if (ROOT / file).exists() else ""


def test_the_catalogue_is_about_todays_code():
    stale = [name for name, each in MISTAKES.items() if source_of(each["file"]).count(each["right"]) != 1]
    assert stale == [], "the code has changed: make the same mistakes in its new form"


@pytest.mark.parametrize("name", MISTAKES)
def test_it_is_caught(name, tmp_path):
    mistake = MISTAKES[name]
    source = source_of(mistake["file"])
    assert source.count(mistake["right"]) == 1
    copy = ChangedCopy(tmp_path, mistake["file"], source.replace(mistake["right"], mistake["wrong"]))
    if "claim" in mistake:
        done, sign = copy.gate(mistake["claim"]), f"RED in {mistake['claim']}:"
    else:
        done, sign = copy.tests(mistake["test"]), f"FAILED {mistake['test']}"
    assert (done.returncode, sign in done.stdout) == (1, True), done.stdout + done.stderr
