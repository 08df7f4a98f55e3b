"""`learn` from end to end, beside the proof of its loop."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import learner
from learner import OracleError, Polynomial
from specs.adaptive.boxes import PROMISED, flipping, keeps
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import rows_of
from specs.stating.ways import rate, sampled
from specs.strategies import ONE, ZERO, subcube
from specs.support.corners import ONCE, corner
from specs.support.stand_ins import broken
from specs.verdicts import require

RUNS = Parts()


def _changing(says: str, change: Procedure) -> Control:
    def last_changed(result: learner.Result) -> learner.Result:
        return replace(result, polynomials=(*result.polynomials[:-1], change(result.polynomials[-1])))

    return broken(says, learner.learn, last_changed)


PLUS_ONE = _changing("1 added", lambda h: h + ONE)
SHAPES = [
    {**corner("x63*x64 + x0 + 1", 65), "epsilon": 0.05, "degree": None},
    {**corner("x0*x1*x2*x3*x4*x5 + x6", 20), "epsilon": 0.05},
    {**corner("x0*x1 + x2*x3 + x4*x5 + x6*x7 + x8*x9 + x10", 20), "epsilon": 0.05, "degree": None, "sparsity": None},
]


@RUNS.aside(
    rate(
        {"f": subcube((0, 1, 2), (22, 23)), "n": 24, "degree": 5, "sparsity": 4, "epsilon": 0.1, "delta": 0.01},
        {
            "f": subcube((0, 1), (22, 23)) + ONE,
            "n": 24,
            "degree": None,
            "sparsity": None,
            "epsilon": 0.05,
            "delta": 0.01,
        },
        trials=(40, 300, 3000),
    ),
    rate(*SHAPES, trials=ONCE, control=PLUS_ONE),
    control=_changing("a learner that drops a monomial", lambda h: Polynomial(sorted(h.monomials)[1:])),
)
def accuracy(f: Polynomial, n: int, *, learn: Procedure = learner.learn, **goal: Any) -> bool:
    """The result is exact, or within ε where no degree is promised, except with probability δ."""
    h = learn(f, n, **goal).polynomial
    return bool(f.distance(h) <= (goal["epsilon"] if goal["degree"] is None else 0))


@RUNS.aside(sampled(PROMISED), control=_changing("a stray monomial", lambda h: h + Polynomial([(99,)])))
def proper(
    f: Polynomial, n: int, degree: int | None, sparsity: int | None, seed: int, *, learn: Procedure = learner.learn
) -> None:
    """Under true promises, the run returns a polynomial that keeps them."""
    h = learn(f, n, sparsity=sparsity, degree=degree, epsilon=0.05, seed=seed).polynomial
    require(keeps(h, sparsity, degree), f"{h} breaks a promise")
    require(all(variable < n for variable in h.variables), f"{h} has a variable that the box lacks")


@RUNS.aside(
    rate(*rows_of("n noise delta", (24, 0, 1e-9), (5, 0, 1e-9), (24, 0.05, 1e-9), (5, 0.2, 1e-9)), trials=(1, 8, 100)),
    control=PLUS_ONE,
    reference_only=True,
)
def whole_box(n: int, noise: float, delta: float, seed: int, *, learn: Procedure = learner.learn) -> bool:
    """All outputs are right together, also under a promised noise, except with probability δ."""
    outputs = (subcube((0,), (n - 1,)), ZERO, Polynomial([(1, 2), (3,), ()]))
    result = learn(flipping(outputs, n, noise, seed), degree=2, noise=noise, delta=delta, seed=seed)
    return bool(result.polynomials == outputs)


@RUNS.aside(
    rate(*rows_of("n flips delta", (3, 0.1, 1e-9), (6, 0.01, 1e-9), (8, 0.003, 1e-9)), trials=(8, 40, 400)),
    control=Control("remembered answers confirm the result", learn=partial(learner.learn, trust_answers=True)),
    reference_only=True,
)
def unpromised_noise(n: int, flips: float, delta: float, seed: int, *, learn: Procedure = learner.learn) -> bool:
    """If answers flip at one rate and no noise is promised, a wrong result is returned with probability at most δ."""
    parity = Polynomial((i,) for i in range(n))
    with suppress(OracleError):
        return bool(learn(flipping([parity], n, flips, seed), delta=delta, seed=seed).polynomial == parity)
    return True
