"""A reviewer's own statement, as a claim."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from specs.checks import Control
from specs.claim import Claim, Part
from specs.vocabulary import Truth, both_readings, implies
from specs.vocabulary.statements import formula


class Negation(Control):
    """The control that fits any statement: under the same premise, the opposite conclusion."""

    def applied_to(self, statement: Callable[..., Any]) -> Callable[..., Any]:
        _, premise, conclusion = formula(statement)
        return wraps(statement)(lambda **_: implies(premise, ~conclusion))


def conjecture(title: str, *, up_to: int = 4) -> Callable[[Callable[..., Truth]], Claim]:
    """Turn a statement in `specs.vocabulary` into a claim, which Z3 checks for each n up to `up_to`."""
    if not isinstance(title, str):
        raise TypeError('give the conjecture a title: @conjecture("…")')

    def as_claim(statement: Callable[..., Truth]) -> Claim:
        formula(statement)  # a statement that is not well formed fails here, beside its own source
        checks = both_readings(statement, control=Negation("the opposite conclusion"), up_to=(up_to,) * 3)
        return Claim(
            id=statement.__name__.replace("_", "-"),
            title=title,
            place="",
            says=statement.__doc__ or title,
            latex=[],
            parts=[Part("statement", title, checks)],
        )

    return as_claim
