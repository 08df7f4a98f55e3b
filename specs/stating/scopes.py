"""Generators that say what they cover, so that the scope in a report cannot drift from the cases that ran."""

import inspect
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from itertools import chain, product
from operator import or_
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from specs.verdicts import Case

T = TypeVar("T")
Cases = Callable[[int], Iterable[Case]]  # from a size. Unless it is an Enumeration, its docstring is its scope

_SCOPES: WeakKeyDictionary[SearchStrategy[Any], str | Callable[[], str]] = WeakKeyDictionary()
_LETTERS = {"degree": "d", "sparsity": "s", "epsilon": "ε", "delta": "δ", "beta": "β"}


def described(strategy: SearchStrategy[T], scope: str | Callable[[], str]) -> SearchStrategy[T]:
    """`scope` follows the argument's name, as in "n from 1 to 8". An empty one leaves the argument out.

    One that is built from other scopes is a function, since a check that states its own scope needs none of them.
    """
    own = st.deferred(lambda: strategy)  # Hypothesis shares equal strategies, and they may be described differently
    _SCOPES[own] = scope
    return own


def between(low: int, high: int) -> SearchStrategy[int]:
    return described(st.integers(low, high), f"from {_shown(low)} to {_shown(high)}")


def reals(low: float, high: float) -> SearchStrategy[float]:
    return described(st.floats(low, high), f"from {_shown(low)} to {_shown(high)}")


def among(*values: T) -> SearchStrategy[T]:
    return described(st.sampled_from(values), _in_words(values))


def either(*strategies: SearchStrategy[T]) -> SearchStrategy[T]:
    return described(st.one_of(strategies), lambda: " or ".join(map(scope_of, strategies)))


def several(each: SearchStrategy[T], least: int, most: int) -> SearchStrategy[tuple[T, ...]]:
    count = f"{least} to {most}" if least < most else most
    return described(
        st.lists(each, min_size=least, max_size=most).map(tuple), lambda: f"as {count} values, each {scope_of(each)}"
    )


def scope_of(given: SearchStrategy[Any] | Mapping[str, SearchStrategy[Any]]) -> str:
    if isinstance(given, Mapping):
        return _named({name: scope_of(strategy) for name, strategy in given.items()})
    if given not in _SCOPES:
        raise TypeError(f"{given} does not say what it covers: wrap it in described(), or give the check a scope")
    scope = _SCOPES[given]
    return scope if isinstance(scope, str) else scope()


class Axis(NamedTuple):
    """The values of one argument of a grid, from the check's size and the arguments before it."""

    scope: str
    values: Callable[[int, Case], Iterable[Any]]


SIZE = Axis("= {size}", lambda size, _: [size])


def From(low: int) -> Axis:
    """The integers from `low` to the check's size, which grows with the profile."""
    return Axis(f"from {low} to {{size}}", lambda size, _: range(low, size + 1))


def steps_to(high: int) -> Axis:
    """From 1 to `high` in equal ratios, with as many steps as the check's size."""
    scope = f"from 1 to {high} in up to {{size}} steps"
    return Axis(scope, lambda size, _: sorted({round(high ** (step / size)) for step in range(size + 1)}))


def each_key(table: Collection[str]) -> Axis:
    """For a table that is too long to list in a scope."""
    return Axis(f"any of the {len(table)} listed", lambda *_: table)


@dataclass(frozen=True)
class Enumeration:
    scope: str  # with {size} for the check's size, and {most n} for the largest n of any case
    cases: Cases

    def __call__(self, size: int) -> Iterable[Case]:
        return self.cases(size)

    def __add__(self, other: "Enumeration") -> "Enumeration":
        return Enumeration(f"{self.scope}; and {other.scope}", lambda size: chain(self(size), other(size)))


def grid(*crossed: Enumeration, **axes: Axis | Iterable[Any]) -> Enumeration:
    """Every combination of these values, and of a case from each of `crossed`."""
    named = {name: axis if isinstance(axis, Axis) else _fixed(tuple(axis)) for name, axis in axes.items()}

    def along(name: str, size: int, cases: Iterable[Case]) -> Iterator[Case]:
        return ({**case, name: value} for case in cases for value in named[name].values(size, case))

    def every(size: int) -> Iterable[Case]:
        cases: Iterable[Case] = (reduce(or_, some, {}) for some in product(*(each(size) for each in crossed)))
        for name in named:
            cases = along(name, size, cases)
        return cases

    own = _named({name: axis.scope for name, axis in named.items()})
    return Enumeration(", ".join(filter(None, [*(f"({each.scope})" for each in crossed), own])), every)


def as_run(scope: str, cases: Cases, size: int) -> str:
    """The scope with its blanks filled in."""

    def most(blank: re.Match[str]) -> str:
        largest = max((case.get(blank[1], 0) for case in cases(size)), default=0)
        return f"{largest:,}" if largest < 10**10 else f"{Decimal(largest):.1e}"

    return re.sub(r"\{most (\w+)\}", most, scope.replace("{size}", str(size)))


def _fixed(values: Sequence[Any]) -> Axis:
    return Axis(_in_words(values), lambda *_: values)


def listed(*cases: Case) -> Enumeration:
    return Enumeration(scope_of_cases(cases), lambda _: cases)


def first_of(*cases: Case) -> Enumeration:
    """As many of these as the check's size."""
    return Enumeration(f"the first {{size}} of: {_one_by_one(cases)}", lambda size: cases[:size])


def rows_of(names: str, *rows: Sequence[Any]) -> list[Case]:
    """Cases as a table, under a heading such as "n sparsity"."""
    return [dict(zip(names.split(), row, strict=True)) for row in rows]


def scope_of_cases(cases: Sequence[Case]) -> str:
    """As a grid, if they are every combination of their values, and otherwise one by one."""
    if cases and all(case.keys() == cases[0].keys() for case in cases):
        axes = {name: list(dict.fromkeys(_shown(case[name]) for case in cases)) for name in cases[0]}
        if len({tuple(_shown(case[name]) for name in axes) for case in cases}) == math.prod(map(len, axes.values())):
            return _named({name: _in_words(values) for name, values in axes.items()})
    return _one_by_one(cases)


def _one_by_one(cases: Sequence[Case]) -> str:
    return "; ".join(_named({name: _in_words([value]) for name, value in case.items()}) for case in cases)


def sentence_of(function: Callable[..., Any]) -> str:
    """The first paragraph of its docstring, on one line."""
    if not (text := inspect.getdoc(function)):
        raise TypeError(f"{function.__name__} needs a docstring, which is what the report says of it")
    return " ".join(text.split("\n\n")[0].split())


def _named(scopes: Mapping[str, str]) -> str:
    return ", ".join(f"{_LETTERS.get(name, name)} {scope}" for name, scope in scopes.items() if scope)


def _in_words(values: Iterable[Any]) -> str:
    shown = list(map(_shown, values))
    return f"= {shown[0]}" if len(shown) == 1 else f"in {{{', '.join(shown)}}}"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})"
    if isinstance(value, int) and re.fullmatch("10{9,}", digits := str(value)):
        return f"10^{len(digits) - 1}"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
