"""A statement over finite ranges, by interval arithmetic on ever smaller regions. Trusted."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

from specs.kernel import Undecided
from specs.kernel.intervals.enclosure import Enclosure, between
from specs.kernel.statements.phrases import Number, Truth, implies
from specs.kernel.statements.ranges import is_whole, limits
from specs.symbolic import Given
from specs.vocabulary.text import text

Region = Mapping[Number, tuple[Fraction, Fraction]]
MOST_REGIONS = 5000
_PARTIAL = ("over", "power", "log", "floor_log", "digit", "binomial", "minimum")


def bisect(given: Given, try_point: Callable[[Given, Mapping[str, Fraction]], object]) -> None:
    """Raises unless the conclusions hold wherever the premises do. `try_point` may end it with a counterexample."""
    whole = {variable: _range(variable, given) for variable in given.variables}
    statement = reduce(Truth.__and__, given.conclusions)
    for premise in reversed(given.premises):
        statement = implies(premise, statement)
    regions: deque[Region] = deque([whole])
    for _ in range(MOST_REGIONS):
        region = regions.popleft()
        values = {x.args[0]: between(low, high) if low < high else low for x, (low, high) in region.items()}
        if not Enclosure(values).truth(statement):
            try_point(given, {x.args[0]: _middle(x, *region[x]) for x in region})
            regions += _halves(region, whole, statement)
        if not regions:
            return
    raise Undecided(f"{MOST_REGIONS} regions do not settle {text(statement)}")


def _range(variable: Number, given: Given) -> tuple[Fraction, Fraction]:
    """From the premises that compare the variable with a fraction, before any that may need a guard itself."""
    lows: list[Fraction] = []
    highs: list[Fraction] = []
    for premise in (*limits(variable), *given.premises):
        if any(term.free and term.op in _PARTIAL for term in premise.walk()):
            break
        plain = premise.args[0] if premise.op == "not" else premise
        if plain.op == "at_most":
            small, large = plain.args if plain is premise else plain.args[::-1]
            for side, other, ends in ((large, small, lows), (small, large, highs)):
                is_bound = side.op == "variable" and side.free == variable.free and not other.free
                if is_bound and isinstance(end := Enclosure({}).of(other), int | Fraction):
                    ends.append(Fraction(end))
    if not (lows and highs):
        raise Undecided(f"{text(variable)} has no finite range")
    low, high = max(lows), min(highs)
    if is_whole(variable):
        low, high = Fraction(math.ceil(low)), Fraction(math.floor(high))
    if low > high:
        raise Undecided(f"the range of {text(variable)} is empty")
    return low, high


def _middle(variable: Number, low: Fraction, high: Fraction) -> Fraction:
    return Fraction((low + high) // 2) if is_whole(variable) else (low + high) / 2


def _halves(region: Region, whole: Region, statement: Truth) -> list[Region]:
    """Split the side that has been split least."""
    shares = {x: (high - low) / (whole[x][1] - whole[x][0]) for x, (low, high) in region.items() if low < high}
    if not shares:
        where = "".join(f" at {text(x)} = {low}" for x, (low, _) in region.items())
        raise Undecided(f"intervals do not settle {text(statement)}{where}: it has no value, or no room to spare")
    variable = max(shares, key=shares.__getitem__)
    low, high = region[variable]
    middle = _middle(variable, low, high)
    above = middle + 1 if is_whole(variable) else middle
    return [{**region, variable: (low, middle)}, {**region, variable: (above, high)}]
