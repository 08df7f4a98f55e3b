"""The one source of randomness. It is narrow so that a checker can record it, or walk every outcome."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from learner.points import Bits

Chance = Fraction | float


class Source:
    """Draws built on PCG64's raw stream, the only part of NumPy's generators that is fixed for a seed.

    One seed has many independent streams.
    """

    def __init__(self, seed: int | None = None, stream: int = 0) -> None:
        self._words = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(stream,))).random_raw

    def bits(self, p: Chance, *shape: int) -> Bits:
        """Independent bits, each 1 with probability exactly p."""
        count, (numerator, denominator) = math.prod(shape), p.as_integer_ratio()
        if denominator == 2:
            octets = self._words((count + 63) // 64).view(np.uint8)
            return np.unpackbits(octets, count=count).reshape(shape)
        return self._below(numerator, denominator, count).view(np.uint8).reshape(shape)

    def _below(self, numerator: int, denominator: int, count: int) -> NDArray[np.bool_]:
        """Whether uniform reals are below this fraction. Their first 32 digits nearly always settle it."""
        digits, rest = _first_digits(numerator, denominator)
        halves = self._words((count + 1) // 2).view(np.uint32)[:count]
        ones: NDArray[np.bool_] = halves < digits
        if rest and (ties := halves == digits).tobytes().find(1) >= 0:  # sooner than any() can start
            ones[ties] = self._below(rest, denominator, int(ties.sum()))
        return ones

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


@lru_cache(maxsize=64)
def _first_digits(numerator: int, denominator: int) -> tuple[NDArray[np.unsignedinteger], int]:
    """32 binary digits and the remainder. NumPy compares with an array twice as fast as with an int."""
    digits, rest = divmod(numerator << 32, denominator)
    return np.array(digits, np.uint64 if digits >> 32 else np.uint32), rest
