"""Finding a point's lines in a log, with 8 bytes of memory for each line."""

import os
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from zlib import crc32

import numpy as np

_OFFSET_BITS = 40
_OFFSET = (1 << _OFFSET_BITS) - 1


class Index:
    """Sorted words, each a hash of a line's first field above the line's offset. The lines stay in the file."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._words = array("Q")

    def add(self, key: bytes, offset: int) -> None:
        self._words.append(crc32(key) >> 8 << _OFFSET_BITS | offset)

    def sort(self) -> None:
        np.frombuffer(self._words, np.uint64).sort()

    def find(self, key: bytes, width: int) -> list[tuple[int, bytes]]:
        """The offset and the second field, of `width` bytes, of each line with this key, oldest first."""
        words, hashed, start = self._words, crc32(key) >> 8, key + b" "
        place, found = bisect_left(words, hashed << _OFFSET_BITS), []
        while place < len(words) and words[place] >> _OFFSET_BITS == hashed:
            line = os.pread(self._descriptor, len(start) + width, offset := words[place] & _OFFSET)
            if line.startswith(start):
                found.append((offset, line[len(start) :]))
            place += 1
        return found

    def likely_repeats(self, longest: int) -> Iterator[bytes]:
        """Keys, of up to so many bytes, among which are all that have several lines."""
        last = None
        for first, second in pairwise(self._words):
            if first >> _OFFSET_BITS == second >> _OFFSET_BITS:
                key = os.pread(self._descriptor, longest + 1, first & _OFFSET).partition(b" ")[0]
                if key != last:
                    yield (last := key)
