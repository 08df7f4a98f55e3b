"""Raising the confidence of a learner that has many right answers, so that a majority need not exist."""

from fractions import Fraction
from typing import Protocol

from learner.boxes import Box
from learner.paper.bounds import selection_aim, selection_delta, selection_draws, selection_runs
from learner.paper.searches import ones_among
from learner.paper.views import plus
from learner.polynomial import Polynomial
from learner.randomness import Chance, Source


class Approximation(Protocol):
    def __call__(self, *, epsilon: Chance) -> Polynomial: ...


def by_selection(
    f: Box, attempt: Approximation, *, failure: Chance, epsilon: Chance, delta: Chance, source: Source
) -> Polynomial:
    """Come within `epsilon` of f except with probability `delta`, given attempts that miss with `failure`.

    Attempts aim at ε/2, and the first whose error on fresh points is at most 3ε/4 is kept. That goes wrong
    only if every attempt misses (δ/2), or a sample passes an error above ε or fails one of ε/2 (δ/2 in all).
    """
    aim = selection_aim(epsilon, delta, failure)
    if delta < failure:
        runs = selection_runs(delta, failure)
        for _ in range(runs - 1):
            h = attempt(epsilon=aim)
            is_close = is_seldom_one(plus(f, h), epsilon=epsilon, delta=selection_delta(delta, runs), source=source)
            if is_close:
                return h
    return attempt(epsilon=aim)  # there is no other to prefer, so a sample would change nothing


def is_seldom_one(f: Box, *, epsilon: Chance, delta: Chance, source: Source) -> bool:
    """True if Pr[f = 1] ≤ ε/2 and False if it exceeds ε, except with probability `delta`."""
    draws, hits = selection_draws(epsilon, delta), 0
    for _ in ones_among(f, draws, source):
        hits = hits + 1
    return hits <= 3 * Fraction(epsilon) / 4 * draws
