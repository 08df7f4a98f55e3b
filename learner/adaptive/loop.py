"""The search proposes and the stop rule decides."""

from collections.abc import Callable
from typing import Protocol

from learner.adaptive.memory import Memory
from learner.adaptive.search.single import Search
from learner.adaptive.stop import StopRule, plan_stop_test
from learner.boxes import Oracle
from learner.errors import BudgetError
from learner.points import Bits
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Guarantee, Task


class Proposer(Protocol):
    def propose(self) -> Polynomial: ...

    def correct(self, points: Bits) -> None: ...


def learn_adaptively(
    oracle: Oracle,
    task: Task,
    source: Source,
    found: set[Monomial],
    *,
    search: Callable[[Memory, Task, Source, set[Monomial]], Proposer] = Search,
) -> tuple[Polynomial, Guarantee]:
    """The default learner. Its guarantee holds whatever `search` does: that decides only what a run costs."""
    _refuse_if_unaffordable(task, oracle.max_queries)
    f = Memory(oracle)
    rule = StopRule(f, task, source)
    try:
        proposer = search(f, task, source, found)
        while True:
            h = proposer.propose()
            verdict = rule.judge(h)
            if isinstance(verdict, Guarantee):
                return h, verdict
            proposer.correct(verdict)
    except BudgetError as error:
        raise BudgetError(f"no sparse polynomial was found and confirmed: {error}") from None


def _refuse_if_unaffordable(task: Task, max_queries: int) -> None:
    draws = plan_stop_test(task, task.sparsity or 0, 1).draws
    if draws > max_queries:
        need = f"{draws:,}" if draws < 10**15 else "more than 10^15"
        remedy = "a larger epsilon" if task.degree is None else "a lower degree, or promise no degree"
        if task.sparsity is None:
            remedy += ", or promise a sparsity"
        raise BudgetError(
            f"confirming a result takes {need} queries, but max_queries = {max_queries:,}; "
            f"raise it, or ask for {remedy}"
        )
