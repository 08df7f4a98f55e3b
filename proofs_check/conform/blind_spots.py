"""Convicting a program by what it did not ask. `specs.support.blind_spots` says why that is sound."""

from dataclasses import replace

from learner import Polynomial, Source
from learner.protocol import write_points
from proofs_check.betting import Bet
from proofs_check.conform.judge import Finding, judge
from proofs_check.conform.program import Trial
from proofs_check.conform.results import BlindSpots, Failure
from specs.support.blind_spots import Watch


def would_fool(watch: Watch, trial: Trial) -> int:
    """How many needles would have made the answer wrong. One that is only near the target may be near those too."""
    is_other = isinstance(trial.reply, Polynomial) and trial.reply != trial.problem.target
    return watch.unmet() if trial.verdict is Finding.PASSED and not is_other else 0


def conviction(watch: Watch, trial: Trial, bet: Bet) -> Failure:
    """The same run, as a failure on a target that it cannot tell from its box."""
    box, points = trial.problem.target, watch.transcript()
    problem = replace(trial.problem, target=box + watch.example())
    lines = list(zip(write_points(points).decode().split(), box.evaluate(points).tolist(), strict=True))
    example = replace(trial, problem=problem, judgement=judge(problem, trial.reply, Source(0)))
    return Failure(example, bet.unmet, bet.runs * bet.needles, blind_spots=BlindSpots(bet.share, box, lines))
