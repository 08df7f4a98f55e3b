"""What Lemmas 12 and 13 share: a learner to play against a hard class, and the best that any learner can do."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.paper import LowDegree, Needles, defeat
from learner.paper.adversary import answer_within
from learner.points import cube
from specs.checks import Control, Procedure
from specs.guarantees import guarantee
from specs.guarantees.words import Strategy
from specs.stating.scopes import From, among, grid
from specs.stating.ways import Way, exhaustive
from specs.verdicts import Case, premise, require
from specs.vocabulary import N, Number, if_else

HardClass = LowDegree | Needles

# Powers of two, where the degrees change, and values just beside them.
accuracies = among(0.9, 1 / 2, 0.49, 1 / 4, 0.24, 0.13, 1 / 8, 0.12, 1 / 16, 0.05, 1 / 32)


def subsets_of_at_most(size: Number) -> Number:
    """C(n, 0) + … + C(n, size) in the vocabulary, for n up to 7."""
    terms = (if_else(size >= i, prod((N - j) / (j + 1) for j in range(i)), 0) for i in range(1, 8))
    return sum(terms, if_else(size >= 0, 1, 0))


def entropy_power(bits: int, r: int) -> Fraction:
    """(1/ε)^H(min(1/β, 1/2)), exactly, for log(1/ε) = `bits` and log s = r."""
    return Fraction(2**bits) if 2 * r >= bits else Fraction(bits**bits, r**r * (bits - r) ** (bits - r))


def most_identified(members: Iterable[Polynomial], n: int, queries: int) -> int:
    """The most members that a deterministic learner can name rightly, over every adaptive strategy."""
    tables = [tuple(member.evaluate(cube(n)).tolist()) for member in members]

    @cache
    def best(left: tuple[tuple[int, ...], ...], queries: int) -> int:
        if len(left) <= 1 or not queries:
            return min(len(left), 1)
        return max(
            sum(best(tuple(table for table in left if table[a] == answer), queries - 1) for answer in (0, 1))
            for a in range(2**n)
        )

    return best(tuple(tables), queries)


def require_too_few(hard: HardClass, shortfall: int) -> None:
    """With `shortfall` queries fewer than the bound, no strategy is right on a share 1 − δ of the class."""
    for delta in (Fraction(0), Fraction(1, 3)):
        if (queries := hard.queries_needed(float(delta)) - shortfall) >= 0:
            named = most_identified(hard, hard.n, queries)
            require(named < (1 - delta) * hard.size, f"{queries} queries name {named} of {hard.size} members")


def greedy_learner(hard: HardClass, queries: int, seed: int, epsilon: float = 0) -> Strategy:
    """It knows the class, asks the points that split what is left most evenly, and names a member that fits.

    Given an ε, it names the function that is that close to the most of those.
    """

    def run(oracle: Oracle) -> Polynomial:
        members, points, source = list(hard), cube(hard.n), Source(seed)
        values = np.array([member.evaluate(points) for member in members], int)
        left = np.ones(len(members), bool)
        while oracle.queries < queries:
            imbalance = abs(2 * values[left].sum(axis=0) - left.sum()) + source.bits(1 / 2, len(points))
            asked = imbalance.argsort()[: min(1 + source.below(3, 1)[0], queries - oracle.queries)]
            left &= (values[:, asked] == oracle.ask_many(points[asked])).all(axis=1)
            require(left.any(), "the answers fit no member of the class")
        if epsilon:
            tables = cube(len(points))
            is_close = (tables[:, None] != values[left]).mean(axis=2) <= epsilon
            return Polynomial.from_truth_table(tables[is_close.sum(axis=1).argmax()])
        return members[int(np.flatnonzero(left)[source.below(int(left.sum()), 1)[0]])]

    return run


def against_greedy(bound: Procedure, too_strong: Control) -> Way:
    """A guarantee about any learner, run on a randomised one that draws one of two greedy ones for the degree `aim`."""

    def with_learner(case: Case, seed: int) -> Case:
        hard = LowDegree(case["n"], case["sparsity"], case["aim"])
        strategies = [greedy_learner(hard, case["budget"], seed + i, case["epsilon"]) for i in range(2)]
        return {**case, "strategies": strategies, "chances": [Fraction(3, 4), Fraction(1, 4)]}

    tasks = grid(
        n=From(2), sparsity=(1, 2), epsilon=(0.9, 1 / 4, 0.2), budget=(0, 1, 2), aim=(1, 2), delta=[Fraction(1, 4)]
    )
    return guarantee(bound, exhaustive(tasks, (2, 3, 3)), built=with_learner, too_strong=too_strong)


def defeats_greedy(hard: HardClass, epsilon: float, seed: int, shortfall: int) -> None:
    queries = hard.queries_needed() - shortfall
    require_defeat(greedy_learner(hard, queries, seed), hard, epsilon, queries)


def require_defeat(learner: Strategy, hard: HardClass, epsilon: float, queries: int) -> None:
    """The adversary names a target, and the learner then really fails on that target within its queries."""
    premise(queries >= 0)
    result = defeat(learner, hard, max_queries=queries)
    require(result is not None, f"a learner with {queries} queries was not defeated")
    assert result is not None
    require(result.target in set(hard), f"{result.target} is not in the class")
    require(result.queries <= queries, f"the learner was answered {result.queries} times")
    require(result.hypothesis.distance(result.target) > epsilon, f"{result.hypothesis} is close enough")
    replayed = answer_within(learner, Oracle.of(result.target, hard.n), queries)
    require(replayed == result.hypothesis, f"on {result.target} itself the learner answers {replayed}")
