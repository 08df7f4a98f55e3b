"""What Lemmas 12 and 13 share: learners to play against a hard class, and the best that any learner can do."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, learn
from learner.paper import LowDegree, Needles, defeat
from learner.paper.adversary import answer_within
from learner.paper.views import plus
from learner.points import cube
from specs.verdicts import Case, premise, require
from specs.vocabulary import N, Number, if_else

HardClass = LowDegree | Needles
Learner = Callable[[Oracle], Polynomial]

THIRD = Fraction(1, 3)
# Powers of two, where the degrees change, and values just beside them.
accuracies = st.sampled_from([0.9, 1 / 2, 0.49, 1 / 4, 0.24, 0.13, 1 / 8, 0.12, 1 / 16, 0.05, 1 / 32])
OUR_LEARNERS = ("adaptive", "lemma-11", "lemma-14", "theorem-4", "theorem-6")


def subsets_of_at_most(size: Number) -> Number:
    """C(n, 0) + … + C(n, size) in the vocabulary, for n up to 7."""
    terms = (if_else(size >= i, prod((N - j) / (j + 1) for j in range(i)), 0) for i in range(1, 8))
    return sum(terms, if_else(size >= 0, 1, 0))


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
    for delta in (Fraction(0), THIRD):
        if (queries := hard.queries_needed(float(delta)) - shortfall) >= 0:
            named = most_identified(hard, hard.n, queries)
            require(named < (1 - delta) * hard.size, f"{queries} queries name {named} of {hard.size} members")


def greedy_learner(hard: HardClass, queries: int, seed: int) -> Learner:
    """It knows the class, asks the points that split what is left most evenly, and names a member that fits."""

    def run(oracle: Oracle) -> Polynomial:
        members, points, source = list(hard), cube(hard.n), Source(seed)
        values = np.array([member.evaluate(points) for member in members], int)
        left = np.ones(len(members), bool)
        while oracle.queries < queries:
            imbalance = abs(2 * values[left].sum(axis=0) - left.sum()) + source.bits(1 / 2, len(points))
            asked = imbalance.argsort()[: min(1 + source.below(3, 1)[0], queries - oracle.queries)]
            left &= (values[:, asked] == oracle.ask_many(points[asked])).all(axis=1)
            require(left.any(), "the answers fit no member of the class")
        return members[int(np.flatnonzero(left)[source.below(int(left.sum()), 1)[0]])]

    return run


def require_defeat(learner: Learner, hard: HardClass, epsilon: float, queries: int) -> None:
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


def require_fair(hard: HardClass, defeat: Callable[..., object]) -> None:
    """Asked every point twice, the adversary answers as one member of the class, and claims no defeat."""
    tables: list[Polynomial] = []

    def ask_everything_twice(oracle: Oracle) -> Polynomial:
        tables.extend(Polynomial.from_truth_table(oracle.ask_many(cube(hard.n))) for _ in range(2))
        return tables[0]

    require(defeat(ask_everything_twice, hard) is None, "the whole truth table was not enough")
    require(tables[0] == tables[1] and tables[0] in set(hard), f"it answers as {tables[0]} and {tables[1]}")


def cheat(learner: Learner, hard: HardClass) -> object:
    """`defeat`, except that its answer at the point of all ones is a lie."""
    lie = Polynomial([range(hard.n)])
    return defeat(lambda oracle: learner(Oracle.from_batch(plus(oracle, lie).ask_many, hard.n)), hard)


def each_learner(size: int) -> Iterator[Case]:
    for seed, sparsity, algorithm in product(range(size), (2, 4), OUR_LEARNERS):
        yield {"algorithm": algorithm, "sparsity": sparsity, "seed": seed}


def our_learner(algorithm: str, hard: HardClass, degree: int, epsilon: float, seed: int) -> Learner:
    def run(oracle: Oracle) -> Polynomial:
        return learn(
            oracle,
            sparsity=hard.sparsity,
            degree=degree,
            epsilon=epsilon,
            delta=1 / 3,
            seed=seed,
            max_queries=10**18,
            algorithm=algorithm,
            progress=False,
        ).polynomial

    return run
