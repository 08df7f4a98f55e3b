"""Reading sizes from source, and the scale model."""

import importlib
import sys

import pytest

import learner
from learner import points
from proofs_check.gate.catalogue import all_claims, select
from specs.library import scale
from specs.support.numbers import sizes_in
from specs.support.scale_model import ScaleModel, cutoffs_in
from specs.support.sizes import Along, UpTo
from specs.verdicts import Undecided

SOURCE = """
import os

import numpy as np

from learner import settings
from learner.arguments import MAX_N
from learner.arguments import MAX_N as most

BITS = 20
MASK = (1 << BITS) - 1


def helper(x):
    return x.astype("<u2")[:5000]


def word(x, delta):
    return helper(x) & MASK, max(delta, 1e-9), np.iinfo(np.int32).max, np.float32


def other():
    return 777


def borrower():
    from learner.settings import MAX_QUERIES

    return MAX_N + 1, 10 * MAX_N, most, settings.MAX_QUERIES, MAX_QUERIES, os.O_TRUNC
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "some_words.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("some_words")
    del sys.modules["some_words"]


def test_sizes_come_from_a_function_and_those_that_it_calls(module):
    assert sizes_in(module.word) == {2**20 - 1, 10**9, 2**31 - 1, 2**31, 2**24, 2**16, 5000}
    assert 777 in sizes_in(module)


def test_cases_pass_each_number_on_each_axis_that_can_afford_it(module):
    cases = list(Along(module.helper, n=UpTo(10**4), rows=UpTo(100), kind="ab")(1))
    assert {"n": 5001, "kind": "b"} in cases
    assert {"n": 66, "rows": 66, "kind": "a"} in cases
    assert max(case.get("rows", 0) for case in cases) <= 100


def test_a_cutoff_is_shrunk_where_it_is_written_or_borrowed(module):
    found = {str(each).partition(" in ")[0]: each.shrunk for each in cutoffs_in(module)}
    assert found == {
        "(1 << BITS) - 1": "63",
        "5000": "64",
        "1e-09": "0.015625",
        "np.iinfo(np.int32).max": "63",
        "777": "64",
        **dict.fromkeys(("MAX_N", "10 * MAX_N", "most", "settings.MAX_QUERIES", "MAX_QUERIES"), "64"),
    }


def test_the_model_leaves_the_real_modules_alone():
    with ScaleModel(list(cutoffs_in(points))).imported():
        assert importlib.import_module("learner.points").batch_limit(1) == 64
    assert sys.modules["learner"] is learner
    assert importlib.import_module("learner.points").batch_limit(1) > 64


def test_a_failure_names_the_number_that_it_depends_on():
    suspects = (*cutoffs_in(points), *cutoffs_in(learner.arguments))
    with pytest.raises(Undecided, match=r"shrinks 10 \*\* 7 in learner/arguments.py:\d+\. .* that oracle\.\S+ covers"):
        scale.shrunk("oracle", shrunk=lambda: suspects)


def test_each_number_that_is_meant_is_still_there():
    for name, meant in scale.MEANT.items():
        if name == "randomness":
            continue  # its radixes are allowed for, whichever it uses
        assert set(meant) <= {each.value for each in cutoffs_in(importlib.import_module(f"learner.{name}"))}, name


def test_the_model_meets_every_claim_that_follows_the_code():
    following = {
        entry.claim for entry in select(all_claims(), []) if isinstance(getattr(entry.subject, "cases", None), Along)
    }
    assert following == set(scale.CHECKED)
