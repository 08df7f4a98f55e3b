"""A sequential test of whether a program fails on one target more often than δ."""

import math
from dataclasses import dataclass

# A run's 10^-6 goes to these, and what is left to sampled distances.
RETRIES_FALSE_ALARM = 4e-7
POOLED_FALSE_ALARM = 4e-7
BLIND_SPOTS_FALSE_ALARM = 1e-7


def suspect_rate(delta: float, odds: float) -> float:
    """The failure rate whose odds are `odds` times those of δ. Below 1%, resolving δ would take too long."""
    rate = max(delta, 0.01)
    return odds * rate / (1 - rate + odds * rate)


@dataclass(frozen=True)
class SequentialTest:
    """Look after every try. However long that goes on, by Ville's inequality

    - a failure rate of at most `delta` is convicted with probability at most `false_alarm`, and
    - one of at least `suspect` is cleared with probability at most `miss`.
    """

    delta: float
    suspect: float
    false_alarm: float
    miss: float = 0.01

    def convicts(self, failures: int, tries: int) -> bool:
        # The rate 1 convicts a program that is always wrong within a few tries. The middle one grows at any
        # frequency that escapes `clears`, so the test ends whatever the program does.
        rates = (math.sqrt(self.delta * self.suspect), self.suspect, 1.0)
        best = max(self._log_ratio(rate, failures, tries) for rate in rates)
        return best >= math.log(len(rates) / self.false_alarm)

    def clears(self, failures: int, tries: int) -> bool:
        return self._log_ratio(self.suspect, failures, tries) <= math.log(self.miss)

    def _log_ratio(self, rate: float, failures: int, tries: int) -> float:
        """How much likelier the tries are at this rate than at δ."""
        ratio = failures * math.log(rate / self.delta)
        if successes := tries - failures:
            ratio += successes * math.log((1 - rate) / (1 - self.delta)) if rate < 1 else -math.inf
        return ratio
