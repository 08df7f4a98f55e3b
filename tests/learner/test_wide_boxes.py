"""Boxes with very long points, or with several outputs."""

import numpy as np

from learner import Oracle, Polynomial, learn
from learner.boxes.meter import Meter
from learner.points import cube


def test_long_points_that_differ_only_at_the_end_are_remembered_apart():
    f = Polynomial([(2998, 2999), (2500,)])
    assert learn(f, n=3000, sparsity=2, degree=2, delta=1e-9, seed=0, max_queries=5000).polynomial == f


def test_a_meter_answers_a_batch_with_its_chosen_output():
    box = Meter(Oracle.from_batch(lambda points: points, 3).adapter, output=[2])
    assert np.array_equal(box.ask_many(cube(3)), cube(3)[:, 2])
