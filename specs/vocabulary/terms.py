"""The words in which a statement about polynomials on n variables is written.

They only build a term. A reading gives it meaning: with `learner.Polynomial`, in Z3, or for every n.
Combine truths with & | ^ ~, and bracket comparisons, since & binds tighter than <=.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from typing import Any, NoReturn, TypeAlias, TypeVar

Numeric: TypeAlias = "Number | int | Fraction"
T = TypeVar("T", bound="Term")

# Each binds the variable that is its first argument in the term that is its second.
BINDERS = {"some_point", "some_variable", "point"}
# Each takes the index of a variable as its second argument.
INDEXED = {"coordinate", "flipped", "box", "mentions", "cofactor"}

_serial = count()


class Term:
    """`op` applied to `args`. A variable has the op "variable" and its name as the one argument."""

    def __init__(self, op: str, *args: Any) -> None:
        self.op, self.args = op, args
        inner = {name for arg in args if isinstance(arg, Term) for name in arg.free}
        if op in BINDERS:
            inner.discard(args[0].args[0])
        self.free: tuple[str, ...] = args if op == "variable" else tuple(sorted(inner))

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value yet: use & | ~ and if_else, not and, or, not, if, min or max")

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return Truth("equal", self, _like(self, other))

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__


class Truth(Term):
    def __and__(self, other: Truth | bool) -> Truth:
        return Truth("and", self, _like(self, other))

    def __or__(self, other: Truth | bool) -> Truth:
        return Truth("or", self, _like(self, other))

    def __xor__(self, other: Truth) -> Truth:
        return self != other

    def __invert__(self) -> Truth:
        return Truth("not", self)


def _arithmetic(op: str) -> tuple[Callable[[Number, Numeric], Number], Callable[[Number, Numeric], Number]]:
    return (lambda x, y: Number(op, x, number(y))), (lambda x, y: Number(op, number(y), x))


class Number(Term):
    """An exact rational."""

    __add__, __radd__ = _arithmetic("plus")
    __sub__, __rsub__ = _arithmetic("minus")
    __mul__, __rmul__ = _arithmetic("times")
    __truediv__, __rtruediv__ = _arithmetic("over")
    __pow__, __rpow__ = _arithmetic("power")

    def __neg__(self) -> Number:
        return Number("minus", number(0), self)

    def __le__(self, other: Numeric) -> Truth:
        return Truth("at_most", self, number(other))

    def __ge__(self, other: Numeric) -> Truth:
        return Truth("at_most", number(other), self)

    def __lt__(self, other: Numeric) -> Truth:
        return ~(self >= other)

    def __gt__(self, other: Numeric) -> Truth:
        return ~(self <= other)


class Degree(Number):
    """A whole number from 0: a degree, or the size of a monomial."""


class Sparsity(Number):
    """A whole number from 1."""


class Variable(Number):
    """The index of a variable, from 0 to n − 1."""


class Probability(Number):
    """A number from 0 to 1."""


class Point(Term):
    """A point of the cube, which also stands for the monomial of its ones."""

    def __getitem__(self, variable: Numeric) -> Truth:
        return Truth("coordinate", self, number(variable))

    def __mul__(self, other: Point) -> Point:
        return Point("meet", self, _of(Point, other))

    @property
    def weight(self) -> Number:
        return Number("weight", self)

    def below(self, other: Point) -> Truth:
        """Each of its ones is a one of `other`."""
        return self * other == self

    def flipped(self, variable: Numeric) -> Point:
        return Point("flipped", self, number(variable))


class Hash(Term):
    """A map from variables to boxes. The bounded reading takes one for each way to group the variables."""

    def __getitem__(self, variable: Numeric) -> Number:
        return Number("box", self, number(variable))


class Poly(Term):
    def __add__(self, other: Poly | int) -> Poly:
        return Poly("add", self, _like(self, other))

    def __mul__(self, other: Poly) -> Poly:
        return Poly("multiply", self, _like(self, other))

    def __call__(self, point: Point) -> Truth:
        return Truth("value", self, _of(Point, point))

    @property
    def nonzero(self) -> Truth:
        return self != 0

    @property
    def degree(self) -> Number:
        """−1 for the zero polynomial."""
        return Number("degree", self)

    @property
    def sparsity(self) -> Number:
        return Number("sparsity", self)

    def within(self, degree: Numeric, sparsity: Numeric) -> Truth:
        """Membership of the paper's class P(n, d, s), read as at most s monomials."""
        return (self.degree <= degree) & (self.sparsity <= sparsity)

    def probability(self, p: Numeric = Fraction(1, 2)) -> Number:
        """Of the value 1, when each variable is 1 with probability p."""
        return Number("probability", self, number(p))

    def has(self, monomial: Point) -> Truth:
        return Truth("has", self, _of(Point, monomial))

    def mentions(self, variable: Numeric) -> Truth:
        return Truth("mentions", self, number(variable))

    def cofactor(self, variable: Numeric) -> Poly:
        """The f1 of f = xj·f1 + f0, where neither part mentions xj."""
        return Poly("cofactor", self, number(variable))

    def restricted(self, point: Point) -> Poly:
        """The polynomial whose value at x is f(point∗x)."""
        return Poly("restricted", self, _of(Point, point))

    def up_to(self, size: Numeric) -> Poly:
        """The sum of its monomials of at most this size."""
        return Poly("up_to", self, number(size))


def number(value: Numeric) -> Number:
    if isinstance(value, Number):
        return value
    if not isinstance(value, int | float | Fraction):
        raise TypeError(f"expected a number, not {type(value).__name__}")
    return Number("constant", Fraction(str(value)))  # through text, so that 0.1 means 1/10


def _like(term: Term, other: Any) -> Term:
    """`other` as a term of the same sort as `term`."""
    return number(other) if isinstance(term, Number) else _of(type(term), other)


def _of(sort: type[T], value: Any) -> T:
    if isinstance(value, sort):
        return value
    if sort in (Truth, Poly) and isinstance(value, int) and value in (0, 1):
        return sort("constant", bool(value)) if sort is Truth else sort("constant_polynomial", value)
    raise TypeError(f"expected a {sort.__name__}, not {type(value).__name__}")


N = Number("variable", "n")


def implies(premise: Truth, conclusion: Truth) -> Truth:
    return Truth("implies", _of(Truth, premise), _of(Truth, conclusion))


def if_else(condition: Truth, then: Numeric, otherwise: Numeric) -> Number:
    return Number("if_else", _of(Truth, condition), number(then), number(otherwise))


def minimum(x: Numeric, y: Numeric) -> Number:
    return if_else(number(x) <= y, x, y)


def maximum(x: Numeric, y: Numeric) -> Number:
    return if_else(number(x) <= y, y, x)


def floor_log(x: Numeric) -> Number:
    """⌊log x⌋ for a whole number x, and −1 where x ≤ 0."""
    return Number("floor_log", number(x))


def bit(x: Numeric, place: Numeric) -> Truth:
    """Whether the binary digit of x that is worth 2^place is 1."""
    return Number("digit", number(x), number(place)) == 1


def _bound(sort: type[T], body: Callable[[T], Truth]) -> tuple[T, Truth]:
    variable = sort("variable", f"#{next(_serial)}")
    return variable, _of(Truth, body(variable))


def some_point(body: Callable[[Point], Truth]) -> Truth:
    return Truth("some_point", *_bound(Point, body))


def every_point(body: Callable[[Point], Truth]) -> Truth:
    return ~some_point(lambda a: ~_of(Truth, body(a)))


def some_variable(body: Callable[[Variable], Truth]) -> Truth:
    return Truth("some_variable", *_bound(Variable, body))


def every_variable(body: Callable[[Variable], Truth]) -> Truth:
    return ~some_variable(lambda j: ~_of(Truth, body(j)))


def point(coordinate: Callable[[Variable], Truth]) -> Point:
    """The point with these coordinates."""
    return Point("point", *_bound(Variable, coordinate))
