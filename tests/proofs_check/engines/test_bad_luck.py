"""Runs on rigged draws."""

import math

import pytest

from proofs_check.engines import run
from proofs_check.engines.bad_luck import Outlasted, UnluckySource
from proofs_check.engines.base import EngineSettings
from specs.checks import BadLuck, Control
from specs.verdicts import Refuted, Undecided


def test_the_chance_is_that_of_the_zeros_drawn():
    source = UnluckySource(0, least=1e-4, first_kind_only=False)
    assert not source.bits(1 / 4, 2, 3).any()
    assert source.bits(1, 2).all()
    assert source.below(10, 2) == [0, 0]
    assert math.exp(source.log_chance) == pytest.approx(0.75**6 / 100)
    with pytest.raises(Outlasted):
        source.bits(1 / 2, 5)


def test_other_kinds_of_draw_can_be_left_fair():
    source = UnluckySource(0, least=1e-4, first_kind_only=True)
    assert not source.bits(1 / 4, 3).any()
    assert 400 < source.bits(1 / 2, 1000).sum() < 600
    assert math.exp(source.log_chance) == pytest.approx(0.75**3)


def test_the_highest_values_can_be_rigged_too():
    source = UnluckySource(0, least=1e-9, first_kind_only=False, highest=True)
    assert source.bits(1 / 4, 3).all()
    assert not source.bits(0, 2).any()
    assert source.below(10, 2) == [9, 9]
    assert (math.exp(source.log_chance), source.rigged) == (pytest.approx(0.25**3 / 100), 5)


def judged(tosses, delta=2.0**-100, miss=0):
    """A run fails if all its coins show `miss`."""
    check = BadLuck(lambda: None, control=Control(""), cases=[{"delta": delta}], scope="")
    return run(check, lambda delta, source: any(source.bits(1 / 2, 1) != miss for _ in range(tosses)), EngineSettings())


@pytest.mark.parametrize("miss", [0, 1])
def test_a_run_is_refuted_only_if_it_exceeds_delta_by_more_than_the_false_alarm_allows(miss):
    assert judged(100, miss=miss).strength == "sampled"
    assert "the longest had 68 rigged" in judged(69, miss=miss).scope
    with pytest.raises(Refuted, match=r"a chance of 3\.4e-21"):
        judged(68, miss=miss)


def test_a_delta_that_bad_luck_cannot_refute_is_no_pass():
    with pytest.raises(Undecided):
        judged(1, delta=1e-9)
