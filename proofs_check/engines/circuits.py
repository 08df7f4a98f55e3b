"""The Z3 reading of the vocabulary: a polynomial is its 2^n coefficients, and its values are a circuit over them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_int
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

import z3

from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import Undefined, calculate, whole
from specs.vocabulary.reading import Reading

Wire = Any  # a Z3 Boolean, or a Python bool where the value is already known


def _built(make: Callable[..., Any], like: Wire, *arguments: Any) -> Wire:
    """Through Z3's C interface. Its Python wrappers check and coerce sorts, which takes ten times as long."""
    return z3.BoolRef(make(like.ctx.ref(), *arguments), like.ctx)


def _array(wires: Sequence[Wire]) -> tuple[int, Any]:
    return len(wires), (z3.Ast * len(wires))(*[wire.ast for wire in wires])


def xor(x: Wire, y: Wire) -> Wire:
    if isinstance(x, bool):
        return negation(y) if x else y
    return xor(y, x) if isinstance(y, bool) else _built(z3.Z3_mk_xor, x, x.ast, y.ast)


def negation(x: Wire) -> Wire:
    return not x if isinstance(x, bool) else _built(z3.Z3_mk_not, x, x.ast)


def _gate(wires: Iterable[Wire], decisive: bool, make: Callable[..., Any]) -> Wire:
    unknown = []
    for wire in wires:
        if wire is decisive:
            return decisive
        if not isinstance(wire, bool):
            unknown.append(wire)
    if len(unknown) > 1:
        return _built(make, unknown[0], *_array(unknown))
    return unknown[0] if unknown else not decisive


def any_of(wires: Iterable[Wire]) -> Wire:
    return _gate(wires, True, z3.Z3_mk_or)


def all_of(wires: Iterable[Wire]) -> Wire:
    return _gate(wires, False, z3.Z3_mk_and)


def moebius(wires: Sequence[Wire]) -> list[Wire]:
    """Coefficients to values, or values to coefficients: over GF(2) one butterfly does both."""
    if len(wires) == 1:
        return list(wires)
    low, high = moebius(wires[: len(wires) // 2]), moebius(wires[len(wires) // 2 :])
    return low + list(map(xor, low, high))


@dataclass(eq=False)
class Wires:
    """The coordinates of a point, or the coefficients of a polynomial."""

    wires: list[Wire]

    @cached_property
    def values(self) -> list[Wire]:
        return moebius(self.wires)

    @cached_property
    def selectors(self) -> list[Wire]:
        """For each point of the cube, whether this point is that one."""
        selectors: list[Wire] = [True]
        for wire in self.wires:
            selectors = [all_of([old, new]) for new in (negation(wire), wire) for old in selectors]
        return selectors


@dataclass(eq=False)
class WireSum:
    """A number that depends on the unknowns: a constant, plus a weight for each wire that is on."""

    constant: Fraction | int
    terms: list[tuple[Wire, Fraction | int]]
    undefined: Wire = False  # where it has no value, as 1/sparsity has none for f = 0


WireNumber = WireSum | Fraction | int


def tally(terms: Iterable[tuple[Wire, Fraction | int]], constant: Fraction | int = 0) -> WireNumber:
    unknown = []
    for wire, weight in terms:
        if wire is True:
            constant += weight
        elif wire is not False and weight:
            unknown.append((wire, weight))
    return WireSum(constant, unknown) if unknown else constant


def terms_of(x: WireNumber, factor: Fraction | int = 1) -> list[tuple[Wire, Fraction | int]]:
    terms: list[tuple[Wire, Fraction | int]] = [(True, x.constant), *x.terms] if isinstance(x, WireSum) else [(True, x)]
    return [(wire, weight * factor) for wire, weight in terms]


def undefined(x: WireNumber) -> Wire:
    return x.undefined if isinstance(x, WireSum) else False


def partial(x: WireNumber, gaps: Iterable[Wire]) -> WireNumber:
    """x, but with no value where one of `gaps` is on."""
    gap = any_of(gaps)
    if gap is False:
        return x
    return WireSum(x.constant, x.terms, gap) if isinstance(x, WireSum) else WireSum(x, [], gap)


def at_most(x: WireNumber, y: WireNumber) -> Wire:
    excess = tally(terms_of(x) + terms_of(y, -1))
    if not isinstance(excess, WireSum):
        return excess <= 0
    scale = math.lcm(*(weight.denominator for _, weight in excess.terms))
    # The solver wants positive weights, and w·x = w + |w|·(not x) for a negative one.
    weighted = [(wire if weight > 0 else negation(wire), abs(whole(weight * scale))) for wire, weight in excess.terms]
    least: Fraction | int = excess.constant + sum(min(weight, 0) for _, weight in excess.terms)
    room = math.floor(-least * scale)
    total = sum(weight for _, weight in weighted)
    if not 0 <= room < total:
        return room >= 0
    if total < 2**31:
        wires, weights = zip(*weighted, strict=True)
        return _built(z3.Z3_mk_pble, wires[0], *_array(wires), (c_int * len(weights))(*weights), room)
    # Too fine for Z3's 32-bit counting constraints.
    zero = z3.BitVecVal(0, total.bit_length(), weighted[0][0].ctx)
    return z3.ULE(sum(z3.If(wire, zero + weight, zero) for wire, weight in weighted), room)


def alternatives(x: WireNumber) -> list[tuple[Wire, Fraction | int]]:
    """Each value that x might take, with the condition under which it does."""
    if not isinstance(x, WireSum):
        return [(True, x)]
    values = {x.constant}
    for _, weight in x.terms:
        values |= {value + weight for value in values}
    return [(all_of([at_most(x, value), at_most(value, x)]), value) for value in sorted(values)]


class CircuitReading(Reading):
    negation = staticmethod(negation)
    any_of = staticmethod(any_of)
    all_of = staticmethod(all_of)

    def at_most(self, x: WireNumber, y: WireNumber) -> Wire:
        """Where a side has no value Z3 picks the answer, so a statement passes only if it does not depend on it."""
        gap, wire = any_of(map(undefined, (x, y))), at_most(x, y)
        return wire if gap is False else z3.If(gap, z3.FreshBool(ctx=gap.ctx), wire)

    def arithmetic(self, op: str, *numbers: WireNumber) -> WireNumber:
        gaps = list(map(undefined, numbers))
        if op in ("plus", "minus"):
            return partial(tally(terms_of(numbers[0]) + terms_of(numbers[1], 1 if op == "plus" else -1)), gaps)
        by_result: dict[Fraction | int, list[Wire]] = defaultdict(list)
        for choice in product(*map(alternatives, numbers)):
            conditions, values = zip(*choice, strict=True)
            try:
                result = calculate(op, *values)
            except Undefined:
                gaps.append(all_of(conditions))
                if gaps[-1] is True:
                    raise
            else:
                if not isinstance(result, int | Fraction):
                    raise Undecided(f"Z3 takes only fractions, and this {op} gives {result}")
                by_result[result].append(all_of(conditions))
        return partial(tally((any_of(conditions), result) for result, conditions in by_result.items()), gaps)

    def if_else(self, condition: Wire, then: WireNumber, otherwise: WireNumber) -> WireNumber:
        branches = (condition, then), (negation(condition), otherwise)
        chosen = tally((all_of([taken, wire]), weight) for taken, x in branches for wire, weight in terms_of(x))
        return partial(chosen, (all_of([taken, undefined(x)]) for taken, x in branches))

    def equal(self, x: Any, y: Any) -> Wire:
        if isinstance(x, Wires):
            return negation(any_of(map(xor, x.wires, y.wires)))
        if isinstance(x, bool | z3.BoolRef):
            return negation(xor(x, y))
        return all_of([self.at_most(x, y), self.at_most(y, x)])

    @cached_property
    def points(self) -> list[Wires]:
        return [Wires([bool(a >> i & 1) for i in range(self.n)]) for a in range(2**self.n)]

    def point(self, coordinates: list[Wire]) -> Wires:
        return Wires(coordinates)

    def coordinate(self, a: Wires, variable: int) -> Wire:
        return a.wires[variable]

    def meet(self, a: Wires, b: Wires) -> Wires:
        return Wires(list(map(all_of, zip(a.wires, b.wires, strict=True))))

    def weight(self, a: Wires) -> WireNumber:
        return tally((wire, 1) for wire in a.wires)

    def flipped(self, a: Wires, variable: int) -> Wires:
        return Wires([xor(wire, i == variable) for i, wire in enumerate(a.wires)])

    def constant_polynomial(self, value: int) -> Wires:
        return Wires([bool(value)] + [False] * (2**self.n - 1))

    def add(self, f: Wires, g: Wires) -> Wires:
        return Wires(list(map(xor, f.wires, g.wires)))

    def multiply(self, f: Wires, g: Wires) -> Wires:
        return Wires(moebius(self.meet(Wires(f.values), Wires(g.values)).wires))

    def value(self, f: Wires, a: Wires) -> Wire:
        return any_of(map(all_of, zip(a.selectors, f.values, strict=True)))

    def has(self, f: Wires, monomial: Wires) -> Wire:
        return any_of(map(all_of, zip(monomial.selectors, f.wires, strict=True)))

    def degree(self, f: Wires) -> WireNumber:
        reaches = (any_of(c for m, c in enumerate(f.wires) if m.bit_count() >= size) for size in range(self.n + 1))
        return tally(((wire, 1) for wire in reaches), -1)

    sparsity = weight

    def probability(self, f: Wires, p: WireNumber) -> WireNumber:
        if isinstance(p, WireSum):
            raise Undecided("the density p must not depend on a polynomial or a point")
        masses = (p ** a.bit_count() * (1 - p) ** (self.n - a.bit_count()) for a in range(2**self.n))
        return tally(zip(f.values, masses, strict=True))

    def mentions(self, f: Wires, variable: int) -> Wire:
        return any_of(self.cofactor(f, variable).wires)

    def cofactor(self, f: Wires, variable: int) -> Wires:
        mask = 1 << variable
        return Wires([False if m & mask else f.wires[m | mask] for m in range(2**self.n)])

    def restricted(self, f: Wires, a: Wires) -> Wires:
        # Built from values, as defined, so that what it does to the monomials is a result and not an assumption.
        values = list(f.values)
        for i, kept in enumerate(a.wires):
            for x in range(2**self.n):
                if x >> i & 1:
                    values[x] = any_of([all_of([kept, values[x]]), all_of([negation(kept), values[x ^ 1 << i]])])
        return Wires(moebius(values))

    def up_to(self, f: Wires, size: WireNumber) -> Wires:
        return Wires([all_of([c, self.at_most(m.bit_count(), size)]) for m, c in enumerate(f.wires)])
