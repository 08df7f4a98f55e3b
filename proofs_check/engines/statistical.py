"""Failure rates, by exact binomial tests."""

import math

from learner import Source
from proofs_check.binomial import alarm_count, detectable_rate
from proofs_check.engines.base import EngineSettings, Evidence, Statement, at_case, run
from specs.checks import Rate
from specs.verdicts import Refuted, Success, Undecided, truth

# For each case. A test holds the gate to 1,000 cases, so that a run raises a false alarm below 10^-6.
FALSE_ALARM = 1e-9


@run.register
def _(check: Rate, statement: Statement, settings: EngineSettings) -> Evidence:
    trials, source = check.trials.at(settings.profile), Source(settings.seed)
    if settings.is_theirs:
        trials = max(trials, check.trials_of_theirs)
    alarms = {delta: alarm_count(trials, delta, FALSE_ALARM) for delta in (float(c["delta"]) for c in check.cases)}
    if not alarms or max(alarms.values()) > trials:
        raise Undecided(f"{trials} trials could not refute the rate even if all of them failed")
    for case in check.cases:
        alarm, failures = alarms[float(case["delta"])], 0
        for done, seed in enumerate(source.below(2**31, trials), 1):
            with at_case({**case, "seed": seed}):
                result = statement(**case, seed=seed)
                failures += not truth(result.holds if isinstance(result, Success) else result, "a rate's statement")
            if failures >= alarm:
                raise Refuted(f"{failures} of {done} runs failed, where δ allows {float(case['delta']):.3g}", case)
            if failures + trials - done < alarm:
                break  # the remaining trials cannot change the verdict
    power = ", ".join(
        f"{math.ceil(100 * detectable_rate(trials, alarm))}% where {100 * delta:.3g}% is allowed"
        for delta, alarm in sorted(alarms.items())
    )
    runs = "one run" if trials == 1 else f"up to {trials:,} runs"
    return Evidence("sampled", f"{check.scope}; {runs} each, which 99 times in 100 detects a failure rate of {power}")
