"""The words of a statement about numbers, or about polynomials on n variables, each with its meaning in the kernel.

They only build a phrase, and simplify nothing. Other engines read the same phrase, with `learner.Polynomial` or in Z3.
Combine truths with & | ^ ~, and bracket comparisons, since & binds tighter than <=.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, ClassVar, NoReturn, TypeAlias, TypeVar

from specs.kernel import definitions as defined
from specs.kernel import notation
from specs.kernel.notation import ONE, ln, n, real, when
from specs.kernel.statements.floats import as_typed
from specs.kernel.terms import Sort, Term, apply

T = TypeVar("T", bound="Phrase")
Gives: TypeAlias = Callable[..., T]
Amount: TypeAlias = "Number | int | Fraction"

# Each binds the variable that is its first argument in the phrase that is its second.
BINDERS = {"some_point", "some_variable", "point", "minimum", "limit", "sum"}
# Each takes the index of a variable as its second argument.
INDEXED = {"coordinate", "flipped", "bucket", "mentions", "cofactor"}
MEANINGS: dict[str, Callable[..., Term]] = {}
# Where a word has a value, if not everywhere. SMT-LIB gives one even to 1/0, so a proof must show this too.
DOMAINS: dict[str, Callable[..., Term]] = {}

NO_SYMPY = (
    "SymPy rewrites a formula before any check sees it, at times wrongly, so its objects are refused. "
    "Import the same names (symbols, Rational, log, Eq, Limit, …) from specs.symbolic instead of sympy"
)
BARE_TRUTH = (
    "a bare True or False stands where a relation should: Python has decided it, as it does with `in`, a method "
    "that is not called, or a comparison of plain numbers. Make one side a term, as in number(1) < 2"
)

_serial = count()


def word(op: str, signature: str, *meaning: Callable[..., Term]) -> Any:
    """Enter a word's meaning and domain, as far as it has them, and return the function that writes it."""
    for table, entry in zip((MEANINGS, DOMAINS), meaning, strict=False):
        table[op] = entry
    sorts, (*operands, _, result) = globals(), signature.split()  # the classes that it names come below
    return lambda *values: sorts[result](op, *(as_a(sorts[s], x) for s, x in zip(operands, values, strict=True)))


def _alike(name: str) -> Callable[..., Term]:
    """The kernel's operator, on integers if all numbers are, and otherwise on reals."""

    def meaning(*operands: Term) -> Term:
        is_real = any(x.sort == "Real" for x in operands)
        return apply(name, *(real(x) if is_real and x.sort == "Int" else x for x in operands))

    return meaning


def _power(base: Term, k: Term) -> Term:
    base = real(base)
    if k.sort == "Real":
        return when(base == 0, when(k == 0, ONE, 0), notation.exp(k * ln(base)))
    inverse = Term(1 / base.head) if isinstance(base.head, Fraction) and base.head else ONE / base
    return when(k >= 0, defined.power(base, k), defined.power(inverse, 0 - k))


def _has_power(base: Term, k: Term) -> Term:
    """0⁰ is 1, and only a whole power of a negative number has a value."""
    return (real(base) > 0) | when(real(base) == 0, k >= 0, k.sort == "Int")


def _arithmetic(op: str, *meaning: Callable[..., Term]) -> tuple[Gives[Number], Gives[Number]]:
    """An operator, and its reflection."""
    write = word(op, "Number Number -> Number", *meaning)
    return write, lambda x, y: write(y, x)


class Phrase:
    """`op` applied to `args`. A variable has the op "variable" and its name as the one argument.

    A variable ranges over the values of its class's `sort` that meet its `limits`, for the given n.
    """

    sort: ClassVar[Sort]
    limits: ClassVar[Any]

    def __init_subclass__(cls, sort: Sort, limits: Callable[[Any, Any], Sequence[Any]] = lambda x, n: []) -> None:
        cls.sort, cls.limits = sort, staticmethod(limits)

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
        if isinstance(self, Truth) and type(other) is int and other in (0, 1):  # as in f(a) == 1
            other = Truth("constant", bool(other))
        return Truth("equal", self, as_a(Number if isinstance(self, Number) else type(self), other))

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__

    def _sympy_(self) -> NoReturn:
        raise TypeError(NO_SYMPY)

    def subs(self: T, variable: Number | dict[Number, Any], value: Amount = 0) -> T:
        """With a value for one variable, or with values for several at once."""
        changes = variable if isinstance(variable, dict) else {variable: value}
        values = {name_of(each): number(new) for each, new in changes.items()}

        def rebuilt(part: Any) -> Any:
            if not isinstance(part, Phrase) or values.keys().isdisjoint(part.free):
                return part
            return values[part.args[0]] if part.op == "variable" else type(part)(part.op, *map(rebuilt, part.args))

        return rebuilt(self)  # type: ignore[no-any-return]


MEANINGS["equal"] = _alike("=")


class Truth(Phrase, sort="Bool"):
    __and__: Gives[Truth] = word("and", "Truth Truth -> Truth", _alike("and"))
    __or__: Gives[Truth] = word("or", "Truth Truth -> Truth", _alike("or"))
    __invert__: Gives[Truth] = word("not", "Truth -> Truth", _alike("not"))
    __xor__ = Phrase.__ne__
    __rand__, __ror__ = __and__, __or__  # which say what is wrong with the other operand


class Number(Phrase, sort="Real"):
    """A real number, held exactly."""

    __add__, __radd__ = _arithmetic("plus", _alike("+"))
    __sub__, __rsub__ = _arithmetic("minus", _alike("-"))
    __mul__, __rmul__ = _arithmetic("times", _alike("*"))
    __truediv__, __rtruediv__ = _arithmetic("over", lambda x, y: real(x) / real(y), lambda x, y: real(y) != 0)
    __pow__, __rpow__ = _arithmetic("power", _power, _has_power)
    __le__: Gives[Truth] = word("at_most", "Number Number -> Truth", _alike("<="))

    def __ge__(self, other: Amount) -> Truth:
        return Number.__le__(other, self)

    def __lt__(self, other: Amount) -> Truth:
        return ~(self >= other)

    def __gt__(self, other: Amount) -> Truth:
        return ~(self <= other)

    def __neg__(self) -> Number:
        return 0 - self

    def __pos__(self) -> Number:
        return self

    def __abs__(self) -> Number:
        return if_else(self <= -self, -self, self)

    def __floordiv__(self, other: Amount) -> Number:
        return floor(self / other)

    def __mod__(self, other: Amount) -> Number:
        return self - self // other * other

    def __float__(self) -> NoReturn:
        raise TypeError("a term has no value yet: take log, exp, sqrt and floor from specs.vocabulary, not from math")


class Real(Number, sort="Real"):
    """Any real number."""


class NonNegative(Number, sort="Real", limits=lambda x, n: [x >= 0]):
    """A real number from 0."""


class Positive(Number, sort="Real", limits=lambda x, n: [x > 0]):
    """A real number above 0."""


class Probability(Number, sort="Real", limits=lambda p, n: [p >= 0, p <= 1]):
    """A number from 0 to 1."""


class Integer(Number, sort="Int"):
    """Any whole number."""


class Degree(Number, sort="Int", limits=lambda d, n: [d >= 0]):
    """A whole number from 0: a degree, or the size of a monomial."""


class Sparsity(Number, sort="Int", limits=lambda s, n: [s >= 1]):
    """A whole number from 1."""


class Variable(Number, sort="Int", limits=lambda j, n: [j >= 0, j < n]):
    """The index of a variable."""


class Point(Phrase, sort="Point", limits=lambda a, n: [defined.is_point(a, n)]):
    """A point of the cube, which also stands for the monomial of its ones."""

    __getitem__: Gives[Truth] = word("coordinate", "Point Number -> Truth", defined.entry)
    __mul__: Gives[Point] = word("meet", "Point Point -> Point", defined.meet)
    flipped: Gives[Point] = word("flipped", "Point Number -> Point", defined.flipped)
    weight = cached_property[Number](word("weight", "Point -> Number", defined.ones))

    def below(self, other: Point) -> Truth:
        """Each of its ones is a one of `other`."""
        return self * other == self


class Hash(Phrase, sort="Hash", limits=lambda phi, n: [defined.hashes_into(phi, n, n)]):
    """A map from variables to buckets. The bounded reading takes one for each way to group the variables."""

    __getitem__: Gives[Number] = word("bucket", "Hash Number -> Number", defined.bucket_of)


class Poly(Phrase, sort="Poly", limits=lambda f, n: [defined.over(f, n)]):
    __add__: Gives[Poly] = word("add", "Poly Poly -> Poly", defined.add)
    __mul__: Gives[Poly] = word("multiply", "Poly Poly -> Poly")  # with no meaning, so nothing about it is proved
    __call__: Gives[Truth] = word("value", "Poly Point -> Truth", defined.value)
    degree = cached_property[Number](word("degree", "Poly -> Number", defined.degree))
    sparsity = cached_property[Number](word("sparsity", "Poly -> Number", defined.sparsity))
    has: Gives[Truth] = word("has", "Poly Point -> Truth", defined.has_monomial)
    mentions: Gives[Truth] = word("mentions", "Poly Number -> Truth", defined.mentions)
    cofactor: Gives[Poly] = word("cofactor", "Poly Number -> Poly", lambda f, j: defined.derivative(f, j, n))
    restricted: Gives[Poly] = word("restricted", "Poly Point -> Poly", lambda f, a: defined.restricted(f, a, n))
    up_to: Gives[Poly] = word("up_to", "Poly Number -> Poly", defined.truncated)
    _chance = word("probability", "Poly Number -> Number", lambda f, p: defined.probability(f, n, real(p)))

    @property
    def nonzero(self) -> Truth:
        return self != 0

    def within(self, degree: Amount, sparsity: Amount) -> Truth:
        """Membership of the paper's class P(n, d, s), read as at most s monomials."""
        return (self.degree <= degree) & (self.sparsity <= sparsity)

    def probability(self, p: Amount = Fraction(1, 2)) -> Number:
        """Of the value 1, when each variable is 1 with probability p."""
        return number(self._chance(p))


N = Sparsity("variable", "n")

implies: Gives[Truth] = word("implies", "Truth Truth -> Truth", _alike("=>"))
if_else: Gives[Number] = word("if_else", "Truth Number Number -> Number", _alike("ite"))
floor: Gives[Number] = word("floor", "Number -> Number", lambda x: notation.floor(real(x)))
exp: Gives[Number] = word("exp", "Number -> Number", notation.exp)
logarithm: Gives[Number] = word("log", "Number -> Number", ln, lambda x: real(x) > 0)
# These three take whole numbers.
floor_log: Gives[Number] = word("floor_log", "Number -> Number", defined.floor_log)
binomial: Gives[Number] = word("binomial", "Number Number -> Number", defined.choose, lambda top, k: top >= 0)
digit = word("digit", "Number Number -> Number", lambda x, k: defined.shifted(x, k) % 2, lambda x, k: k >= 0)


def as_a(sort: type[T], value: Any) -> T:
    """The value, which may be a constant, as a phrase of this sort."""
    if isinstance(value, sort):
        return value
    if sort is Number and isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return sort("constant", as_typed(value) if isinstance(value, float) else Fraction(value))
    if sort is Poly and type(value) is int and value in (0, 1):
        return sort("constant_polynomial", value)
    if type(value).__module__.startswith("sympy."):
        raise TypeError(NO_SYMPY)
    raise TypeError(BARE_TRUTH if type(value) is bool else f"expected a {sort.__name__}, not {type(value).__name__}")


def number(value: Amount) -> Number:
    return as_a(Number, value)


def name_of(variable: Number) -> str:
    if number(variable).op != "variable":
        raise TypeError("only a variable can be replaced, or made to vary")
    return str(variable.args[0])


def fresh(sort: type[T], name: str = "") -> T:
    """A variable to bind, which no other phrase mentions."""
    return sort("variable", f"{name}#{next(_serial)}")


def _binder(op: str, sort: type[Phrase], result: type[T]) -> Callable[[Callable[[Any], Truth]], T]:
    return lambda body: result(op, variable := fresh(sort), as_a(Truth, body(variable)))


some_point, some_variable = _binder("some_point", Point, Truth), _binder("some_variable", Variable, Truth)
point = _binder("point", Variable, Point)  # the point with these coordinates


def binding(op: str, formula: Amount, variable: Number, *ends: Amount) -> Number:
    bound = fresh(type(variable), name_of(variable))
    return Number(op, bound, number(formula).subs(variable, bound), *map(number, ends))


def Minimum(formula: Amount, variable: Number, low: Amount, high: Amount) -> Number:
    """The least value for the variable from low to high, over whole numbers if the variable is whole."""
    return binding("minimum", formula, variable, low, high)
