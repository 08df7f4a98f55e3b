"""The words that stand for longer phrases. Those with a capital letter have the names that SymPy gives them."""

import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any

from specs.kernel.statements import phrases
from specs.kernel.statements.phrases import Amount, Number, Point, Truth, Variable, as_a, floor, if_else, number


def every_point(body: Callable[[Point], Truth]) -> Truth:
    return ~phrases.some_point(lambda a: ~as_a(Truth, body(a)))


def every_variable(body: Callable[[Variable], Truth]) -> Truth:
    return ~phrases.some_variable(lambda j: ~as_a(Truth, body(j)))


def minimum(*values: Amount) -> Number:
    return reduce(lambda x, y: if_else(x <= y, x, y), map(number, values))


def maximum(*values: Amount) -> Number:
    return reduce(lambda x, y: if_else(x <= y, y, x), map(number, values))


def ceiling(x: Amount) -> Number:
    return -floor(-number(x))


def bit(x: Amount, place: Amount) -> Truth:
    """Whether the binary digit of x that is worth 2^place is 1."""
    return Eq(phrases.digit(x, place), 1)


def sqrt(x: Amount) -> Number:
    return number(x) ** Fraction(1, 2)


def log(x: Amount, base: "Amount | None" = None) -> Number:
    """The natural logarithm, unless a base is given."""
    return phrases.logarithm(x) if base is None else log(x) / log(base)


def log2(x: Amount) -> Number:
    """What the paper writes as log."""
    return log(x, 2)


def smooth_entropy(x: Amount) -> Number:
    """The binary entropy H(x) for 0 < x < 1, where it has a slope."""
    return -number(x) * log2(x) - (1 - number(x)) * log2(1 - number(x))


def entropy(x: Amount) -> Number:
    """The binary entropy H(x), with H(0) = H(1) = 0."""
    return if_else((number(x) == 0) | (number(x) == 1), 0, smooth_entropy(x))


def rounds_to(value: Number, printed: str) -> list[Truth]:
    """`printed` is `value` to the nearest unit in its last place."""
    half_unit = Fraction(10) ** int(Decimal(printed).as_tuple().exponent) / 2
    return [Rational(printed) - half_unit < value, value < Rational(printed) + half_unit]


def _relation(compare: Callable[[Any, Any], Truth]) -> Callable[[Amount, Amount], Truth]:
    return lambda left, right: compare(number(left), right)


Eq, Ne, Lt, Le, Gt, Ge = map(_relation, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge))
E = phrases.exp(1)


def Rational(top: "Amount | str", bottom: int = 1) -> Number:
    return number(Fraction(Fraction(top), bottom)) if isinstance(top, int | Fraction | str) else number(top) / bottom


def Symbol(
    name: str, *, positive: bool = False, nonnegative: bool = False, integer: bool = False, real: bool = True
) -> Number:
    if integer:
        return (phrases.Sparsity if positive else phrases.Degree if nonnegative else phrases.Integer)("variable", name)
    return (phrases.Positive if positive else phrases.NonNegative if nonnegative else phrases.Real)("variable", name)


def symbols(names: str, **sort: bool) -> tuple[Number, ...]:
    """As in SymPy, a single name gives the symbol itself. Typed code calls `Symbol` for that."""
    made = tuple(Symbol(name, **sort) for name in names.replace(",", " ").split())
    return made[0] if len(made) == 1 else made  # type: ignore[return-value]


def Derivative(formula: Number, variable: Number) -> Number:
    """The slope of a smooth formula. The term 0·formula keeps it from having a value where that has none."""
    return _slope(formula, phrases.name_of(variable)) + 0 * formula


def _slope(phrase: Number, name: str) -> Number:
    if name not in phrase.free:
        return number(0)
    operands: tuple[Number, ...] = phrase.args
    match phrase.op, operands:
        case "variable", _:
            return number(1)
        case "plus" | "minus", (u, v):
            return Number(phrase.op, _slope(u, name), _slope(v, name))
        case "times", (u, v):
            return _slope(u, name) * v + u * _slope(v, name)
        case "over", (u, v):
            return (_slope(u, name) - phrase * _slope(v, name)) / v
        case "log", (u,):
            return _slope(u, name) / u
        case "exp", (u,):
            return _slope(u, name) * phrase
        case "power", (u, v) if name not in v.free:
            return _slope(u, name) * v * u ** (v - 1)
        case "power", (u, v):
            return _slope(v * log(u), name) * phrase
    raise TypeError(f"a formula with {phrase.op} may have no slope")
