"""Any learner at all, as the lower bounds speak of it: it draws a deterministic strategy, and follows that."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from learner import BudgetError, Oracle, Polynomial
from learner.paper import LowDegree

# What it asks and returns depends on nothing but the answers so far.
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
