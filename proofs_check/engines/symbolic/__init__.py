"""The symbolic engine: identities by SymPy, inequalities by Z3 over the reals, numbers by interval arithmetic.

Only an evaluated point or an infinite limit refutes. A statement passes only if some point meets its premises.
"""

from collections import deque
from collections.abc import Mapping
from itertools import islice

import sympy
from sympy import Rational, Symbol
from sympy.logic.boolalg import Boolean

from proofs_check.engines.base import Evidence, Settings, Statement, run
from proofs_check.engines.symbolic.intervals import Enclosure, between
from proofs_check.engines.symbolic.points import symbols_of, trial_points, try_point
from proofs_check.engines.symbolic.reals import Reals
from proofs_check.engines.symbolic.scope import scope
from specs.symbolic import Given, Identity, Inequality, Numeric
from specs.verdicts import Refuted, Undecided

Ranges = Mapping[Symbol, tuple[Rational, Rational]]

FIRST_POINTS = 6
ALL_POINTS = 400
MOST_BOXES = 5000


@run.register
def _identity(check: Identity, statement: Statement, settings: Settings) -> Evidence:
    givens = _read(statement)
    for given in givens:
        if not all(c is sympy.true or c is sympy.false or c.is_Equality for c in given.conclusions):
            raise TypeError("an Identity concludes only equations")
        _try_first_points(given.bare)
        for equation in given.conclusions:
            left, right = _sides(equation)
            if left == right or (gap := sympy.expand(left - right)) == 0:
                continue
            if gap.is_infinite:
                raise Refuted(f"it would need {left} == {right}")
            evaluated = given.bare.then(sympy.Eq(left, right, evaluate=False))
            if settings.is_control:
                _search(evaluated)
            if sympy.simplify(gap) != 0:
                _search(evaluated)
                raise Undecided(f"SymPy does not show {equation}: the sides differ by {gap}")
    return Evidence("proved", scope("SymPy", givens))


@run.register
def _inequality(check: Inequality, statement: Statement, settings: Settings) -> Evidence:
    givens = _read(statement)
    for given in givens:
        _try_first_points(given)
    for given in givens:
        if settings.is_control:
            _search(given)
        reals = Reals(given.premises)
        for u, v in given.tangents:
            reals.recall_tangent(sympy.sympify(u), sympy.sympify(v))
        for conclusion in given.conclusions:
            if not reals.prove(conclusion):
                try_point(given, reals.suspect)
                _search(given)
                raise Undecided(f"Z3 does not prove {conclusion}, and no point that was tried refutes it")
    return Evidence("proved", scope("Z3 over the reals", givens))


@run.register
def _numeric(check: Numeric, statement: Statement, settings: Settings) -> Evidence:
    givens = []
    for given in _read(statement):
        if sympy.true in given.conclusions:
            raise TypeError("SymPy has decided a conclusion before any interval saw it; write it with `below`")
        limits = [
            limit
            for symbol, (low, high) in check.over.items()
            if symbol in symbols_of(given)
            for limit in (symbol >= Rational(low), symbol <= Rational(high))
        ]
        givens.append(Given(*limits, *given.premises).then(*given.conclusions))
        _bisect(givens[-1])
    return Evidence("bounded" if check.over else "proved", scope("interval arithmetic", givens))


def _read(statement: Statement) -> list[Given]:
    stated = statement()
    items = stated if isinstance(stated, list | tuple) else [stated]
    givens = [item if isinstance(item, Given) else Given().then(item) for item in items]
    if not (givens and all(given.conclusions for given in givens)):
        raise Undecided("the statement concludes nothing")
    for given in givens:
        for relation in (*given.premises, *given.conclusions):
            if not isinstance(relation, Boolean) or isinstance(relation, Symbol):
                raise TypeError(f"{relation!r} is not a SymPy relation; write equations with Eq, not ==")
            if relation.has(sympy.Float):
                raise TypeError(f'{relation} holds a float; write numbers exactly, as Rational("0.1")')
    return givens


def _sides(equation: Boolean) -> tuple[sympy.Expr, sympy.Expr]:
    if not equation.is_Equality:
        return sympy.S.One, sympy.Integer(bool(equation))
    left, right = (side.doit() for side in equation.args)
    if any(side.has(sympy.nan, sympy.zoo, sympy.AccumBounds) for side in (left, right)):
        raise Undecided(f"a side of {equation} has no value")
    return left, right


def _try_first_points(given: Given) -> None:
    met = filter(None, (try_point(given, point) for point in trial_points(given, ALL_POINTS)))
    if list(islice(met, FIRST_POINTS)):
        return
    # Narrow premises: ask Z3 for a point.
    reals = Reals(given.premises)
    if reals.prove(sympy.false) or not try_point(given.bare, reals.suspect):
        raise Undecided(f"no point was found that meets the premises {list(given.premises)}")


def _search(given: Given) -> None:
    for point in trial_points(given, ALL_POINTS):
        try_point(given, point)


def _bisect(given: Given) -> None:
    whole = {symbol: _range(symbol, given) for symbol in symbols_of(given)}
    boxes: deque[Ranges] = deque([whole])
    premises_met = False
    for _ in range(MOST_BOXES):
        box = boxes.popleft()
        enclosure = Enclosure({symbol: between(*box[symbol]) for symbol in box})
        is_settled = any(enclosure.truth(premise) is False for premise in given.premises) or all(
            enclosure.truth(conclusion) for conclusion in given.conclusions
        )
        middle = {symbol: _middle(symbol, *box[symbol]) for symbol in box}
        premises_met |= try_point(given.bare if is_settled else given, middle)
        if not is_settled:
            boxes += _halves(box, whole, given)
        if not boxes:
            if not premises_met:
                _try_first_points(given.bare)
            return
    raise Undecided(f"{MOST_BOXES} boxes do not settle {list(given.conclusions)}")


def _range(symbol: Symbol, given: Given) -> tuple[Rational, Rational]:
    bounds = [premise for premise in given.premises if isinstance(premise, sympy.Rel)]
    bounds = [bound for bound in bounds if bound.rel_op not in ("==", "!=")]
    lows = [bound.lts for bound in bounds if bound.gts == symbol and bound.lts.is_Rational]
    highs = [bound.gts for bound in bounds if bound.lts == symbol and bound.gts.is_Rational]
    if symbol.is_nonnegative:
        lows.append(sympy.Integer(1 if symbol.is_integer and symbol.is_positive else 0))
    if not (lows and highs):
        raise Undecided(f"{symbol} has no finite range")
    low, high = max(lows), min(highs)
    if symbol.is_integer:
        low, high = sympy.ceiling(low), sympy.floor(high)
    if low > high:
        raise Undecided(f"the range of {symbol} is empty")
    return low, high


def _middle(symbol: Symbol, low: Rational, high: Rational) -> Rational:
    return (low + high) // 2 if symbol.is_integer else (low + high) / 2


def _halves(box: Ranges, whole: Ranges, given: Given) -> list[Ranges]:
    """Split the side that has been split least."""
    shares = {x: (high - low) / (whole[x][1] - whole[x][0]) for x, (low, high) in box.items() if low < high}
    if not shares:
        where = "".join(f" at {symbol} = {low}" for symbol, (low, _) in box.items())
        raise Undecided(f"intervals are too wide to settle {list(given.conclusions)}{where}")
    symbol = max(shares, key=shares.__getitem__)
    low, high = box[symbol]
    middle = _middle(symbol, low, high)
    above = middle + 1 if symbol.is_integer else middle
    return [{**box, symbol: (low, middle)}, {**box, symbol: (above, high)}]
