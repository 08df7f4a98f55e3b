import hashlib
import random
import statistics
from functools import reduce
from operator import and_, xor

import numpy as np
import pytest

from benchmarks.rounds import Circuit, ascon, crc32, keccak, simon64, trivium, words
from learner import Oracle, OracleError, Polynomial, PromiseError, Source, learn
from learner.adaptive.search.together.equations import products, solve
from learner.adaptive.search.together.sheet import columns_of
from learner.points import from_row
from specs.adaptive.boxes import glitching


def circuit_of(polynomials, n):
    def wiring(x, one):
        return [
            reduce(xor, (reduce(and_, (x[i] for i in m), one) for m in f.monomials), one ^ one) for f in polynomials
        ]

    return Circuit(n, wiring)


def random_circuit(n, sparsity, degree, outputs, seed=0):
    source = random.Random(seed)
    return circuit_of([Polynomial(source.sample(range(n), degree) for _ in range(sparsity)) for _ in range(outputs)], n)


def adder(x, one):
    sums, carry = [], one ^ one
    for a, b in zip(x[:12], x[12:24], strict=True):
        sums.append(a ^ b ^ carry)
        carry = a & b ^ (a ^ b) & carry
    return sums


def selector(x, one):
    choices = words(x[3:], 16)
    for select in x[:3]:
        pairs = zip(choices[::2], choices[1::2], strict=True)
        choices = [[a ^ (a ^ b) & select for a, b in zip(*pair, strict=True)] for pair in pairs]
    return choices[0]


def flipping(circuit, rate, seed):
    flips = Source(seed, stream=1)

    def box(points):
        answers = circuit.evaluate(points)
        return answers ^ flips.bits(rate, *answers.shape)

    return Oracle.from_batch(box, circuit.n)


def cost(circuit, runs=3, **options):
    """The median cost of runs that must all be exact."""
    expected, costs = circuit.polynomials(), []
    for seed in range(runs):
        result = learn(flipping(circuit, options.get("noise", 0), seed), seed=seed, **options)
        assert result.polynomials == expected
        costs.append(result.queries + options.get("round_cost", 0) * result.rounds)
    return statistics.median(costs)


@pytest.mark.parametrize(
    ("circuit", "promises", "most"),
    [
        pytest.param(ascon(1), {"degree": 2}, 1500, id="ascon"),
        pytest.param(keccak(200, 1), {"degree": 2}, 2500, id="keccak"),
        pytest.param(simon64([1, 2, 3]), {"degree": 5}, 4000, id="simon"),
        pytest.param(trivium(100), {}, 12_000, id="trivium"),
        pytest.param(crc32(64), {}, 7000, id="crc, nothing promised"),
        pytest.param(random_circuit(1000, 64, 6, 32), {"sparsity": 64, "degree": 6}, 15_000, id="random"),
        pytest.param(random_circuit(24, 130, 2, 20), {"degree": 2}, 400, id="dense quadratics"),
        pytest.param(random_circuit(5000, 6, 1, 12), {"degree": 1}, 1200, id="wide and linear"),
        pytest.param(Circuit(40, adder), {}, 25_000, id="adder"),
        pytest.param(Circuit(131, selector), {"degree": 4}, 4000, id="selector"),
    ],
)
def test_all_outputs_come_out_exact_for_few_queries(circuit, promises, most):
    assert cost(circuit, **promises) <= most


def test_equal_complementary_and_constant_outputs_cost_little_more_than_one():
    (f,), promises = (one := random_circuit(300, 30, 5, 1)).polynomials(), {"degree": 5}
    assert cost(circuit_of([f, Polynomial(), f, f, Polynomial([()]), f + 1], 300), **promises) <= 1.5 * cost(
        one, **promises
    )


def test_a_linear_map_takes_few_more_queries_than_it_has_variables():
    result = learn(crc32(64).oracle(), degree=1, seed=0)
    assert result.polynomials == crc32(64).polynomials()
    assert result.queries <= 540
    assert result.rounds <= 6


@pytest.mark.parametrize(("round_cost", "most"), [(10, 9000), (1000, 25_000)])
def test_dear_rounds_are_few(round_cost, most):
    assert cost(random_circuit(1000, 64, 6, 1), sparsity=64, degree=6, round_cost=round_cost) <= most


def test_rounds_are_few_where_monomials_nest():
    assert cost(circuit_of(simon64([0] * 3).polynomials()[40:41], 64), round_cost=1000) <= 80_000


@pytest.mark.parametrize(("noise", "most"), [(0.01, 1.5), (0.05, 2.5)])
def test_noise_costs_far_less_than_voting(noise, most):
    circuit, promises = random_circuit(1000, 64, 6, 1), {"sparsity": 64, "degree": 6}
    assert cost(circuit, 7, noise=noise, **promises) <= most * cost(circuit, 7, **promises)


@pytest.mark.parametrize(("noise", "most"), [(0.01, 3000), (0.05, 5000)])
def test_noise_on_a_ciphers_round_costs_far_less_than_voting(noise, most):
    assert cost(ascon(1), degree=2, noise=noise) <= most


@pytest.mark.parametrize(
    ("circuit", "options"),
    [
        pytest.param(random_circuit(100, 8, 3, 1), {"noise": 0.3, "degree": 3}, id="heavy"),
        pytest.param(random_circuit(100, 8, 3, 1), {"noise": 0.05}, id="nothing promised"),
        pytest.param(random_circuit(100, 8, 3, 2), {"noise": 0.05, "degree": 3}, id="two outputs"),
        pytest.param(random_circuit(200, 16, 4, 16), {"noise": 0.05, "degree": 4}, id="bundles"),
        pytest.param(random_circuit(200, 16, 4, 1), {"noise": 0.05, "degree": 4, "round_cost": 100}, id="few rounds"),
        pytest.param(simon64([0] * 3), {"noise": 0.02, "degree": 5}, id="equations"),
    ],
)
def test_results_are_exact_through_noise(circuit, options):
    assert cost(circuit, delta=1e-6, **options) <= 40_000


@pytest.mark.parametrize("round_cost", [0, 100])
def test_large_monomials_are_probed_for_in_every_output(round_cost):
    polynomials = [Polynomial([(j,), (j + 1, j + 2), range(10 * j, 10 * j + 30)]) for j in range(5)]
    cost(circuit_of(polynomials, 100), round_cost=round_cost)


def with_a_hash(circuit, bits):
    def box(points):
        digests = [list(hashlib.sha256(point.tobytes()).digest()[:bits]) for point in points]
        return np.concatenate([np.array(digests, np.uint8) & 1, circuit.evaluate(points)], 1)

    return Oracle.from_batch(box, circuit.n)


@pytest.mark.parametrize("bits", [1, 30])
def test_outputs_that_are_far_from_sparse_cost_the_others_little(bits):
    circuit = simon64([0] * 3)
    result = learn(with_a_hash(circuit, bits), seed=0)
    assert result.polynomials == circuit.polynomials()
    assert sorted(result.unfinished) == list(range(bits))
    assert result.queries <= 40_000


def test_a_dense_output_leaves_the_other_its_share_of_a_small_budget():
    circuit = random_circuit(64, 10, 3, 1)
    result = learn(with_a_hash(circuit, 1), sparsity=10**6, max_queries=30_000, seed=0)
    assert result.polynomials == circuit.polynomials()


@pytest.mark.parametrize("promise", [{"degree": 2}, {"sparsity": 12}])
def test_an_output_that_breaks_the_promise_is_named(promise):
    good = list(random_circuit(60, 10, 2, 7).polynomials())
    bad = random_circuit(60, 30, 3, 1).polynomials()[0]
    result = learn(circuit_of([*good, bad], 60).oracle(), seed=0, **promise)
    assert list(result.polynomials) == good
    assert isinstance(result.unfinished[7], PromiseError)


@pytest.mark.parametrize("garbled", [0, -1, slice(None)], ids=["first", "last", "all"])
@pytest.mark.parametrize(
    ("circuit", "options"),
    [
        pytest.param(simon64([0] * 3), {"degree": 5}, id="equations"),
        pytest.param(random_circuit(60, 6, 2, 8), {"degree": 2}, id="bundles"),
        pytest.param(random_circuit(200, 16, 4, 1), {"degree": 4, "round_cost": 100}, id="few rounds"),
    ],
)
def test_one_wrong_answer_ends_within_three_clean_runs(circuit, options, garbled):
    clean = learn(circuit.oracle(), seed=0, **options).queries
    for at in [0, *range(5, clean, clean // 8)]:
        box = glitching(circuit.evaluate, circuit.n, at, garbled)
        try:
            outcome = learn(box, seed=0, **options).polynomials
        except OracleError as error:
            outcome = str(error)
        assert outcome == circuit.polynomials() or "not deterministic" in outcome
        assert box.queries <= 3 * clean


@pytest.mark.parametrize(
    ("seed", "at", "garbled"),
    [(481434, 708, slice(None)), (673827, 413, 2), (924509, 459, 7), (761111, 1206, slice(None))],
)
def test_one_wrong_answer_does_not_derail_comparators_side_by_side(seed, at, garbled):
    """It can make lanes overlap, leave an output wrong at one point, or give a false proof."""

    def compare(points):
        a, b = (points.reshape(-1, 8, 2, 4) @ [1, 2, 4, 8]).transpose(2, 0, 1)
        return np.stack([a < b, a == b], 2).reshape(-1, 16).astype(np.uint8)

    box = glitching(compare, 64, at, garbled)
    with pytest.raises(OracleError, match="not deterministic"):
        learn(box, degree=5, seed=seed)
    assert box.queries <= 3 * learn(Oracle.from_batch(compare, 64), degree=5, seed=seed).queries


@pytest.mark.parametrize("promise", [{}, {"degree": 4}])
@pytest.mark.parametrize("round_cost", [10, 100])
def test_dear_rounds_do_not_make_bundles_linger_on_nested_monomials(round_cost, promise):
    def corrected(word):
        """By Hamming's code of length 15."""
        syndrome = reduce(xor, (i + 1 for i in range(15) if word >> i & 1), 0)
        return (word ^ 1 << syndrome >> 1) % 2**15

    def cost(**option):
        runs = [learn(Oracle.from_int(corrected, 40), outputs=15, seed=seed, **promise, **option) for seed in range(3)]
        assert all(f.sparsity == 1057 for run in runs for f in run.polynomials)
        return sum(run.queries + round_cost * run.rounds for run in runs)

    assert cost(round_cost=round_cost) <= 1.5 * cost()


@pytest.mark.parametrize("place", [0, 17, 99])
def test_a_plan_that_misses_by_one_equation_names_that_point(place):
    points = Source(0).bits(1 / 2, 100, 10)
    answers = from_row(Polynomial.parse("x0*x1 + x7*x9 + x4").evaluate(points)) ^ 1 << place
    given = columns_of(points), list(products(range(10), 2).terms()), {0: answers}
    solution = solve(*given, (1 << 100) - 1, Source(1))
    assert (solution.sums, solution.suspects) == ({}, [place])
    assert sorted(solve(*given, (1 << 100) - 1 ^ 1 << place, Source(1)).sums[0]) == [(0, 1), (4,), (7, 9)]


@pytest.mark.parametrize("seed", range(40))
def test_small_and_odd_systems(seed):
    source = random.Random(seed)
    n, degree = source.choice([1, 2, 5, 9, 14, 30, 70]), source.randint(0, 4)
    polynomials = [
        Polynomial(
            source.sample(range(n), source.randint(0, min(degree, n))) for _ in range(source.choice([0, 1, 4, 20]))
        )
        for _ in range(source.choice([1, 2, 3, 9]))
    ]
    options = {
        "degree": source.choice([degree, None]),
        "sparsity": source.choice([20, None]),
        "round_cost": source.choice([0, 3, 10**6]),
        "noise": source.choice([0, 0, 0.04]),
    }
    cost(circuit_of(polynomials, n), 1, delta=1e-6, **options)


def test_a_run_that_is_resumed_from_its_log_asks_only_the_stop_test(tmp_path):
    circuit, options = ascon(1), {"degree": 2, "seed": 0, "log": tmp_path / "log"}
    first, second = (learn(circuit.oracle(), **options) for _ in range(2))
    assert second.polynomials == circuit.polynomials()
    assert second.queries <= 50 < first.queries
