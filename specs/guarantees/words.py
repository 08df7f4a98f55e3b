"""The words that only state guarantees, as code for the sampled runs.

A proof reads none of this. It knows each by its meaning in `specs.kernel.programs.words`, as it knows the words of
`learner`, and the claim `definitions` compares the two.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from learner import BudgetError, Oracle, Polynomial
from learner.adaptive import Memory
from learner.adaptive.comparing import Hypothesis
from learner.paper import LowDegree
from learner.paper.buckets import Indices
from learner.polynomial import Monomial
from specs.vocabulary.concrete import probability as probability


def part_below(f: Polynomial, m: Monomial) -> Polynomial:
    """The monomials of f whose variables are all in m."""
    return Polynomial(term for term in f.monomials if set(term) <= set(m))


def binomial_tail(least: int, trials: int, p: Fraction) -> Fraction:
    """The chance that at least so many of the trials come up, each with probability p."""
    counts = range(max(least, 0), trials + 1)
    return sum((math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts), Fraction())


def maps_into(phi: Indices, n: int, buckets: int) -> bool:
    return len(phi) == n and all(0 <= bucket < buckets for bucket in phi)


def keeps_apart(phi: Indices, members: Monomial) -> bool:
    """No two members share a bucket."""
    return len({phi[j] for j in members}) == len(members)


def digit_values(f: Polynomial, n: int, places: int) -> int:
    """The number whose digit in each place is f's value at the point where xi is that digit of 2(i + 1)."""
    return sum(f([2 * (i + 1) >> place & 1 for i in range(n)]) << place for place in range(places))


# Of a `Simulated` box with several outputs


def worst(f: Any, h: Hypothesis, p: Fraction, degree: int, sparsity: int) -> Fraction:
    """The largest chance at density p that an output of h is wrong, among those where the box is within the bounds."""
    counted = [j for j in h if f.targets[j].degree <= degree and f.targets[j].sparsity <= sparsity]
    return max([Fraction(), *(probability(f.targets[j] + h[j], f.n, p) for j in counted)])


def flip_rate(f: Any) -> Fraction:
    return Fraction(f.flips)


def promised_noise(f: Memory) -> Fraction:
    return Fraction(f.task.noise)


def is_trusted(f: Memory) -> bool:
    """Whether a remembered answer may stand for a fresh one. A log is then taken to be of this very box."""
    return f.task.repeatable or f.task.trust_answers


# Any learner at all, as the lower bounds speak of it: it draws a deterministic strategy, and follows that.

# What a strategy asks and returns depends on nothing but the answers so far.
Strategy = Callable[[Oracle], Polynomial]
Strategies = Sequence[Strategy]
Chances = Sequence[Fraction]


def learns(
    strategies: Strategies,
    chances: Chances,
    n: int,
    degree: int,
    sparsity: int,
    queries: int,
    epsilon: Fraction,
    delta: Fraction,
) -> bool:
    """On each member of P(n, d, s), a strategy drawn with these chances is ε-close within `queries`, except with δ."""

    def succeeds(strategy: Strategy, f: Polynomial) -> bool:
        oracle = Oracle.of(f, n)
        oracle.max_queries = queries
        try:
            return f.distance(strategy(oracle)) <= epsilon
        except BudgetError:
            return False

    def success(f: Polynomial) -> Fraction | int:
        return sum(chance for each, chance in zip(strategies, chances, strict=True) if succeeds(each, f))

    is_distribution = sum(chances) == 1 and min(chances) >= 0
    return is_distribution and all(success(f) >= 1 - delta for f in LowDegree(n, sparsity, degree))
