"""What every engine is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Literal

from specs.checks import Check, Profile

Strength = Literal["sampled", "bounded", "proved"]
Statement = Callable[..., Any]


@dataclass(frozen=True)
class Settings:
    profile: Profile = "quick"
    seed: int = 0
    # A negative control needs any counterexample, not the smallest, and must not miss one by bad luck.
    is_control: bool = False


@dataclass(frozen=True)
class Evidence:
    """A pass, with exactly what it covered."""

    strength: Strength
    scope: str


@singledispatch
def run(check: Check, statement: Statement, settings: Settings) -> Evidence:
    """Check `statement`, which is the check's own with any replacements applied.

    An engine registers itself here for its kind of check. It raises Refuted or Undecided unless it passes.
    """
    raise TypeError(f"no engine runs a {type(check).__name__}")
