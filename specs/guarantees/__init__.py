"""Guarantees as checks: a proof from the source, and runs. `specs.kernel.programs` says what a guarantee means."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.paper.monomials import union
from learner.points import Bits
from learner.randomness import Chance
from specs.checks import CaseCheck, Check, Control, Procedure
from specs.kernel.programs.guarantees import CONTRACTS, Contract, Guarantee, Remembered, contract, interface
from specs.stating.instance import Instance
from specs.stating.ways import Way
from specs.verdicts import Case, Success, premise, require

__all__ = [
    "CONTRACTS",
    "NEGLIGIBLE",
    "ROUNDING",
    "Contract",
    "Guarantee",
    "Program",
    "Remembered",
    "contract",
    "guarantee",
    "in_range",
    "interface",
    "is_part",
    "observe",
    "within",
]

# One wrong result refutes a procedure that claims to fail no more often than this.
NEGLIGIBLE = 1e-10
# By this factor a count may exceed the printed one, since it is worked out with rounding that only adds.
ROUNDING = 1 + Fraction(1, 10**12)
_NOTHING_IS_RIGHT = Control("no result is right", likely=False, except_with=0)
FIELDS = tuple(each.name for each in fields(Guarantee))


class Observed(NamedTuple):
    stated: Guarantee
    result: object
    queries: int


@cache
def _signature(function: Procedure) -> inspect.Signature:
    return inspect.signature(function, eval_str=True)


def observe(promised: Contract, case: Case, source: Source, procedure: Procedure | None = None) -> Observed:
    """Call the procedure, or another in its place, on boxes for the polynomials of the case."""
    signature = _signature(promised.procedure)
    known = {name: each.default for name, each in signature.parameters.items() if each.default is not each.empty}
    known |= case
    if isinstance(f := case.get("f"), Polynomial):  # what a case leaves out is promised tightly
        known = vars(Instance.of(f)) | known
    passed: dict[str, Any] = {}
    for name, parameter in signature.parameters.items():
        kinds = (parameter.annotation, *get_args(parameter.annotation))
        if Source in kinds:
            passed[name] = source
        elif Box in kinds and isinstance(known[name], Polynomial):
            passed[name] = Oracle.of(known[name], known["n"])
        elif Bits in kinds:
            passed[name] = known[name] = np.array(known[name], np.uint8)
        elif name in case or parameter.default is parameter.empty:
            passed[name] = known[name]
    call = signature.bind(**passed)
    known["result"] = (procedure or promised.procedure)(*call.args, **call.kwargs)
    named = {name: known[name] for name in _signature(promised.statement).parameters}
    stated = promised.statement(**named)
    if procedure and named.get("degree") == 0:  # the figures divide by d, so another's code may read 0 as 1
        stated = replace(stated, queries=promised.statement(**named | {"degree": 1}).queries)
    queries = max((box.queries for box in passed.values() if isinstance(box, Oracle)), default=0)
    return Observed(stated, known["result"], queries)


def on_one_run(promised: Contract, using: Case, built: Callable[[Case, int], Case] | None = None) -> Procedure:
    """A statement in the sense of specs.checks, which also says whether the run succeeded.

    Its keywords replace the procedure, or a field of the guarantee.
    """
    name = promised.procedure.__name__

    def statement(seed: int = 0, **case: Any) -> Success:
        procedure, changes = case.pop(name, None), {key: case.pop(key) for key in FIELDS if key in case}
        case = {**using, **case}
        stated, result, queries = observe(promised, built(case, seed) if built else case, Source(seed), procedure)
        stated = replace(stated, **changes)
        premise(stated.given)
        require(stated.always, f"it returned {result}, which no run may")
        cheap = stated.queries is None or queries <= stated.queries
        require(cheap, f"it made {queries} queries, and the bound is {stated.queries}")
        if stated.requires and stated.except_with <= NEGLIGIBLE:
            require(stated.likely, f"it returned {result}, which has a chance of {float(stated.except_with):g}")
        return Success(stated.requires and stated.likely)

    Parameter = inspect.Parameter
    data = {*inspect.signature(promised.statement).parameters, *(each.name for each in fields(Instance))} - {
        "result",
        *using,
    }
    shown = [Parameter(each, Parameter.POSITIONAL_OR_KEYWORD, default=None) for each in sorted(data)]
    shown += [Parameter(each, Parameter.KEYWORD_ONLY, default=None) for each in FIELDS if each not in data]
    shown.append(Parameter(name, Parameter.KEYWORD_ONLY, default=promised.procedure))
    if built:  # which reads keys of its own
        shown.append(Parameter("more", Parameter.VAR_KEYWORD))
    vars(statement).update(__wrapped__=promised.statement, __signature__=inspect.Signature(shown))
    statement.__name__, statement.__doc__ = promised.statement.__name__, promised.statement.__doc__
    return statement


@dataclass(frozen=True, kw_only=True)
class Program(CaseCheck):
    """A guarantee, proved from the source of its procedure. Where that fails, `runs` look for a counterexample."""

    engine = "program"

    contract: Contract
    runs: Sequence[Check]


def guarantee(
    procedure: Procedure,
    *ways: Way,
    using: Case | None = None,
    built: Callable[[Case, int], Case] | None = None,
    too_strong: Control = _NOTHING_IS_RIGHT,
) -> Way:
    """A proof from the procedure's source, and runs of it in these ways.

    `using` gives the arguments that a case cannot hold, such as an inner learner, and `built` makes others from a case
    and its seed. `too_strong` is the proof's control.
    """

    def checks(statement: Callable[..., Guarantee], control: Control, **more: Any) -> list[Check]:
        contract(procedure)(statement)
        stated = CONTRACTS[procedure]
        one_run = on_one_run(stated, using or {}, built)
        made = [way(one_run, control=control, **more) for way in ways]
        runs = [check for each in made for check in ([each] if isinstance(each, Check) else each)]
        proof = Program(one_run, contract=stated, runs=runs, control=too_strong, reference_only=True)
        return [*runs, proof]

    return checks


def within(f: Polynomial, degree: int, sparsity: int) -> bool:
    """Membership of the paper's class P(n, d, s), read as at most s monomials."""
    return f.degree <= degree and f.sparsity <= sparsity


def is_part(f: Polynomial, whole: Polynomial) -> bool:
    """Each monomial of f is one of `whole`."""
    return union(f, whole) == whole


def in_range(n: int, degree: int, sparsity: int, delta: Chance) -> bool:
    return n >= 1 and degree >= 0 and sparsity >= 1 and 0 < delta < 1
