"""The code beside Figure 2."""

import math

from learner import Oracle, paper
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.ways import sampled
from specs.strategies import ZERO, deltas, targets
from specs.support.stand_ins import altered
from specs.verdicts import require

FIGURE = Parts()


@FIGURE.figure(
    sampled(targets(3, 4), delta=deltas, examples=(20, 150, 1500)),
    control=Control("1.9 times the δ", find_monomial=altered(paper.find_monomial, delta=lambda x: 1.9 * x)),
)
def steps(run: Instance, *, find_monomial: Procedure = paper.find_monomial) -> None:
    """The code takes t steps, each with one b of density 2^(−1/d) and one Test at δ = 1/2."""
    box, source = Oracle.of(ZERO, run.n), RecordingSource(run.seed)  # on 0, every Test runs to its end
    find_monomial(box, **run.asked("degree", "sparsity", "delta", source=source))
    t, q = formulas.shrink_rounds(run.n, run.degree, run.delta), formulas.test_draws(run.degree, run.sparsity, 1 / 2)
    p = formulas.value(formulas.SHRINK_DENSITY, d=max(run.degree, 1))
    densities = [draw.p for draw in source.draws if draw.bits.ndim == 1]  # Test's points come in batches
    require(len(densities) == t, f"it took {len(densities)} steps, not {t}")
    require(all(math.isclose(each, p) for each in densities), "b was not drawn with density 2^(−1/d)")
    require(box.queries == t * q, f"its calls of Test asked {box.queries} points, not {t}·{q}")
