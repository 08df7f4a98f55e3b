import math
from fractions import Fraction

from learner import Oracle, Polynomial, paper
from learner.paper import bounds, lemma_05_find_difference
from learner.paper.rounding import ln_above
from learner.points import Bits
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import HALF, TEST_DENSITY, delta, printed_draws, value
from specs.guarantees import ROUNDING, Guarantee, guarantee, in_range, within
from specs.paper import audits
from specs.paper.cases import hardest_pair, pairs
from specs.paper.errata import section_3
from specs.recording import RecordingSource, expectation
from specs.stating.instance import Instance
from specs.stating.scopes import From, between, grid
from specs.stating.ways import bounded, exhaustive, rate, sampled
from specs.strategies import ZERO, deltas, each_polynomial, targets
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered, broken
from specs.symbolic import Expr, Formulas, Given, Inequality, log, symbols
from specs.verdicts import premise, require
from specs.vocabulary import Degree, Poly, Sparsity, Truth, floor_log, if_else, implies

CLAIM = Claim(
    id="lemma-5",
    title="Test finds a difference",
    place="Lemma 5, Figure 1",
    says="Given two boxes of degree at most d with at most s monomials, Test asks each at most q points. It never "
    "reports a difference that is not one, and if they differ it finds where, except with probability δ.",
    latex=[
        r"q = \left\lceil 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)\right)}"
        r" \ln \frac{1}{\delta} \right\rceil"
    ],
    uses=["lemma-4"],
    covers=[lemma_05_find_difference, bounds.difference_density, bounds.difference_draws],
    beside=["The running time."],
    errata=section_3.LEMMA_5,
)

ONE_ZERO_FEWER = broken("⌊log s⌋ for ⌊log s⌋ + 1", paper.find_difference, sparsity=lambda s: max(1, s // 2))
TWICE_THE_DRAWS = broken("twice the draws", paper.find_difference, delta=lambda x: x * x)


@CLAIM.statement(
    guarantee(
        paper.find_difference,
        sampled(pairs(targets(max_degree=7)), delta=deltas, control=TWICE_THE_DRAWS),
        rate(hardest_pair(16, 6, 3), hardest_pair(65, 7, 2), trials=(800, 3000, 50_000), control=ONE_ZERO_FEWER),
        rate(*CORNERS, trials=ONCE),
        too_strong=Control("it never misses", except_with=0),
    ),
    *audits.LEMMA_5,
    control=broken("no difference seen", paper.find_difference, lambda _: None),
)
def success(
    f: Polynomial, g: Polynomial | None, n: int, degree: int, sparsity: int, delta: Chance, result: Bits | None
) -> Guarantee:
    """A point that Test returns is a difference. If there is one, it finds one except with probability δ. It asks
    each box once for each of its draws.
    """
    other = Polynomial() if g is None else g
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=result is None or f(result) != other(result),
        queries=bounds.difference_draws(degree, sparsity, delta),
        requires=within(f, degree, sparsity) and within(other, degree, sparsity),
        likely=result is not None or f == other,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(bounds.difference_draws, sampled(degree=between(0, 200), sparsity=between(1, 10**6), delta=deltas)),
    control=broken("twice as many", bounds.difference_draws, lambda q: 2 * q),
    reference_only=True,
)
def cost(degree: int, sparsity: int, delta: Chance, result: int) -> Guarantee:
    """Test makes at most q draws, but for rounding in the twelfth digit."""
    k = min(sparsity.bit_length(), degree)  # ⌊log s⌋ + 1
    share = min(Fraction(sparsity.bit_length(), max(degree, 1)), Fraction(1, 2))
    chance = (1 - share) ** (degree - k) * share**k  # 2^(−d·H(share))
    q = ln_above(1 / Fraction(delta)) / chance
    return Guarantee(given=in_range(1, degree, sparsity, delta), always=result <= math.ceil(q * ROUNDING))


@CLAIM.step(bounded((4, 4, 5)), control=Control("⌊log s⌋ for ⌊log s⌋ + 1", extra_zeros=0))
def one_draw(f: Poly, g: Poly, d: Degree, s: Sparsity, *, extra_zeros: int = 1) -> Truth:
    """With k = ⌊log s⌋ + 1, one draw finds a difference with probability at least p^(d−k)·(1−p)^k at p = 1 − k/d if
    d > 2k, and otherwise at least 2^−d at p = 1/2.
    """
    k = floor_log(s) + extra_zeros
    p = if_else(d > 2 * k, 1 - k / d, Fraction(1, 2))
    chance = if_else(d > 2 * k, p ** (d - k) * (1 - p) ** k, 1 / 2**d)  # 2^(−d·H(min(k/d, 1/2)))
    return implies((f != g) & f.within(d, s) & g.within(d, s), (f + g).probability(p) >= chance)


@CLAIM.step(Inequality, control=Control("half the draws", share=HALF))
def enough_draws(*, share: Expr | int = 1) -> Formulas:
    """If a draw hits with probability x, then ln(1/δ)/x draws or more all miss with probability at most δ."""
    x, draws = symbols("x draws", positive=True)
    return Given(x < 1, delta < 1, draws >= share * log(1 / delta) / x).then((1 - x) ** draws <= delta)


@CLAIM.step(
    exhaustive(
        grid(n=(1, 2), f=each_polynomial(), delta=[0.5]) + grid(n=From(1), f=each_polynomial(3), delta=[0.95]),
        (3, 4, 4),
    ),
    control=broken(
        "2 draws for ⌈2.77⌉",
        paper.find_difference,
        delta=lambda _: math.exp(-0.49),
        witness={"f": Polynomial([(0, 1)]), "n": 2, "degree": 2, "sparsity": 1, "delta": 0.5},
    ),
    reference_only=True,
)
def exact_rate(run: Instance, *, find_difference: Procedure = paper.find_difference) -> None:
    """Over every outcome of its draws, Test misses with probability at most δ."""
    premise(run.f.sparsity > 0)
    box = run.box()
    missed = expectation(
        lambda source: find_difference(box, **run.asked("degree", "sparsity", "delta", source=source)) is None
    )
    require(missed <= run.delta, f"Test misses f with probability {missed}")


@CLAIM.figure(sampled(targets(max_degree=7), delta=deltas), control=ONE_ZERO_FEWER)
def draws(run: Instance, *, find_difference: Procedure = paper.find_difference) -> None:
    """Test draws at the printed density, and gives up only after q points."""
    box, source = Oracle.of(ZERO, run.n), RecordingSource(run.seed)
    find_difference(box, **run.asked("degree", "sparsity", "delta", source=source))
    p = value(TEST_DENSITY, d=max(run.degree, 1), s=run.sparsity)
    q = printed_draws(run.degree, run.sparsity, run.delta)
    require(all(math.isclose(draw.p, p) for draw in source.draws), f"a draw did not have the density {float(p):.4g}")
    require(box.queries == q, f"Test gave up after {box.queries} draws, not {q}")


@CLAIM.figure(
    exhaustive(grid(degree=From(0), sparsity=(1, 2, 3, 4, 7, 8, 16, 100), delta=(0.5, 0.01)), (10, 24, 32)),
    control=Control("q rounded down", count=altered(bounds.difference_draws, lambda q: q - 1)),
)
def counts(degree: int, sparsity: int, delta: float, *, count: Procedure = bounds.difference_draws) -> None:
    """The code's density and q are those of Figure 1, with q rounded up."""
    ours, printed = count(degree, sparsity, delta), printed_draws(degree, sparsity, delta)
    require(ours == printed, f"Test draws {ours} points where Figure 1 draws {printed}")
    p = value(TEST_DENSITY, d=max(degree, 1), s=sparsity)
    require(math.isclose(bounds.difference_density(degree, sparsity), p), f"the density is not {float(p):.4g}")
