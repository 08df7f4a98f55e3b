"""Boxes of which only some outputs are sparse."""

import random

import pytest

from learner import BudgetError, Oracle, Polynomial, PromiseError, learn
from learner.adaptive.search import single, turns
from learner.adaptive.search.together.diagrams import Diagrams, Tangled
from learner.adaptive.search.turns import OutOfPatience


def sums(bits, width):
    """The low bits of a sum of two words."""
    outputs, carry = [], Polynomial()
    for a, b in ((Polynomial([(i,)]), Polynomial([(width + i,)])) for i in range(bits)):
        outputs.append(a + b + carry)
        carry = a * b + (a + b) * carry
    return tuple(outputs)


ADDER = Oracle.from_int(lambda x: x % 2**32 + (x >> 32), 64)


@pytest.fixture
def smaller_limits(monkeypatch):
    monkeypatch.setattr(single, "MAX_MONOMIALS", 2000)
    monkeypatch.setattr(turns, "_PATIENCE", 1000)


@pytest.mark.parametrize("seed", range(20))
def test_diagrams_add_and_multiply_as_polynomials_do(seed):
    source, diagrams = random.Random(seed), Diagrams()
    f, g, h = (Polynomial(source.sample(range(9), source.randint(0, 4)) for _ in range(seed)) for _ in range(3))
    a, b, c = (diagrams.of(each.monomials) for each in (f, g, h))
    result, expected = diagrams.add(diagrams.multiply(a, b), c), f * g + h
    assert sorted(diagrams.monomials(result)) == sorted(expected.monomials)
    assert diagrams.sparsity(result) == expected.sparsity


def test_a_diagram_in_too_many_variables_is_refused_before_it_overflows_the_stack():
    with pytest.raises(Tangled):
        Diagrams().of([(i,) for i in range(2000)])


def test_an_adder_returns_each_bit_that_is_within_the_limit():
    result = learn(ADDER, outputs=33, seed=0)
    assert result.polynomials[:16] == sums(16, 32)
    assert all(isinstance(result.unfinished[j], BudgetError) for j in range(16, 33))
    assert result.queries <= 30_000


def test_a_promise_that_the_high_bits_break_is_disproved_for_each():
    result = learn(ADDER, outputs=33, output=range(10), sparsity=20, seed=0)
    assert result.polynomials == sums(5, 32)
    assert all(isinstance(result.unfinished[j], PromiseError) for j in range(5, 10))


def test_a_chain_of_carries_is_followed_through_noise(smaller_limits):
    flips = random.Random(0)
    box = Oracle.from_int(lambda x: ADDER.adapter.one(x) ^ sum((flips.random() < 0.01) << j for j in range(33)), 64)
    result = learn(box, outputs=33, noise=0.01, epsilon=0.01, seed=0)
    assert result.polynomials[:11] == sums(11, 32)
    assert result.queries <= 100_000


def test_outputs_without_end_are_given_up_together_and_spare_a_wide_sparse_one(smaller_limits):
    source = random.Random(0)
    wide = Polynomial(source.sample(range(48), 4) for _ in range(300))
    box = Oracle.from_int(lambda x: (x + (x >> 16) + (x >> 32)) % 2**16 << 1 | wide.at(x), 48)
    result = learn(box, outputs=17, seed=0)
    assert result.polynomials[0] == wide
    assert result.outputs[:6] == tuple(range(6))
    assert isinstance(result.unfinished[16], OutOfPatience)
    assert result.queries <= 200_000


def test_outputs_that_equal_a_hopeless_one_are_not_searched_again(smaller_limits):
    def run(copies):
        box = Oracle.from_int(lambda x: [x & 1, *[(x + (x >> 16) + (x >> 32)) >> 9 & 1] * copies], 48)
        return learn(box, seed=0)

    few, many = run(2), run(8)
    assert list(many.unfinished) == list(range(1, 9))
    assert many.queries <= 1.5 * few.queries


def test_a_small_budget_goes_to_the_cheap_outputs_wherever_they_stand():
    box = Oracle.from_int(lambda x: int(f"{x % 2**16 * (x >> 16) % 2**16:016b}"[::-1], 2), 32)
    result = learn(box, outputs=16, epsilon=0.01, max_queries=20_000, seed=0)
    assert set(result.outputs) >= set(range(10, 16))
