"""What the paper's learners cost, and when `learn` refuses to start one."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

import numpy as np
from hypothesis import strategies as st

from learner import BudgetError, Oracle, Polynomial, Source, paper
from learner.paper import ALGORITHMS, algorithms, bounds, budget
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.views import listening
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import Guarantee, Task
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Part
from specs.library.budget_sums import stated_cost
from specs.recording import RecordingSource
from specs.strategies import ZERO, seeds
from specs.verdicts import Case, require


def no_box_costs_more(algorithm: str, n: int, sparsity: int, ones: float, seed: int, *, share: float = 1) -> None:
    """The box answers at random, so it is not even a function."""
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


def exact_worst_case_occurs(n: int, sparsity: int, degree: int, *, spare: int = 0) -> None:
    """Each Test before a round succeeds at its last draw, and each Test inside FindMonomial fails."""
    worst, found = budget.exact_cost(n, sparsity, degree, 0.1).worst + spare, Latest()
    test = formulas.test_draws(degree, sparsity, 0.1 / (2 * sparsity))
    box = scripted(lambda place: place % (worst // sparsity) == test - 1, found, n)
    paper.learn_exactly(listening(box, found), degree=degree, sparsity=sparsity, delta=0.1, source=Source(0))
    require(box.queries == worst, f"the run made {box.queries} queries, and the worst case is {worst}")


def exact_tasks(size: int) -> Iterator[Case]:
    for n, sparsity, degree in product((1, 9), range(1, size + 1), (0, 3)):
        yield {"n": n, "sparsity": sparsity, "degree": degree}


def sampling_worst_case_occurs(n: int, sparsity: int, *, spare: int = 0) -> None:
    """Each Test runs to its last draw. A round's last sample is a hit, and if step 10 can fail, all are."""
    source, found, test_queries, samples = RecordingSource(0), Latest(), 0, 0
    degree, draws = bounds.sample_degree(sparsity, 1 / 2), bounds.sample_draws(sparsity, 1 / 2)
    test = formulas.test_draws(degree, sparsity, 1 / 2)
    call = test * formulas.shrink_rounds(n, degree, 1 / (128 * sparsity))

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


def sampling_tasks(size: int) -> Iterator[Case]:
    return ({"n": n, "sparsity": s} for s in range(1, size + 1) for n in (s + 3, s + 4))


def cost_is_the_sum(
    n: int, sparsity: int, degree: int, epsilon: float, delta: float, *, cap: Procedure = budget.small_beta_queries
) -> None:
    for name, algorithm in ALGORITHMS.items():
        cost = algorithm.cost(Task(n, sparsity, degree, epsilon, delta))
        worst, easy = stated_cost(name, n, sparsity, degree, epsilon, delta)
        require(cost.worst == worst, f"{name} is said to cost {cost.worst}, and the sum is {worst}")
        require(math.isclose(cost.one_variable, math.floor(easy), rel_tol=1e-12), f"{name}: {cost}, not {easy}")
        require(name != "theorem-6" or cap(n, sparsity, epsilon, delta) == worst, "the testers get another cap")


def cost_tasks(size: int) -> Iterator[Case]:
    keys = ("n", "sparsity", "epsilon", "delta")
    for i, values in enumerate(product((1, 8, 10**7), range(1, size + 1), (1 / 2, 0.01), (1 / 3, 1 / 16, 0.001))):
        yield dict(zip(keys, values, strict=True), degree=i % 7)


def refuses_by_the_figure(algorithm: str, spent: int, *, allowance: int = 2) -> None:
    """The box is 0, so that a run which starts is short."""
    task = Task(3, 1, 2, 1 / 2, 1 / 3)
    cost = ALGORITHMS[algorithm].cost(task)
    exact = algorithm == "lemma-11"
    for short in (1, 0):
        box = Oracle.of(ZERO, 3)
        box.queries, box.max_queries = spent, spent + math.ceil(cost.one_variable / allowance) - short
        try:
            result = ALGORITHMS[algorithm](box, task, Source(0), set())
        except BudgetError as error:
            require(bool(short and box.queries == spent), f"it stopped after {box.queries - spent} queries: {error}")
            require(f"{cost.one_variable:,}" in str(error) and f"{cost.worst:,}" in str(error), "no figures")
        else:
            require(not short, f"it started with {box.max_queries - spent} queries, where {cost}")
            guarantee = Guarantee(0, 1 / 3, 1, 2) if exact else Guarantee(1 / 2, 1 / 3, 1)
            require(result == (ZERO, guarantee), f"it returned {result}")


def refusals(size: int) -> Iterator[Case]:
    return ({"algorithm": name, "spent": spent} for name, spent in product(ALGORITHMS, (0, 1000)[:size]))


def limits_are_kept(sparsity: int, epsilon: float, delta: float, *, least: float = 1e-200) -> None:
    within = sparsity <= 1e50 and min(epsilon, delta) >= least
    try:
        worst = ALGORITHMS["theorem-6"].cost(Task(9, sparsity, None, epsilon, delta)).worst
    except ValueError as error:
        require(not within and "up to" in str(error), f"it was refused: {error}")
    else:
        require(bool(within and worst), "it was not refused")


def figures_are_readable(count: int, *, digits: int = 15) -> None:
    shown = algorithms.figure(count)
    require(shown == (f"{count:,}" if len(str(count)) <= digits else f"{count:.2e}"), f"{count} is shown as {shown}")


def extremes(size: int) -> Iterator[Case]:
    for sparsity, epsilon, delta in product((1, int(1e50), 10**51), *[(1e-200, 1e-201, 1e-10)[:size]] * 2):
        yield {"sparsity": sparsity, "epsilon": epsilon, "delta": delta}


def refusal_is_deserved(algorithm: str, delta: float, seed: int, *, share: float = 1 / 2) -> bool:
    box, task = Oracle.of(Polynomial([(2,)]), 3), Task(3, 1, 3, 0.9, 1 / 3)
    ALGORITHMS[algorithm](box, task, Source(seed), set())
    return box.queries >= share * ALGORITHMS[algorithm].cost(task).one_variable


NOISY = {"n": st.integers(1, 9), "ones": st.sampled_from([1 / 2, 1 / 16, 1]), "seed": seeds}
ONE_MORE = Control("one query more", spare=1)

CLAIM = Claim(
    id="budget",
    title="What the paper's learners cost",
    place="",
    says="The worst case that `sparsepoly budget` shows for a learner is the sum of its loops run to their limits, "
    "and no box makes it ask more. A run is refused at once if a single variable would cost it twice its budget.",
    latex=[r"\mathrm{queries} \leq \mathrm{worst}(n, s, d, \epsilon, \delta)"],
    uses=["lemma-11", "lemma-14", "theorem-4", "theorem-6"],
    covers=[budget, algorithms],
    argued_only=[
        "That the sums bound every run, at all sizes. For Theorems 4 and 6, and for repeated attempts, they add the "
        "worst cases of the stages, which one box need not reach together."
    ],
    parts=[
        Part(
            "sums",
            "Each cost is the stated sum of the counts that drive the loops.",
            [
                Exhaustive(
                    cost_is_the_sum,
                    cases=cost_tasks,
                    size=ByProfile(3, 8, 40),
                    scope="s ≤ {size}; n = 1, 8 and 10^7; two values of ε and three of δ",
                    control=Control("Lemma 14's cap", cap=lambda *task: budget.learn_poly_cost(*task).worst),
                )
            ],
        ),
        Part(
            "any-box",
            "On random answers, Lemmas 11 and 14 and Theorem 6 keep to their worst case and to s monomials.",
            [
                Sampled(
                    no_box_costs_more,
                    given={
                        "algorithm": st.sampled_from(["lemma-11", "lemma-14", "theorem-6"]),
                        **NOISY,
                        "sparsity": st.integers(1, 3),
                    },
                    examples=ByProfile(8, 60, 600),
                    scope="n ≤ 9, s ≤ 3, ε = 0.9",
                    control=Control("a hundredth of the worst case", share=1 / 100),
                )
            ],
        ),
        Part(
            "any-box-composed",
            "So does Theorem 4.",
            [
                Sampled(
                    no_box_costs_more,
                    given={**NOISY, "algorithm": st.just("theorem-4"), "sparsity": st.just(1)},
                    examples=ByProfile(2, 10, 80),
                    scope="n ≤ 9, s = 1, ε = 0.9",
                    control=Control("a thousandth of the worst case", share=1 / 1000),
                )
            ],
        ),
        Part(
            "exact-reached",
            "Some sequence of answers makes Lemma 11's learner ask exactly its worst case.",
            [
                Exhaustive(
                    exact_worst_case_occurs,
                    cases=exact_tasks,
                    size=ByProfile(3, 6, 12),
                    scope="n = 1 and 9, s ≤ {size}, d = 0 and 3",
                    control=ONE_MORE,
                )
            ],
        ),
        Part(
            "sampling-reached",
            "Some sequence of answers makes Figure 3 ask exactly its worst case, whether or not step 10 can fail.",
            [
                Exhaustive(
                    sampling_worst_case_occurs,
                    cases=sampling_tasks,
                    size=ByProfile(1, 2, 2),
                    scope="s ≤ {size}, ε = 1/2",
                    control=ONE_MORE,
                )
            ],
        ),
        Part(
            "refusal",
            "A run is refused, before its first query and with both figures, just when less than half the cost of "
            "one variable is left. Otherwise it returns with the guarantee of its theorem.",
            [
                Exhaustive(
                    refuses_by_the_figure,
                    cases=refusals,
                    size=ByProfile(2, 2, 2),
                    scope="each algorithm, on both sides of the threshold",
                    control=Control("refused below a third", allowance=3),
                )
            ],
        ),
        Part(
            "limits",
            "Costs are given up to s = 10^50 and down to ε, δ = 10^−200. Beyond that they are refused.",
            [
                Exhaustive(
                    limits_are_kept,
                    cases=extremes,
                    size=ByProfile(3, 3, 3),
                    scope="Theorem 6, on both sides of each limit",
                    control=Control("down to 10^−100", least=1e-100),
                )
            ],
        ),
        Part(
            "figures",
            "A count is shown in full up to 15 digits, and to three digits after that.",
            [
                Exhaustive(
                    figures_are_readable,
                    cases=lambda size: ({"count": 10**k + step} for k in range(size) for step in (-1, 0, 1)),
                    size=ByProfile(20, 100, 300),
                    scope="the powers of ten below 10^{size}, and their neighbours",
                    control=Control("14 digits", digits=14),
                )
            ],
        ),
        Part(
            "deserved",
            "A run on a single variable seldom takes less than half that cost.",
            [
                Rate(
                    refusal_is_deserved,
                    cases=[{"algorithm": name, "delta": 0.05} for name in ("lemma-11", "lemma-14", "theorem-6")],
                    trials=ByProfile(12, 100, 2000),
                    scope="all but Theorem 4; n = 3, s = 1",
                    control=Control("a hundred times that cost", share=100),
                )
            ],
        ),
    ],
)
