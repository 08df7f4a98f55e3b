"""The default learner as a shortcut for `compare`.

It has no proved cap, so running out of queries says nothing about the box. But it rejects only on a proof,
and accepts only after uniform points agree, so it may go first and leave what it cannot settle to the tester.
"""

from collections.abc import Callable
from dataclasses import replace

from learner.adaptive import Memory, learn_adaptively
from learner.adaptive.comparing import wrong_at_draws
from learner.adaptive.stop import HALF
from learner.boxes import Meter
from learner.errors import BudgetError, PromiseError
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Learned, Task
from learner.testers import bounds
from learner.testers.asking import NotSparse


def try_shortcut(
    meter: Meter,
    task: Task,
    source: Source,
    found: list[set[Monomial]],
    algorithm: Callable[[Memory, Source, list[set[Monomial]]], Learned] = learn_adaptively,
) -> Polynomial | None:
    """A polynomial of the task's sparsity that is close to the box, `NotSparse`, or None for no verdict.

    A sparse box is never rejected, and a far one is accepted with probability at most δ/2.
    """
    assert task.sparsity is not None
    draws = bounds.confirming_draws(task.epsilon, task.delta)
    cap = bounds.shortcut_cap(task.n, task.sparsity, task.epsilon, task.delta)
    f = Memory.for_one_output(meter, replace(task, delta=bounds.shortcut_delta(task.delta)), cap)
    try:
        learned = algorithm(f, source, found)
    except PromiseError as proof:
        raise NotSparse(str(proof), is_proof=True) from proof.with_traceback(None)
    except BudgetError:
        return None
    # A guarantee that assumes the sparsity is worthless here, since that is the question.
    if learned.guarantee.sparsity is not None:
        uncapped = Memory.for_one_output(meter, task)
        if wrong_at_draws(uncapped, learned.polynomials, HALF, draws, source) is not None:
            return None
    return learned.polynomials[0]
