"""What the search expects of the monomials still to be found. A wrong belief costs queries and nothing else."""

import numpy as np

from learner.adaptive.search.portable import LN2, Floats, exps, log, logs, power
from learner.adaptive.terms import Indices
from learner.polynomial import Monomial
from learner.task import Task

# The monomials that a sample should satisfy on average. With fewer, samples miss; with more, hits are crowded.
LOAD = 0.55
# Larger sizes are not told apart.
LARGEST_SIZE = 64


class VariableBelief:
    """A variable is expected in proportion to α plus the number of times that it has appeared.

    α is the value that would have predicted best so far: large for random monomials, small for a junta.
    """

    def __init__(self, n: int) -> None:
        self._counts = np.zeros(n)
        self._total = 0
        self._alphas = np.ldexp(1.0, np.arange(10, -(n - 1).bit_length() - 4, -2))
        self._scores = np.zeros(len(self._alphas))
        self._scores[0] = 2  # a head start for equal weights
        self._prior_totals = n * self._alphas

    def weights(self, variables: Indices) -> Floats:
        weights: Floats = self._counts[variables] + self._alphas.item(self._scores.argmax())
        return weights

    def observe(self, monomial: Monomial) -> None:
        variables = np.array(monomial)
        counts = self._counts[variables]
        # Variables are drawn without replacement.
        weights = counts[:, None] + self._alphas
        left = self._total + self._prior_totals - np.add.accumulate(weights) + weights
        self._scores += np.add.reduce(logs(weights / left))
        self._counts[variables] = counts + 1.0
        self._total += len(variables)


class SizeBelief:
    """How many variables the next monomial has: `chances` by size, and `other` for a size beyond them."""

    def __init__(self, task: Task) -> None:
        degree = task.degree
        if degree is None or not 1 <= degree <= min(LARGEST_SIZE, task.n):
            self._prior, self._unbounded = np.array([0, 0.3, 0.3, 0.2, 0.2]), 0.7
        else:
            self._prior, self._unbounded = np.array([0] + [0.5 / degree] * degree), 0.0
            self._prior[degree] += 0.5
        self._counts = np.zeros(len(self._prior))
        self.mean = float((self._prior * np.arange(len(self._prior))).sum())
        self._update()

    def chance(self, size: int) -> float:
        return self.chances.item(size) if size < len(self.chances) else 0

    def observe(self, size: int) -> None:
        self.mean += (size - self.mean) * max(0.12, 1 / (self._total + 0.2))
        # Small monomials tend to come first, so a surprise makes the past count for less.
        self._counts *= 1 - 0.15 * (1 - self.chance(size))
        if size <= LARGEST_SIZE:
            if (extra := size + 1 - len(self._counts)) > 0:
                self._counts, self._prior = np.pad(self._counts, (0, extra)), np.pad(self._prior, (0, extra))
            self._counts[size] += 1
        self._update()

    def _update(self) -> None:
        self._total = sum(self._counts.tolist(), 1.0)
        self.chances: Floats = (self._counts + self._prior) / self._total
        # Even under a promised degree, a hit that satisfies several monomials acts like a larger one.
        self.other = 0.01 + self._unbounded / self._total


class Remaining:
    """How many monomials g has: a posterior over what the promise leaves (entry 0) and a grid of other counts."""

    def __init__(self, task: Task) -> None:
        self._sparsity = task.sparsity
        self._counts = np.concatenate([[1], exps(np.arange(0, 24, 0.5) * LN2)])
        self._prior = exps(-0.3 * logs(self._counts))
        self._prior[0] = 0 if task.sparsity is None else self._prior.sum()
        self._prior /= self._prior.sum()
        self._belief, self._total = self._prior.copy(), 1.0
        self.advance(0, crowded=False)

    def observe(self, share: float, value: int) -> None:
        """Weigh the value of g at a point that satisfies each monomial with probability `share`."""
        bias = (-0.48 if value else 0.48) / self._total
        self._belief *= 0.5 / self._total + bias * exps(log(max(1 - 2 * share, 1e-300)) * self._counts)
        self._update()

    def advance(self, found: int, crowded: bool) -> None:
        """Move on to the next monomial. If the last hit was `crowded`, there are more than was thought."""
        if self._sparsity is not None:
            self._counts[0] = min(max(self._sparsity - found, 1), 1 << 60)
        self._belief = 0.98 / self._total * self._belief + 0.02 * self._prior
        if crowded:
            self._belief *= np.sqrt(np.minimum(self._counts / self.estimate, 4))
        self._update()

    def _update(self) -> None:
        cumulative = np.add.accumulate(self._belief)
        # The next change divides by the total, which saves a pass here.
        promised, self._total = cumulative.item(0), cumulative.item(-1)
        likely = 0 if promised >= 0.3 * self._total else cumulative.searchsorted(0.4 * promised + 0.6 * self._total)
        self.estimate: float = self._counts.item(likely)


class Beliefs:
    """`wary` says that guesses have been wrong often enough, lately or in all, to be worth checking."""

    def __init__(self, task: Task) -> None:
        self.variables = VariableBelief(task.n)
        self.sizes = SizeBelief(task)
        self.remaining = Remaining(task)
        self.mistakes = 0
        self.wary = False
        self._task = task
        self._guesses = 0
        self._recent_mistakes = 0.0
        self._early: list[tuple[int, int]] = []  # the samples from before any size was known

    def density(self) -> float:
        """The density at which a sample satisfies `LOAD` monomials on average."""
        if self._guesses:
            return power(LOAD / self.remaining.estimate, 1 / self.sizes.mean)
        # Too sparse costs a query, and too dense a wrong monomial: so rise from what suits single variables.
        n = self._task.n
        size = min(power(1.25, min(len(self._early), 60)), self._task.degree or n)
        return power(LOAD / min(self._task.sparsity or n, n), 1 / size)

    def share(self, weight: float) -> float:
        """The chance that a point with this many ones satisfies a given monomial."""
        return power(weight / self._task.n, self.sizes.mean)

    def sampled(self, weight: int, value: int) -> None:
        if self._guesses:
            self.remaining.observe(self.share(weight), value)
        else:
            self._early.append((weight, value))

    def observe(self, monomial: Monomial, found: int, mistaken: bool) -> None:
        """Take note of a step that leaves h with `found` monomials, and whether it showed a guess to be wrong."""
        if not monomial:
            return
        self._guesses += 1
        self.mistakes += mistaken
        self._recent_mistakes += 0.1 * (mistaken - self._recent_mistakes)
        self.wary = self._recent_mistakes > 0.15 or self.mistakes > 4 + 0.03 * self._guesses
        self.variables.observe(monomial)
        self.sizes.observe(len(monomial))
        while self._early:
            self.sampled(*self._early.pop())
        self.remaining.advance(found, crowded=mistaken)
