"""Raising the confidence of a learner that has one right answer."""

from typing import Protocol

from learner.polynomial import Polynomial


class Attempt(Protocol):
    def __call__(self) -> Polynomial: ...


def by_majority(attempt: Attempt, runs: int) -> Polynomial:
    """The result of more than half of the runs if there is one, and otherwise the result of some run.

    Unequal results cancel in pairs, and a majority outlasts that (Boyer and Moore's vote).
    """
    leader = Polynomial()
    lead = 0
    for _ in range(runs):
        h = attempt()
        if lead == 0:
            leader = h
        lead = lead + 1 if h == leader else lead - 1
    return leader
