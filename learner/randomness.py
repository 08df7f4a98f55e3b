"""The one source of randomness. It is narrow so that a checker can record it, or walk every outcome."""

import math

import numpy as np
from numpy.typing import NDArray

from learner.points import Bits


class Source:
    """Draws built on PCG64's raw stream, the only part of NumPy's generators that is fixed for a seed.

    One seed has many independent streams.
    """

    def __init__(self, seed: int | None = None, stream: int = 0) -> None:
        self._words = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(stream,))).random_raw

    def bits(self, p: float, *shape: int) -> Bits:
        """Independent bits, each 1 with probability p (rounded to a multiple of 2^-32)."""
        count = math.prod(shape)
        if p == 0.5:
            octets = self._words((count + 63) // 64).view(np.uint8)
            return np.unpackbits(octets, count=count).reshape(shape)
        halves = self._words((count + 1) // 2).view(np.uint32)[:count]
        ones: NDArray[np.bool_] = halves < round(p * 2**32)
        return ones.view(np.uint8).reshape(shape)

    def below(self, bound: int, count: int) -> list[int]:
        """Independent, exactly uniform integers from 0 to bound − 1."""
        width = (bound - 1).bit_length()
        size, mask = width // 64 * 8 + 8, (1 << width) - 1
        drawn: list[int] = []
        while missing := count - len(drawn):
            octets = self._words(missing * size // 8).tobytes()
            values = (int.from_bytes(octets[i : i + size], "little") & mask for i in range(0, len(octets), size))
            drawn += (value for value in values if value < bound)
        return drawn
