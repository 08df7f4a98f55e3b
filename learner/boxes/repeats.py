"""Asking again: the only way to tell a box that is noisy, or has changed, from one that is hard."""

import math

import numpy as np

from learner.boxes.log import Log
from learner.boxes.meter import Meter
from learner.errors import OracleError
from learner.points import Bits, batch_limit, from_row
from learner.protocol import write_point

# A proof from few answers is asked again several times, so that a flip is unlikely to recur each time.
FEWEST_REPEATS = 32
_MOST_FOR_A_RATE = 1000


def times_to_repeat(count: int, delta: float) -> int:
    """How often to ask so many points again. If an answer was flipped, all agree with probability δ at most."""
    # At one rate p < 1/2 for all points, a round has one given flip alone with probability p(1 − p)^(count − 1).
    odds = max(2, math.e * (count - 1))
    return math.ceil(max(FEWEST_REPEATS / count, -math.log(delta) / math.log(odds)))


def not_deterministic(meter: Meter, point: Bits, times: float) -> OracleError:
    """The error for a point that has had two answers. It is asked about so many more `times`, to name a rate."""
    digits = write_point(from_row(point), meter.n).decode().strip()
    place = f"the point {digits}" if meter.n <= 128 else f"a point that begins {digits[:128]}"
    message = f"the box is not deterministic: it gave two answers at {place}"
    most = min(_MOST_FOR_A_RATE, meter.left, batch_limit(meter.n))
    if most < 2:
        return OracleError(message)
    answers = meter.whole_answers(np.tile(point, (math.ceil(min(max(times, 2), most)), 1)))
    if _flips(answers[:, meter.chosen]):  # it was no single glitch, so the rate is worth knowing well
        answers = np.concatenate([answers, meter.whole_answers(np.tile(point, (most - len(answers), 1)))])
    if flips := _flips(answers[:, meter.chosen]):
        seen = f"{flips:,} ({100 * flips / len(answers):.2g}%) differed from the rest"
    else:
        # At a higher rate they would all agree less than once in twenty times.
        seen = (
            f"none differed, so it was a glitch or the rate is likely below {100 - 100 / 20 ** (1 / len(answers)):.2g}%"
        )
    return OracleError(f"{message}; of {len(answers):,} more there, {seen}; if it is noisy, promise a rate with noise")


def _flips(answers: Bits) -> int:
    """How many of the answers at one point differ from the rest, for the output where most do."""
    ones = answers.sum(0, np.intp)
    return int(np.minimum(ones, len(answers) - ones).max())


def spot_check(meter: Meter, log: Log) -> None:
    """Ask three logged points again, so that the log of another box is most often refused before it is added to."""
    # A monomial more or fewer shows at the heaviest point, and a light 1 is likely a monomial of the old box.
    # A changed monomial shows best where a few variables are as likely to be all 1 as not.
    best: dict[str, tuple[float, int]] = {}
    for point, answer in log.entries():
        weight = point.bit_count()
        light = weight if point and 1 in answer else math.inf
        for kind, rank in (("heavy", -weight), ("light", light), ("middling", abs(weight - 0.75 * meter.n))):
            if kind not in best or rank < best[kind][0]:
                best[kind] = rank, point
    for point in dict.fromkeys(point for _, point in best.values()):
        meter.whole_answer(point)
