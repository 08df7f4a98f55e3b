"""Lemma 10's proof: the invariant, the drift line by line, and the bounds that follow from it."""

from specs.checks import Control
from specs.claim import Parts
from specs.formulas import HALF, SHRINK_DENSITY, SHRINK_ROUNDS, d, delta, n
from specs.stating.ways import readings
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Symbol, ceiling, log, symbols
from specs.vocabulary import Point, Poly, Truth, every_point, implies

eta, t = symbols("eta t", positive=True)
X, size = symbols("X size", nonnegative=True)
T = Symbol("T", positive=True)  # 2^(d·H(min((⌊log s⌋+1)/d, 1/2))), which is at least 1
L = Symbol("L", positive=True)  # a logarithm of the form ln(m/δ)
FIND_MONOMIAL_DRAWS = ceiling(8 * d * L) * ceiling(T * log(2))

STEPS = Parts()


@STEPS.step(readings((4, 5, 6)), control=Control("each that is not one", is_monomial=False))
def invariant(f: Poly, a: Point, m: Point, *, is_monomial: bool = True) -> Truth:
    """The loop invariant: each monomial of f(a∗x) is a monomial of f."""
    return implies(f.restricted(a).has(m) == int(is_monomial), f.has(m))


@STEPS.step(readings((4, 5, 6)), control=Control("already at X = 1", excess=1))
def end(f: Poly, a: Point, *, excess: int = 0) -> Truth:
    """Once f(a∗x) is not 0 and has no monomial smaller than a, so that X = 0, a is a monomial of f."""
    g = f.restricted(a)
    nothing_smaller = every_point(lambda m: implies(g.has(m), m.weight >= a.weight - excess))
    return implies(g.nonzero & nothing_smaller, f.has(a))


@STEPS.step(Inequality, control=Control("density 2^(−2/d)", density=SHRINK_DENSITY**2))
def survival(*, density: Expr = SHRINK_DENSITY) -> Formulas:
    """At density 2^(−1/d), a monomial of size at most d survives with probability at least 1/2."""
    return Given(size <= d).then(density**size >= HALF)


@STEPS.step(Inequality, control=Control("a drift of 1/(7d)", rate=1 / (7 * d)))
def drift_lines(*, rate: Expr = 1 / (8 * d)) -> Formulas:
    """2^(−1/d) ≤ 1 − 1/(2d), so for η′ ≥ 1/2 each line of the drift follows from the one before, down to (1 −
    1/(8d))·X.
    """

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


@STEPS.step(Inequality, control=Control("half the rounds", rounds=SHRINK_ROUNDS / 2))
def enough_rounds(*, rounds: Expr = SHRINK_ROUNDS) -> Formulas:
    """m(1 − 1/(8d))^t ≤ δ for every t ≥ 8d·ln(m/δ)."""
    shrink = 1 - 1 / (8 * d)
    return Given(delta < 1, t >= rounds).then(log(shrink) <= -1 / (8 * d), n * shrink**t <= delta)


@STEPS.aside(Inequality, control=Control("a constant of 5", constant=5))
def order_of_draws(*, constant: int = 20) -> Formulas:
    """With T = 2^(dH) and L = ln(m/δ) ≥ 1/2, ⌈8dL⌉ rounds of ⌈T ln 2⌉ draws are at most 20·T·d·L draws."""
    return Given(T >= 1, L >= HALF).then(constant * T * d * L >= FIND_MONOMIAL_DRAWS)
