"""The words for a box with several outputs and noise, and for a hypothesis about some of them."""

from collections.abc import Sequence
from fractions import Fraction

from learner import Polynomial
from learner.adaptive import Memory
from learner.adaptive.comparing import Hypothesis
from learner.adaptive.stop import HALF, StopTest
from learner.task import Task
from specs.adaptive.boxes import flipping
from specs.kernel.guarantees import within
from specs.vocabulary.concrete import probability


class Simulated(Memory):
    """The learner's memory of a box that flips each bit of these outputs independently, at the rate `flips`."""

    def __init__(self, targets: Sequence[Polynomial], flips: float, task: Task, seed: int) -> None:
        super().__init__(flipping(targets, task.n, flips, seed), task)
        self.targets, self.flips = targets, Fraction(flips)


def worst(f: Memory, h: Hypothesis, p: Fraction, degree: int, sparsity: int) -> Fraction:
    """The largest chance at density p that an output of h is wrong, among those where the box is within the bounds."""
    assert isinstance(f, Simulated)
    chances = (probability(f.targets[j] + h[j], f.n, p) for j in h if within(f.targets[j], degree, sparsity))
    return max([Fraction(), *chances])


def flip_rate(f: Memory) -> Fraction:
    assert isinstance(f, Simulated)
    return f.flips


def promised_noise(f: Memory) -> Fraction:
    return Fraction(f.task.noise)


def is_trusted(f: Memory) -> bool:
    """Whether a remembered answer may stand for a fresh one. A log is then taken to be of this very box."""
    return f.task.repeatable or f.task.trust_answers


# Proofs know the four above by their meanings, and read what follows.


def worst_of_all(f: Memory, h: Hypothesis, n: int, p: Fraction) -> Fraction:
    """Every polynomial is within these bounds."""
    return worst(f, h, p, n, 1 << n)


def is_as_quiet_as_told(f: Memory) -> bool:
    """It flips no more than was promised, or with nothing promised at any rate below 1/2; if trusted, never."""
    flips, noise = flip_rate(f), promised_noise(f)
    within_promise = flips <= noise < HALF if noise > 0 else flips < HALF
    return flips >= 0 and noise >= 0 and within_promise and (flips == 0 or not is_trusted(f))


def draws_miss(noise: Fraction, flips: Fraction, wrong: Fraction, draws: int) -> Fraction:
    """At least the chance that no draw is reported, if one output is `wrong` at each with that probability.

    Under promised noise, the vote on a disagreement loses a true one with probability 2·noise at most.
    """
    reported = wrong * (1 - 2 * noise) if noise > 0 else wrong * (1 - flips) + (1 - wrong) * flips
    return (1 - reported) ** draws


def sweeps_miss(noise: Fraction, flips: Fraction, n: int, sweeps: int) -> Fraction:
    """The same for sweeps, if an output is wrong somewhere. With no vote, such a point must flip and no right one."""
    return (2 * noise if noise > 0 else flips * (1 - flips) ** ((1 << n) - 1)) ** sweeps


def is_found_out(f: Memory, h: Hypothesis, n: int, test: StopTest, risk: Fraction) -> bool:
    """Whether one of the three parts of the test misses the worst output of h with at most this risk."""
    noise, flips, distance = promised_noise(f), flip_rate(f), worst_of_all(f, h, n, HALF)
    biased = draws_miss(noise, flips, worst_of_all(f, h, n, test.density), test.biased) <= risk
    uniform = draws_miss(noise, flips, distance, test.uniform) <= risk
    return biased or uniform or (distance > 0 and sweeps_miss(noise, flips, n, test.sweeps) <= risk)


def is_surely_found_out(f: Memory, h: Hypothesis, n: int, sweeps: int) -> bool:
    return worst_of_all(f, h, n, HALF) > 0 and sweeps > 0 and flip_rate(f) == 0


def is_well_formed(test: StopTest) -> bool:
    return HALF <= test.density <= 1 and test.biased >= 0 and test.uniform >= 0 and test.sweeps >= 0
