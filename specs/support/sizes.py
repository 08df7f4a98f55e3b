"""Sizes up to the documented limits. Code that is right on small inputs tends to go wrong at a width or a batch."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from hypothesis.strategies import SearchStrategy

from specs.stating.scopes import Enumeration, described, grid
from specs.strategies import seeds
from specs.support.numbers import sizes_in
from specs.support.scale_model import LARGE, SMALL
from specs.verdicts import Case

# What is tried whatever the source says: a byte and a word, as so many bits or as a count, and what a float holds.
_WIDTHS = (1, 2, 8, 9, 33, 65, 256, 257)
_GREAT_WIDTHS = (2**16 + 1, 2**32 + 1, 2**53 + 1, 2**64 + 1)  # only where they are well within an axis
_TOGETHER = 66
_FEW = 16  # smaller numbers are everywhere in code, and the widths already go well past them
_EXPONENT = 30  # an axis that ends by here is one of which the cost is a power of two


class UpTo(NamedTuple):
    """An axis whose sizes the code decides. `most` is what a check can afford, or all that the code must take."""

    most: int
    least: int = 1


class Along(Enumeration):
    """Cases that follow the code: one axis at a time takes the sizes beside each number in its source.

    The other axes of that kind keep the statement's defaults. Each size is tried with every value of a plain axis.
    """

    def __init__(self, *code: Any, **axes: UpTo | Iterable[Any]) -> None:
        self._code = code
        self._followed = {name: axis for name, axis in axes.items() if isinstance(axis, UpTo)}
        self._plain = grid(**{name: axis for name, axis in axes.items() if not isinstance(axis, UpTo)})
        self._together = [name for name, axis in self._followed.items() if axis.least <= _TOGETHER <= axis.most]
        # An axis seldom reaches its ceiling, so the scope gives the largest size that is tried.
        ranges = ", ".join(f"{name} ≤ {{most {name}}}" for name in self._followed)
        names = ", ".join(each.__name__.rpartition(".")[2] for each in code)
        followed = (
            f"{ranges}: each alone at the usual widths and beside the numbers from {_FEW} on in the code of {names}"
        )
        if len(self._together) > 1:
            followed += f", and with {' = '.join(self._together)} = {_TOGETHER}"
        super().__init__("; ".join(filter(None, [followed, self._plain.scope])), self._beside_numbers)

    def _beside_numbers(self, _: int) -> Iterator[Case]:
        # Large sizes are dear, and the claim `scale` goes well past large numbers.
        numbers = [number for number in sizes_in(*self._code) if number > 2]
        beside = {size for k in numbers for size in ((k, k + 1, 2 * k + 1) if k < LARGE else (k + 1,))}

        def sizes(name: str, axis: UpTo) -> set[int]:
            widths = {*_WIDTHS, *(size for size in _GREAT_WIDTHS if 3 * size <= 2 * axis.most)}
            if axis.most <= _EXPONENT:
                return beside | widths | {k.bit_length() for k in numbers}
            in_bytes = {8 * k + 1 for k in numbers if name == "n" and k >= LARGE}
            return {size for size in beside if size >= _FEW} | widths | in_bytes

        return self._cases_at(sizes)

    def in_scale_model(self) -> Iterator[Case]:
        """Beside the one number that stands there for all large ones, whether it counts bits, bytes or words."""

        def sizes(name: str, axis: UpTo) -> set[int]:
            if axis.most <= _EXPONENT:
                return {SMALL.bit_length()}
            return {SMALL, 2 * SMALL + 1, *([128 * SMALL + 1] if name == "n" else [])}

        return self._cases_at(sizes)

    def _cases_at(self, sizes: Callable[[str, UpTo], set[int]]) -> Iterator[Case]:
        tried = ((size, name) for name, axis in self._followed.items() for size in sizes(name, axis))
        for size, name in sorted(tried):
            if self._followed[name].least <= size <= self._followed[name].most:
                yield from ({name: size, **others} for others in self._plain(0))
        if len(self._together) > 1:
            yield from ({**dict.fromkeys(self._together, _TOGETHER), **others} for others in self._plain(0))


def log_uniform(high: int) -> SearchStrategy[int]:
    """Hypothesis prefers small numbers, so it only picks the seed of the draw."""
    drawn = seeds.map(lambda seed: min(high, math.floor((high + 1) ** random.Random(seed).random())))
    return described(drawn, f"log-uniform from 1 to {high:,}" if high < 10**9 else f"log-uniform from 1 to {high:.0e}")


def tiny_chances(digits: int) -> SearchStrategy[float]:
    return described(log_uniform(10**digits).map(lambda size: 1 / (size + 1)), f"log-uniform down to 10^−{digits}")
