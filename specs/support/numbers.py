"""The numbers that the source of `learner` spells out: literals, constants, arithmetic on them, and types."""

import ast
import inspect
import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Call, ast.Attribute, ast.operator, ast.unaryop, ast.Load)
_PURE = {"int", "float", "Fraction", "np", "sys", "math"}
_PURE_ATTRIBUTE = re.compile(r"[if]info|u?int\d+|float\d+|float_info|max|min|eps|epsilon|tiny|maxsize")
_TYPE = re.compile(r"u?int(8|16|32|c)|u?short|float(16|32)|half|single|[<>=]?[uif][124]")


class SourceNumber(NamedTuple):
    value: int | float | Fraction
    node: ast.expr


@cache
def tree_of(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


def numbers_under(node: ast.AST, module: ModuleType) -> Iterator[SourceNumber]:
    """Each longest expression whose value is fixed once the module is loaded."""
    if isinstance(node, ast.expr) and _is_fixed(node):
        with suppress(Exception):
            value = eval(compile(ast.Expression(node), "", "eval"), vars(module))
            if isinstance(value, int | float | Fraction) and not isinstance(value, bool) and abs(value) != math.inf:
                yield SourceNumber(value, node)
                return
    for child in ast.iter_child_nodes(node):
        yield from numbers_under(child, module)


def _is_fixed(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id.isupper() or node.id in _PURE
    if isinstance(node, ast.Attribute) and not _PURE_ATTRIBUTE.fullmatch(node.attr):
        return False
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float)
    return isinstance(node, _ARITHMETIC) and all(map(_is_fixed, ast.iter_child_nodes(node)))


def sizes_in(*code: Any) -> set[int]:
    """The sizes at which these modules, classes or functions might change course, with the functions that they call.

    A small fraction stands for its inverse, and a narrow type for the first count that it cannot hold.
    """
    reached, sizes = list(code), set[int]()
    for each in reached:
        own, called = _read(each)
        sizes |= own
        reached += [further for further in called if further not in reached]
    return sizes


@cache
def _read(code: Any) -> tuple[set[int], list[Any]]:
    """A class of another module is not followed, since a mere annotation would lead to all of `learner`."""
    module = code if isinstance(code, ModuleType) else sys.modules[code.__module__]
    node: ast.AST = tree_of(module)
    if code is not module:
        name = code.__qualname__.partition(".")[0]
        node = next((each for each in tree_of(module).body if getattr(each, "name", None) == name), node)
    values = (abs(Fraction(value)) for value, _ in numbers_under(node, module) if value)
    sizes = {round(max(value, 1 / value)) for value in values}
    called = []
    for each in ast.walk(node):
        word = getattr(each, "attr", None) or getattr(each, "value", None)
        if isinstance(word, str) and _TYPE.fullmatch(word):
            kind = np.dtype(word)
            sizes.add(2 ** (np.finfo(kind).nmant + 1) if kind.kind == "f" else int(np.iinfo(kind).max) + 1)
        elif isinstance(each, ast.Name) and callable(named := vars(module).get(each.id)):
            home = getattr(named := inspect.unwrap(named), "__module__", None) or ""
            is_followed = home == module.__name__ or (inspect.isfunction(named) and home.startswith("learner."))
            if is_followed and hasattr(named, "__qualname__") and named not in called:
                called.append(named)
    return sizes, called
