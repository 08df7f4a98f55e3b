"""Boxes of which only some outputs are sparse."""

import random
import re
from itertools import combinations, product

import pytest

from learner import BudgetError, Oracle, Polynomial, PromiseError, Source, learn
from learner.adaptive import Memory
from learner.adaptive.search import single, turns
from learner.adaptive.search.together.diagrams import Diagrams, Tangled
from learner.adaptive.search.together.levels import of_low_degree
from learner.adaptive.search.together.relations import Relations
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.turns import OutOfPatience
from learner.task import Task
from specs.adaptive.boxes import flipping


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


@pytest.mark.parametrize("seed", range(20))
def test_a_diagram_has_its_polynomials_values_and_a_point_at_which_each_variable_matters(seed):
    source, diagrams = random.Random(seed), Diagrams()
    f = Polynomial(source.sample(range(7), source.randint(0, 6)) for _ in range(seed))
    diagram, columns = diagrams.of(f.monomials), [sum((x >> i & 1) << x for x in range(128)) for i in range(7)]
    assert diagrams.values(diagram, columns, 2**128 - 1) == sum(f.at(x) << x for x in range(128))
    witnesses = diagrams.witnesses(diagram, [source.randint(1, 9) for _ in range(7)])
    assert witnesses.keys() == set().union(*f.monomials)
    assert all(f.at(point) != f.at(point ^ 1 << variable) for variable, point in witnesses.items())


def test_a_diagram_in_too_many_variables_is_refused_before_it_overflows_the_stack():
    with pytest.raises(Tangled):
        Diagrams().of([(i,) for i in range(2000)])


def test_an_adder_returns_each_bit_that_is_within_the_limit():
    result = learn(ADDER, outputs=33, seed=0)
    assert result.polynomials[:16] == sums(16, 32)
    assert all(isinstance(result.unfinished[j], BudgetError) for j in range(16, 33))
    assert result.queries <= 30_000


@pytest.mark.parametrize("seed", range(3))
def test_a_short_chain_of_carries_is_not_given_up_for_the_long_one_beside_it(smaller_limits, seed):
    box = Oracle.from_int(lambda x: (x % 2**20 + (x >> 20)) << 1 | ((x >> 6) + (x >> 26)) >> 10 & 1, 40)
    result = learn(box, outputs=22, seed=seed)
    moved = ([i + 6 for i in monomial] for monomial in sums(11, 20)[10].monomials)
    assert result.polynomials[:12] == (Polynomial(moved), *sums(11, 20))


@pytest.mark.parametrize("noise", [0, 0.01])
@pytest.mark.parametrize("window", [10, 11, 12])
def test_an_expression_is_too_large_only_if_the_box_has_its_deepest_carries(window, noise):
    """The last output should be bit 12 of a sum, but its carry comes from a `window` of the bits below."""
    bits, n = sums(13, 13), 26
    last = Polynomial(m for m in bits[12].monomials if min(m) >= 12 - window)
    f = Memory(flipping([bits[11], last], n, noise, 0), Task(n, None, None, 0.1, 0.1, noise=noise))
    f.word(0)
    relations = Relations(sheet := Sheet(f, [set(bits[11].monomials), set()]), Source(0))
    terms = [(12,), (25,), (11, 24), (11,), (24,), (11, n), (24, n)]
    assert relations.expand(1, terms, most=3000) is None
    assert relations.oversized == ({1} if window == 12 else set())
    assert bool(sheet.errors_of(1, terms)) == (window < 12)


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
    box = Oracle.from_int(lambda x: sum_of_three(x) << 1 | wide.at(x), 48)
    result = learn(box, outputs=17, seed=0)
    assert result.polynomials[0] == wide
    assert result.outputs[:6] == tuple(range(6))
    assert isinstance(result.unfinished[16], OutOfPatience)
    assert result.queries <= 200_000


def sum_of_three(x):
    return (x + (x >> 16) + (x >> 32)) % 2**16


@pytest.mark.parametrize("seed", range(2))
def test_the_smallest_of_the_outputs_that_show_no_end_is_searched_up_to_the_limit(monkeypatch, seed):
    """Every limit is a sixteenth of its own."""
    monkeypatch.setattr(single, "MAX_MONOMIALS", 2500)
    monkeypatch.setattr(turns, "_PATIENCE", 750)
    monkeypatch.setattr(turns, "_LONG", 62)
    result = learn(Oracle.from_int(sum_of_three, 48), outputs=16, seed=seed)
    assert result.outputs == tuple(range(7))
    assert result.polynomials[6].sparsity == 65 * 66 // 2


def test_a_wide_output_of_low_degree_is_not_given_up_with_narrower_ones(smaller_limits):
    wide = Polynomial(product(range(12), range(12, 24), range(24, 36)))
    box = Oracle.from_int(lambda x: (x % 2**8 * (x >> 8 & 255) >> 8 & 7) << 1 | wide.at(x), 48)
    result = learn(box, outputs=4, seed=0)
    assert (result.outputs, result.polynomials) == ((0,), (wide,))


def test_a_low_degree_is_told_from_the_next():
    outputs = [Polynomial(product(*(range(3 * k, 3 * k + 3) for k in range(degree)))) for degree in (2, 8, 9)]
    outputs[2] += Polynomial(combinations(range(27, 41), 9))
    f = Memory(flipping(outputs, 41, 0, 0), Task(41, None, None, 0.1, 0.1))
    f.word(0)
    verdicts = [of_low_degree(f, Source(seed)) for seed in range(10)]
    assert all(verdict[:2] == [0, 1] for verdict in verdicts)
    assert verdicts.count([0, 1]) >= 7


def test_with_no_output_left_each_reason_names_its_outputs(smaller_limits):
    with pytest.raises(BudgetError) as stopped:
        learn(Oracle.from_int(sum_of_three, 48), outputs=16, output=[9, 11, 13], seed=0)
    named = re.fullmatch(r".*: for outputs? (.*?), the .*\); for outputs? (.*?), the .*", str(stopped.value))
    assert sorted(map(int, ", ".join(named.groups()).split(", "))) == [9, 11, 13]


def test_outputs_that_equal_a_hopeless_one_are_not_searched_again(smaller_limits):
    def run(copies):
        box = Oracle.from_int(lambda x: [x & 1, *[sum_of_three(x) >> 9 & 1] * copies], 48)
        return learn(box, seed=0)

    few, many = run(2), run(8)
    assert list(many.unfinished) == list(range(1, 9))
    assert many.queries <= 1.5 * few.queries


def test_a_small_budget_goes_to_the_cheap_outputs_wherever_they_stand():
    box = Oracle.from_int(lambda x: int(f"{x % 2**16 * (x >> 16) % 2**16:016b}"[::-1], 2), 32)
    result = learn(box, outputs=16, epsilon=0.01, max_queries=12_000, seed=0)
    assert set(result.outputs) >= set(range(10, 16))
