"""The syntax of the function that really runs, and what its global names stand for."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from types import CodeType, FunctionType

from proofs_check.induction.kernel.rules import Rejected


class Refused(Rejected):
    """The code is outside the subset. The statement that is being read adds its place."""

    placed = False


def definition(function: object) -> ast.FunctionDef:
    """Its source must compile to the very code that it has, so an edit since the import is refused too."""
    name = getattr(function, "__name__", function)
    if type(function) is not FunctionType or function.__closure__ or hasattr(function, "__wrapped__"):
        raise Refused(f"{name} is neither a word nor a plain function, without a decorator or a closure")
    code = function.__code__
    tree, compiled = _module("".join(linecache.getlines(code.co_filename, function.__globals__)))
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            raise Refused(f"the module of {name} rebinds {node.names[0]}, at line {node.lineno}")
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and code in compiled:
            first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            if first_line == code.co_firstlineno and node.name == code.co_name:
                if any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node)):
                    raise Refused(f"{name} is a generator")
                return node
    raise Refused(f"the code of {name} is not what its source says")


def looked_up(function: FunctionType, name: str) -> object:
    if name in (*function.__code__.co_varnames, *function.__code__.co_cellvars):
        raise Refused(f"{name} may have no value here")
    for scope in (function.__globals__, vars(builtins)):
        if name in scope:
            return scope[name]
    raise Refused(f"{name} is not defined")


def place(function: FunctionType, node: ast.stmt | ast.expr) -> str:
    return f"{PurePath(function.__code__.co_filename).name}:{node.lineno}"


@cache
def _module(text: str) -> tuple[ast.Module, list[CodeType]]:
    def within(code: CodeType) -> Iterator[CodeType]:
        yield code
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from within(constant)

    return ast.parse(text), list(within(compile(text, "", "exec", dont_inherit=True)))
