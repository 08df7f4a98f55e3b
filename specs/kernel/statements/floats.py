"""A statement may say 0.5 or 1/2. But Python works out 1 + 2**-60 before any phrase sees it, and gets 1.

So a float counts only if the source shows it, typed at the very place where it meets a phrase.
"""

import ast
import linecache
import sys
from fractions import Fraction
from functools import cache
from itertools import islice
from operator import add, mul, neg, sub, truediv
from types import CodeType
from typing import Any

_OPERATORS: dict[type, Any] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv, ast.Pow: pow, ast.USub: neg}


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
        if isinstance(node, ast.BinOp | ast.Compare | ast.Call):
            span = (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
            if span == place or (isinstance(node, ast.Call) and span[1::2] == place[1::2]):  # a method's starts later
                return [x for operand in ast.iter_child_nodes(node) if (x := _exactly(operand, source)) is not None]
    return []


def _exactly(node: ast.AST, source: str) -> Fraction | None:
    match node:
        case ast.keyword(value=operand):
            return _exactly(operand, source)
        case ast.Constant(value=int(whole)):
            return Fraction(whole)
        case ast.Constant(value=float()):
            return Fraction(str(ast.get_source_segment(source, node)))
        case ast.UnaryOp(op=op) | ast.BinOp(op=op) if type(op) in _OPERATORS:
            operands = [_exactly(each, source) for each in ast.iter_child_nodes(node) if each is not op]
            if None not in operands and isinstance(result := _OPERATORS[type(op)](*operands), Fraction):  # no root is
                return result
    return None
