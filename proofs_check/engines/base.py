"""What every engine is given, and what it gives back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Literal

from specs.checks import CaseCheck, Check, Profile
from specs.verdicts import Case, Refuted, Undecided

# Weakest first. "computed" is for all values, but rests on SymPy's own limit, sum or simplification.
Strength = Literal["sampled", "bounded", "computed", "proved"]
Statement = Callable[..., Any]


@dataclass(frozen=True)
class EngineSettings:
    profile: Profile = "quick"
    seed: int = 0
    is_control: bool = False  # a negative control must not be missed by bad luck
    is_theirs: bool = False  # whether a user's procedure runs in place of ours
    wants_smallest: bool = True  # or else any counterexample will do


@dataclass(frozen=True)
class Evidence:
    """A pass, with exactly what it covered."""

    strength: Strength
    scope: str


@singledispatch
def run(check: Check, statement: Statement, settings: EngineSettings) -> Evidence:
    """Check `statement`, which is the check's own with any replacements applied.

    An engine registers itself here for its kind of check. It raises Refuted or Undecided unless it passes.
    """
    raise TypeError(f"no engine runs a {type(check).__name__}")


class Crashed(Exception):
    """The code under check raised at `case`. The exception is this one's cause."""

    def __init__(self, case: Case) -> None:
        super().__init__()
        self.case = case


@contextmanager
def at_case(case: Case) -> Iterator[None]:
    """Attach the case to whatever goes wrong in it."""
    try:
        yield
    except Refuted as refuted:
        refuted.case = case
        raise
    except Undecided:
        raise
    except Exception as error:
        raise Crashed(case) from error


def judge(check: CaseCheck, statement: Statement, case: Case) -> bool:
    with at_case(case):
        return check.concludes(statement, case)
