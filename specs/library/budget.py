"""What the paper's learners cost."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

import numpy as np

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import ALGORITHMS, algorithms, bounds, budget
from learner.paper.budget import Cost
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.views import listening
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import Task
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, in_range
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
    says="No run of one of the paper's learners, with all its attempts, asks more than the worst case that "
    "`sparsepoly budget` shows for it.",
    latex=[r"\mathrm{queries} \leq \mathrm{worst}(n, s, d, \epsilon, \delta)"],
    conditions=["where `learn` is given ε beside a degree, ⌈ln(1/δ)/ε⌉ draws to check Lemma 11's result come on top"],
    uses=["lemma-11", "lemma-14", "theorem-4", "theorem-6"],
    trusts=["words"],
    covers=[budget, algorithms],
)
_QUICK = ("lemma-11", "lemma-14", "theorem-6")
_ONE_QUERY = Control("one query", queries=1)

# The rows of the very table from which `learn` takes a learner, and `sparsepoly budget` its cost.
_EXACT, _SAMPLING, _REDUCING, _THINNING = (each.learner for each in ALGORITHMS.values())
_EXACT_COST, _SAMPLING_COST, _REDUCING_COST, _THINNING_COST = (each.cost_of for each in ALGORITHMS.values())


def learn_by_row(
    f: Box, row: int, sparsity: int, degree: int, epsilon: float, delta: float, source: Source
) -> Polynomial:
    if row == 0:
        return _EXACT(f, sparsity=sparsity, degree=degree, delta=delta, source=source)
    if row == 1:
        return _SAMPLING(f, sparsity=sparsity, epsilon=epsilon, delta=delta, source=source)
    if row == 2:
        return _REDUCING(f, sparsity=sparsity, epsilon=epsilon, delta=delta, source=source)
    return _THINNING(f, sparsity=sparsity, epsilon=epsilon, delta=delta, source=source)


def _cost_in_row(n: int, row: int, sparsity: int, degree: int, epsilon: float, delta: float) -> Cost:
    if row == 0:
        return _EXACT_COST(n, sparsity=sparsity, degree=degree, delta=delta)
    if row == 1:
        return _SAMPLING_COST(n, sparsity=sparsity, epsilon=epsilon, delta=delta)
    if row == 2:
        return _REDUCING_COST(n, sparsity=sparsity, epsilon=epsilon, delta=delta)
    return _THINNING_COST(n, sparsity=sparsity, epsilon=epsilon, delta=delta)


@CLAIM.statement(
    guarantee(
        learn_by_row,
        exhaustive(grid(f=(Polynomial([(0,)]),), row=(0, 1, 3), epsilon=(0.9,), delta=(0.5,))),
        too_strong=_ONE_QUERY,
    ),
    control=_ONE_QUERY,
    reference_only=True,
)
def worst(n: int, row: int, sparsity: int, degree: int, epsilon: float, delta: float) -> Guarantee:
    """Whatever function the box computes, each of the four learners keeps to the worst case in its row of the table."""
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and 0 < epsilon < 1,
        queries=_cost_in_row(n, row, sparsity, degree, epsilon, delta).worst,
        except_with=delta,  # which the learners spend on their results
    )


@CLAIM.aside(
    sampled(
        algorithm=among(*_QUICK),
        n=between(1, 9),
        sparsity=between(1, 3),
        ones=among(1 / 2, 1 / 16, 1),
        seed=seeds,
        examples=(6, 60, 600),
    ),
    control=Control("a hundredth of the worst case", share=1 / 100),
)
def any_box(algorithm: str, n: int, sparsity: int, ones: float, seed: int, *, share: float = 1) -> None:
    """Beyond the proof: on a box that answers at random, and so is no function, Lemmas 11 and 14 and Theorem 6 keep to
    their worst case and to s monomials, at ε = 0.9.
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


@CLAIM.step(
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


@CLAIM.aside(
    rate(*({"algorithm": name, "delta": 0.05} for name in _QUICK), trials=(12, 100, 2000)),
    control=Control("a hundred times that cost", share=100),
)
def deserved(algorithm: str, delta: float, seed: int, *, share: float = 1 / 2) -> bool:
    """A run on a single variable seldom takes less than half the cost that is shown for one, at n = 3 and s = 1."""
    box, task = Oracle.of(Polynomial([(2,)]), 3), Task(3, 1, 3, 0.9, 1 / 3)
    ALGORITHMS[algorithm](box, task, Source(seed), set())
    return box.queries >= share * ALGORITHMS[algorithm].cost(task).one_variable
