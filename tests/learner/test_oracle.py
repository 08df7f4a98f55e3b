import itertools
import random
from fractions import Fraction

import numpy as np
import pytest

from learner import BudgetError, ErrorBound, Oracle, OracleError, Polynomial, PromiseError, learn

F = Polynomial.parse("x0*x3 + x7 + 1")
POINTS = np.zeros((3, 2), np.uint8)


def ways_to_ask(answer):
    """The same constant box as a function and as a batch, asked singly and in a batch."""
    for make in (lambda: Oracle.of(lambda x: answer, 2), lambda: Oracle.from_batch(lambda x: [answer] * len(x), 2)):
        yield lambda make=make: make().ask(1)
        yield lambda make=make: make().ask_many(POINTS).tolist()[2]


@pytest.mark.parametrize(
    "answer",
    [1, True, 1.0, np.True_, np.int64(1), "1", b"1", b"\1", [1], (True,), np.array([1]), np.array(1)],
    ids=repr,
)
def test_whatever_plainly_means_one_is_the_int_1(answer):
    for ask in ways_to_ask(answer):
        assert repr(ask()) == "1"


@pytest.mark.parametrize(
    "answer", [2, -1, 256, 257, "a", None, 0.5, float("nan"), "", "yes", [], [0, 2], [[1]], {1}], ids=repr
)
def test_any_other_answer_is_refused(answer):
    for ask in ways_to_ask(answer):
        with pytest.raises(OracleError, match=r"answer|shape"):
            ask()


@pytest.mark.parametrize(
    "batch", [lambda x: 0, lambda x: None, lambda x: x[0], lambda x: x.T, lambda x: [[0], [0, 1], []]]
)
def test_a_batch_of_the_wrong_shape(batch):
    with pytest.raises(OracleError, match=r"shape|different lengths"):
        Oracle.from_batch(batch, 2).ask_many(POINTS)


@pytest.mark.parametrize("n", [1, 8, 799, 800, 10**5])
def test_a_function_gets_a_tuple_of_python_ints(n):
    seen = []
    oracle = Oracle.of(lambda x: seen.append(x) or 0, n)
    expected = (0,) * (n - 1) + (1,)
    oracle.ask(1 << n - 1)
    oracle.ask_many(np.array([expected], bool))
    assert seen == [expected, expected]
    assert {type(x) for x in seen} == {tuple}
    assert {type(bit) for x in seen for bit in x} == {int}


def test_bad_points_are_the_callers_mistake():
    oracle = Oracle.of(F, 8)
    for ask in (lambda: oracle.ask(256), lambda: oracle.ask(-1), lambda: oracle.ask_many(POINTS)):
        with pytest.raises(ValueError, match="point"):
            ask()
    assert oracle.queries == 0


@pytest.mark.parametrize("failure", [KeyError("k"), SystemExit(1), StopIteration()], ids=repr)
def test_a_box_that_raises_half_way_through_a_batch(failure):
    calls = itertools.count()

    def box(x):
        if next(calls) == 1:
            raise failure
        return 0

    oracle = Oracle.of(box, 2)
    with pytest.raises(OracleError, match=type(failure).__name__):
        oracle.ask_many(POINTS)
    assert oracle.queries == 2


def test_a_box_that_overwrites_its_input_and_reuses_its_output():
    buffer = np.zeros(10**5, np.uint8)

    def box(points):
        buffer[: len(points)] = F.evaluate(points)
        points[:] = 1
        return buffer[: len(points)]

    assert learn(Oracle.from_batch(box, 20), seed=1) == learn(F.__call__, 20, seed=1)


@pytest.mark.parametrize("form", [list, tuple, np.array, bytes, lambda bits: "".join(map(str, bits))])
def test_output_picks_one_of_several_bits(form):
    def box(x):
        return form([x[0], x[1] & x[2], 1])

    learned = [str(learn(box, 3, output=output).polynomial) for output in range(3)]
    assert learned == ["x0", "x1*x2", "1"]
    assert list(map(str, learn(box, 3).polynomials)) == learned
    with pytest.raises(ValueError, match="choose one with output, from 0 to 2"):
        learn(box, 3, algorithm="lemma-11", sparsity=1, degree=2)
    with pytest.raises(ValueError, match="no output 3"):
        learn(box, 3, output=3)


def test_answers_that_lose_their_leading_zeros_are_refused():
    with pytest.raises(OracleError, match="length"):
        learn(Oracle.from_int(lambda x: f"{x:b}", 8), output=0)


def test_each_run_on_one_oracle_counts_its_own_queries():
    oracle = Oracle.of(F, 30)
    first, second = learn(oracle, degree=2, seed=0), learn(oracle, degree=2, seed=0)
    assert first == second
    assert (oracle.queries, oracle.rounds) == (2 * first.queries, 2 * first.rounds)
    oracle.max_queries = oracle.queries + first.queries - 1
    with pytest.raises(BudgetError):
        learn(oracle, degree=2, seed=0)


@pytest.mark.parametrize(
    "bad",
    [
        *({"n": n} for n in (None, 0, -1, 7, 8.5, "8", True, 10**7 + 1)),
        *({name: p} for name in ("epsilon", "delta") for p in (1, -0.1, float("nan"), "0.1", False)),
        *({"delta": p} for p in (0, None)),
        *({"noise": p} for p in (0.5, -0.1, float("nan"), "0.1")),
        *({"output": j} for j in ([], [0, 0], [0, -1], "0", 1)),
        *({"jobs": k} for k in (0, -2, 1.5)),
        *({"round_cost": cost} for cost in (-1, float("inf"), "1")),
        {"outputs": 0},
        {"trust_answers": "no"},
        {"epsilon": Fraction(1, 2**2000)},
        {"sparsity": 0},
        {"degree": -1},
        {"seed": -1},
        {"output": -1},
        {"max_queries": float("nan")},
        {"algorithm": "best"},
    ],
    ids=lambda bad: str(bad)[:30],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=rf"\b{next(iter(bad))}\b"):
        learn(F, **{"n": 8} | bad)


def test_other_mistakes_in_the_call():
    with pytest.raises(ValueError, match="the oracle has n = 8"):
        learn(Oracle.of(F, 8), n=9)
    with pytest.raises(ValueError, match="a box must be"):
        learn("x0 + x1", n=2)


def test_numbers_as_people_write_them():
    result = learn(F, np.int64(8), epsilon=Fraction(1, 8), max_queries=1e6, seed=np.uint8(3))
    assert (result.polynomial, repr(result.seed)) == (F, "3")


@pytest.mark.parametrize(("raised", "caught"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, OracleError)])
def test_a_run_that_stops_early_says_how_far_it_came(raised, caught):
    calls = itertools.count(1)

    def box(x):
        if next(calls) == 2000:
            raise raised
        return F(x)

    with pytest.raises(caught) as stopped:
        learn(box, 30, seed=4)
    assert (stopped.value.queries, stopped.value.partial, stopped.value.seed) == (2000, F, 4)


@pytest.mark.parametrize(
    "keywords",
    [
        {"n": 30, "sparsity": 4},
        {"n": 30, "degree": 1},
        {"n": 30, "max_queries": 2500, "epsilon": 0.1},
        {"n": 8},
    ],
    ids=str,
)
def test_noise_is_reported_as_noise(keywords):
    noise = random.Random(0)
    with pytest.raises(OracleError, match="not deterministic") as stopped:
        learn(lambda x: noise.getrandbits(1), seed=0, **keywords)
    assert stopped.value.queries <= keywords.get("max_queries", 10**8)


def test_a_deterministic_box_is_never_accused_and_repeats_are_counted():
    calls = []

    def majority(x):
        calls.append(x)
        return sum(x) > 15

    for error, keywords in ((PromiseError, {"sparsity": 2}), (BudgetError, {"max_queries": 640, "epsilon": 0.1})):
        calls.clear()
        with pytest.raises(error) as stopped:
            learn(majority, 31, seed=0, **keywords)
        assert len(set(calls)) < len(calls) == stopped.value.queries <= keywords.get("max_queries", 10**8)


def test_a_successful_run_repeats_little_and_fits_its_own_count():
    calls = []
    result = learn(lambda x: calls.append(x) or F(x), 30, seed=0)
    assert 0.99 * len(calls) < len(set(calls)) < len(calls) == result.queries
    assert learn(F.__call__, 30, seed=0, max_queries=result.queries + 100).queries == result.queries


def test_a_guarantee_prints_in_plain_words():
    assert str(ErrorBound(0, 0.01, 1, 2)) == (
        "equal to the box on every input, except with probability 0.01, "
        "provided that the box has at most 1 monomial and degree at most 2"
    )
    assert str(ErrorBound(0.001, 0.5)) == (
        "differs from the box on at most a fraction 0.001 of all inputs, except with probability 0.5"
    )
