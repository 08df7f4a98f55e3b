"""What the paper's learners cost."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, Source, paper
from learner.paper import ALGORITHMS, algorithms, bounds, budget
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.views import listening
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import Task
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.library.budget_sums import stated_cost
from specs.recording import RecordingSource
from specs.stating.scopes import From, among, between, grid
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import seeds
from specs.verdicts import Case, require

CLAIM = Claim(
    id="budget",
    title="What the paper's learners cost",
    place="",
    says="The worst case that `sparsepoly budget` shows for a learner is the sum of its loops run to their limits, "
    "and no box makes it ask more.",
    latex=[r"\mathrm{queries} \leq \mathrm{worst}(n, s, d, \epsilon, \delta)"],
    uses=["lemma-11", "lemma-14", "theorem-4", "theorem-6"],
    covers=[budget, algorithms],
    argued_only=[
        "That the sums bound every run, at all sizes. For Theorems 4 and 6, and for repeated attempts, they add the "
        "worst cases of the stages, which one box need not reach together."
    ],
)


_QUICK = ("lemma-11", "lemma-14", "theorem-6")
_NOISY: dict[str, Any] = {"n": between(1, 9), "ones": among(1 / 2, 1 / 16, 1), "seed": seeds}
_THOUSANDTH = Control("a thousandth of the worst case", share=1 / 1000)


@CLAIM.statement(
    sampled(algorithm=among(*_QUICK), sparsity=between(1, 3), examples=(8, 60, 600), **_NOISY),
    sampled(algorithm=among("theorem-4"), sparsity=among(1), examples=(2, 10, 80), control=_THOUSANDTH, **_NOISY),
    control=Control("a hundredth of the worst case", share=1 / 100),
)
def any_box(algorithm: str, n: int, sparsity: int, ones: float, seed: int, *, share: float = 1) -> None:
    """On random answers, each learner keeps to its worst case and to s monomials, at ε = 0.9.

    The box answers at random, so it is not even a function.
    """
    noise = Source(seed, stream=1)
    box = Oracle.from_batch(lambda points: noise.bits(ones, len(points)), n)
    task = Task(n, sparsity, 2, 0.9, 0.05 if algorithm == "lemma-11" else 1 / 3)
    h, _ = ALGORITHMS[algorithm](box, task, Source(seed), set())
    worst = ALGORITHMS[algorithm].cost(task).worst
    require(box.queries <= share * worst, f"it made {box.queries} queries, above {share * worst:.0f}")
    require(h.sparsity <= sparsity, f"{h} has too many monomials")


class Latest(set[Monomial]):
    """Only the last hypothesis that a learner reported."""

    def update(self, *reported: Iterable[Monomial]) -> None:
        self.clear()
        super().update(*reported)


def scripted(is_one: Callable[[int], bool], found: set[Monomial], n: int) -> Oracle:
    """A box that makes f + h equal `is_one` of the number of queries so far, where h is `found`."""

    def answer(points: Bits) -> Bits:
        places = range(box.queries - len(points), box.queries)
        return np.fromiter(map(is_one, places), np.uint8) ^ Polynomial(found).evaluate(points)

    box = Oracle.from_batch(answer, n)
    return box


@CLAIM.step(
    exhaustive(grid(n=(1, 9), sparsity=From(1), degree=(0, 3)), (3, 6, 12)), control=Control("one query more", spare=1)
)
def exact_reached(n: int, sparsity: int, degree: int, *, spare: int = 0) -> None:
    """Some sequence of answers makes Lemma 11's learner ask exactly its worst case.

    Each Test before a round succeeds at its last draw, and each Test inside FindMonomial fails.
    """
    worst, found = budget.exact_cost(n, sparsity, degree, 0.1).worst + spare, Latest()
    test = bounds.difference_draws(degree, sparsity, 0.1 / (2 * sparsity))
    box = scripted(lambda place: place % (worst // sparsity) == test - 1, found, n)
    paper.learn_exactly(listening(box, found), degree=degree, sparsity=sparsity, delta=0.1, source=Source(0))
    require(box.queries == worst, f"the run made {box.queries} queries, and the worst case is {worst}")


def sampling_tasks(size: int) -> Iterator[Case]:
    """s ≤ {size}, n = s + 3 and s + 4, ε = 1/2"""
    return ({"n": n, "sparsity": s} for s in range(1, size + 1) for n in (s + 3, s + 4))


@CLAIM.step(exhaustive(sampling_tasks, (1, 2, 2)), control=Control("one query more", spare=1))
def sampling_reached(n: int, sparsity: int, *, spare: int = 0) -> None:
    """Some sequence of answers makes Figure 3 ask exactly its worst case, whether or not step 10 can fail.

    Each Test runs to its last draw. A round's last sample is a hit, and if step 10 can fail, all are.
    """
    source, found, test_queries, samples = RecordingSource(0), Latest(), 0, 0
    degree, draws = bounds.sample_degree(sparsity, 1 / 2), bounds.sample_draws(sparsity, 1 / 2)
    test = bounds.difference_draws(degree, sparsity, 1 / 2)
    call = test * bounds.monomial_rounds(n, degree, 1 / (128 * sparsity))

    def is_one(_: int) -> bool:
        nonlocal test_queries, samples
        if source.draws[-1].p == 1 / 2:
            samples += 1
            return n > degree or samples % draws == 0
        test_queries += 1
        return test_queries % test == 0 and (test_queries - 1) // call % (draws + 1) >= draws - 1

    box = scripted(is_one, found, n)
    learn_poly_once(listening(box, found), sparsity=sparsity, epsilon=1 / 2, source=source)
    worst = budget.learn_poly_once_cost(n, sparsity, 1 / 2).worst + spare
    require(box.queries == worst, f"the run made {box.queries} queries, and the worst case is {worst}")


def cost_tasks(size: int) -> Iterator[Case]:
    """s ≤ {size}; n = 1, 8 and 10^7; two values of ε and three of δ"""
    keys = ("n", "sparsity", "epsilon", "delta")
    for i, values in enumerate(product((1, 8, 10**7), range(1, size + 1), (1 / 2, 0.01), (1 / 3, 1 / 16, 0.001))):
        yield dict(zip(keys, values, strict=True), degree=i % 7)


@CLAIM.statement(
    exhaustive(cost_tasks, (3, 8, 40)),
    control=Control("Lemma 14's cap", cap=lambda *task: budget.learn_poly_cost(*task).worst),
)
def sums(
    n: int, sparsity: int, degree: int, epsilon: float, delta: float, *, cap: Procedure = budget.small_beta_queries
) -> None:
    """Each cost is the stated sum of the counts that drive the loops."""
    for name, algorithm in ALGORITHMS.items():
        cost = algorithm.cost(Task(n, sparsity, degree, epsilon, delta))
        worst, easy = stated_cost(name, n, sparsity, degree, epsilon, delta)
        require(cost.worst == worst, f"{name} is said to cost {cost.worst}, and the sum is {worst}")
        require(math.isclose(cost.one_variable, math.floor(easy), rel_tol=1e-12), f"{name}: {cost}, not {easy}")
        require(name != "theorem-6" or cap(n, sparsity, epsilon, delta) == worst, "the testers get another cap")


@CLAIM.step(
    rate(*({"algorithm": name, "delta": 0.05} for name in _QUICK), trials=(12, 100, 2000)),
    control=Control("a hundred times that cost", share=100),
)
def deserved(algorithm: str, delta: float, seed: int, *, share: float = 1 / 2) -> bool:
    """A run on a single variable seldom takes less than half the cost that is shown for one, at n = 3 and s = 1."""
    box, task = Oracle.of(Polynomial([(2,)]), 3), Task(3, 1, 3, 0.9, 1 / 3)
    ALGORITHMS[algorithm](box, task, Source(seed), set())
    return box.queries >= share * ALGORITHMS[algorithm].cost(task).one_variable
