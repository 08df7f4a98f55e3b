"""The words in which a statement about numbers, or about polynomials on n variables, is written.

They only build a term, and simplify nothing. A reading gives it meaning: with `learner.Polynomial`, in Z3, in
intervals, or for every n.
Combine truths with & | ^ ~, and bracket comparisons, since & binds tighter than <=.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import Any, NoReturn, TypeAlias, TypeVar

from specs.kernel.statements.floats import from_float

Numeric: TypeAlias = "Number | int | Fraction"
T = TypeVar("T", bound="Phrase")

# Each binds the variable that is its first argument in the term that is its second.
BINDERS = {"some_point", "some_variable", "point", "minimum", "limit", "sum"}
# Each takes the index of a variable as its second argument.
INDEXED = {"coordinate", "flipped", "bucket", "mentions", "cofactor"}

NO_SYMPY = (
    "SymPy rewrites a formula before any check sees it, at times wrongly, so its objects are refused. "
    "Import the same names (symbols, Rational, log, Eq, Limit, …) from specs.symbolic instead of sympy"
)
BARE_TRUTH = (
    "a bare True or False stands where a relation should: Python has decided it, as it does with `in`, a method "
    "that is not called, or a comparison of plain numbers. Make one side a term, as in number(1) < 2"
)

_serial = count()


class Phrase:
    """`op` applied to `args`. A variable has the op "variable" and its name as the one argument."""

    def __init__(self, op: str, *args: Any) -> None:
        self.op, self.args = op, args
        inner = {name for arg in args if isinstance(arg, Phrase) for name in arg.free}
        if op in BINDERS:
            inner.discard(args[0].args[0])
        self.free: tuple[str, ...] = args if op == "variable" else tuple(sorted(inner))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a term has no truth value yet: use & | ~, if_else, minimum and maximum, not and, or, not, if, "
            "min or max, and write 0 < p < 1 as (0 < p) & (p < 1)"
        )

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return Truth("equal", self, _like(self, other))

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__

    def _sympy_(self) -> NoReturn:
        raise TypeError(NO_SYMPY)

    def walk(self) -> Iterator[Phrase]:
        """This term, and each within it."""
        yield self
        for arg in self.args:
            if isinstance(arg, Phrase):
                yield from arg.walk()

    def constants(self) -> list[Any]:
        return [each.args[0] for each in self.walk() if each.op == "constant"]

    def subs(self: T, variable: Number | dict[Number, Any], value: Numeric = 0) -> T:
        """With a value for one variable, or with values for several at once."""
        changes = variable if isinstance(variable, dict) else {variable: value}
        if any(each.op != "variable" for each in changes):
            raise TypeError("only a variable can be replaced")
        values = {each.args[0]: number(new) for each, new in changes.items()}

        def rebuilt(term: Any) -> Any:
            if not isinstance(term, Phrase) or values.keys().isdisjoint(term.free):
                return term
            return values[term.args[0]] if term.op == "variable" else type(term)(term.op, *map(rebuilt, term.args))

        result: T = rebuilt(self)
        return result


class Truth(Phrase):
    def __and__(self, other: Truth) -> Truth:
        return Truth("and", self, _of(Truth, other))

    def __or__(self, other: Truth) -> Truth:
        return Truth("or", self, _of(Truth, other))

    def __rand__(self, other: Truth) -> Truth:
        return _of(Truth, other) & self

    def __ror__(self, other: Truth) -> Truth:
        return _of(Truth, other) | self

    def __xor__(self, other: Truth) -> Truth:
        return self != other

    def __invert__(self) -> Truth:
        return Truth("not", self)


def _arithmetic(op: str) -> tuple[Callable[[Number, Numeric], Number], Callable[[Number, Numeric], Number]]:
    return (lambda x, y: Number(op, x, number(y))), (lambda x, y: Number(op, number(y), x))


class Number(Phrase):
    """A real number, held exactly."""

    __add__, __radd__ = _arithmetic("plus")
    __sub__, __rsub__ = _arithmetic("minus")
    __mul__, __rmul__ = _arithmetic("times")
    __truediv__, __rtruediv__ = _arithmetic("over")
    __pow__, __rpow__ = _arithmetic("power")

    def __neg__(self) -> Number:
        return Number("minus", number(0), self)

    def __pos__(self) -> Number:
        return self

    def __floordiv__(self, other: Numeric) -> Number:
        return Number("floor", self / other)

    def __mod__(self, other: Numeric) -> Number:
        return self - self // other * other

    def __float__(self) -> NoReturn:
        raise TypeError("a term has no value yet: take log, exp, sqrt and floor from specs.vocabulary, not from math")

    def __abs__(self) -> Number:
        return maximum(self, -self)

    def __le__(self, other: Numeric) -> Truth:
        return Truth("at_most", self, number(other))

    def __ge__(self, other: Numeric) -> Truth:
        return Truth("at_most", number(other), self)

    def __lt__(self, other: Numeric) -> Truth:
        return ~(self >= other)

    def __gt__(self, other: Numeric) -> Truth:
        return ~(self <= other)


class Real(Number):
    """Any real number."""


class NonNegative(Number):
    """A real number from 0."""


class Positive(Number):
    """A real number above 0."""


class Integer(Number):
    """Any whole number."""


class Degree(Number):
    """A whole number from 0: a degree, or the size of a monomial."""


class Sparsity(Number):
    """A whole number from 1."""


class Variable(Number):
    """The index of a variable, from 0 to n − 1."""


class Probability(Number):
    """A number from 0 to 1."""


class Point(Phrase):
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


class Hash(Phrase):
    """A map from variables to buckets. The bounded reading takes one for each way to group the variables."""

    def __getitem__(self, variable: Numeric) -> Number:
        return Number("bucket", self, number(variable))


class Poly(Phrase):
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
    if isinstance(value, float):
        return Number("constant", from_float(value))
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        raise TypeError(_expected("a number", value))
    return Number("constant", Fraction(value))


def _expected(what: str, value: object) -> str:
    return NO_SYMPY if is_from_sympy(value) else f"expected {what}, not {type(value).__name__}"


def is_from_sympy(value: object) -> bool:
    return type(value).__module__.startswith("sympy.")


def _like(term: Phrase, other: Any) -> Phrase:
    """`other` as a term of the same sort as `term`."""
    if isinstance(term, Truth) and type(other) is int and other in (0, 1):  # as in f(a) == 1
        return Truth("constant", bool(other))
    return number(other) if isinstance(term, Number) else _of(type(term), other)


def _of(sort: type[T], value: Any) -> T:
    if isinstance(value, sort):
        return value
    if isinstance(value, bool):
        raise TypeError(BARE_TRUTH)
    if sort is Poly and isinstance(value, int) and value in (0, 1):
        return sort("constant_polynomial", value)
    raise TypeError(_expected(f"a {sort.__name__}", value))


N = Number("variable", "n")


def implies(premise: Truth, conclusion: Truth) -> Truth:
    return Truth("implies", _of(Truth, premise), _of(Truth, conclusion))


def if_else(condition: Truth, then: Numeric, otherwise: Numeric) -> Number:
    return Number("if_else", _of(Truth, condition), number(then), number(otherwise))


def minimum(x: Numeric, y: Numeric) -> Number:
    return if_else(number(x) <= y, x, y)


def maximum(x: Numeric, y: Numeric) -> Number:
    return if_else(number(x) <= y, y, x)


def extreme(term: Phrase) -> str | None:
    """ "min" or "max", if that is what a term made by `if_else` is."""
    if term.op != "if_else" or term.args[0].op != "at_most":
        return None
    compared, branches = [list(map(_shape, pair)) for pair in (term.args[0].args, term.args[1:])]
    return "min" if compared == branches else "max" if compared == branches[::-1] else None


def _shape(term: Any) -> Any:
    return (term.op, *map(_shape, term.args)) if isinstance(term, Phrase) else term


def floor_log(x: Numeric) -> Number:
    """⌊log x⌋ for a whole number x, and −1 where x ≤ 0."""
    return Number("floor_log", number(x))


def bit(x: Numeric, place: Numeric) -> Truth:
    """Whether the binary digit of x that is worth 2^place is 1."""
    return Number("digit", number(x), number(place)) == 1


def fresh(sort: type[T], name: str = "") -> T:
    """A variable to bind, which no other term mentions."""
    return sort("variable", f"{name}#{next(_serial)}")


def _bound(sort: type[T], body: Callable[[T], Truth]) -> tuple[T, Truth]:
    variable = fresh(sort)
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
