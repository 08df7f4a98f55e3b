"""What the first reduction is run on, and its runs beside algorithm B of Lemma 6's proof."""

import math
from fractions import Fraction

from learner import Oracle, Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import From, among, between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import targets, with_more
from specs.support.stand_ins import Skewed, altered, interpolate
from specs.verdicts import require

FIGURE = Parts()
RUNS = with_more(targets(6, 4, n=between(1, 6)), epsilon=among(0.5, 0.25, 0.1), p=among(0.75, 0.9))
GOALS = grid(sparsity=From(1), epsilon=(0.9, 0.5, 0.1, 2**-10), p=(0.3, 0.55, 0.75, 0.9, 0.96))
THIN_PROJECTIONS = Control(
    "projections of density 1/8", reduce_degree=altered(paper.reduce_degree, source=lambda s: Skewed(s, p=1 / 8))
)
# A stand-in that is always right, and never makes so many queries.
STAND_IN = {"inner": interpolate, "most": 10**6}
SMALL_AND_LARGE = {"f": Polynomial([(), (0, 1), (2, 3), range(5)]), "epsilon": 0.2, "p": 0.75, "delta": 0.2}


def projections(sparsity: int, epsilon: float, p: float) -> int:
    return math.ceil(formulas.value(formulas.PROJECTIONS, s=sparsity, epsilon=epsilon, p=p))


def least_degree(sparsity: int, epsilon: float, p: float) -> int:
    """The least D, from the printed one up, that rules out large monomials once w is rounded up."""
    least = math.floor(formulas.value(formulas.PROJECTED_DEGREE, s=sparsity, epsilon=epsilon, p=p))
    w = projections(sparsity, epsilon, p)
    while w * sparsity * Fraction(p) ** (least + 1) >= Fraction(1, 16):
        least += 1
    return least


@FIGURE.figure(
    exhaustive(GOALS, (5, 32, 200)),
    control=Control("D one lower", degree=altered(bounds.projection_degree, lambda d: d - 1)),
)
def counts(sparsity: int, epsilon: float, p: float, *, degree: Procedure = bounds.projection_degree) -> None:
    """The code's w, D and log(s/ε) are the printed ones, with D raised only where rounding w needs it."""
    w, d = bounds.projection_count(sparsity, epsilon, p), degree(sparsity, epsilon, p)
    require(w == projections(sparsity, epsilon, p), f"w = {w} is not the printed number, rounded up")
    least = least_degree(sparsity, epsilon, p)
    require(d == least, f"D = {d}, and the least from the printed D up that rules out large monomials is {least}")
    small = math.floor(formulas.value(formulas.SMALL_DEGREE, s=sparsity, epsilon=epsilon))
    require(bounds.small_degree(sparsity, epsilon) == small, f"the size kept is not ⌊log(s/ε)⌋ = {small}")


@FIGURE.figure(sampled(RUNS, examples=(10, 100, 1000)), control=THIN_PROJECTIONS)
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


@FIGURE.step(
    sampled(RUNS, examples=(15, 100, 1000)),
    control=Control("room for s + 1", reduce_degree=altered(paper.reduce_degree, sparsity=lambda s: s + 1)),
)
def proper(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """With a right stand-in for the inner learner each monomial returned is one of f. With any, there are at most s."""
    asked = run.asked("sparsity", "epsilon") | {"delta": 0.1, "p": p}
    h = reduce_degree(run.box(), interpolate, **asked)
    require(h.monomials <= run.f.monomials, f"{h} has a monomial that f has not")
    wrong = Polynomial([(), *((i,) for i in range(run.sparsity))])
    h = reduce_degree(Oracle.of(run.f, run.n + run.sparsity), lambda *_, **__: wrong, **asked)
    require(h.sparsity <= run.sparsity, f"after a wrong inner learner it returned {h}")


@FIGURE.aside(
    exhaustive(grid(sparsity=From(1), epsilon=[0.25], p=[0.75]), (3, 16, 64)),
    control=Control("the D of √p", reduce_degree=altered(paper.reduce_degree, p=math.sqrt)),
)
def low_degree(sparsity: int, epsilon: float, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """The inner learner is asked for no degree above D + 1, even if f is one monomial of a higher degree."""
    most = least_degree(sparsity, epsilon, p) + 1  # D may be rounded up

    def inner(_: Box, *, degree: int, **__: object) -> Polynomial:
        require(degree <= most, f"the inner learner was asked for degree {degree}, and D is at most {most}")
        return Polynomial()

    run = Instance.of(Polynomial([range(most + 1)]), sparsity=sparsity, epsilon=epsilon)
    reduce_degree(run.box(), inner, p=p, **run.asked("sparsity", "epsilon", "delta"))


@FIGURE.aside(
    exhaustive(GOALS, (5, 32, 200)),
    control=Control("three times as many", count=altered(bounds.projection_count, lambda w: 3 * w)),
    reference_only=True,
)
def few_projections(sparsity: int, epsilon: float, p: float, *, count: Procedure = bounds.projection_count) -> None:
    """The code's count of projections, in which the statement is proved, is at most twice the printed w."""
    w, printed = count(sparsity, epsilon, p), projections(sparsity, epsilon, p)
    require(w <= 2 * printed, f"it takes {w} projections, and w is {printed}")
