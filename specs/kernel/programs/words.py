"""What each word means. A word is an operator or a function whose code the reader does not read.

It is known by identity, not by its name. The claim `definitions` compares each meaning with the code.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, Protocol, TypeVar

from learner import Polynomial, points
from learner.paper import bounds, monomials, rounding, views
from specs.kernel import definitions as defined
from specs.kernel import guarantees
from specs.kernel.defining import symbol
from specs.kernel.notation import HALF, ceiling, exp, floor, k, ln, real, s, when, y, z
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import NUMBERS, TRUE, Read, Value, constant, either
from specs.kernel.terms import Choice, Term
from specs.vocabulary import concrete


class Site(Protocol):
    n: Term  # of the function that is being read

    def need(self, condition: Term, says: str) -> None: ...


class Meaning(NamedTuple):
    kinds: tuple[str, ...]  # for each argument, the kinds that it may have
    of: Callable[..., Read]  # takes the site and the values
    same_width: bool  # whether all its arguments must be over the same variables


# A key is a function, ".name" for an attribute, ".name()" for a method, or "()" for a call of the value itself.
WORDS: dict[object, list[Meaning]] = {}
NUMBER, EXACT = " ".join(NUMBERS), "int fraction"
F = TypeVar("F", bound=Callable[..., Read])


def word(key: object, *kinds: str, same_width: bool = True) -> Callable[[F], F]:
    def record(meaning: F) -> F:
        WORDS.setdefault(key, []).append(Meaning(kinds, meaning, same_width))
        return meaning

    return record


def plain(key: object, kinds: str, result: str, meaning: Callable[..., Term], *, needs: object = None) -> None:
    """A word given by a function of terms. `needs` gives, from the same terms, where it has a value."""

    @word(key, *kinds.split(", "))
    def _(site: Site, *values: Value) -> Value:
        terms = [value.term for value in values]
        if callable(needs):
            site.need(needs(*terms), f"{getattr(key, '__name__', key)} has a value")
        width = next((value.n for value in values if value.n is not None), None)
        return Value(result, meaning(*terms), None if result in (*NUMBERS, "bool") else width)


def _on_reals(operation: Callable[..., Term]) -> Callable[..., Term]:
    return lambda *terms: operation(*map(real, terms))


# Numbers. The first meaning that fits is taken, so an int stays an int. No word does arithmetic on a float.

for _operator in (operator.lt, operator.le, operator.gt, operator.ge, operator.eq):
    plain(_operator, "int, int", "bool", _operator)
    plain(_operator, f"{NUMBER}, {NUMBER}", "bool", _on_reals(_operator))
for _operator in (operator.add, operator.sub, operator.mul):
    plain(_operator, "int, int", "int", _operator)
    plain(_operator, f"{EXACT}, {EXACT}", "fraction", _on_reals(_operator))
for _operator in (operator.floordiv, operator.mod):  # SMT-LIB rounds as Python does only if the divisor is positive
    plain(_operator, "int, int", "int", _operator, needs=lambda i, j: j > 0)
for _kind in NUMBERS:
    plain(operator.neg, _kind, _kind, lambda x: 0 - x if x.symbols or x.arguments else Term(-x.head))
for _kind in ("bool", "polynomial", "monomial"):  # NumPy compares points entry by entry
    plain(operator.eq, f"{_kind}, {_kind}", "bool", operator.eq)


def _quotient(x: Term, y: Term) -> Term:
    x, y = real(x), real(y)
    return Term(x.head / y.head) if type(x.head) is Fraction and type(y.head) is Fraction and y.head else x / y


for _key, _kinds in [(operator.truediv, f"fraction, {EXACT}"), (operator.truediv, "int, fraction")]:
    plain(_key, _kinds, "fraction", _quotient, needs=lambda x, y: y != 0)
plain(Fraction, f"{EXACT}, {EXACT}", "fraction", _quotient, needs=lambda x, y: y != 0)
plain(Fraction, NUMBER, "fraction", real)
plain(math.floor, NUMBER, "int", _on_reals(floor))
plain(math.ceil, NUMBER, "int", _on_reals(ceiling))
plain(math.comb, "int, int", "int", defined.choose, needs=lambda n, k: (n >= 0) & (k >= 0))
plain(operator.pow, "fraction, int", "fraction", defined.power, needs=lambda r, k: k >= 0)
plain(operator.lshift, "int, int", "int", lambda i, k: i * defined.two_to(k), needs=lambda i, k: k >= 0)
plain(".bit_length()", "int", "int", lambda i: defined.floor_log(i) + 1, needs=lambda i: i >= 0)


@word(operator.truediv, "int", "int")
def _(site: Site, i: Value, j: Value) -> Read:
    if type(i.term.head) is not int or type(j.term.head) is not int or not j.term.head:
        raise Refused("a quotient of ints is a float, and may be rounded: write Fraction(a, b)")
    return constant(i.term.head / j.term.head)


@word(operator.pow, "int", "int")
def _(site: Site, i: Value, j: Value) -> Value:
    if type(j.term.head) is not int or j.term.head < 1:
        raise Refused("the exponent of an int must be a positive constant: use a Fraction, or 1 << k")
    return Value("int", reduce(operator.mul, [i.term] * j.term.head))


def _extreme(wins: Callable[[Term, Term], Term], site: Site, one: Value, other: Value) -> Value:
    terms = (one.term, other.term)
    return either(wins(*(terms if one.kind == other.kind else map(real, terms))), one, other)


word(min, NUMBER, NUMBER)(partial(_extreme, operator.le))
word(max, NUMBER, NUMBER)(partial(_extreme, operator.ge))

# A rounded function is some number in a range. What the kernel proves of a choice holds whichever is chosen.
EXACTLY: dict[Choice, Term] = {}


def _some_real(name: str, letters: tuple[Term, ...], body: Term) -> Choice:
    return Choice(name, tuple(each.sort for each in letters), "Real", tuple(map(symbol, letters)), body, symbol(z))


def _rounded(name: str, letters: tuple[Term, ...], exact: Term) -> Choice:
    slack = Term(rounding.SLACK) * when(exact >= 0, exact, 0 - exact)
    low, high = (exact, exact + slack) if name.endswith("above") else (exact - slack, exact)
    EXACTLY[chosen := _some_real(name, letters, (low <= z) & (z <= high))] = exact
    return chosen


ln_above, ln_below = _rounded("ln_above", (y,), ln(y)), _rounded("ln_below", (y,), ln(y))
exp2_above = _rounded("exp2_above", (y,), exp(y * ln(2)))
power_below = _rounded("power_below", (y, k), defined.power(y, k))
_cheapest_density = _some_real("cheapest_density", (s, y), TRUE)

plain(rounding.ln_above, NUMBER, "fraction", _on_reals(ln_above), needs=lambda x: x > 0)
plain(rounding.ln_below, NUMBER, "fraction", _on_reals(ln_below), needs=lambda x: x > 0)
plain(rounding.exp2_above, NUMBER, "fraction", _on_reals(exp2_above))
plain(
    rounding.power_below,
    f"{NUMBER}, int",
    "fraction",
    lambda x, k: power_below(real(x), k),
    needs=lambda x, k: (x > 0) & (k >= 0),
)
plain(
    bounds.cheapest_density,
    f"int, {NUMBER}",
    "float",
    lambda s, x: _cheapest_density(s, real(x)),
    needs=lambda s, x: (x > 0) & (x < 1),
)
plain(guarantees.binomial_tail, "int, int, fraction", "fraction", defined.tail, needs=lambda j, k, p: k >= 0)

# Points, monomials and polynomials

plain(operator.and_, "point, point", "point", defined.meet)
plain(points.support, "point", "monomial", lambda a: a)
plain(len, "monomial", "int", defined.ones)
plain(operator.add, "polynomial, polynomial", "polynomial", defined.add)
plain(monomials.union, "polynomial, polynomial", "polynomial", defined.union)
plain(monomials.up_to, "polynomial, int", "polynomial", defined.truncated)
plain(".degree", "polynomial", "int", defined.degree)
plain(".sparsity", "polynomial", "int", defined.sparsity)
plain(".monomials", "polynomial", "monomials", lambda f: f)
plain(operator.contains, "monomials, monomial", "bool", defined.has_monomial)
plain("()", "polynomial, point", "int", lambda f, a: when(defined.value(f, a), 1, 0))


def width(value: Value) -> Term:
    assert value.n is not None
    return value.n


@word(points.all_ones, "int")
def _(site: Site, n: Value) -> Value:
    site.need(n.term >= 0, "a point has 0 bits or more")
    return Value("point", defined.top(n.term), n.term)


@word(Polynomial)
def _(site: Site) -> Value:
    return Value("polynomial", defined.zero(site.n), site.n)


@word(Polynomial, "[monomial]")
def _(site: Site, listed: list[Value]) -> Value:
    return Value("polynomial", defined.monomial(listed[0].term, width(listed[0])), listed[0].n)


@word(guarantees.part_below, "polynomial", "monomial")
def _(site: Site, f: Value, m: Value) -> Value:
    return Value("polynomial", defined.restricted(f.term, m.term, width(f)), f.n)


@word(".distance()", "polynomial", "polynomial")
def _(site: Site, f: Value, g: Value) -> Value:
    return Value("fraction", defined.probability(defined.add(f.term, g.term), width(f), HALF))


@word(concrete.probability, "polynomial", "int", "fraction")
def _(site: Site, f: Value, n: Value, p: Value) -> Value:
    site.need(n.term == width(f), "the polynomial has n variables")
    return Value("fraction", defined.probability(f.term, n.term, p.term))


# Views. One query to a view is at most one query to each of the procedure's own boxes.

plain(views.plus, "box, polynomial", "box", defined.add)
word(".n", "box")(lambda site, f: Value("int", width(f)))
word(views.report, "box", "polynomial")(lambda site, f, h: None)


@word(views.restricted, "box", "point")
def _(site: Site, f: Value, a: Value) -> Value:
    return Value("box", defined.restricted(f.term, a.term, width(f)), f.n)


@word(views.difference, "box", "box")
def _(site: Site, f: Value, g: Value) -> Value:
    if not (f.is_parameter and g.is_parameter) or f.term.head is g.term.head:
        raise Refused("the difference of two views could ask one box twice: it must be of two parameters")
    return Value("box", defined.add(f.term, g.term), f.n)
