"""The order of turns, on hypotheses that stand still."""

from itertools import combinations, product
from types import SimpleNamespace

import pytest

from learner.adaptive.search.turns import Turns
from learner.task import Task


def product_of_sums(first, terms):
    return set(product(*(range(first + k * terms, first + (k + 1) * terms) for k in range(3))))


class Run:
    """It takes the turns of `outputs` with no result, until they show no end or 10^7 questions have been asked."""

    def __init__(self, *outputs, of_low_degree=(), budget=10**9, sparsity=None, noise=0):
        self.f = SimpleNamespace(n=200, outputs=len(outputs), questions=0, budget=budget)
        self.f.task, self.longest = Task(200, sparsity, None, 0.1, 0.1, noise=noise), 0
        self.left, self.turns = list(range(len(outputs))), Turns(self.f, outputs, lambda: of_low_degree)
        self._among = self.turns.among(lambda: self.left)
        while not self.turns.waiting and self.f.questions < 10**7:
            self.take()
            assert self.turns.hopeless(self.left) == []

    def take(self):
        output, questions = next(self._among)
        self.f.questions += int(questions) + 1
        self.longest = max(self.longest, questions)
        return output

    def fail_the_leader(self):
        self.turns.given_up.add(self.turns.leader)
        self.left.remove(self.turns.leader)
        return self.turns.hopeless(self.left)


def test_those_that_show_no_end_wait_for_the_narrowest_and_an_unlike_one_does_not():
    run = Run(product_of_sums(0, 6), product_of_sums(0, 4), {(i, i + 1, i + 2) for i in range(0, 180, 3)})
    assert run.turns.waiting == {0, 1}
    run.take()
    assert {run.take() for _ in range(8)} == {1, 2}


def test_a_leader_that_fails_condemns_only_those_that_share_its_variables():
    run = Run(product_of_sums(0, 4), product_of_sums(0, 5), product_of_sums(100, 6))
    assert run.fail_the_leader() == [1]


def test_a_leader_that_fails_spares_one_of_low_degree():
    run = Run(product_of_sums(0, 4), product_of_sums(0, 5), product_of_sums(0, 6), of_low_degree=[2])
    assert run.fail_the_leader() == [1]


def test_the_third_leader_that_fails_condemns_all_that_wait():
    run = Run(*(product_of_sums(30 * k, 4 + k) for k in range(5)))
    condemned = []
    for _ in range(3):
        while run.take() != run.turns.leader:
            pass
        condemned.append(run.fail_the_leader())
    assert condemned == [[], [], [3, 4]]


def test_a_leader_that_finds_nothing_is_stopped_with_all_that_wait():
    run = Run(product_of_sums(0, 4), product_of_sums(100, 6))
    tired = run.f.questions
    while not (hopeless := run.turns.hopeless(run.left)):
        run.take()
    assert hopeless == [0, 1]
    assert run.f.questions / tired == pytest.approx(4, rel=0.3)


def test_a_leader_that_finishes_lets_those_that_wait_begin_anew():
    run = Run(product_of_sums(0, 4), product_of_sums(0, 5), product_of_sums(0, 6))
    run.left.remove(run.turns.leader)
    assert {run.take() for _ in range(4)} == {1, 2}
    assert (run.turns.hopeless(run.left), run.turns.waiting) == ([], set())


def test_a_narrow_output_that_has_grown_long_loses_the_lead():
    narrow, wide = set(combinations(range(20), 3)), product_of_sums(20, 9)
    assert Run(narrow, wide).turns.leader == 0
    assert Run(set(combinations(range(20), 7)), wide).turns.leader == 1


def test_with_a_promised_sparsity_none_waits():
    assert not Run(product_of_sums(0, 4), product_of_sums(0, 5), sparsity=10**6).turns.waiting


def test_there_is_more_patience_under_noise():
    clean, noisy = (Run(product_of_sums(0, 4), product_of_sums(0, 5), noise=rate).f.questions for rate in (0, 0.05))
    assert noisy / clean == pytest.approx(3, rel=0.3)


def test_a_turn_is_a_small_share_of_the_budget():
    assert Run(product_of_sums(0, 4), product_of_sums(0, 5), budget=320_000).longest == 10_000
