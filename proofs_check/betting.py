"""A sequential test of whether runs leave more than a share δ of the needles unmet."""

import math
from dataclasses import dataclass

from proofs_check.binomial import detectable_rate

_STAKE = 0.9
_HOPELESS = math.log(0.005)  # three runs that leave nothing unmet
_MOST_NEEDLES = 100_000


@dataclass
class Bet:
    """After each run the wealth is multiplied by 0.1 + 0.9·share/δ.

    If the share has a mean of at most δ, then by Ville's inequality the wealth ever reaches 1/`false_alarm` with
    probability at most `false_alarm`.
    """

    delta: float
    most_runs: int
    false_alarm: float
    runs: int = 0
    unmet: int = 0
    _log_wealth: float = 0.0

    @property
    def needles(self) -> int:
        """For each run: enough to see a share of δ, where that is affordable."""
        return min(math.ceil(40 / self.delta), _MOST_NEEDLES)

    def record(self, unmet: int) -> None:
        self.runs, self.unmet = self.runs + 1, self.unmet + unmet
        self._log_wealth += math.log(1 - _STAKE + _STAKE * unmet / self.needles / self.delta)

    @property
    def convicts(self) -> bool:
        return self._log_wealth >= -math.log(self.false_alarm)

    @property
    def is_over(self) -> bool:
        return self.convicts or self.runs >= self.most_runs or self._log_wealth < _HOPELESS

    @property
    def share(self) -> float:
        return self.unmet / self.needles / self.runs

    @property
    def detects(self) -> float | None:
        """Runs that each leave this share of all needles unmet are convicted 99 times in 100. None if no share is."""
        excess = (self.false_alarm ** (-1 / self.most_runs) - 1 + _STAKE) / _STAKE
        enough = math.floor(excess * self.delta * self.needles) + 1
        return detectable_rate(self.needles, enough, 1 - 0.01 / self.most_runs) if enough <= self.needles else None


def rounded_up(share: float) -> str:
    """To two digits, and never so as to promise more than was computed."""
    unit = 10 ** (math.floor(math.log10(share)) - 1)
    return f"{math.ceil(share / unit) * unit:.2g}"
