"""Theorem 6's learner as it runs: project, hash, run LearnPoly, and name the variables."""

import math
from collections.abc import Iterator
from typing import Any

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.paper import bounds, budget
from learner.paper.theorem_6_learn_small_beta import find_flip, learn_small_beta_once
from learner.points import Bits, indicator, support
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import value
from specs.guarantees import Guarantee, contract, in_range
from specs.paper.theorem_6.formulas import DEGREE, LOSS, RANGE
from specs.recording import RecordingSource
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.strategies import ZERO, every_target
from specs.support.stand_ins import altered
from specs.verdicts import Case, premise, require

STEPS = Parts()


@contract(learn_small_beta_once)
def one_attempt(f: Polynomial, n: int, sparsity: int, epsilon: Chance, result: Polynomial) -> Guarantee:
    return Guarantee(
        given=in_range(n, 0, sparsity, epsilon),
        always=result.sparsity <= sparsity,
        queries=budget.small_beta_once_cost(n, sparsity, epsilon).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=bounds.SMALL_BETA_FAILURE,
    )


@contract(find_flip)
def shows_the_variable(
    f: Polynomial,
    n: int,
    monomial: Monomial,
    variable: int,
    degree: int,
    sparsity: int,
    delta: Chance,
    result: Bits | None,
) -> Guarantee:
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and variable in monomial,
        always=result is None or f(result) != f(result | indicator([variable], n)),
        queries=2 * bounds.difference_draws(degree, sparsity, delta),
        requires=monomial in f.monomials and len(monomial) <= degree and f.sparsity <= sparsity,
        likely=result is not None,
        except_with=delta,
    )


def small_boxes(size: int) -> Iterator[Case]:
    """every G with n ≤ 3 and at most {size} monomials, on one seed, at δ = 10^−9"""
    return ({"f": case["f"], "n": case["n"]} for case in every_target(3, max_sparsity=size))


@STEPS.step(
    exhaustive(small_boxes, (3, 8, 8)),
    control=Control("the point of all ones", find_flip=altered(find_flip, lambda a: a if a is None else a | 1)),
)
def run_witness(f: Polynomial, n: int, *, find_flip: Procedure = find_flip) -> None:
    """For each variable of a monomial M of G, the code finds a point that is 0 outside M, and at which flipping that
    variable changes G.
    """
    premise(f.degree > 0)
    promises = {"degree": f.degree, "sparsity": f.sparsity, "delta": 1e-9}
    for term in f.monomials:
        for i in term:
            a = find_flip(Oracle.of(f, n), term, i, **promises, source=Source(0))
            require(a is not None, f"it finds no point at which x{i} matters, given {Polynomial([term])}")
            require(f(a) != f(a ^ indicator([i], n)), f"flipping x{i} at {a} changes nothing")
            require(set(support(a)) <= set(term), f"{a} is not 0 outside {Polynomial([term])}")


@STEPS.figure(
    exhaustive(grid(sparsity=From(1), epsilon=(1 / 2, 0.1), excess=(0, 1)), (3, 4, 6)),
    control=Control("ε halved twice", learn_small_beta_once=altered(learn_small_beta_once, epsilon=lambda x: x / 2)),
)
def run_constants(
    sparsity: int, epsilon: float, excess: int, *, learn_small_beta_once: Procedure = learn_small_beta_once
) -> None:
    """With a stand-in for LearnPoly, the code uses the printed projection, hash range, accuracy ε/2 and Test at
    1/(32m). It drops a monomial larger than log(2s/ε) + 3, and one whose variables it cannot name.

    LearnPoly claims one monomial of a box that is 0, so each call of Test runs to its end.
    """
    n, given = 12, {"s": sparsity, "epsilon": epsilon}
    box, source, calls = Oracle.of(ZERO, n), RecordingSource(0), []
    degree, m = math.floor(value(DEGREE, **given)), math.ceil(value(RANGE, **given))

    def inner(hashed: Box, **asked: Any) -> Polynomial:
        calls.append(asked)
        return Polynomial([range(degree + excess)])

    h = learn_small_beta_once(box, sparsity=sparsity, epsilon=epsilon, source=source, inner=inner)
    projection, *tests = source.draws
    require(math.isclose(1 - projection.p, value(LOSS, **given)), f"the projection has p = {projection.p}")
    require([(bound, len(phi)) for bound, phi in source.integers] == [(m, n)], f"not one map into {m} boxes")
    require(calls == [{"sparsity": sparsity, "epsilon": epsilon / 2, "source": source}], "LearnPoly is not at ε/2")
    draws = 0 if excess else degree * formulas.test_draws(degree, sparsity, 1 / (32 * m))
    require(sum(len(draw.bits) for draw in tests) == draws and box.queries == 2 * draws, f"not {draws} draws of Test")
    require(not h, f"it returned {h}, whose variables no query showed")
