"""The last test of a run on several outputs, when the budget would not pay for another if it failed.

The stop rule passes all outputs or none. Here each of the k outputs takes the stop test on its own, at the same points,
with a k-th of this attempt's risk. So those that pass can be kept whatever becomes of the others.
"""

from dataclasses import replace
from itertools import chain

from learner.adaptive.comparing import Hypothesis, drawn, most_monomials, refutations, swept
from learner.adaptive.memory import Memory
from learner.adaptive.stop import HALF, StopTest, plan_stop_test
from learner.randomness import Source
from learner.task import Guarantee, Task


class LastAttempt(Exception):
    """The hypothesis `h` is to be sifted, in place of the stop test of this `attempt`."""

    def __init__(self, h: Hypothesis, attempt: int) -> None:
        self.h, self.attempt = h, attempt


def plan_sifting(task: Task, size: int, attempt: int, outputs: int) -> StopTest:
    return plan_stop_test(replace(task, delta=task.delta / outputs), size, attempt)


def sift(f: Memory, h: Hypothesis, task: Task, attempt: int, source: Source) -> tuple[Hypothesis, Guarantee]:
    """The outputs of h that pass, which may be none. h must keep the promises."""
    test = plan_sifting(task, most_monomials(h), attempt, len(h))
    batches = chain(
        drawn(f, test.density, test.biased, source), drawn(f, HALF, test.uniform, source), swept(f, h, test.sweeps)
    )
    passed = dict(h)
    for _, refuted in refutations(f, h, batches, test.draws):
        for output in refuted:
            del passed[output]
        if not passed:
            break
    if test.sweeps:
        return passed, Guarantee(0, 0 if task.repeatable else task.delta)
    epsilon, regardless = task.epsilon if task.degree is None else 0, task.epsilon if task.hedged else None
    return passed, Guarantee(epsilon, task.delta, task.sparsity if test.by_sparsity else None, task.degree, regardless)
