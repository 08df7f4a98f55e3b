"""Limits and sums. SymPy works them out, and is believed only where numbers bear it out."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from flint import arb

from specs.kernel.statements.phrases import Amount, Number, Phrase
from specs.symbolic import Limit, oo
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import ExactOrBall, Undefined, ball, calculate, nearest, whole
from specs.vocabulary.enclosure import Enclosure
from specs.vocabulary.structure import constants, extreme, in_range
from specs.vocabulary.text import text

# At each stage, a limit is taken at a distance of 2^stage or 2^−stage, and an infinite sum has stage/4 terms.
STAGES = (64, 256, 1024)
LONGEST_SUM = 300

_SYMPY: Mapping[str, Any] = {
    "plus": sympy.Add,
    "minus": lambda x, y: x - y,
    "times": sympy.Mul,
    "over": lambda x, y: x / y,
    "power": sympy.Pow,
    "log": sympy.log,
    "exp": sympy.exp,
    "floor": sympy.floor,
    "binomial": sympy.binomial,
    "infinity": lambda: sympy.oo,
}


class OutOfReach(Undecided):
    """There are too many terms to add up."""


def to_sympy(term: Phrase, values: Mapping[str, Any]) -> Any:
    """The term as SymPy works it out. A variable without a value stays a symbol."""
    match term.op, term.args:
        case "constant", (value,):
            return sympy.Rational(value.numerator, value.denominator)
        case "variable", (name,) if name in values:
            return sympy.sympify(values[name])
        case "variable", (name,):
            sign = "real" if in_range(type(term), -1) else "nonnegative" if in_range(type(term), 0) else "positive"
            return sympy.Symbol(name, integer=term.sort == "Int" or None, **{sign: True})
        case "limit", (variable, formula, to, side):
            x, end = sympy.Symbol(f"#{sum('#' in name for name in values)}", positive=True), to_sympy(to, values)
            moving = sympy.sign(end) * x if end.is_infinite else end + to_sympy(side, values) / x
            return _asked(term, _limit, to_sympy(formula, {**values, variable.args[0]: moving}), x, sympy.oo)
        case "sum", (variable, formula, low, high):
            k = sympy.Dummy(integer=True, nonnegative=to_sympy(low, values).is_nonnegative or None)
            summand = to_sympy(formula, {**values, variable.args[0]: k})
            return _asked(term, sympy.summation, summand, (k, to_sympy(low, values), to_sympy(high, values)))
        case "if_else", (_, x, y) if name := extreme(term):
            return (sympy.Min if name == "min" else sympy.Max)(to_sympy(x, values), to_sympy(y, values))
        case op, operands if op in _SYMPY:
            return _SYMPY[op](*(to_sympy(operand, values) for operand in operands))
    raise Undecided(f"SymPy is not asked about {term.op}")


def _limit(formula: Any, x: Any, end: Any) -> Any:
    """Gruntz's algorithm is made for exp and log. `sympy.limit` comes to it too, after slow attempts at shortcuts."""
    is_exp_log = all(isinstance(each, sympy.exp | sympy.log) for each in formula.atoms(sympy.core.function.Application))
    has_real_powers = all(each.exp.is_integer or each.base.is_positive for each in formula.atoms(sympy.Pow))
    return (sympy.gruntz if is_exp_log and has_real_powers else sympy.limit)(formula, x, end)


def _asked(term: Phrase, method: Callable[..., Any], *arguments: Any) -> Any:
    try:
        answer = _answer(method, *arguments)
    except (NotImplementedError, ValueError) as error:
        raise Undecided(f"SymPy finds no value for {text(term)}: {str(error).strip()}") from None
    if answer.has(sympy.Sum, sympy.Limit):
        raise Undecided(f"SymPy finds no single value for {text(term)}: it gives {answer}")
    return answer


@cache
def _answer(method: Callable[..., Any], *arguments: Any) -> Any:
    """A check and its control often differ only in what the same limit is said to be."""
    return method(*arguments)


class _Approach(Enclosure):
    """Each limit and infinite sum is cut off at a stage, which the precision gives."""

    def _read(self, term: Phrase) -> Any:
        stage = self.bits // 4
        match term.op, term.args:
            case "limit", (variable, formula, to, side):
                if end := infinite_sign(to):
                    return self.at(variable, end * Fraction(2**stage)).of(formula)
                near = calculate("plus", self.of(to), self.of(side) / 2**stage, bits=self.bits)
                return self.at(variable, near).of(formula)
            case "sum", (variable, formula, low, high):
                first = whole(self.of(low))
                last = first + stage // 4 if infinite_sign(high) == 1 else whole(self.of(high))
                if last < first - 1:
                    raise Undefined("a sum ends before it starts")
                if last - first > LONGEST_SUM:
                    raise OutOfReach("a sum has too many terms to check")
                total: ExactOrBall = 0
                for k in range(first, last + 1):
                    total = calculate("plus", total, self.at(variable, k).of(formula), bits=self.bits)
                return total
        # The end of a sum, such as log 8, may be a whole number that no ball shows to be one.
        is_inside = any("#" in name for name in self.values)
        return super()._read(term) if is_inside else nearest(super()._read(term))


def infinite_sign(term: Phrase) -> int:
    """1 for ∞, −1 for −∞, and otherwise 0."""
    if term.op == "minus" and constants(term.args[0]) == [0] and not term.args[0].free:
        return -infinite_sign(term.args[1])
    return int(term.op == "infinity")


def approach(term: Number, values: Mapping[str, ExactOrBall]) -> list[arb]:
    """The term's value at each stage. If nothing in it is infinite, all enclose its value."""
    return [ball(_Approach(values, 4 * stage).of(term)) for stage in STAGES]


def tends_to(stages: list[arb], end: float) -> bool:
    """Whether the values close in on `end`, or run off to it, at least about as fast as a logarithm would."""
    first, second, third = stages
    if math.isinf(end):
        sign = 1 if end > 0 else -1
        return bool(sign * (third - second) > sign * (second - first) * 0.9 > 0)
    gap = abs(third - end)
    return bool(gap.contains(0) or gap < abs(second - end) * 0.75 or gap < 1e-12 * abs(end))


def limit(formula: Number, variable: Number, to: Amount) -> float:
    """The limit of a formula in one variable, for the witness of an erratum. It may be infinite."""
    term = Limit(formula, variable, to)
    if term.free:
        raise TypeError(f"give {', '.join(term.free)} a value: SymPy's limits are wrong at special values")
    answer = to_sympy(term, {})
    if not (answer.is_extended_real and answer.is_number and tends_to(approach(term, {}), float(answer))):
        raise Undecided(f"SymPy gives {answer} as the limit of {text(formula)}, and its values do not bear that out")
    return float(answer)


def stays_bounded(ratio: Number, variable: Number) -> bool:
    """Whether the ratio has a finite limit as the variable grows: how a witness refutes an O(·)."""
    return math.isfinite(limit(ratio, variable, oo))
