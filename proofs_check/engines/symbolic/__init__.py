"""The symbolic engine: inequalities by the kernel, numbers by interval arithmetic, limits and sums by SymPy.

Only an evaluated point refutes. A statement passes only if some point meets its premises.
"""

from contextlib import suppress
from itertools import islice

from proofs_check.engines.base import EngineSettings, Evidence, Statement, run
from proofs_check.engines.symbolic.computing import compute
from proofs_check.engines.symbolic.points import beside_constants, points_near, trial_points, try_point
from proofs_check.engines.symbolic.regions import bisect
from proofs_check.engines.symbolic.scope import scope
from proofs_check.induction.formulas.reals import NotShown, prove
from proofs_check.induction.obligations import confirmed, obligations
from proofs_check.induction.script import concluded
from specs.kernel.rules import Theorem
from specs.kernel.statements.goals import confirm, goal
from specs.kernel.statements.phrases import Number, Truth
from specs.symbolic import Given, Identity, Inequality, Numeric, Rational, implications
from specs.verdicts import Undecided
from specs.vocabulary.structure import variables_of, walk
from specs.vocabulary.text import text

FIRST_POINTS = 6
ALL_POINTS = 400
BY_Z3, BY_INTERVALS = "Z3 over the reals", "interval arithmetic"


@run.register
def _identity(check: Identity, statement: Statement, settings: EngineSettings) -> Evidence:
    stated, points = statement(), 0
    givens, found = implications(stated), []
    for given in givens:
        if not all(each.op == "equal" and isinstance(each.args[0], Number) for each in given.conclusions):
            raise Undecided("an Identity concludes only equations")
        require_a_point(given)
        found.append([_of_equation(given, equation) for equation in given.conclusions])
        points += sum(
            compute(given, each) for each, shown in zip(given.conclusions, found[-1], strict=True) if not shown
        )
    if theorems := _joined(givens, found):
        return proved(givens, confirm(stated, theorems), settings)
    return Evidence("computed", scope(f"SymPy, and numerically at {points} points", givens))


def _joined(givens: list[Given], found: list[list[Theorem | None]]) -> list[Theorem]:
    """One theorem for each implication, from one for each of its equations. None at all if any of those is missing."""
    if not all(map(all, found)):
        return []
    shown = zip(givens, (list(filter(None, each)) for each in found), strict=True)
    return [concluded(goal(given), *each) if len(each) > 1 else each[0] for given, each in shown]


def _of_equation(given: Given, equation: Truth) -> Theorem | None:
    if not any(term.op in ("limit", "sum") for term in walk(equation)):
        with suppress(Undecided):
            return decide(Given(*given.premises).then(equation, tangents=given.tangents))
    return None


@run.register
def _inequality(check: Inequality, statement: Statement, settings: EngineSettings) -> Evidence:
    givens = implications(stated := statement())
    for given in givens:
        require_a_point(given)
        search(given, ALL_POINTS if settings.is_control else FIRST_POINTS)
    return proved(givens, confirm(stated, [decide(given) for given in givens]), settings)


@run.register
def _numeric(check: Numeric, statement: Statement, settings: EngineSettings) -> Evidence:
    stated, givens, theorems = statement(), [], []
    for given in implications(stated):
        names = {variable.args[0] for variable in variables_of(given)}
        ranged = [(x, Rational(low), Rational(high)) for x, (low, high) in check.over.items() if x.args[0] in names]
        limits = [limit for x, low, high in ranged for limit in (x >= low, x <= high)]
        givens.append(Given(*limits, *given.premises).then(*given.conclusions))
        search(givens[-1], FIRST_POINTS if variables_of(givens[-1]) else 0)  # the ends, which no bisection reaches
        theorems.append(bisect(givens[-1], try_point))
        require_a_point(givens[-1])
    if check.over:
        return Evidence("bounded", scope(BY_INTERVALS, givens))
    return proved_by_intervals(givens, confirm(stated, theorems), settings)


def proved_by_intervals(givens: list[Given], theorems: list[Theorem], settings: EngineSettings) -> Evidence:
    """A solver's only part is to show that the premises keep each variable within its range."""
    confirmed(obligations(*theorems), settings.profile, may_give_up=True)
    return Evidence("proved", scope(BY_INTERVALS, givens))


def proved(givens: list[Given], theorems: list[Theorem], settings: EngineSettings) -> Evidence:
    """Nobody wrote these proofs, so nobody could mend a step that is too hard for the second solver."""
    solvers = confirmed(obligations(*theorems), settings.profile, may_give_up=True)
    return Evidence("proved", f"{scope(BY_Z3, givens)}; {solvers}")


def theorems_of(check: Inequality | Identity) -> list[Theorem]:
    """None if some of it is only computed."""
    givens = implications(check.statement())
    if isinstance(check, Inequality):
        return [decide(given) for given in givens]
    return _joined(givens, [[_of_equation(given, each) for each in given.conclusions] for given in givens])


def decide(given: Given) -> Theorem:
    """Have the kernel prove it, or else look for a counterexample."""
    try:
        return prove(given)
    except NotShown as failure:
        for point in points_near(given, failure.suspect):
            try_point(given, point)
        search(given, ALL_POINTS)
        raise Undecided(f"{failure}, and no point that was tried refutes it") from failure.__cause__


def search(given: Given, count: int) -> None:
    special = beside_constants(given) if count > FIRST_POINTS else ()
    for point in islice(trial_points(given, ALL_POINTS, special), count):
        try_point(given, point)


def require_a_point(given: Given) -> None:
    """An implication among the conclusions has premises too."""
    for each in given.conclusions:
        if each.op == "implies":
            require_a_point(Given(*given.premises, each.args[0]).then(each.args[1]))
    premises = Given(*given.premises)
    if any(try_point(premises, point) for point in trial_points(premises, ALL_POINTS)):
        return
    try:  # The premises are narrow, so ask Z3 for a point.
        prove(premises.then(Truth("constant", False)))
    except NotShown as met:
        if any(try_point(premises, point) for point in points_near(premises, met.suspect)):
            return
    raise Undecided(f"no point was found that meets the premises: {', '.join(map(text, given.premises))}")
