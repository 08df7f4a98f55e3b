"""From a function written in the vocabulary to its checks.

The function's annotations say what it quantifies over. Its keyword-only arguments are for controls.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from specs.checks import ByProfile, CaseCheck, Check, Control
from specs.kernel.statements.goals import truth_of
from specs.kernel.statements.phrases import (
    Degree,
    Hash,
    Integer,
    NonNegative,
    Phrase,
    Point,
    Poly,
    Positive,
    Probability,
    Real,
    Sparsity,
    Truth,
    Variable,
)
from specs.verdicts import Case, Refuted
from specs.vocabulary.arithmetic import Undefined
from specs.vocabulary.concrete import TIES, ConcreteReading
from specs.vocabulary.domains import PROBABILITIES, admits
from specs.vocabulary.reading import defined_at
from specs.vocabulary.structure import is_evidently_whole, walk

LISTED_SORTS = (Poly, Point, Hash, Variable, Degree, Sparsity, Probability)
SORTS = (*LISTED_SORTS, Integer, Real, NonNegative, Positive)


class Formula(NamedTuple):
    """For every n and all values of `variables`, the premise gives the conclusion."""

    variables: dict[str, type[Phrase]]
    premise: Truth
    conclusion: Truth

    @property
    def terms(self) -> list[Phrase]:
        return [*walk(self.premise), *walk(self.conclusion)]

    @property
    def is_rational(self) -> bool:
        """Whether Z3 can list its variables' values, and every number in it is then a fraction."""
        return all(sort in LISTED_SORTS for sort in self.variables.values()) and not any(
            term.op in ("log", "exp") or (term.op == "power" and not is_evidently_whole(term.args[1]))
            for term in self.terms
        )


def formula(statement: Callable[..., Truth]) -> Formula:
    parameters = inspect.signature(statement, eval_str=True).parameters.values()
    variables = {each.name: each.annotation for each in parameters if each.kind is not each.KEYWORD_ONLY}
    for name, sort in variables.items():
        if sort not in SORTS and name != "n":  # which is refused below
            raise TypeError(f"annotate {name} as one of {', '.join(known.__name__ for known in SORTS)}")
    body = truth_of(statement)
    if not isinstance(body, Truth):
        raise TypeError(f"a statement must return a truth about its arguments, not {type(body).__name__}")
    premise, conclusion = body.args if body.op == "implies" else (Truth("constant", True), body)
    while conclusion.op == "implies":  # an inner premise, too, must be met somewhere
        premise, conclusion = premise & conclusion.args[0], conclusion.args[1]
    return Formula(variables, premise, conclusion)


def _fails_surely(failure: Truth, case: Case) -> bool:
    reading = ConcreteReading(case["n"], rounds=False)
    try:
        return reading.read(failure, case) and not reading.met_a_tie
    except Undefined:
        return False


class FormulaCheck(CaseCheck):
    def concludes(self, statement: Callable[..., Any], case: Case) -> bool:
        _, premise, conclusion = formula(statement)
        reading = ConcreteReading(case["n"])
        with defined_at(case):
            if not reading.read(premise, case):
                return False
            if not reading.read(conclusion, case):
                proviso = f" ({TIES})" if reading.met_a_tie and not _fails_surely(premise & ~conclusion, case) else ""
                raise Refuted(f"the premise holds and the conclusion does not{proviso}", case)
        return True

    def validate(self, case: Case) -> None:
        sorts: dict[str, type[Phrase]] = {"n": Sparsity, **formula(self.statement).variables}  # n, too, counts from 1
        if case.keys() != sorts.keys():
            raise ValueError(f"the case must give {', '.join(sorts)}, and nothing else")
        for name, sort in sorts.items():
            if not admits(sort, case[name], case["n"]):
                raise ValueError(f"the statement is not about {name} = {case[name]} at n = {case['n']}")


@dataclass(frozen=True, kw_only=True)
class SampledFormula(FormulaCheck):
    """The concrete reading, on generated values."""

    engine = "hypothesis"

    examples: ByProfile[int] = ByProfile(20, 150, 2000)  # noqa: RUF009
    dense: bool = False  # whether to draw polynomials with any number of monomials too


@dataclass(frozen=True, kw_only=True)
class BoundedFormula(FormulaCheck):
    """The Z3 reading, on every polynomial and point for each n from 1 to `up_to`."""

    engine = "smt"

    up_to: ByProfile[int]
    probabilities: Sequence[Fraction] = PROBABILITIES


def both_readings(
    statement: Callable[..., Truth], *, control: Control, up_to: tuple[int, int, int] = (4, 4, 5)
) -> list[Check]:
    return [
        SampledFormula(statement, control=control),
        BoundedFormula(statement, control=control, up_to=ByProfile(*up_to)),
    ]
