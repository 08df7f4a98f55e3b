"""Failure rates far below any that can be counted, from runs on draws that are rigged to be unlucky.

If the rigged draws have a chance of at least L, a procedure that keeps δ is wrong on them with a chance of at most δ/L.
So with L = δ/FALSE_ALARM, one wrong result refutes it, whatever it does with its draws.
"""

import math
from contextlib import suppress

import numpy as np

from learner import Source
from learner.points import Bits
from learner.randomness import Chance
from proofs_check.engines.base import EngineSettings, Evidence, Statement, at_case, run
from proofs_check.engines.statistical import FALSE_ALARM
from specs.checks import BadLuck
from specs.verdicts import Refuted, Undecided


class Outlasted(BaseException):
    """The run drew on until its luck was too bad to blame it for. The code under check must not catch this."""


class UnluckySource(Source):
    """Draws only zeros, for as long as the chance of that is at least `least`.

    With `first_kind_only` it rigs just the draws of the same density or range as the first. As a rule that is a
    procedure's own choice, and the others are those of its inner learner, on which the luck would be wasted.
    """

    def __init__(self, seed: int, least: float, first_kind_only: bool) -> None:
        super().__init__(seed)
        self.log_chance, self._log_least, self._first_kind_only = 0.0, math.log(least), first_kind_only
        self._first_kind: tuple[str, Chance] | None = None

    def bits(self, p: Chance, *shape: int) -> Bits:
        if p < 1 and self._rigs(("density", p), math.prod(shape) * math.log(1 - p)):
            return np.zeros(shape, np.uint8)
        return super().bits(p, *shape)

    def below(self, bound: int, count: int) -> list[int]:
        return [0] * count if self._rigs(("range", bound), -count * math.log(bound)) else super().below(bound, count)

    def _rigs(self, kind: tuple[str, Chance], log_chance: float) -> bool:
        self._first_kind = self._first_kind or kind
        if self._first_kind_only and kind != self._first_kind:
            return False
        self.log_chance += log_chance
        if self.log_chance < self._log_least:
            raise Outlasted
        return True


@run.register
def _(check: BadLuck, statement: Statement, settings: EngineSettings) -> Evidence:
    leasts = [2 * case["delta"] / FALSE_ALARM for case in check.cases]  # each case has two runs
    if not leasts or max(leasts) >= 1:
        raise Undecided(f"bad luck can refute only a δ below {FALSE_ALARM / 2:g}")
    for case, least in zip(check.cases, leasts, strict=True):
        for first_kind_only in (True, False):
            source = UnluckySource(settings.seed, least, first_kind_only)
            with suppress(Outlasted), at_case(case):
                if not statement(**case, source=source):
                    raise Refuted(
                        f"it was wrong after draws of zeros that have a chance of {math.exp(source.log_chance):.2g}, "
                        f"where δ allows {case['delta']:g}: is δ ignored or floored?"
                    )
    return Evidence(
        "sampled",
        f"{check.scope}; two runs on draws of zeros, which detects a procedure that ends with a wrong result while "
        f"those have a chance above {max(leasts):.0e}",
    )
