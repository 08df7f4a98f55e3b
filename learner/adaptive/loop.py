"""The search proposes and the stop rule decides."""

from typing import Protocol

from learner.adaptive.comparing import Hypothesis, highest_degree, most_monomials, output_count
from learner.adaptive.memory import Memory
from learner.adaptive.sifting import sift
from learner.adaptive.stop import plan_stop_test, run_stop_test
from learner.points import Batch
from learner.randomness import Source
from learner.task import ErrorBound, Task


class Propose(Protocol):
    def __call__(self) -> Hypothesis: ...


class Correct(Protocol):
    def __call__(self, points: Batch, /) -> None:
        """Take note of points at which the last hypothesis is wrong."""


class IsLast(Protocol):
    def __call__(self) -> bool:
        """Whether no hypothesis can follow the last one, so that the run should keep what it can of that."""


def propose_and_test(
    propose: Propose, correct: Correct, is_last: IsLast, f: Memory, task: Task, source: Source
) -> tuple[Hypothesis, ErrorBound]:
    """The guarantee holds whatever the search does, short of reading `source`. That decides only what a run costs."""
    attempt = 1
    while True:
        h = propose()
        size, degree = most_monomials(h), highest_degree(h)
        if (task.sparsity is not None and size > task.sparsity) or (task.degree is not None and degree > task.degree):
            raise ValueError("a hypothesis must keep the promises, or the test's bound does not hold")
        sifts = is_last()
        if sifts:
            test = plan_stop_test(task, size, attempt, max(output_count(h), 1))
            h = sift(f, h, test, source)
            break
        test = plan_stop_test(task, size, attempt)
        wrong = run_stop_test(f, h, test, source)
        if wrong is None:
            break
        correct(wrong)
        attempt += 1

    if test.sweeps > 0:
        return h, ErrorBound(0, 0 if task.repeatable else task.delta)
    sparsity = task.sparsity if test.by_sparsity else None
    if task.degree is None:
        return h, ErrorBound(task.epsilon, task.delta, sparsity)
    regardless = task.epsilon if task.hedged else None
    return h, ErrorBound(0, task.delta, sparsity, task.degree, regardless)
