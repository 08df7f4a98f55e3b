import math
from fractions import Fraction

from learner import Oracle, Polynomial, paper
from learner.paper import bounds, budget, lemma_10_find_monomial
from learner.paper.budget import Cost
from learner.paper.rounding import ln_above
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import HALF, SHRINK_DENSITY, SHRINK_ROUNDS, d, delta, n, printed_draws, value
from specs.guarantees import Guarantee, guarantee, in_range, within
from specs.guarantees.words import part_below
from specs.paper import audits
from specs.paper.cases import SIZES
from specs.paper.errata import section_3
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.ways import rate, readings, sampled
from specs.strategies import ZERO, deltas, targets
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import Skewed, broken
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Symbol, ceiling, log, symbols
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, every_point, implies

CLAIM = Claim(
    id="lemma-10",
    title="FindMonomial finds a monomial",
    place="Lemma 10, Figure 2",
    says="For f ≠ 0 of degree at most d with at most s monomials, FindMonomial runs Test t times at δ = 1/2, which "
    "takes Q queries. What it returns always holds a monomial of f, and is one except with probability δ.",
    latex=[
        r"Q = O\left(2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)\right)}"
        r"\, d \log \frac{m}{\delta}\right), \qquad t = \left\lceil 8 d \ln \frac{m}{\delta} \right\rceil"
    ],
    uses=["lemma-5"],
    covers=[lemma_10_find_monomial, bounds.monomial_rounds, bounds.monomial_density],
    beside=["The running time."],
    errata=section_3.LEMMA_10,
)

DENSE_DRAWS = broken("draws of density 0.99", paper.find_monomial, source=lambda s: Skewed(s, p=0.99))
LOSES_A_VARIABLE = broken("a variable lost", paper.find_monomial, lambda term: term[1:])
ONE_VARIABLE_SHARED = {"f": Polynomial([(0, 64), (1, 64)]), "n": 65, "delta": 0.05}
# Shrinking with p = 1/2 nearly always fails on the first, and half the rounds fail one time in five on the second.
HIGH_DEGREE = {"f": Polynomial([range(8)]), "n": 200, "delta": 0.01}
MANY_TO_CLEAR = {"f": Polynomial([(0, 1)]), "n": 999, "sparsity": 2, "delta": 0.01}


@CLAIM.statement(
    guarantee(
        paper.find_monomial,
        sampled(targets(3, 4), delta=deltas, examples=(20, 150, 1500), control=LOSES_A_VARIABLE),
        rate(ONE_VARIABLE_SHARED, trials=(50, 400, 10_000), control=DENSE_DRAWS),
        rate(*CORNERS, trials=ONCE),
        rate(HIGH_DEGREE, trials=(5, 20, 200), trials_of_theirs=15, control=LOSES_A_VARIABLE),
        rate(MANY_TO_CLEAR, trials=(5, 20, 2000), trials_of_theirs=300, control=LOSES_A_VARIABLE),
    ),
    *audits.LEMMA_10,
    control=broken("x0 for the constant", paper.find_monomial, lambda term: term or (0,)),
)
def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: Chance, result: Monomial) -> Guarantee:
    """For f ≠ 0 the result always holds a monomial of f, and is one except with probability δ. It takes no more
    queries than one Test in each round.
    """
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=f.sparsity == 0 or part_below(f, result).sparsity > 0,
        queries=budget.monomial_cost(n, degree, sparsity, delta).worst,
        requires=f.sparsity > 0 and within(f, degree, sparsity),
        likely=result in f.monomials,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(budget.monomial_cost, SIZES),
    control=broken("three times as many", budget.monomial_cost, lambda cost: cost._replace(worst=3 * cost.worst)),
    reference_only=True,
)
def cost(n: int, degree: int, sparsity: int, delta: Chance, result: Cost) -> Guarantee:
    """That count is O(t) runs of Test at a constant δ: at most 2t runs, at a δ of 1/8 or more."""
    t = math.ceil(8 * max(degree, 1) * ln_above(n / Fraction(delta)))
    test = bounds.difference_draws(degree, sparsity, bounds.MONOMIAL_TEST_DELTA)
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=bounds.MONOMIAL_TEST_DELTA >= 1 / 8 and result.worst <= 2 * t * test,
    )


@CLAIM.step(readings((4, 5, 6)), control=Control("each that is not one", is_monomial=False))
def invariant(f: Poly, a: Point, m: Point, *, is_monomial: bool = True) -> Truth:
    """The loop invariant: each monomial of f(a∗x) is a monomial of f."""
    return implies(f.restricted(a).has(m) == int(is_monomial), f.has(m))


@CLAIM.step(readings((4, 5, 6)), control=Control("already at X = 1", excess=1))
def end(f: Poly, a: Point, *, excess: int = 0) -> Truth:
    """Once f(a∗x) is not 0 and has no monomial smaller than a, so that X = 0, a is a monomial of f."""
    g = f.restricted(a)
    nothing_smaller = every_point(lambda m: implies(g.has(m), m.weight >= a.weight - excess))
    return implies(g.nonzero & nothing_smaller, f.has(a))


eta, t = symbols("eta t", positive=True)
X, size = symbols("X size", nonnegative=True)


@CLAIM.step(Inequality, control=Control("density 2^(−2/d)", density=SHRINK_DENSITY**2))
def survival(*, density: Expr = SHRINK_DENSITY) -> Formulas:
    """At density 2^(−1/d), a monomial of size at most d survives with probability at least 1/2."""
    return Given(size <= d).then(density**size >= HALF)


@CLAIM.step(Inequality, control=Control("a drift of 1/(7d)", rate=1 / (7 * d)))
def drift_lines(*, rate: Expr = 1 / (8 * d)) -> Formulas:
    """As 2^(−1/d) ≤ 1 − 1/(2d), for η′ ≥ 1/2 each line of the drift follows from the last, to (1 − 1/(8d))·X."""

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


@CLAIM.step(Inequality, control=Control("half the rounds", rounds=SHRINK_ROUNDS / 2))
def enough_rounds(*, rounds: Expr = SHRINK_ROUNDS) -> Formulas:
    """m(1 − 1/(8d))^t ≤ δ for every t ≥ 8d·ln(m/δ)."""
    shrink = 1 - 1 / (8 * d)
    return Given(delta < 1, t >= rounds).then(log(shrink) <= -1 / (8 * d), n * shrink**t <= delta)


@CLAIM.figure(
    sampled(targets(3, 4), delta=deltas, examples=(20, 150, 1500)),
    control=broken("1.9 times the δ", paper.find_monomial, delta=lambda x: 1.9 * x),
)
def steps(run: Instance, *, find_monomial: Procedure = paper.find_monomial) -> None:
    """The code takes t steps, each with one b of density 2^(−1/d) and one Test at δ = 1/2."""
    box, source = Oracle.of(ZERO, run.n), RecordingSource(run.seed)  # on 0, every Test runs to its end
    find_monomial(box, **run.asked("degree", "sparsity", "delta", source=source))
    p, rounds = (
        value(each, n=run.n, d=max(run.degree, 1), delta=run.delta) for each in (SHRINK_DENSITY, SHRINK_ROUNDS)
    )
    t, q = math.ceil(rounds), printed_draws(run.degree, run.sparsity, 1 / 2)
    densities = [draw.p for draw in source.draws if draw.bits.ndim == 1]  # Test's points come in batches
    require(len(densities) == t, f"it took {len(densities)} steps, not {t}")
    require(all(math.isclose(each, p) for each in densities), "b was not drawn with density 2^(−1/d)")
    require(box.queries == t * q, f"its calls of Test asked {box.queries} points, not {t}·{q}")


T = Symbol("T", positive=True)  # 2^(d·H(min((⌊log s⌋+1)/d, 1/2))), which is at least 1
L = Symbol("L", positive=True)  # a logarithm of the form ln(m/δ)
FIND_MONOMIAL_DRAWS = ceiling(8 * d * L) * ceiling(T * log(2))


@CLAIM.aside(Inequality, control=Control("a constant of 5", constant=5))
def order_of_draws(*, constant: int = 20) -> Formulas:
    """With T = 2^(dH) and L = ln(m/δ) ≥ 1/2, ⌈8dL⌉ rounds of ⌈T ln 2⌉ draws are at most 20·T·d·L draws."""
    return Given(T >= 1, L >= HALF).then(constant * T * d * L >= FIND_MONOMIAL_DRAWS)
