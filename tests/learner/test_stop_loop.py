"""The loop that tests what a search proposes."""

from contextlib import nullcontext

import pytest

from learner import Oracle, Polynomial, Source
from learner.adaptive import Memory, loop
from learner.task import Task
from specs.adaptive.boxes import Proposing


@pytest.mark.parametrize("degree", [None, 0, 1, 2, 3])
@pytest.mark.parametrize("sparsity", [None, 0, 1, 2, 3])
def test_a_hypothesis_is_refused_just_if_an_output_breaks_a_promise(sparsity, degree):
    h, task = {0: Polynomial(), 1: Polynomial([(0, 1), (2,)])}, Task(3, sparsity, degree, 0.1, 0.1)
    f, search = Memory(Oracle.of(lambda x: (0, h[1](x)), 3), task), Proposing(h)
    with pytest.raises(ValueError, match="promise") if sparsity in (0, 1) or degree in (0, 1) else nullcontext():
        assert loop.propose_and_test(search.propose, search.correct, lambda: False, f, task, Source(0))[0] == h
