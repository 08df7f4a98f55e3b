"""A statement may say 0.5 or 1/2. But Python works out 1 + 2**-60 before any term sees it, and gets 1."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Name, ast.operator, ast.unaryop, ast.Load)


class _Exactly(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.parse(f"Fraction({str(node.value)!r})", mode="eval").body


@cache
def refuse_rounding(statement: Callable[..., Any]) -> None:
    """Raises TypeError if some arithmetic on plain numbers in the statement's source is not exact."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(statement)))
    except (OSError, SyntaxError):  # typed at a prompt, or a lambda within a longer expression
        return
    outer = inspect.getclosurevars(statement)
    known = {**statement.__globals__, **outer.nonlocals, **(statement.__kwdefaults__ or {})}
    numbers = {name: value for name, value in known.items() if type(value) in (int, float)}
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and all(isinstance(part, _ARITHMETIC) for part in ast.walk(node)):
            written = ast.unparse(node)
            try:
                rounded = eval(written, dict(numbers))
            except (NameError, ArithmeticError, TypeError):  # it holds a term
                continue
            if isinstance(rounded, float):
                exact = {name: Fraction(str(numbers[name])) for name in compile(written, "", "eval").co_names}
                in_fractions = ast.unparse(_Exactly().visit(ast.parse(written)))
                if eval(in_fractions, {**exact, "Fraction": Fraction}) != Fraction(str(rounded)):
                    raise TypeError(f"Python rounds {written} to {rounded}: start it with a term, as in number(1) / 3")
