import math
from fractions import Fraction
from itertools import combinations
from typing import Any

from learner.paper import Needles, adversary, lower_bounds
from learner.paper.lower_bounds import needle_count, needle_width, subset_count
from learner.paper.rounding import ln_above, ln_below
from specs.checks import Control
from specs.claim import Claim
from specs.exponents import LOWER_BOUND, beta
from specs.formulas import HALF, epsilon, log2, s
from specs.guarantees import Guarantee, guarantee
from specs.guarantees.words import Chances, Strategies, learns
from specs.paper import hard_classes
from specs.paper.errata import section_4
from specs.paper.hard_classes import accuracies, against_greedy, defeats_greedy, entropy_power, require_too_few
from specs.recording import every_outcome
from specs.stating.scopes import Axis, From, between, grid
from specs.stating.ways import bounded, exhaustive, sampled
from specs.strategies import seeds, subcube
from specs.symbolic import Eq, Formulas, Given, Inequality, Min, Rational, Symbol, symbols
from specs.verdicts import Case, require
from specs.vocabulary import Degree, N, Point, Poly, Truth, every_point, implies

CLAIM = Claim(
    id="lemma-13",
    title="Learning needs a power of s/ε queries",
    place="Section 4, Lemma 13",
    says="Let k = log(1/ε) − 1 ≤ n, and let C hold the polynomials that are 1 at a single setting of k variables, "
    "one with at most log s zeros. They lie in P(n, k, s), and a learner of that class which is ε-close with "
    "probability 1 − δ needs (1−δ)|C| − 1 queries. For ε = 1/s^β that is the printed power of s/ε, up to a "
    "factor O(log(1/ε)) for fixed β.",
    latex=[
        r"q \geq (1-\delta)\,|C| - 1, \quad |C| = \sum_{i \leq \log s} \binom{\log(1/\epsilon) - 1}{i}",
        r"|C| = \tilde{\Omega}\left((s/\epsilon)^{\beta H_2(\min(1/\beta,\, 1/2))/(\beta+1)}\right)",
    ],
    conditions=["n ≥ log(1/ε) − 1", "Ω is read as Ω̃"],
    uses=["lemma-1", "lemma-12"],
    covers=[lower_bounds, adversary],
    beside=["The Ω̃ of the statement, which `many-needles` and `powers` write out."],
    errata=section_4.LEMMA_13,
)


def _any_width(n: int, epsilon: float) -> int:
    return n


def _half_the_zeros(width: int, sparsity: int) -> int:
    return subset_count(width, (sparsity.bit_length() - 1) // 2)


_TOO_THIN = Control("needles too thin to matter at ε", needle_width=_any_width)
_TOO_FEW = Control("half as many zeros", needle_count=_half_the_zeros)


@CLAIM.statement(against_greedy(needle_width, too_strong=_TOO_THIN), control=_TOO_THIN, reference_only=True)
def any_learner(
    n: int,
    epsilon: float,
    result: int,
    *,
    strategies: Strategies,
    chances: Chances,
    sparsity: int,
    budget: int,
    delta: Fraction,
) -> Guarantee:
    """With the code's k, any learner of P(n, k, s), randomised and adaptive or not, needs (1−δ)|C| − 1 queries. That k
    is n, or else at least log(1/ε) − 1.
    """
    is_largest = result == n or Fraction(1, 2) ** result <= 2 * Fraction(epsilon)
    are_enough = budget + 1 >= (1 - delta) * needle_count(result, sparsity)
    is_met = are_enough or not learns(strategies, chances, n, result, sparsity, budget, Fraction(epsilon), delta)
    return Guarantee(given=0 < epsilon < 1 and sparsity >= 1 and budget >= 0, always=is_largest and is_met)


def _with_exponents(case: Case, seed: int) -> Case:
    zeros = Fraction(case["thirds"], 3)
    bits = zeros * Fraction(case["beta"])
    return {"width": math.ceil(bits) - 1, "sparsity": 1 << math.floor(zeros), "bits": bits, "zeros": zeros}


@CLAIM.statement(
    guarantee(
        needle_count,
        exhaustive(grid(thirds=From(1), beta=(2, 3.5, 10)), (24, 120, 400)),
        built=_with_exponents,
        too_strong=_TOO_FEW,
    ),
    control=_TOO_FEW,
    reference_only=True,
)
def many_needles(width: int, sparsity: int, result: int, *, bits: Fraction, zeros: Fraction) -> Guarantee:
    """|C|·(k + 2)²/r ≥ 2^(b·H(r/b)), for all real 0 < r < b ≤ k + 1 with r ≤ log s. So it holds at b = log(1/ε) and
    r = min(log s, b/2), whether or not s and 1/ε are powers of two.
    """
    # The proof holds for any rounding in these directions, and so for none.
    entropy = zeros * ln_below(bits / zeros) + (bits - zeros) * ln_below(bits / (bits - zeros))
    return Guarantee(
        given=width >= 0 and sparsity >= 1 and 0 < zeros < bits <= width + 1 and zeros < sparsity.bit_length(),
        always=entropy <= ln_above(result * (width + 2) * (width + 2) / zeros),
    )


SMALL: dict[str, Any] = {"n": between(1, 5), "sparsity": between(1, 8), "epsilon": accuracies}


def is_needle(f: Poly, a: Point) -> Truth:
    """f is f_{I,J}, where I holds the ones of a and J its zeros."""
    return every_point(lambda x: f(x) == (x == a))


@CLAIM.step(bounded((4, 5, 6)), control=Control("half as many monomials", spare=1))
def members(f: Poly, a: Point, *, spare: int = 0) -> Truth:
    """f_{I,J} on k variables has 2^|J| monomials, and is 1 with probability 2^−k."""
    return implies(is_needle(f, a), (f.sparsity == 2 ** (N - a.weight - spare)) & (f.probability() == 2**-N))


@CLAIM.step(bounded((4, 5, 6)), control=Control("degree k", degree_drop=0))
def disjoint(f: Poly, g: Poly, a: Point, b: Point, *, degree_drop: int = 1) -> Truth:
    """Two members have product 0 and distance 2·2^−k = 4ε, and their sum has degree k − 1."""
    return implies(
        is_needle(f, a) & is_needle(g, b) & (a != b),
        (f * g == 0) & ((f + g).probability() == 2 * 2**-N) & ((f + g).degree == N - degree_drop),
    )


@CLAIM.step(bounded((4, 5, 6)), control=Control("one term fewer", fewer_zeros=1))
def size(total: Poly, r: Degree, *, fewer_zeros: int = 0) -> Truth:
    """There are C(k, 0) + … + C(k, r) members with at most r zeros.

    The members are disjoint, so their sum is 1 at one point for each.
    """
    is_sum = every_point(lambda x: total(x) == (N - x.weight <= r))
    return implies(is_sum, total.probability() * 2**N == hard_classes.subsets_of_at_most(r - fewer_zeros))


@CLAIM.step(sampled(**SMALL), control=Control("one variable fewer", apart=2))
def class_(n: int, sparsity: int, epsilon: float, *, apart: int = 1) -> None:
    """Needles lists C, counts it and draws from it evenly, and its bound is the least q with q + 1 ≥ (1−δ)|C|."""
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


@CLAIM.step(
    exhaustive(grid(width=From(2), sparsity=(2, 4)), (3, 4, 4)), control=Control("a bound one higher", shortfall=0)
)
def every_strategy(width: int, sparsity: int, *, shortfall: int = 1) -> None:
    """With fewer queries than `queries_needed`, no deterministic learner, adaptive or not, names a share 1 − δ of C,
    for δ = 0 and 1/3. The width is k.
    """
    require_too_few(Needles(width, sparsity, width), shortfall)


@CLAIM.step(
    exhaustive(
        grid(bits=From(2), r=Axis("from 1 to bits + 1", lambda _, case: range(1, case["bits"] + 2))), (40, 120, 250)
    ),
    control=Control("no logarithm", power=0),
)
def entropy(bits: int, r: int, *, power: int = 1) -> None:
    """For s ≥ 2, |C| is the sum above, and at least (1/ε)^H(min(1/β, 1/2)) / (2·log(2/ε)). This includes β ≤ 1, where C
    is the whole cube and Lemma 12 is not needed.
    """
    size = Needles.hard_for(bits, 2**r, 2.0**-bits).size
    require(size == sum(math.comb(bits - 1, i) for i in range(r + 1)), f"the size is {size}")
    require(2 * (bits + 1) ** power * size >= entropy_power(bits, r), f"{size} members are too few")


@CLAIM.step(Inequality, control=Control("from |C| = 1 on", least_size=1))
def four_fifths(*, least_size: int = 10) -> Formulas:
    """Naming q + 1 members fails with probability 4/5 if q ≤ |C|/10 and |C| ≥ 10; success 2/3 needs 2|C|/3 − 1."""
    size, q = symbols("size q", positive=True)
    return [
        Given(size >= least_size, q <= size / 10).then(1 - (q + 1) / size >= Rational(4, 5)),
        Given((q + 1) / size >= Rational(2, 3)).then(q >= 2 * size / 3 - 1),
    ]


@CLAIM.step(Inequality, control=Control("k = log(1/ε)", fewer=0))
def powers(*, fewer: int = 1) -> Formulas:
    """2^−k = 2ε, and for ε = 1/s^β, (1/ε)^h = (s/ε)^(βh/(β+1)) and s = (s/ε)^(1/(β+1))."""
    h = Symbol("h", positive=True)
    ratio = s * s**beta
    return [
        Given(epsilon < 1).then(Eq(2 ** -(log2(1 / epsilon) - fewer), 2 * epsilon)),
        Given(s >= 2).then(Eq((s**beta) ** h, ratio ** (beta * h / (beta + 1)))),
        Given(s >= 2).then(Eq(s, ratio ** (1 / (beta + 1)))),
    ]


@CLAIM.step(Inequality, control=Control("for β ≤ 2", up_to=2))
def small_beta(*, up_to: int = 1) -> Formulas:
    """For β ≤ 1 the exponent is at most 1/(β+1), so that Lemma 12's Ω(s) gives the bound."""
    return Given(beta <= up_to).then(Eq(Min(1 / beta, HALF), HALF), 1 / (beta + 1) >= LOWER_BOUND)


@CLAIM.aside(sampled(**SMALL, seed=seeds, examples=(20, 150, 1500)), control=Control("one query more", shortfall=0))
def adversary_(n: int, sparsity: int, epsilon: float, seed: int, *, shortfall: int = 1) -> None:
    """`defeat` finds a member on which a greedy learner that knows C fails, if it has fewer than |C| − 1 queries."""
    defeats_greedy(Needles.hard_for(n, sparsity, epsilon), epsilon, seed, shortfall)
