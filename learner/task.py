"""What a learner is asked for, and what it guarantees in return."""

from dataclasses import dataclass
from typing import Protocol

from learner.boxes import Oracle
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


@dataclass(frozen=True)
class Task:
    """The caller's promises about the box, and the accuracy and confidence wanted."""

    n: int
    sparsity: int | None
    degree: int | None
    epsilon: float
    delta: float


@dataclass(frozen=True)
class Guarantee:
    """Except with probability `delta`, the result is within `epsilon` of the box, where 0 means equal.

    `sparsity` and `degree` are the promises that this rests on, if any.
    """

    epsilon: float
    delta: float
    sparsity: int | None = None
    degree: int | None = None

    @property
    def exact(self) -> bool:
        return self.epsilon == 0

    def __str__(self) -> str:
        claim = "equal to the box on every input"
        if not self.exact:
            claim = f"differs from the box on at most a fraction {in_full(self.epsilon)} of all inputs"
        if self.delta:
            claim += f", except with probability {in_full(self.delta)}"
        premises = []
        if self.sparsity is not None:
            premises.append(f"at most {self.sparsity} monomial{'s' * (self.sparsity != 1)}")
        if self.degree is not None:
            premises.append(f"degree at most {self.degree}")
        return f"{claim}, provided that the box has {' and '.join(premises)}" if premises else claim


def in_full(share: float) -> str:
    """0.001 or 1/1024. Rounding a bound down would promise more than was shown."""
    rounded, inverse = float(f"{share:g}") != share, round(1 / share)
    return f"1/{inverse}" if rounded and inverse < 10**15 and 1 / inverse == share else str(share)


class Algorithm(Protocol):
    """A learner that `learn` can run. It keeps the monomials that it has so far in `found`."""

    def __call__(
        self, oracle: Oracle, task: Task, source: Source, found: set[Monomial]
    ) -> tuple[Polynomial, Guarantee]: ...
