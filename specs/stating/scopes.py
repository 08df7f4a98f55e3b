"""Generators that say what they cover, so that the scope in a report cannot drift from the cases that ran."""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from specs.verdicts import Case

T = TypeVar("T")
Cases = Callable[[int], Iterable[Case]]  # from a size; its docstring is its scope, and may use {size}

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


class From:
    """An axis of a grid that grows with the profile: the integers from `low` to the check's size."""

    def __init__(self, low: int) -> None:
        self.low = low


def grid(**axes: From | Iterable[Any]) -> Cases:
    """Every combination of these values."""
    fixed = {name: tuple(axis) for name, axis in axes.items() if not isinstance(axis, From)}
    growing = {name: axis.low for name, axis in axes.items() if isinstance(axis, From)}

    def cases(size: int) -> Iterator[Case]:
        values = [fixed[name] if name in fixed else range(growing[name], size + 1) for name in axes]
        return (dict(zip(axes, case, strict=True)) for case in product(*values))

    cases.__doc__ = _named(
        {name: _in_words(fixed[name]) if name in fixed else f"from {growing[name]} to {{size}}" for name in axes}
    )
    return cases


def listed(*cases: Case) -> Cases:
    def same(_: int) -> Iterable[Case]:
        return cases

    same.__doc__ = scope_of_cases(cases)
    return same


def scope_of_cases(cases: Sequence[Case]) -> str:
    """As a grid, if they are every combination of their values, and otherwise one by one."""
    if cases and all(case.keys() == cases[0].keys() for case in cases):
        axes = {name: list(dict.fromkeys(_shown(case[name]) for case in cases)) for name in cases[0]}
        if len({tuple(_shown(case[name]) for name in axes) for case in cases}) == math.prod(map(len, axes.values())):
            return _named({name: _in_words(values) for name, values in axes.items()})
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
    return f"{value:.4g}" if isinstance(value, float) else str(value)
