"""Lemma 10's proof: the invariant, the drift line by line, and the bounds that follow from it."""

from collections.abc import Iterator
from fractions import Fraction

from learner import Source, paper
from learner.paper.views import on_ones
from learner.points import cube, indicator, support
from learner.polynomial import Monomial
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HALF, SHRINK_DENSITY, SHRINK_ROUNDS, d, delta, n
from specs.recording import expectation
from specs.stating.instance import Instance
from specs.stating.ways import exhaustive, readings
from specs.strategies import every_target
from specs.support.stand_ins import Skewed, altered
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Symbol, ceiling, log, symbols
from specs.verdicts import Case, premise, require
from specs.vocabulary import Point, Poly, Truth, every_point, implies

eta, t = symbols("eta t", positive=True)
X, size = symbols("X size", nonnegative=True)
T = Symbol("T", positive=True)  # 2^(d·H(min((⌊log s⌋+1)/d, 1/2))), which is at least 1
L = Symbol("L", positive=True)  # a logarithm of the form ln(m/δ)
FIND_MONOMIAL_DRAWS = ceiling(8 * d * L) * ceiling(T * log(2))

STEPS = Parts()
DENSE_DRAWS = Control(
    "draws of density 0.99", find_monomial=altered(paper.find_monomial, source=lambda s: Skewed(s, p=0.99))
)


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


def tiny_instances(size: int) -> Iterator[Case]:
    """every f of degree at most 2 and every a with X > 0, n ≤ {size}"""
    for case in every_target(size):
        if case["degree"] <= 2:
            yield from ({**case, "ones": support(a)} for a in cube(case["n"]))


@STEPS.figure(exhaustive(tiny_instances, (2, 2, 3)), control=DENSE_DRAWS)
def exact_drift(run: Instance, ones: Monomial, *, find_monomial: Procedure = paper.find_monomial) -> None:
    """Over every outcome of one step, the mean of X falls by a factor of at least 1 − 1/(8d)."""

    def excess(ones: Monomial) -> int:
        """X: the weight of a, less the size of the smallest monomial of f(a∗x)."""
        sizes = [len(term) for term in run.f.monomials if set(term) <= set(ones)]
        require(len(sizes) > 0, f"f(a∗x) has become 0 at a = {ones}")
        return len(ones) - min(sizes)

    def step(source: Source) -> Monomial:
        """On the ones of a alone, with a δ so near their number that Figure 2 takes one step."""
        kept = find_monomial(below, **run.asked("degree", "sparsity", source=source), delta=0.99 * len(ones))
        return tuple(ones[i] for i in kept)

    premise(any(set(term) <= set(ones) for term in run.f.monomials) and excess(ones) > 0)
    below = on_ones(run.box(), indicator(ones, run.n))
    mean = expectation(lambda source: excess(step(source)))
    limit = (1 - Fraction(1, 8 * max(run.degree, 1))) * excess(ones)
    require(mean <= limit, f"X goes from {excess(ones)} to a mean of {float(mean):.4f}, above {float(limit):.4f}")


@STEPS.step(Inequality, control=Control("half the rounds", rounds=SHRINK_ROUNDS / 2))
def enough_rounds(*, rounds: Expr = SHRINK_ROUNDS) -> Formulas:
    """m(1 − 1/(8d))^t ≤ δ for every t ≥ 8d·ln(m/δ)."""
    shrink = 1 - 1 / (8 * d)
    return Given(delta < 1, t >= rounds).then(log(shrink) <= -1 / (8 * d), n * shrink**t <= delta)


@STEPS.aside(Inequality, control=Control("a constant of 5", constant=5))
def order_of_draws(*, constant: int = 20) -> Formulas:
    """With T = 2^(dH) and L = ln(m/δ) ≥ 1/2, ⌈8dL⌉ rounds of ⌈T ln 2⌉ draws are at most 20·T·d·L draws."""
    return Given(T >= 1, L >= HALF).then(constant * T * d * L >= FIND_MONOMIAL_DRAWS)
