"""In a product of sums, variables stand in for each other. So a known monomial with one swapped is often another."""

from learner.adaptive.search.swaps.search import Swaps

__all__ = ["Swaps"]
