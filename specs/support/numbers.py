"""The numbers that the source of `learner` spells out: literals, constants, arithmetic on them, and types."""

import ast
import importlib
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
_KINDS = (int, float, Fraction)
_PURE = {"int", "float", "Fraction", "np", "sys", "math"}
_PURE_ATTRIBUTE = re.compile(r"[if]info|u?int\d+|float\d+|float_info|max|min|eps|epsilon|tiny|maxsize")
_TYPE = re.compile(r"u?int(8|16|32|c)|u?short|float(16|32)|half|single|[<>=]?[uif][124]")


class SourceNumber(NamedTuple):
    value: int | float | Fraction
    node: ast.expr


@cache
def tree_of(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


@cache
def imported_by(module: ModuleType) -> dict[str, Any]:
    """What it takes by name from other modules. Of an import inside a function, only our constants are loaded."""
    found = {}
    for node in ast.walk(tree_of(module)):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if (name := alias.asname or alias.name) in vars(module):
                    found[name] = vars(module)[name]
                elif alias.name.isupper() and node.module and _is_ours(node.module):
                    found[name] = getattr(importlib.import_module(node.module), alias.name)
    return found


def _is_ours(module_name: str) -> bool:
    return module_name.partition(".")[0] == "learner"


def numbers_under(node: ast.AST, module: ModuleType) -> Iterator[SourceNumber]:
    """Each longest expression whose value is fixed once the module is loaded."""
    if isinstance(node, ast.expr) and _is_fixed(node, module):
        with suppress(Exception):
            value = eval(compile(ast.Expression(node), "", "eval"), vars(module), imported_by(module))
            if isinstance(value, int | float | Fraction) and not isinstance(value, bool) and abs(value) != math.inf:
                yield SourceNumber(value, node)
                return
    for child in ast.iter_child_nodes(node):
        yield from numbers_under(child, module)


def is_constant(node: ast.AST, module: ModuleType) -> bool:
    """Such as LIMIT or bounds.LIMIT. Those of other libraries' modules, such as os.O_CLOEXEC, are no sizes."""
    if isinstance(node, ast.Attribute) and node.attr.isupper():
        owner = vars(module).get(ast.unparse(node).partition(".")[0])
        return _is_ours(owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", None) or "")
    return isinstance(node, ast.Name) and (node.id.isupper() or type(imported_by(module).get(node.id)) in _KINDS)


def _is_fixed(node: ast.AST, module: ModuleType) -> bool:
    if is_constant(node, module):
        return True
    if isinstance(node, ast.Name):
        return node.id in _PURE
    if isinstance(node, ast.Attribute) and not _PURE_ATTRIBUTE.fullmatch(node.attr):
        return False
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float)
    return isinstance(node, _ARITHMETIC) and all(_is_fixed(each, module) for each in ast.iter_child_nodes(node))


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
