"""What the search expects of the monomials still to be found. A wrong belief costs queries and nothing else."""

import math

import numpy as np
from numpy.typing import NDArray

from learner.adaptive.residual import Indices
from learner.polynomial import Monomial
from learner.task import Task

Floats = NDArray[np.float64]

# The monomials that a sample should satisfy on average. With fewer, samples miss; with more, hits are crowded.
LOAD = 0.45
LARGEST_SIZE = 64


class Variables:
    """A variable is expected in proportion to α plus the number of times that it has appeared.

    α is the value that would have predicted best so far: large for random monomials, small for a junta.
    """

    def __init__(self, n: int) -> None:
        self._counts = np.zeros(n)
        self._total = 0
        self._alphas = 4.0 ** np.arange(5, -math.log(n, 4) - 2, -1)
        self._scores = np.zeros(len(self._alphas))
        self._scores[0] = 2

    def weights(self, variables: Indices) -> Floats:
        weights: Floats = self._counts[variables] + self._alphas[self._scores.argmax()]
        return weights

    def observe(self, monomial: Monomial) -> None:
        variables = list(monomial)
        counts = self._counts[variables][:, None]
        # Variables are drawn without replacement.
        weights = counts + self._alphas
        left = self._total + len(self._counts) * self._alphas - weights.cumsum(axis=0) + weights
        self._scores += np.log(weights / left).sum(axis=0)
        self._counts[variables] += 1
        self._total += len(variables)


class Sizes:
    """How many variables the next monomial has. A surprise makes the past count for less."""

    def __init__(self, task: Task) -> None:
        self._bounded = task.degree is not None
        if task.degree is None or task.degree > min(LARGEST_SIZE, task.n):
            self._prior = np.array([0, 0.3, 0.3, 0.2, 0.2])
            self._bounded = False
        else:
            self._prior = np.full(max(task.degree, 1) + 1, 0.5 / max(task.degree, 1))
            self._prior[0] = 0
            self._prior[-1] += 0.5
        self._counts = np.zeros(len(self._prior))
        self.mean = float(self._prior @ np.arange(len(self._prior)))
        self._update()

    def observe(self, size: int) -> None:
        expected = self.chances[size] if size < len(self.chances) else 0
        self.mean += (size - self.mean) * max(0.2, 1 / (self._counts.sum() + 1.2))
        self._counts *= 1 - 0.15 * (1 - expected)
        if size <= LARGEST_SIZE:
            if (extra := size + 1 - len(self._counts)) > 0:
                self._counts, self._prior = np.pad(self._counts, (0, extra)), np.pad(self._prior, (0, extra))
            self._counts[size] += 1
        self._update()

    def _update(self) -> None:
        total = self._counts.sum() + 1
        self.chances: Floats = (self._counts + self._prior) / total
        # The chance of any other size. Even under a promised degree, a crowded hit acts like a large monomial.
        self.other = 0.01 if self._bounded else 0.01 + 0.7 / total


class Remaining:
    """How many monomials g has: a posterior over a grid of counts, and over what the promise leaves."""

    def __init__(self, task: Task) -> None:
        self._sparsity = task.sparsity
        self._counts = np.concatenate([[task.sparsity or 1], 2 ** np.arange(0, 24, 0.5)])
        self._prior = self._counts**-0.3
        self._prior[0] = 0 if task.sparsity is None else self._prior.sum()
        self._prior /= self._prior.sum()
        self._belief = self._prior.copy()

    def estimate(self) -> float:
        return float(self._counts[self._belief.argmax()])

    def observe(self, share: float, value: int) -> None:
        """Weigh the value of g at a point that satisfies each monomial with probability `share`."""
        hit = 0.5 - 0.48 * max(1 - 2 * share, 0.0) ** self._counts
        self._belief *= hit if value else 1 - hit
        self._belief /= self._belief.sum()

    def advance(self, found: int) -> None:
        if self._sparsity is not None:
            self._counts[0] = max(self._sparsity - found, 1)
        self._belief += 0.02 * (self._prior - self._belief)


class Beliefs:
    def __init__(self, task: Task) -> None:
        self.n = task.n
        self.variables = Variables(task.n)
        self.sizes = Sizes(task)
        self.remaining = Remaining(task)

    def density(self) -> float:
        """The density at which a sample satisfies `LOAD` monomials on average."""
        return float((LOAD / self.remaining.estimate()) ** (1 / self.sizes.mean))

    def share(self, weight: int) -> float:
        """The chance that a point with this many ones satisfies a given monomial."""
        return float((weight / self.n) ** self.sizes.mean)

    def observe(self, monomial: Monomial, found: int) -> None:
        self.variables.observe(monomial)
        self.sizes.observe(len(monomial))
        self.remaining.advance(found)
