from itertools import permutations

import numpy as np
import pytest

from learner import Oracle, Polynomial, Source
from learner.paper import views
from learner.points import cube, indicator
from specs.recording import recorded, rows

F = Polynomial([(0,), (1, 2), (0, 2, 3)])
LAYERS = {
    "restricted": lambda f: views.restricted(f, 1 - indicator([1], f.n)),
    "plus": lambda f: views.plus(f, Polynomial([(0, 1), (2,)])),
    "hashed": lambda f: views.hashed(f, (0, 1, 1, 2)),
}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_view_that_changes_nothing_below_a_point_is_skipped_there(layer):
    f = LAYERS[layer](Oracle.of(F, 4))
    f.ask_many = lambda _: pytest.fail("a query went through the view")
    first = views.on_ones(f, indicator([0], f.n))
    assert first.ask_many(cube(1)).tolist() == [0, 1]
    assert views.on_ones(f, indicator([0], f.n)) is first


def test_a_view_keeps_few_shortcuts():
    f = views.restricted(Oracle.of(F, 8), indicator(range(8), 8))
    first = views.on_ones(f, indicator([0], 8))
    for a in cube(8)[2:]:
        views.on_ones(f, a)
    assert views.on_ones(f, indicator([0], 8)) is not first


@pytest.mark.parametrize("count", range(1, 10))
def test_short_points_reach_a_long_box_in_order_and_in_bounded_batches(count):
    n, sizes = 2**20, []

    def last_bit(points):
        sizes.append(points.size)
        return points[:, -1]

    points = Source(count).bits(1 / 2, count, 1)
    answers = views.on_ones(Oracle.from_batch(last_bit, n), indicator([n - 1], n)).ask_many(points)
    assert answers.tolist() == points[:, 0].tolist()
    assert max(sizes) <= 2**22
    assert sum(sizes) == count * n


def test_a_report_reaches_the_listener_in_the_variables_of_the_box():
    found = set()
    f = views.restricted(views.listening(Oracle.of(F, 4), found), indicator(range(4), 4))
    views.report(views.hashed(f, (0, 1, 1, 2)), Polynomial([(0, 2), (1,)]))
    assert found == {(0, 3)}  # bucket 1 holds two variables, so only a search could name it


@pytest.mark.parametrize("order", list(permutations(LAYERS)))
@pytest.mark.parametrize("phi", [(0, 1, 1, 2), (0, 1, 0, 2), (2, 0, 1, 3)])
def test_points_below_a_reach_the_box_as_if_they_had_passed_every_view(order, phi):
    layers = LAYERS | {"hashed": lambda f: views.hashed(f, phi)}
    f, asked = recorded(F, 4)
    for name in order:
        f = layers[name](f)
    assert f.n == len(set(phi))
    for a in cube(f.n):
        short = cube(int(a.sum()))
        whole = np.zeros((len(short), f.n), np.uint8)
        whole[:, a == 1] = short
        assert views.on_ones(f, a).ask_many(short).tolist() == f.ask_many(whole).tolist()
        assert rows(asked[-2:-1]) == rows(asked[-1:])
