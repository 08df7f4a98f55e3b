"""The exact distance, and its work limit."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

from learner import Polynomial
from learner.polynomial import WorkLimitError
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Part
from specs.library.polynomial.model import Listed, drawn, listings, model, share_of_ones, with_calls
from specs.verdicts import Case, require

Distance = Callable[..., Fraction]


def counts_the_differences(f: Listed, g: Listed, *, distance: Distance = Polynomial.distance) -> None:
    found, expected = distance(Polynomial(f), Polynomial(g)), share_of_ones(model(f) ^ model(g))
    require(isinstance(found, Fraction) and found == expected, f"the distance is {expected}, not {found}")


def _by_subsets(f: Listed) -> Fraction:
    """The chance that an odd number of events occur, from the chances of their intersections."""
    chosen = (some for count in range(1, len(f) + 1) for some in combinations(f, count))
    return sum((Fraction((-2) ** (len(some) - 1), 2 ** len(set().union(*some))) for some in chosen), Fraction(0))


def _counted(f: Listed) -> tuple[Listed, Fraction]:
    return f, share_of_ones(model(f))


def _beside(f: Listed, g: Listed) -> tuple[Listed, Fraction]:
    p, q = share_of_ones(model(f)), share_of_ones(model(g))
    return f + g, p + q - 2 * p * q


def _few(f: Listed) -> tuple[Listed, Fraction]:
    return f, _by_subsets(f)


def _times(common: range, f: Listed) -> tuple[Listed, Fraction]:
    return tuple((*common, *monomial) for monomial in f), share_of_ones(model(f)) / 2 ** len(common)


# Each has its monomials and its share of ones, the path that it is for, and the steps that it takes today.
_SHAPES: dict[str, tuple[Callable[[], tuple[Listed, Fraction]], str, int]] = {
    "the largest table": (lambda: _counted(drawn(range(16), 16, (4,))), "to_table", 356),
    "just past a table": (lambda: _counted(drawn(range(16), 16, (3, *[4] * 15))), "_by_inclusion", 2716),
    "a few huge monomials": (lambda: _few(drawn(range(1200), 7, (600, 900, 5))), "_by_inclusion", 288),
    "a short tangle": (lambda: _counted(drawn(range(20), 14, (7,))), "_by_inclusion", 2016),
    "the longest short tangle": (lambda: _counted(drawn(range(20), 20, (9,))), "_by_inclusion", 5810),
    "just past short": (lambda: _counted(drawn(range(20), 21, (9,))), "_split", 10642),
    "just tangled enough": (lambda: _counted(drawn(range(22), 13, (4,), seed=38)), "_by_inclusion", 2354),
    "one cycle too few": (lambda: _counted(drawn(range(22), 15, (4,), seed=63)), "_split", 3953),
    "a loose tangle": (lambda: _counted(drawn(range(22), 20, (3,))), "_by_inclusion", 4906),
    "a tangle": (lambda: _counted(drawn(range(21), 60, (0, 1, 3, 4, 5))), "_split", 58171),
    "a common factor": (lambda: _times(range(30, 330), drawn(range(19), 50, (3, 4))), "_split", 12252),
    "two tangles": (
        lambda: _beside(drawn(range(19), 40, (4,)), drawn(range(20, 39), 50, (4,), seed=1)), "_split", 25669
    ),
    "a bent chain": (
        lambda: (tuple((i, i + 1) for i in range(599)), Fraction(1, 2) - Fraction(1, 2**301)), "_by_inclusion", 3691
    ),
    "many equal parts": (
        lambda: (((), *((i, i + 1) for i in range(0, 200, 2))), Fraction(1, 2) + Fraction(1, 2**101)), "_solve", 100
    ),
    "a lone variable": (lambda: ((*drawn(range(60), 200, (4,)), (99,)), Fraction(1, 2)), "_solve", 100),
}  # fmt: skip


def large_distance(shape: str, *, distance: Distance = Polynomial.distance) -> None:
    build, path, steps = _SHAPES[shape]
    f, expected = build()
    ours, zero = Polynomial(f), Polynomial()
    found, calls = with_calls(lambda: distance(ours, zero, work_limit=steps))
    require(found == expected, f"the distance from 0 is {expected}, not {found}")
    require(calls[path], f"the case no longer reaches {path}")
    try:
        distance(ours, zero, work_limit=steps - 1)
    except WorkLimitError:
        return
    require(False, f"it is found within {steps - 1} steps, and took {steps} when this case was recorded")


def _as_if_disjoint(f: Polynomial, g: Polynomial, **_: int) -> Fraction:
    bias = Fraction(1)
    for monomial in (f + g).monomials:
        bias *= 1 - Fraction(2, 2 ** len(monomial))
    return (1 - bias) / 2


def shapes(_: int) -> Iterator[Case]:
    return ({"shape": shape} for shape in _SHAPES)


_CONTROL = Control("monomials taken to be independent", distance=_as_if_disjoint)
_LISTINGS = listings(st.integers(0, 17), sparsity=10)

PARTS = [
    Part(
        "distance",
        "`distance` is the share of points at which two polynomials differ.",
        [
            Sampled(
                counts_the_differences,
                given={"f": _LISTINGS, "g": _LISTINGS},
                scope="18 variables, up to 10 monomials each, against a count over all points",
                control=_CONTROL,
            )
        ],
    ),
    Part(
        "large-distances",
        "Each way to find a distance is right. Its work is as recorded, and a limit of one step less refuses it.",
        [
            Exhaustive(
                large_distance,
                cases=shapes,
                size=ByProfile(1, 1, 1),
                scope="fixed polynomials of up to 1,200 variables, against a count or a closed form",
                control=_CONTROL,
                reference_only=True,
            )
        ],
    ),
]
