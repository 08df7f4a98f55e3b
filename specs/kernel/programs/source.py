"""The syntax of the function that really runs, and what its global names stand for."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from inspect import isgeneratorfunction
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType

from specs.kernel.rules import Rejected


class Refused(Rejected):
    """The code is outside the subset."""

    where = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.args[0]}".removeprefix(": ")


def definition(function: object) -> ast.FunctionDef:
    """Its source must compile to the very code that it has, so an edit since the import is refused too."""
    name = getattr(function, "__name__", function if isinstance(function, str) else "what is called")
    if type(function) is not FunctionType or function.__closure__ or vars(function) or isgeneratorfunction(function):
        raise Refused(f"{name} is neither a word nor a plain function, without a decorator, a closure or a yield")
    code = function.__code__
    definitions, compiled = _module("".join(linecache.getlines(code.co_filename, function.__globals__)))
    node = definitions.get((code.co_firstlineno, code.co_name))
    if node is None or code not in compiled:
        raise Refused(f"the code of {name} is not what its source says")
    return node


def looked_up(function: FunctionType, name: str) -> object:
    scope = vars(builtins) | function.__globals__
    if name in (*function.__code__.co_varnames, *function.__code__.co_cellvars) or name not in scope:
        raise Refused(f"{name} may have no value here")
    return scope[name]


def member(module: ModuleType, name: str) -> object:
    if not callable(vars(module)[name]):  # its own code must not rebind it
        _module("".join(linecache.getlines(vars(module).get("__file__", ""))))
    return vars(module)[name]


@contextmanager
def placed(function: FunctionType, node: ast.stmt) -> Iterator[str]:
    """The file and line of a statement. A refusal is given those of the innermost one."""
    where = f"{PurePath(function.__code__.co_filename).name}:{node.lineno}"
    try:
        yield where
    except Refused as refused:
        refused.where = refused.where or where
        raise


@cache
def _module(text: str) -> tuple[dict[tuple[int, str], ast.FunctionDef], list[CodeType]]:
    """Its functions, by first line and name, and all the code that it compiles to."""
    definitions = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Global):
            raise Refused(f"the module rebinds {node.names[0]}, at line {node.lineno}")
        if isinstance(node, ast.FunctionDef):
            definitions[min([node.lineno, *(each.lineno for each in node.decorator_list)]), node.name] = node
    compiled = [compile(text, "", "exec", dont_inherit=True)]
    for code in compiled:
        compiled += (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return definitions, compiled
