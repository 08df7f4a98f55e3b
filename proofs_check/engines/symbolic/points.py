"""Single points, judged by interval arithmetic. They alone show that premises can be met, or refute."""

import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from sympy import Rational, Symbol
from sympy.core.assumptions import check_assumptions
from sympy.logic.boolalg import Boolean

from proofs_check.engines.symbolic.intervals import Enclosure, between
from specs.symbolic import Given
from specs.verdicts import Refuted

Point = Mapping[Symbol, Rational]

LONGEST_SHOWN = 120

# Binary fractions, which intervals hold exactly, so that a point on a boundary can be judged.
_WHOLE = [1, 2, 3, 4, 0, 7, 16, 100, 2**20, -1]
_FRACTIONS = ["1/2", "1/4", "3/4", "1/16", "15/16", "1/1024", "1023/1024", "3/2", "-1/2"]
_is_allowed = lru_cache(maxsize=4096)(check_assumptions)


def symbols_of(given: Given) -> list[Symbol]:
    relations = (*given.premises, *given.conclusions)
    return sorted({symbol for relation in relations for symbol in relation.free_symbols}, key=str)


def trial_points(given: Given, count: int) -> Iterator[Point]:
    """The same spread of points on every run, each value within the premises that speak of its symbol alone."""
    pools = {}
    for symbol in symbols_of(given):
        own = [premise for premise in given.premises if premise.free_symbols == {symbol}]
        limits = [side for premise in own for side in premise.args if isinstance(side, Rational)]
        near = [value for limit in limits for value in (limit, limit + 1, 2 * limit, limit / 2)]
        values = [*near, *map(Rational, _WHOLE + _FRACTIONS)]
        pools[symbol] = [value for value in values if _meets(own, {symbol: value})]
    draws = random.Random(0)
    for _ in range(count if pools else 1) if all(pools.values()) else ():
        yield {symbol: draws.choice(pool) for symbol, pool in pools.items()}


def _enclosure(point: Point) -> Enclosure:
    return Enclosure({symbol: between(value, value) for symbol, value in point.items()})


def _meets(premises: Sequence[Boolean], point: Point) -> bool:
    if not all(_is_allowed(value, symbol) for symbol, value in point.items()):
        return False
    enclosure = _enclosure(point)
    return all(enclosure.truth(premise) for premise in premises)


def try_point(given: Given, point: Point) -> bool:
    """Whether the point surely meets the premises. Raises Refuted if a conclusion surely fails there."""
    if not (set(symbols_of(given)) <= set(point) and _meets(given.premises, point)):
        return False
    enclosure = _enclosure(point)
    for conclusion in given.conclusions:
        if enclosure.truth(conclusion) is False:
            case = {symbol.name: Fraction(value.p, value.q) for symbol, value in point.items()}
            raise Refuted(_failure(conclusion, enclosure), case)
    return True


def _failure(conclusion: Boolean, enclosure: Enclosure) -> str:
    if not conclusion.is_Relational:
        return f"a conclusion is {conclusion}"
    sides = map(enclosure.of, conclusion.args)
    left, right = (0 if 0 in side else float(side.mid) for side in sides)
    numbers = f"{left:.10g} {conclusion.rel_op} {right:.10g}"
    is_worth_showing = conclusion.free_symbols and len(str(conclusion)) <= LONGEST_SHOWN
    return f"{conclusion} would need {numbers}" if is_worth_showing else f"it would need {numbers}"
