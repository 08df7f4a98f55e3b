"""A box with several outputs and noise, whose targets and true rate of noise a guarantee can see."""

from collections.abc import Sequence
from fractions import Fraction

from learner import Polynomial
from learner.adaptive import Memory
from learner.task import Task
from specs.adaptive.boxes import flipping


class Simulated(Memory):
    """The learner's memory of a box that flips each bit of these outputs independently, at the rate `flips`."""

    def __init__(self, targets: Sequence[Polynomial], flips: float, task: Task, seed: int) -> None:
        super().__init__(flipping(targets, task.n, flips, seed), task)
        self.targets, self.flips = targets, Fraction(flips)
