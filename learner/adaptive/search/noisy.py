"""The search for one output whose answers are flipped at random.

Shrinking halves a posterior, and under noise it still can: an answer reweighs the positions instead of ruling half of
them out. That costs a fraction of what a vote on every query would.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.search.parities import linear_terms
from learner.adaptive.search.portable import Floats, log
from learner.adaptive.search.posterior import Posterior
from learner.adaptive.search.shrink import tails_of
from learner.adaptive.search.single import SingleSearch
from learner.points import Bits, from_rows, from_support, ones_of, support, to_row
from learner.polynomial.monomials import Indices

# A variable that was wrongly cleared shows at once, since g is 0 from then on. One that was wrongly kept does not.
_RISK_OF_CLEARING = 0.3
_RISK_OF_KEEPING = 0.012
_RISK_AT_THE_END = 0.005


class NoisySearch(SingleSearch):
    """Its residual votes on every point, so it steps around that wherever a single answer will do."""

    def _is_hit(self, point: int) -> int:
        return self._holds(point, self._g.guess(point))

    def _any_hit(self, points: Bits) -> bool:
        suspects = points[self._g.f.again(points) != self._g.predict(points)]
        return any(self._holds(point, 1) and self._g.ask(point) for point in from_rows(suspects))

    def _shrunk(self, hit: int) -> tuple[int, bool] | None:
        beliefs = self._beliefs
        order, weights = beliefs.variables.ordered(to_row(hit, self._g.n))
        if not len(order):
            return (hit, False) if self._g.ask(hit) else None
        posterior = Posterior(weights, beliefs.sizes.chances, beliefs.sizes.other)
        kept = _descend(self._g, order, posterior, self._task.noise)
        if kept is None:
            # The hit was noise, or satisfies several monomials. A vote tells which.
            return (self._rechecked(hit), True) if self._g.ask(hit) else None
        point = from_support(kept)
        if not beliefs.wary and beliefs.sizes.chance(len(kept)) >= 0.3:
            return point, False
        lower = self._rechecked(point)
        return (lower, lower != point) if self._g.ask(lower) else None

    def _solve_linear(self) -> None:
        g, constant = self._g, np.uint8(self._g.ask(0))

        def ask(points: Bits) -> Bits:
            return (g.f.again(points) ^ g.predict(points) ^ constant)[:, None]

        if (terms := linear_terms(ask, g.n, 1, self._task.noise, self._source)) is None:
            super()._solve_linear()
        else:
            g.toggle_many([(variable,) for variable in support(terms[:, 0])])

    def _rechecked(self, point: int) -> int:
        for variable in ones_of(point):
            if self._is_hit(lower := point ^ 1 << variable):
                point = lower
        return point

    def _holds(self, point: int, first: int) -> int:
        """Whether g is 1 at a point, by a short vote. A 1 that is missed costs less than one that is imagined."""
        step = log((1 - self._task.noise) / self._task.noise)
        odds = step if first else -step
        while -2 < odds < 4.5:
            odds += step if self._g.guess(point) else -step
        return int(odds > 0)


@dataclass
class Stage:
    """The search for the next variable among the candidates from `start` on.

    `chances[1 + i]` is that of candidate `start + i`, and the last one that of no more variables. `chances[0]` is
    the chance that a needed variable was cleared before this stage.
    """

    posterior: Posterior
    start: int
    chances: Floats

    @staticmethod
    def begin(posterior: Posterior, start: int, lost: float) -> "Stage":
        chances = np.concatenate([[0], np.maximum(posterior.chances(), 1e-12)]) * (1 - lost)
        chances[0] = lost
        return Stage(posterior, start, chances)


def _descend(g: Residual, order: Indices, posterior: Posterior, noise: float) -> list[int] | None:
    """The variables of a monomial below a hit, whose ones are `order`. It steps back where it went wrong."""
    stages = [Stage.begin(posterior, 0, 0.01)]
    tails = tails_of(order, None, g.n)
    ratio = noise / (1 - noise)
    for _ in range(int((100 + 20 * len(order)) / (1 - 2 * noise) / (1 - 2 * noise))):
        stage = stages[-1]
        sums = np.add.accumulate(stage.chances)
        total = sums.item(-1)
        middle = int(sums.searchsorted(total / 2))
        before, after = sums.item(middle - 1) / total if middle else 0.0, 1 - sums.item(middle) / total
        is_last = middle == len(sums) - 1
        kept = [order.item(later.start - 1) for later in stages[1:]]
        if is_last and before < _RISK_AT_THE_END:
            return kept
        if not middle and after < (_RISK_OF_CLEARING if kept else _RISK_AT_THE_END):
            if not kept:
                return None
            stages.pop()
            earlier, place = stages[-1].chances, stage.start - stages[-1].start
            earlier[:place] *= (1 - after) / max(after, 1e-9) * earlier[place:].sum() / earlier[:place].sum()
        elif middle and not is_last and before < _RISK_OF_CLEARING and after < _RISK_OF_KEEPING:
            (posterior := copy(stage.posterior)).keep(stage.start + middle - 1)
            stages.append(Stage.begin(posterior, stage.start + middle, max(before, 1e-6)))
        else:
            # Clearing the candidates before a cut leaves g at 1 just if the next variable is not among them.
            is_settling = before < _RISK_OF_CLEARING and not is_last
            cut = middle if middle and (is_last or (before > after and not is_settling)) else middle + 1
            value = g.guess(tails(stage.start + cut - 1) | from_support(kept))
            stage.chances[slice(cut) if value else slice(cut, None)] *= ratio
            stage.chances /= total
    return None
