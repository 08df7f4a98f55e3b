"""What a procedure promises. One statement is the goal of its proof, and what its runs are held to.

The statement is a function that returns a `Guarantee`. Its parameters are named as the procedure's own, and a box
stands as the polynomial that it computes. `n` is the number of variables, and `result` what is returned. The guarantee
holds for every value of a keyword-only parameter, a *ghost*, which the procedure never sees.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_type_hints

from learner.randomness import Chance


@dataclass(frozen=True, kw_only=True)
class Guarantee:
    given: bool = True  # the range of the parameters, which every caller must keep to
    always: bool = True  # of every run, whatever the box computes
    queries: int | None = 0  # the most that any run asks of a box; None if there is no bound
    requires: bool = True  # the caller's promise about the box
    likely: bool = True  # of a run under that promise,
    except_with: Chance = 0  # but for this chance
    may_not_return: bool = False  # whether a run may raise or go on for ever, which is not a wrong result
    # What is given of each parameter that is called: partial(interface, …), with its ghosts set.
    calls: Mapping[str, Callable[..., "Guarantee"]] | None = None
    # Whether, under its own promise, it keeps that of each callee that remembers.
    keeps_promises: bool = True


@dataclass(frozen=True, kw_only=True)
class Remembered:
    """Of an object whose one method remembers. That method's promise holds until some call has broken it."""

    always: bool  # between calls
    intact: bool  # for as long as every call has kept the promise; the method relies on this
    credit: int  # queries that were counted when the object was made, and that later calls may spend


@dataclass(frozen=True, eq=False, repr=False)
class Contract:
    procedure: Any
    statement: Callable[..., Guarantee]
    is_interface: bool = False
    remembers: bool = False  # whether it is a method with a memory, or an interface that such a one may meet
    memory: Callable[..., Remembered] | None = None  # of that method: a function of `self`, n and its ghosts
    changes: Mapping[str, Any] = field(default_factory=dict)  # to fields of the guarantee, in a negative control


# The one contract of each procedure, which is all that the proof of a caller knows of it.
CONTRACTS: dict[Callable[..., Any], Contract] = {}
INTERFACES: dict[Callable[..., Guarantee], Contract] = {}
MEMORIES: dict[type, Contract] = {}  # of the method that remembers, by its class
Stating = TypeVar("Stating", bound=Callable[..., Guarantee])


def contract(procedure: Any, *, memory: Callable[..., Remembered] | None = None) -> Callable[[Stating], Stating]:
    """The guarantee of a helper that no claim states. It is proved with its callers."""

    def record(statement: Stating) -> Stating:
        stated = Contract(procedure, statement, remembers=memory is not None, memory=memory)
        if CONTRACTS.setdefault(procedure, stated).statement is not statement:
            raise ValueError(f"{procedure.__name__} already has a guarantee")
        if memory:
            MEMORIES[get_type_hints(memory)["self"]] = CONTRACTS[procedure]
        return statement

    return record


def interface(protocol: type, *, remembers: bool = False) -> Callable[[Stating], Stating]:
    """What a procedure asks of a parameter that it calls. The protocol's __call__ says how it is called."""

    def record(statement: Stating) -> Stating:
        INTERFACES[statement] = Contract(vars(protocol)["__call__"], statement, is_interface=True, remembers=remembers)
        return statement

    return record
