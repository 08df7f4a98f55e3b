"""What a procedure promises. One statement is the goal of its proof, and what its runs are held to.

    @CLAIM.statement(guarantee(paper.find_monomial, sampled(…), rate(…)), control=…)
    def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: float, result: Monomial) -> Guarantee:
        return Guarantee(given=…, requires=f.sparsity > 0, likely=result in f.monomials, except_with=delta)

Parameters are named as the procedure's own, and a box stands as the polynomial that it computes. `n` is its number
of variables, and `result` what is returned. The guarantee holds for every value of a keyword-only parameter, which
the procedure never sees. The body is plain Python, in the subset that docs/proofs.md describes.
"""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, get_args

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.paper.monomials import union
from learner.points import Bits
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import CaseCheck, Check, Control, Procedure
from specs.stating.instance import Instance
from specs.stating.ways import Way
from specs.verdicts import Case, Success, premise, require

# One wrong result refutes a procedure that claims to fail no more often than this.
NEGLIGIBLE = 1e-10
# By this factor a count may exceed the printed one, since it is worked out with rounding that only adds.
ROUNDING = 1 + Fraction(1, 10**12)


@dataclass(frozen=True, kw_only=True)
class Guarantee:
    given: bool = True  # the range of the parameters, which every caller must keep to
    always: bool = True  # of every run, whatever the box computes
    queries: int | None = 0  # the most that any run asks of a box; None if there is no bound
    requires: bool = True  # the caller's promise about the box
    likely: bool = True  # of a run under that promise,
    except_with: Chance = 0  # but for this chance
    may_not_return: bool = False  # whether a run may raise or go on for ever, which is not a wrong result
    # What is given of each parameter that is called: partial(interface, …), with its keyword-only parameters set.
    calls: Mapping[str, Callable[..., "Guarantee"]] = field(default_factory=dict)
    # Whether, under its own promise, it keeps that of each callee that remembers.
    keeps_promises: bool = True


@dataclass(frozen=True, kw_only=True)
class Remembered:
    """Of an object whose one method remembers. That method's promise holds until some call has broken it."""

    always: bool  # between calls
    intact: bool  # for as long as every call has kept the promise; the method relies on this
    credit: int  # queries that were counted when the object was made, and that later calls may spend


Statement = TypeVar("Statement", bound=Callable[..., Guarantee])
FIELDS = tuple(each.name for each in fields(Guarantee))


class Observed(NamedTuple):
    stated: Guarantee
    result: object
    queries: int


@dataclass(frozen=True, eq=False)
class Contract:
    procedure: Procedure
    statement: Callable[..., Guarantee]
    remembers: bool = False  # of an interface: whether a method with a memory may stand for it
    memory: Callable[..., Remembered] | None = None  # of such a method: a function of `self`
    changes: Mapping[str, Any] = field(default_factory=dict)  # to fields of the guarantee, in a negative control

    def run(self, case: Case, source: Source, procedure: Procedure | None = None) -> Observed:
        """Call the procedure, or another in its place, on boxes for the polynomials of the case."""
        signature = inspect.signature(self.procedure, eval_str=True)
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
        known["result"] = (procedure or self.procedure)(*call.args, **call.kwargs)
        named = {name: known[name] for name in inspect.signature(self.statement).parameters}
        stated = self.statement(**named)
        if procedure and named.get("degree") == 0:  # the figures divide by d, so another's code may read 0 as 1
            stated = replace(stated, queries=self.statement(**named | {"degree": 1}).queries)
        queries = max((box.queries for box in passed.values() if isinstance(box, Oracle)), default=0)
        return Observed(stated, known["result"], queries)

    def on_one_run(self, using: Case, built: Callable[[Case, int], Case] = lambda case, _: case) -> Procedure:
        """A statement in the sense of specs.checks, which also says whether the run succeeded.

        Its keywords replace the procedure, or a field of the guarantee.
        """
        name = self.procedure.__name__

        def statement(seed: int = 0, **case: Any) -> Success:
            procedure, changes = case.pop(name, None), {key: case.pop(key) for key in FIELDS if key in case}
            stated, result, queries = self.run(built({**using, **case}, seed), Source(seed), procedure)
            stated = replace(stated, **changes)
            premise(stated.given)
            require(stated.always, f"it returned {result}, which no run may")
            cheap = stated.queries is None or queries <= stated.queries
            require(cheap, f"it made {queries} queries, and the bound is {stated.queries}")
            if stated.requires and stated.except_with <= NEGLIGIBLE:
                require(stated.likely, f"it returned {result}, which has a chance of {float(stated.except_with):g}")
            return Success(stated.requires and stated.likely)

        Parameter = inspect.Parameter
        data = {*inspect.signature(self.statement).parameters, "n", "delta", "seed"} - {"result", *using}
        shown = [Parameter(each, Parameter.POSITIONAL_OR_KEYWORD, default=None) for each in sorted(data)]
        shown.append(Parameter(name, Parameter.KEYWORD_ONLY, default=self.procedure))
        vars(statement).update(__wrapped__=self.statement, __signature__=inspect.Signature(shown))
        statement.__name__, statement.__doc__ = self.statement.__name__, self.statement.__doc__
        return statement


@dataclass(frozen=True, kw_only=True)
class Program(CaseCheck):
    """A guarantee, proved from the source of its procedure. Where that fails, `runs` look for a counterexample."""

    engine = "program"

    contract: Contract
    runs: Sequence[Check]


# The one contract of each procedure, which is all that the proof of a caller knows of it.
CONTRACTS: dict[Procedure, Contract] = {}
INTERFACES: dict[Callable[..., Guarantee], Contract] = {}
_NOTHING_IS_RIGHT = Control("no result is right", likely=False, except_with=0)


def contract(
    procedure: Procedure, *, memory: Callable[..., Remembered] | None = None
) -> Callable[[Statement], Statement]:
    """The guarantee of a helper that no claim states. It is proved with its callers."""

    def record(statement: Statement) -> Statement:
        if CONTRACTS.setdefault(procedure, Contract(procedure, statement, memory=memory)).statement is not statement:
            raise ValueError(f"{procedure.__name__} already has a guarantee")
        return statement

    return record


def interface(protocol: type, *, remembers: bool = False) -> Callable[[Statement], Statement]:
    """What a procedure asks of a parameter that it calls. The protocol's __call__ says how it is called."""

    def record(statement: Statement) -> Statement:
        INTERFACES[statement] = Contract(vars(protocol)["__call__"], statement, remembers)
        return statement

    return record


def guarantee(
    procedure: Procedure,
    *ways: Way,
    using: Case | None = None,
    built: Callable[[Case, int], Case] = lambda case, _: case,
    too_strong: Control = _NOTHING_IS_RIGHT,
) -> Way:
    """A proof from the procedure's source, and runs of it in these ways.

    `using` gives the arguments that a case cannot hold, such as an inner learner, and `built` makes others from a case
    and its seed. `too_strong` is the proof's control.
    """

    def checks(statement: Callable[..., Guarantee], control: Control, **more: Any) -> list[Check]:
        contract(procedure)(statement)
        stated = CONTRACTS[procedure]
        on_one_run = stated.on_one_run(using or {}, built)
        made = [way(on_one_run, control=control, **more) for way in ways]
        runs = [check for each in made for check in ([each] if isinstance(each, Check) else each)]
        proof = Program(on_one_run, contract=stated, runs=runs, control=too_strong, reference_only=True)
        return [*runs, proof]

    return checks


def within(f: Polynomial, degree: int, sparsity: int) -> bool:
    """Membership of the paper's class P(n, d, s), read as at most s monomials."""
    return f.degree <= degree and f.sparsity <= sparsity


def is_part(f: Polynomial, whole: Polynomial) -> bool:
    """Each monomial of f is one of `whole`."""
    return union(f, whole) == whole


def part_below(f: Polynomial, m: Monomial) -> Polynomial:
    """The monomials of f whose variables are all in m."""
    return Polynomial(term for term in f.monomials if set(term) <= set(m))


def binomial_tail(least: int, trials: int, p: Fraction) -> Fraction:
    """The chance that at least so many of the trials come up, each with probability p."""
    counts = range(max(least, 0), trials + 1)
    return sum((math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts), Fraction())


def in_range(n: int, degree: int, sparsity: int, delta: Chance) -> bool:
    return n >= 1 and degree >= 0 and sparsity >= 1 and 0 < delta < 1
