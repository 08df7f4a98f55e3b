"""Raising the confidence of a learner that has many right answers, so that a majority need not exist."""

from collections.abc import Callable

from learner.boxes import Box
from learner.paper.bounds import selection_draws, selection_runs
from learner.paper.searches import count_ones
from learner.paper.views import plus
from learner.polynomial import Polynomial
from learner.randomness import Source


def by_selection(
    f: Box,
    attempt: Callable[..., Polynomial],
    *,
    failure: float,
    epsilon: float,
    delta: float,
    source: Source,
) -> Polynomial:
    """Come within `epsilon` of f except with probability `delta`, given attempts that miss with `failure`.

    Attempts aim at ε/2, and the first whose error on fresh points is at most 3ε/4 is kept. That goes wrong
    only if every attempt misses (δ/2), or a sample passes an error above ε or fails one of ε/2 (δ/2 in all).
    """
    if delta >= failure:
        return attempt(epsilon=epsilon)
    runs = selection_runs(delta, failure)
    draws = selection_draws(epsilon, delta, runs)
    for _ in range(runs - 1):
        h = attempt(epsilon=epsilon / 2)
        errors = count_ones(plus(f, h), draws, source)
        if errors <= 3 * epsilon / 4 * draws:
            return h
    return attempt(epsilon=epsilon / 2)  # there is no other to prefer, so a sample would change nothing
