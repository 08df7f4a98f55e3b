"""Exact binomial tests, for judging a failure rate from a count of failures."""

from bisect import bisect_left

from scipy.special import bdtrc, bdtri


def upper_tail(failures: int, trials: int, rate: float) -> float:
    """The probability of at least `failures` in `trials`."""
    return 0.0 if failures > trials else float(bdtrc(failures - 1, trials, rate))


def alarm_count(trials: int, rate: float, false_alarm: float) -> int:
    """The fewest failures that refute `rate` at this level. It is trials + 1 where no count can."""
    return bisect_left(range(trials + 1), True, key=lambda k: upper_tail(k, trials, rate) <= false_alarm)


def detectable_rate(trials: int, alarm: int, power: float = 0.99) -> float:
    """The smallest failure rate that reaches `alarm` failures with probability `power`."""
    return float(bdtri(alarm - 1, trials, 1 - power))
