"""SymPy expressions in interval arithmetic. Rounding is outward, so the true value is always enclosed."""

import heapq
import math
import operator
from collections.abc import Mapping
from functools import cache, lru_cache, reduce
from itertools import count
from typing import Any

import sympy
from mpmath import iv, libmp
from sympy import Expr, Rational, Symbol
from sympy.logic.boolalg import Boolean

from specs.symbolic import Minimum
from specs.verdicts import Undecided

Interval = Any
Box = Mapping[Symbol, Interval]

# A minimum is enclosed to this width, or as closely as this many bisections allow.
MINIMUM_WIDTH = 1e-6
MINIMUM_STEPS = 200

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Undefined(ArithmeticError):
    """The expression may have no finite real value somewhere in the box."""


@lru_cache(maxsize=4096)
def between(low: Rational, high: Rational) -> Interval:
    return iv.mpf([(iv.mpf(low.p) / low.q).a, (iv.mpf(high.p) / high.q).b])


def ends(interval: Interval) -> tuple[Rational, Rational]:
    low, high = (Rational(*libmp.to_rational(end)) for end in interval._mpi_)
    return low, high


class Enclosure:
    """The values of expressions, and the truth of relations, throughout one box."""

    def __init__(self, box: Box) -> None:
        self._known = dict(box)
        self._box = box

    def of(self, expression: Expr) -> Interval:
        if expression not in self._known:
            self._known[expression] = self._evaluate(expression)
        return self._known[expression]

    def truth(self, relation: Boolean) -> bool | None:
        """True if the relation holds throughout the box, False if it fails throughout, else None."""
        match relation:
            case sympy.true | sympy.false:
                return bool(relation)
            case sympy.And() | sympy.Or():
                decisive = isinstance(relation, sympy.Or)
                truths = {self.truth(part) for part in relation.args}
                return decisive if decisive in truths else None if None in truths else not decisive
            case sympy.Rel():
                try:
                    gap = self.of(relation.lhs) - self.of(relation.rhs)
                except Undefined:
                    return None
                signs = {-1: gap.a < 0, 0: gap.a <= 0 <= gap.b, 1: gap.b > 0}
                holds = COMPARISONS[relation.rel_op]
                truths = {holds(sign, 0) for sign, possible in signs.items() if possible}
                return truths.pop() if len(truths) == 1 else None
        raise Undecided(f"interval arithmetic cannot read {relation}")

    def _evaluate(self, expression: Expr) -> Interval:
        match expression:
            case Rational():
                return between(expression, expression)
            case sympy.E:
                return +iv.e
            case Minimum():
                return _minimum(*expression.args, tuple(self._box.items()))
            case sympy.Add():
                return reduce(operator.add, map(self.of, expression.args))
            case sympy.Mul():
                return reduce(operator.mul, map(self.of, expression.args))
            case sympy.exp():
                return _exp(self.of(expression.exp))
            case sympy.log(args=(argument,)):
                return _log(self.of(argument))
            case sympy.Pow(base=base, exp=sympy.Integer() as power):
                if power < 0 and 0 in self.of(base):
                    raise Undefined
                return self.of(base) ** int(power)
            case sympy.Pow(base=base, exp=power):
                return _exp(self.of(power) * _log(self.of(base)))
            case sympy.Abs(args=(argument,)):
                return abs(self.of(argument))
            case sympy.Min() | sympy.Max():
                pick = min if isinstance(expression, sympy.Min) else max
                values = [self.of(argument) for argument in expression.args]
                return iv.mpf([pick(value.a for value in values), pick(value.b for value in values)])
            case sympy.floor(args=(argument,)) | sympy.ceiling(args=(argument,)):
                return between(*map(expression.func, ends(self.of(argument))))
        raise Undecided(f"interval arithmetic cannot read {expression}")


def _log(value: Interval) -> Interval:
    if value.a <= 0:
        raise Undefined
    return iv.log(value)


def _exp(value: Interval) -> Interval:
    # A tower of powers would otherwise fill the memory with its exponent.
    if abs(value).b > 10**6:
        raise Undefined
    return iv.exp(value)


_slope = cache(sympy.diff)


@lru_cache(maxsize=256)
def _minimum(formula: Expr, variable: Symbol, low: Expr, high: Expr, others: tuple[Any, ...]) -> Interval:
    """Branch and bound, always splitting the piece that may go lowest."""
    if formula.has(sympy.floor, sympy.ceiling, sympy.Min, sympy.Max, sympy.Abs) or not low <= high:
        raise Undecided(f"no minimum of {formula} is enclosed: it needs a smooth formula and a range")
    slope, box = _slope(formula, variable), dict(others)
    pieces: list[tuple[Interval, int, Rational, Rational]] = []
    order = count()

    def visit(start: Rational, stop: Rational) -> Interval:
        """Queue a piece under its lower bound by the mean value theorem, and return a value that it attains."""
        middle = (start + stop) / 2
        centre, piece = between(middle, middle), between(start, stop)
        attained = Enclosure({**box, variable: centre}).of(formula)
        across = Enclosure({**box, variable: piece})
        try:
            across.of(formula)  # a slope can be finite where its formula is undefined
            least = (attained + across.of(slope) * (piece - centre)).a
        except Undefined:
            least = iv.mpf(-math.inf)
        heapq.heappush(pieces, (least, next(order), start, stop))
        return attained

    best = visit(low, high)
    for _ in range(MINIMUM_STEPS):
        least, _, start, stop = pieces[0]
        if (best.b - least).b < (MINIMUM_WIDTH + 2 * best.delta).a:
            break
        heapq.heappop(pieces)
        middle = (start + stop) / 2
        best = min(best, visit(start, middle), visit(middle, stop), key=lambda value: value.b)
    if pieces[0][0] == -math.inf:
        raise Undefined
    return iv.mpf([pieces[0][0], best.b])
