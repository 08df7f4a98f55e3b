"""Each loop count of the testers and of their simple learner, and the most queries that each can make.

The letters are those of docs/tester-proofs.md, which proves that these counts are enough.
"""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Protocol

from learner.paper.bounds import floor_log
from learner.paper.rounding import ln_above
from learner.randomness import Chance

# η: the literal test rejects a block that is farther than this from every one of its variables.
LITERAL_DISTANCE = Fraction(3, 40)


class Cap(Protocol):
    """The most queries that a learner makes on a box with at most `sparsity` monomials."""

    def __call__(self, n: int, sparsity: int, epsilon: float, delta: float, /) -> int: ...


def ceil_log(value: Fraction | int) -> int:
    return (math.ceil(value) - 1).bit_length()


def _draws(chance: Chance, events: int, delta: float) -> int:
    """After this many draws, any of `events` events of that chance stays unseen with probability δ/2."""
    return math.ceil(Fraction(math.log(2 * events) - math.log(delta)) / Fraction(chance))


def simple_draws(sparsity: int, epsilon: float, delta: float) -> int:
    """N′: the agreements in a row on which the simple learner stops."""
    return _draws(epsilon, sparsity + 1, delta)


def simple_degree(sparsity: int, epsilon: float, delta: float) -> int:
    """D: no draw of the simple learner is likely to satisfy a monomial larger than this."""
    return ceil_log(sparsity * (sparsity + 1) * simple_draws(sparsity, epsilon, delta) / Fraction(delta))


def simple_variables(sparsity: int, epsilon: float, delta: float) -> int:
    """K′: the most variables that the simple learner looks for."""
    return sparsity * simple_degree(sparsity, epsilon, delta)


def most_cleared(missing: int) -> int:
    """λ: how many ones must be cleared at once, when f + h has at most `missing` monomials."""
    return floor_log(missing + 1)


def simple_queries(n: int, sparsity: int, epsilon: float, delta: float) -> int:
    """The simple learner's cap. It holds on every box, sparse or not."""
    window = simple_degree(sparsity, epsilon, delta) + 1
    variables = simple_variables(sparsity, epsilon, delta)
    clearings = sum(math.comb(window, size + 1) for size in range(most_cleared(sparsity)))
    draws = (sparsity + 1) * simple_draws(sparsity, epsilon, delta)
    return draws + sparsity + variables * (ceil_log(n) + 1) + sparsity * (variables + 1) * clearings


def proposal_goal(epsilon: Chance, delta: Chance) -> tuple[Fraction, Fraction]:
    """The ε and δ at which `compare` runs its learner."""
    return Fraction(epsilon) / 4, Fraction(delta) / 2


def learning_goal(epsilon: float, delta: float) -> tuple[float, float]:
    """The same as floats, which is how a `Learner` takes them."""
    accuracy, risk = proposal_goal(epsilon, delta)
    return float(accuracy), float(risk)


def comparison_draws(epsilon: Chance, delta: Chance) -> int:
    """m: the points on which the box is compared with the learner's answer."""
    return math.ceil(12 / Fraction(epsilon) * ln_above(2 / Fraction(delta)))


def allowed_disagreements(epsilon: Chance, delta: Chance) -> int:
    return math.floor(Fraction(epsilon) * comparison_draws(epsilon, delta) / 2)


def compare_queries(n: int, sparsity: int, epsilon: float, delta: float, cap: Cap = simple_queries) -> int:
    """The most queries of `learn_and_compare`, on any box."""
    return cap(n, sparsity, *learning_goal(epsilon, delta)) + comparison_draws(epsilon, delta)


def shortcut_cap(n: int, sparsity: int, epsilon: float, delta: float) -> int:
    """What the default learner may spend: about three of its stop tests, and naming K′ variables twice."""
    variables = simple_variables(sparsity, *learning_goal(epsilon, delta))
    return 3 * confirming_draws(epsilon, delta) + 2 * variables * (ceil_log(n) + 1)


def shortcut_delta(delta: float) -> float:
    """The shortcut has two ways to accept, and each may err with this probability."""
    return delta / 4


def confirming_draws(epsilon: float, delta: float) -> int:
    """The agreements in a row that confirm an answer of the default learner which assumed the sparsity."""
    return _draws(epsilon, 2, delta)


def _search_draws(blocks: int, epsilon: float, delta: float) -> int:
    return _draws(Fraction(epsilon) / 4, blocks + 1, delta)


@lru_cache(maxsize=64)  # most other counts of the reduction start from it
def core_degree(sparsity: int, epsilon: float, delta: float) -> int:
    """d: the least degree above which every monomial is likely to have two zeros in each draw."""

    def is_enough(degree: int) -> bool:
        blocks = sparsity * degree
        draws = (blocks + 1) * _search_draws(blocks, epsilon, delta)
        return sparsity * draws * (degree + 2) <= Fraction(delta) * (1 << degree - 1)

    return next(filter(is_enough, count(1)))


def block_limit(sparsity: int, epsilon: float, delta: float) -> int:
    """K: the most blocks that may influence the box."""
    return sparsity * core_degree(sparsity, epsilon, delta)


def block_draws(sparsity: int, epsilon: float, delta: float) -> int:
    """N: the agreements in a row that end the search for blocks."""
    return _search_draws(block_limit(sparsity, epsilon, delta), epsilon, delta)


def partition_bits(sparsity: int, epsilon: float, delta: float) -> int:
    """b: the partition has 2^b blocks."""
    return ceil_log(2 * (sparsity * (core_degree(sparsity, epsilon, delta) + 1)) ** 2 / Fraction(delta))


def literal_rounds(delta: float) -> int:
    """R: the rounds of the literal test, for each block."""
    return _draws(LITERAL_DISTANCE, 1, delta)


def closeness_rounds(epsilon: float, delta: float) -> int:
    """L: the points at which the box is compared with its core."""
    return _draws(Fraction(epsilon) * 3 / 16, 1, delta)


def vote_count(blocks: int) -> int:
    """t: the votes on the value of each block's variable."""
    return next(votes for votes in count(1) if blocks * (2 * LITERAL_DISTANCE) ** votes <= Fraction(1, 4))


def core_goal(epsilon: float, delta: float) -> tuple[float, float]:
    """The ε and δ at which the core is tested."""
    return epsilon / 2, delta / 2


def reduction_queries(sparsity: int, epsilon: float, delta: float, cap: Cap = simple_queries) -> int:
    """The most queries of `reduce_and_compare`, on any box and for any n. `cap` must not fall as n grows."""
    blocks = block_limit(sparsity, epsilon, delta)
    return (
        2 * (blocks + 1) * block_draws(sparsity, epsilon, delta)
        + blocks * partition_bits(sparsity, epsilon, delta)
        + 6 * blocks * literal_rounds(delta)
        + closeness_rounds(epsilon, delta) * (2 * blocks * vote_count(blocks) + 2)
        + compare_queries(blocks, sparsity, *core_goal(epsilon, delta), cap)
    )
