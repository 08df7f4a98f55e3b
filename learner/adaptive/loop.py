"""The search proposes and the stop rule decides."""

from typing import Protocol

from learner.adaptive.comparing import Hypothesis, highest_degree, most_monomials
from learner.adaptive.memory import Memory
from learner.adaptive.stop import plan_stop_test, run_stop_test
from learner.points import Bits
from learner.randomness import Source
from learner.task import Guarantee, Task


class Proposer(Protocol):
    def propose(self) -> Hypothesis: ...

    def correct(self, points: Bits, /) -> None:
        """Take note of points at which the last hypothesis is wrong."""


def propose_and_test(search: Proposer, f: Memory, task: Task, source: Source) -> tuple[Hypothesis, Guarantee]:
    """The guarantee holds whatever `search` does, short of reading `source`. That decides only what a run costs."""
    attempt = 1
    while True:
        h = search.propose()
        size, degree = most_monomials(h), highest_degree(h)
        if (task.sparsity is not None and size > task.sparsity) or (task.degree is not None and degree > task.degree):
            raise ValueError("a hypothesis must keep the promises, or the test's bound does not hold")
        test = plan_stop_test(task, size, attempt)
        wrong = run_stop_test(f, h, test, source)
        if wrong is None:
            return h, test.guarantee
        search.correct(wrong)
        attempt += 1
