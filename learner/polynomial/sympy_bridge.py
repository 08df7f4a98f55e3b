"""To and from SymPy. `Polynomial` imports this on first use, since SymPy is slow to load."""

from typing import Any

import sympy
from sympy.logic import boolalg

from learner.polynomial.expansion import Expansion, Sum, negated, total
from learner.polynomial.monomials import Terms, variables_of
from learner.polynomial.text.names import Names, Variables, shown


def to_sympy(monomials: Terms, names: Names | None) -> Any:
    symbol = {i: sympy.Symbol(names.name(i) if names else f"x{i}") for i in variables_of(monomials)}
    return sympy.Xor(*(sympy.And(*(symbol[i] for i in monomial)) for monomial in monomials))


def from_sympy(expression: Any, names: Names | None) -> Terms:
    if isinstance(expression, sympy.Poly):
        if expression.domain.characteristic() not in (0, 2):
            raise ValueError(f"the polynomial is over {expression.domain}, not over GF(2) or the integers")
        expression = expression.as_expr()
    if not isinstance(expression, sympy.Basic | int):
        raise ValueError(f"from_sympy takes a SymPy expression, not a {type(expression).__name__}")
    variables, expansion = Variables(names=names), Expansion()

    def convert(node: Any) -> Sum:
        match node:
            case sympy.Symbol() | sympy.Indexed():
                return {(variables.index(str(node)),)}
            case sympy.Integer() | int():
                return {()} if node % 2 else set()
            case boolalg.BooleanAtom():
                return {()} if node else set()
            case sympy.Add() | sympy.Xor():
                return total(map(convert, node.args))
            case sympy.Mul() | sympy.And():
                return expansion.product(list(map(convert, node.args)))
            case sympy.Or():
                return expansion.disjunction(list(map(convert, node.args)))
            case sympy.Not():
                return negated(convert(node.args[0]))
            case sympy.Pow() if node.exp.is_Integer and node.exp > 0:
                return convert(node.base)
            case sympy.Implies() | sympy.Equivalent() | sympy.ITE():
                return convert(node.to_nnf(simplify=False))
        raise ValueError(f"{shown(str(node))} is neither a Boolean formula nor a polynomial over GF(2)")

    try:
        return frozenset(convert(expression))
    except RecursionError:
        raise ValueError("the expression is nested past Python's recursion limit") from None
