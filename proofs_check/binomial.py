"""Exact binomial tests, for judging a failure rate from a count of failures."""

from bisect import bisect_left
from functools import lru_cache

from mpmath.ctx_mp import MPContext

_PRECISE = MPContext()
_PRECISE.dps = 40
_RATE_STEPS = 1 << 40


def upper_tail(failures: int, trials: int, rate: float) -> float:
    """The probability of at least `failures` in `trials`, to 12 digits however small it is, until floats end."""
    if failures <= 0 or failures > trials:
        return float(failures <= 0)
    if rate in (0, 1):
        return float(rate)
    p = _PRECISE.mpf(float(rate))
    if failures > trials * rate:
        return _outward_sum(int(failures), int(trials), p)
    return 1 - _outward_sum(int(trials - failures + 1), int(trials), 1 - p)


def _outward_sum(first: int, trials: int, p: float) -> float:
    """The tail from a count past the mean. Its terms are positive and shrink, so nothing cancels or overflows."""
    odds, term, total = float(p / (1 - p)), 1.0, 1.0
    for count in range(first, trials):
        term *= odds * (trials - count) / (count + 1)
        if term < 1e-20:
            break
        total += term
    return float(_PRECISE.binomial(trials, first) * p**first * (1 - p) ** (trials - first) * total)


@lru_cache(maxsize=256)
def alarm_count(trials: int, rate: float, false_alarm: float) -> int:
    """The fewest failures that refute `rate` at this level. It is trials + 1 where no count can."""
    return bisect_left(range(trials + 1), True, key=lambda k: upper_tail(k, trials, rate) <= false_alarm)


@lru_cache(maxsize=256)
def detectable_rate(trials: int, alarm: int, power: float = 0.99) -> float:
    """The smallest failure rate that reaches `alarm` failures with probability `power`, rounded up to 2^-40."""
    steps = bisect_left(range(_RATE_STEPS), True, key=lambda k: upper_tail(alarm, trials, k / _RATE_STEPS) >= power)
    return steps / _RATE_STEPS
