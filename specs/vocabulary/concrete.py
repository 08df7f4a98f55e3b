"""The concrete reading: a polynomial is a `learner.Polynomial`, and a point is text such as 1101."""

import operator
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from learner import Oracle, Polynomial
from learner.paper.views import restricted
from learner.points import cube, indicator
from specs.vocabulary.reading import Reading


def ones(point: str) -> tuple[int, ...]:
    return tuple(i for i, digit in enumerate(point) if digit == "1")


def probability(f: Polynomial, n: int, p: Fraction) -> Fraction:
    """Pr[f = 1] under the p-product distribution, summed over the whole cube."""
    points = cube(n)
    weights = Counter(points[f.evaluate(points) == 1].sum(axis=1).tolist())
    return sum((count * p**weight * (1 - p) ** (n - weight) for weight, count in weights.items()), Fraction())


class ConcreteReading(Reading):
    negation = staticmethod(operator.not_)
    equal = staticmethod(operator.eq)
    at_most = staticmethod(operator.le)
    add = staticmethod(operator.add)
    multiply = staticmethod(operator.mul)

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

    def probability(self, f: Polynomial, p: Fraction) -> Fraction:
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

    def up_to(self, f: Polynomial, size: Fraction) -> Polynomial:
        return Polynomial(monomial for monomial in f.monomials if len(monomial) <= size)
