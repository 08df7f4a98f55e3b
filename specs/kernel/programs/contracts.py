"""Reading a contract: the types of its parameters, and its guarantee at given arguments."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import get_type_hints

from specs.kernel.programs import values
from specs.kernel.programs.expressions import Interpreter
from specs.kernel.programs.goals import Choose, Promise
from specs.kernel.programs.guarantees import INTERFACES, Contract, Remembered
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import Callee, Partial, Read, Record, as_term
from specs.kernel.terms import Term, all_of

Types = Mapping[str, object]
Known = Mapping[str, Read]
ResultShape = tuple[Read, Term, Term]  # a shape of the result, with `always` and `likely` there


@cache
def parameters(contract: Contract) -> dict[str, inspect.Parameter]:
    """As a caller sees them, so without `self`."""
    listed = list(inspect.signature(contract.procedure, eval_str=True).parameters.items())
    return dict(listed[1:] if contract.is_interface or contract.memory else listed)


@cache
def data_types(contract: Contract) -> Types:
    """Any other parameter is called, or left at its default."""
    return {name: each.annotation for name, each in parameters(contract).items() if values.examples(each.annotation)}


@cache
def ghost_types(contract: Contract) -> Types:
    named = inspect.signature(contract.statement, eval_str=True).parameters
    ghosts = {name: each.annotation for name, each in named.items() if each.kind is each.KEYWORD_ONLY}
    if ghosts.keys() & {*parameters(contract), "n", "result"} or "result" in parameters(contract):
        raise Refused(f"a name stands for two things in {contract.statement.__name__}")
    return ghosts


@cache
def result_type(contract: Contract) -> object:
    return inspect.signature(contract.procedure, eval_str=True).return_annotation


def memory_types(contract: Contract) -> Types:
    """The fields of a method's object, as "self.field"."""
    types = values.field_types(cls := get_type_hints(contract.memory)["self"], frozen=False)
    if types is None or vars(cls).get(contract.procedure.__name__) is not contract.procedure:
        raise Refused("an object with a memory must be a plain dataclass")
    return {f"self.{name}": each for name, each in types.items()}


def arbitrary(types: Types, choose: Choose, n: Term) -> list[dict[str, Read]]:
    """Values of these types, in each shape that they may have."""
    choices = {name: values.shapes(each, partial(choose, name), n) for name, each in types.items()}
    if unknown := [name for name, each in choices.items() if not each]:
        raise Refused(f"the type of {unknown[0]} is outside the subset")
    return [dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values())]


def typed(types: Types, passed: Known) -> dict[str, Read]:
    return {name: values.fitted(annotation, passed[name]) for name, annotation in types.items()}


def promised(reading: Interpreter, contract: Contract, known: Known) -> tuple[Promise, Term, Term]:
    """The guarantee at these arguments and this result, with its `always` and `likely`."""
    changes = {name: values.constant(value) for name, value in contract.changes.items()}
    fields = {**reading.stated(contract.statement, known), **changes}
    *truths, always, likely = (as_term("bool", fields[name]) for name in (*Promise._fields[:4], "always", "likely"))
    queries = None if fields["queries"] is None else as_term("int", fields["queries"])
    calls = {name: _as_callee(each, reading.n) for name, each in (fields["calls"] or {}).items()}
    if calls and contract.memory:
        raise Refused("a method with a memory may call no parameter, since that could come back to its object")
    return Promise._make([*truths, as_term("float", fields["except_with"]), queries, calls]), always, likely


def outcomes(
    reading: Interpreter, contract: Contract, known: Known, fresh: Choose
) -> tuple[Promise, list[ResultShape]]:
    """The guarantee before a run. That it has a value is shown where a run leaves it, so here nothing is needed."""
    results = [each["result"] for each in arbitrary({"result": result_type(contract)}, fresh, reading.n)]
    read = [promised(replace(reading, needs=[]), contract, {**known, "result": each}) for each in results]
    text, *others = {repr(promise) for promise, _, _ in read}
    if others or any(value.term.text in text for value in values.leaves(results)):
        raise Refused(f"in {contract.statement.__name__}, only `always` and `likely` may depend on the result")
    return read[0][0], [(result, always, likely) for result, (_, always, likely) in zip(results, read, strict=True)]


def chosen_ghosts(reading: Interpreter, contract: Contract, choose: Choose) -> Known:
    """Nothing is known of a proof's own terms, so they must be shown to be of their types."""
    ghosts = arbitrary(ghost_types(contract), choose, reading.n)[0]
    reading.need(all_of(values.well_formed(ghosts)), "the proof's own values are over these variables")
    return ghosts


def _as_callee(stated: Read, n: Term) -> Callee:
    if not isinstance(stated, Partial) or stated.arguments or stated.function not in INTERFACES:
        raise Refused("each of `calls` must be partial(interface, name=value, …)")
    ghosts = ghost_types(interface := INTERFACES[stated.function])
    if ghosts.keys() != stated.keywords.keys():
        raise Refused(f"{stated.function.__name__} needs values for just these: {', '.join(ghosts)}")
    # What meets the interface may have other names, another order and other defaults.
    if any(x.kind is x.POSITIONAL_OR_KEYWORD or x.default is not x.empty for x in parameters(interface).values()):
        raise Refused("a parameter of an interface has no default, and is passed either by position or by name")
    if "n" in parameters(interface) or data_types(interface).keys() != parameters(interface).keys():
        raise Refused("an interface takes nothing but data, and its n from its box")
    return Callee(interface, typed(ghosts, stated.keywords), n, is_bound_to_n=bool(values.widths(stated.keywords)))


def remembered(reading: Interpreter, contract: Contract, known: Known, names: Known) -> tuple[Term, Term, Term]:
    """The `always`, `intact` and `credit` of a memory. It sees the known ghosts, and the fields among these names."""
    fields = typed(memory_types(contract), names)
    reading.same_width(reading.n, fields)
    itself = Record(None, {name.removeprefix("self."): each for name, each in fields.items()})
    ghosts = {name: known[name] for name in ghost_types(contract)}
    stated = reading.stated(contract.memory, {**ghosts, "self": itself}, Remembered)
    credit = as_term("int", stated["credit"])
    return as_term("bool", stated["always"]) & (credit >= 0), as_term("bool", stated["intact"]), credit


def has_memory(read: Read) -> bool:
    if isinstance(read, Partial):
        return any(map(has_memory, (read.function, *read.arguments, *read.keywords.values())))
    return isinstance(read, Callee) and read.contract.remembers
