"""Checks of formulas. Their statements take only keyword-only constants, and return relations between terms.

    def few_misses(*, allowed=delta):
        return Given(x < 1, delta < 1).then((1 - x) ** (log(1 / delta) / x) <= allowed)

    Inequality(few_misses, control=Control("half the failure probability", allowed=delta / 2))

A statement returns a relation, a `Given`, or a list of these. It speaks of every real value of its symbols that their
sorts (`positive=True`, `integer=True`) and its premises allow. Write numbers exactly, as `Rational("4.413")`.
The names are SymPy's, but they build terms of `specs.vocabulary`, so a formula reaches its engine as it was written.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from specs.checks import Check
from specs.kernel.statements.abbreviations import (
    Derivative,
    E,
    Eq,
    Ge,
    Gt,
    Le,
    Lt,
    Ne,
    Rational,
    Symbol,
    ceiling,
    log,
    maximum,
    minimum,
    rounds_to,
    sqrt,
    symbols,
)
from specs.kernel.statements.goals import Formulas, Given
from specs.kernel.statements.phrases import (
    BARE_TRUTH,
    NO_SYMPY,
    Amount,
    Minimum,
    Number,
    Truth,
    binding,
    binomial,
    exp,
    floor,
)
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

Abs, Max, Min, below = abs, maximum, minimum, Lt
Expr = Number

# The kernel gives the next three no meaning, so a statement with one of them is never proved.
oo = Number("infinity")


def Limit(formula: Amount, variable: Number, to: Amount, dir: str = "+") -> Number:
    """As the variable tends to `to` through the reals: from above, or with dir="-" from below."""
    return binding("limit", formula, variable, to, {"+": 1, "-": -1}[dir])


def Sum(formula: Amount, over: tuple[Number, Amount, Amount]) -> Number:
    """`over` is the variable, its first value and its last, which are whole. The last may be infinite."""
    return binding("sum", formula, *over)


def implications(stated: Formulas) -> list[Given]:
    """What a statement returned, if nothing in it has been decided on the way."""
    items = stated if isinstance(stated, list | tuple) else [stated]
    givens = [item if isinstance(item, Given) else Given().then(item) for item in items]  # type: ignore[arg-type]
    if not (givens and all(given.conclusions for given in givens)):
        raise Undecided("the statement concludes nothing")
    for relation in (each for given in givens for each in (*given.premises, *given.conclusions)):
        if type(relation).__module__.startswith("sympy."):
            raise Undecided(NO_SYMPY)
        if not isinstance(relation, Truth):
            raise Undecided(BARE_TRUTH if isinstance(relation, bool) else "the statement holds what is no relation")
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
