import math
import random

import pytest

from learner import OracleError, Polynomial, Source, learn
from learner.adaptive import Memory
from learner.adaptive.search import growth
from learner.adaptive.search.closure import Closure
from learner.adaptive.search.growth import Growth, Lane, lanes_of
from learner.points import subsets
from learner.task import Task
from specs.adaptive.boxes import flipping, glitching


def dense(variables, degree, source):
    return Polynomial(monomial for monomial in subsets(variables, 0, degree) if source.random() < 0.5)


def two_layers(lanes):
    """Each lane has four S-boxes on four variables, and each output is a sum of products of two of them."""
    source, outputs = random.Random(0), []
    for start in range(0, 16 * lanes, 16):
        for _ in range(4):
            a, b, c, d = (dense(range(first, first + 4), 3, source) for first in range(start, start + 16, 4))
            outputs.append(a * b + b * c + c * d + d * a + a * c)
    return tuple(outputs)


def equality(bits):
    return math.prod((Polynomial([(), (i,), (bits + i,)]) for i in range(bits)), start=Polynomial([()]))


def test_coefficients_are_exact_however_the_plans_are_cut():
    source = random.Random(0)
    outputs = [dense([3, 50, 7, 20, 9, 11], 5, source) for _ in range(2)]
    closure, found = Closure(degree=5), [set(), set()]
    closure.add(sorted(outputs[0].monomials), math.inf)
    while plan := closure.plan(most=5, trial=math.inf, is_bold=True):
        points = [sum(1 << i for i in closure.monomial(subset)) for subset in plan]
        words = [outputs[0].at(point) | outputs[1].at(point) << 1 for point in points]
        for subset, word in zip(plan, closure.coefficients(plan, words), strict=True):
            for j in (0, 1):
                found[j] |= {closure.monomial(subset)} if word >> j & 1 else set()
    assert list(map(Polynomial, found)) == outputs


def test_lanes_join_through_a_later_output():
    lanes = lanes_of({0: (0, 1), 1: (2, 3), 2: (7,), 3: (1, 2)})
    assert {variables: sorted(outputs) for variables, outputs in lanes} == {
        frozenset({7}): [2],
        frozenset({0, 1, 2, 3}): [0, 1, 3],
    }


def test_a_lane_that_turns_out_to_have_another_lanes_variable_is_read_again_alone():
    source = random.Random(0)
    outputs, task = [dense(range(6), 6, source), dense(range(5, 11), 6, source)], Task(11, None, None, 0.1, 0.1)
    f, found = Memory(flipping(outputs, 11, 0, 0), task), [set(), set()]
    f.word(0)
    growth, toggle = Growth(f, task, found, 1000), lambda j, monomials: found[j].symmetric_difference_update(monomials)
    growth.divide({0: tuple(range(5)), 1: tuple(range(5, 11))})
    while growth.step([0, 1], [0, 1], math.inf, toggle):
        pass
    assert not found[0] <= outputs[0].monomials
    found[0].add(min(monomial for monomial in outputs[0].monomials if 5 in monomial))
    while growth.step([0, 1], [0, 1], math.inf, toggle):
        pass
    assert found[0] <= outputs[0].monomials


@pytest.mark.parametrize("seed", range(5))
def test_an_unnoticed_variable_of_another_lane_breeds_no_phantoms(seed):
    source, task = random.Random(seed), Task(30, None, 5, 0.1, 0.1)
    own = sum((dense(range(first, first + 5), 4, source) for first in range(0, 20, 5)), Polynomial([(20,)]))
    f, found = Memory(flipping([own, dense(range(20, 30), 5, source)], 30, 0, 0), task), [set(), set()]
    f.word(0)
    growth = Growth(f, task, found, 10**5)
    growth.divide({0: tuple(range(20)), 1: tuple(range(20, 30))})
    while growth.step([0, 1], [0, 1], math.inf, lambda j, monomials: found[j].symmetric_difference_update(monomials)):
        pass
    assert found[0] <= own.monomials
    assert f.questions <= 4000


@pytest.mark.parametrize(("most", "grows"), [(100, False), (1000, True)])
def test_a_closure_that_is_too_large_for_memory_grows_no_more(monkeypatch, most, grows):
    monkeypatch.setattr(growth, "_MOST_MEMBERS", most)
    lane, sets = Lane([0], range(10), 3), list(subsets(range(10), 0, 3))
    lane.closure.add(sets, math.inf)
    assert lane.is_ready([set(sets[:60])], ()) == grows


def test_outputs_that_share_no_variables_share_points():
    outputs = two_layers(6)
    result = learn(flipping(outputs, 96, 0, 0), degree=6, seed=0)
    assert result.polynomials == outputs
    assert result.queries <= 2 * sum(f.sparsity for f in outputs)


def test_overlapping_monomials_take_few_queries_each():
    f = equality(7)
    result = learn(f, 40, epsilon=0.01, seed=0)
    assert result.polynomial == f
    assert result.queries <= 2 * f.sparsity
    assert result.rounds <= f.sparsity / 3


@pytest.mark.parametrize(
    ("outputs", "n", "degree"), [((equality(6),), 60, 6), (two_layers(3), 48, 6), ((equality(7),), 40, None)]
)
def test_one_wrong_answer_does_not_make_the_closure_grow_without_end(outputs, n, degree):
    def run(at):
        box = glitching(flipping(outputs, n, 0, 0).whole_answers, n, at)
        try:
            learned = learn(box, degree=degree, epsilon=0.01, seed=0).polynomials
            if degree:
                assert learned == outputs
            else:  # nothing then bounds the closure, and the result is only claimed to be close
                assert (learned[0] + outputs[0]).evaluate(Source(0).bits(1 / 2, 10_000, n)).mean() <= 0.01
        except OracleError as error:
            assert "not deterministic" in str(error)  # noqa: PT017
        return box.queries

    clean = run(-1)
    assert max(map(run, range(7, clean, clean // 12))) <= 3 * clean
