"""The reading in interval arithmetic: what it says holds for every point of a region. Trusted."""

import heapq
import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, reduce
from itertools import count
from typing import Any

from flint import arb

from specs.kernel import Undecided
from specs.kernel.intervals.arithmetic import OPERATIONS, Undefined, Value, ball, calculate, signs
from specs.kernel.statements.analysis import Derivative
from specs.kernel.statements.phrases import Number, Phrase, Truth
from specs.kernel.statements.ranges import in_range, is_whole

# A minimum is enclosed to this width, or as closely as this many bisections allow.
MINIMUM_WIDTH = 1e-6
MINIMUM_STEPS = 200
MOST_TERMS = 5000

_derivative = cache(Derivative)


def between(low: Value, high: Value) -> Value:
    return low if low is high else ball(low).union(ball(high))


class Enclosure:
    """The values of terms, for a value or a ball of each variable. Raises Undefined where a term may have none."""

    def __init__(self, values: Mapping[str, Value], bits: int = 256) -> None:
        self.values, self.bits = values, bits
        self._known: dict[int, tuple[Phrase, Any]] = {}

    def truth(self, relation: Truth) -> bool | None:
        """True if the relation holds throughout, False if it fails throughout, else None."""
        try:
            verdict: bool | None = self.of(relation)
        except Undefined:
            return None
        return verdict

    def of(self, term: Phrase) -> Any:
        if id(term) not in self._known:
            self._known[id(term)] = term, self._read(term)  # holding the term keeps its id from being reused
        return self._known[id(term)][1]

    def at(self, variable: Number, value: Value) -> "Enclosure":
        return type(self)({**self.values, variable.args[0]: value}, self.bits)

    def _read(self, term: Phrase) -> Any:
        match term.op, term.args:
            case op, operands if op in OPERATIONS:
                return calculate(op, *map(self.of, operands), bits=self.bits)
            case "variable", (name,):
                return self.values[name]
            case "constant", (value,):
                return value
            case "at_most" | "equal", (Number() as x, y):
                possible = signs(calculate("minus", self.of(x), self.of(y), bits=self.bits))
                verdicts = {sign <= 0 if term.op == "at_most" else sign == 0 for sign in possible}
                return verdicts.pop() if len(verdicts) == 1 else None
            case "equal", (x, y):
                return None if None in (self.of(x), self.of(y)) else self.of(x) == self.of(y)
            case "not", (x,):
                return None if self.of(x) is None else not self.of(x)
            case "implies", (x, y):
                return self.of(~x | y)
            case "and" | "or", (x, y):
                decisive = term.op == "or"
                if self.of(x) is decisive or self.of(y) is decisive:
                    return decisive
                return None if None in (self.of(x), self.of(y)) else not decisive
            case "if_else", (condition, x, y):
                if self.of(condition) is None:
                    return between(self.of(x), self.of(y))
                return self.of(x if self.of(condition) else y)
            case "minimum", (variable, formula, low, high):
                if not term.free:
                    return _constant_minimum(term, self.bits)
                return self._minimum(variable, formula, self.of(low), self.of(high))
        raise Undecided(f"interval arithmetic cannot read {term.op}")

    def _minimum(self, variable: Number, formula: Number, low: Value, high: Value) -> Value:
        if isinstance(low, arb) or isinstance(high, arb):
            raise Undecided("the ends of a minimum must be fractions")
        if is_whole(variable):
            low, high = math.ceil(low), math.floor(high)
        if not (low <= high and in_range(type(variable), low) and in_range(type(variable), high)):
            raise Undecided(f"the variable of a minimum does not range from {low} to {high}")
        if not is_whole(variable):
            return self._branch_and_bound(variable, formula, Fraction(low), Fraction(high))
        if high - low >= MOST_TERMS:
            raise Undecided(f"a minimum over whole numbers takes at most {MOST_TERMS} of them")
        return reduce(arb.min, (ball(self.at(variable, k).of(formula)) for k in range(int(low), int(high) + 1)))

    def _branch_and_bound(self, variable: Number, formula: Number, low: Fraction, high: Fraction) -> arb:
        """Always split the piece that may go lowest."""
        pieces: list[tuple[arb, int, Fraction, Fraction]] = []
        order = count()

        def visit(start: Fraction, stop: Fraction) -> arb:
            """Queue a piece under its lower bound by the mean value theorem, and return a value that it attains."""
            middle, piece = (start + stop) / 2, ball(between(start, stop))
            attained = ball(self.at(variable, middle).of(formula))
            try:
                slope = ball(self.at(variable, piece).of(_derivative(formula, variable)))
                least = (attained + slope * (piece - ball(middle))).lower()
            except Undefined:
                least = arb.neg_inf()
            heapq.heappush(pieces, (least, next(order), start, stop))
            return attained

        best = visit(low, high)
        for _ in range(MINIMUM_STEPS):
            if best.upper() - pieces[0][0] < MINIMUM_WIDTH + 4 * best.rad():
                break
            _, _, start, stop = heapq.heappop(pieces)
            middle = (start + stop) / 2
            best = best.min(visit(start, middle)).min(visit(middle, stop))
        if not pieces[0][0].is_finite():
            raise Undefined("the formula of a minimum may have no value somewhere")
        return pieces[0][0].union(best.upper())


@cache
def _constant_minimum(term: Phrase, bits: int) -> Value:
    """Both sides of a rounding speak of the same one."""
    variable, formula, low, high = term.args
    enclosure = Enclosure({}, bits)
    return enclosure._minimum(variable, formula, enclosure.of(low), enclosure.of(high))
