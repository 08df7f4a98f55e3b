"""Lemma 13's class, its size, and the queries that it forces."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations

import sympy
from hypothesis import strategies as st
from sympy import Eq, Min, Rational

from learner import Source
from learner.paper import Needles, defeat
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Part
from specs.exponents import LOWER_BOUND, beta
from specs.formulas import HALF, epsilon, log2, s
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
from specs.strategies import seeds, subcube
from specs.symbolic import Formulas, Given, Inequality
from specs.verdicts import Case, require
from specs.vocabulary import Degree, N, Point, Poly, Truth, every_point, implies
from specs.vocabulary.statements import BoundedFormula


def is_needle(f: Poly, a: Point) -> Truth:
    """f is f_{I,J}, where I holds the ones of a and J its zeros."""
    return every_point(lambda x: f(x) == (x == a))


def needles_are_sparse(f: Poly, a: Point, *, spare: int = 0) -> Truth:
    return implies(is_needle(f, a), (f.sparsity == 2 ** (N - a.weight - spare)) & (f.probability() == 2**-N))


def needles_are_disjoint(f: Poly, g: Poly, a: Point, b: Point, *, degree_drop: int = 1) -> Truth:
    return implies(
        is_needle(f, a) & is_needle(g, b) & (a != b),
        (f * g == 0) & ((f + g).probability() == 2 * 2**-N) & ((f + g).degree == N - degree_drop),
    )


def needles_are_many(total: Poly, r: Degree, *, fewer_zeros: int = 0) -> Truth:
    """The members are disjoint, so their sum is 1 at one point for each."""
    is_sum = every_point(lambda x: total(x) == (N - x.weight <= r))
    return implies(is_sum, total.probability() * 2**N == subsets_of_at_most(r - fewer_zeros))


def class_is_right(n: int, sparsity: int, epsilon: float, *, apart: int = 1) -> None:
    hard = Needles.hard_for(n, sparsity, epsilon)
    width = max(size for size in range(n + 1) if Fraction(1, 2**size) > apart * epsilon or not size)
    splits = [zeros for size in range(width + 1) for zeros in combinations(range(width), size) if 2**size <= sparsity]
    members = [subcube(tuple(set(range(width)) - set(zeros)), zeros) for zeros in splits]
    require(list(hard) == members and hard.size == len(members), f"{hard} is not the class of width {width}")
    chances = {member: chance for chance, member in every_outcome(hard.draw)}
    require(chances == dict.fromkeys(members, Fraction(1, hard.size)), "the members are not drawn evenly")
    require(all(f.sparsity <= sparsity for f in members), "a member has more than s monomials")
    for f, g in combinations(members[-4:], 2):
        require(not f * g and f.distance(g) > 2 * epsilon, f"{f} and {g} overlap or are within 2ε")
    for delta in (Fraction(0), Fraction(1, 3), Fraction(1, 2)):
        least = next(queries for queries in range(hard.size) if queries + 1 >= (1 - delta) * hard.size)
        require(hard.queries_needed(float(delta)) == least, f"the bound at δ = {delta} is {least}")


def few_members_are_hit(sparsity: int, queries: int, seed: int, *, fewer: int = 0) -> None:
    hard = Needles(6, sparsity, 5)
    points = Source(seed).bits(3 / 4, queries, hard.n)
    hits = sum(int(member.evaluate(points).sum()) for member in hard)
    require(hits <= queries - fewer, f"{queries} queries have {hits} answers of 1 over the class")


def no_strategy_does_better(width: int, sparsity: int, *, shortfall: int = 1) -> None:
    require_too_few(Needles(width, sparsity, width), shortfall)


def small_classes(size: int) -> Iterator[Case]:
    return ({"width": width, "sparsity": 2**r} for width in range(2, size + 1) for r in (1, 2))


def adversary_wins(n: int, sparsity: int, epsilon: float, seed: int, *, shortfall: int = 1) -> None:
    hard = Needles.hard_for(n, sparsity, epsilon)
    queries = hard.queries_needed() - shortfall
    require_defeat(greedy_learner(hard, queries, seed), hard, epsilon, queries)


def adversary_stays_consistent(sparsity: int, width: int, *, defeat: Callable[..., object] = defeat) -> None:
    require_fair(Needles(max(4, width), sparsity, width), defeat)


def ours_lose_too(algorithm: str, sparsity: int, seed: int, *, shortfall: int = 1) -> None:
    hard = Needles.hard_for(8, sparsity, 1 / 32)
    learner = our_learner(algorithm, hard, hard.width, 1 / 32, seed)
    require_defeat(learner, hard, 1 / 32, hard.queries_needed() - shortfall)


def guessing_fails(*, least_size: int = 10) -> Formulas:
    size, q = sympy.symbols("size q", positive=True)
    return [
        Given(size >= least_size, q <= size / 10).then(1 - (q + 1) / size >= Rational(4, 5)),
        Given((q + 1) / size >= Rational(2, 3)).then(q >= 2 * size / 3 - 1),
    ]


def entropy_power(bits: int, r: int) -> Fraction:
    """(1/ε)^H(min(1/β, 1/2)), exactly, for log(1/ε) = `bits` and log s = r."""
    return Fraction(2**bits) if 2 * r >= bits else Fraction(bits**bits, r**r * (bits - r) ** (bits - r))


def size_is_near_entropy(bits: int, r: int, *, power: int = 1) -> None:
    size = Needles.hard_for(bits, 2**r, 2.0**-bits).size
    require(size == sum(math.comb(bits - 1, i) for i in range(r + 1)), f"the size is {size}")
    require(2 * (bits + 1) ** power * size >= entropy_power(bits, r), f"{size} members are too few")


def exponents(size: int) -> Iterator[Case]:
    return ({"bits": bits, "r": r} for bits in range(2, size + 1) for r in range(1, bits + 2))


def powers_agree(*, fewer: int = 1) -> Formulas:
    h = sympy.Symbol("h", positive=True)
    ratio = s * s**beta
    return [
        Given(epsilon < 1).then(Eq(2 ** -(log2(1 / epsilon) - fewer), 2 * epsilon)),
        Given(s >= 2).then(Eq((s**beta) ** h, ratio ** (beta * h / (beta + 1)))),
        Given(s >= 2).then(Eq(s, ratio ** (1 / (beta + 1)))),
    ]


def small_beta_is_covered(*, up_to: int = 1) -> Formulas:
    share = Min(1 / beta, HALF)
    return [
        Given(beta <= up_to).then(Eq(share, HALF)),
        Given(beta <= up_to).then(1 / (beta + 1) >= LOWER_BOUND.subs(share, HALF)),
    ]


SMALL = {"n": st.integers(1, 5), "sparsity": st.integers(1, 8), "epsilon": accuracies}
UP_TO = ByProfile(4, 5, 6)

PARTS = [
    Part(
        "members",
        "f_{I,J} on k variables has 2^|J| monomials, and is 1 with probability 2^−k.",
        [BoundedFormula(needles_are_sparse, up_to=UP_TO, control=Control("half as many monomials", spare=1))],
    ),
    Part(
        "disjoint",
        "Two members have product 0 and distance 2·2^−k = 4ε, and their sum has degree k − 1.",
        [BoundedFormula(needles_are_disjoint, up_to=UP_TO, control=Control("degree k", degree_drop=0))],
    ),
    Part(
        "size",
        "There are C(k, 0) + … + C(k, r) members with at most r zeros.",
        [BoundedFormula(needles_are_many, up_to=UP_TO, control=Control("one term fewer", fewer_zeros=1))],
    ),
    Part(
        "class",
        "Needles lists C, counts it and draws from it evenly, and its bound is the least q with q + 1 ≥ (1−δ)|C|.",
        [
            Sampled(
                class_is_right,
                given=SMALL,
                scope="n ≤ 5, s ≤ 8, ε ≥ 1/32",
                control=Control("one variable fewer", apart=2),
            )
        ],
    ),
    Part(
        "few-hits",
        "The sets S_{I,J} hold at most q queries in all, so at most q of them are not empty.",
        [
            Sampled(
                few_members_are_hit,
                given={"sparsity": SMALL["sparsity"], "queries": st.integers(1, 30), "seed": seeds},
                examples=ByProfile(15, 100, 1000),
                scope="k = 5, s ≤ 8, q ≤ 30",
                control=Control("at most q − 1", fewer=1),
            )
        ],
    ),
    Part(
        "every-strategy",
        "With fewer queries than the bound, no deterministic learner, adaptive or not, names a share 1 − δ of C.",
        [
            Exhaustive(
                no_strategy_does_better,
                cases=small_classes,
                size=ByProfile(3, 4, 4),
                scope="every strategy for 2 ≤ k ≤ {size} and s = 2, 4; δ = 0 and 1/3",
                control=Control("a bound one higher", shortfall=0),
            )
        ],
    ),
    Part(
        "four-fifths",
        "Naming q + 1 members fails with probability 4/5 if q ≤ |C|/10 and |C| ≥ 10; success 2/3 needs 2|C|/3 − 1.",
        [Inequality(guessing_fails, control=Control("from |C| = 1 on", least_size=1))],
    ),
    Part(
        "entropy",
        "For s ≥ 2, |C| is the sum above, and at least (1/ε)^H(min(1/β, 1/2)) / (2·log(2/ε)). This includes β ≤ 1, "
        "where C is the whole cube and Lemma 12 is not needed.",
        [
            Exhaustive(
                size_is_near_entropy,
                cases=exponents,
                size=ByProfile(40, 120, 250),
                scope="s ≤ 2/ε and 1/ε ≤ 2^{size}, both powers of two",
                control=Control("no logarithm", power=0),
            )
        ],
    ),
    Part(
        "powers",
        "2^−k = 2ε, and for ε = 1/s^β, (1/ε)^h = (s/ε)^(βh/(β+1)) and s = (s/ε)^(1/(β+1)).",
        [Inequality(powers_agree, control=Control("k = log(1/ε)", fewer=0))],
    ),
    Part(
        "small-beta",
        "For β ≤ 1 the exponent is at most 1/(β+1), so that Lemma 12's Ω(s) gives the bound.",
        [Inequality(small_beta_is_covered, control=Control("for β ≤ 2", up_to=2))],
    ),
    Part(
        "adversary",
        "Against a learner with fewer than |C| − 1 queries, `defeat` finds a member on which it fails.",
        [
            Sampled(
                adversary_wins,
                given={**SMALL, "seed": seeds},
                examples=ByProfile(20, 150, 1500),
                scope="greedy learners that know the class; n ≤ 5, s ≤ 8",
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
                given={"sparsity": st.integers(1, 4), "width": st.integers(0, 3)},
                scope="n = 4, k ≤ 3, s ≤ 4",
                control=Control("one answer is a lie", defeat=cheat),
            ),
            Sampled(
                adversary_stays_consistent,
                given={"sparsity": st.integers(32, 64), "width": st.just(9)},
                examples=ByProfile(1, 5, 30),
                scope="n = k = 9, s from 32 to 64, so hundreds of members",
                control=Control("one answer is a lie", defeat=cheat),
            ),
        ],
    ),
    Part(
        "our-learners",
        "The adversary defeats each algorithm of `learn` that is cut off one query below the bound.",
        [
            Exhaustive(
                ours_lose_too,
                cases=each_learner,
                size=ByProfile(1, 8, 80),
                scope="all five algorithms at n = 8, s = 2 and 4, ε = 1/32, on seeds below {size}",
                control=Control("a thousand queries more", shortfall=-1000),
            )
        ],
    ),
]
