"""A proof outlives a new spelling of the code, fails on a wrong change, and is repaired as the manual says."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.mutation.changes import HARMLESS

ROOT = Path(__file__).parents[3]
BOUNDS, MONOMIAL = "learner/paper/bounds.py", "learner/paper/lemma_10_find_monomial.py"
EXACT = "learner/paper/lemma_11_learn_exactly.py"
REPAIRS = tomllib.loads(Path(__file__).with_name("repairs.toml").read_text(encoding="utf-8"))
# What the reader cannot take, and what its refusal must tell the maintainer to write.
RESPELLINGS = {
    "literal's queries by log2": "k.bit_length()",
    "buckets numbered by a dict": "a `for` loop",
    "find monomial skips idle rounds": "support(a & b) == support(a)",
}


@pytest.fixture
def gate(tmp_path):
    """Runs a check on a copy of the project, after replacing some of its text."""
    for package in ("learner", "specs", "proofs_check"):
        shutil.copytree(ROOT / package, tmp_path / package)

    def run(check, *changes):
        for file, old, new in changes:
            text = (tmp_path / file).read_text(encoding="utf-8")
            assert old in text, old
            (tmp_path / file).write_text(text.replace(old, new), encoding="utf-8")
        command = [sys.executable, "-m", "proofs_check", *check.split(), "--profile", "quick", "--jobs", "1"]
        settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path), "COLUMNS": "200"}}
        return subprocess.run(command, capture_output=True, text=True, timeout=300, **settings).stdout

    return run


def test_new_spellings_and_more_draws_need_no_edit_to_a_proof(gate):
    skipping = "if support(b & a) == support(a):\n            continue\n        b = a & b\n        g = restricted(f, b)"
    report = gate(
        "theorem-4.success:program",
        (BOUNDS, "8 * max(degree, 1)", "max(1, degree) * 9"),
        (BOUNDS, "ln_above(n / Fraction(delta))", "(ln_above(n) - ln_below(delta))"),
        (BOUNDS, "math.ceil(ln_above(1 / Fraction(delta)) / chance)", "max(1, math.ceil(-ln_below(delta) / chance))"),
        (BOUNDS, "Fraction(delta) / (2 * sparsity)", "Fraction(delta) / 3 / sparsity"),
        (BOUNDS, "ln_above(16 * sparsity))", "ln_above(sparsity * 20)) + 1"),
        (MONOMIAL, "g = restricted(f, a & b)", skipping),
        (MONOMIAL, "witness", "point"),
        (EXACT, "share", "each"),
        (EXACT, "h + Polynomial([monomial])", "Polynomial([monomial]) + h"),
    )
    assert "GREEN" in report, report


@pytest.mark.parametrize(
    ("check", "change", "message"),
    [
        (
            "lemma-10",
            (BOUNDS, "8 * max(degree, 1) * ln", "8 * min(max(degree, 1), 123_457) * ln"),
            r"undecided.*find_monomial\.py:\d+.*the risk covers the potential on entry.*enough_rounds",
        ),
        (
            "lemma-11",
            (EXACT, "range(sparsity)", "range(min(sparsity, 16))"),
            r"undecided.*learn_exactly\.py:\d+.*on entry",
        ),
        (
            "lemma-11",
            (EXACT, "if witness is None:", "if witness is not None:"),
            r"refuted.*learn_exactly\.py:\d+.*it is not shown.*counterexample",
        ),
        (
            "lemma-10",
            (BOUNDS, "ln_above(n / Fraction(delta))", "ln_above(n / delta)"),
            r"undecided.*bounds\.py:\d+: .*Arithmetic on a float may round",
        ),
    ],
)
def test_a_wrong_change_is_named_with_its_line(check, change, message, gate):
    report = gate(f"{check}.success:program", change)
    assert re.search(message, report, re.DOTALL), report


def test_the_manuals_change_fails_and_is_repaired_as_it_says(gate):
    page = (ROOT / "docs/program-proofs.md").read_text(encoding="utf-8")
    change, message, *repairs = (block.splitlines() for block in re.findall(r"```text\n(.*?)```", page, re.DOTALL))

    def edit(lines):
        return lines[0], *("\n".join(line[1:] for line in lines if line[:1] == sign) for sign in "-+")

    report = gate("lemma-10.success:program", edit(change))
    assert all(line in report for line in message), report
    report = gate("lemma-10.success:program", *map(edit, repairs))
    assert "GREEN" in report, report


@pytest.mark.parametrize("change", [each for each in HARMLESS if each.needs_hint], ids=lambda change: change.name)
def test_a_correct_change_is_repaired_by_hints_or_is_told_how_to_be_spelled(change, gate):
    repairs = [(f"proofs_check/induction/{file}", *edit) for file, *edit in REPAIRS.get(change.name, [])]
    report = gate(" ".join(change.claims), (change.file, change.old, change.new), *repairs)
    if repairs:
        assert "GREEN" in report, report
    else:
        line = rf"{Path(change.file).name}:\d+: "
        assert re.search(f"{line}.*{re.escape(RESPELLINGS[change.name])}", report, re.DOTALL), report
