import math

from learner import Polynomial, paper
from learner.paper import bounds, budget, lemma_14_learn_poly
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.randomness import Chance
from specs import symbolic
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.exponents import LOG_RATIO, beta, log_s
from specs.formulas import HIT_LIMIT, SAMPLE_DEGREE, SAMPLE_DELTA, SAMPLE_DRAWS, epsilon, log2, s, value
from specs.guarantees import Guarantee, guarantee, is_part
from specs.paper import audits
from specs.paper.errata import section_5
from specs.paper.lemma_11 import is_part_of
from specs.stating.scopes import From, grid
from specs.stating.ways import bounded, exhaustive, rate, readings
from specs.strategies import ZERO
from specs.support.stand_ins import broken
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Rational, exp, log, oo, symbols
from specs.verdicts import require
from specs.vocabulary import Degree, Point, Poly, Truth, every_point, implies, some_point

CLAIM = Claim(
    id="lemma-14",
    title="LearnPoly: sample, then shrink",
    place="Section 5, Lemma 14 and Figure 3",
    says="With probability at least 15/16, LearnPoly returns a part of an s-sparse f that is within ε of it, "
    "within the count of queries that `sparsepoly budget` prints. It draws uniform points until f + h is 1 at one, "
    "shrinks that point to a monomial by two calls of FindMonomial, and adds that to h. That the count is of the order "
    "Q, at ε = 1/s^β, is asymptotic notation: it stands beside the claim, and is not proved.",
    latex=[
        r"\mathrm{Not\ proved:}\quad Q = \tilde{O}(s/\epsilon) + (s/\epsilon)^{\frac{1}{\beta+1}"
        r" + H_2\left(\min\left(\frac{1}{\beta+1}, \frac{1}{2}\right)\right) + o_s(1)} \log m"
    ],
    uses=["lemma-10", "selection"],
    covers=[lemma_14_learn_poly, bounds.sample_draws, bounds.hit_limit, bounds.sample_degree, bounds.sample_delta],
    beside=["That the proved count of queries is of the order Q.", "The running time."],
    errata=section_5.LEMMA_14,
)

TWO_MONOMIALS = {"f": Polynomial([(0,), (1, 7)]), "epsilon": 0.2, "delta": 1 / 16}


@CLAIM.statement(
    guarantee(learn_poly_once, rate(TWO_MONOMIALS, trials=(8, 100, 2000))),
    control=broken("nothing learned", learn_poly_once, lambda _: ZERO),
    reference_only=True,
)
def one_run(f: Polynomial, n: int, sparsity: int, epsilon: Chance, result: Polynomial) -> Guarantee:
    """Except with probability 1/16, Figure 3 returns a part of f that is within ε of it, with no monomial larger than
    log(s/ε) + 3. It always returns at most s monomials, within the count that `sparsepoly budget` prints.
    """
    is_small = result.degree <= bounds.sample_degree(sparsity, epsilon)
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1,
        always=result.sparsity <= sparsity,
        queries=budget.learn_poly_once_cost(n, sparsity, epsilon).worst,
        requires=f.sparsity <= sparsity,
        likely=is_part(result, f) and is_small and f.distance(result) <= epsilon,
        except_with=1 / 16,
    )


@CLAIM.statement(
    guarantee(paper.learn_poly, rate(TWO_MONOMIALS, trials=(8, 100, 2000), trials_of_theirs=14)),
    *audits.LEMMA_14,
    control=broken("nothing learned", paper.learn_poly, lambda _: ZERO),
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: Chance, delta: Chance, result: Polynomial) -> Guarantee:
    """With selection among such runs, the result is within ε of f except with probability δ. It always has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.learn_poly_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=delta,
    )


EIGHTH = Rational(1, 8)
MARKOV = Rational(5, 128)  # printed as 1/32
nu, draws, ones, size, q = symbols("nu draws ones size q", positive=True)
TAIL = exp(-(4 * s + 1) / 2) / (1 - exp(-Rational(1, 2)))


@CLAIM.step(readings(up_to=(4, 5, 6)), control=Control("a degree below the weight", smaller=1))
def hit(rest: Poly, a: Point, *, smaller: int = 0) -> Truth:
    """Steps 7 to 11: if F(a) = 1, then F(a∗x) is not 0 and its degree is at most the weight of a."""
    below = rest.restricted(a)
    return implies(rest(a), below.nonzero & (below.degree <= a.weight - smaller))


@CLAIM.step(bounded(up_to=(4, 5, 6)), control=Control("any h", any_h=True))
def invariant(f: Poly, h: Poly, a: Point, m: Point, *, any_h: bool = False) -> Truth:
    """Step 13: while h is a part of f, each monomial of (f + h)(a∗x) is one of f that h lacks."""
    is_found = (f + h).restricted(a).has(m)
    return implies(is_found if any_h else is_part_of(h, f) & is_found, f.has(m) & ~h.has(m))


@CLAIM.step(bounded(up_to=(4, 4, 4)), control=Control("one round fewer", short=1))
def complete(f: Poly, h: Poly, *, short: int = 0) -> Truth:
    """A part of f with as many monomials as f is f, so s rounds that each find one end with h = f."""
    return implies(is_part_of(h, f) & (h.sparsity + short >= f.sparsity), h == f)


@CLAIM.step(bounded(up_to=(4, 4, 4)), control=Control("half of that", halved=2))
def large_monomials(rest: Poly, hit: Poly, d: Degree, *, halved: int = 1) -> Truth:
    """A uniform point satisfies one of s monomials larger than d with probability at most s·2^−(d+1)."""

    def satisfies_a_large_one(a: Point) -> Truth:
        return some_point(lambda m: (m.weight > d) & m.below(a) & rest.has(m))

    is_indicator = every_point(lambda a: hit(a) == satisfies_a_large_one(a))
    return implies(is_indicator, hit.probability() * 2 ** (d + halved) <= rest.sparsity)


@CLAIM.step(Inequality, control=Control("2 for the 3", degree=SAMPLE_DEGREE - 1))
def good_hits(*, degree: Expr = SAMPLE_DEGREE) -> Formulas:
    """s·2^−(log(s/ε)+3) = ε/8. So while Pr[F = 1] ≥ ε, a draw is a hit with no large monomial with probability at least
    7ε/8, and a hit has a large monomial with probability at most 1/8.
    """
    large = symbolic.Symbol("large", nonnegative=True)  # the probability of satisfying a large monomial
    return [
        Given(epsilon < 1, size >= degree).then(s * 2**-size <= epsilon / 8),
        Given(ones >= epsilon, large <= epsilon / 8).then(ones - large >= 7 * epsilon / 8, large / ones <= EIGHTH),
    ]


@CLAIM.step(Inequality, control=Control("half the draws", enough=SAMPLE_DRAWS / 2))
def enough_draws(*, enough: Expr = SAMPLE_DRAWS) -> Formulas:
    """(1 − 7ε/8)^t ≤ 1/(128s) from t = (8/(7ε))·ln(128s) on."""
    return Given(epsilon < 1, draws >= enough).then((1 - 7 * epsilon / 8) ** draws <= SAMPLE_DELTA)


@CLAIM.step(Inequality, control=Control("from ν = 2s", start=2 * s))
def chernoff(*, start: Expr = 4 * s) -> Formulas:
    """For ν ≥ 4s and q = (ν−s)/ν, D(q‖1/8) ≥ 2(q − 1/8)² ≥ 1/2."""
    divergence = q * log(q / EIGHTH) + (1 - q) * log((1 - q) / (1 - EIGHTH))
    return [
        Given(nu >= start).then((nu - s) / nu >= Rational(3, 4), (nu - s) / nu < 1),
        Given(q >= Rational(3, 4), q < 1).then(
            divergence >= 2 * (q - EIGHTH) ** 2,
            2 * (q - EIGHTH) ** 2 >= Rational(1, 2),
            tangents=[(EIGHTH, 1 - q), (Rational(3, 4), q)],
        ),
    ]


@CLAIM.step(Identity, control=Control("from ν = 4s", first=4 * s))
def tail_sum(*, first: Expr = 4 * s + 1) -> Formulas:
    """The sum of e^(−ν/2) from ν = 4s + 1 on is e^(−(4s+1)/2)/(1 − e^(−1/2))."""
    k = symbolic.Symbol("k", nonnegative=True, integer=True)
    return Eq(exp(-first / 2) * symbolic.Sum(exp(-Rational(1, 2)) ** k, (k, 0, oo)), TAIL)


@CLAIM.step(Inequality, control=Control("at most 1/5", at_most=Rational(1, 5)))
def early_hits(*, at_most: Expr | int = 1) -> Formulas:
    """That sum is at most 1, which gives E[N₁] ≤ 4s + 1."""
    return Given().then(exp(-(4 * s + 1) / 2) <= exp(-Rational(5, 2)), at_most >= TAIL)


@CLAIM.step(Inequality, control=Control("the printed 1/32", allowed=Rational(1, 32)))
def markov(*, allowed: Expr = MARKOV) -> Formulas:
    """With the loop's count rounded up, E[N₂] ≤ (8s/7)·ln(128s) + s, and then E[N]/v ≤ 5/128."""
    late_hits, logarithm = symbols("late_hits logarithm", positive=True)
    return [
        Given(epsilon < 1).then(epsilon * s * symbolic.ceiling(SAMPLE_DRAWS) <= 8 * s / 7 * log(128 * s) + s),
        Given().then(log(128 * s) >= Rational(485, 100)),
        Given(logarithm >= Rational(485, 100), late_hits <= 8 * s / 7 * logarithm + s).then(
            (late_hits + 4 * s + 1) / (64 * s * logarithm) <= allowed
        ),
        Eq(HIT_LIMIT, 64 * s * log(128 * s)),
    ]


@CLAIM.step(Inequality, control=Control("1/(64s) for each", each=2 * SAMPLE_DELTA))
def sixteenth(*, each: Expr = SAMPLE_DELTA) -> Formulas:
    """s events of probability 1/(128s) make 1/128 for A₁ and 1/64 for A₂ and A₃. With 5/128 for A₄ that is 1/16."""
    return Given().then(
        s * each <= Rational(1, 128), 2 * s * each <= Rational(1, 64), 3 * s * each + MARKOV <= Rational(1, 16)
    )


@CLAIM.step(Inequality, control=Control("without the 2", constant=1))
def step_7(*, constant: int = 2) -> Formulas:
    """Step 7 asks at most 2(s/ε)·ln(128s) points."""
    return Given(epsilon < 1).then(
        log(128 * s) >= 4, s * symbolic.ceiling(SAMPLE_DRAWS) <= constant * s / epsilon * log(128 * s)
    )


@CLAIM.step(Identity, control=Control("s² calls", calls=s**2))
def steps_9_and_11(*, calls: Expr = HIT_LIMIT + s) -> Formulas:
    """For fixed β, as s grows: d/log(s/ε) tends to 1, the argument of H to 1/(β+1), and the v + s calls with their
    rounds are (s/ε)^(1/(β+1) + o(1)) for each unit of log m.
    """
    degree = LOG_RATIO + 3
    # FindMonomial has about d·ln(128s) rounds for each unit of log m.
    outside_the_entropy = (calls / s * log(128 * s)).subs(s, 2**log_s) * degree
    return [
        Eq(Limit(degree / LOG_RATIO, log_s, oo), 1),
        *(Eq(Limit((log_s + extra) / degree, log_s, oo), 1 / (beta + 1)) for extra in (0, 1, 3)),
        Eq(Limit((log_s + log2(outside_the_entropy)) / LOG_RATIO, log_s, oo), 1 / (beta + 1)),
    ]


@CLAIM.figure(
    exhaustive(grid(sparsity=From(1), epsilon=(0.9, 1 / 2, 0.3, 1 / 4, 2**-10)), (8, 32, 200)),
    control=broken("half the draws", bounds.sample_draws, lambda draws: draws // 2),
)
def counts(sparsity: int, epsilon: float, *, sample_draws: Procedure = bounds.sample_draws) -> None:
    """The code's draws, v, degree and δ are those of Figure 3, with the counts rounded up."""
    for name, ours, formula, rounded in (
        ("the number of draws", sample_draws(sparsity, epsilon), SAMPLE_DRAWS, math.ceil),
        ("v", bounds.hit_limit(sparsity), HIT_LIMIT, math.ceil),
        ("the degree", bounds.sample_degree(sparsity, epsilon), SAMPLE_DEGREE, math.floor),
        ("1/δ", 1 / bounds.sample_delta(sparsity), 1 / SAMPLE_DELTA, math.floor),
    ):
        printed = rounded(value(formula, s=sparsity, epsilon=epsilon))
        require(ours == printed, f"{name} is {ours}, and Figure 3 has {printed}")
