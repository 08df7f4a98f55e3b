"""What the samples say about the last variable of a monomial.

Where a sample satisfies the monomial, g is 1 unless an odd number of others are satisfied too.
"""

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.search.beliefs import Beliefs
from learner.adaptive.search.portable import Floats, exps, log, logs
from learner.polynomial.monomials import Indices

_MOST_SAMPLES = 32
_MOST_ENTRIES = 1 << 18

# Logarithms are counted in these parts, since whole numbers add up alike in any order.
_PARTS = 16
_LIGHTEST, _HEAVIEST = -8 * _PARTS, 2 * _PARTS
# By the log of the number of other monomials that a sample is expected to satisfy: the log odds that g tells the truth.
_biases = exps(-2 * exps(np.arange(_LIGHTEST, _HEAVIEST + 1) / _PARTS) - 0.06)
_TRUST: list[int] = np.rint(_PARTS * logs((1 + _biases) / (1 - _biases))).astype(int).tolist()
_ODDS = exps(-np.arange(12 * _PARTS + 1) / _PARTS)


def evidence(g: Residual, beliefs: Beliefs, kept: list[int], candidates: Indices, weights: Floats) -> Floats:
    """The odds of each candidate, from its weight and the latest samples that have the variables `kept`."""
    samples = g.samples
    latest = samples.latest(samples.above(kept), min(_MOST_SAMPLES, _MOST_ENTRIES // g.n))
    if len(latest) < 2:
        return weights
    others = log(beliefs.remaining.estimate - 0.9)
    slots, votes = [], []
    for slot, value in latest:
        load = int(_PARTS * (others + beliefs.log_share(samples.weight(slot))))
        trust = _TRUST[0 if load < _LIGHTEST else -1 if load > _HEAVIEST else load - _LIGHTEST]
        slots.append(slot)
        votes.append(trust if value else -trust)
    scores = np.array(votes).dot(samples.bits(slots).take(candidates, 1))
    odds: Floats = weights * _ODDS.take(scores[scores.argmax(), ...] - scores, mode="clip")
    return odds
