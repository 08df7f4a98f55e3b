"""What a Python value is to the reader: a term with a kind, or a structure of such, which is known in full."""

import dataclasses
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeAlias, Union, cast, get_args, get_origin, get_type_hints

from learner import Polynomial, Source
from learner.adaptive.comparing import Hypothesis
from learner.adaptive.memory import Memory
from learner.boxes import Box
from learner.paper.buckets import Indices
from learner.points import Batch, Bits
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.guarantees.words import Chances, Strategies
from specs.kernel.definitions import is_point, over
from specs.kernel.notation import real, when
from specs.kernel.programs.guarantees import Contract
from specs.kernel.programs.source import Refused
from specs.kernel.terms import Sort, Symbol, Term

# A Value, None, a tuple, list or dict of such, a Record, a Partial, a Callee, or a function, class or module itself.
Read: TypeAlias = Any
TRUE = Term(True)


class Kind(NamedTuple):
    sort: Sort
    annotations: tuple[object, ...] = ()
    of_width: Callable[[Term, Term], Term] | None = None  # what every such value over n variables satisfies


KINDS = {
    "bool": Kind("Bool", (bool,)),
    "int": Kind("Int", (int,)),
    "fraction": Kind("Real", (Fraction,)),
    "float": Kind("Real", (float, Chance)),  # any finite number. Arithmetic on it may round, so there is none
    "source": Kind("Bool", (Source,)),
    "box": Kind("Poly", (Box,), over),
    "polynomial": Kind("Poly", (Polynomial,), over),
    "monomials": Kind("Poly", (), over),
    "point": Kind("Point", (Bits,), is_point),
    "batch": Kind("Bool", (Batch,)),  # nothing is known of one
    "monomial": Kind("Point", (Monomial,), is_point),
    "hash": Kind("Hash", (Indices,)),
    "list": Kind("Hash"),  # of ints, which is only appended to
    # lists.py says how these are written as terms.
    "outputs": Kind("Poly", (Memory,), lambda *_: TRUE),
    "hypothesis": Kind("Poly", (Hypothesis,), lambda *_: TRUE),
    "strategies": Kind("Poly", (Strategies,), lambda *_: TRUE),
    "chances": Kind("RealTable", (Chances,)),
}
NUMBERS = ("int", "fraction", "float")


@dataclass(frozen=True, eq=False)
class Value:
    kind: str
    term: Term
    n: Term | None = None  # the number of variables, for a kind that has one
    is_parameter: bool = False


@dataclass(frozen=True, eq=False)
class Record:
    cls: Any
    fields: Mapping[str, Read]


@dataclass(frozen=True, eq=False)
class Partial:
    function: Read
    arguments: tuple[Read, ...]
    keywords: Mapping[str, Read]


@dataclass(frozen=True, eq=False)
class Callee:
    """What is known only by its contract: a parameter that is called, or the method of an object with a memory."""

    contract: Contract
    ghosts: Mapping[str, Read]
    n: Term
    is_bound_to_n: bool  # whether it holds or speaks of a value over n variables, or else takes a box of any width


def of_kind(kind: str, term: Term, n: Term) -> Value:
    if term.sort != KINDS[kind].sort:
        raise Refused(f"{term} cannot stand for a value of the kind {kind}")
    return Value(kind, term, n if KINDS[kind].of_width else None)


def constant(value: object) -> Read:
    """A value that exists before the procedure runs. One that could change stays itself, and no word takes it."""
    if type(value) is tuple:
        return tuple(map(constant, value))
    if type(value) is bool or type(value) is int or type(value) is Fraction:
        return Value(type(value).__name__.lower(), Term(value))
    if type(value) is float and math.isfinite(value):
        return Value("float", Term(Fraction(value)))
    if isinstance(value, list | dict):
        raise Refused(f"a {type(value).__name__} that others can reach could change")
    return object() if isinstance(value, str) else value  # a string must not pass for the key of a word


def field_types(cls: Any, *, frozen: bool = True) -> dict[str, object] | None:
    """Of a named tuple or a dataclass that only stores its arguments, and otherwise None."""
    if frozen and isinstance(cls, type) and cls.__bases__ == (tuple,) and hasattr(cls, "_fields"):
        return get_type_hints(cls, include_extras=True)
    if not (isinstance(cls, type) and dataclasses.is_dataclass(cls) and cls.__bases__ == (object,)):
        return None
    # Only what `dataclass` itself has written may stand between a field and its value.
    hooks = ("__init__", "__new__", "__post_init__", "__getattribute__", "__getattr__", "__setattr__")
    methods = (vars(cls)[name] for name in hooks if name in vars(cls))
    is_plain = {each.__code__.co_filename if inspect.isfunction(each) else "" for each in methods} == {"<string>"}
    types, fields = get_type_hints(cls, include_extras=True), dataclasses.fields(cls)
    stored = [each.name for each in fields if each.init and each.default_factory is dataclasses.MISSING]
    attributes = (vars(cls).get(name) for name in stored)
    has_descriptor = any(hasattr(each, "__get__") and not inspect.ismemberdescriptor(each) for each in attributes)
    is_plain &= stored == [*types] and not has_descriptor and vars(cls)["__dataclass_params__"].frozen == frozen
    return types if is_plain else None


def shapes(annotation: object, fresh: Callable[[Sort], Term], n: Term) -> list[Read]:
    """Arbitrary values of this type, one for each alternative of a union. There are none if it is not data."""
    for name, kind in KINDS.items():
        if annotation in kind.annotations:
            return [of_kind(name, fresh(kind.sort), n)]
    if annotation is None or annotation is NoneType:
        return [None]
    if get_origin(annotation) in (Union, UnionType):
        alternatives = [shapes(each, fresh, n) for each in get_args(annotation)]
        return [shape for each in alternatives for shape in each] if all(alternatives) else []
    if get_origin(annotation) is tuple:
        return list(product(*(shapes(each, fresh, n) for each in get_args(annotation))))
    if types := field_types(annotation):
        choices = product(*(shapes(each, fresh, n) for each in types.values()))
        return [Record(annotation, dict(zip(types, chosen, strict=True))) for chosen in choices]
    return []


def examples(annotation: object) -> list[Read]:
    return shapes(annotation, variables("any"), TRUE)


def variables(prefix: str) -> Callable[[Sort], Term]:
    """A maker of variables that nothing has seen."""
    numbers = count(1)
    return lambda sort: Symbol(f"{prefix}_{next(numbers)}", (), sort)()


def zipped(leaf: Callable[[Value, Value], Read], one: Read, other: Read) -> Read:
    """Two structures of one shape, joined leaf by leaf."""
    match one, other:
        case Value(), Value():
            return leaf(one, other)
        case tuple(), tuple() if len(one) == len(other):
            return tuple(zipped(leaf, *pair) for pair in zip(one, other, strict=True))
        case Record(), Record() if one.cls is other.cls:
            return Record(one.cls, {name: zipped(leaf, each, other.fields[name]) for name, each in one.fields.items()})
        case None, None:
            return None
    raise Refused(f"{described(other)} stands where {described(one)} is expected")


def mapped(leaf: Callable[[Value], Value], read: Read) -> Read:
    return zipped(lambda value, _: leaf(value), read, read)


def leaves(read: Read) -> Iterator[Value]:
    if isinstance(read, Value):
        yield read
    elif isinstance(read, Record):
        yield from leaves(read.fields)
    elif isinstance(read, tuple | list | dict):
        for part in read.values() if isinstance(read, dict) else read:
            yield from leaves(part)


def widths(read: Read) -> list[Term]:
    return [value.n for value in leaves(read) if value.n is not None]


def well_formed(read: Read) -> list[Term]:
    sized = ((KINDS[value.kind].of_width, value.term, value.n) for value in leaves(read))
    return [of_width(term, n) for of_width, term, n in sized if of_width and n is not None]


def as_kind(shape: Value, value: Value) -> Value:
    """Any number may stand where a float is expected."""
    if shape.kind == "float" and value.kind in NUMBERS:
        return Value("float", real(value.term))
    if shape.kind != value.kind:
        raise Refused(f"{described(value)} stands where {described(shape)} is expected")
    return value


def as_term(kind: str, read: Read) -> Term:
    return cast(Term, zipped(as_kind, Value(kind, TRUE), read).term)


def fitted(annotation: object, read: Read) -> Read:
    """The value as one of this type."""
    refusal = Refused(f"{annotation} is no type of the subset")
    for shape in examples(annotation):
        try:
            return zipped(as_kind, shape, read)
        except Refused as refused:
            refusal = refused
    raise refusal


def either(condition: Term, one: Value, other: Value) -> Value:
    if one.kind != other.kind and {one.kind, other.kind} <= {*NUMBERS}:
        return Value("float", when(condition, real(one.term), real(other.term)))
    if one.kind != other.kind or not all(map(Term.is_written_as, widths(one), widths(other))):
        raise Refused(f"this may be {described(one)} or {described(other)}")
    return Value(one.kind, when(condition, one.term, other.term), one.n)


def kind_of(read: Read) -> str:
    """As the table of words spells it: int, [int], ()."""
    if isinstance(read, list | tuple):
        return ("[{}]" if isinstance(read, list) else "({})").format(",".join(map(kind_of, read)))
    return read.kind if isinstance(read, Value) else "?"


def described(read: Read) -> str:
    if isinstance(read, Value):
        return f"{'an' if read.kind == 'int' else 'a'} {read.kind}"
    return str(read) if isinstance(read, str | None) else getattr(read, "__name__", f"a {type(read).__name__.lower()}")


def joined(function: Read, arguments: tuple[Read, ...], keywords: Mapping[str, Read]) -> Partial:
    if isinstance(function, Partial):
        return Partial(function.function, (*function.arguments, *arguments), {**function.keywords, **keywords})
    return Partial(function, arguments, keywords)


def bound(function: Any, arguments: Sequence[Read], keywords: Mapping[str, Read]) -> dict[str, Read]:
    """A value for each parameter, as Python would give them."""
    parameters = (signature := inspect.signature(function)).parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
        raise Refused(f"{described(function)} takes * or **")
    try:
        given = signature.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise Refused(f"{described(function)}: {error}") from None
    return {name: given[name] if name in given else constant(each.default) for name, each in parameters.items()}
