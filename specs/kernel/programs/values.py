"""What a Python value is to the reader: a term with a kind, or a structure of such, which is known in full."""

import dataclasses
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

from learner import Polynomial, Source
from learner.boxes import Box
from learner.points import Bits
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.kernel.definitions import is_point, over
from specs.kernel.guarantees import Contract
from specs.kernel.notation import real, when
from specs.kernel.programs.source import Refused
from specs.kernel.terms import Sort, Symbol, Term

# A Value, None, a tuple, list or dict of such, a Record, a Partial, a Callee, or a function, class or module itself.
Read: TypeAlias = Any
Fresh: TypeAlias = Callable[[Sort], Term]
TRUE, FALSE = Term(True), Term(False)


class Kind(NamedTuple):
    sort: Sort
    annotations: tuple[object, ...]
    of_width: Callable[[Term, Term], Term] | None = None  # what every such value over n variables satisfies


KINDS: dict[str, Kind] = {
    "bool": Kind("Bool", (bool,)),
    "int": Kind("Int", (int,)),
    "fraction": Kind("Real", (Fraction,)),
    # Any finite number. Its value is exact, but arithmetic on it may round, so there is none.
    "float": Kind("Real", (float, Chance)),
    "source": Kind("Bool", (Source,)),
    "box": Kind("Poly", (Box,), over),
    "polynomial": Kind("Poly", (Polynomial,), over),
    "point": Kind("Point", (Bits,), is_point),
    "monomial": Kind("Point", (Monomial,), is_point),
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
    """A named tuple or a dataclass."""

    cls: type
    fields: Mapping[str, Read]


@dataclass(frozen=True, eq=False)
class Partial:
    function: Read
    arguments: tuple[Read, ...]
    keywords: Mapping[str, Read] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Callee:
    """What is known only by its contract: a parameter that is called, or an object with a memory."""

    contract: Contract
    ghosts: Mapping[str, Read]  # the keyword-only parameters of its guarantee
    n: Term
    is_object: bool = False  # and not yet its method

    @property
    def is_bound_to_n(self) -> bool:
        """Whether it holds or speaks of a value over n variables. Otherwise it takes a box of any width."""
        return bool(self.contract.memory) or any(each.n is not None for each in leaves(tuple(self.ghosts.values())))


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
    return value


def field_types(cls: object) -> dict[str, object] | None:
    """Of a class that only stores its arguments, and otherwise None."""
    if isinstance(cls, type) and cls.__bases__ == (tuple,) and hasattr(cls, "_fields"):
        return get_type_hints(cls)
    if not (isinstance(cls, type) and dataclasses.is_dataclass(cls) and cls.__bases__ == (object,)):
        return None
    # Only what `dataclass` itself has written may stand between a field and its value.
    hooks = ("__init__", "__new__", "__post_init__", "__getattribute__", "__getattr__", "__setattr__")
    methods = (vars(cls)[name] for name in hooks if name in vars(cls))
    written = (each.__code__.co_filename if inspect.isfunction(each) else "" for each in methods)
    descriptors = (vars(cls).get(each.name) for each in dataclasses.fields(cls))
    is_plain = all(not hasattr(each, "__get__") or inspect.ismemberdescriptor(each) for each in descriptors)
    return get_type_hints(cls) if is_plain and {*written} == {"<string>"} else None


def shapes(annotation: object, fresh: Fresh, n: Term) -> list[Read]:
    """Arbitrary values of this type, one for each alternative of a union. There are none if it is not data."""
    for name, kind in KINDS.items():
        if annotation in kind.annotations:
            return [Value(name, fresh(kind.sort), n if kind.of_width else None)]
    if annotation is None or annotation is NoneType:
        return [None]
    parts = [
        shapes(each, fresh, n) for each in get_args(annotation) if get_origin(annotation) in (Union, UnionType, tuple)
    ]
    if get_origin(annotation) in (Union, UnionType):
        return [shape for part in parts for shape in part] if all(parts) else []
    if get_origin(annotation) is tuple:
        return list(product(*parts))
    if isinstance(annotation, type) and (types := field_types(annotation)):
        choices = product(*(shapes(each, fresh, n) for each in types.values()))
        return [Record(annotation, dict(zip(types, chosen, strict=True))) for chosen in choices]
    return []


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


def mapped(leaf: Callable[[Value], Read], read: Read) -> Read:
    return zipped(lambda value, _: leaf(value), read, read)


def leaves(read: Read) -> Iterator[Value]:
    if isinstance(read, Value):
        yield read
    elif isinstance(read, tuple | Record):
        for part in read if isinstance(read, tuple) else read.fields.values():
            yield from leaves(part)


def as_kind(shape: Value, value: Value) -> Value:
    """Any number may stand where a float is expected."""
    if shape.kind == "float" and value.kind in NUMBERS:
        return Value("float", real(value.term))
    if shape.kind != value.kind:
        raise Refused(f"{described(value)} stands where {described(shape)} is expected")
    return value


def either(condition: Term, one: Value, other: Value) -> Value:
    if one.kind != other.kind and {one.kind, other.kind} <= {*NUMBERS}:
        return Value("float", when(condition, real(one.term), real(other.term)))
    if one.kind != other.kind or str(one.n) != str(other.n):
        raise Refused(f"this may be {described(one)} or {described(other)}")
    return Value(one.kind, when(condition, one.term, other.term), one.n)


def well_formed(read: Read) -> list[Term]:
    sized = [(KINDS[value.kind].of_width, value) for value in leaves(read) if value.kind in KINDS]
    return [of_width(value.term, value.n) for of_width, value in sized if of_width and value.n is not None]


def described(read: Read) -> str:
    if isinstance(read, Value):
        return f"{'an' if read.kind == 'int' else 'a'} {read.kind}"
    return "None" if read is None else getattr(read, "__name__", f"a {type(read).__name__.lower()}")


def kind_of(read: Read) -> str:
    """As the table of words spells it: int, [int], ()."""
    if isinstance(read, list | tuple):
        return ("[{}]" if isinstance(read, list) else "({})").format(",".join(map(kind_of, read)))
    return read.kind if isinstance(read, Value) else "?"


def joined(function: Read, arguments: tuple[Read, ...], keywords: Mapping[str, Read]) -> Partial:
    if isinstance(function, Partial):
        return Partial(function.function, (*function.arguments, *arguments), {**function.keywords, **keywords})
    return Partial(function, arguments, keywords)


def bound(function: Any, arguments: Sequence[Read], keywords: Mapping[str, Read], skipping: int = 0) -> dict[str, Read]:
    """A value for each parameter, as Python would give them."""
    signature = inspect.signature(function)
    signature = signature.replace(parameters=list(signature.parameters.values())[skipping:])
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in signature.parameters.values()):
        raise Refused(f"{described(function)} takes * or **")
    try:
        given = signature.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise Refused(f"{described(function)}: {error}") from None
    for each in dataclasses.fields(function) if dataclasses.is_dataclass(function) else ():
        if each.name not in given and each.default_factory is not dataclasses.MISSING:
            if each.default_factory is not dict:
                raise Refused(f"{each.name} has a default_factory, so it must be given")
            given[each.name] = {}
    return {
        name: given[name] if name in given else constant(each.default) for name, each in signature.parameters.items()
    }


def as_term(kind: str, read: Read) -> Term:
    term: Term = zipped(as_kind, Value(kind, TRUE), read).term
    return term


def letters(prefix: str) -> Fresh:
    """A maker of variables that nothing has seen."""
    made: list[Term] = []

    def fresh(sort: Sort) -> Term:
        made.append(Symbol(f"{prefix}_{len(made) + 1}", (), sort)())
        return made[-1]

    return fresh
