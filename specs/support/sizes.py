"""Sizes up to the documented limits. Code that is right on small inputs tends to go wrong at a width or a batch."""

import math
import random

from hypothesis.strategies import SearchStrategy

from specs.stating.scopes import described
from specs.strategies import seeds

# Both sides of each width in which a count or an index might be kept.
WIDTHS = tuple(2**bits + step for bits in (1, 3, 6, 7, 8, 10, 15, 16) for step in (-1, 0, 1))


def log_uniform(high: int) -> SearchStrategy[int]:
    """Hypothesis prefers small numbers, so it only picks the seed of the draw."""
    drawn = seeds.map(lambda seed: min(high, math.floor((high + 1) ** random.Random(seed).random())))
    return described(drawn, f"log-uniform from 1 to {high:,}" if high < 10**9 else f"log-uniform from 1 to {high:.0e}")


def tiny_chances(digits: int) -> SearchStrategy[float]:
    return described(log_uniform(10**digits).map(lambda size: 1 / (size + 1)), f"log-uniform down to 10^−{digits}")
