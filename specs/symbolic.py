"""Checks of formulas. Their statements take only keyword-only constants, and return relations between terms.

    def few_misses(*, allowed=delta):
        return Given(x < 1, delta < 1).then((1 - x) ** (log(1 / delta) / x) <= allowed)

    Inequality(few_misses, control=Control("half the failure probability", allowed=delta / 2))

A statement returns a relation, a `Given`, or a list of these. It speaks of every real value of its symbols that their
sorts (`positive=True`, `integer=True`) and its premises allow. Write numbers exactly, as `Rational("4.413")`.
The names are SymPy's, but they build terms of `specs.vocabulary`, so a formula reaches its engine as it was written.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from specs.checks import Check
from specs.kernel.statements import phrases
from specs.kernel.statements.analysis import INFINITY as oo
from specs.kernel.statements.analysis import Derivative, Limit, Minimum, Sum, binomial, ceiling, exp, floor, log, sqrt
from specs.kernel.statements.floats import FromFloat
from specs.kernel.statements.phrases import Number, Truth, number
from specs.kernel.statements.ranges import variables_of
from specs.verdicts import Undecided

__all__ = [
    "Abs",
    "Derivative",
    "E",
    "Eq",
    "Expr",
    "Formulas",
    "Ge",
    "Given",
    "Gt",
    "Identity",
    "Inequality",
    "Le",
    "Limit",
    "Lt",
    "Max",
    "Min",
    "Minimum",
    "Ne",
    "Numeric",
    "Rational",
    "Sum",
    "Symbol",
    "below",
    "binomial",
    "ceiling",
    "exp",
    "floor",
    "implications",
    "log",
    "oo",
    "rounds_to",
    "sqrt",
    "symbols",
]

E = exp(1)
Abs = abs
Expr = Number


def Symbol(
    name: str, *, positive: bool = False, nonnegative: bool = False, integer: bool = False, real: bool = True
) -> Number:
    if integer:
        return (phrases.Sparsity if positive else phrases.Degree if nonnegative else phrases.Integer)("variable", name)
    return (phrases.Positive if positive else phrases.NonNegative if nonnegative else phrases.Real)("variable", name)


def symbols(names: str, **sort: bool) -> tuple[Number, ...]:
    """As in SymPy, a single name gives the symbol itself. Typed code calls `Symbol` for that."""
    made = tuple(Symbol(name, **sort) for name in names.replace(",", " ").split())
    return made[0] if len(made) == 1 else made  # type: ignore[return-value]


def Rational(top: phrases.Numeric | str, bottom: int = 1) -> Number:
    if isinstance(top, Number) or phrases.is_from_sympy(top):
        return number(top) / bottom  # type: ignore[arg-type]
    if isinstance(top, float):
        raise TypeError(f'the float {top} may be rounded: write numbers exactly, as Rational("0.1")')
    return number(Fraction(Fraction(top), bottom))


def _relation(compare: Callable[[Any, Any], Truth]) -> Callable[[phrases.Numeric, phrases.Numeric], Truth]:
    return lambda left, right: compare(number(left), right)


Eq, Ne, Lt, Le, Gt, Ge = map(_relation, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge))
below = Lt


def Min(*values: phrases.Numeric) -> Number:
    return reduce(phrases.minimum, map(number, values))


def Max(*values: phrases.Numeric) -> Number:
    return reduce(phrases.maximum, map(number, values))


def rounds_to(value: Number, printed: str) -> list[Truth]:
    """`printed` is `value` to the nearest unit in its last place."""
    half_unit = Fraction(10) ** int(Decimal(printed).as_tuple().exponent) / 2
    return [Rational(printed) - half_unit < value, value < Rational(printed) + half_unit]


class Given:
    """Premises, and what follows from them. Each may rely on those before it to have a value."""

    def __init__(self, *premises: Truth) -> None:
        self.premises = premises
        self.conclusions: Sequence[Truth] = ()
        self.tangents: Sequence[tuple[Number, Number]] = ()

    def then(self, *conclusions: Truth, tangents: Sequence[tuple[phrases.Numeric, phrases.Numeric]] = ()) -> Given:
        """Each pair (u, v) in `tangents` reminds Z3 that ln u ≤ ln v + u/v − 1. A wrong hint proves nothing."""
        implication = Given(*self.premises)
        implication.conclusions = (*self.conclusions, *conclusions)
        implication.tangents = (*self.tangents, *((number(u), number(v)) for u, v in tangents))
        return implication

    @cached_property
    def variables(self) -> list[Number]:
        return variables_of([*self.premises, *self.conclusions, *(side for pair in self.tangents for side in pair)])


Formulas = Truth | Given | Sequence[Truth | Given]


def implications(stated: Formulas) -> list[Given]:
    """What a statement returned, if nothing in it has been decided or rounded on the way."""
    items = stated if isinstance(stated, list | tuple) else [stated]
    givens = [item if isinstance(item, Given) else Given().then(item) for item in items]  # type: ignore[arg-type]
    if not (givens and all(given.conclusions for given in givens)):
        raise Undecided("the statement concludes nothing")
    for relation in (each for given in givens for each in (*given.premises, *given.conclusions)):
        if phrases.is_from_sympy(relation):
            raise Undecided(phrases.NO_SYMPY)
        if not isinstance(relation, Truth):
            reason = phrases.BARE_TRUTH if isinstance(relation, bool) else "the statement holds what is no relation"
            raise Undecided(reason)
        for constant in relation.constants():
            if isinstance(constant, FromFloat):
                raise Undecided(f'the float {float(constant)} may be rounded: write it exactly, as Rational("0.1")')
    return givens


@dataclass(frozen=True, kw_only=True)
class Identity(Check):
    """Equations, which may hold a `Limit` or a `Sum`.

    What Z3 cannot prove is left to SymPy, and checked at particular values. It is then only `computed`.
    """

    engine = "symbolic"


@dataclass(frozen=True, kw_only=True)
class Inequality(Check):
    """Relations that Z3 proves over the reals, with logarithms, powers, Min, Max, Abs, floor and ceiling.

    The premises must keep every term defined.
    """

    engine = "symbolic"


@dataclass(frozen=True, kw_only=True)
class Numeric(Check):
    """Inequalities with room to spare, by interval arithmetic and bisection.

    Each symbol needs a finite range. Premises such as `x <= 1` give it where the statement itself ends there,
    and the result is proved. `over` gives it where only the check does, and the result is bounded.
    """

    engine = "symbolic"

    over: Mapping[Number, tuple[Any, Any]] = field(default_factory=dict)
