"""The code beside algorithm B of Lemma 6's proof."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from learner import Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds
from learner.points import subsets
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.instance import Instance
from specs.recording import RecordingSource, expectation
from specs.scopes import From, among, between, grid
from specs.stand_ins import Skewed, altered, interpolate
from specs.strategies import every_target, seeds, targets, with_more
from specs.verdicts import Case, require
from specs.ways import exhaustive, sampled

FIGURE = Parts()
RUNS = with_more(targets(6, 4, n=between(1, 6)), epsilon=among(0.5, 0.25, 0.1), p=among(0.75, 0.9))
THIN_PROJECTIONS = Control(
    "projections of density 1/8", reduce_degree=altered(paper.reduce_degree, source=lambda s: Skewed(s, p=1 / 8))
)


def small_monomials(f: Polynomial, sparsity: int, epsilon: float) -> Polynomial:
    return Polynomial(term for term in f.monomials if 2 ** len(term) <= sparsity / Fraction(epsilon))


def projections(sparsity: int, epsilon: float, p: float) -> int:
    return math.ceil(formulas.value(formulas.PROJECTIONS, s=sparsity, epsilon=epsilon, p=p))


def summed(f: Box, inner: Procedure, **asked: Any) -> Polynomial:
    """The reduction with the paper's "sum" read as addition, where a monomial that two projections keep cancels."""
    learned: list[Polynomial] = []

    def noted(box: Box, **promised: Any) -> Polynomial:
        learned.append(inner(box, **promised))
        return learned[-1]

    paper.reduce_degree(f, noted, **asked)
    return small_monomials(sum(learned, Polynomial()), asked["sparsity"], asked["epsilon"])


def least_degree(sparsity: int, epsilon: float, p: float) -> int:
    """The least D, from the printed one up, that rules out large monomials once w is rounded up."""
    least = math.floor(formulas.value(formulas.PROJECTED_DEGREE, s=sparsity, epsilon=epsilon, p=p))
    w = projections(sparsity, epsilon, p)
    while w * sparsity * Fraction(p) ** (least + 1) >= Fraction(1, 16):
        least += 1
    return least


@FIGURE.figure(
    exhaustive(grid(sparsity=From(1), epsilon=(0.9, 0.5, 0.1, 2**-10), p=(0.3, 0.55, 0.75, 0.9, 0.96)), (5, 32, 200)),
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


@FIGURE.figure(
    sampled(RUNS),
    # One monomial has just the size log(s/ε), and the other is larger by 1.
    sampled(
        f=among(Polynomial([(0, 1), (2, 3, 4)])), epsilon=among(0.5), p=among(0.9), seed=seeds, examples=(10, 30, 300)
    ),
    control=Control("a sum for the union", reduce_degree=summed),
)
def union(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """With a stand-in inner learner that is always right, the code learns w fresh projections as the lemma says, and
    returns the union of their small monomials.
    """
    f, s, source, calls = run.f, run.sparsity, RecordingSource(run.seed), []

    def inner(box: Box, *, degree: int, sparsity: int, delta: float, **_: object) -> Polynomial:
        calls.append((interpolate(box, degree=run.n), degree, sparsity, float(delta)))
        return calls[-1][0]

    h = reduce_degree(run.box(), inner, p=p, **run.asked("sparsity", "epsilon", "delta", source=source))
    w, degree = projections(s, run.epsilon, p), bounds.projection_degree(s, run.epsilon, p)
    require([draw.p for draw in source.draws] == [p] * w, f"it did not draw {w} projections of density p")
    kept = [Polynomial(term for term in f.monomials if all(draw.bits[i] for i in term)) for draw in source.draws]
    expected = [(each, degree, s, 1 / (16 * w)) for each in kept]
    require(calls == expected, "the inner learner was not given each projection, with D, s and 1/(16w)")
    joined = small_monomials(Polynomial({term for each in kept for term in each.monomials}), s, run.epsilon)
    require(h == joined, f"it returned {h}, and the union of the small monomials of its projections is {joined}")


def tiny_instances(size: int) -> Iterator[Case]:
    """every f with n ≤ 2 and s ≤ {size}; ε = s/4, p = 0.96"""
    return ({**case, "epsilon": case["sparsity"] / 4, "p": 0.96} for case in every_target(2, max_sparsity=size))


@FIGURE.figure(exhaustive(tiny_instances, (1, 2, 3)), control=THIN_PROJECTIONS)
def exact_rate(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """With a stand-in inner learner that is always right, and over every outcome of the projections, a small monomial
    is lost with just the probability of independent ones, which is at most 1/16.
    """
    box, small = run.box(), small_monomials(run.f, run.sparsity, run.epsilon)
    asked = run.asked("sparsity", "epsilon", "delta")
    failed = expectation(lambda source: reduce_degree(box, interpolate, p=p, **asked | {"source": source}) != small)
    require(failed <= Fraction(1, 16), f"it fails with probability {float(failed):.4g}")

    def all_lost(terms: tuple[tuple[int, ...], ...]) -> Fraction:
        """That one projection keeps none of these monomials, by inclusion and exclusion."""
        kept = ((-1) ** len(some) * Fraction(p) ** len(set().union(*some)) for some in subsets(terms, 0, len(terms)))
        return sum(kept, Fraction())

    w = projections(run.sparsity, run.epsilon, p)
    expected = 1 - sum((-1) ** len(some) * all_lost(some) ** w for some in subsets(small.monomials, 0, run.sparsity))
    require(failed == expected, f"it fails with probability {float(failed):.4g}, not {float(expected):.4g}")
