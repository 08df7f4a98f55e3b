"""Counts: functions from numbers to numbers. Each is read once, and becomes a function of the kernel."""

import ast
import functools
import inspect
from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from specs.kernel.defining import symbol
from specs.kernel.guarantees import CONTRACTS, Contract
from specs.kernel.programs import source
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import (
    NUMBERS,
    TRUE,
    Read,
    Value,
    as_kind,
    as_term,
    leaves,
    letters,
    mapped,
    shapes,
    zipped,
)
from specs.kernel.terms import Choice, Function, Symbol, Term, all_of, implies

if TYPE_CHECKING:
    from specs.kernel.programs.expressions import Reader


class Count(NamedTuple):
    """Every proof speaks of these same functions, and sees their source only where it asks to."""

    parameters: Mapping[str, Value]
    result: Read  # at those parameters
    has_value: Term
    facts: Term
    uses: Sequence[Contract]

    def at(self, reader: "Reader", arguments: Mapping[str, Read]) -> Read:
        changes = {
            symbol(each.term): zipped(as_kind, each, arguments[name]).term for name, each in self.parameters.items()
        }
        if self.has_value is not TRUE:
            reader.need(self.has_value.substitute(changes), "each count has a value")
        reader.notes.facts += [self.facts.substitute(changes)] * (self.facts is not TRUE)
        reader.notes.uses += self.uses
        return mapped(lambda value: Value(value.kind, value.term.substitute(changes)), self.result)


def is_count(function: object) -> bool:
    """Whether it takes only numbers, and gives only numbers. Such a function may be cached."""
    return isinstance(plain := uncached(function), FunctionType) and _is_of_numbers(plain)


@functools.cache
def _is_of_numbers(plain: FunctionType) -> bool:
    signature = inspect.signature(plain, eval_str=True)
    types = [signature.return_annotation, *(each.annotation for each in signature.parameters.values())]
    result, *parameters = (shapes(each, letters("any"), TRUE) for each in types)
    return (
        all(len(each) == 1 for each in (result, *parameters))
        and all(isinstance(each, Value) for (each,) in parameters)
        and all(value.kind in NUMBERS for (each,) in (result, *parameters) for value in leaves(each))
    )


@functools.cache
def count(function: Any, new_reader: type["Reader"]) -> Count:
    plain = uncached(function)
    body, signature, fresh = source.definition(plain), inspect.signature(plain, eval_str=True), letters("argument")
    reader = new_reader(plain, {}, fresh("Int"))
    parameters = {name: shapes(each.annotation, fresh, reader.n)[0] for name, each in signature.parameters.items()}
    variables = tuple(symbol(each.term) for each in parameters.values())
    domain, serials = tuple(each.sort for each in variables), iter(["", *(f"_{i}" for i in range(2, 99))])

    def named(suffix: str, term: Term, *, arbitrary: bool = False) -> Term:
        name = f"code_{plain.__name__}{suffix}"
        if arbitrary:
            made: Symbol = Choice(name, domain, term.sort, variables, TRUE, Symbol("any", (), term.sort))
        else:
            made = Function(name, domain, term.sort, variables, term, Symbol(name, domain, term.sort), 0)
        return made(*(each() for each in variables))

    if any(isinstance(node, ast.For | ast.While) for node in ast.walk(body)):
        if function not in CONTRACTS:
            raise Refused(f"{plain.__name__} has a loop, so it needs a contract")
        (shape,) = shapes(signature.return_annotation, fresh, reader.n)
        result = mapped(lambda value: Value(value.kind, named(next(serials), value.term, arbitrary=True)), shape)
        with source.reading(plain):
            stated = reader.stated(CONTRACTS[function].statement, {**parameters, "result": result})
        if as_term("bool", stated["may_not_return"]).head is not False:
            raise Refused(f"{plain.__name__} must always return")
        given, always = as_term("bool", stated["given"]), as_term("bool", stated["always"])
        given = given & (parameters["n"].term >= 0) if "n" in parameters else given  # as its proof assumes
        needs, facts, uses = [given], [implies(given, always)], [CONTRACTS[function]]
    else:
        returned = reader.fitted(signature.return_annotation, reader.inlined(plain, parameters))
        result = mapped(lambda value: Value(value.kind, named(next(serials), value.term)), returned)
        needs, facts, uses = [need for _, _, need in reader.notes.needs], reader.notes.facts, reader.notes.uses
    has_value = named("_has_value", all_of(needs)) if needs else TRUE
    return Count(parameters, result, has_value, named("_facts", all_of(facts)) if facts else TRUE, uses)


def uncached(function: Any) -> Any:
    return function.__wrapped__ if isinstance(function, type(functools.lru_cache(abs))) else function
