"""The type as a caller meets it. Its arithmetic is checked by the claim `polynomial`."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from sympy.logic.boolalg import ANFform

from learner import Polynomial
from learner.polynomial import WorkLimitError

parse = Polynomial.parse
F = parse("x0*x3 + x7 + 1")
x0, x1, x2 = sympy.symbols("x:3")


def test_indices_of_any_integer_type_become_ints():
    f = Polynomial(iter([np.array([3, 0, 3]), {np.uint8(7)}, range(0)]))
    assert f == F
    assert {type(i) for monomial in f.monomials for i in monomial} == {int}


def test_survives_pickle_copy_and_repr():
    F.at(0)
    assert {pickle.loads(pickle.dumps(F)), copy.deepcopy(F), eval(repr(F))} == {F}


@pytest.mark.parametrize("name", ["monomials", "degree", "sparsity", "variables", "other"])
def test_is_immutable(name):
    with pytest.raises(AttributeError):
        setattr(F, name, ())
    with pytest.raises(AttributeError):
        delattr(F, name)


def test_sympy_is_loaded_only_on_use():
    code = "import sys, learner; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_ints_0_and_1_are_constants():
    assert sum([F, F, F]) == F * 1 == 1 * F == F + 0 == (F + 1) + np.uint8(1)
    assert not 0 * F
    for other in (2, 1.0, "x0"):
        with pytest.raises(TypeError):
            F + other


@pytest.mark.parametrize("convert", [tuple, list, bytes, np.array, lambda bits: "".join(map(str, bits))])
def test_a_point_may_be_any_sequence(convert):
    assert [F(convert([1, 0, 0, 1, 0, 0, 0, last])) for last in (0, 1)] == [0, 1]


@pytest.mark.parametrize("m", [0, 1, 2, 10_000])
@pytest.mark.parametrize("dtype", [np.uint8, bool, np.int64, float])
@pytest.mark.parametrize("order", ["C", "F"])
def test_a_batch_may_be_any_array(m, dtype, order):
    bits = np.random.default_rng(0).integers(0, 2, (m, 16))
    points = np.array(bits, dtype, order=order)[:, ::2]
    points.flags.writeable = False
    values = F.evaluate(points)
    assert values.tolist() == (bits[:, 0] & bits[:, 6] ^ bits[:, 14] ^ 1).tolist()
    assert values.dtype == np.uint8
    assert values.flags.writeable


def test_the_largest_index_costs_no_memory():
    f = parse("x999999999*x0 + x1")
    assert (f.at(2), f.at(1), (f * f + f).sparsity, f.distance(parse("x1"))) == (1, 0, 0, Fraction(1, 4))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Polynomial([(0, -1)]), "indices run from 0"),
        (lambda: Polynomial([(10**9,)]), "indices run from 0"),
        (lambda: Polynomial([(1.0,)]), "integer indices"),
        (lambda: Polynomial([0, 3]), "integer indices"),
        (lambda: Polynomial(["x0"]), "integer indices"),
        (lambda: Polynomial("x0"), "Polynomial.parse reads text"),
        (lambda: Polynomial(1), "iterable of monomials"),
        (lambda: parse(b"x0"), "takes a string"),
        (lambda: parse("x0", n=-1), "n must be"),
        (lambda: parse("x0", n=2.5), "n must be"),
        (lambda: F((0, 0)), "x7 needs points of length 8"),
        (lambda: F((2,) * 8), "must be 0 or 1"),
        (lambda: F("1001000x"), "must be 0 or 1"),
        (lambda: F(11), "for an int use at"),
        (lambda: F(np.ones((8, 8))), "sequence of 0 and 1"),
        (lambda: F.at(-1), "negative"),
        (lambda: F.at((1, 0)), "takes an int"),
        (lambda: F.evaluate([1] * 8), r"shape is \(8,\)"),
        (lambda: F.evaluate([[1] * 7]), "x7 needs points of length 8"),
        (lambda: F.evaluate([[256] * 8]), "must be 0 or 1"),
        (lambda: F.evaluate([[0.5] * 8]), "must be 0 or 1"),
        (lambda: F.evaluate([["1"] * 8]), "must be 0 or 1"),
        (lambda: F.evaluate(np.full((1, 8), 2, np.uint8)), "must be 0 or 1"),
        (lambda: F.evaluate(np.full((9999, 8), 2, np.uint8)), "must be 0 or 1"),
        (lambda: F.truth_table(7), "x7 needs n ≥ 8"),
        (lambda: F.truth_table(100), "past the limit of 28"),
        (lambda: F.distance("x0"), "takes a Polynomial"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_distance_reaches_hundreds_of_variables():
    chain = Polynomial((i, i + 1) for i in range(499))  # a bent function of 500 variables
    assert chain.distance(Polynomial()) == Fraction(1, 2) - Fraction(1, 2**251)
    huge = Polynomial([range(100_000), range(1, 100_001)])
    assert huge.distance(Polynomial()) == Fraction(1, 2**100_000)


def test_distance_gives_up_at_its_limit():
    tangle = Polynomial(np.random.default_rng(0).integers(0, 200, (1000, 4)))
    with pytest.raises(WorkLimitError, match="work_limit = 5,000,000"):
        tangle.distance(F)
    assert tangle.distance(tangle + parse("x0*x1")) == Fraction(1, 4)


@pytest.mark.parametrize(
    "table",
    [
        [0, 1, 0, 0],
        (False, True, False, False),
        np.array([0.0, 1.0, 0.0, 0.0]),
        b"\0\1\0\0",
        "0100",
        "01 00\n",
        "0 1 0 0",
        "[0, 1, 0, 0]",
        "[0 1 0 0]",
        "(False, True, False, False)",
        "0;1;0;0;",
        '"0","1","0","0"',
        "\ufeff# f\r\n0\r\n1\r\n\r\n0\r\n0\r\n",
        "table = {0, 1,\n 0, 0}; // f",
        "0x2",
        "0b0010",
    ],
    ids=repr,
)
def test_reads_a_truth_table(table):
    assert str(Polynomial.from_truth_table(table)) == "x0*x1 + x0"


def test_the_digits_of_a_number_or_n_give_its_length():
    read = Polynomial.from_truth_table
    assert read("0xE2") == read("0Xe2\n") == read("0xE_2") == read(0xE2, n=3) == parse("x0*x1 + x1*x2 + x0")
    assert read("0x00E2") == read("0xE2", n=4) == read("0xE2") * parse("1 + x3")


@pytest.mark.parametrize(
    ("table", "n", "cause"),
    [
        ([1, -1, -1, 1], None, "values must be 0 or 1, but entry 1 is -1"),
        ([0, 2], None, "values must be 0 or 1, but entry 1 is 2"),
        ([0, None], None, "values must be 0 or 1"),
        ("[1, -1, -1, 1]", None, "values must be 0 or 1"),
        ("0, 10, 1", None, "values must be 0 or 1"),
        ("0,1,,0,0", None, "empty"),
        ("E2", None, "begins with 0x"),
        ([0, 1, 0], None, "power of two"),
        ([], None, "power of two"),
        ("", None, "power of two"),
        ("010", None, "power of two"),
        ("0xE20", None, "power of two"),
        ([[0, 1], [0, 0]], None, "flat sequence"),
        ("\n".join(f"{i:03b} {i % 2}" for i in range(8)).replace(" ", ""), None, "list the inputs"),
        ("\n".join(" ".join(f"{i:03b}1") for i in range(8)), None, "list the inputs"),
        ("0100", 3, "has 8 entries"),
        (0xE2, None, "give n"),
        (0xE2, 2, "a number from 0"),
        (-1, 2, "a number from 0"),
        (1, 64, "past the limit"),
    ],
)
def test_refuses_a_truth_table(table, n, cause):
    with pytest.raises(ValueError, match=cause):
        Polynomial.from_truth_table(table, n)


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        (ANFform([x0, x1], [1, 0, 1, 1]), "x0*x1 + x1 + 1"),
        (~x0 | x1, "x0*x1 + x0 + 1"),
        (x0 >> x1, "x0*x1 + x0 + 1"),
        (sympy.ITE(x0, x1, x2), "x0*x1 + x0*x2 + x2"),
        (sympy.Equivalent(x0, x1), "x0 + x1 + 1"),
        ((x0 + x1) ** 2 + 2 * x2 - 3, "x0 + x1 + 1"),
        (sympy.Poly(x0 * x1 + 3, x0, x1, modulus=2), "x0*x1 + 1"),
        (sympy.IndexedBase("k")[3] * sympy.Symbol("k_7"), "x3*x7"),
        (sympy.true, "1"),
        (False, "0"),
    ],
    ids=str,
)
def test_reads_sympy(expression, meaning):
    assert str(Polynomial.from_sympy(expression)) == meaning


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (x0 / 2, "neither"),
        (1 / x0, "neither"),
        (sympy.sin(x0), "neither"),
        (sympy.Symbol("a"), "no variable"),
        (x0 & sympy.Symbol("y0"), "two families"),
        (sympy.Poly(x0 + 2, modulus=3), "not over GF"),
        ("x0", "takes a SymPy expression"),
        (sympy.Or(*sympy.symbols("x:40")), "limit"),
    ],
)
def test_refuses_sympy(expression, cause):
    with pytest.raises(ValueError, match=cause):
        Polynomial.from_sympy(expression)
