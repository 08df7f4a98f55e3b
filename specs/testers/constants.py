"""The testers' counts, in the code and as the manual's formulas, meet the bounds that the proofs need."""

import math
from fractions import Fraction

from learner.arguments import MAX_N
from learner.paper.rounding import ln_above, ln_below
from learner.randomness import Chance
from learner.testers import bounds
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import d, delta, epsilon, s
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive, sampled
from specs.support.sizes import log_uniform, tiny_chances
from specs.symbolic import Expr, Formulas, Given, Inequality, Rational, Symbol, exp, symbols
from specs.testers import formulas
from specs.testers.formulas import ETA, draws, k
from specs.verdicts import require

STEPS = Parts()

rounds, chance = symbols("rounds chance", positive=True)
distance = Symbol("rho", nonnegative=True)


def _enough(name: str, count: int, chance: Chance, events: int, risk: Chance) -> None:
    """`count` draws miss one of so many events with at most this risk, and are at most twice the usual bound."""
    chance, ratio = Fraction(chance), events / Fraction(risk)
    require(count * ln_above(1 / (1 - chance)) >= ln_below(ratio), f"{name} = {count:,} is too small")
    require(count <= 2 * math.ceil(ln_above(ratio) / chance), f"{name} = {count:,} is far too large")


@STEPS.figure(
    sampled(n=log_uniform(MAX_N), sparsity=log_uniform(10**4), epsilon=tiny_chances(12), delta=tiny_chances(30)),
    exhaustive(grid(n=(1, 12), sparsity=From(1), epsilon=(0.9, 0.25), delta=(0.9, 0.125)), (3, 16, 99)),
    control=Control("half the δ is allowed", share=Fraction(1, 2)),
)
def counts(n: int, sparsity: int, epsilon: float, delta: float, *, share: Fraction | int = 1) -> None:
    """Each loop count and limit in the testers' code meets the condition that the proofs put on it, and exceeds
    what that needs by a constant factor at most. The worst-case costs are the sums of those counts.
    """
    s, goal, risk, half = sparsity, (sparsity, epsilon, delta), share * Fraction(delta), Fraction(1, 2)
    stop, small, named = bounds.simple_draws(*goal), bounds.simple_degree(*goal), bounds.simple_variables(*goal)
    degree, blocks, search = bounds.core_degree(*goal), bounds.block_limit(*goal), bounds.block_draws(*goal)
    bits, literal = bounds.partition_bits(*goal), bounds.literal_rounds(delta)
    closeness = bounds.closeness_rounds(epsilon, delta)
    _enough("N′", stop, epsilon, s + 1, risk / 2)
    _enough("D + 1", small + 1, half, s * (s + 1) * stop, risk / 2)
    _enough("c", bounds.confirming_draws(epsilon, delta), epsilon, 1, risk / 4)
    _enough("d + 1", degree + 1, half, s * (blocks + 1) * search * (degree + 2), risk / 4)
    _enough("N", search, epsilon / 4, blocks + 1, risk / 2)
    _enough("b + 1", bits + 1, half, (s * (degree + 1)) ** 2, risk / 4)
    _enough("R", literal, Fraction(3, 40), 1, risk / 2)
    _enough("L", closeness, Fraction(epsilon) * 3 / 16, 1, risk / 2)
    _enough(f"t for {n} blocks", bounds.vote_count(n), Fraction(17, 20), n, 1 / 4)
    require(s * small <= named <= 2 * s * small, f"K′ = {named:,}, where D = {small}")
    require(s * degree <= blocks <= 2 * s * degree, f"K = {blocks:,}, where d = {degree}")
    require(0 < bounds.shortcut_delta(delta) <= risk / 4, "the shortcut takes too much of δ")

    scan = sum(math.comb(small + 1, j) for j in range(1, (s + 1).bit_length()))
    simple = (s + 1) * stop + s + named * (2 * n - 1).bit_length() + s * (named + 1) * scan
    compare = bounds.simple_queries(n, s, epsilon / 4, delta / 2) + bounds.comparison_draws(epsilon, delta)
    reduction = (
        2 * (blocks + 1) * search
        + blocks * (bits + 6 * literal)
        + 2 * closeness * (blocks * bounds.vote_count(blocks) + 1)
        + bounds.compare_queries(blocks, s, epsilon / 2, delta / 2)
    )
    require(bounds.simple_queries(n, *goal) == simple, f"the simple learner's cap is not {simple:,}")
    require(bounds.compare_queries(n, *goal) == compare, f"the cost of compare is not {compare:,}")
    require(bounds.reduction_queries(*goal) == reduction, f"the cost of the reduction is not {reduction:,}")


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
