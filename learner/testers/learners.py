"""The learners that a tester can run, each with its proved cap on queries."""

from dataclasses import dataclass
from typing import Protocol

from learner.boxes import Box
from learner.paper import ALGORITHMS, learn_small_beta
from learner.paper.budget import small_beta_queries
from learner.polynomial import Polynomial
from learner.randomness import Source
from learner.task import Task
from learner.testers.bounds import Cap, simple_queries
from learner.testers.simple import learn_simply


class Learn(Protocol):
    def __call__(self, f: Box, /, *, sparsity: int, epsilon: float, delta: float, source: Source) -> Polynomial: ...


@dataclass(frozen=True)
class Learner:
    """A proper learner. On a sparse box, `learn` never asks more than `cap` points, and its answer is within
    ε except with probability δ. On any other box it may do anything but run on without asking.

    `fewest` is a count that learning even a single variable seldom undercuts. A smaller budget is refused.
    """

    learn: Learn
    cap: Cap
    fewest: Cap = lambda *_: 0


def _small_beta_fewest(n: int, sparsity: int, epsilon: float, delta: float) -> int:
    cost = ALGORITHMS["theorem-6"].cost(Task(n, sparsity, None, epsilon, delta))
    return cost.one_variable // 2  # as `learn` allows for luck


SIMPLE = Learner(learn_simply, simple_queries)
LEARNERS = {"simple": SIMPLE, "theorem-6": Learner(learn_small_beta, small_beta_queries, _small_beta_fewest)}
