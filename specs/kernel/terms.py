"""The kernel's language: sorted, quantifier-free terms, which print as SMT-LIB.

Terms are immutable, so a function's body can mention only the functions that were made before it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal, TypeAlias, get_args

Sort = Literal["Bool", "Int", "Real", "Poly", "Point", "Hash", "RealTable"]
SORTS: tuple[Sort, ...] = get_args(Sort)
NUMBERS: tuple[Sort, ...] = ("Int", "Real")

# The sorts of finite trees: the constructors of each, a leaf's first, and the sorts of their fields.
DATATYPES: Mapping[Sort, Mapping[str, Mapping[str, Sort]]] = {
    "Poly": {"leaf": {"bit": "Bool"}, "node": {"without": "Poly", "cofactor": "Poly"}},
    "Point": {"empty": {}, "prefix": {"first": "Bool", "rest": "Point"}},
    "RealTable": {"flat": {"height": "Real"}, "fork": {"low": "RealTable", "high": "RealTable"}},
    "Hash": {"no_buckets": {}, "appended": {"earlier": "Hash", "latest": "Int"}},
}

# The sort of each built-in operator's result, by its SMT-LIB name and the sorts of its arguments.
OPERATORS: dict[tuple[str, ...], Sort] = {
    ("not", "Bool"): "Bool",
    **{(name, "Bool", "Bool"): "Bool" for name in ("and", "or", "xor", "=>")},
    **{("=", sort, sort): "Bool" for sort in SORTS},
    **{("ite", "Bool", sort, sort): sort for sort in SORTS},
    **{(name, sort, sort): sort for name in "+-*" for sort in NUMBERS},
    **{(name, sort, sort): "Bool" for name in ("<", "<=") for sort in NUMBERS},
    **{(name, "Int", "Int"): "Int" for name in ("div", "mod")},
    ("/", "Real", "Real"): "Real",
    ("to_real", "Int"): "Real",
    ("to_int", "Real"): "Int",
    ("exponential", "Real"): "Real",
    ("logarithm", "Real"): "Real",
}
for tree, constructors in DATATYPES.items():
    for constructor, fields in constructors.items():
        OPERATORS |= {(constructor, *fields.values()): tree, (f"(_ is {constructor})", tree): "Bool"}
        OPERATORS |= {(name, tree): sort for name, sort in fields.items()}

Operand: TypeAlias = "Term | bool | int | Fraction"


@dataclass(frozen=True, eq=False)
class Symbol:
    """A name that a query declares. A plain one is a variable, or a function's name inside its own body."""

    name: str
    domain: tuple[Sort, ...]
    sort: Sort

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w+", self.name, re.ASCII) or not {*self.domain, self.sort} <= {*SORTS}:
            raise ValueError(f"{self.name!r} needs a plain name and known sorts")

    @property
    def text(self) -> str:
        return f"${self.name}"  # no built-in name starts so

    def __call__(self, *arguments: Operand) -> Term:
        return Term(self, tuple(lift(*pair) for pair in zip(arguments, self.domain, strict=True)))


@dataclass(frozen=True, eq=False)
class Function(Symbol):
    """The function that equals `body`, in which it is called `itself`. Recursion makes `on` smaller."""

    parameters: tuple[Symbol, ...]
    body: Term
    itself: Symbol
    on: int


@dataclass(frozen=True, eq=False)
class Choice(Symbol):
    """Gives a value of `chosen` for which `body` holds, if there is one. Quantifiers are written with it."""

    parameters: tuple[Symbol, ...]
    body: Term
    chosen: Symbol


def _operator(name: str, *, reflected: bool = False) -> Callable[[Term, Operand], Term]:
    return lambda left, right: apply(name, right, left) if reflected else apply(name, left, right)


@dataclass(frozen=True, eq=False, init=False)
class Term:
    head: Symbol | str | bool | int | Fraction
    arguments: tuple[Term, ...]
    sort: Sort
    text: str
    symbols: frozenset[Symbol]

    def __init__(self, head: Symbol | str | bool | int | Fraction, arguments: Iterable[Term] = ()) -> None:
        arguments, sorts, texts, symbols = tuple(arguments), [], "", frozenset[Symbol]()
        for argument in arguments:
            sorts.append(argument.sort)
            texts += " " + argument.text
            symbols = argument.symbols if symbols <= argument.symbols else symbols | argument.symbols
        if isinstance(head, str) and (sort := OPERATORS.get((head, *sorts))):
            text = head
        elif isinstance(head, Symbol) and tuple(sorts) == head.domain:
            sort, text, symbols = head.sort, head.text, symbols | {head}
        elif isinstance(head, int | Fraction) and not sorts:
            sort, text = _literal(head)
        else:
            raise TypeError(f"{getattr(head, 'name', head)} does not apply to the sorts {tuple(sorts)}")
        text = f"({text}{texts})" if sorts else text
        vars(self).update(head=head, arguments=arguments, sort=sort, text=text, symbols=symbols)

    def substitute(self, changes: Mapping[Symbol, Term]) -> Term:
        """Replace variables, all at once."""
        if self.symbols.isdisjoint(changes):
            return self
        if isinstance(self.head, Symbol) and self.head in changes:
            if type(self.head) is not Symbol or self.arguments or changes[self.head].sort != self.sort:
                raise TypeError(f"{changes[self.head]} cannot stand for {self}")
            return changes[self.head]
        return Term(self.head, tuple([argument.substitute(changes) for argument in self.arguments]))

    def is_written_as(self, other: Term) -> bool:
        """The text alone does not tell, since two symbols may share a name."""
        symbols = self.symbols
        return (self.text, symbols) == (other.text, other.symbols) and len({x.name for x in symbols}) == len(symbols)

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value in Python: write & | ~ for and, or, not")

    def __invert__(self) -> Term:
        return apply("not", self)

    def __ne__(self, other: Operand) -> Term:  # type: ignore[override]
        return ~(self == other)

    __eq__ = _operator("=")  # type: ignore[assignment]
    __and__, __or__, __xor__ = _operator("and"), _operator("or"), _operator("xor")
    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __lt__, __gt__ = _operator("<"), _operator("<", reflected=True)
    __le__, __ge__ = _operator("<="), _operator("<=", reflected=True)
    __truediv__, __floordiv__, __mod__ = _operator("/"), _operator("div"), _operator("mod")


def _literal(value: bool | int | Fraction) -> tuple[Sort, str]:
    if isinstance(value, bool):
        return "Bool", str(value).lower()
    sort: Sort = "Int" if isinstance(value, int) else "Real"
    text = f"{abs(value)}" if sort == "Int" else f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return sort, f"(- {text})" if value < 0 else text


def lift(value: Operand, sort: Sort | None = None) -> Term:
    """A Python constant as a term. An int becomes a real where a real is expected."""
    if isinstance(value, Term):
        return value
    return Term(Fraction(value) if sort == "Real" and type(value) is int else value)


def apply(operator: str, *arguments: Operand) -> Term:
    real = "Real" in [argument.sort for argument in arguments if isinstance(argument, Term)]
    return Term(operator, tuple([lift(argument, "Real" if real else None) for argument in arguments]))


def implies(premise: Operand, conclusion: Operand) -> Term:
    return apply("=>", premise, conclusion)


def all_of(conditions: Sequence[Term]) -> Term:
    return reduce(Term.__and__, conditions) if conditions else Term(True)
