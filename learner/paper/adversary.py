"""The lower bounds at work: a box that picks its target only after the learner has answered."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from learner.boxes import Oracle
from learner.errors import BudgetError
from learner.paper.lower_bounds import LowDegree, Needles, counting_bound
from learner.points import Bits, support
from learner.polynomial import Polynomial

# Lemma 12's adversary lists its class, so the class may have at most 2^this members.
_LISTED_BITS = 18


@dataclass(frozen=True)
class Defeat:
    """`target` agrees with every answer that the learner was given, and `hypothesis` is far from it."""

    target: Polynomial
    hypothesis: Polynomial
    queries: int


def defeat(
    learner: Callable[[Oracle], Polynomial], hard: LowDegree | Needles, max_queries: int = sys.maxsize
) -> Defeat | None:
    """Play the box for `learner`, and then name a member of `hard` on which it would have failed.

    This succeeds whenever the learner asks fewer than `hard.queries_needed()` queries, and gives None if the
    answers left only one member. The learner is cut off after `max_queries`.
    """
    adversary = _Halving(hard) if isinstance(hard, LowDegree) else _AlwaysZero(hard)
    oracle = Oracle.from_batch(adversary.answer, hard.n)
    hypothesis = answer_within(learner, oracle, max_queries)
    left = list(islice(adversary.consistent(), 2))
    if len(left) < 2:
        return None
    # They are more than 2ε apart, so the farther one is more than ε from the hypothesis.
    return Defeat(max(left, key=hypothesis.distance), hypothesis, oracle.queries)


def answer_within(learner: Callable[[Oracle], Polynomial], oracle: Oracle, max_queries: int) -> Polynomial:
    """The learner's answer, or what it has found when the box stops answering without warning."""
    oracle.max_queries = max_queries
    try:
        # A learner that could see the limit would refuse to start, and that would show nothing.
        return learner(Oracle.from_batch(oracle.ask_many, oracle.n))
    except BudgetError as error:
        return error.partial


class _Halving:
    """Lemma 12: side with the larger half of the members that are left."""

    def __init__(self, hard: LowDegree) -> None:
        if (bits := counting_bound(hard.n, hard.sparsity, hard.degree)) > _LISTED_BITS:
            raise ValueError(f"the class has 2^{bits:.1f} members; the adversary can list 2^{_LISTED_BITS}")
        self._left = list(hard)

    def answer(self, points: Bits) -> Bits:
        values = np.array([member.evaluate(points) for member in self._left])
        alive = np.arange(len(values))
        for column in values.T:
            votes = column[alive]
            alive = alive[votes == (2 * np.count_nonzero(votes) > len(votes))]
        self._left = [self._left[i] for i in alive]
        answers: Bits = values[alive[0]]
        return answers

    def consistent(self) -> Iterator[Polynomial]:
        return iter(self._left)


class _AlwaysZero:
    """Lemma 13: answer 0, which rules out one member at most, until a single member is left."""

    def __init__(self, hard: Needles) -> None:
        self._hard = hard
        self._ruled_out: set[tuple[int, ...]] = set()

    def answer(self, points: Bits) -> Bits:
        zeros = 1 - points[:, : self._hard.width]
        answers = np.zeros(len(points), np.uint8)
        last = self._hard.size - 1
        for row in np.flatnonzero(zeros.sum(axis=1) <= self._hard.most_zeros):
            hit = support(zeros[row])
            if len(self._ruled_out) < last:
                self._ruled_out.add(hit)
            answers[row] = hit not in self._ruled_out
        return answers

    def consistent(self) -> Iterator[Polynomial]:
        return (self._hard.member(zeros) for zeros in self._hard.zero_sets() if zeros not in self._ruled_out)
