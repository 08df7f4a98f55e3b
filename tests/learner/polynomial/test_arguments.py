"""SymPy's forms, the limit on multiplying out, and wrong arguments."""

import re

import numpy as np
import pytest
import sympy
from hypothesis import given, settings

from learner import Polynomial as P
from learner import format_system, parse_lookup_table, parse_system
from learner.polynomial import expansion
from specs.library.polynomial.model import listings, model
from specs.stating.scopes import between

x0, x1, x2 = sympy.symbols("x:3")
F = P([(0, 3), (7,), ()])

EXPRESSIONS = {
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
MISTAKES = {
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
    "a symbol with no name": (lambda: P.from_sympy(x0, "a, b"), "'x0' is not among the names"),
    "a list for a substitution": (lambda: F.substitute([1, 0]), "takes a dict"),
    "a 2 for a variable": (lambda: F.substitute({0: 2}), "replaced by 0, 1 or a Polynomial, not by 2"),
    "a name for an index": (lambda: F.substitute({"k0": 1}), "by its index"),
    "a negative variable": (lambda: F.derivative(-1), "by its index"),
    "too few names": (lambda: F.to_text("a..g"), "x7 has no name: only 7"),
    "too few names for SymPy": (lambda: F.to_sympy("a..g"), "x7 has no name"),
    "a set of names": (lambda: F.to_text({"a", "b"}), "not a set"),
    "a number for names": (lambda: F.to_text(8), "not a int"),
    "a number for a name": (lambda: F.to_text([1]), "a name is a string"),
    "a name twice": (lambda: F.to_text("k0..k7, k3"), "'k3' is listed twice"),
    "a range over two families": (lambda: F.to_text("k0..v7"), "'k0..v7' is neither a name"),
    "code for a name": (lambda: F.to_text(["a*/b"]), "is neither a name"),
    "a line break in a name": (lambda: F.to_text(["a\n"]), "is neither a name"),
    "too many names": (lambda: F.to_text("k0..k999999999"), "limit of 2,000,000"),
    "an unknown format": (lambda: F.to_text(format="vhdl"), "one of text, anf, c, verilog, masks"),
    "too long a mask": (lambda: P([(10**8,)]).to_text(format="masks"), "past the limit"),
    "too narrow an input": (lambda: format_system([F], n=7), "x7 needs n ≥ 8"),
    "one polynomial for a system": (lambda: format_system(F), "use its to_text"),
    "an index past n in a system": (lambda: parse_system("x0\nx5", n=5), "line 2, column 1: x5 needs n ≥ 6"),
    "an unknown order": (lambda: P.from_truth_table("01", order="msb"), "sage, sympy or abc"),
    "an unknown base": (lambda: parse_lookup_table("0 1", 8), "2, 10 or 16"),
}

# Step by step from the factor with fewest terms: the most monomials that it can write, times 8 plus their degree.
CHARGES = [
    ("(x0+x1)(x2+x3)(x4+x5)", 1 * 8 + 2 * 9 + 4 * 10 + 8 * 11),
    ("(x0+x1+x2)(x3x4+1)x8x9", 1 * 10 + 2 * 12 + 6 * 13),
    ("(x0+1)(x0+1)(x0+1) + x1", 1 * 8 + 2 * 9 + 4 * 9 + 4 * 9),  # one variable has only two monomials
    ("(x0x1x2)x3 + x4x4 + (x5x6x7x8)x9", 2 + 3),  # variables copied out of brackets, but one for each factor
    ("x0(x1+x1)(x2+x3)", 1 * 9),
]


@pytest.mark.parametrize("meaning", EXPRESSIONS)
def test_sympy_forms(meaning):
    assert str(P.from_sympy(EXPRESSIONS[meaning]())) == meaning


def test_sympy_keeps_names():
    a, b, key = sympy.symbols("a b key")
    assert P.from_sympy(key & a, "a, b, key") == P([(0, 2)])
    assert P([(0, 1), (2,)]).to_sympy("a, b, key") == (a & b) ^ key


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_refused_with_its_cause(mistake):
    action, cause = MISTAKES[mistake]
    with pytest.raises(ValueError, match=re.escape(cause)):
        action()


@pytest.mark.parametrize(("text", "words"), CHARGES)
def test_multiplying_out_is_refused_exactly_past_its_stated_cost(text, words, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_EXPANSION", words)
    P.parse(text)
    monkeypatch.setattr(expansion, "MAX_EXPANSION", words - 1)
    with pytest.raises(ValueError, match="limit"):
        P.parse(text)


@settings(deadline=None, database=None)
@given(listings(between(0, 3)), listings(between(0, 3)))
def test_sums_products_tables_and_both_conversions_agree_with_sympy(f, g):
    symbols, ours = sympy.symbols("x:4"), P(f)
    left, right = (
        sympy.Poly(sum(sympy.prod(symbols[i] for i in monomial) for monomial in listed), *symbols, modulus=2)
        for listed in (f, g)
    )
    for found, theirs in (ours + P(g), left + right), (ours * P(g), left * right):
        expected = model([i for i in range(4) if powers[i]] for powers, c in theirs.terms() if c)
        assert model(found.monomials) == model(P.from_sympy(theirs).monomials) == expected
    assert ours.to_sympy() == sympy.Xor(*(sympy.And(*(symbols[i] for i in monomial)) for monomial in model(f)))
    assert P.from_sympy(sympy.logic.boolalg.ANFform(symbols[::-1], ours.truth_table(4).tolist())) == ours
