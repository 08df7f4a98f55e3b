"""The default learner as a shortcut for `compare`.

It has no proved cap, so running out of queries says nothing about the box. But it rejects only on a proof,
and accepts only after uniform points agree, so it may go first and leave what it cannot settle to the tester.
"""

from learner.adaptive import learn_adaptively
from learner.boxes import Oracle
from learner.errors import BudgetError, PromiseError
from learner.paper.views import plus
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Algorithm, Task
from learner.testers import bounds
from learner.testers.asking import Rejected, first_one


def try_shortcut(
    oracle: Oracle,
    *,
    sparsity: int,
    epsilon: float,
    delta: float,
    source: Source,
    found: set[Monomial],
    algorithm: Algorithm = learn_adaptively,
) -> Polynomial | None:
    """A sparse polynomial close to the box, `Rejected`, or None for no verdict.

    A sparse box is never rejected, and a far one is accepted with probability at most δ/2.
    """
    task = Task(oracle.n, sparsity, None, epsilon, bounds.shortcut_delta(delta))
    cap = bounds.shortcut_cap(oracle.n, sparsity, epsilon, delta)
    withheld = max(0, oracle.max_queries - oracle.queries - cap)
    oracle.max_queries -= withheld
    try:
        h, guarantee = algorithm(oracle, task, source, found)
    except PromiseError as proof:
        raise Rejected(str(proof), is_proof=True) from proof
    except BudgetError:
        return None
    finally:
        oracle.max_queries += withheld
    # A guarantee that assumes the sparsity is worthless here, since that is the question.
    if (
        guarantee.sparsity is None
        or first_one(plus(oracle, h), bounds.confirming_draws(epsilon, delta), source) is None
    ):
        return h
    return None
