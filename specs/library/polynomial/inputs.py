"""Each notation is read as it is meant, and what cannot be read is refused with its cause."""

import operator
from collections.abc import Callable, Iterable, Iterator
from inspect import signature
from typing import Any
from unittest.mock import patch

import numpy as np
import sympy

from learner import Polynomial
from learner.polynomial import expansion
from specs.checks import ByProfile, Control, Exhaustive, Procedure
from specs.claim import Part
from specs.library.polynomial.notations import READINGS, REFUSALS, TABLE_READINGS, TABLE_REFUSALS
from specs.verdicts import require

x0, x1, x2 = sympy.symbols("x:3")
# Untyped, since these are called wrongly on purpose.
P: Any = Polynomial
F: Any = Polynomial([(0, 3), (7,), ()])

_EXPRESSIONS: dict[str, Callable[[], Any]] = {
    "x0*x1 + x0 + 1": lambda: x0 >> x1,
    "x0*x1 + x1 + 1": lambda: x0 | ~x1,
    "x0*x1 + x0*x2 + x2": lambda: sympy.ITE(x0, x1, x2),
    "x0 + x1 + 1": lambda: sympy.Equivalent(x0, x1),
    "x0 + x2 + 1": lambda: (x0 + x2) ** 2 + 2 * x1 - 3,
    "x3*x7": lambda: sympy.IndexedBase("k")[3] * sympy.Symbol("k_7"),
    "x1": lambda: sympy.Poly(sympy.Pow(x1, 3) + 4),
    "x2": lambda: sympy.Pow(x2, 1, evaluate=False),
    "1": lambda: sympy.true,
    "0": lambda: sympy.false,
}

# What a caller may get wrong, and the cause that the ValueError must name.
_MISTAKES: dict[str, tuple[Callable[[], object], str]] = {
    "a negative index": (lambda: P([(5, -1, 3)]), "indices run from 0"),
    "too large an index": (lambda: P([(0, 1, 10**9)]), "indices run from 0 to 999,999,999"),
    "a float for an index": (lambda: P([(1.0,)]), "integer indices"),
    "indices for monomials": (lambda: P([0, 3]), "integer indices"),
    "text for monomials": (lambda: P("x0"), "Polynomial.parse reads text"),
    "a number for monomials": (lambda: P(1), "iterable of monomials"),
    "bytes for text": (lambda: P.parse(b"x0"), "takes a string"),
    "no text": (lambda: P.parse(""), "holds no polynomial"),
    "only a name": (lambda: P.parse("# a comment\nf =\n"), "holds no polynomial"),
    "a float for n": (lambda: P.parse("x0", 2.5), "n must be"),
    "an index of n": (lambda: P.parse("x510*x0", 510), "column 1: x510 needs n ≥ 511"),
    "an index past n": (lambda: P.parse("x0 + x9 + x9", 5), "column 6: x9 needs n ≥ 10"),
    "only indices past n": (lambda: P.parse("x9", 5), "x9 needs n ≥ 10"),
    "any index where n is 0": (lambda: P.parse("x0", 0), "x0 needs n ≥ 1"),
    "a short point": (lambda: F((0,) * 7), "x7 needs points of length 8 or more, not 7"),
    "a much shorter point": (lambda: F((0,)), "x7 needs points of length 8"),
    "a point with a 2": (lambda: F((2,) * 8), "must be 0 or 1"),
    "a point with a -1": (lambda: F((-1,) * 8), "must be 0 or 1"),
    "an int for a point": (lambda: F(11), "for an int use at"),
    "a batch for a point": (lambda: F(np.ones((8, 8), np.uint8)), "for a batch evaluate"),
    "a negative int": (lambda: F.at(-1), "negative"),
    "a point for an int": (lambda: F.at((1, 0)), "takes an int"),
    "a point for a batch": (lambda: F.evaluate([1] * 8), "shape is (8,)"),
    "three dimensions": (lambda: F.evaluate([[[1] * 8]]), "shape is (1, 1, 8)"),
    "short rows": (lambda: F.evaluate([[1] * 7]), "x7 needs points of length 8"),
    "a row with 256": (lambda: F.evaluate([[256] * 8]), "must be 0 or 1"),
    "a row with -1": (lambda: F.evaluate([[-1] * 8]), "must be 0 or 1"),
    "a row of text": (lambda: F.evaluate([["1"] * 8]), "must be 0 or 1"),
    "bytes with a 2": (lambda: F.evaluate(np.eye(8, dtype=np.uint8) * 2), "must be 0 or 1"),
    "bytes with a 3": (lambda: F.evaluate(np.full((9999, 8), 3, np.uint8)), "must be 0 or 1"),
    "too small a table": (lambda: F.truth_table(7), "x7 needs n ≥ 8"),
    "a much smaller table": (lambda: F.truth_table(2), "x7 needs n ≥ 8"),
    "too large a table": (lambda: F.truth_table(100), "past the limit of 28"),
    "text for a polynomial": (lambda: F.distance("x0"), "takes a Polynomial"),
    "a negative work limit": (lambda: F.distance(F, work_limit=-1), "work_limit must be"),
    "a fraction in SymPy": (lambda: P.from_sympy(x0 / 2), "neither"),
    "a quotient in SymPy": (lambda: P.from_sympy(1 / x0), "neither"),
    "a root in SymPy": (lambda: P.from_sympy(sympy.sqrt(x0)), "neither"),
    "a power 0 in SymPy": (lambda: P.from_sympy(sympy.Pow(x0, 0, evaluate=False)), "neither"),
    "a symbol with no index": (lambda: P.from_sympy(sympy.Symbol("a")), "no variable"),
    "two families in SymPy": (lambda: P.from_sympy(x0 & sympy.Symbol("y0")), "two families"),
    "another field in SymPy": (lambda: P.from_sympy(sympy.Poly(x0, modulus=3)), "not over GF(2)"),
    "text for SymPy": (lambda: P.from_sympy("x0"), "takes a SymPy expression"),
    "a huge formula in SymPy": (lambda: P.from_sympy(sympy.Or(*sympy.symbols("x:40"))), "limit"),
}


def _refusal(action: Callable[[], object]) -> str:
    try:
        return f"none: it gave {action()!r}"
    except ValueError as error:
        return str(error)


def reads_text(text: str, meaning: str, *, parse: Procedure = Polynomial.parse) -> None:
    found = parse(text)
    require(str(found) == meaning, f"it is read as {found}")
    n = max(found.variables, default=-1) + 1
    require(parse(meaning, n) == parse(f"({meaning})", n) == found, f"{meaning} is read otherwise with n = {n}")


def refuses_text(text: str, line: int, column: int, cause: str, *, parse: Procedure = Polynomial.parse) -> None:
    message = _refusal(lambda: parse(text))
    require(message.startswith(f"line {line}, column {column}: ") and cause in message, f"the refusal is {message}")


def reads_table(text: str, meaning: str, *, read: Procedure = Polynomial.from_truth_table) -> None:
    require(str(read(text)) == meaning, f"it is read as {read(text)}")


def refuses_table(table: Any, n: int | None, cause: str, *, read: Procedure = Polynomial.from_truth_table) -> None:
    message = _refusal(lambda: read(table, n))
    require(cause in message, f"the refusal is {message}")


def reads_sympy(meaning: str, *, read: Procedure = Polynomial.from_sympy) -> None:
    expression = _EXPRESSIONS[meaning]()
    require(str(read(expression)) == meaning, f"{expression} is read as {read(expression)}")


def names_the_mistake(mistake: str, *, make: Procedure = operator.call) -> None:
    action, cause = _MISTAKES[mistake]
    message = _refusal(lambda: make(action))
    require(cause in message, f"the refusal is {message}")


def charges_as_stated(text: str, words: int, *, parse: Procedure = Polynomial.parse) -> None:
    with patch.object(expansion, "MAX_EXPANSION", words):
        require(_refusal(lambda: parse(text)).startswith("none"), f"it is refused under a limit of {words} words")
    with patch.object(expansion, "MAX_EXPANSION", words - 1):
        require("limit" in _refusal(lambda: parse(text)), f"it is read under a limit of {words - 1} words")


# Step by step from the factor with fewest terms: the most monomials that it can write, times 8 plus their degree.
_CHARGES = [
    ("(x0+x1)(x2+x3)(x4+x5)", 1 * 8 + 2 * 9 + 4 * 10 + 8 * 11),
    ("(x0+x1+x2)(x3x4+1)x8x9", 1 * 10 + 2 * 12 + 6 * 13),
    ("(x0+1)(x0+1)(x0+1) + x1", 1 * 8 + 2 * 9 + 4 * 9 + 4 * 9),  # one variable has only two monomials
    ("(x0x1x2)x3 + x4x4 + (x5x6x7x8)x9", 2 + 3),  # variables copied out of brackets, but one for each factor
    ("x0(x1+x1)(x2+x3)", 1 * 9),
]


def _listed(name: str, says: str, statement: Procedure, rows: Iterable[Any], control: Control) -> Part:
    """A part that is checked on rows of the statement's arguments."""
    cases = [signature(statement).bind(*row).arguments for row in rows]
    scope = "the listed examples"
    check = Exhaustive(statement, cases=lambda _: cases, size=ByProfile(1, 1, 1), scope=scope, control=control)
    return Part(name, says, [check])


def _pairs(readings: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    return ((text, meaning) for meaning, texts in readings.items() for text in texts)


PARTS = [
    _listed(
        "notations",
        "Text from Sage, SymPy, C, Verilog, Singular, LaTeX and print is read as it is meant.",
        reads_text,
        _pairs(READINGS),
        Control("^ read as a product", parse=lambda text, *n: Polynomial.parse(text.replace(" ^ ", " & "), *n)),
    ),
    _listed(
        "ambiguity",
        "Text that is ambiguous, broken or past a limit is refused with its cause and its column.",
        refuses_text,
        REFUSALS,
        Control("^ always read as XOR", parse=lambda text: Polynomial.parse(text.replace("^", "+"))),
    ),
    _listed(
        "expansion",
        "With the limit lowered, multiplying out is refused exactly when its stated cost passes it.",
        charges_as_stated,
        _CHARGES,
        Control("each text charged twice", parse=lambda text: Polynomial.parse(f"{text} + {text}")),
    ),
    _listed(
        "table-notations",
        "A truth table is read from the forms in which a file may hold it.",
        reads_table,
        _pairs(TABLE_READINGS),
        Control("0 and 1 exchanged", read=lambda text: Polynomial.from_truth_table(text) + 1),
    ),
    _listed(
        "bad-tables",
        "What is not a truth table is refused with its cause.",
        refuses_table,
        TABLE_REFUSALS,
        Control("−1 read as 1", read=lambda table, n: Polynomial.from_truth_table(np.abs(table), n)),
    ),
    _listed(
        "sympy-forms",
        "SymPy's connectives and integer polynomials are read as they are meant.",
        reads_sympy,
        zip(_EXPRESSIONS),
        Control("0 and 1 exchanged", read=lambda expression: Polynomial.from_sympy(expression) + 1),
    ),
    _listed(
        "mistakes",
        "A wrong argument is refused with its cause.",
        names_the_mistake,
        zip(_MISTAKES),
        Control("nothing refused", make=lambda _: F),
    ),
]
