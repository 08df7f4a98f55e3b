"""The paper's four learners, as `learn` runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from learner.boxes import Budgeted
from learner.errors import BudgetError, RunError
from learner.paper.budget import Cost, checked_cost, exact_cost, learn_poly_cost, reductions_cost, small_beta_cost
from learner.paper.lemma_11_learn_exactly import learn_and_check, learn_exactly
from learner.paper.lemma_14_learn_poly import learn_poly
from learner.paper.theorem_4_learn_by_reductions import learn_by_reductions
from learner.paper.theorem_6_learn_small_beta import learn_small_beta
from learner.paper.views import listening
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import ErrorBound, Task, in_full

# Within these, every loop count can be worked out in floating point.
_MAX_SPARSITY = 1e50
_MIN_PROBABILITY = 1e-200


@dataclass(frozen=True)
class PaperAlgorithm:
    """An exact learner takes the promised degree where the others take ε. Given both, it checks its result."""

    name: str
    learner: Callable[..., Polynomial]
    cost_of: Callable[..., Cost]
    exact: bool = False

    def cost(self, task: Task) -> Cost:
        return (checked_cost if self._checks(task) else self.cost_of)(task.n, **self._arguments(task))

    def __call__(self, f: Budgeted, task: Task, source: Source, found: set[Monomial]) -> tuple[Polynomial, ErrorBound]:
        if task.noise or not task.epsilon:
            raise ValueError(f"algorithm {self.name} takes neither noise nor epsilon = 0; the default algorithm does")
        cost, left = self.cost(task), f.left
        # Most runs cost a small part of the worst case, so judge by the easiest box, and allow for luck.
        if cost.one_variable > 2 * left:
            raise BudgetError(
                f"{self.name} needs about {figure(cost.one_variable)} queries even if the box is a single "
                f"variable, and up to {figure(cost.worst)}, but max_queries allows {figure(left)}; "
                "the default algorithm needs far fewer"
            )
        learner = learn_and_check if self._checks(task) else self.learner
        h = learner(listening(f, found), **self._arguments(task), source=source)
        if h is None:
            raise RunError(
                f"the result of {self.name} differs from the box at a random point: a promise is false, "
                f"or the run was unlucky, which it is with probability at most {in_full(task.delta)}"
            )
        if not self.exact:
            return h, ErrorBound(task.epsilon, task.delta, task.sparsity)
        return h, ErrorBound(0, task.delta, task.sparsity, task.degree, task.epsilon if task.hedged else None)

    def _checks(self, task: Task) -> bool:
        return self.exact and task.hedged

    def _arguments(self, task: Task) -> dict[str, Any]:
        goal = ("degree", "epsilon") if self._checks(task) else ("degree" if self.exact else "epsilon",)
        names = ("sparsity", *goal, "delta")
        arguments = {name: getattr(task, name) for name in names}
        if missing := [name for name in names if arguments[name] is None]:
            raise ValueError(f"algorithm {self.name} needs {' and '.join(missing)}")
        if arguments["sparsity"] > _MAX_SPARSITY or min(task.epsilon, task.delta) < _MIN_PROBABILITY:
            raise ValueError(
                f"the paper's algorithms take sparsity up to {_MAX_SPARSITY:g}, "
                f"and epsilon and delta down to {_MIN_PROBABILITY:g}"
            )
        if self.exact:
            arguments["degree"] = min(arguments["degree"], task.n)  # a larger promise is of the same class
        return arguments


def figure(count: int) -> str:
    """A count in full while it can be read, and to three digits after that."""
    return f"{count:,}" if count < 10**15 else f"{Decimal(count):.2e}"


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        PaperAlgorithm("lemma-11", learn_exactly, exact_cost, exact=True),
        PaperAlgorithm("lemma-14", learn_poly, learn_poly_cost),
        PaperAlgorithm("theorem-4", learn_by_reductions, reductions_cost),
        PaperAlgorithm("theorem-6", learn_small_beta, small_beta_cost),
    )
}
