import importlib.util
import textwrap
from itertools import count

import pytest

HEADER = """\
import math
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from functools import lru_cache, partial, wraps
from typing import NamedTuple, Protocol
from learner import Polynomial, Source
from learner.boxes import Box
from learner.paper.rounding import ln_above
from learner.paper.searches import find_one, value
from learner.paper.views import difference, plus, restricted
from learner.points import Bits, all_ones, support
from proofs_check.induction.definitions import fits, is_point, looked_up, mean, ones
from proofs_check.induction.notation import HALF, ONE, first, flat, fork, high, low, real, rest, when
from proofs_check.induction import notation
from proofs_check.induction.programs import Call, Loop, proves_program
from proofs_check.induction.script import calls, unfold
from specs.guarantees import Guarantee, Remembered, contract, interface

def unfolding(proof, depth=4):
    @proof.hints()
    def _(at):
        terms = [*at.goal.premises, at.goal.conclusion]
        for _ in range(depth):
            facts = [unfold(call) for call in calls(terms)]
            terms = [fact.statement for fact in facts]
            yield from facts
"""


@pytest.fixture
def module_of(tmp_path):
    """Imports source text from a file of its own, after the usual imports."""
    numbers = count()

    def load(text):
        path = tmp_path / f"program_{next(numbers)}.py"
        path.write_text(HEADER + textwrap.dedent(text), encoding="utf-8")
        specification = importlib.util.spec_from_file_location(path.stem, path)
        specification.loader.exec_module(module := importlib.util.module_from_spec(specification))
        return module

    return load
