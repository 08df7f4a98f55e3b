import math
from fractions import Fraction
from functools import partial
from itertools import combinations

from learner import Oracle, Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds, lemma_06_reduce_degree
from learner.paper.monomials import up_to
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import PROJECTED_DEGREE, PROJECTIONS, SMALL_DEGREE, epsilon, log2, p, s, value
from specs.guarantees import Guarantee, contract, guarantee, within
from specs.guarantees.interfaces import Asked, exact_learner, learner_of_parts
from specs.paper import audits
from specs.paper.errata import section_3
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import From, among, between, grid
from specs.stating.ways import exhaustive, for_others, rate, readings, sampled
from specs.strategies import targets, with_more
from specs.support.stand_ins import Skewed, altered, broken, interpolate
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Max, Rational, Symbol, exp, log, symbols
from specs.verdicts import require
from specs.vocabulary import Degree, Point, Poly, Sparsity, Truth, implies

CLAIM = Claim(
    id="lemma-6",
    title="From any degree to a low one",
    place="Lemma 6",
    says="An exact proper learner for degree D that makes Q queries gives a proper learner for any degree, which "
    "makes q queries and is within ε of f except with probability δ. It learns w random zero projections of f, "
    "and collects their monomials of size at most log(s/ε).",
    latex=[
        r"q = O\left(w\, Q(D, 1/(16w)) \log(1/\delta)\right)",
        r"w = \left(\frac{s}{\epsilon}\right)^{\log(1/p)} \ln(16s)",
        r"D = \log\frac{s}{\epsilon} + \frac{\log s + \log\log s + 6}{\log(1/p)}",
    ],
    uses=["majority"],
    covers=[lemma_06_reduce_degree, bounds.projection_count, bounds.projection_degree, bounds.small_degree],
    beside=["The running time."],
    errata=section_3.LEMMA_6,
)

THIN_PROJECTIONS = broken("projections of density 1/8", paper.reduce_degree, source=lambda s: Skewed(s, p=1 / 8))
# A stand-in that is always right, and never makes so many queries.
STAND_IN = {"inner": interpolate, "most": 10**6}
SMALL_AND_LARGE = {"f": Polynomial([(), (0, 1), (2, 3), range(5)]), "epsilon": 0.2, "p": 0.75, "delta": 0.2}
# Each of these monomials is as large as a small one can be, so half the projections miss one in half the runs.
JUST_SMALL = {"f": Polynomial([*combinations(range(8), 4)][:64:4]), "epsilon": 0.99, "p": 0.5, "delta": 3 / 16}


@CLAIM.statement(
    guarantee(
        paper.reduce_degree,
        rate(SMALL_AND_LARGE, trials=(60, 500, 10_000)),
        for_others(rate(JUST_SMALL, trials=(200, 200, 1000))),
        using=STAND_IN,
    ),
    *audits.LEMMA_6,
    control=THIN_PROJECTIONS,
)
def success(
    f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, p: float, result: Polynomial, *, most: int
) -> Guarantee:
    """Given any exact learner for degree D, the result is the small monomials of f, and within ε of f, except with
    probability δ. It always has at most s monomials, and costs w calls of that learner in each run of the majority.
    Here w and D are the code's, which the checks beside this one compare with the printed ones.
    """
    small = up_to(f, bounds.small_degree(sparsity, epsilon))
    return Guarantee(
        given=is_goal(n, sparsity, epsilon, p) and 0 < delta < 1 and most >= 0,
        calls={"inner": partial(exact_learner, asked=asked(n, sparsity, epsilon, p), most=most)},
        always=result.sparsity <= sparsity,
        queries=bounds.majority_runs(delta) * (bounds.projection_count(sparsity, epsilon, p) * most),
        requires=f.sparsity <= sparsity,
        likely=result == small and f.distance(result) <= epsilon,
        except_with=delta,
    )


def is_goal(n: int, sparsity: int, epsilon: float, p: float) -> bool:
    return n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < p < 1


def asked(n: int, sparsity: int, epsilon: float, p: float) -> Asked:
    """Of the inner learner: D, s and 1/16w."""
    share = bounds.projection_delta(bounds.projection_count(sparsity, epsilon, p))
    return n, bounds.projection_degree(sparsity, epsilon, p), sparsity, share


size, w = symbols("size w", positive=True)
SIXTEENTH = Rational(1, 16)


@CLAIM.step(readings((4, 5, 6)), control=Control("those that it touches too", touched_too=True))
def projection(f: Poly, a: Point, m: Point, *, touched_too: bool = False) -> Truth:
    """A zero projection keeps exactly the monomials that it does not touch."""
    return f.restricted(a).has(m) == (f.has(m) if touched_too else f.has(m) & m.below(a))


@CLAIM.step(
    readings(), control=Control("half the bound", {"n": 1, "f": Polynomial([(0,)]), "s": 1, "size": 0}, halvings=2)
)
def closeness(f: Poly, s: Sparsity, size: Degree, *, halvings: int = 1) -> Truth:
    """Leaving out the monomials larger than L changes f with probability at most s/2^(L+1)."""
    return implies(f.sparsity <= s, (f + f.up_to(size)).probability() <= s / 2 ** (size + halvings))


@CLAIM.step(Inequality, control=Control("one size less", cut=SMALL_DEGREE - 1))
def tail_sum(*, cut: Expr = SMALL_DEGREE) -> Formulas:
    """s monomials of size log(s/ε) or more are together 1 with probability at most s·2^−log(s/ε) = ε."""
    return Given(epsilon <= 1, size >= cut).then(s * 2**-size <= epsilon)


@CLAIM.step(Inequality, control=Control("5 for the 6 in D", degree=PROJECTED_DEGREE - 1 / log2(1 / p)))
def first_sixteenth(*, degree: Expr = PROJECTED_DEGREE) -> Formulas:
    """w·s·p^D = ln(16s)/(64 log s) ≤ 1/16, with w and D not rounded. At s = 1, log log s is read as 0."""
    union_bound = PROJECTIONS * s * p**degree
    log_s = Max(log2(s), 1)
    return [
        Given(p < 1, epsilon <= 1).then(Eq(union_bound, log(16 * s) / (64 * log_s))),
        Given().then(log(16 * s) / (64 * log_s) <= SIXTEENTH),
    ]


@CLAIM.step(Inequality, control=Control("half of w", projections=PROJECTIONS / 2))
def second_sixteenth(*, projections: Expr = PROJECTIONS) -> Formulas:
    """x = p^log(s/ε) equals (ε/s)^log(1/p), so xw = ln(16s); and from that w on, s(1−x)^w ≤ s·e^(−xw) ≤ 1/16."""
    survives = (epsilon / s) ** log2(1 / p)
    x = Symbol("x", positive=True)
    return [
        Given(p < 1, epsilon < 1).then(Eq(p**SMALL_DEGREE, survives), Eq(survives * projections, log(16 * s))),
        Given(x < 1, x * w >= log(16 * s)).then(s * (1 - x) ** w <= s * exp(-x * w), s * exp(-x * w) <= SIXTEENTH),
    ]


@CLAIM.step(Inequality, control=Control("each run fails with 1/16", inner_delta=SIXTEENTH))
def thirteen_sixteenths(*, inner_delta: Expr = 1 / (16 * w)) -> Formulas:
    """Two events of probability 1/16 and w runs that fail with 1/(16w) each leave 13/16 > 2/3."""
    success = 1 - 2 * SIXTEENTH - w * inner_delta
    return Given().then(success >= Rational(13, 16), success > Rational(2, 3))


RUNS = with_more(targets(6, 4, n=between(1, 6)), epsilon=among(0.5, 0.25, 0.1), p=among(0.75, 0.9))
GOALS = grid(sparsity=From(1), epsilon=(0.9, 0.5, 0.1, 2**-10), p=(0.3, 0.55, 0.75, 0.9, 0.96))


@CLAIM.step(
    sampled(RUNS, examples=(15, 100, 1000)),
    control=broken("room for s + 1", paper.reduce_degree, sparsity=lambda s: s + 1),
)
def proper(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """With a right stand-in for the inner learner each monomial returned is one of f. With any, there are at most s."""
    asked = run.asked("sparsity", "epsilon") | {"delta": 0.1, "p": p}
    h = reduce_degree(run.box(), interpolate, **asked)
    require(h.monomials <= run.f.monomials, f"{h} has a monomial that f has not")
    wrong = Polynomial([(), *((i,) for i in range(run.sparsity))])
    h = reduce_degree(Oracle.of(run.f, run.n + run.sparsity), lambda *_, **__: wrong, **asked)
    require(h.sparsity <= run.sparsity, f"after a wrong inner learner it returned {h}")


def projections(sparsity: int, epsilon: float, p: float) -> int:
    return math.ceil(value(PROJECTIONS, s=sparsity, epsilon=epsilon, p=p))


def least_degree(sparsity: int, epsilon: float, p: float) -> int:
    """The least D, from the printed one up, that rules out large monomials once w is rounded up."""
    least = math.floor(value(PROJECTED_DEGREE, s=sparsity, epsilon=epsilon, p=p))
    w = projections(sparsity, epsilon, p)
    while w * sparsity * Fraction(p) ** (least + 1) >= Fraction(1, 16):
        least += 1
    return least


@CLAIM.figure(
    exhaustive(GOALS, (5, 32, 200)),
    control=Control("D one lower", degree=altered(bounds.projection_degree, lambda d: d - 1)),
)
def counts(sparsity: int, epsilon: float, p: float, *, degree: Procedure = bounds.projection_degree) -> None:
    """The code's w, D and log(s/ε) are the printed ones, with D raised only where rounding w needs it."""
    w, d = bounds.projection_count(sparsity, epsilon, p), degree(sparsity, epsilon, p)
    require(w == projections(sparsity, epsilon, p), f"w = {w} is not the printed number, rounded up")
    least = least_degree(sparsity, epsilon, p)
    require(d == least, f"D = {d}, and the least from the printed D up that rules out large monomials is {least}")
    small = math.floor(value(SMALL_DEGREE, s=sparsity, epsilon=epsilon))
    require(bounds.small_degree(sparsity, epsilon) == small, f"the size kept is not ⌊log(s/ε)⌋ = {small}")


@CLAIM.figure(sampled(RUNS, examples=(10, 100, 1000)), control=THIN_PROJECTIONS)
def calls(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """The code draws w projections of density p, and gives its inner learner, here a stand-in, D, s and 1/16w."""
    source, asked = RecordingSource(run.seed), []

    def inner(_: Box, *, degree: int, sparsity: int, delta: float | Fraction, **__: object) -> Polynomial:
        asked.append((degree, sparsity, delta))
        return Polynomial()

    reduce_degree(run.box(), inner, p=p, **run.asked("sparsity", "epsilon", "delta", source=source))
    w, degree = projections(run.sparsity, run.epsilon, p), least_degree(run.sparsity, run.epsilon, p)
    require([draw.p for draw in source.draws] == [p] * w, f"it did not draw {w} projections of density p")
    require(set(asked) == {(degree, run.sparsity, Fraction(1, 16 * w))}, f"the inner learner was given {asked[0]}")


@CLAIM.aside(
    exhaustive(grid(sparsity=From(1), epsilon=[0.25], p=[0.75]), (3, 16, 64)),
    control=broken("the D of √p", paper.reduce_degree, p=math.sqrt),
)
def low_degree(sparsity: int, epsilon: float, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """The inner learner is asked for no degree above D + 1, even if f is one monomial of a higher degree."""
    most = least_degree(sparsity, epsilon, p) + 1  # D may be rounded up

    def inner(_: Box, *, degree: int, **__: object) -> Polynomial:
        require(degree <= most, f"the inner learner was asked for degree {degree}, and D is at most {most}")
        return Polynomial()

    run = Instance.of(Polynomial([range(most + 1)]), sparsity=sparsity, epsilon=epsilon)
    reduce_degree(run.box(), inner, p=p, **run.asked("sparsity", "epsilon", "delta"))


@CLAIM.aside(
    exhaustive(GOALS, (5, 32, 200)),
    control=Control("three times as many", count=altered(bounds.projection_count, lambda w: 3 * w)),
    reference_only=True,
)
def few_projections(sparsity: int, epsilon: float, p: float, *, count: Procedure = bounds.projection_count) -> None:
    """The code's count of projections, in which the statement is proved, is at most twice the printed w."""
    w, printed = count(sparsity, epsilon, p), projections(sparsity, epsilon, p)
    require(w <= 2 * printed, f"it takes {w} projections, and w is {printed}")


# What the reduction's helpers guarantee, for its proof.


@contract(lemma_06_reduce_degree.reduce_degree_once)
def one_run(
    f: Polynomial, n: int, sparsity: int, epsilon: float, p: float, result: Polynomial, *, most: int
) -> Guarantee:
    """The inner learner may remember, as Theorem 4's does. A projection of too high a degree then spoils it."""
    small, low = bounds.small_degree(sparsity, epsilon), up_to(f, bounds.projection_degree(sparsity, epsilon, p))
    return Guarantee(
        given=is_goal(n, sparsity, epsilon, p) and most >= 0,
        calls={"inner": partial(learner_of_parts, asked=asked(n, sparsity, epsilon, p), most=most, whole=low)},
        keeps_promises=False,
        always=within(result, small, sparsity),
        queries=bounds.projection_count(sparsity, epsilon, p) * most,
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, small),
        except_with=bounds.REDUCTION_FAILURE,
    )
