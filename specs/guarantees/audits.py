"""Learners of the paper, judged by their blind spots, which show a δ that is ignored or floored."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import numpy as np

from learner import Oracle, Source
from learner.points import Bits
from specs.checks import Control, Procedure
from specs.stating.ways import Way, audit
from specs.support.blind_spots import Needle
from specs.support.stand_ins import altered


def on_zero(learner: Procedure, needle: Needle, **promises: float) -> Way:
    """Runs on the box 0 at δ = 10^−12. Each needle must keep the promises, and 0 must be a wrong answer for it."""
    name = learner.__name__

    def learns_zero(n: int, seed: int, watch: Callable[[Bits], None], **given: Any) -> bool:
        def zero(points: Bits) -> Bits:
            watch(points)
            return np.zeros(len(points), np.uint8)

        run = given.pop(name, learner)
        return not run(Oracle.from_batch(zero, n), **given, source=Source(seed))

    vars(learns_zero)["__signature__"] = Signature([Parameter(name, Parameter.KEYWORD_ONLY, default=learner)])
    ignored = Control("δ is ignored", None, **{name: altered(learner, delta=lambda _: 1 / 3)})
    way = audit({"n": 32, **promises, "delta": 1e-12, "needle": needle}, control=ignored)
    return lambda _, **settings: way(learns_zero, **settings)
