"""A term about numbers, as a reader would write it."""

import re
from decimal import Decimal

from specs.kernel.statements.phrases import Number, Phrase
from specs.vocabulary.structure import extreme

# The sign of each operator, and how tightly it binds.
_INFIX = {
    "implies": (" ⇒ ", 0),
    "or": (" or ", 1),
    "and": (" and ", 2),
    "plus": (" + ", 4),
    "minus": (" − ", 4),
    "times": ("·", 5),
    "over": ("/", 5),
    "power": ("^", 7),
}
_RELATIONS = {("at_most", True): "≤≥", ("at_most", False): "><", ("equal", True): "==", ("equal", False): "≠≠"}


def text(term: Phrase, within: int = 0) -> str:
    written, tightness = _written(term)
    return f"({written})" if tightness < within else written


def comparison(relation: Phrase) -> tuple[Number, str, Number] | None:
    """Its sides and its sign, with a constant on the right. None if it is no comparison of numbers."""
    plain = relation.args[0] if relation.op == "not" else relation
    if not ((marks := _RELATIONS.get((plain.op, plain is relation))) and isinstance(plain.args[0], Number)):
        return None
    left, right = plain.args
    is_turned = right.op == "variable" and left.op != "variable" if left.free else bool(right.free)
    return (right, marks[1], left) if is_turned else (left, marks[0], right)


def _written(term: Phrase) -> tuple[str, int]:
    if compared := comparison(term):
        return f"{text(compared[0], 4)} {compared[1]} {text(compared[2], 4)}", 3
    match term.op, term.args:
        case "variable", (name,):
            return re.split("[#′]", name)[0], 9
        case "infinity", _:
            return "∞", 9
        case "constant", (value,):
            is_decimal = value.denominator % 5 == 0 and 10**6 % value.denominator == 0
            written = str(Decimal(value.numerator) / value.denominator if is_decimal else value)
            return written, 4 if value < 0 else 5 if "/" in written else 9
        case "minus", (Phrase(op="constant", args=(0,)), x):
            return f"−{text(x, 5)}", 4
        case "over", (Phrase(op="log", args=(x,)), Phrase(op="log", args=(Phrase(op="constant", args=(2,)),))):
            return f"log({text(x)})", 9
        case "if_else", (condition, _, _) if name := extreme(term):
            return f"{name}({', '.join(map(text, condition.args))})", 9
        case op, (x, y) if op in _INFIX:
            sign, tightness = _INFIX[op]
            return f"{text(x, tightness + (op == 'power'))}{sign}{text(y, tightness + 1)}", tightness
    return f"{'ln' if term.op == 'log' else term.op}({', '.join(map(text, term.args))})", 9
