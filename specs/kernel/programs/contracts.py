"""Reading a guarantee: its fields at given arguments, and the values of the parameters that only it has."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from specs.kernel.guarantees import INTERFACES, Contract, Remembered
from specs.kernel.notation import real
from specs.kernel.programs.expressions import Reader
from specs.kernel.programs.goals import Promise
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import (
    TRUE,
    Callee,
    Partial,
    Read,
    Record,
    Value,
    as_term,
    constant,
    described,
    letters,
    mapped,
    shapes,
    well_formed,
)
from specs.kernel.terms import Term, all_of, lift


def signature(contract: Contract) -> inspect.Signature:
    """As a caller sees it, so without `self`."""
    whole = inspect.signature(contract.procedure, eval_str=True)
    is_method = contract.memory is not None or contract in INTERFACES.values()
    return whole.replace(parameters=list(whole.parameters.values())[is_method:])


def is_data(parameter: inspect.Parameter) -> bool:
    return bool(shapes(parameter.annotation, letters("any"), TRUE))


def ghosts_of(statement: Any) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(statement, eval_str=True).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


def arbitrary(parameters: Mapping[str, inspect.Parameter], fresh: Any, n: Term) -> Iterator[dict[str, Read]]:
    """Any values for these parameters, in each shape that they may have. `fresh(name)` makes the variables."""
    choices = {name: shapes(each.annotation, fresh(name), n) for name, each in parameters.items()}
    if unknown := [name for name, each in choices.items() if not each]:
        raise Refused(f"the type of {unknown[0]} is outside the subset")
    return (dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values()))


def ghost_values(reader: Reader, statement: Any, terms: Mapping[str, Any]) -> dict[str, Read]:
    """A hint's terms as values. Nothing is known of them, so they must be shown to be of their types."""

    def valued(shape: Read, term: Any) -> Read:
        if isinstance(shape, tuple):
            return tuple(valued(*pair) for pair in zip(shape, term, strict=True))
        term = real(term) if shape.term.sort == "Real" else lift(term)
        if term.sort != shape.term.sort:
            raise Refused(f"{term} cannot stand for {described(shape)}")
        return replace(shape, term=term)

    if (wanted := ghosts_of(statement)).keys() != terms.keys():
        raise Refused(f"the proof must give {statement.__name__} values for just these: {', '.join(wanted)}")
    (shaped,) = arbitrary(wanted, lambda _: letters("any"), reader.n)
    values = {name: valued(shape, terms[name]) for name, shape in shaped.items()}
    reader.need(all_of(well_formed(tuple(values.values()))), "the proof's own values are over these variables")
    return values


def promised(
    reader: Reader, contract: Contract, known: Mapping[str, Read], results: list[Read], shown_to: Promise | None = None
) -> tuple[Promise, list[tuple[Term, Term]]]:
    """The guarantee at these arguments, with its `always` and `likely` at each of these results."""
    if not results:
        raise Refused(f"the result of {contract.procedure.__name__} has a type outside the subset")

    def at(result: Read) -> tuple[Promise, tuple[Term, Term]]:
        fields = {**reader.stated(contract.statement, {**known, "result": result}), **contract_changes(contract)}
        flags = [as_term("bool", fields[name]).head for name in ("may_not_return", "keeps_promises")]
        if not all(isinstance(flag, bool) for flag in flags):
            raise Refused("may_not_return and keeps_promises must be constants")
        given, requires, always, likely = (as_term("bool", fields[key]) for key in _TRUTHS)
        queries = None if fields["queries"] is None else as_term("int", fields["queries"])
        chance = as_term("float", fields["except_with"])
        return Promise(given, requires, chance, queries, flags[0] is True, flags[1] is True, fields["calls"]), (
            always,
            likely,
        )

    read = [at(result) for result in results]
    promise = read[0][0]
    if shown_to is None:
        # Read at two unrelated results, a term that mentions the result differs.
        others = [at(mapped(lambda value: replace(value, term=_other(value)), result))[0] for result in results]
        if any(_text(other) != _text(promise) for other in others):
            raise Refused(f"in {contract.statement.__name__}, only `always` and `likely` may depend on the result")
    return promise, [outcome for _, outcome in read]


_TRUTHS = ("given", "requires", "always", "likely")


def contract_changes(contract: Contract) -> dict[str, Read]:
    return {name: constant(value) for name, value in contract.changes.items()}


def _other(value: Value) -> Term:
    return letters("other")(value.term.sort)


def _text(read: Any) -> str:
    match read:
        case Value():
            return read.term.text
        case Partial():
            return _text((read.function, read.arguments, read.keywords))
        case Mapping():
            return _text(tuple(read.items()))
        case Record():
            return _text(read.fields)
        case tuple():
            return f"({' '.join(map(_text, read))})"
    return repr(read)


def remembered(reader: Reader, contract: Contract, known: Mapping[str, Read]) -> tuple[Term, Term, Term]:
    """Of a memory, which may name only `self`, n and the keyword-only parameters of its method's guarantee."""
    if "self" in inspect.signature(contract.statement).parameters:
        raise Refused("a caller cannot see `self`, so only the memory may speak of it")
    visible = {name: known[name] for name in ("self", *ghosts_of(contract.statement))}
    fields = reader.stated(contract.memory, visible, Remembered)
    return as_term("bool", fields["always"]), as_term("bool", fields["intact"]), as_term("int", fields["credit"])


def as_callee(stated: Read, n: Term) -> Callee:
    if not isinstance(stated, Partial) or stated.arguments or stated.function not in INTERFACES:
        raise Refused("each of `calls` must be partial(interface, name=value, …)")
    wanted, reader = ghosts_of(stated.function), Reader(None, {}, n)
    if wanted.keys() != stated.keywords.keys():
        raise Refused(f"{stated.function.__name__} needs values for just these: {', '.join(wanted)}")
    ghosts = {name: reader.fitted(each.annotation, stated.keywords[name]) for name, each in wanted.items()}
    return Callee(INTERFACES[stated.function], ghosts, n)


def has_memory(read: Read) -> bool:
    match read:
        case Callee():
            return read.contract.remembers or read.contract.memory is not None
        case Partial():
            return has_memory((read.function, *read.arguments, *read.keywords.values()))
        case tuple():
            return any(map(has_memory, read))
    return False
