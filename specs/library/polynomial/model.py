"""A polynomial as a plain set of sets, with each operation done by its definition."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, xor
from types import FrameType
from typing import TypeVar

from hypothesis import strategies as st

from learner import Polynomial
from specs.verdicts import require

T = TypeVar("T")
Listed = tuple[tuple[int, ...], ...]  # monomials as a caller may list them: unsorted, and with repeats
Model = frozenset[frozenset[int]]


def model(monomials: Iterable[Iterable[int]]) -> Model:
    counts = Counter(map(frozenset, monomials))
    return frozenset(monomial for monomial in counts if counts[monomial] % 2)


def times(f: Model, g: Model) -> Model:
    return model(left | right for left in f for right in g)


def value(f: Model, ones: frozenset[int]) -> int:
    return sum(monomial <= ones for monomial in f) % 2


def table(f: Model, variables: Sequence[int]) -> int:
    """Bit i is the value where bit j of i is variables[j]. All points are evaluated side by side."""
    columns: dict[int, int] = {}
    length = 1
    for variable in variables:
        columns = {i: column | column << length for i, column in columns.items()}
        columns[variable] = (1 << length) - 1 << length
        length *= 2
    return reduce(xor, (reduce(and_, map(columns.__getitem__, monomial), (1 << length) - 1) for monomial in f), 0)


def share_of_ones(f: Model) -> Fraction:
    variables = sorted(frozenset().union(*f))
    return Fraction(table(f, variables).bit_count(), 2 ** len(variables))


def require_same(found: Polynomial, expected: Model, what: str) -> None:
    canonical = {tuple(sorted(monomial)) for monomial in expected}
    require(found.monomials == canonical, f"{what} is wrong at {sorted(found.monomials ^ canonical)[:3]}")


def listings(indices: st.SearchStrategy[int], sparsity: int = 6) -> st.SearchStrategy[Listed]:
    return st.lists(st.lists(indices, max_size=4).map(tuple), max_size=sparsity).map(tuple)


def drawn(variables: Sequence[int], sparsity: int, sizes: Sequence[int], seed: int = 0) -> Listed:
    """Exactly `sparsity` different monomials, of the given sizes in turn as far as there are any left."""
    draw = random.Random(seed).random  # the one method whose stream Python keeps fixed
    found: dict[tuple[int, ...], None] = {}
    turn = 0
    while len(found) < sparsity:
        shuffled = sorted(variables, key=lambda _: draw())
        found[tuple(sorted(shuffled[: sizes[turn % len(sizes)]]))] = None
        turn += 1
    return tuple(found)


def with_calls(action: Callable[[], T]) -> tuple[T, Counter[str]]:
    """The result, and how often each Python function was called. This shows which path a case takes."""
    frames: set[FrameType] = set()  # a set, since a generator is entered many times

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            frames.add(frame)

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        return action(), Counter(frame.f_code.co_name for frame in list(frames))
    finally:
        sys.setprofile(before)
