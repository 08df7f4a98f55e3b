"""What the second reduction is run on, and its runs beside algorithm B of Lemma 9's proof."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from learner import Polynomial, paper
from learner.boxes import Box
from learner.points import cube
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HASH_RANGE
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.ways import sampled
from specs.strategies import every_polynomial, targets
from specs.support.corners import corner
from specs.support.stand_ins import Skewed, altered, interpolate
from specs.verdicts import Case, require

FIGURE = Parts()
ONE_BUCKET = Control(
    "one bucket", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=1))
)
TWO_BUCKETS = Control(
    "two buckets", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=2))
)
WIDE, SMALL = (
    {**case, "whole": case["f"]} for case in (corner("x0 + x31 + x63 + x64", 65), corner("x1*x3 + x3 + 1", 4))
)


def every_bucket(size: int) -> Iterator[Case]:
    """every polynomial with at most {size} monomials, bucket and point, n = 3"""
    points = [tuple(a) for a in cube(3).tolist()]
    for f, a, members in product(every_polynomial(3), points, points):
        if f.sparsity <= size:
            yield {"f": f, "n": 3, "a": a, "members": members}


def _buckets(degree: int, sparsity: int) -> int:
    return int(formulas.value(HASH_RANGE, d=max(degree, 1), s=sparsity))


def small_interpolate(box: Box, *, degree: int, sparsity: int, **_: object) -> Polynomial:
    """An inner learner that is always right, and takes no more variables than the lemma gives it."""
    most = _buckets(degree, sparsity)
    require(box.n <= most, f"the inner learner was given {box.n} variables, and (2ds)² is {most}")
    return interpolate(box, degree=degree)


@FIGURE.figure(sampled(targets(2, 4), examples=(10, 100, 1000)), control=TWO_BUCKETS)
def calls(run: Instance, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """The code draws one map into (2ds)² buckets, and gives its inner learner, here a stand-in, d, s and 1/16."""
    source, given = RecordingSource(run.seed), []

    def inner(_: Box, **asked: Any) -> Polynomial:
        given.append(asked)
        return Polynomial()

    asked, m = run.asked("degree", "sparsity", source=source), _buckets(run.degree, run.sparsity)
    reduce_variables(run.box(), inner, delta=1 / 3, **asked)
    require([(bound, len(drawn)) for bound, drawn in source.integers] == [(m, run.n)], f"φ is not a map into {m}")
    require(given == [{**asked, "delta": 1 / 16}], "the inner learner was not given d, s and 1/16")
