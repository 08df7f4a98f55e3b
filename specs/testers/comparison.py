"""What stands around the `compare` tester: its learner's cap, and its shortcut. With stand-ins for the learners."""

from functools import partial
from typing import Any

import numpy as np

from learner import BudgetError, Oracle, OracleError, Polynomial, PromiseError, Source
from learner.adaptive import Memory
from learner.boxes import Box
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import ErrorBound, Learned, Task
from learner.testers import Learner, learn_and_compare
from learner.testers.bounds import confirming_draws, shortcut_cap, shortcut_delta
from learner.testers.shortcut import try_shortcut
from specs.checks import Control
from specs.claim import Parts
from specs.stating.scopes import listed
from specs.stating.ways import exhaustive
from specs.testers.instruments import GOALS, Uniform, rejection
from specs.verdicts import require

STEPS = Parts()

N, CAP = 5, 7


class Spoiled:
    """A box that answers as h does, but for the queries whose numbers are in `wrong`."""

    def __init__(self, h: Polynomial, wrong: range = range(0)) -> None:
        self.h, self.wrong = h, wrong
        self.asked = np.zeros((0, N), np.uint8)
        self.oracle = Oracle.from_batch(self.answer, N)

    def answer(self, points: Bits) -> Bits:
        numbers = np.arange(len(self.asked), len(self.asked) + len(points))
        self.asked = np.concatenate([self.asked, points])
        return self.h.evaluate(points) ^ ((self.wrong.start <= numbers) & (numbers < self.wrong.stop))


def linear(size: int) -> Polynomial:
    return Polynomial((i,) for i in range(size))


@STEPS.figure(exhaustive(GOALS, (3, 4, 4)), control=Control("one query over the cap", over=1))
def capped_learner(sparsity: int, epsilon: float, delta: float, *, over: int = 0) -> None:
    """`learn_and_compare` gives the tester of the claim `compare` a stand-in that runs at ε/4 and δ/2. It stops one
    that passes its cap, and raises `NotSparse` where the learner fails or the tester rejects.
    """
    h = linear(sparsity)

    def run(box: Spoiled, answer: Polynomial | None, asks: int = 0) -> str | None:
        def learn(f: Box, **goal: Any) -> Polynomial:
            wanted = {"sparsity": sparsity, "epsilon": epsilon / 4, "delta": delta / 2, "source": source}
            require(goal == wanted, f"the learner is run with {goal}")
            for size in filter(None, (asks // 2, asks - asks // 2)):
                f.ask_many(np.zeros((size, N), np.uint8))
            if answer is None:
                raise PromiseError("a proof")
            return answer

        def cap(*goal: float) -> int:
            require(goal == (N, sparsity, epsilon / 4, delta / 2), f"the cap is taken at {goal}")
            return CAP

        def compare() -> None:
            goal: dict[str, Any] = {"sparsity": sparsity, "epsilon": epsilon, "delta": delta}
            found = learn_and_compare(box.oracle, **goal, source=source, learner=Learner(learn, cap))
            require(found == answer, f"it returns {found}")

        source = Uniform()
        return rejection(compare)

    more = linear(sparsity + 1)
    require(not run(Spoiled(h), h, asks=CAP + over), "a learner that keeps to its cap is stopped")
    require(bool(run(box := Spoiled(h), h, asks=CAP + 1) and len(box.asked) <= CAP), "a learner passes its cap")
    require(all(run(Spoiled(more), answer) for answer in (None, more, h)), "a failure or a wrong answer is accepted")


@STEPS.figure(
    exhaustive(GOALS, (3, 4, 4)),
    exhaustive(listed({"sparsity": 1, "epsilon": 0.001, "delta": 1e-30})),
    control=Control("a tenth fewer points", share=0.9),
)
def shortcut(sparsity: int, epsilon: float, delta: float, *, share: float = 1) -> None:
    """The shortcut runs a stand-in for the default learner at δ/4 under a cap. It rejects only on a proof, and accepts
    only on a guarantee that assumes nothing or after c fresh uniform points agree.
    """
    h, cap = linear(sparsity), shortcut_cap(N, sparsity, epsilon, delta)

    def run(box: Spoiled, ending: ErrorBound | Exception, budget: int = 10**9) -> Polynomial | None:
        def learn(f: Memory, source: Source, found: list[set[Monomial]]) -> Learned:
            require(f.task == Task(N, sparsity, None, epsilon, shortcut_delta(delta)), f"the learner is given {f.task}")
            require(f.left == min(cap, budget - 3), f"it may ask {f.left} questions")
            if isinstance(ending, Exception):
                raise ending
            return Learned({0: h}, ending)

        box.oracle.queries, box.oracle.max_queries = 3, budget
        try:
            return try_shortcut(box.oracle, Task(N, sparsity, None, epsilon, delta), Uniform(), [], learn)
        except OracleError:  # a spoiled answer at a point that was drawn twice
            return None

    draws = int(share * confirming_draws(epsilon, delta))
    plain, assuming = ErrorBound(epsilon, delta / 4), ErrorBound(epsilon, delta / 4, sparsity)
    require(run(box := Spoiled(h), plain) == h and not len(box.asked), "an unconditional answer is not taken")
    require(run(box := Spoiled(h), assuming) == h, "a right answer is not confirmed")
    require(
        draws <= len(box.asked) <= 1.01 * draws, f"{len(box.asked)} points confirm an answer that assumed the sparsity"
    )
    require(run(Spoiled(h, range(draws - 1, draws)), assuming) is None, "a disagreement is overlooked")
    require(run(Spoiled(h), BudgetError(), budget=9) is None, "running out of queries gives a verdict")
    require(bool(rejection(partial(run, Spoiled(h), PromiseError("a proof")))), "a proof does not reject")
