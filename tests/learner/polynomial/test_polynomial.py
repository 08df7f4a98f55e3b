"""The type as a caller meets it. Its mathematics is checked by the claim `polynomial`."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

from learner import Polynomial
from learner.polynomial import WorkLimitError
from proofs_check.conform.distance import show
from specs.library.polynomial.model import listings, model
from specs.stating.scopes import among

parse = Polynomial.parse
F = parse("x0*x3 + x7 + 1")


def test_indices_of_any_integer_type_become_ints():
    f = Polynomial(iter([np.array([3, 0, 3]), {np.uint8(7)}, range(0)]))
    assert f == F
    assert {type(i) for monomial in f.monomials for i in monomial} == {int}


def test_survives_pickle_copy_and_repr():
    F.at(0)
    assert {pickle.loads(pickle.dumps(F)), copy.deepcopy(F), eval(repr(F))} == {F}


@given(listings(among(0, 1, 2, 9, 10, 63, 64, 999_999_999)))
@settings(deadline=None)
def test_prints_larger_monomials_first_and_reads_that_back(listed):
    f = Polynomial(listed)
    ordered = sorted((-len(monomial), sorted(monomial)) for monomial in model(listed))
    text = " + ".join("*".join(f"x{i}" for i in monomial) or "1" for _, monomial in ordered) or "0"
    assert (str(f), f.to_text(), repr(f)) == (text, text, f"Polynomial.parse('{text}')")
    assert {Polynomial(listed[::-1]), pickle.loads(pickle.dumps(f)), parse(text)} == {f}
    assert f != listed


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
    assert (1 ^ F, 1 & F, 0 | F, F | np.True_) == (~F, F, F, parse("1"))
    for other in (2, 1.0, "x0"):
        with pytest.raises(TypeError):
            F + other
        with pytest.raises(TypeError):
            F | other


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


def test_distance_reaches_hundreds_of_variables():
    chain = Polynomial((i, i + 1) for i in range(499))  # a bent function of 500 variables
    assert chain.distance(Polynomial()) == Fraction(1, 2) - Fraction(1, 2**251)
    huge = Polynomial([range(100_000), range(1, 100_001)])
    assert huge.distance(Polynomial()) == Fraction(1, 2**100_000)


def test_a_tiny_distance_can_be_printed():
    tiny = Polynomial([range(15_000)]).distance(Polynomial())
    assert (str(tiny), f"{tiny}", repr(tiny)) == ("1/2**15000", "1/2**15000", "Fraction(1, 2**15000)")
    assert pickle.loads(pickle.dumps(tiny)) == tiny == Fraction(1, 2**15_000)
    assert show(tiny) == "3.55e-4516"
    for degree in 14_283, 14_284, 14_285:
        assert str(Polynomial([range(degree), ()]).distance(Polynomial()))[:3].isdecimal()


def test_distance_gives_up_at_its_limit():
    tangle = Polynomial(np.random.default_rng(0).integers(0, 200, (1000, 4)))
    with pytest.raises(WorkLimitError, match="work_limit = 5,000,000"):
        tangle.distance(F)
    assert tangle.distance(tangle + parse("x0*x1")) == Fraction(1, 4)


@pytest.mark.parametrize("table", [[0, 1, 0, 0], (False, True, False, False), np.eye(4)[1], b"\0\1\0\0"], ids=repr)
def test_a_truth_table_may_be_any_sequence(table):
    assert str(Polynomial.from_truth_table(table)) == "x0*x1 + x0"
