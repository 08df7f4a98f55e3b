"""The testers' counts are those of the formulas, and the formulas meet the bounds that the proofs need."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from learner.testers import bounds
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import d, delta, epsilon, s
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.symbolic import Expr, Formulas, Given, Inequality, Rational, Symbol, exp, symbols
from specs.testers import formulas
from specs.testers.formulas import ETA, draws, k, up
from specs.verdicts import Case, require

STEPS = Parts()

rounds, chance = symbols("rounds chance", positive=True)
distance = Symbol("rho", nonnegative=True)


def parameters(size: int) -> Iterator[Case]:
    """s ≤ {size} and s = 100, three values each of ε and δ, nine of n in turn"""
    # Beside the first values of k at which t steps up, and beside powers of two.
    lengths = [1, 2, 11, 12, 64, 65, 74, 75, 10**6]
    settings = product([*range(1, size + 1), 100], [0.9, 1 / 4, 0.001], [0.9, 1 / 8, 0.01])
    for index, (sparsity, accuracy, risk) in enumerate(settings):
        yield {"n": lengths[(index + index // 9) % 9], "sparsity": sparsity, "epsilon": accuracy, "delta": risk}


@STEPS.step(exhaustive(parameters, (3, 16, 99)), control=Control("one vote more", votes=formulas.VOTES + 1))
def counts(n: int, sparsity: int, epsilon: float, delta: float, *, votes: Expr = formulas.VOTES) -> None:
    """Each loop count, limit and worst-case cost in the testers' code is the value of its formula."""
    goal = (sparsity, epsilon, delta)
    stop, small = formulas.simple_constants(*goal)
    degree, search = formulas.search_constants(*goal)
    blocks, at = sparsity * degree, {"s": sparsity, "d": degree, "epsilon": epsilon, "delta": delta}
    bits, compared = up(formulas.PARTITION_BITS, **at), up(formulas.COMPARISON_DRAWS, **at)
    literal, closeness = up(formulas.LITERAL_ROUNDS, **at), up(formulas.CLOSENESS_ROUNDS, **at)
    named = sparsity * formulas.simple_constants(sparsity, epsilon / 4, delta / 2)[1]
    naming, confirming = named * math.ceil(math.log2(2 * n)), up(formulas.CONFIRMING_DRAWS, **at)
    reduction = (
        2 * (blocks + 1) * search
        + blocks * (bits + 6 * literal)
        + 2 * closeness * (blocks * up(votes, k=blocks) + 1)
        + formulas.simple_cap(blocks, sparsity, epsilon / 8, delta / 4)
        + up(formulas.COMPARISON_DRAWS, epsilon=epsilon / 2, delta=delta / 2)
    )
    compare = formulas.simple_cap(n, sparsity, epsilon / 4, delta / 2) + compared
    for name, used, stated in [
        ("N′", bounds.simple_draws(*goal), stop),
        ("D", bounds.simple_degree(*goal), small),
        ("K′", bounds.simple_variables(*goal), sparsity * small),
        ("the simple learner's cap", bounds.simple_queries(n, *goal), formulas.simple_cap(n, *goal)),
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
        (f"t for {n} blocks", bounds.vote_count(n), up(votes, k=n)),
        ("the cost of the reduction", bounds.reduction_queries(*goal), reduction),
    ]:
        require(used == stated, f"{name} is {used} in the code and {stated} by its formula")


@STEPS.step(
    exhaustive(grid(sparsity=From(1), epsilon=(0.9, 0.45)), (3, 8, 40)),
    control=Control("a δ larger by a thousandth", scale=1.001),
)
def degree(sparsity: int, epsilon: float, *, scale: float = 1) -> None:
    """The code's d steps up at the very δ at which its condition stops holding.

    d moves by one only when its condition doubles, so look on both sides of a δ below 0.9 at which it does.
    """
    low, high = 0.1, 0.9
    least = bounds.core_degree(sparsity, epsilon, high)
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (low, middle) if bounds.core_degree(sparsity, epsilon, middle) == least else (middle, high)
    stated = [formulas.search_constants(sparsity, epsilon, scale * risk)[0] for risk in (high, low)]
    require(stated == [least, least + 1], f"d leaves {least} at δ = {low:.5f}, where its formula gives {stated}")


@STEPS.step(Inequality, control=Control("a tenth fewer draws", share=Rational(9, 10)))
def enough_draws(*, share: Expr | int = 1) -> Formulas:
    """N′, N, R, L and the shortcut's draws each bring the chance of missing what they look for down to their share
    of δ.
    """

    def all_miss(events: Expr | int, hit: Expr, length: Expr, risk: Expr) -> Given:
        return Given(epsilon < 1, delta < 1, rounds >= share * length).then(events * exp(-hit * rounds) <= risk)

    return [
        Given(chance < 1).then((1 - chance) ** rounds <= exp(-chance * rounds)),
        all_miss(s + 1, epsilon, formulas.SIMPLE_DRAWS, delta / 2),
        all_miss(1, epsilon, formulas.CONFIRMING_DRAWS, delta / 4),
        all_miss(k + 1, epsilon / 4, formulas.BLOCK_DRAWS, delta / 2),
        all_miss(1, ETA, formulas.LITERAL_ROUNDS, delta / 2),
        all_miss(1, epsilon / 4 * Rational(3, 4), formulas.CLOSENESS_ROUNDS, delta / 2),
    ]


@STEPS.step(Inequality, control=Control("one bit fewer in the partition", spare=1))
def union_bounds(*, spare: int = 0) -> Formulas:
    """b keeps s(d+1) variables apart and d puts two zeros in each large monomial, each except with δ/4; D excludes
    large monomials except with δ/2; and t votes are all wrong in some block with at most 1/4.
    """
    pairs, few_zeros = (s * (d + 1)) ** 2 / 2, (d + 2) / (2 * 2**d)
    return [
        Given(delta < 1, rounds >= formulas.PARTITION_BITS - spare).then(pairs / 2**rounds <= delta / 4),
        Given(formulas.DEGREE_CONDITION <= 1).then(s * (s * d + 1) * draws * few_zeros <= delta / 4),
        Given(delta < 1, d >= formulas.SIMPLE_DEGREE).then(s * (s + 1) * draws / 2 ** (d + 1) <= delta / 2),
        Given(rounds >= formulas.VOTES).then(k * (2 * ETA) ** rounds <= Rational(1, 4)),
    ]


@STEPS.step(Inequality, control=Control("η = 1/13", eta=Rational(1, 13)))
def literal_margins(*, eta: Expr = ETA) -> Formulas:
    """At a distance ρ ≤ η = 3/40 from a parity, both 1 − 2ρ and 3/8 − 4ρ are at least η."""
    return Given(distance <= eta).then(1 - 2 * distance >= eta, Rational(3, 4) / 2 - 4 * distance >= eta)
