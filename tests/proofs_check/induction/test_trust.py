"""What the manual says that a proof of code trusts, and that it is a proof of what runs."""

import math
import re
import sys
from pathlib import Path

import pytest

from learner import Polynomial, learn
from proofs_check.gate.catalogue import all_claims
from specs.guarantees import Program
from specs.kernel.programs.assumed import ASSUMED
from specs.kernel.programs.words import WORDS

ROOT = Path(__file__).parents[3]


def test_the_manual_lists_each_word():
    section = (ROOT / "docs/trust.md").read_text(encoding="utf-8").partition("## The words")[2]
    named = {name for each in (*WORDS, *ASSUMED) for name in re.findall(r"[^\W_]\w*", getattr(each, "__name__", each))}
    assert named <= set(re.findall(r"`(\w+)`", section))


@pytest.mark.parametrize(
    ("options", "claims"),
    [
        ({}, {"adaptive"}),
        ({"algorithm": "lemma-11", "degree": 1}, {"lemma-5", "lemma-10", "lemma-11"}),
        ({"algorithm": "theorem-4", "epsilon": 0.5}, {"theorem-4", "lemma-9", "lemma-11", "majority"}),
    ],
)
def test_learn_calls_the_very_functions_that_are_proved(options, claims):
    called = set()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        learn(Polynomial.parse("x1"), n=2, sparsity=1, delta=0.5, seed=0, **options)
    finally:
        sys.setprofile(None)
    for claim in (claim for claim in all_claims() if claim.id in claims):
        checks = (check for part in claim.parts if part.name in ("success", "any-search") for check in part.checks)
        (proved,) = (check.contract.procedure for check in checks if isinstance(check, Program))
        assert proved.__code__ in called, claim.id


def test_the_manual_counts_the_trusted_lines():
    (stated,) = re.findall(r"at most ([\d,]+) lines", (ROOT / "docs/trust.md").read_text(encoding="utf-8"))
    lines = sum(len(file.read_text(encoding="utf-8").splitlines()) for file in (ROOT / "specs/kernel").rglob("*.py"))
    assert f"{math.ceil(lines / 100) * 100:,}" == stated, f"the kernel has {lines} lines"


def test_the_manual_names_each_part_of_the_kernel():
    table = (ROOT / "docs/trust.md").read_text(encoding="utf-8").partition("| In `specs/kernel/` |")[2]
    named = re.findall(r"`(\w+(?:\.py|/))`", table.partition("\n\n")[0])
    assert sorted(name.rstrip("/") for name in named) == sorted(x.name for x in (ROOT / "specs/kernel").glob("[!_]*"))
