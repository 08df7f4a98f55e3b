"""Each known mistake is caught where the catalogue says, and no harmless change is."""

import re

import pytest

from proofs_check.gate.catalogue import all_claims, select
from tests.mutation.changes import HARMLESS, MISTAKES


def test_the_catalogues_are_about_todays_code():
    assert [change.name for change in (*MISTAKES, *HARMLESS) if not change.applies] == []
    # Choosing raises at a claim, part or check that does not exist.
    assert select(all_claims(), [name for change in (*MISTAKES, *HARMLESS) for name in change.claims])


@pytest.mark.parametrize("change", MISTAKES, ids=lambda change: change.name)
def test_a_mistake_is_caught(change, tmp_path):
    (name,), done = change.claims, change.made_in(tmp_path).gate(*change.claims)
    # A proof that fails is undecided if no run shows the fault. A slip in the catalogue itself is no catch.
    assert f"RED in {name.partition('.')[0]}:" in done.stdout, done.stdout + done.stderr
    assert not re.search("NameError|AttributeError|TypeError", done.stdout), done.stdout


@pytest.mark.parametrize("change", HARMLESS, ids=lambda change: change.name)
def test_a_harmless_change_passes(change, tmp_path):
    done = change.made_in(tmp_path).gate(*change.claims, to_the_end=True)
    is_unproved = change.needs_hint and (done.returncode, " error" in done.stdout.splitlines()[-1]) == (3, False)
    assert done.returncode == 0 or is_unproved, done.stdout + done.stderr
