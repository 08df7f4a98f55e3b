"""What each operation on numbers gives, where a statement is tried at particular values.

A result is a fraction for as long as it can be. Otherwise it is a ball of Arb, which holds the true result for all
operands within their own balls.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq

ExactOrBall: TypeAlias = Fraction | int | arb

# A power with more binary digits than this is enclosed, and not written out.
LONGEST_POWER = 2**16
_HUGE = arb(2) ** LONGEST_POWER


class Undefined(ArithmeticError):
    """A term has no value, or may have none somewhere in its operands' balls."""


class Unsettled(Undefined):
    """A term may well have a value, but it cannot be worked out."""


def ball(x: ExactOrBall) -> arb:
    return x if isinstance(x, arb) else arb(fmpq(x.numerator, x.denominator))


def fraction(point: arb) -> Fraction:
    """A ball without a radius, such as the middle or an end of another."""
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent


def nearest(x: ExactOrBall) -> ExactOrBall:
    """The whole number in a ball, if it holds just one that is short enough to write out. Otherwise x itself."""
    if not (isinstance(x, arb) and x.rad() < 0.5 and x.contains_integer() and abs(x) < _HUGE):
        return x
    return 0 if x.contains(0) else round(fraction(x.mid()))


def signs(x: ExactOrBall) -> list[int]:
    """Each sign that x may have."""
    return [sign for sign, excluded in ((-1, x >= 0), (0, x < 0 or x > 0), (1, x <= 0)) if not excluded]


def whole(x: ExactOrBall) -> int:
    if isinstance(x, arb) or x.denominator != 1:
        kind = Unsettled if isinstance(x, arb) and x.contains_integer() else Undefined
        raise kind(f"{x} stands where a whole number is needed")
    return x.numerator


def _quotient(x: Any, y: Any) -> Any:
    if 0 in signs(y):
        raise Undefined("it divides by 0")
    return x / y if isinstance(x, arb) else Fraction(x, y)


def _log(x: ExactOrBall) -> ExactOrBall:
    if not x > 0:
        raise Undefined("it takes the logarithm of a number that is not above 0")
    return 0 if x == 1 else ball(x).log()


def _power(x: ExactOrBall, k: ExactOrBall) -> ExactOrBall:
    """0⁰ is 1, and only a whole power of a negative number has a value."""
    if not k >= 0 and 0 in signs(x):
        raise Undefined("it divides by 0")
    if isinstance(k, arb) or k.denominator != 1:
        return 0 if x == 0 and k > 0 else (ball(k) * ball(_log(x))).exp()
    if isinstance(x, arb) or (max(abs(x.numerator), x.denominator).bit_length() - 1) * abs(whole(k)) > LONGEST_POWER:
        return ball(x) ** whole(k)
    return Fraction(x) ** whole(k)


def _floor(x: ExactOrBall) -> ExactOrBall:
    if not isinstance(x, arb):
        return math.floor(x)
    return nearest(x.floor())


def _digit(x: ExactOrBall, place: ExactOrBall) -> int:
    if whole(place) < 0:
        raise Undefined(f"there is no binary digit {place}")
    return whole(x) >> whole(place) & 1


def _binomial(n: ExactOrBall, k: ExactOrBall) -> int:
    if not 0 <= whole(n) <= LONGEST_POWER:
        kind = Undefined if whole(n) < 0 else Unsettled
        raise kind(f"a binomial coefficient is worked out only for n from 0 to {LONGEST_POWER}")
    return math.comb(whole(n), whole(k)) if whole(k) >= 0 else 0


def _alike(operation: Callable[[Any, Any], Any]) -> Callable[[ExactOrBall, ExactOrBall], ExactOrBall]:
    return lambda x, y: operation(ball(x), ball(y)) if arb in (type(x), type(y)) else operation(x, y)


OPERATIONS: Mapping[str, Callable[..., ExactOrBall]] = {
    "plus": _alike(operator.add),
    "minus": _alike(operator.sub),
    "times": _alike(operator.mul),
    "over": _alike(_quotient),
    "power": _power,
    "log": _log,
    "exp": lambda x: 1 if x == 0 else ball(x).exp(),
    "floor": _floor,
    "floor_log": lambda x: max(whole(x), 0).bit_length() - 1,
    "digit": _digit,
    "binomial": _binomial,
}


def calculate(op: str, *numbers: ExactOrBall, bits: int = 256) -> ExactOrBall:
    outer, ctx.prec = ctx.prec, bits
    try:
        result = OPERATIONS[op](*numbers)
    finally:
        ctx.prec = outer
    if isinstance(result, arb) and not result.is_finite():
        raise Unsettled("a number in it is too large to work out")
    return result
