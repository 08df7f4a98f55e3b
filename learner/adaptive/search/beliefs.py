"""What the search expects of the monomials still to be found. A wrong belief costs queries and nothing else."""

import math
from bisect import bisect
from functools import lru_cache

import numpy as np

from learner.adaptive.search.portable import LN2, Floats, exp, exps, log, logs, power
from learner.points import Bits
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices
from learner.task import Task

# The monomials that a sample should satisfy on average. With fewer, samples miss; with more, hits are crowded.
LOAD = 0.55
# Larger sizes are not told apart.
LARGEST_SIZE = 64
_SIZES_KEPT = 11


class VariableBelief:
    """A variable is expected in proportion to α plus the number of times that it has appeared.

    α is the value that would have predicted best so far: large for random monomials, small for a junta.
    """

    def __init__(self, n: int) -> None:
        self._n = n
        self._counts = np.zeros(n)
        self._total = 0.0
        self._alphas = np.ldexp(1.0, np.arange(10, -(n - 1).bit_length() - 4, -2))
        self._scores = np.zeros(len(self._alphas))
        self._scores[0] = 2  # a head start for equal weights
        self._alpha = self._alphas[0, ...]
        # For each variable that is yet to be scored: its count, and the counts and number of those it was drawn from.
        self._unscored: list[float] = []

    def ordered(self, point: Bits) -> tuple[Indices, Floats]:
        """The ones of a point, the least expected first, and their weights."""
        ones = point.view(np.bool_).nonzero()[0]
        counts = self._counts[ones]
        lightest_first = counts.argsort(kind="stable")
        return ones[lightest_first], counts[lightest_first] + self._alpha

    def observe(self, monomial: Monomial) -> None:
        counts, left = self._counts.data, self._total
        for drawn, variable in enumerate(monomial):
            count = counts[variable]
            self._unscored += count, left, self._n - drawn
            counts[variable] = count + 1
            left -= count
        self._total += len(monomial)
        # A few more variables are unlikely to change the best α, and scoring many takes hardly longer than one.
        if len(self._unscored) // 3 >= min(self._total / 2, 128) and self._total > len(monomial):
            count, left, number = np.array(self._unscored).reshape(-1, 3, 1).swapaxes(0, 1)
            self._scores += np.add.reduce(logs((count + self._alphas) / (left + number * self._alphas)))
            self._alpha = self._alphas[self._scores.argmax(), ...]
            self._unscored.clear()


class SizeBelief:
    """How many variables the next monomial has: `chances` by size, and `other` for a size beyond them."""

    def __init__(self, task: Task) -> None:
        degree = task.degree
        if degree is None or not 1 <= degree <= min(LARGEST_SIZE, task.n):
            self._prior, self._unbounded = [0, 0.3, 0.3, 0.2, 0.2], 0.7
        else:
            self._prior, self._unbounded = [0] + [0.5 / degree] * degree, 0.0
            self._prior[degree] += 0.5
        self._counts = [0.0] * len(self._prior)
        self._total = 1.0
        self.mean = math.fsum(size * chance for size, chance in enumerate(self._prior))
        self._update()

    def chance(self, size: int) -> float:
        return self.chances[size] if size < len(self.chances) else 0

    def observe(self, size: int) -> None:
        self.mean += (size - self.mean) * max(0.12, 1 / (self._total + 0.2))
        # Small monomials tend to come first, so a surprise makes the past count for less.
        fading = 1 - 0.15 * (1 - self.chance(size))
        self._counts = [fading * count for count in self._counts]
        if size <= LARGEST_SIZE:
            if (extra := size + 1 - len(self._counts)) > 0:
                self._counts += [0] * extra
                self._prior += [0] * extra
            self._counts[size] += 1
        while len(self._counts) > _SIZES_KEPT and self._counts[-1] + self._prior[-1] < 1e-3:  # each costs time
            del self._counts[-1], self._prior[-1]
        self._update()

    def _update(self) -> None:
        total = self._total = 1 + math.fsum(self._counts)
        self.chances = [(count + prior) / total for count, prior in zip(self._counts, self._prior, strict=True)]
        # Even under a promised degree, a hit that satisfies several monomials acts like a larger one.
        self.other = 0.01 + self._unbounded / total


# A point that satisfies each of c monomials with probability p satisfies an even number with probability
# (1 + e^(−c·rate))/2, where rate = −ln(1 − 2p). Counts and rates lie on grids of ratio 2^(1/8), so that is a table.
_STEPS, _STRIDE, _COUNTS, _LOWEST_RATE, _HIGHEST_RATE = 8, 4, 48, -32, 4
_levels = np.arange(_LOWEST_RATE * _STEPS, _HIGHEST_RATE * _STEPS + _STRIDE * _COUNTS + 1) / _STEPS
_rates = np.array([exp(level * LN2) for level in _levels.tolist()])
_biases = 0.48 * exps(-_rates)
_LIKELIHOODS = 0.5 + _biases, 0.5 - _biases
# The log of the p at which each rate gives way to the next.
_LOG_SHARES = [
    log((rate if rate < 1e-3 else 1 - exp(-rate)) / 2)
    for rate in (_rates[: (_HIGHEST_RATE - _LOWEST_RATE) * _STEPS] * exp(LN2 / _STEPS / 2)).tolist()
]
_GRID = exps(np.arange(_COUNTS, dtype=np.float64) * (_STRIDE / _STEPS * LN2))
_PRIOR = exps(-0.3 * logs(_GRID))
_PRIOR /= math.fsum(_PRIOR.tolist())


class Remaining:
    """How many monomials g has: a posterior over what the promise leaves and a grid of other counts."""

    def __init__(self, task: Task) -> None:
        self._sparsity = task.sparsity
        # As weights against a `_total`, which saves dividing by it.
        self._promised = self._prior_promised = float(task.sparsity is not None)
        self._belief, self._total = _PRIOR.copy(), 1 + self._promised
        self._left, self._level = 1, 0
        self.advance(0, crowded=False)

    def observe(self, log_share: float, value: int) -> None:
        """Weigh the value of g at a point that satisfies each monomial with probability e^`log_share`."""
        likelihoods, level = _LIKELIHOODS[value], bisect(_LOG_SHARES, log_share)
        self._belief *= likelihoods[level : level + _STRIDE * _COUNTS : _STRIDE]
        self._promised *= likelihoods.item(min(level + self._level, len(likelihoods) - 1))
        self._update()

    def advance(self, found: int, crowded: bool) -> None:
        """Move on to the next monomial. If the last hit was `crowded`, there are more than was thought."""
        if self._sparsity is not None:
            self._left = min(max(self._sparsity - found, 1), 1 << 60)
            self._level = round(log(self._left) * (_STEPS / LN2))
        fresh = 0.02 * self._total / (1 + self._prior_promised)
        self._belief += fresh * _PRIOR
        self._promised += fresh * self._prior_promised
        if crowded:
            self._belief *= np.sqrt(np.minimum(_GRID / self.estimate, 4))
            self._promised *= math.sqrt(min(self._left / self.estimate, 4))
        self._update()

    def _update(self) -> None:
        cumulative = np.add.accumulate(self._belief)
        others = cumulative.item(-1)
        total = self._total = self._promised + others
        is_promised = self._promised >= 0.3 * total
        self.estimate: float = self._left if is_promised else _GRID.item(bisect(cumulative.data, 0.6 * others))
        if not 1e-100 < total < 1e100:
            self._belief, self._promised, self._total = self._belief / total, self._promised / total, 1.0


@lru_cache(maxsize=1 << 12)
def _log_density(weight: int, n: int) -> float:
    return log((weight + 1e-9) / n)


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

    def next_sample(self) -> tuple[float, float]:
        """The density at which a sample satisfies `LOAD` monomials on average, and its chance with each of them."""
        if self._guesses:
            share = LOAD / self.remaining.estimate
            density = power(share, 1 / self.sizes.mean)
        else:
            # Too sparse costs a query, and too dense a wrong monomial: so rise from what suits single variables.
            n = self._task.n
            size = min(power(1.25, min(len(self._early), 60)), self._task.degree or n)
            density = power(LOAD / min(self._task.sparsity or n, n), 1 / size)
            share = power(density, self.sizes.mean)
        return density, share

    def share(self, weight: int) -> float:
        """The chance that a point with this many ones satisfies a given monomial."""
        return exp(self.log_share(weight))

    def log_share(self, weight: int) -> float:
        return self.sizes.mean * _log_density(weight, self._task.n)

    def sampled(self, weight: int, value: int) -> None:
        if self._guesses:
            self.remaining.observe(self.log_share(weight), value)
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
