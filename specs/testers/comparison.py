"""The `compare` tester and its shortcut, with stand-ins for the learners, so that each branch is reached."""

import math
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from learner import BudgetError, Oracle, OracleError, Polynomial, PromiseError, Source
from learner.adaptive import Memory
from learner.boxes import Box
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import Guarantee, Learned, Task
from learner.testers import Learner, learn_and_compare
from learner.testers.bounds import shortcut_cap
from learner.testers.shortcut import try_shortcut
from specs.checks import Control
from specs.claim import Parts
from specs.stating.ways import exhaustive
from specs.testers.formulas import COMPARISON_DRAWS, CONFIRMING_DRAWS, up
from specs.testers.instruments import Uniform, goals, rejection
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
        numbers = range(len(self.asked), len(self.asked) + len(points))
        self.asked = np.concatenate([self.asked, points])
        return self.h.evaluate(points) ^ np.array([number in self.wrong for number in numbers], np.uint8)


def linear(size: int) -> Polynomial:
    return Polynomial((i,) for i in range(size))


@STEPS.step(exhaustive(goals, (3, 4, 4)), control=Control("one more disagreement allowed", lenient=1))
def compare_steps(sparsity: int, epsilon: float, delta: float, *, lenient: int = 0) -> None:
    """With stand-ins for the learner: `compare` runs its learner at ε/4 and δ/2. It rejects just when that passes its
    cap, fails or returns more than s monomials, or when the answer is wrong at more than εm/2 of m fresh uniform
    points.
    """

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
            fresh = np.concatenate(source.drawn)
            require(len(fresh) == draws and np.array_equal(box.asked[asks:], fresh), "it does not ask m draws")

        source = Uniform()
        return rejection(compare)

    draws, h = up(COMPARISON_DRAWS, epsilon=epsilon, delta=delta), linear(sparsity)
    allowed = math.floor(Fraction(epsilon) * draws / 2) + lenient
    for start in 0, draws - allowed - 1:
        require(not run(Spoiled(h, range(start, start + allowed)), h), "εm/2 disagreements reject")
        require(bool(run(Spoiled(h, range(start, start + allowed + 1)), h)), "more than εm/2 disagreements pass")
    require(not run(Spoiled(h), h, asks=CAP), "a learner that keeps to its cap is stopped")
    require(bool(run(box := Spoiled(h), h, asks=CAP + 1) and len(box.asked) <= CAP), "a learner passes its cap")
    require(bool(run(Spoiled(linear(sparsity + 1)), linear(sparsity + 1))), "s + 1 monomials pass")
    require(not run(Spoiled(linear(sparsity - 1)), linear(sparsity - 1)), "s − 1 monomials are rejected")
    require(bool(run(Spoiled(h), None)), "a proof that the box is not sparse does not reject")


@STEPS.step(exhaustive(goals, (3, 4, 4)), control=Control("one point fewer", fewer=1))
def shortcut(sparsity: int, epsilon: float, delta: float, *, fewer: int = 0) -> None:
    """The shortcut runs a stand-in for the default learner at δ/4 under a cap. It rejects only on a proof, and accepts
    only on a guarantee that assumes nothing or after ⌈ln(4/δ)/ε⌉ fresh uniform points agree.
    """
    h, cap = linear(sparsity), shortcut_cap(N, sparsity, epsilon, delta)

    def run(box: Spoiled, ending: Guarantee | Exception, budget: int = 10**9) -> Polynomial | None:
        def learn(f: Memory, source: Source, found: list[set[Monomial]]) -> Learned:
            require(f.task == Task(N, sparsity, None, epsilon, delta / 4), f"the learner is given {f.task}")
            require(f.left == min(cap, budget - 3), f"it may ask {f.left} questions")
            if isinstance(ending, Exception):
                raise ending
            return Learned({0: h}, ending)

        box.oracle.queries, box.oracle.max_queries = 3, budget
        try:
            return try_shortcut(box.oracle, Task(N, sparsity, None, epsilon, delta), Uniform(), [], learn)
        except OracleError:  # a spoiled answer at a point that was drawn twice
            return None

    draws = up(CONFIRMING_DRAWS, epsilon=epsilon, delta=delta) - fewer
    plain, assuming = Guarantee(epsilon, delta / 4), Guarantee(epsilon, delta / 4, sparsity)
    require(run(box := Spoiled(h), plain) == h and not len(box.asked), "an unconditional answer is not taken")
    require(run(box := Spoiled(h), assuming) == h, "a right answer is not confirmed")
    require(
        draws <= len(box.asked) <= 1.01 * draws, f"{len(box.asked)} points confirm an answer that assumed the sparsity"
    )
    require(run(Spoiled(h, range(draws - 1, draws)), assuming) is None, "a disagreement is overlooked")
    require(run(Spoiled(h), BudgetError(), budget=9) is None, "running out of queries gives a verdict")
    require(bool(rejection(partial(run, Spoiled(h), PromiseError("a proof")))), "a proof does not reject")
