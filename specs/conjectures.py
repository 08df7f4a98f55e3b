"""A reviewer's own statement, as a claim."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import wraps
from itertools import pairwise
from typing import Any

from specs.checks import ByProfile, Control
from specs.claim import Claim, Part
from specs.vocabulary import Truth, implies
from specs.vocabulary.domains import PROBABILITIES
from specs.vocabulary.statements import BoundedFormula, Formula, SampledFormula, formula
from specs.vocabulary.terms import Term


class Negation(Control):
    """The control that fits any statement: under the same premise, the opposite conclusion."""

    def applied_to(self, statement: Callable[..., Any]) -> Callable[..., Any]:
        _, premise, conclusion = formula(statement)
        return wraps(statement)(lambda **_: implies(premise, ~conclusion))


def _constants(term: Term) -> Iterator[Fraction]:
    for argument in term.args:
        if isinstance(argument, Term):
            yield from _constants(argument)
        elif isinstance(argument, Fraction):
            yield argument


def _probabilities(stated: Formula) -> list[Fraction]:
    """A statement tends to fail just inside a limit that it sets: take each that it names, and values on both sides."""
    named = {c for c in _constants(stated.premise & stated.conclusion) if 0 < c < 1}
    values = sorted({*PROBABILITIES, *named})
    return sorted({*values, *((low + high) / 2 for low, high in pairwise(values))})


def conjecture(title: str, *, up_to: int = 4) -> Callable[[Callable[..., Truth]], Claim]:
    """Turn a statement in `specs.vocabulary` into a claim, which Z3 checks for each n up to `up_to`."""
    if not isinstance(title, str):
        raise TypeError('give the conjecture a title: @conjecture("…")')

    def as_claim(statement: Callable[..., Truth]) -> Claim:
        stated = formula(statement)  # a statement that is not well formed fails here, beside its own source
        control = Negation("the opposite conclusion")
        checks = [
            SampledFormula(statement, control=control, examples=ByProfile(200, 1000, 10_000), dense=True),
            BoundedFormula(
                statement, control=control, up_to=ByProfile(up_to, up_to, up_to), probabilities=_probabilities(stated)
            ),
        ]
        return Claim(
            id=statement.__name__.replace("_", "-"),
            title=title,
            place="",
            says=statement.__doc__ or title,
            latex=[],
            parts=[Part("statement", title, checks)],
        )

    return as_claim
