"""Failure rates far below any that can be counted, from runs on draws that are rigged to be unlucky.

If the rigged draws have a chance of at least L, a procedure that keeps δ is wrong on them with a chance of at most δ/L.
So with L = δ/FALSE_ALARM, one wrong result refutes it, whatever it does with its draws.
"""

import math
from contextlib import suppress
from itertools import product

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
    """Draws only the lowest value, or only the `highest`, for as long as the chance of that is at least `least`.

    With `first_kind_only` it rigs just the draws of the same density or range as the first. As a rule that is a
    procedure's own choice, and the others are those of its inner learner, on which the luck would be wasted.
    """

    def __init__(self, seed: int, least: float, first_kind_only: bool, highest: bool = False) -> None:
        super().__init__(seed)
        self.log_chance, self._log_least, self._first_kind_only = 0.0, math.log(least), first_kind_only
        self.rigged, self._highest = 0, highest
        self._first_kind: tuple[str, Chance] | None = None

    def bits(self, p: Chance, *shape: int) -> Bits:
        if (each := p if self._highest else 1 - p) and self._rigs(("density", p), math.prod(shape), math.log(each)):
            return np.full(shape, self._highest, np.uint8)
        return super().bits(p, *shape)

    def below(self, bound: int, count: int) -> list[int]:
        if self._rigs(("range", bound), count, -math.log(bound)):
            return [bound - 1 if self._highest else 0] * count
        return super().below(bound, count)

    def _rigs(self, kind: tuple[str, Chance], count: int, log_chance_of_each: float) -> bool:
        self._first_kind = self._first_kind or kind
        if self._first_kind_only and kind != self._first_kind:
            return False
        self.log_chance += count * log_chance_of_each
        if self.log_chance < self._log_least:
            raise Outlasted
        self.rigged += count
        return True


@run.register
def _(check: BadLuck, statement: Statement, settings: EngineSettings) -> Evidence:
    # High draws of the first kind alone are hardly unlucky, so such a run would go its whole length.
    ways = [(False, True), (False, False), (True, False)]
    leasts = [len(ways) * case["delta"] / FALSE_ALARM for case in check.cases]
    if not leasts or max(leasts) >= 1:
        raise Undecided(f"bad luck can refute only a δ below {FALSE_ALARM / len(ways):g}")
    rigged = 0
    for (case, least), (highest, first_kind_only) in product(zip(check.cases, leasts, strict=True), ways):
        source = UnluckySource(settings.seed, least, first_kind_only, highest)
        with suppress(Outlasted), at_case(case):
            if not statement(**case, source=source):
                raise Refuted(
                    f"it was wrong after draws of the {'highest' if highest else 'lowest'} values that have a chance "
                    f"of {math.exp(source.log_chance):.2g}, where δ allows {case['delta']:g}: is δ ignored or floored?"
                )
        rigged = max(rigged, source.rigged)
    return Evidence(
        "sampled",
        f"{check.scope}; no wrong result in {len(ways)} runs on draws that were all lowest or all highest, of which "
        f"the longest had {rigged:,} rigged. That says nothing of a failure that takes more or other draws",
    )
