"""Raising the confidence of a learner that has one right answer."""

from collections import Counter
from collections.abc import Callable

from learner.polynomial import Polynomial


def by_majority(attempt: Callable[[], Polynomial], runs: int) -> Polynomial:
    """The commonest result. The paper says to repeat, and leaves open which result to keep."""
    return Counter(attempt() for _ in range(runs)).most_common(1)[0][0]
