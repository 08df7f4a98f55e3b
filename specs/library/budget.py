"""What the paper's learners cost."""

import math
from collections.abc import Sequence

from learner import Polynomial, Source
from learner.boxes import Box
from learner.paper import ALGORITHMS, algorithms, budget
from learner.paper.budget import Cost
from learner.paper.lemma_11_learn_exactly import learn_and_check
from learner.randomness import Chance
from learner.task import Task
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, in_range, within
from specs.library.budget_sums import stated_cost
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.verdicts import require

CLAIM = Claim(
    id="budget",
    title="What the paper's learners cost",
    says="No run of one of the paper's learners, with all its attempts, asks more than the worst case that "
    "`sparsepoly budget` shows for it.",
    latex=[r"\mathrm{queries} \leq \mathrm{worst}(n, s, d, \epsilon, \delta)"],
    uses=["lemma-11", "lemma-14", "theorem-4", "theorem-6"],
    covers=[budget, algorithms],
)
_ONE_QUERY = Control("one query", queries=1)
_KEPT_AND_BROKEN = (Polynomial([(0,)]), Polynomial([(0, 1), ()]))  # the promise of one variable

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


def _cost_in_row(f: Polynomial, n: int, row: int, sparsity: int, degree: int, epsilon: float, delta: float) -> Cost:
    """Taking f makes this no count, so a proof sees each row apart, which is far faster."""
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
def worst(f: Polynomial, n: int, row: int, sparsity: int, degree: int, epsilon: float, delta: float) -> Guarantee:
    """Whatever function the box computes, each of the four learners keeps to the worst case in its row of the table."""
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and 0 < epsilon < 1,
        queries=_cost_in_row(f, n, row, sparsity, degree, epsilon, delta).worst,
        except_with=delta,  # which the learners spend on their results
    )


@CLAIM.statement(
    guarantee(
        learn_and_check,
        exhaustive(grid(f=_KEPT_AND_BROKEN, degree=(1,), sparsity=(1,), epsilon=(0.1,), delta=(1e-10,))),
        too_strong=_ONE_QUERY,
    ),
    control=_ONE_QUERY,
    reference_only=True,
)
def checked(
    f: Polynomial, n: int, sparsity: int, degree: int, epsilon: Chance, delta: Chance, result: Polynomial | None
) -> Guarantee:
    """So does Lemma 11 where it is given ε beside a degree, with the draws that check its result. Except with
    probability δ, it then returns f if that is within the bounds, and otherwise nothing that is not within ε of f.
    """
    is_promised = within(f, degree, sparsity)
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and 0 < epsilon < 1,
        queries=budget.checked_cost(n, sparsity, degree, epsilon, delta).worst,
        likely=not is_promised if result is None else (result == f if is_promised else f.distance(result) <= epsilon),
        except_with=delta,
    )


TASKS = grid(n=(1, 8, 10**7), sparsity=From(1), epsilon=(1 / 2, 0.01), delta=(1 / 3, 1 / 16, 0.001))


@CLAIM.step(
    exhaustive(grid(TASKS, degrees=[tuple(range(7))]), (3, 8, 40)),
    control=Control("Lemma 14's cap", cap=lambda *task: budget.learn_poly_cost(*task).worst),
)
def sums(
    n: int,
    sparsity: int,
    degrees: Sequence[int],
    epsilon: float,
    delta: float,
    *,
    cap: Procedure = budget.small_beta_queries,
) -> None:
    """Each cost is the stated sum of the counts that drive the loops."""
    for name, algorithm in ALGORITHMS.items():
        for degree in degrees if algorithm.exact else [0]:
            cost = algorithm.cost(Task(n, sparsity, degree, epsilon, delta))
            worst, easy = stated_cost(name, n, sparsity, degree, epsilon, delta)
            require(cost.worst == worst, f"{name} is said to cost {cost.worst}, and the sum is {worst}")
            require(math.isclose(cost.one_variable, math.floor(easy), rel_tol=1e-12), f"{name}: {cost}, not {easy}")
            draws = math.ceil(math.log(1 / delta) / epsilon) * algorithm.exact
            hedged = algorithm.cost(Task(n, sparsity, degree, epsilon, delta, hedged=True))
            require(hedged == (cost.worst + draws, cost.one_variable + draws), f"{name} with ε and d: {hedged}")
            require(name != "theorem-6" or cap(n, sparsity, epsilon, delta) == worst, "the testers get another cap")
