"""What a procedure promises. One statement is the goal of its proof, and what its runs are held to.

    @CLAIM.statement(guarantee(paper.find_monomial, sampled(…), rate(…)), control=…)
    def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: float, result: Monomial) -> Guarantee:
        return Guarantee(given=…, requires=f.sparsity > 0, likely=result in f.monomials, except_with=delta)

Parameters are named as the procedure's own, and a box stands as the polynomial that it computes. `n` is its number
of variables, and `result` what is returned. The guarantee holds for every value of a keyword-only parameter, which
the procedure never sees. The body is plain Python, in the subset that docs/proofs.md describes.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from learner import Polynomial
from learner.paper.monomials import union
from learner.polynomial import Monomial
from learner.randomness import Chance

Procedure = Callable[..., Any]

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


@dataclass(frozen=True, eq=False)
class Contract:
    procedure: Procedure
    statement: Callable[..., Guarantee]
    remembers: bool = False  # of an interface: whether a method with a memory may stand for it
    memory: Callable[..., Remembered] | None = None  # of such a method: a function of `self`
    changes: Mapping[str, Any] = field(default_factory=dict)  # to fields of the guarantee, in a negative control


# The one contract of each procedure, which is all that the proof of a caller knows of it.
CONTRACTS: dict[Procedure, Contract] = {}
INTERFACES: dict[Callable[..., Guarantee], Contract] = {}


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
