"""What FindMonomial is run on, and its draws beside Figure 2."""

import math

from learner import Oracle, Polynomial, paper
from learner.paper.budget import Cost
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import between
from specs.stating.ways import sampled
from specs.strategies import ZERO, deltas, targets
from specs.support.stand_ins import Skewed, altered
from specs.verdicts import require

FIGURE = Parts()
DENSE_DRAWS = Control(
    "draws of density 0.99", find_monomial=altered(paper.find_monomial, source=lambda s: Skewed(s, p=0.99))
)
LOSES_A_VARIABLE = Control("a variable lost", find_monomial=altered(paper.find_monomial, lambda term: term[1:]))
ONE_VARIABLE_SHARED = {"f": Polynomial([(0, 64), (1, 64)]), "n": 65, "delta": 0.05}
# Shrinking with p = 1/2 nearly always fails on the first, and half the rounds fail one time in five on the second.
HIGH_DEGREE = {"f": Polynomial([range(8)]), "n": 200, "delta": 0.01}
MANY_TO_CLEAR = {"f": Polynomial([(0, 1)]), "n": 999, "sparsity": 2, "delta": 0.01}
SIZES = sampled(n=between(1, 10**9), degree=between(0, 50), sparsity=between(1, 1000), delta=deltas)
TOO_DEAR = Cost(10**100, 0)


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
