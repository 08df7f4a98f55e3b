"""The words of real analysis. Like all words, they only build a term."""

from __future__ import annotations

from fractions import Fraction

from specs.kernel.statements.phrases import Number, Numeric, fresh, if_else, number

INFINITY = Number("infinity")


def log(x: Numeric, base: Numeric | None = None) -> Number:
    """The natural logarithm, unless a base is given."""
    return Number("log", number(x)) if base is None else log(x) / log(base)


def log2(x: Numeric) -> Number:
    """What the paper writes as log."""
    return log(x, 2)


def exp(x: Numeric) -> Number:
    return Number("exp", number(x))


def sqrt(x: Numeric) -> Number:
    return number(x) ** Fraction(1, 2)


def floor(x: Numeric) -> Number:
    return Number("floor", number(x))


def ceiling(x: Numeric) -> Number:
    return -floor(-number(x))


def binomial(n: Numeric, k: Numeric) -> Number:
    return Number("binomial", number(n), number(k))


def smooth_entropy(x: Numeric) -> Number:
    """The binary entropy H(x) for 0 < x < 1, where it has a slope."""
    return -number(x) * log2(x) - (1 - number(x)) * log2(1 - number(x))


def entropy(x: Numeric) -> Number:
    """The binary entropy H(x), with H(0) = H(1) = 0."""
    return if_else((number(x) == 0) | (number(x) == 1), 0, smooth_entropy(x))


def _binding(op: str, formula: Numeric, variable: Number, *ends: Numeric) -> Number:
    if number(variable).op != "variable":
        raise TypeError(f"a {op} is taken over a variable")
    bound = fresh(type(variable), variable.args[0])
    return Number(op, bound, number(formula).subs(variable, bound), *map(number, ends))


def Minimum(formula: Numeric, variable: Number, low: Numeric, high: Numeric) -> Number:
    """The least value for the variable from low to high, over whole numbers if the variable is whole."""
    return _binding("minimum", formula, variable, low, high)


def Limit(formula: Numeric, variable: Number, to: Numeric, dir: str = "+") -> Number:
    """As the variable tends to `to` through the reals: from above, or with dir="-" from below."""
    return _binding("limit", formula, variable, to, {"+": 1, "-": -1}[dir])


def Sum(formula: Numeric, over: tuple[Number, Numeric, Numeric]) -> Number:
    """`over` is the variable, its first value and its last, which are whole. The last may be infinite."""
    return _binding("sum", formula, *over)


def Derivative(formula: Number, variable: Number) -> Number:
    """The slope of a smooth formula. Trusted. The term 0·formula keeps it from having a value where that has none."""
    if number(variable).op != "variable":
        raise TypeError("a slope is taken in a variable")
    return _slope(formula, variable.args[0]) + 0 * formula


def _slope(term: Number, name: str) -> Number:
    if name not in term.free:
        return number(0)
    operands: tuple[Number, ...] = term.args
    match term.op, operands:
        case "variable", _:
            return number(1)
        case "plus" | "minus", (u, v):
            return Number(term.op, _slope(u, name), _slope(v, name))
        case "times", (u, v):
            return _slope(u, name) * v + u * _slope(v, name)
        case "over", (u, v):
            return (_slope(u, name) - term * _slope(v, name)) / v
        case "log", (u,):
            return _slope(u, name) / u
        case "exp", (u,):
            return _slope(u, name) * term
        case "power", (u, v) if name not in v.free:
            return _slope(u, name) * v * u ** (v - 1)
        case "power", (u, v):
            return _slope(v * log(u), name) * term
    raise TypeError(f"a formula with {term.op} may have no slope")
