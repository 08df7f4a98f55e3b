"""Which sets are likely to be monomials, by how often one variable has stood in for another.

A *facet* is a monomial without one of its variables, which *completes* it. A facet that is itself a monomial is also
completed by the *blank*, which counts as one more variable and comes first.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.search.swaps.sets import KEYS, Keys, facet_keys, facets_of, keys_of
from learner.polynomial.monomials import Indices

Votes = NDArray[np.uint16]

# The most work that goes into counting for each size of group, into voting, and into finding the bar for a vote.
_PAIRS, _VOTES, _SAMPLE = 1 << 18, 1 << 24, 1 << 15
# The largest weight, and the most weights in one vote, so that it fits 16 bits.
_TOP = 255


def candidates(monomials: Indices, smaller: Indices, variables: int) -> Indices:
    """New sets of the size of some monomials, the likeliest first. `smaller` are those with one variable less."""
    facets = np.concatenate([facets_of(monomials), smaller])
    keys = np.concatenate([facet_keys(monomials), keys_of(smaller)])
    completers = np.concatenate([monomials.T.ravel() + 1, np.zeros(len(smaller), np.intp)])
    groups = list(_groups(keys))
    weights = _weights([completers[group] for group in groups], width := variables + 1)
    groups = [group[: 1 + len(group) * _VOTES // (len(keys) * width)] for group in groups]
    firsts = np.concatenate([group[:, 0] for group in groups])
    votes = np.concatenate([_votes(completers[group], weights) for group in groups])
    votes[np.arange(len(firsts)), facets[firsts].T + 1] = votes[:, 0] = 0
    best = _largest(votes, 2 * len(keys))
    rows, added = firsts[best // width], best % width - 1
    _, some, which = np.unique(keys[rows] ^ KEYS[added], return_index=True, return_inverse=True)
    order = some[(-np.bincount(which, votes.take(best))).argsort(kind="stable")]
    return np.column_stack([facets[rows[order]], added[order]])


def _groups(keys: Keys) -> Iterator[Indices]:
    """For each number of times that a key occurs, a matrix with a row of places for each such key."""
    order = keys.argsort(kind="stable")
    _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    for count in np.unique(counts).tolist():
        yield order[starts[counts == count, None] + np.arange(count)]


def _weights(groups: list[Indices], width: int) -> Votes:
    """From the share of one variable's facets that another completes. Cubing it lets the close pairs decide."""
    some = (group[: 1 + _PAIRS // (group[0].size * group[0].size)] for group in groups)
    pairs = np.concatenate([(width * group[:, :, None] + group[:, None]).ravel() for group in some])
    together = np.bincount(pairs, minlength=width * width).reshape(width, width)
    shares = together / (together.diagonal()[:, None] + 2)
    np.fill_diagonal(shares, 0)
    shares /= max(shares.max(), 1e-9)
    return np.rint(_TOP * shares * shares * shares).astype(np.uint16)


def _votes(completers: Indices, weights: Votes) -> Votes:
    """For each facet, what its completers say for each other variable."""
    votes: Votes = weights.take(completers.T[:_TOP], 0).sum(0, np.uint16)
    votes[np.arange(len(completers)), completers.T] = 0
    return votes


def _largest(votes: Votes, count: int) -> Indices:
    """The places of about so many."""
    sample = np.sort(votes[:: (step := 1 + votes.size // _SAMPLE)], None)
    return np.flatnonzero(votes > sample[-min(1 + count // step, len(sample))])
