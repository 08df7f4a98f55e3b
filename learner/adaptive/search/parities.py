"""The terms of linear outputs under noise. One answer at a point with several ones speaks of each, unlike a vote.

The points form a sparse error-correcting code, which grows until belief propagation is sure of every term.
"""

import math
from dataclasses import dataclass

import numpy as np

from learner.adaptive.noise import Ask, lead_needed
from learner.adaptive.search.portable import Floats
from learner.adaptive.subcubes import flipped
from learner.points import Bits
from learner.polynomial.monomials import Indices
from learner.randomness import Source

_FEWEST_VARIABLES = 16
_MOST_MESSAGES, _USUAL_SWEEPS = 1 << 25, 32
# The expected number of wrong terms at which it stops. The other searches mend those.
_RISK = 0.02
_PASSES = 3
# Odds stay finite, and a term at even odds still divides a product.
_CERTAIN = 1e100
# Surer answers than this would make one wrong answer final.
_LEAST_NOISE = 1e-4


@dataclass
class Sweep:
    """A row of variables for each point, with none in two rows. Short rows are filled with n, which is no term.

    `leanings` are P(even) − P(odd) of each row by its answer alone, and `messages` the odds that it has passed on.
    """

    rows: Indices
    leanings: Floats
    messages: Floats

    def update(self, odds: Floats) -> None:
        """Tell each variable what its row now says of it. `odds` are those against each term."""
        odds[-1] = _CERTAIN
        apart = odds[self.rows] / self.messages
        own = (apart - 1) / (apart + 1) + 1 / _CERTAIN
        said = (self.leanings * own.prod(1))[:, None] / own
        self.messages = (1 + said) / (1 - said)
        odds[self.rows] = (apart * self.messages).clip(1 / _CERTAIN, _CERTAIN)


def linear_terms(ask: Ask, n: int, outputs: int, noise: float, source: Source) -> Bits | None:
    """For each variable and output, whether it is a term. None if voting is the better way, or no terms fit.

    `ask` gives one new answer for each point, of outputs that are 0 at zero.
    """
    if n < _FEWEST_VARIABLES or n * outputs * _USUAL_SWEEPS > _MOST_MESSAGES:
        return None
    noise = max(noise, _LEAST_NOISE)
    by_votes = n * (1 + lead_needed(noise, _RISK, n * outputs) / (1 - 2 * noise))
    odds, sweeps, asked = np.ones((n + 1, outputs)), list[Sweep](), 0
    while (doubts := 1 / (1 + np.maximum(odds[:n], 1 / odds[:n]))).sum() > _RISK:
        if asked > by_votes or len(sweeps) * odds.size > _MOST_MESSAGES:
            return None
        doubtful = np.flatnonzero(doubts.sum(1) >= _RISK / n / 2)
        # A row should hold about half a wrong term. Longer rows than the root overlap, and make the odds too bold.
        weight = max(int(min(0.45 / doubts[doubtful].mean(0).max(), math.sqrt(len(doubtful)))), 1)
        count = math.ceil(len(doubtful) / weight)
        deals = [_deal(doubtful, count, n, source) for _ in range(max(min(asked // 8 // count, len(sweeps) // 4), 1))]
        sets = (tuple(row[row < n].tolist()) for rows in deals for row in rows)
        answers = np.concatenate(list(map(ask, flipped(np.zeros(n, np.uint8), sets))))
        asked += len(answers)
        for rows, part in zip(deals, np.split(answers, len(deals)), strict=True):
            sweeps.append(Sweep(rows, (1 - 2 * noise) * (1 - 2.0 * part), np.ones((*rows.shape, outputs))))
        for sweep in sweeps[::-1] * _PASSES:
            sweep.update(odds)
    return (odds[:n] < 1).view(np.uint8)


def _deal(variables: Indices, rows: int, filler: int, source: Source) -> Indices:
    shuffled = variables[np.argsort(source.below(1 << 30, len(variables)), kind="stable")]
    return np.pad(shuffled, (0, -len(shuffled) % rows), constant_values=filler).reshape(-1, rows).T
