"""A reviewer's own statement, as a claim."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import wraps
from itertools import pairwise
from typing import Any

from learner import Polynomial
from specs.checks import ByProfile, Check, Control, Procedure, Rate, Sampled
from specs.claim import Claim, Part
from specs.kernel.statements.goals import truth_of
from specs.kernel.statements.phrases import Phrase
from specs.stating.ways import Way
from specs.verdicts import Refuted, Undecided, concludes, require, requirements, truth
from specs.vocabulary import Number, implies
from specs.vocabulary.domains import PROBABILITIES
from specs.vocabulary.statements import SORTS, BoundedFormula, Formula, SampledFormula, formula
from specs.vocabulary.structure import constants

ABOUT_CODE = (
    "A conjecture that runs an algorithm takes real values, and says where they come from: "
    '@conjecture("…", sampled(f=polynomials(8), seed=seeds)). See docs/conjectures.md'
)


# Every conjecture that has been made, so that none is lost when its name is bound again.
STATED: list[Claim] = []


@dataclass(frozen=True, kw_only=True)
class AllSizes(BoundedFormula):
    """A proof for all sizes if one is found. Otherwise Z3 on the small sizes, and a search among large ones."""


def is_about_numbers(stated: Formula) -> bool:
    return all(issubclass(sort, Number) for sort in stated.variables.values()) and not any(
        term.op.startswith("some_") or term.op == "point" for term in stated.terms
    )


class Negation(Control):
    """The control that fits any statement in the vocabulary: under the same premise, the opposite conclusion."""

    def applied_to(self, statement: Procedure) -> Procedure:
        _, premise, conclusion = formula(statement)
        return wraps(statement)(lambda **_: implies(premise, ~conclusion))


class Denial(Control):
    """The same for a statement that runs code. It is refuted wherever that reaches a conclusion."""

    def applied_to(self, statement: Procedure) -> Procedure:
        def denied(**case: Any) -> None:
            if concludes(statement, case):
                raise Refuted("the conclusion holds")

        return denied


class NoSuccess(Control):
    def applied_to(self, statement: Procedure) -> Procedure:
        return lambda **_: False


def conjecture(title: str, *ways: Way, up_to: int = 4) -> Callable[[Procedure], Claim]:
    """Turn a statement into a claim.

    One in `specs.vocabulary` needs no `ways`: it is tried for all sizes, and then by Z3 for each n up to `up_to`.
    One that runs code takes ways from `specs.stating.ways`, and returns whether it holds, or calls `require`.
    """
    if not isinstance(title, str):
        raise TypeError('give the conjecture a title: @conjecture("…")')

    def as_claim(statement: Procedure) -> Claim:
        checks = [_on_runs(statement, way) for way in ways] or _in_the_vocabulary(statement, up_to)
        claim = Claim(
            id=statement.__name__.replace("_", "-"),
            title=title,
            says=statement.__doc__ or title,
            latex=[],
            parts=[Part("statement", title, checks)],
        )
        STATED.append(claim)
        return claim

    return as_claim


def _in_the_vocabulary(statement: Procedure, up_to: int) -> list[Check]:
    try:
        stated = formula(statement)  # a statement that is not well formed fails here, beside its own source
    except Exception as error:
        if _is_about_code(error):
            cause = f"{error}. " if str(error).startswith("annotate") else "its arguments are only symbols. "
            raise TypeError(cause + ABOUT_CODE).with_traceback(error.__traceback__) from None
        raise
    # Calling it again would read its global variables as they are then, and not as they were here.
    said = truth_of(statement)
    statement = wraps(statement)(lambda **_: said)
    control = Negation("the opposite conclusion")
    sampled = SampledFormula(statement, control=control, examples=ByProfile(200, 1000, 10_000), dense=True)
    sizes = ByProfile(up_to, up_to, up_to)
    all_sizes = AllSizes(statement, control=control, up_to=sizes, probabilities=_probabilities(stated))
    return [all_sizes] if is_about_numbers(stated) else [sampled, all_sizes]


def _is_about_code(error: Exception) -> bool:
    modules = [frame.f_globals["__name__"] for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_code = any(name.partition(".")[0] == "learner" or name == "specs.verdicts" for name in modules)
    name = error.name if isinstance(error, AttributeError) and isinstance(error.obj, Phrase) else None
    is_of_a_value = hasattr(Polynomial, name or "")
    return is_code or str(error).startswith("annotate") or is_of_a_value


def _probabilities(stated: Formula) -> list[Fraction]:
    """A statement tends to fail just inside a limit that it sets: take each that it names, and values on both sides."""
    named = {Fraction(c) for c in constants(stated.premise & stated.conclusion) if 0 < c < 1}
    values = sorted({*PROBABILITIES, *named})
    return sorted({*values, *((low + high) / 2 for low, high in pairwise(values))})


def _on_runs(statement: Procedure, way: Way) -> Check:
    for name, parameter in inspect.signature(statement, eval_str=True).parameters.items():
        if parameter.annotation in SORTS:
            raise TypeError(f"{name} gets a real value here, such as a Polynomial or an int, and not a symbol")
    check = way(statement, control=Denial("the opposite conclusion")) if callable(way) else None
    if not isinstance(check, Check):
        raise TypeError(
            "after its title, a conjecture takes only sampled(…), exhaustive(…) or rate(…) of specs.stating.ways"
        )
    if isinstance(check, Rate):
        for case in check.cases:
            if "delta" not in case:
                raise TypeError("each case of a rate needs a delta: the share of runs that may fail")
            _require_to_fit(check.statement, {**case, "seed": 0})
        return replace(check, control=NoSuccess("no run succeeds"))
    if isinstance(check, Sampled) and isinstance(check.given, Mapping):
        _require_to_fit(check.statement, check.given)
    run = check.statement

    @wraps(run)
    def concluding(**case: Any) -> None:
        before = requirements()
        if (verdict := run(**case)) is not None:
            require(truth(verdict, "a conjecture, as its result,"), "it returned False")
        if requirements() == before:
            where = ", ".join(f"{name} = {value}" for name, value in case.items())
            raise Undecided(f"at {where} it returns nothing and `require` is never called: skip a case with `premise`")

    return replace(check, statement=concluding)


def _require_to_fit(statement: Procedure, case: Mapping[str, Any]) -> None:
    try:
        inspect.signature(statement).bind(**case)
    except TypeError as error:
        raise TypeError(f"the cases give {', '.join(case)}, which does not fit the statement: {error}") from None
