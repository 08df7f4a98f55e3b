"""Lemma 12's class, its size, and the queries that it forces."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, product

import mpmath
import sympy
from hypothesis import strategies as st

from learner import Polynomial
from learner.paper import LowDegree, counting_bound, defeat
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Part
from specs.formulas import d, log2, n, s
from specs.paper.hard_classes import (
    accuracies,
    cheat,
    each_learner,
    greedy_learner,
    our_learner,
    require_defeat,
    require_fair,
    require_too_few,
    subsets_of_at_most,
)
from specs.recording import every_outcome
from specs.strategies import every_polynomial, seeds
from specs.symbolic import Formulas, Given, Inequality
from specs.verdicts import Case, premise, require
from specs.vocabulary import Degree, Poly, Truth, both_readings, implies


def members_are_apart(f: Poly, g: Poly, d: Degree, *, margin: int = 0) -> Truth:
    return implies((f.degree <= d) & (g.degree <= d) & (f != g), (f + g).probability() >= 2 ** (margin - d))


def few_monomials_exist(f: Poly, d: Degree, *, fewer: int = 0) -> Truth:
    return implies(f.degree <= d, f.sparsity <= subsets_of_at_most(d) - fewer)


def class_is_right(n: int, sparsity: int, epsilon: float, *, apart: int = 2) -> None:
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    degree = max(size for size in range(-1, n + 1) if Fraction(2) ** -size > apart * epsilon or size < 0)
    members = {f for f in every_polynomial(n) if f.degree <= degree and f.sparsity <= sparsity}
    require(list(map(members.__contains__, hard)) == [True] * len(members), f"{hard} is not of degree {degree}")
    require(set(hard) == members and hard.size == len(members), f"{hard} has {len(members)} members")
    for f, g in combinations(list(hard)[-6:], 2):
        require(f.distance(g) > 2 * epsilon, f"{f} and {g} are within 2ε")
    for delta in (0, 1 / 4, 7 / 8):
        least = next(queries for queries in range(2**n + 1) if 2**queries >= (1 - delta) * len(members))
        require(hard.queries_needed(delta) == least, f"the bound at δ = {delta} is {least}")


def small_classes(size: int) -> Iterator[Case]:
    for length, sparsity, epsilon in product(range(1, 4), range(1, size + 1), (0.6, 1 / 4, 0.2, 1 / 8, 0.1, 0.01)):
        yield {"n": length, "sparsity": sparsity, "epsilon": epsilon}


def count_is_right(n: int, sparsity: int, degree: int, *, lowest: int = 0) -> None:
    monomials = sum(math.comb(n, size) for size in range(lowest, min(degree, n) + 1))
    bits = math.log2(sum(math.comb(monomials, size) for size in range(sparsity + 1)))
    computed = counting_bound(n, sparsity, degree)
    require(math.isclose(computed, bits, rel_tol=1e-9), f"the class has 2^{bits} members, not 2^{computed}")
    if degree >= n:
        require(counting_bound(n, sparsity) == computed, "no degree is not the same as degree n")
    elif degree and monomials >= sparsity:
        floor = sparsity * (degree * math.log2(n / degree) - math.log2(sparsity))
        require(computed >= floor, f"{computed} is below s(d·log(n/d) − log s) = {floor}")


def huge_count_is_close(n: int, sparsity: int, degree: int, *, lost: float = 0.2) -> None:
    sizes = [degree] if degree > 10_000 else range(degree + 1)
    monomials = 2**n if degree == n else sum(math.comb(n, size) for size in sizes)
    size = min(sparsity, monomials // 2)
    with mpmath.workdps(100):
        largest = mpmath.log(math.comb(monomials, size) if size < 50 else mpmath.binomial(monomials, size), 2)
        computed, needed = counting_bound(n, sparsity, degree), LowDegree(n, sparsity, degree).queries_needed()
        about = f"the largest term is 2^{float(largest)}"
        require(abs(computed - largest) < lost + largest / 10**14, f"{about}, not 2^{computed}")
        require(largest * (1 - 1e-12) - 1 < needed < largest + 1, f"{about}, and the bound is {needed}")
    if monomials <= 2**20:
        whole = counting_bound(n, monomials + 1, degree)
        require(whole == monomials, f"with room for every monomial there are 2^{monomials} members, not 2^{whole}")


def huge_classes(_: int) -> Iterator[Case]:
    listed = [(300, 5000, 2), (10**6, 1000, 5), (70_000, 5, 70_000), (14, 9000, 14), (2000, 40, 2000)]
    listed += [(66_000, 1, 33_000)]  # where the monomials are too many to count as well
    # Where rounding is worth many queries.
    listed += [(300, 3 * 10**digits, 10) for digits in range(10, 18)]
    return ({"n": length, "sparsity": sparsity, "degree": degree} for length, sparsity, degree in listed)


def draws_are_uniform(n: int, sparsity: int, degree: int, *, spare: int = 0) -> None:
    hard, chances = LowDegree(n, sparsity, degree), defaultdict[Polynomial, Fraction](Fraction)
    for chance, member in every_outcome(LowDegree(n, sparsity - spare, degree).draw):
        chances[member] += chance
    require(chances == dict.fromkeys(hard, Fraction(1, hard.size)), f"a member's chance is not 1/{hard.size}")


def drawable_classes(size: int) -> Iterator[Case]:
    listed = [(1, 3, 1), (3, 2, 0), (2, 3, 2), (4, 3, 1), (3, 2, 2), *((n, 1, n - 2) for n in range(4, size + 1))]
    return ({"n": length, "sparsity": sparsity, "degree": degree} for length, sparsity, degree in listed)


def no_strategy_does_better(n: int, sparsity: int, epsilon: float, *, shortfall: int = 1) -> None:
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    premise(2 < hard.size <= 40)
    require_too_few(hard, shortfall)


def adversary_wins(n: int, sparsity: int, epsilon: float, seed: int, *, shortfall: int = 1) -> None:
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    queries = hard.queries_needed() - shortfall
    require_defeat(greedy_learner(hard, queries, seed), hard, epsilon, queries)


def adversary_stays_consistent(n: int, sparsity: int, degree: int, *, defeat: Callable[..., object] = defeat) -> None:
    require_fair(LowDegree(n, sparsity, degree), defeat)


def long_lists_are_refused(bits: int, *, most: int = 18) -> None:
    try:
        defeat(lambda _: Polynomial(), LowDegree(bits - 1, bits, 1))  # the 2^bits affine functions
    except ValueError as error:
        require(bits > most and f"2^{most}" in str(error), f"2^{bits} members are refused: {error}")
    else:
        require(bits <= most, f"it lists 2^{bits} members")


def ours_lose_too(algorithm: str, sparsity: int, seed: int, *, shortfall: int = 1) -> None:
    hard = LowDegree.hard_for(8, sparsity, 1 / 8)
    learner = our_learner(algorithm, hard, hard.degree, 1 / 8, seed)
    require_defeat(learner, hard, 1 / 8, hard.queries_needed() - shortfall)


def growth(*, share: sympy.Expr = sympy.S.Half) -> Formulas:
    top, size, i = sympy.symbols("top size i", nonnegative=True)
    return [
        Given(i < size, size <= top).then((top - i) / (size - i) >= top / size),
        Given(log2(n) >= 2 * log2(d) + 2 * log2(s)).then(d * log2(n / d) - log2(s) >= share * d * log2(n)),
    ]


PARTS = [
    Part(
        "distance",
        "Two polynomials of degree at most d that differ are at distance 2^−d or more.",
        both_readings(members_are_apart, control=Control("distance 2^(1−d)", margin=1), up_to=(4, 4, 5)),
    ),
    Part(
        "monomials",
        "At most C(n, 0) + … + C(n, d) monomials have size d or less.",
        both_readings(few_monomials_exist, control=Control("one fewer", fewer=1)),
    ),
    Part(
        "class",
        "LowDegree lists C and gives its size, and its bound is the least q with 2^q ≥ (1−δ)|C|.",
        [
            Exhaustive(
                class_is_right,
                cases=small_classes,
                size=ByProfile(3, 5, 9),
                scope="n ≤ 3, s ≤ {size}, six values of ε",
                control=Control("members only ε apart", apart=1),
            )
        ],
    ),
    Part(
        "size",
        "counting_bound is log|C|, which is at least s(d·log(n/d) − log s) if s monomials of size ≤ d exist.",
        [
            Sampled(
                count_is_right,
                given={
                    "n": st.integers(1, 8) | st.integers(1, 1000),
                    "sparsity": st.integers(1, 40),
                    "degree": st.integers(0, 10),
                },
                scope="n ≤ 1000, s ≤ 40, d ≤ 10",
                control=Control("no constant term", lowest=1),
            )
        ],
    ),
    Part(
        "huge-size",
        "Where |C| is too long to write down, counting_bound is within a fifth of a bit of the largest term of its "
        "sum, and rounding does not lift the bound on queries above that term. Where the monomials are too many as "
        "well, only the commonest size is counted, and each of the s may lose that fifth.",
        [
            Exhaustive(
                huge_count_is_close,
                cases=huge_classes,
                size=ByProfile(1, 1, 1),
                scope="fourteen classes, with s up to 3·10^17",
                control=Control("a tenth of a bit", lost=0.1),
            )
        ],
    ),
    Part(
        "draw",
        "LowDegree.draw gives each member with the same probability.",
        [
            Exhaustive(
                draws_are_uniform,
                cases=drawable_classes,
                size=ByProfile(6, 7, 8),
                scope="every outcome, on five classes with n ≤ 4 and s ≤ 3, and on one for each n ≤ {size} with s = 1",
                control=Control("never s monomials", spare=1),
            )
        ],
    ),
    Part(
        "growth",
        "Each factor of C(M, k) is at least M/k, and for n ≥ (ds)², d·log(n/d) − log s ≥ (d/2)·log n.",
        [Inequality(growth, control=Control("all of d·log n", share=1))],
    ),
    Part(
        "every-strategy",
        "With fewer queries than the bound, no deterministic learner, adaptive or not, names a share 1 − δ of C.",
        [
            Exhaustive(
                no_strategy_does_better,
                cases=small_classes,
                size=ByProfile(2, 4, 8),
                scope="every strategy on the classes of 3 to 40 members with n ≤ 3, s ≤ {size}; δ = 0 and 1/3",
                control=Control("a bound one higher", shortfall=0),
            )
        ],
    ),
    Part(
        "adversary",
        "Against a learner with fewer than log|C| queries, `defeat` finds a member on which it fails.",
        [
            Sampled(
                adversary_wins,
                given={"n": st.integers(1, 4), "sparsity": st.integers(1, 2), "epsilon": accuracies, "seed": seeds},
                examples=ByProfile(20, 150, 1500),
                scope="greedy learners that know the class; n ≤ 4, s ≤ 2",
                control=Control("one query more", shortfall=0),
            )
        ],
    ),
    Part(
        "fair-adversary",
        "Asked every point twice, the adversary answers as one member of C would, and claims no defeat.",
        [
            Sampled(
                adversary_stays_consistent,
                given={"n": st.integers(1, 3), "sparsity": st.integers(1, 3), "degree": st.integers(0, 3)},
                scope="n ≤ 3, s ≤ 3",
                control=Control("one answer is a lie", defeat=cheat),
            )
        ],
    ),
    Part(
        "adversary-limit",
        "The adversary lists the class, and refuses one of more than 2^18 members.",
        [
            Exhaustive(
                long_lists_are_refused,
                cases=lambda size: ({"bits": bits} for bits in (size, 19)),
                size=ByProfile(8, 12, 18),
                scope="classes of 2^{size} and 2^19 members",
                control=Control("up to 2^19", most=19),
            )
        ],
    ),
    Part(
        "our-learners",
        "So it does against each algorithm of `learn`, cut off one query below the bound.",
        [
            Exhaustive(
                ours_lose_too,
                cases=each_learner,
                size=ByProfile(1, 8, 80),
                scope="all five algorithms at n = 8, s = 2 and 4, ε = 1/8, on seeds below {size}",
                control=Control("a hundred queries more", shortfall=-100),
            )
        ],
    ),
]
