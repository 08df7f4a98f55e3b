"""The strategies reach the hard cases."""

import pytest
from hypothesis import Phase, find, given, settings

from specs.strategies import ONE, ZERO, every_polynomial, subcube, targets


def is_subcube(f):
    ones = min(f.monomials, key=len, default=())
    zeros = tuple(set(f.variables) - set(ones))
    return bool(ones) and 1 <= len(zeros) <= 3 and f == subcube(ones, zeros)


HARD_CASES = {
    "zero": lambda case: case["f"] == ZERO,
    "one": lambda case: case["f"] == ONE,
    "s = 1": lambda case: case["sparsity"] == 1 and case["f"].degree > 0,
    "s a power of two": lambda case: case["f"].sparsity == case["sparsity"] in (4, 8),
    "fewer than s monomials": lambda case: 0 < case["f"].sparsity < case["sparsity"],
    "a subcube": lambda case: is_subcube(case["f"]),
    "nested monomials": lambda case: any(
        set() < set(a) < set(b) for a in case["f"].monomials for b in case["f"].monomials
    ),
    **{f"n = {n}": lambda case, n=n: case["n"] == n and n - 1 in case["f"].variables for n in (63, 64, 65)},
}


@pytest.mark.parametrize("name", HARD_CASES)
def test_targets_reach(name):
    found = find(
        targets(), HARD_CASES[name], settings=settings(max_examples=2000, database=None, phases=[Phase.generate])
    )
    assert HARD_CASES[name](found)


@settings(deadline=None, database=None)
@given(targets())
def test_promises_are_true(case):
    f = case["f"]
    assert f.degree <= case["degree"]
    assert f.sparsity <= case["sparsity"]
    assert all(i < case["n"] for i in f.variables)


def test_every_polynomial_lists_each_once():
    assert len(set(every_polynomial(3))) == len(list(every_polynomial(3))) == 256
