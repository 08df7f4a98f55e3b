"""Failure rates on a whole family of targets, from the points that runs on one target left unasked."""

import numpy as np

from learner.protocol import write_points
from proofs_check.betting import Bet, rounded_up
from proofs_check.binomial import alarm_count
from proofs_check.engines.base import EngineSettings, Evidence, Statement, at_case, run
from proofs_check.engines.statistical import FALSE_ALARM
from specs.checks import Audit
from specs.support.blind_spots import Watch
from specs.verdicts import Case, Refuted, Undecided


@run.register
def _(check: Audit, statement: Statement, settings: EngineSettings) -> Evidence:
    runs, rng, powers = check.runs.at(settings.profile), np.random.default_rng(settings.seed), set()
    if not check.cases:
        raise Undecided("there is no case")
    for case in check.cases:
        # Wrong answers and blind spots have half of the case's false alarm each.
        bet = Bet(float(case["delta"]), runs, FALSE_ALARM / 2)
        if bet.detects is None:
            raise Undecided(f"{runs} runs could not refute δ = {bet.delta:.3g} even if they asked nothing")
        powers.add((bet.delta, f"{rounded_up(bet.detects)} where δ = {bet.delta:.3g}"))
        _audit(statement, case, bet, rng)
    power = ", ".join(text for _, text in sorted(powers))
    return Evidence("sampled", f"{check.scope}; up to {runs} runs each, which 99 times in 100 detects runs that all "
                               f"leave a share of the needles unmet of {power}")  # fmt: skip


def _audit(statement: Statement, case: Case, bet: Bet, rng: np.random.Generator) -> None:
    given = {name: value for name, value in case.items() if name != "needle"}
    alarm, wrong = alarm_count(bet.most_runs, bet.delta, bet.false_alarm), 0
    needle_seed, *seeds = rng.integers(2**31, size=bet.most_runs + 1).tolist()
    for done, seed in enumerate(seeds, 1):
        watch = Watch(case["needle"], case["n"], bet.needles, needle_seed)
        with at_case({**case, "seed": seed}):
            is_right = statement(**given, seed=seed, watch=watch)
        wrong += not is_right
        if wrong >= alarm:
            raise Refuted(f"{wrong} of {done} runs failed, where δ allows {bet.delta:.3g}", case)
        bet.record(watch.unmet() if is_right else 0)  # a wrong answer may be right for f + g
        if bet.convicts:
            raise Refuted(
                f"{bet.runs} runs left a share {bet.share:.2g} of the needles unmet, where δ allows {bet.delta:.3g}. "
                f"The last asked {watch.queries:,} points, and would have answered alike with `added` added to its box",
                {**case, "seed": seed, "added": watch.example()},
                write_points(watch.transcript()).decode().split(),
            )
        if bet.is_over and is_right:
            return
    if wrong == bet.most_runs:
        raise Undecided("no run gave the right answer")
