"""What Test is run on, and its draws beside Figure 1."""

import math
from collections.abc import Callable

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds
from learner.points import Bits
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import From, between, described, grid, scope_of
from specs.stating.ways import audit, exhaustive, sampled
from specs.strategies import ZERO, deltas, subcube, targets
from specs.support.blind_spots import Needle
from specs.support.stand_ins import altered
from specs.verdicts import Case, require

FIGURE = Parts()
ONE_ZERO_FEWER = Control(
    "⌊log s⌋ for ⌊log s⌋ + 1", find_difference=altered(paper.find_difference, sparsity=lambda s: max(1, s // 2))
)
TWICE_THE_DRAWS = Control("twice the draws", find_difference=altered(paper.find_difference, delta=lambda x: x * x))
TARGETS = targets(max_degree=7)
PAIRS = described(
    st.builds(
        lambda case, shared: case | {"g": Polynomial(sorted(case["f"].monomials)[:shared]) or None},
        TARGETS,
        between(0, 8),
    ),
    lambda: f"{scope_of(TARGETS)}, g a part of f or none",
)
BLIND_SPOTS = audit(
    *({"n": 32, "degree": 6, "sparsity": 4, "delta": delta, "needle": Needle(3, 3)} for delta in (1e-4, 1e-12)),
    {"n": 200, "degree": 24, "sparsity": 1, "delta": 0.01, "needle": Needle(23, 1)},
    control=Control("δ floored at 1%", find_difference=altered(paper.find_difference, delta=lambda x: max(x, 0.01))),
)


def hardest_pair(n: int, degree: int, zeros: int) -> Case:
    """f + g is a subcube with 2s monomials, on which Lemma 4 is tight."""
    g = subcube(tuple(range(n - degree, n - zeros)), tuple(range(n - zeros, n - 1)))
    return {"f": g * Polynomial([(n - 1,)]), "g": g, "n": n, "degree": degree, "sparsity": g.sparsity, "delta": 0.01}


HARDEST_PAIRS = hardest_pair(16, 6, 3), hardest_pair(65, 7, 2)


def looks_everywhere(
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    watch: Callable[[Bits], None],
    *,
    find_difference: Procedure = paper.find_difference,
) -> bool:
    """On the box 0. Each needle is the sum of two polynomials within the bounds, on which Lemma 4 is tight."""

    def zero(points: Bits) -> Bits:
        watch(points)
        return np.zeros(len(points), np.uint8)

    f, g = Oracle.from_batch(zero, n), Oracle.of(ZERO, n)
    return find_difference(f, g, degree=degree, sparsity=sparsity, delta=delta, source=Source(seed)) is None


@FIGURE.figure(sampled(targets(max_degree=7), delta=deltas), control=ONE_ZERO_FEWER)
def draws(run: Instance, *, find_difference: Procedure = paper.find_difference) -> None:
    """Test draws at the printed density, and gives up only after q points."""
    box, source = Oracle.of(ZERO, run.n), RecordingSource(run.seed)
    find_difference(box, **run.asked("degree", "sparsity", "delta", source=source))
    p, q = formulas.test_density(run.degree, run.sparsity), formulas.test_draws(run.degree, run.sparsity, run.delta)
    require(all(math.isclose(draw.p, p) for draw in source.draws), f"a draw did not have the density {float(p):.4g}")
    require(box.queries == q, f"Test gave up after {box.queries} draws, not {q}")


@FIGURE.figure(
    exhaustive(grid(degree=From(0), sparsity=(1, 2, 3, 4, 7, 8, 16, 100), delta=(0.5, 0.01)), (10, 24, 32)),
    control=Control("q rounded down", count=altered(bounds.difference_draws, lambda q: q - 1)),
)
def counts(degree: int, sparsity: int, delta: float, *, count: Procedure = bounds.difference_draws) -> None:
    """The code's density and q are those of Figure 1, with q rounded up."""
    ours, printed = count(degree, sparsity, delta), formulas.test_draws(degree, sparsity, delta)
    require(ours == printed, f"Test draws {ours} points where Figure 1 draws {printed}")
    p = formulas.test_density(degree, sparsity)
    require(math.isclose(bounds.difference_density(degree, sparsity), p), f"the density is not {float(p):.4g}")
