"""Each count and inequality in the proof of Lemma 14, for all values of its parameters."""

from sympy import Eq, Expr, Limit, Rational, Sum, Symbol, ceiling, exp, log, oo, symbols

from specs.checks import Control
from specs.claim import Part
from specs.exponents import beta
from specs.formulas import epsilon, log2, s
from specs.paper.lemma_14.formulas import HIT_LIMIT, SAMPLE_DEGREE, SAMPLE_DELTA, SAMPLE_DRAWS
from specs.symbolic import Formulas, Given, Identity, Inequality

EIGHTH = Rational(1, 8)
MARKOV = Rational(5, 128)  # printed as 1/32
nu, draws, ones, size, q = symbols("nu draws ones size q", positive=True)
TAIL = exp(-(4 * s + 1) / 2) / (1 - exp(-Rational(1, 2)))


def most_hits_are_good(*, degree: Expr = SAMPLE_DEGREE) -> Formulas:
    large = Symbol("large", nonnegative=True)  # the probability of satisfying a large monomial
    return [
        Given(epsilon < 1, size >= degree).then(s * 2**-size <= epsilon / 8),
        Given(ones >= epsilon, large <= epsilon / 8).then(ones - large >= 7 * epsilon / 8, large / ones <= EIGHTH),
    ]


def a_good_hit_comes(*, enough: Expr = SAMPLE_DRAWS) -> Formulas:
    return Given(epsilon < 1, draws >= enough).then((1 - 7 * epsilon / 8) ** draws <= SAMPLE_DELTA)


def chernoff_exponent(*, start: Expr = 4 * s) -> Formulas:
    divergence = q * log(q / EIGHTH) + (1 - q) * log((1 - q) / (1 - EIGHTH))
    return [
        Given(nu >= start).then((nu - s) / nu >= Rational(3, 4), (nu - s) / nu < 1),
        Given(q >= Rational(3, 4), q < 1).then(
            divergence >= 2 * (q - EIGHTH) ** 2,
            2 * (q - EIGHTH) ** 2 >= Rational(1, 2),
            tangents=[(EIGHTH, 1 - q), (Rational(3, 4), q)],
        ),
    ]


def tail_is_geometric(*, first: Expr = 4 * s + 1) -> Formulas:
    k = Symbol("k", nonnegative=True, integer=True)
    return Eq(exp(-first / 2) * Sum(exp(-Rational(1, 2)) ** k, (k, 0, oo)), TAIL)


def tail_is_small(*, at_most: Expr = 1) -> Formulas:
    return Given().then(exp(-(4 * s + 1) / 2) <= exp(-Rational(5, 2)), at_most >= TAIL)


def limit_is_seldom_reached(*, allowed: Expr = MARKOV) -> Formulas:
    """`rounded` is the loop's count: below SAMPLE_DRAWS + 1, so that ε·rounded < (8/7)·ln(128s) + 1."""
    late_hits, logarithm = symbols("late_hits logarithm", positive=True)
    return [
        Given(epsilon < 1).then(epsilon * s * ceiling(SAMPLE_DRAWS) <= 8 * s / 7 * log(128 * s) + s),
        Given().then(log(128 * s) >= Rational(485, 100)),
        Given(logarithm >= Rational(485, 100), late_hits <= 8 * s / 7 * logarithm + s).then(
            (late_hits + 4 * s + 1) / HIT_LIMIT.subs(log(128 * s), logarithm) <= allowed
        ),
    ]


def failures_add_up(*, each: Expr = SAMPLE_DELTA) -> Formulas:
    return Given().then(
        s * each <= Rational(1, 128), 2 * s * each <= Rational(1, 64), 3 * s * each + MARKOV <= Rational(1, 16)
    )


def exponents_converge(*, calls: Expr = HIT_LIMIT + s) -> Formulas:
    bits = Symbol("bits", positive=True)  # log s
    whole = (beta + 1) * bits  # log(s/ε)
    degree = whole + 3
    # FindMonomial has about d·ln(128s) rounds for each unit of log m.
    outside_the_entropy = (calls / s * log(128 * s)).simplify().subs(s, 2**bits) * degree
    return [
        Eq(Limit(degree / whole, bits, oo), 1),
        *(Eq(Limit((bits + extra) / degree, bits, oo), 1 / (beta + 1)) for extra in (0, 1, 3)),
        Eq(Limit((bits + log2(outside_the_entropy)) / whole, bits, oo), 1 / (beta + 1)),
    ]


def sampling_is_nearly_linear(*, constant: int = 2) -> Formulas:
    return Given(epsilon < 1).then(
        log(128 * s) >= 4, s * ceiling(SAMPLE_DRAWS) <= constant * s / epsilon * log(128 * s)
    )


PARTS = [
    Part(
        "good-hits",
        "s·2^−(log(s/ε)+3) = ε/8. So while Pr[F = 1] ≥ ε, a draw is a hit with no large monomial with probability "
        "at least 7ε/8, and a hit has a large monomial with probability at most 1/8.",
        [Inequality(most_hits_are_good, control=Control("2 for the 3", degree=SAMPLE_DEGREE - 1))],
    ),
    Part(
        "enough-draws",
        "(1 − 7ε/8)^t ≤ 1/(128s) from t = (8/(7ε))·ln(128s) on.",
        [Inequality(a_good_hit_comes, control=Control("half the draws", enough=SAMPLE_DRAWS / 2))],
    ),
    Part(
        "chernoff",
        "For ν ≥ 4s and q = (ν−s)/ν, D(q‖1/8) ≥ 2(q − 1/8)² ≥ 1/2.",
        [Inequality(chernoff_exponent, control=Control("from ν = 2s", start=2 * s))],
    ),
    Part(
        "tail-sum",
        "The sum of e^(−ν/2) from ν = 4s + 1 on is e^(−(4s+1)/2)/(1 − e^(−1/2)).",
        [Identity(tail_is_geometric, control=Control("from ν = 4s", first=4 * s))],
    ),
    Part(
        "early-hits",
        "That sum is at most 1, which gives E[N₁] ≤ 4s + 1.",
        [Inequality(tail_is_small, control=Control("at most 1/5", at_most=Rational(1, 5)))],
    ),
    Part(
        "markov",
        "With the loop's count rounded up, E[N₂] ≤ (8s/7)·ln(128s) + s, and then E[N]/v ≤ 5/128.",
        [Inequality(limit_is_seldom_reached, control=Control("the printed 1/32", allowed=Rational(1, 32)))],
    ),
    Part(
        "sixteenth",
        "s events of probability 1/(128s) make 1/128 for A₁ and 1/64 for A₂ and A₃. With 5/128 for A₄ that is 1/16.",
        [Inequality(failures_add_up, control=Control("1/(64s) for each", each=2 * SAMPLE_DELTA))],
    ),
    Part(
        "step-7",
        "Step 7 asks at most 2(s/ε)·ln(128s) points.",
        [Inequality(sampling_is_nearly_linear, control=Control("without the 2", constant=1))],
    ),
    Part(
        "steps-9-and-11",
        "For fixed β, as s grows: d/log(s/ε) tends to 1, the argument of H to 1/(β+1), and the v + s calls with "
        "their rounds are (s/ε)^(1/(β+1) + o(1)) for each unit of log m.",
        [Identity(exponents_converge, control=Control("s² calls", calls=s**2))],
    ),
]
