"""The concrete reading: a polynomial is a `learner.Polynomial`, and a point is text such as 1101."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import arb

from learner import Oracle, Polynomial
from learner.paper.views import restricted
from learner.points import cube, indicator
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import ExactOrBall, calculate, nearest, signs
from specs.vocabulary.reading import Reading

LARGEST_CUBE = 10
BITS = 4096
TIES = "numbers that agree to 1,200 digits count as equal"


def ones(point: str) -> tuple[int, ...]:
    return tuple(i for i, digit in enumerate(point) if digit == "1")


def probability(f: Polynomial, n: int, p: Fraction) -> Fraction:
    """Pr[f = 1] under the p-product distribution, summed over the whole cube if that is small."""
    if n > LARGEST_CUBE:
        return _by_conditioning(f, p)
    points = cube(n)
    weights = Counter(points[f.evaluate(points) == 1].sum(axis=1).tolist())
    return sum((count * p**weight * (1 - p) ** (n - weight) for weight, count in weights.items()), Fraction())


def _by_conditioning(f: Polynomial, p: Fraction) -> Fraction:
    """Fix one variable after another, and keep the chance of each polynomial that may be left."""
    chances = {frozenset(sum(1 << j for j in monomial) for monomial in f.monomials): Fraction(1)}
    for mask in (1 << j for j in f.variables):
        following: defaultdict[frozenset[int], Fraction] = defaultdict(Fraction)
        for left, chance in chances.items():
            at_zero = frozenset(m for m in left if not m & mask)
            following[at_zero] += chance * (1 - p)
            following[at_zero ^ {m ^ mask for m in left if m & mask}] += chance * p
        chances = following
    return chances.get(frozenset({0}), Fraction())


class ConcreteReading(Reading):
    """Fractions are exact. Other numbers are worked to `bits`, and count as equal if they agree that far."""

    negation = staticmethod(operator.not_)
    add = staticmethod(operator.add)
    multiply = staticmethod(operator.mul)

    def __init__(self, n: int, bits: int = BITS, *, rounds: bool = True) -> None:
        super().__init__(n)
        self.bits, self._rounds = bits, rounds  # whether a number that ties with a whole one becomes it
        self.met_a_tie = False

    def arithmetic(self, op: str, *numbers: ExactOrBall) -> ExactOrBall:
        result = calculate(op, *numbers, bits=self.bits)
        rounded = nearest(result) if self._rounds else result
        self.met_a_tie |= rounded is not result
        return rounded

    def equal(self, x: Any, y: Any) -> bool:
        return self.at_most(x, y) and self.at_most(y, x) if arb in (type(x), type(y)) else bool(x == y)

    def at_most(self, x: ExactOrBall, y: ExactOrBall) -> bool:
        gap = calculate("minus", x, y, bits=self.bits)
        self.met_a_tie |= len(signs(gap)) > 1
        return min(signs(gap)) <= 0

    def any_of(self, truths: Iterable[bool]) -> bool:
        return any(truths)

    @cached_property
    def points(self) -> list[str]:
        return [self.point(row) for row in cube(self.n).tolist()]

    def point(self, coordinates: list[bool]) -> str:
        return "".join("01"[coordinate] for coordinate in coordinates)

    def coordinate(self, a: str, variable: int) -> bool:
        return a[variable] == "1"

    def meet(self, a: str, b: str) -> str:
        return "".join(map(min, a, b))

    def weight(self, a: str) -> int:
        return a.count("1")

    def flipped(self, a: str, variable: int) -> str:
        return self.point([self.coordinate(a, i) != (i == variable) for i in range(self.n)])

    def constant_polynomial(self, value: int) -> Polynomial:
        return Polynomial([()] * value)

    def value(self, f: Polynomial, a: str) -> bool:
        return f(tuple(map(int, a))) == 1

    def degree(self, f: Polynomial) -> int:
        return f.degree

    def sparsity(self, f: Polynomial) -> int:
        return f.sparsity

    def probability(self, f: Polynomial, p: ExactOrBall) -> Fraction:
        if isinstance(p, arb):
            raise Undecided("the density p must be a fraction")
        return probability(f, self.n, Fraction(p))

    def has(self, f: Polynomial, monomial: str) -> bool:
        return ones(monomial) in f.monomials

    def mentions(self, f: Polynomial, variable: int) -> bool:
        return variable in f.variables

    def cofactor(self, f: Polynomial, variable: int) -> Polynomial:
        return Polynomial(set(monomial) - {variable} for monomial in f.monomials if variable in monomial)

    def restricted(self, f: Polynomial, a: str) -> Polynomial:
        view = restricted(Oracle.of(f, self.n), indicator(ones(a), self.n))
        return Polynomial.from_truth_table(view.ask_many(cube(self.n)))

    def up_to(self, f: Polynomial, size: ExactOrBall) -> Polynomial:
        return Polynomial(monomial for monomial in f.monomials if self.at_most(len(monomial), size))
