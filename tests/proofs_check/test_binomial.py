"""The binomial tail against sums of exact integers, out to where floats end."""

from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from proofs_check.binomial import alarm_count, detectable_rate, upper_tail


@pytest.mark.parametrize("trials", [1, 7, 200])
@pytest.mark.parametrize("rate", [0.0, 1e-30, 1e-6, 0.05, 0.5, 0.999, 1.0])
def test_every_tail_has_twelve_right_digits(trials, rate):
    p, whole = rate.as_integer_ratio()
    terms = [comb(trials, k) * p**k * (whole - p) ** (trials - k) for k in range(trials, -1, -1)]
    exact = [tail / whole**trials for tail in accumulate(terms, initial=0)][::-1]
    assert [upper_tail(k, trials, rate) for k in range(trials + 2)] == pytest.approx(exact, rel=1e-12, abs=1e-307)


def test_many_trials():
    half = 20_000
    middle = Fraction(comb(2 * half, half), 4**half)
    assert upper_tail(half, 2 * half, 0.5) == pytest.approx(float((1 + middle) / 2), rel=1e-12)
    assert upper_tail(half + 1, 2 * half, 0.5) == pytest.approx(float((1 - middle) / 2), rel=1e-12)
    assert upper_tail(1, 10**9, 1e-30) == pytest.approx(1e-21, rel=1e-12, abs=0)


def test_the_alarm_and_the_rate_that_it_detects():
    assert (alarm_count(10, 0.5, 11 / 1023), alarm_count(10, 0.5, 1e-9)) == (9, 11)
    assert detectable_rate(10, 10) == pytest.approx(0.99**0.1, abs=1e-11)
    assert detectable_rate(10, 1) == pytest.approx(1 - 0.01**0.1, abs=1e-11)
