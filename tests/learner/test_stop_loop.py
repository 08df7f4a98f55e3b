"""The loop that tests what a search proposes, and the batches of its tests."""

from contextlib import nullcontext

import pytest

from learner import Oracle, Polynomial, Source
from learner.adaptive import Memory, comparing, loop
from learner.points import batch_limit
from learner.task import Task
from specs.adaptive.boxes import Proposing


@pytest.mark.parametrize("degree", [None, 0, 1, 2, 3])
@pytest.mark.parametrize("sparsity", [None, 0, 1, 2, 3])
def test_a_hypothesis_is_refused_just_if_an_output_breaks_a_promise(sparsity, degree):
    h, task = {0: Polynomial(), 1: Polynomial([(0, 1), (2,)])}, Task(3, sparsity, degree, 0.1, 0.1)
    f, search = Memory(Oracle.of(lambda x: (0, h[1](x)), 3), task), Proposing(h)
    with pytest.raises(ValueError, match="promise") if sparsity in (0, 1) or degree in (0, 1) else nullcontext():
        assert loop.propose_and_test(search.propose, search.correct, lambda: False, f, task, Source(0))[0] == h


def test_a_sweep_of_a_large_cube_is_asked_in_bounded_batches():
    n, sizes = 19, []

    def zero(points):
        sizes.append(len(points))
        return points[:, 0] & 0

    comparing.wrong_on_cube(Memory(Oracle.from_batch(zero, n), Task(n, None, None, 0, 0.1)), {0: Polynomial()}, 2)
    assert max(sizes) <= 2 * batch_limit(n) < sum(sizes)
