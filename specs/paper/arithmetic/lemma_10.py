"""The drift in Lemma 10's proof, line by line, and the bounds that follow from it."""

from sympy import Eq, Expr, Symbol, ceiling, log, symbols

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import HALF, SHRINK_DENSITY, SHRINK_ROUNDS, d, delta, n
from specs.symbolic import Formulas, Given, Inequality

eta, t = symbols("eta t", positive=True)
X, size = symbols("X size", nonnegative=True)
T = Symbol("T", positive=True)  # 2^(d·H(min((⌊log s⌋+1)/d, 1/2))), which is at least 1
L = Symbol("L", positive=True)  # a logarithm of the form ln(m/δ)
FIND_MONOMIAL_DRAWS = ceiling(8 * d * L) * ceiling(T * log(2))


def a_monomial_survives(*, density: Expr = SHRINK_DENSITY) -> Formulas:
    return Given(size <= d).then(density**size >= HALF)


def excess_drifts_down(*, rate: Expr = 1 / (8 * d)) -> Formulas:
    def after_a_round(kept: Expr) -> Expr:
        return eta / 2 * kept * X + (1 - eta / 2) * X

    chord = 1 - 1 / (2 * d)
    kept = Symbol("kept", positive=True)
    return [
        Given(eta >= HALF, eta <= 1, kept <= chord).then(
            after_a_round(kept) <= after_a_round(chord),
            Eq(after_a_round(chord), (1 - eta / (4 * d)) * X),
            (1 - eta / (4 * d)) * X <= (1 - rate) * X,
        ),
        Given().then(chord >= SHRINK_DENSITY, tangents=[(1, chord), (HALF, chord)]),
    ]


def rounds_are_enough(*, rounds: Expr = SHRINK_ROUNDS) -> Formulas:
    shrink = 1 - 1 / (8 * d)
    return Given(delta < 1, t >= rounds).then(log(shrink) <= -1 / (8 * d), n * shrink**t <= delta)


def draws_are_few(*, constant: int = 20) -> Formulas:
    return Given(T >= 1, L >= HALF).then(constant * T * d * L >= FIND_MONOMIAL_DRAWS)


PARTS = [
    Part(
        "survival",
        "At density 2^(−1/d), a monomial of size at most d survives with probability at least 1/2.",
        [Inequality(a_monomial_survives, control=Control("density 2^(−2/d)", density=SHRINK_DENSITY**2))],
    ),
    Part(
        "drift-lines",
        "2^(−1/d) ≤ 1 − 1/(2d), so for η′ ≥ 1/2 each line of the drift follows from the one before, "
        "down to (1 − 1/(8d))·X.",
        [Inequality(excess_drifts_down, control=Control("a drift of 1/(7d)", rate=1 / (7 * d)))],
    ),
    Part(
        "enough-rounds",
        "m(1 − 1/(8d))^t ≤ δ for every t ≥ 8d·ln(m/δ).",
        [Inequality(rounds_are_enough, control=Control("half the rounds", rounds=SHRINK_ROUNDS / 2))],
    ),
    Part(
        "order-of-draws",
        "With T = 2^(dH) and L = ln(m/δ) ≥ 1/2, ⌈8dL⌉ rounds of ⌈T ln 2⌉ draws are at most 20·T·d·L draws.",
        [Inequality(draws_are_few, control=Control("a constant of 5", constant=5))],
    ),
]
ERRATA: list[Erratum] = []
