"""Checks of formulas. Their statements take only keyword-only constants, and return SymPy relations.

    def few_misses(*, allowed=delta):
        return Given(x < 1, delta < 1).then((1 - x) ** (log(1 / delta) / x) <= allowed)

    Inequality(few_misses, control=Control("half the failure probability", allowed=delta / 2))

A statement returns a relation, a `Given`, or a list of these. It speaks of every real value of its symbols
that their assumptions (`positive=True`, `integer=True`) and its premises allow. Write equations with `Eq`,
and numbers exactly, as `Rational("4.413")`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sympy import Expr, Function, Lt, Rational, Symbol, limit, oo
from sympy.logic.boolalg import Boolean

from specs.checks import Check


class Given:
    """Premises, and what follows from them. Each conclusion may rely on those before it."""

    def __init__(self, *premises: Boolean) -> None:
        self.premises = premises
        self.conclusions: Sequence[Boolean] = ()
        self.tangents: Sequence[tuple[Any, Any]] = ()

    def then(self, *conclusions: Boolean, tangents: Sequence[tuple[Any, Any]] = ()) -> "Given":
        """Each pair (u, v) in `tangents` reminds Z3 that ln u ≤ ln v + u/v − 1. A wrong hint proves nothing."""
        implication = Given(*self.premises)
        implication.conclusions, implication.tangents = (*self.conclusions, *conclusions), (*self.tangents, *tangents)
        return implication

    @property
    def bare(self) -> "Given":
        """The premises alone."""
        return Given(*self.premises)


Formulas = Boolean | Given | Sequence[Boolean | Given]


class Minimum(Function):  # type: ignore[misc]
    """Minimum(f, x, low, high) is the least value of f for x from low to high. `Numeric` can enclose it."""

    nargs = 4

    @property
    def free_symbols(self) -> set[Expr]:
        formula, variable, _, _ = self.args
        return set(formula.free_symbols) - {variable}

    def _eval_evalf(self, prec: int) -> None:
        return None


def below(small: Expr | int, large: Expr | int) -> Boolean:
    """small < large, left for the engine to decide: between numbers, `<` lets SymPy decide in floating point."""
    return Lt(small, large, evaluate=False)


def rounds_to(number: Expr, printed: str) -> list[Boolean]:
    """`printed` is `number` to the nearest unit in its last place."""
    half_unit = Rational(10) ** Decimal(printed).as_tuple().exponent / 2
    return [below(Rational(printed) - half_unit, number), below(number, Rational(printed) + half_unit)]


def stays_bounded(ratio: Expr, variable: Symbol) -> bool:
    """Whether the ratio has a finite limit as the variable grows: how a witness refutes an O(·)."""
    return bool(limit(ratio, variable, oo).is_finite)


@dataclass(frozen=True, kw_only=True)
class Identity(Check):
    """Equations that SymPy proves wherever both sides are defined. They may hold a `Limit`, `Sum` or `Derivative`."""

    engine = "symbolic"


@dataclass(frozen=True, kw_only=True)
class Inequality(Check):
    """Relations that Z3 proves over the reals, with logarithms, powers, Min, Max, Abs, floor and ceiling.

    The premises must keep every term defined, and each premise may rely for that on those before it.
    """

    engine = "symbolic"


@dataclass(frozen=True, kw_only=True)
class Numeric(Check):
    """Inequalities with room to spare, by interval arithmetic and bisection.

    Each symbol needs a finite range. Premises such as `x <= 1` give it where the statement itself ends there,
    and the result is proved. `over` gives it where only the check does, and the result is bounded.
    """

    engine = "symbolic"

    over: Mapping[Expr, tuple[Any, Any]] = field(default_factory=dict)
