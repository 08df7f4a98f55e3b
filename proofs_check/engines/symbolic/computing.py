"""Equations that rest on SymPy. Its answers are generic, so each is also checked at particular values."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

import sympy

from proofs_check.engines.symbolic.points import Assignment, as_case, meets, shown, trial_points
from proofs_check.induction.formulas.reals import prove
from specs.kernel.statements.phrases import Integer, Number, Phrase, Truth
from specs.support.limits import OutOfReach, approach, infinite_sign, tends_to, to_sympy
from specs.symbolic import Given
from specs.verdicts import Refuted, Undecided
from specs.vocabulary.arithmetic import Undefined, Unsettled
from specs.vocabulary.structure import constants, is_evidently_whole, walk
from specs.vocabulary.text import text

POINTS = 30
_BEYOND_Z3 = ("limit", "sum", "infinity", "binomial")


def compute(given: Given, equation: Truth) -> int:
    """Raises Refuted or Undecided unless SymPy and the numbers agree with the equation. Returns the points checked."""
    left, right = sorted(equation.args, key=lambda side: abs(infinite_sign(side)))
    stated = Given(*given.premises).then(equation)
    points = [point for point in trial_points(stated, POINTS, _constants(equation)) if meets(stated, point)]
    for point, name, root in _roots(equation, points[:2]):
        near = {**point, name: Fraction(str(root if root.is_Rational else root.evalf(40)))}
        if meets(stated, near) and root.is_Rational:
            points.append(near)
        elif meets(stated, near):
            if _is_open(equation) and not root.is_algebraic:  # SymPy may not see that the coefficient is 0 there
                raise Undecided(f"a part of {text(equation)} vanishes at {name} = {root}, where it cannot be checked")
            _require_the_same(equation, {**point, name: root})
    checked = [point for point in points if _check(equation, left, right, point)]
    if not checked:
        raise Undecided(f"no point was found at which to check {text(equation)}")
    _require_values(given, equation)
    _require_fixed_growth(equation)
    try:
        _require_the_same(equation, {})
    except Undecided:
        _refute(left, right, checked[0])
        raise
    return len(checked)


def _require_values(given: Given, term: Phrase) -> None:
    """SymPy cancels x/x, so Z3 must show that each part has a value, except what varies inside a limit."""
    is_bound = any("#" in name for name in term.free)
    if isinstance(term, Number) and not is_bound and all(each.op not in _BEYOND_Z3 for each in walk(term)):
        if term.free and any(each.op in ("over", "log", "power") for each in walk(term)):
            prove(Given(*given.premises).then(term - term == 0))
    elif term.op == "sum" and not is_bound:
        variable, summand, low, high = term.args
        index = Integer("variable", variable.args[0].replace("#", "′"))
        ends = [index >= low] if infinite_sign(high) else [index >= low, index <= high]
        if not all(is_evidently_whole(end) or infinite_sign(end) for end in (low, high)):
            raise Undecided(f"the ends of {text(term)} may not be whole: write floor(…)")
        if len(ends) == 2:
            prove(Given(*given.premises).then(low <= high + 1))
        _require_values(Given(*given.premises, *ends), summand.subs(variable, index))
    elif term.op != "if_else":  # whose condition guards its branches
        for part in term.args:
            if isinstance(part, Phrase):
                _require_values(given, part)


def _require_fixed_growth(equation: Truth) -> None:
    """SymPy takes x^a + x to grow like x whatever a is, and no list of points would find each a where it does not."""
    for limit in (term for term in walk(equation) if term.op == "limit"):
        moving = limit.args[0].args[0]
        for term in walk(limit.args[1]):
            if term.op in ("power", "exp") and moving in term.free:
                deciding = term if moving in term.args[-1].free else term.args[-1]
                if parameters := sorted(set(deciding.free) - {moving}):
                    reason = f"SymPy's limits are not trusted where {parameters[0]} sets the growth of {text(term)}"
                    raise Undecided(f"{reason}: give it particular values, or take logarithms first")


def _constants(equation: Truth) -> list[Fraction]:
    """Two powers, such as x^a and x³, change places where a parameter passes a constant."""
    return [sign * Fraction(constant) for constant in sorted(set(constants(equation))) for sign in (1, -1)]


def _roots(equation: Truth, points: list[Assignment]) -> Iterator[tuple[Assignment, str, Any]]:
    """Where one parameter makes a coefficient such as 3a − 7 vanish, while the others are as at a point."""
    parts = {
        text(term): term
        for term in walk(equation)
        if term.op in ("plus", "minus", "log") and set(term.free) <= set(equation.free) and not _is_open(term)
    }
    unknown = sympy.Dummy(real=True)
    for part in parts.values():
        for name, point in product(part.free, points if len(part.free) > 1 else points[:1]):
            with suppress(Undecided, NotImplementedError):
                top = to_sympy(part, {**point, name: unknown}).as_numer_denom()[0]
                polynomial = top.as_poly(unknown)
                if polynomial is not None and polynomial.domain in (sympy.ZZ, sympy.QQ):
                    roots = polynomial.real_roots() if polynomial else []
                else:
                    roots = sympy.solve(top, unknown) if len(part.free) == 1 else []
                yield from ((point, name, root) for root in roots if root.is_real)


def _is_open(term: Phrase) -> bool:
    return any(each.op in ("limit", "infinity") for each in walk(term))


def _check(equation: Truth, left: Number, right: Number, point: Assignment) -> bool:
    """False if there are too many terms to add up."""
    try:
        if not _agree(left, right, point):
            _refute(left, right, point)
            if _converges_slowly(left - right, point):
                _require_the_same(equation, point)
                return False
            raise Undecided(f"the numbers do not bear out {text(equation)}{_where(point)}")
    except (OutOfReach, Unsettled):
        return False
    except Undefined as undefined:
        raise Undecided(f"{text(equation)} has no value{_where(point)}: {undefined}") from None
    return True


def _converges_slowly(gap: Number, point: Assignment) -> bool:
    """Whether it is a series, and each stage comes closer to 0."""
    if any(term.op == "limit" for term in walk(gap)) or infinite_sign(gap.args[1]):
        return False
    first, second, third = map(abs, approach(gap, point))
    return bool(first > second > third)


def _where(values: Mapping[str, Any]) -> str:
    return " at " + ", ".join(f"{name} = {value}" for name, value in values.items()) if values else ""


def _require_the_same(equation: Truth, values: Mapping[str, Any]) -> None:
    left, right = (to_sympy(side, values) for side in equation.args)
    has_value = not any(side.has(sympy.nan, sympy.zoo, sympy.AccumBounds) for side in (left, right))
    if not (has_value and (left == right or sympy.expand(left - right) == 0 or sympy.simplify(left - right) == 0)):
        raise Undecided(f"SymPy does not show {text(equation)}{_where(values)}: it gives {left} and {right}")


def _agree(left: Number, right: Number, point: Assignment) -> bool:
    if end := infinite_sign(right):
        return tends_to(approach(left, point), end * math.inf)
    return tends_to(approach(left - right, point), 0)


def _refute(left: Number, right: Number, point: Assignment) -> None:
    """Raises Refuted if the sides differ at the point: by intervals, or by SymPy where the numbers bear it out."""
    gap = left if infinite_sign(right) else left - right
    stages = approach(gap, point)
    if not _is_open(left - right):
        if not stages[-1].contains(0):
            sides = [shown(approach(side, point)[-1]) for side in (left, right)]
            raise Refuted(f"it would need {sides[0]} = {sides[1]}", as_case(point))
        return
    answer = to_sympy(gap, point)
    is_known = answer.is_number and answer.is_extended_real and tends_to(stages, float(answer))
    if is_known and float(answer) != (infinite_sign(right) and infinite_sign(right) * math.inf):
        raise Refuted(f"it would need {to_sympy(left, point)} = {to_sympy(right, point)}", as_case(point))
