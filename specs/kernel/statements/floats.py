"""A statement may say 0.5 or 1/2. But Python works out 1 + 2**-60 before any phrase sees it, and gets 1.

So a float counts only if the source shows it, typed at the very place where it meets a phrase.
"""

import ast
import linecache
import operator
import sys
from fractions import Fraction
from functools import cache
from itertools import islice
from types import CodeType
from typing import Any

_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def as_typed(value: float) -> Fraction:
    frame: Any = sys._getframe()
    while frame.f_globals.get("__name__", "").startswith(("specs.kernel.", "specs.symbolic")):
        frame = frame.f_back
    if frame.f_code is Fraction.__pow__.__code__:  # it turns its base into a float before it asks the exponent
        return Fraction(frame.f_locals["a"])
    typed = {exact for exact in _typed_operands(frame.f_code, frame.f_lasti) if float(exact) == value}
    if len(typed) != 1:
        raise TypeError(
            f"the float {value} is not typed where it is used, so Python may have rounded it: "
            'write it exactly, as in Fraction("0.45"), number(2) ** -k or log(2)'
        )
    return typed.pop()


@cache
def _typed_operands(code: CodeType, instruction: int) -> list[Fraction]:
    """The exact value of each operand of this instruction that consists of numerals alone."""
    source = "".join(linecache.getlines(code.co_filename))
    place = next(islice(code.co_positions(), instruction // 2, None))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp | ast.Compare | ast.Call) and _is_at(node, *place):
            return [x for operand in ast.iter_child_nodes(node) if (x := _exactly(operand, source)) is not None]
    return []


def _is_at(node: ast.expr, line: object, end_line: object, column: object, end_column: object) -> bool:
    starts_there = isinstance(node, ast.Call) or (node.lineno, node.col_offset) == (line, column)
    return starts_there and (node.end_lineno, node.end_col_offset) == (end_line, end_column)


def _exactly(node: ast.AST, source: str) -> Fraction | None:
    match node:
        case ast.keyword(value=operand):
            return _exactly(operand, source)
        case ast.Constant(value=int(whole)):
            return Fraction(whole)
        case ast.Constant(value=float()):
            return Fraction(str(ast.get_source_segment(source, node)))
        case ast.UnaryOp(op=ast.USub(), operand=operand) if (x := _exactly(operand, source)) is not None:
            return -x
        case ast.BinOp(left=left, op=op, right=right):
            x, y = _exactly(left, source), _exactly(right, source)
            if x is not None and y is not None and type(op) in _OPERATORS:
                return Fraction(_OPERATORS[type(op)](x, y))
            if x is not None and y is not None and isinstance(op, ast.Pow) and y.denominator == 1:
                return x**y.numerator
    return None
