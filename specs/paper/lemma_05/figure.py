"""The code beside Figure 1."""

import math

from learner import Oracle, paper
from learner.paper import bounds
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import ZERO, deltas, targets
from specs.support.stand_ins import altered
from specs.verdicts import require

FIGURE = Parts()
ONE_ZERO_FEWER = Control(
    "⌊log s⌋ for ⌊log s⌋ + 1", find_difference=altered(paper.find_difference, sparsity=lambda s: max(1, s // 2))
)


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
