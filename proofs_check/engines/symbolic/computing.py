"""Equations that rest on SymPy. Its answers are generic, so each is also checked at particular values."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import sympy

from proofs_check.engines.symbolic.points import Point, as_case, holds, shown, trial_points
from specs.limits import OutOfReach, approach, infinite_sign, tends_to, to_sympy
from specs.symbolic import Given
from specs.verdicts import Refuted, Undecided
from specs.vocabulary.arithmetic import Undefined
from specs.vocabulary.intervals import Enclosure
from specs.vocabulary.terms import Number, Truth
from specs.vocabulary.text import text

POINTS = 30


def compute(given: Given, equation: Truth) -> int:
    """Raises Refuted or Undecided unless SymPy and the numbers agree with the equation. Returns the points checked."""
    left, right = sorted(equation.args, key=lambda side: abs(infinite_sign(side)))
    checked, doubt = 0, ""
    for point in _points(Given(*given.premises).then(equation)):
        where = "".join(f", at {name} = {value}" for name, value in point.items())
        try:
            agrees = _agree(left, right, point)
        except OutOfReach:
            continue
        except Undefined as undefined:
            raise Undecided(f"{text(equation)} has no value{where}: {undefined}") from None
        checked += 1
        if not agrees:
            _refute(left, right, point)
            doubt = doubt or f"the numbers do not bear out {text(equation)}{where}"
    if doubt or not checked:
        raise Undecided(doubt or f"no point was found at which to check {text(equation)}")
    sides = [to_sympy(side, {}) for side in (left, right)]
    if any(side.has(sympy.nan, sympy.zoo, sympy.AccumBounds) for side in sides) or not _same(*sides):
        for point in _points(Given(*given.premises).then(equation)):
            _refute(left, right, point)
            break
        raise Undecided(f"SymPy does not show {text(equation)}: it gives {sides[0]} and {sides[1]}")
    return checked


def _points(given: Given) -> Iterator[Point]:
    """A coefficient such as 3a − 7 vanishes at a quotient of the equation's own constants."""
    constants = sorted({Fraction(1), *given.conclusions[0].constants()} - {0})
    special = [sign * x / y for x in constants for y in constants for sign in (1, -1)]
    return (point for point in trial_points(given, POINTS, special) if holds(given.premises, Enclosure(point)))


def _agree(left: Number, right: Number, point: Point) -> bool:
    if end := infinite_sign(right):
        return tends_to(approach(left, point), end * math.inf)
    return tends_to(approach(left - right, point), 0)


def _same(left: Any, right: Any) -> bool:
    return bool(left == right or sympy.expand(left - right) == 0 or sympy.simplify(left - right) == 0)


def _refute(left: Number, right: Number, point: Point) -> None:
    """Raises Refuted if the sides differ at the point: by intervals, or by SymPy where the numbers bear it out."""
    gap = left if infinite_sign(right) else left - right
    stages = approach(gap, point)
    if not any(each.op in ("limit", "infinity") for each in (left - right).walk()):
        if not stages[-1].contains(0):
            sides = [shown(approach(side, point)[-1]) for side in (left, right)]
            raise Refuted(f"it would need {sides[0]} = {sides[1]}", as_case(point))
        return
    answer = to_sympy(gap, point)
    is_known = answer.is_number and answer.is_extended_real and tends_to(stages, float(answer))
    if is_known and float(answer) != (infinite_sign(right) and infinite_sign(right) * math.inf):
        raise Refuted(f"it would need {to_sympy(left, point)} = {to_sympy(right, point)}", as_case(point))
