"""Runs terms on concrete values, so that the definitions can be compared with `learner.Polynomial`.

A polynomial is a bool or a pair (f0, f1), a point is a tuple of bools, and a hash is a tuple of buckets. A table is a
number or a pair of tables.
"""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, TypeAlias

from learner import Polynomial
from specs.kernel.terms import Choice, Function, Symbol, Term

CompiledTerm: TypeAlias = Callable[[Mapping[Symbol, Any]], Any]

# Python rounds a quotient as SMT-LIB does when the divisor is positive, and ours is always 2.
OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "not": operator.not_,
    "xor": operator.xor,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "div": operator.floordiv,
    "mod": operator.mod,
    "to_real": Fraction,
    "to_int": math.floor,
    "exponential": lambda y: _to_sixty_digits(Context.exp, y),
    "logarithm": lambda y: _to_sixty_digits(Context.ln, y),
    "leaf": bool,
    "node": lambda f0, f1: (f0, f1),
    "(_ is node)": lambda f: isinstance(f, tuple),
    "bit": {False: False, True: True}.__getitem__,
    "without": operator.itemgetter(0),
    "cofactor": operator.itemgetter(1),
    "empty": tuple,
    "prefix": lambda bit, a: (bit, *a),
    "(_ is prefix)": bool,
    "first": operator.itemgetter(0),
    "rest": lambda a: a[1:],
    "(_ is fork)": lambda table: isinstance(table, tuple),
    "height": Fraction,
    "low": operator.itemgetter(0),
    "high": operator.itemgetter(1),
    "no_buckets": tuple,
    "appended": lambda phi, j: (*phi, j),
    "(_ is appended)": bool,
    "earlier": lambda phi: phi[:-1],
    "latest": operator.itemgetter(-1),
}


def _to_sixty_digits(function: Callable[[Context, Decimal], Decimal], y: Fraction) -> Fraction:
    context = Context(60)
    return Fraction(function(context, context.divide(y.numerator, y.denominator)))


def tree(f: Polynomial, n: int) -> Any:
    def below(taken: tuple[int, ...], j: int) -> Any:
        return taken in monomials if j == n else (below(taken, j + 1), below((*taken, j), j + 1))

    monomials = f.monomials
    return below((), 0)


def compiled(term: Term, recursion: Mapping[Symbol, Callable[..., Any]] | None = None) -> CompiledTerm:
    """The term as a function of its variables' values."""
    head, parts = term.head, [compiled(argument, recursion) for argument in term.arguments]
    match head:
        case "ite":
            return lambda values: parts[1 if parts[0](values) else 2](values)
        case "and":
            return lambda values: parts[0](values) and parts[1](values)
        case "or":
            return lambda values: parts[0](values) or parts[1](values)
        case "=>":
            return lambda values: not parts[0](values) or parts[1](values)
        case str():
            call = OPERATIONS[head]
        case Function():
            call = _function(head)
        case Choice():
            call = _choice(head)
        case Symbol() if recursion and head in recursion:
            call = recursion[head]
        case Symbol():
            return operator.itemgetter(head)
        case _:
            return lambda values: head
    return lambda values: call(*[part(values) for part in parts])


@cache
def _function(function: Function) -> Callable[..., Any]:
    @cache
    def call(*arguments: Any) -> Any:
        return body(dict(zip(function.parameters, arguments, strict=True)))

    body = compiled(function.body, {function.itself: call})
    return call


def _choice(choice: Choice) -> Callable[..., Any]:
    """A quantifier, which ranges over the polynomials, the points or the variables for its n."""
    body, place = compiled(choice.body), [parameter.name for parameter in choice.parameters].index("n")

    def call(*arguments: Any) -> Any:
        n, values = arguments[place], dict(zip(choice.parameters, arguments, strict=True))
        candidates = _all(choice.sort, n)
        return next((each for each in candidates if body({**values, choice.chosen: each})), candidates[0])

    return call


@cache
def _all(sort: str, n: int) -> list[Any]:
    if sort == "Poly":
        return [*product(_all(sort, n - 1), repeat=2)] if n else [False, True]
    return [*product((False, True), repeat=n)] if sort == "Point" else [*range(n + 1)]
