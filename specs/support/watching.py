"""Whether a word asks what it draws, in whatever order and batches it likes."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from learner.points import Bits, to_rows
from learner.randomness import Chance
from specs.recording import RecordingSource
from specs.verdicts import Undecided, require


class Watched:
    """A box that keeps what it is asked."""

    def __init__(self, n: int, function: Callable[..., Any]) -> None:
        self.n, self.function, self.queries, self.batches = n, function, 0, list[Bits]()

    def ask_many(self, points: Bits) -> Bits:
        self.batches.append(points.copy())
        self.queries += len(points)
        return np.asarray(self.function(points), np.uint8)

    @property
    def points(self) -> Bits:
        return np.concatenate(self.batches) if self.batches else np.zeros((0, self.n), np.uint8)


def is_among(some: Bits, others: Bits, *, as_often: bool = True) -> bool:
    """Whether each row of `some` is one of `others`."""
    if np.array_equal(some, others[: len(some)]):
        return True
    ours, theirs = (Counter(_keys(each)) for each in (some, others))
    return ours <= theirs if as_often else ours.keys() <= theirs.keys()


def _keys(points: Bits) -> list[bytes]:
    packed = np.ascontiguousarray(np.packbits(points, 1))
    return list(packed.view(f"V{packed.shape[1]}").ravel().tolist())


def require_asked(
    source: RecordingSource, asked: Bits, p: Chance, count: int, kept: Bits | None = None, *, as_often: bool = False
) -> Bits:
    """The first `count` points of density p that were drawn, which must all have been asked. They are 0 outside `kept`.

    A point that comes up twice need be asked only once, unless `as_often`.
    """
    n = asked.shape[1]
    free = n if kept is None else int(np.count_nonzero(kept))
    drawn_bits = [draw.bits.ravel() for draw in source.draws if draw.p == p]
    if p == 1 / 2:  # an integer below 2^n is a uniform point too
        drawn_bits += (to_rows(values, n).ravel() for bound, values in source.integers if bound == 1 << n)
    bits = np.concatenate([np.zeros(0, np.uint8), *drawn_bits])
    require(
        len(bits) >= count * free, f"it drew {len(bits):,} bits of density {p}, and its points take {count * free:,}"
    )
    for width in dict.fromkeys((free, n)):
        if len(bits) < count * width:
            continue
        drawn = bits[: count * width].reshape(count, width)
        if kept is not None and free < n:
            whole = np.zeros((count, n), np.uint8)
            whole[:, kept == 1] = drawn if width == free else drawn[:, kept == 1]
            drawn = whole
        if is_among(drawn, asked, as_often=as_often):
            return drawn
    # Points may be cut from the same bits in another way, but none of these loses a point or a bit.
    is_whole = len(asked) >= count and np.count_nonzero(asked) == np.count_nonzero(bits)
    require(is_whole, f"of {count:,} points that it drew, some are not among the {len(asked):,} that it asked")
    raise Undecided("it cuts its points from its random bits in a way that this check cannot follow")


def times_needed(count: int, sure: int) -> int:
    """How often to ask so many points, so that one flip alone recurs each time with probability 1/`sure` at most."""
    recurs = (1 - 1 / count) ** (count - 1) / count if count > 1 else 1 / 2  # at the worst rate, which is 1/count
    return math.ceil(math.log(sure) / -math.log(recurs) - 1e-9)
