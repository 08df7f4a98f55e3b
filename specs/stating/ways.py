"""The ways to check a statement, as a claim's decorators take them.

A way is called with the statement and its control, and gives the checks. So the classes `Inequality`, `Identity` and
`Numeric` are ways as they stand. A `control` that is given here replaces the statement's, for this way alone.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hypothesis.strategies import SearchStrategy

from specs.checks import Audit, ByProfile, Check, Control, Exhaustive, Rate, Sampled
from specs.stating.instance import spread
from specs.stating.scopes import Cases, Enumeration, scope_of, scope_of_cases, sentence_of
from specs.strategies import with_more
from specs.verdicts import Case
from specs.vocabulary.statements import BoundedFormula, both_readings

Way = Callable[..., Check | Sequence[Check]]
Sizes = tuple[int, int, int]  # under the profiles quick, default and deep


def readings(up_to: Sizes = (4, 4, 5)) -> Way:
    """A statement in the vocabulary: Hypothesis on generated values, and Z3 on all with n up to a limit."""
    return lambda statement, control, **_: both_readings(statement, control=control, up_to=up_to)


def bounded(up_to: Sizes) -> Way:
    """The same by Z3 alone, for a premise that generated values would seldom meet."""
    return _way(BoundedFormula, None, up_to=ByProfile(*up_to))


def sampled(
    cases: SearchStrategy[Any] | None = None,
    /,
    *,
    examples: Sizes = (30, 150, 1500),
    control: Control | None = None,
    **arguments: SearchStrategy[Any],
) -> Way:
    """Hypothesis, on whole cases, on a generator for each argument, or on both."""
    given: SearchStrategy[Case] | Mapping[str, Any] = arguments if cases is None else with_more(cases, **arguments)
    return _way(Sampled, control, given=given, scope=scope_of(given), examples=ByProfile(*examples))


def exhaustive(cases: Cases, size: Sizes = (1, 1, 1), *, control: Control | None = None) -> Way:
    scope = cases.scope if isinstance(cases, Enumeration) else sentence_of(cases)
    return _way(Exhaustive, control, cases=cases, scope=scope, size=ByProfile(*size))


def rate(*cases: Case, trials: Sizes, trials_of_theirs: int = 0, control: Control | None = None) -> Way:
    """A binomial test at each case, of a statement that returns whether one run succeeded."""
    counts = {"trials": ByProfile(*trials), "trials_of_theirs": trials_of_theirs}
    return _way(Rate, control, cases=cases, scope=scope_of_cases(cases), **counts)


def audit(*cases: Case, runs: Sizes = (16, 40, 200), control: Control | None = None) -> Way:
    """The blind spots of runs at each case, which show a failure rate far too small to count."""
    return _way(Audit, control, cases=cases, scope=scope_of_cases(cases), runs=ByProfile(*runs))


def for_others(way: Way) -> Way:
    """For other implementations of a procedure that is proved. Ours is spared the time in the quick profile."""
    return lambda statement, **settings: way(statement, **settings, for_others=True)


def _way(kind: Callable[..., Check], own: Control | None, **settings: Any) -> Way:
    return lambda statement, control, **more: kind(spread(statement), control=own or control, **settings, **more)
