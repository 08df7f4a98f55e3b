"""A last look at the noise, once the result says what every answer should have been."""

from contextlib import suppress

from learner.adaptive.comparing import Hypothesis, evaluator, wrong_at_draws
from learner.adaptive.memory import Memory
from learner.adaptive.noise import SUSPICIOUS, Tally
from learner.adaptive.stop import HALF
from learner.errors import BudgetError
from learner.points import to_rows
from learner.randomness import Source

_SHORT_LOOK = 1024


def check_noise_level(f: Memory, h: Hypothesis, source: Source) -> None:
    """Raises if the box is plainly noisier than promised.

    The run's own answers only raise a suspicion, since h may be wrong where a search chose to ask. New draws decide.
    """
    # A short run may not have seen enough answers to tell even a far higher rate.
    rate, outputs, most = min(2 * f.task.noise + 0.05, 0.5), slice(None), _SHORT_LOOK
    if f.latest:
        points, answers = (to_rows(*ints) for ints in zip(zip(*f.latest, strict=True), (f.n, f.outputs), strict=True))
        answers[:, list(h)] ^= evaluator(h, f.n, len(points))(points)
        answers[:, [column for column in range(f.outputs) if column not in h]] = 0
        excess = Tally(f.task.noise, f.task.noise).add(answers)
        if excess.surprise > SUSPICIOUS:
            rate, outputs, most = min(excess.events / excess.trials, rate), excess.outputs, most + 8 * len(points)
    drawn = 0
    with suppress(BudgetError):
        while drawn < most and not f.outvoted.rules_out(rate, outputs):
            wrong_at_draws(f, h, HALF, draws := max(drawn // 2, 32), source)
            drawn += draws
