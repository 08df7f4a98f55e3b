"""The testers' counts are the formulas that the manual prints. The gate asks only that they suffice."""

import math
from fractions import Fraction
from itertools import count, product

import pytest

from learner.testers import bounds
from specs.formulas import value
from specs.testers import formulas

# Beside the first values of k at which t steps up, and beside powers of two.
LENGTHS = [1, 2, 11, 12, 64, 65, 74, 75, 10**6]
GOALS = product([1, 2, 3, 100], [0.9, 1 / 4, 0.001], [0.9, 1 / 8, 0.01])


def up(formula, **arguments):
    return math.ceil(value(formula, **arguments))


def simple_constants(sparsity, epsilon, delta):
    """N′ and D."""
    stop = up(formulas.SIMPLE_DRAWS, s=sparsity, epsilon=epsilon, delta=delta)
    return stop, up(formulas.SIMPLE_DEGREE, s=sparsity, draws=stop, delta=delta)


def simple_cap(n, sparsity, epsilon, delta):
    stop, degree = simple_constants(sparsity, epsilon, delta)
    scan = sum(math.comb(degree + 1, j) for j in range(1, sparsity + 1) if 2**j <= sparsity + 1)
    naming = sparsity * degree * (math.ceil(math.log2(n)) + 1)
    return (sparsity + 1) * stop + sparsity + naming + sparsity * (sparsity * degree + 1) * scan


def search_constants(sparsity, epsilon, delta):
    """d and N."""
    for degree in count(1):
        stop = up(formulas.BLOCK_DRAWS, k=sparsity * degree, epsilon=epsilon, delta=delta)
        if value(formulas.DEGREE_CONDITION, s=sparsity, d=degree, draws=stop, delta=delta) <= 1:
            break
    return degree, stop


@pytest.mark.parametrize(
    ("n", "sparsity", "epsilon", "delta"), [(LENGTHS[(i + i // 9) % 9], *goal) for i, goal in enumerate(GOALS)]
)
def test_each_count_is_the_value_of_its_formula(n, sparsity, epsilon, delta):
    goal = (sparsity, epsilon, delta)
    stop, small = simple_constants(*goal)
    degree, search = search_constants(*goal)
    blocks, at = sparsity * degree, {"s": sparsity, "d": degree, "epsilon": epsilon, "delta": delta}
    bits, compared = up(formulas.PARTITION_BITS, **at), up(formulas.COMPARISON_DRAWS, **at)
    literal, closeness = up(formulas.LITERAL_ROUNDS, **at), up(formulas.CLOSENESS_ROUNDS, **at)
    named = sparsity * simple_constants(sparsity, epsilon / 4, delta / 2)[1]
    naming, confirming = named * math.ceil(math.log2(2 * n)), up(formulas.CONFIRMING_DRAWS, **at)
    reduction = (
        2 * (blocks + 1) * search
        + blocks * (bits + 6 * literal)
        + 2 * closeness * (blocks * up(formulas.VOTES, k=blocks) + 1)
        + simple_cap(blocks, sparsity, epsilon / 8, delta / 4)
        + up(formulas.COMPARISON_DRAWS, epsilon=epsilon / 2, delta=delta / 2)
    )
    compare = simple_cap(n, sparsity, epsilon / 4, delta / 2) + compared
    for name, used, stated in [
        ("N′", bounds.simple_draws(*goal), stop),
        ("D", bounds.simple_degree(*goal), small),
        ("K′", bounds.simple_variables(*goal), sparsity * small),
        ("the simple learner's cap", bounds.simple_queries(n, *goal), simple_cap(n, *goal)),
        ("m", bounds.comparison_draws(epsilon, delta), compared),
        ("εm/2", bounds.allowed_disagreements(epsilon, delta), Fraction(epsilon) * compared // 2),
        ("the cost of compare", bounds.compare_queries(n, *goal), compare),
        ("the shortcut's cap", bounds.shortcut_cap(n, *goal), 3 * confirming + 2 * naming),
        ("the shortcut's test", bounds.confirming_draws(epsilon, delta), confirming),
        ("d", bounds.core_degree(*goal), degree),
        ("K", bounds.block_limit(*goal), blocks),
        ("N", bounds.block_draws(*goal), search),
        ("b", bounds.partition_bits(*goal), bits),
        ("R", bounds.literal_rounds(delta), literal),
        ("L", bounds.closeness_rounds(epsilon, delta), closeness),
        (f"t for {n} blocks", bounds.vote_count(n), up(formulas.VOTES, k=n)),
        ("the cost of the reduction", bounds.reduction_queries(*goal), reduction),
    ]:
        assert used == stated, name


@pytest.mark.parametrize(("sparsity", "epsilon"), list(product((1, 2, 3), (0.9, 0.45))))
def test_d_steps_up_at_the_very_delta_at_which_its_condition_fails(sparsity, epsilon):
    """d moves by one only when its condition doubles, so look on both sides of a δ below 0.9 at which it does."""
    low, high = 0.1, 0.9
    least = bounds.core_degree(sparsity, epsilon, high)
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (low, middle) if bounds.core_degree(sparsity, epsilon, middle) == least else (middle, high)
    assert [search_constants(sparsity, epsilon, risk)[0] for risk in (high, low)] == [least, least + 1]
