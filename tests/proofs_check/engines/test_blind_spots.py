"""The audit of what a run did not ask."""

import math
from itertools import permutations

import numpy as np
import pytest

from learner import Polynomial, Source
from proofs_check.betting import Bet
from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import Entry
from proofs_check.gate.judging import run_entry
from specs.checks import Control
from specs.stating.ways import audit
from specs.support.blind_spots import Needle, Watch


@pytest.mark.parametrize(("needle", "queries"), [(Needle(2, 2), 9), (Needle(3, 0), 5), (Needle(0, 3), 70)])
def test_a_watch_estimates_the_share_of_all_needles_that_are_unmet(needle, queries):
    points, watch = Source(1).bits(0.5 if queries < 64 else 0.8, queries, 7), Watch(needle, 7, 50_000, seed=0)
    for batch in (points[:1], points[1:1], points[1:]):
        watch(batch)
    needles = [needle.on(list(places)) for places in permutations(range(7), needle.ones + needle.zeros)]
    share = np.mean([not g.evaluate(points).any() for g in needles])
    assert 0.05 < share < 0.95
    assert watch.unmet() / 50_000 == pytest.approx(share, abs=0.01)
    assert not watch.example().evaluate(points).any()


def test_a_needle_is_the_product_of_its_literals():
    assert Needle(1, 2).on([4, 0, 2]) == Polynomial.parse("x4*(x0 + 1)*(x2 + 1)")


def test_a_bet_keeps_its_false_alarm_and_detects_what_it_says():
    rng = np.random.default_rng(0)

    def convictions(unmet):
        bets = [Bet(0.01, 16, false_alarm=0.02) for _ in range(2000)]
        for bet in bets:
            while not bet.is_over:
                bet.record(unmet(bet))
        return np.mean([bet.convicts for bet in bets])

    assert 0 < convictions(lambda bet: bet.needles * (rng.random() < 0.01)) <= 0.02
    assert convictions(lambda bet: rng.binomial(bet.needles, 0.01)) <= 0.02
    assert convictions(lambda bet: rng.binomial(bet.needles, bet.detects)) >= 0.99


@pytest.mark.parametrize(
    ("delta", "fault", "outcome", "detail"),
    [
        (1e-4, {}, "passed", "where δ = 0.0001"),
        (1e-12, {}, "passed", "where δ = 1e-12"),
        (1e-4, {"share": 0.7}, "refuted", "added = "),
        (1e-12, {"floor": 0.01}, "refuted", "of the needles unmet"),
        (1e-4, {"right": False}, "refuted", "runs failed"),
    ],
)
def test_the_engine_judges_the_guarantee(delta, fault, outcome, detail):
    def samples(n, delta, seed, watch, *, how=fault):
        draws = how.get("share", 1) * math.log(max(delta, how.get("floor", 0))) / math.log(15 / 16)
        watch(Source(seed).bits(0.5, math.ceil(draws), n))
        return how.get("right", True)

    way = audit({"n": 40, "delta": delta, "needle": Needle(2, 2)})
    result = run_entry(Entry("", "", "", way(samples, control=Control("few", how={"share": 0.1}))), EngineSettings())
    assert (result.outcome, detail in result.summary + result.scope) == (outcome, True)
    assert bool(result.transcript) == ("added = " in result.summary)
    if result.transcript:
        added = Polynomial.parse(result.counterexample.partition("added = ")[2])
        assert f"asked {len(result.transcript)} points" in result.reason
        assert added
        assert not any(added(tuple(map(int, point))) for point in result.transcript)
