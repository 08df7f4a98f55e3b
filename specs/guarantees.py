"""What a procedure promises. One statement is the goal of its proof, and what its runs are held to.

    @guarantee(paper.find_monomial)
    def finds_a_monomial(f: Polynomial, n: int, degree: int, sparsity: int, delta: float, result: Monomial):
        return Guarantee(given=..., requires=f.sparsity > 0, likely=result in f.monomials, except_with=delta)

Parameters are named as the procedure's own, and a box stands as the polynomial that it computes. `n` is its number
of variables, and `result` what is returned. The guarantee holds for every value of a keyword-only parameter, which
the procedure never sees. The body is plain Python, in the subset that docs/proofs.md describes.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, get_args

import numpy as np
from hypothesis.strategies import SearchStrategy

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.points import Bits
from specs.checks import CaseCheck, Control, Procedure, Rate, Sampled
from specs.verdicts import Case, premise, require

# One wrong result refutes a procedure that claims to fail no more often than this.
NEGLIGIBLE = 1e-10


@dataclass(frozen=True, kw_only=True)
class Guarantee:
    given: bool = True  # the range of the parameters, which every caller must keep to
    always: bool = True  # of every run, whatever the box computes
    queries: int | None = 0  # the most that any run asks of a box; None if there is no bound
    requires: bool = True  # the caller's promise about the box
    likely: bool = True  # of a run under that promise,
    except_with: Fraction | float = 0  # but for this chance
    may_raise: bool = False  # whether a run may end in a `raise`, which is not a wrong result
    # What is given of each parameter that is called: partial(interface, …), with its keyword-only parameters set.
    calls: Mapping[str, Callable[..., "Guarantee"]] = field(default_factory=dict)
    # Whether, under its own promise, it keeps that of each callee that remembers.
    keeps_promises: bool = True


@dataclass(frozen=True, kw_only=True)
class Memory:
    """Of an object whose one method remembers. That method's promise holds until some call has broken it."""

    always: bool  # between calls
    intact: bool  # for as long as every call has kept the promise; the method relies on this
    credit: int  # queries that were counted when the object was made, and that later calls may spend


@dataclass(frozen=True, eq=False)
class Contract:
    """A procedure with its guarantee. Its methods make the checks of a claim."""

    procedure: Procedure
    statement: Callable[..., Guarantee]
    remembers: bool = False  # of an interface: whether a method with a memory may stand for it
    memory: Callable[..., Memory] | None = None  # of such a method: a function of `self`

    def __call__(self, *arguments: Any, **keywords: Any) -> Guarantee:
        return self.statement(*arguments, **keywords)

    def proof(
        self, *, given: SearchStrategy[Case], control: Control, using: Mapping[str, Any] | None = None
    ) -> "Program":
        """The control sets a field of the guarantee, or the procedure, and stores a run that refutes the result."""
        statement = self._on_a_case(_every_run, using or {})
        return Program(statement, contract=self, given=given, control=control, reference_only=True)

    def sampled(self, *, using: Mapping[str, Any] | None = None, **options: Any) -> Sampled:
        """What holds of every run. `using` gives the arguments that are not data, such as an inner learner."""
        return Sampled(self._on_a_case(_every_run, using or {}), **options)

    def rate(self, *, cases: Sequence[Case], using: Mapping[str, Any] | None = None, **options: Any) -> Rate:
        return Rate(self._on_a_case(_succeeded, using or {}), cases=cases, **options)

    def run(self, case: Case, source: Source, procedure: Procedure | None = None) -> "Run":
        """Call the procedure, or another in its place, on boxes for the polynomials of the case."""
        parameters = inspect.signature(self.procedure, eval_str=True).parameters
        known = {name: each.default for name, each in parameters.items() if each.default is not each.empty}
        known |= case
        passed: dict[str, Any] = {}
        for name, parameter in parameters.items():
            kinds = (parameter.annotation, *get_args(parameter.annotation))
            if Source in kinds:
                passed[name] = source
            elif Box in kinds and isinstance(known[name], Polynomial):
                passed[name] = Oracle.of(known[name], case["n"])
            elif Bits in kinds:
                passed[name] = known[name] = np.array(known[name], np.uint8)
            elif name in case and not (case[name] is None is parameter.default):
                passed[name] = case[name]
        call = inspect.signature(self.procedure).bind(**passed)
        known["result"] = (procedure or self.procedure)(*call.args, **call.kwargs)
        stated = self(**{name: known[name] for name in inspect.signature(self.statement).parameters})
        queries = max((box.queries for box in passed.values() if isinstance(box, Oracle)), default=0)
        return Run(stated, known["result"], queries)

    def _on_a_case(self, judge: Callable[["Run", Case], Any], fixed: Mapping[str, Any]) -> Callable[..., Any]:
        """A statement in the sense of specs.checks. Its keywords replace the procedure, or a field of the guarantee."""
        name = self.procedure.__name__

        def statement(seed: int = 0, **case: Any) -> Any:
            procedure, changes = case.pop(name, None), {key: case.pop(key) for key in FIELDS if key in case}
            run = self.run({**fixed, **case}, Source(seed), procedure)
            return judge(replace(run, stated=replace(run.stated, **changes)), case)

        Parameter = inspect.Parameter
        data = {*inspect.signature(self.statement).parameters, "delta", "seed"} - {"result", *fixed}
        shown = [Parameter(each, Parameter.POSITIONAL_OR_KEYWORD, default=None) for each in sorted(data)]
        shown.append(Parameter(name, Parameter.KEYWORD_ONLY, default=self.procedure))
        vars(statement).update(__wrapped__=self.statement, __signature__=inspect.Signature(shown))
        statement.__name__, statement.__doc__ = self.statement.__name__, self.statement.__doc__
        return statement


FIELDS = tuple(each.name for each in fields(Guarantee))
# The one contract of each procedure. It is all that the proof of a caller knows of it.
CONTRACTS: dict[Procedure, Contract] = {}


def guarantee(
    procedure: Procedure, *, memory: Callable[..., Memory] | None = None
) -> Callable[[Callable[..., Guarantee]], Contract]:
    def record(statement: Callable[..., Guarantee]) -> Contract:
        contract = Contract(procedure, statement, memory=memory)
        if CONTRACTS.setdefault(procedure, contract) is not contract:
            raise ValueError(f"{procedure.__name__} already has a guarantee")
        return contract

    return record


def interface(protocol: type, *, remembers: bool = False) -> Callable[[Callable[..., Guarantee]], Contract]:
    """What a procedure asks of a parameter that it calls. The protocol's __call__ says how it is called."""
    return lambda statement: Contract(vars(protocol)["__call__"], statement, remembers)


@dataclass(frozen=True, kw_only=True)
class Program(CaseCheck):
    """A guarantee, proved from the source of its procedure. Where that fails, runs on `given` may refute it."""

    engine = "program"

    contract: Contract
    given: SearchStrategy[Case]


@dataclass(frozen=True)
class Run:
    stated: Guarantee
    result: object
    queries: int


def _every_run(run: Run, case: Case) -> None:
    stated = run.stated
    premise(stated.given)
    require(stated.always, f"it returned {run.result}, which no run may")
    within = stated.queries is None or run.queries <= stated.queries
    require(within, f"it made {run.queries} queries, and the bound is {stated.queries}")
    if stated.requires and stated.except_with <= NEGLIGIBLE:
        require(stated.likely, f"it returned {run.result}, which has a chance of {float(stated.except_with):g} at most")


def _succeeded(run: Run, case: Case) -> bool:
    if not (run.stated.given and run.stated.requires and run.stated.except_with <= case["delta"]):
        raise ValueError("the guarantee does not promise this rate on this case")
    return bool(run.stated.always and run.stated.likely)


def within(f: Polynomial, degree: int, sparsity: int) -> bool:
    """Membership of the paper's class P(n, d, s), read as at most s monomials."""
    return f.degree <= degree and f.sparsity <= sparsity


def in_range(n: int, degree: int, sparsity: int, delta: float) -> bool:
    return n >= 1 and degree >= 0 and sparsity >= 1 and 0 < delta < 1
