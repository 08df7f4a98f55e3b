"""A ball of Arb that holds a term's value, for all values of its variables within their own balls.

A number stays a fraction for as long as it can. A truth is False, MAYBE or True, in that order.
"""

import heapq
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from flint import arb, ctx, fmpq

from specs.kernel.definitions import choose, floor_log, power, shifted
from specs.kernel.notation import symbol
from specs.kernel.statements.abbreviations import Derivative
from specs.kernel.statements.reading import Least, read
from specs.kernel.terms import Symbol, Term

MAYBE = 0.5
ANY = arb.nan()  # the ball that holds every number, which is all that is known of 1/0 or ln 0
BITS = 256
LONGEST = 2**16  # a number with more binary digits than this is not written out
# A minimum is enclosed to this width, or as closely as so many bisections allow. A whole variable takes each value.
WIDTH, BISECTIONS, MOST_VALUES = 1e-6, 200, 5000


def _surely(holds: bool, fails: bool) -> float:
    """Arb's comparisons are true only if they hold throughout the balls."""
    return holds or (False if fails else MAYBE)


def _equal(x: Any, y: Any) -> float:
    if isinstance(x, arb | fmpq):
        return _surely(x - y == 0, x - y != 0)
    return MAYBE if MAYBE in (x, y) else x == y


def _floor(x: Any) -> Any:
    whole = arb(x).floor().unique_fmpz() if abs(x) < 2**BITS else None
    return arb(x).floor() if whole is None else fmpq(whole)


def _power(r: Any, k: Any) -> Any:
    is_short = isinstance(r, fmpq) and isinstance(k, fmpq) and r.height_bits() * k <= LONGEST
    return r ** max(int(k), 0) if is_short else arb(r) ** arb(k).max(0)


def _of_whole(function: Callable[..., int]) -> Callable[..., Any]:
    return lambda *numbers: ANY if arb in map(type, numbers) else fmpq(function(*map(int, numbers)))


# Of any other function nothing is known.
_OPERATIONS: Mapping[object, Callable[..., Any]] = {
    "not": lambda x: 1 - x,
    "and": min,
    "or": max,
    "=>": lambda x, y: max(1 - x, y),
    "=": _equal,
    "<": lambda x, y: _surely(x - y < 0, x - y >= 0),
    "<=": lambda x, y: _surely(x - y <= 0, x - y > 0),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda x, y: ANY if y == 0 else x / y,
    "mod": _of_whole(lambda x, y: x % abs(y)),
    "to_real": lambda k: k,
    "to_int": _floor,
    "exponential": lambda y: fmpq(1) if y == 0 else arb(y).exp(),
    "logarithm": lambda y: fmpq(0) if y == 1 else arb(y).log(),
    power.function: _power,
    floor_log.function: _of_whole(lambda s: max(s, 0).bit_length() - 1),
    shifted.function: _of_whole(lambda s, k: s >> max(k, 0)),
    choose.function: _of_whole(lambda n, k: math.comb(max(n, 0), k) if k >= 0 else 0),
}


def between(low: fmpq, high: fmpq) -> Any:
    return low if low == high else arb(low).union(high)


def holds_throughout(statement: Term, region: Mapping[Symbol, tuple[Fraction, Fraction]]) -> bool:
    values = {x: between(*(fmpq(*end.as_integer_ratio()) for end in ends)) for x, ends in region.items()}
    with ctx.workprec(BITS):
        return bool(enclosure(values)(statement) == 1)


def enclosure(values: Mapping[Symbol, Any]) -> Callable[[Term], Any]:
    """What gives each term its ball, at Arb's current precision."""
    known: dict[int, tuple[Term, Any]] = {}  # holding a term keeps its id from being reused

    def of(term: Term) -> Any:
        if (found := known.get(id(term))) is None:
            known[id(term)] = found = term, worked_out(term.head, term.arguments, term.sort)
        return found[1]

    def worked_out(head: Any, arguments: Sequence[Term], sort: str) -> Any:
        if type(head) in (bool, int, Fraction):
            return head if sort == "Bool" else fmpq(head.numerator, head.denominator)
        if head in _OPERATIONS:
            return _OPERATIONS[head](*map(of, arguments))
        if head == "ite" and (holds := of(arguments[0])) != MAYBE:
            return of(arguments[1 if holds else 2])
        if head == "ite":
            x, y = map(of, arguments[1:])
            return (x if x == y else MAYBE) if sort == "Bool" else arb(x).union(y)
        if type(head) is Least and arb not in (type(of(end)) for end in arguments[:2]):
            return (_least if head.parameters else _constant_least)(head, *map(of, arguments))
        return values.get(head, MAYBE if sort == "Bool" else ANY)

    return of


def _least(least: Least, low: fmpq, high: fmpq, *arguments: Any) -> arb:
    x, formula = symbol(read(least.variable, least.bound).term), read(least.formula, least.bound).term
    slope, needs = read(least.formula if x.sort == "Int" else Derivative(least.formula, least.variable), least.bound)

    def at(value: Any, term: Term, needs: Sequence[Term]) -> arb:
        of = enclosure({**dict(zip(least.parameters, arguments, strict=True)), x: value})
        return arb(of(term) if all(of(need) == 1 for need in needs) else ANY)

    if x.sort == "Int":
        wholes = map(fmpq, range(int(low.ceil()), int(high.floor()) + 1)) if high - low < MOST_VALUES else ()
        return reduce(arb.min, [at(k, formula, needs) for k in wholes] or [ANY])
    pieces: list[tuple[arb, fmpq, fmpq]] = []

    def visit(start: fmpq, stop: fmpq) -> arb:
        """Queue a piece under its lower bound by the mean value theorem, and return a value that it attains."""
        middle, piece = (start + stop) / 2, between(start, stop)
        attained = at(middle, formula, ())
        reached = attained + at(piece, slope, needs) * (piece - middle)
        heapq.heappush(pieces, (reached.lower() if reached.is_finite() else arb.neg_inf(), start, stop))
        return attained

    best = visit(low, high)
    for _ in range(BISECTIONS):
        if best.upper() - pieces[0][0] < WIDTH + 4 * best.rad():
            break
        _, start, stop = heapq.heappop(pieces)  # the one that may go lowest
        best = best.min(visit(start, (start + stop) / 2)).min(visit((start + stop) / 2, stop))
    return pieces[0][0].union(best.upper()) if low <= high and pieces[0][0].is_finite() else ANY


_constant_least = cache(_least)  # both sides of a rounding speak of the same one
