"""Polynomials as people write them, each with what it means or why it is refused."""

import re

import pytest

from learner import Polynomial, parse_system

parse = Polynomial.parse

# A polynomial, and texts that mean it.
READINGS = {
    "x0*x1 + x2*x11 + x3 + 1": ["x0*x1 + x2*x11 + x3 + 1", "1+x3+x11*x2+x1*x0\n", " x0 * x1+x2 *x11+ x3+1 "],
    "x0*x1 + x2 + 1": [
        "x2 ^ True ^ (x0 & x1)",
        "~(x2 ^ (x0 & x1))",
        "x[0] & x[1] ^ ~x[2]",
        "(x[0] & x[1]) ^ x[2] ^ 1",
        "1 ^ x[0]*x[1] ^ x[2]",
        "x0*x1 ^ 1 ^ x2",
        "assign y = x[0] & x[1] ^ x[2] ^ 1'b1;",
        "assign y[3] = x[0] & x[1] ^~ x[2];  // output",
        "const uint8_t y = (x[0] && x[1]) ^ !x[2]; /* output\n bit */",
        "return x[0] & x[1] ^ x[2] ^ true;",
        "x0 AND x1 XOR NOT x2",
        "x[2] ~^ x[0] & x[1]",
        "y <= (x(0) and x(1)) xnor x(2);",
        "x2 ^~ (x0 & x1)",
        "y = xor(and(x0, x1), x2, 1);",
        "x0 \\& x1 \\oplus x2 \\oplus 1",
        "x0 & x1 ^ \\\n ~x2  # costs $1",
        "(x0 and x1) xor x2 xor 1",
        "x0 ∧ x1 ⊻ ¬x2",
        "x0*x1 ^^ x2 ^^ 1",
        "-x0*x1 - x2 − 1",
        "x0**2*x1 + x2**3 + 1",
        "x0.x1 + x2 + 1",
        "x0 . x1 + x2 + 1.",
        "x0 x1 + x2 + 1",
        "x00*x01 + x002 + 1",
        "Xor(And(x[0], x[1]), x[2], True)",
        "Not(Xor(And(x0,\n        x1),\n    x2))",
        "Xor[And[x0, x1], Not[x2]]",
        "y = XOR(NAND(x0, x1), x2)",
        "xnor(and(x0, x1), x2)",
        "(x0 x1 ⊕ x2)'",
        "x0 x1 ⊕ x2’",
        "not x0 ^ (x0 and not x1) ^ x2",
        "crc32_q[3] <= d[0] & d[1] ^ ~d[2];",
        "q(3) <= (d(0) and d(1)) xor d(2) xor '1';",
    ],
    "x1*x2 + x3 + 1": [
        "x(1)*x(2) + x(3) + 1",
        "poly f = x(1)*x(2)+x(3)+1;",
        "f{} = x1x2 + x3 + 1",
        "c a comment\nx(1)x(2)+x3+1",
    ],
    "x1*x12 + x3*x4": [
        r"$x_{1}x_{12} \oplus x_3 \cdot x_4$",
        r"\(x_{1} x_{12} + x_{3} x_{4}\)",
        r"$$f(x_1, \dots, x_{12}) = x_1^{2}\,x_{12} \oplus \left(x_3 \times x_4\right)$$",
        "% feedback\n\\begin{align*}\ns_{i+80} &= x_1x_{12} \\\\\n &\\oplus x_3 \\wedge x_4.\n\\end{align*}",
    ],
    "x0*x1 + x1": [r"\bar{x}_0 x_1", r"x_1\overline{x_0}", r"\neg x_0 \land x_1", "x1(x0+1)", "[1+x0]x1"],
    "x1*x2 + x0 + 1": [
        "1 ⊕ x₀ ⊕ x₁·x₂",
        "1 ⊕ x₀ ⊕ x₁x₂",
        "𝑓(𝑥) = 1 ⊕ 𝑥0 ⊕ 𝑥1 ⋅ x2",
        "f₁ := 1\xa0⊕\u2009x₀² ⊕ x₁ × x₂,",
    ],
    "x1 + x2": ["c [1] ^\nc[2]", "c (1) +\nc (2)", "c [0] = x1 ^\nx2", "c ≔ x1 ^\nx2", "c\nc ---\nc x0 + 1\nx1 + x2"],
    "x0*x1 + x0": ["x0 and not x1", "not x1 and x0", "x0 x1'", "x1'x0", "Nor(x1, ~x0)", "x0 and (not x1)"],
    "x0 + x2": [
        "q[3] <= d[0] ^ d[2];",
        "x0 x2' + x0' x2",
        "x0*!x2 + !x0*x2",
        "x0 ~^ x2 ~^ 0",
        "~x0 - x2 - 1",
        "c\nx(0) + x(2)\nc\n",
    ],
    "x14 + x44": ["0+x14+x44", "x₁₄+x₄₄+0", "x14 ^ x44 ^ False"],
    "x1*x2 + x0": ["x0 + x1x2", "k0+k1k2", "not0 + not1*not_2"],
    "x3*x7 + x1": ["K3*K7 + K1", "key[3] & key[7] ^ key[1]", "iv_3 iv_7 + iv_1", "α₃α₇+α₁", "a_in3*a_in7+a_in1"],
    "x2": ["x0*x1 + x1*x0 + x2*x2", "~~x2", "1*x2 + 0*x1", "(" * 10_000 + "x2" + ")" * 10_000],
    "0": ["x0 + (1 + x0 + x1 + (1 + x1))", "0", "1 + 1", "x0 & ~x0", "1'b0"],
    "1": ["1", "True", "x0 | ~x0"],
    "x0*x1 + x0*x2 + x1*x2 + x1": ["(x0+x1)*(x1+x2)", "(x0+x1)(x1+x2)", "(x0^x1)&(x1^x2)"],
    "x0*x1 + x0 + x1": ["x0 | x1", "x0 ∨ x1", "x0 || x1", r"x_0 \vee x_1", "x0 | x0 & x2 | x1", "Or(x0, x1)"],
    "x0": ["+".join(["x0"] * 30_001), "x0 ^ 0 ^ x1 ^ x1", "x0 & x0 ^ (0)", "x0**10", "x0^{10}", "x0¹⁰"],
    "x0 + x1": ["*".join(["(x0+x1)"] * 40)],
    "x0*x1 + x2": [
        "\ufeffx0*x1 + x2",
        "\ufeff# a comment\r\n\r\nf = x0*x1 +\r\n  x2\r\n\r\n# the end",
        "# a comment\rx0*x1 # another\r+ x2\r",
        "f =\n\tx0*x1\n\t+ x2\n",
        "x0*x1 \\\n + x2",
        "x0*\nx1 + (\nx2\n)",
    ],
    "x999999999": ["x999999999", "x[0999999999]"],
}

# A text, and the line, the column and the cause that its refusal must name.
REFUSALS = [
    ("x0^1", 1, 3, "power in Sage and XOR in C"),
    ("x0^0", 1, 3, "power in Sage and XOR in C"),
    ("x0^2 + x1", 1, 3, "power in Sage and XOR in C"),
    ("x[0] ^ (1)", 1, 6, "power in Sage and XOR in C"),
    ("x0^-1", 1, 3, "power in Sage and XOR in C"),
    ("x0^1 + x1^x2", 1, 3, "power in Sage and XOR in C"),
    ("x0^1*x1^1", 1, 3, "power in Sage and XOR in C"),
    ("k1*v1 + k2", 1, 4, "'k1' and 'v1' are of two families"),
    ("x1 + X2", 1, 6, "two families"),
    ("x0 + x1\nx2 + x3", 2, 1, "system"),
    ("f = x0\r\n\r\ng = x1", 3, 1, "system"),
    ("x0 + x1, x2", 1, 10, "system"),
    ("x0; x1;", 1, 5, "system"),
    ("x0 + x1\tx2", 1, 9, "system"),
    (r"x_0 \\ x_1", 1, 8, "system"),
    ("x0\n(x1 + 1)", 2, 1, "system"),
    ("x0 + x1 = 0", 1, 9, "equation"),
    ("x0 xor x1 = 0", 1, 11, "equation"),
    ("x0x1 = 1", 1, 6, "equation"),
    ("x0(x1 + 1) = 1", 1, 12, "equation"),
    ("x0 == 1", 1, 4, "equation"),
    ("x0 + x1 & x2", 1, 9, "add parentheses"),
    ("x0 ^ x1 && x2", 1, 9, "add parentheses"),
    ("x0 ∨ x1 ⊕ x2", 1, 9, "add parentheses"),
    ("x0 & 2", 1, 6, "only constants are 0 and 1"),
    ("x0 ^ x1 ^ 2", 1, 11, "only constants are 0 and 1"),
    ("0100", 1, 1, "only constants are 0 and 1"),
    ("0xE2", 1, 1, "only constants are 0 and 1"),
    ("1e5", 1, 1, "only constants are 0 and 1"),
    ("1.5*x0", 1, 1, "only constants are 0 and 1"),
    ("x0**0", 1, 3, "power must be 1 or more"),
    ("x1 1", 1, 4, "operator is missing"),
    ("x[1][0]", 1, 1, "more than one index"),
    ("x(1)(0)*x(2)(1) + x(2)(0)", 1, 1, "more than one index"),
    (r"x_{1}\left(0\right)+x_2", 1, 1, "more than one index"),
    (r"x_1\,(0)+x_2", 1, 1, "more than one index"),
    ("c ~^\nx1", 1, 1, "'c' is no variable"),
    ("c xnor\nx1", 1, 1, "'c' is no variable"),
    ("#define F x0 ^ \\\n x1", 1, 1, "preprocessor"),
    ("x0 ^\n#ifdef A\nx1 ^\n#else\nx2 ^\n#endif\nx3", 2, 1, "preprocessor"),
    ("#if 0\nx1\n#endif", 3, 1, "preprocessor"),
    ("x2 + x1 (1)", 1, 6, "more than one index"),
    (r"\bar{x}_1(0)", 1, 5, "more than one index"),
    ("x0 +\nc\nx1", 2, 1, "'c' is no variable"),
    ("x_{1}(-1)", 1, 1, "more than one index"),
    ("x_1^{(1)} & x_2", 1, 4, "no power"),
    ("x_1^{x_2}", 1, 4, "no power"),
    ("c ⊕\nx1", 1, 1, "'c' is no variable"),
    ("c [0] ^\nx[1]", 2, 1, "two families"),
    ("(x0 + x1)\n% 2 + x3", 2, 1, "no meaning"),
    ("not x0 & x1", 1, 8, "whether 'not' or '&' binds"),
    ("x0 x1' + x2", 1, 8, "+ often means OR"),
    ("(x0 + x1) x2'", 1, 5, "+ often means OR"),
    ("F = x1 * (!x0 + x2);", 1, 15, "+ often means OR"),
    (r"\bar{x_0} x_1 + x_1 x_2", 1, 15, "+ often means OR"),
    ("~x0 + " + " + ".join(f"x{i}" for i in range(1, 99)), 1, 5, "+ often means OR"),
    ("INORDER = x0 x1;\nOUTORDER = F;\nF = x0 + x1;", 1, 1, "eqn file"),
    ("not x0 * x1", 1, 8, "whether 'not' or '*' binds"),
    ("not x0 | x1", 1, 8, "whether 'not' or '|' binds"),
    ("x0 ^~ x1 & x2", 1, 10, "whether '^~' or '&' binds"),
    ("y <= #1 x[0] ^\n x[1];", 1, 6, "delay"),
    ("y = #T x[0] ^\n x[1];", 1, 5, "delay"),
    ("q(0) <= d(0) -- d(2)\n xor d(1);", 1, 14, "comment in VHDL"),
    ("xor(x2,x0,x1);", 1, 1, "gate"),
    ("and (x2, x0, x1);", 1, 1, "gate"),
    ("c\n[0] ^ c[1]", 1, 1, "begin a comment with #"),
    ("c 0 +\nc1", 1, 1, "begin a comment with #"),
    ("c1 +\nc 0 +\nc2", 2, 1, "begin a comment with #"),
    *((f"c {note}\nx0", 1, 1, "begin it with #") for note in ["XOR constraints", "-- note", "(c) 2020"]),
    ("$.1 + 1", 1, 1, "Magma"),
    ("x0 + P.1", 1, 6, "Magma"),
    ("x0 nand x1", 1, 4, "Nand(x0, x1)"),
    ("x0 + x1 (mod 2)", 1, 10, "leave that out"),
    ("Poly(x0 + x1, x0, x1, modulus=2)", 1, 1, "first argument"),
    ("module f(x, y);", 1, 1, "only the assignments"),
    ("x0 <= x1", 1, 4, "equation"),
    ("not y = x0", 1, 5, "no variable"),
    ("Xor(x0,, x1)", 1, 8, "must come before ','"),
    ("Xor(x0, x1", 1, 1, "never closed"),
    ("Not(x0, x1)", 1, 4, "never closed"),
    ("(x0\nx1)", 2, 1, "operator is missing"),
    ("[x0, x1]", 1, 6, "--system"),
    ("(1)*(k7)\n(k2)*(1+k3+k4k5)", 2, 1, "--sum"),
    ("k1*v1 + k2", 1, 4, "--names"),
    ("a + c + ab", 1, 1, "--names"),
    ("x0 && x1 | x2", 1, 10, "add parentheses"),
    ("x0 ~x1", 1, 4, "operator is missing"),
    ("a*b + c", 1, 1, "'a' is no variable"),
    ("x[-1]", 1, 1, "'x' is no variable"),
    ("\ufeffx0 + + x1", 1, 6, "must come before '+'"),
    ("()", 1, 2, "must come before ')'"),
    ("x0 +\n", 1, 4, "ends after '+'"),
    ("x0*(x1 + x2", 1, 4, "never closed"),
    ("x0 + x1)", 1, 8, "no opening bracket"),
    ("(x0 + x1]", 1, 9, "no opening bracket"),
    ("x0 + ... + x9", 1, 6, "'...' has no meaning"),
    ("x0 + \x1b[2J", 1, 6, r"'\x1b' has no meaning"),
    ("x1000000000", 1, 1, "past the limit of 999,999,999"),
    ("x0 + x1 x1 ^ x2 + $ 1 1", 1, 23, "operator is missing"),
    ("x0 + " + "y" * 31, 1, 6, f"'{'y' * 30}…' is no variable"),
    ("x0 + " + "y" * 30, 1, 6, f"'{'y' * 30}' is no variable"),
    ("x" + "9" * 10_000, 1, 1, "past the limit"),
    ("(" * 20_000, 1, 10_001, "nested past the limit of 10,000"),
    ("*".join(f"(x{2 * i}+x{2 * i + 1})" for i in range(40)), 1, 389, "limit of 20,000,000 words"),
]

# Names, a text, and its meaning.
NAMED = [
    ("k0..k79, v0..v79", "k1*v1 + k2", "x1*x81 + x2"),
    ("k0..k79, v0..v79", r"k_{1}v_1 \oplus k[2] \oplus \bar{k}_3", "x1*x81 + x2 + x3 + 1"),
    ("k1..k12", "k1k12 + k₂ + k(3) + k1(k4 + 1)", "x0*x3 + x0*x11 + x0 + x1 + x2"),
    ("k7..k0", "k7 + k1", "x0 + x6"),
    ("d[0..3] c[0]..c[1]", "c [0] ^\nd[2]", "x2 + x4"),
    ("b00...b15", "b03 + b10", "x3 + x10"),
    ("a,b,c,d", "a + c + ab + bcd", "x1*x2*x3 + x0*x1 + x0 + x2"),
    ("a..d", "c d +\nc", "x2*x3 + x2"),
    ("a..d", "c", "x2"),
    ("a..d", "f(a, b) = ab' ⊕ ¬cd", "x0*x1 + x2*x3 + x0 + x3"),
    ("a..d", "Xor(a, b and not c)", "x1*x2 + x0 + x1"),
    ("a, b, ab", "ab + a*b", "x0*x1 + x2"),
    ("k1, k_1, k01", "k_1*k01", "x1*x2"),
    ("x1..x3", "x1 + x3", "x0 + x2"),
    ("x(1)(0), x(2)(0), x(2)(1)", "x(1)(0)*x(2)(1) + x(2)(0)", "x0*x2 + x1"),
    ("x(1..2)(0..1)", "x(1)(0)*x(2)(1) + x(1)(1)", "x0*x3 + x1"),
    ("s[0..4][0..63]", "s[1][2] + s[4][63]", "x66 + x319"),
    ("s[1..0, 0..2]", "s[0][1]", "x4"),
    ("k0, ..., k7, v1, v2, …, v4", "k7 + v4", "x7 + x11"),
    ("s[1,0], s[1,1]", "s[1][1] + s_{1,0}", "x0 + x1"),
    (["and", "or", "True", "return"], "return + and*or + True", "x0*x1 + x2 + x3"),
    (["or1", "xor_out", "_t", "α"], "or1 xor xor_out xor _t α", "x2*x3 + x0 + x1"),
]

NAMED_REFUSALS = [
    ("a..d", "a + abe", "column 5: 'abe' is not among the names"),
    ("k0..k7", "k1 + k12", "'k12' is not among the names"),
    ("k0..k7", "k1(0)", "'k1(0)' is not among the names"),
    ("k[79:0]", "k[0]", "k[0..79]"),
    ("k0, k2, ..., k8", "k4", "steps of 1"),
    ("s[0..1][1..999999999]", "1", "limit of 2,000,000"),
    ("a, b", "x0", "'x0' is not among the names"),
    ("a, b, c, ab", "abc", "two ways"),
    ("k1, k_1", "k[1]", "two ways"),
    ("a..z", "a or b", "two ways"),
    ("a, b", "ab = 1", "equation"),
    ("a, b", "a b = 1", "equation"),
]

SYSTEMS = [
    "x0*x1 + x2\nx1 + 1\n0",
    "\ufeff# three\r\nx0*x1 +\r\n  x2\r\n\r\nx1\r\n + 1\r\n0\r\n",
    "c\nc a Bosphorus file\nx(0)*x(1) + x(2)\nc\nx(1) + 1\n0\n",
    "[x0*x1 + x2, x1 + 1, 0]",
    "```text\nx0*x1 + x2\nx1 + 1\n0\n```",
    "F = (\n  x0*x1 + x2,\n  (x1 + 1),\n  0,\n)",
    "x0*x1 + x2, x1 + 1, 0",
    "x0*x1 + x2,\nx1 + 1,\n0",
    "assign y[0] = x[0] & x[1] ^ x[2];\nassign y[1] = ~x[1]; assign y[2] = 1'b0;",
    "q[2] <= 0;\nq[1] <= ~q[1];\nq[0] <= q[0] & q[1] ^ q[2];",
    r"y_1 &= x_0x_1 \oplus x_2 \\ y_2 &= x_1 \oplus 1 \\ y_3 &= 0",
    "y3 = 0\ny1 = x0*x1 + x2\ny2 = x1 + 1",
    "y[7] = 0\ny[2] = x0*x1 + x2\ny[4] = x1 + 1",
    "S_{10}(x_0,x_1) = 0\nS_9(x_0,x_1) = x1 + 1\nS_0(x_0,x_1) = x0*x1 + x2",
    "f₂(x) = 0\nf₁(x) = x1 + 1\nf₀(x) = x0*x1 + x2",
    "b1 = x0*x1 + x2\na0 = x1 + 1\na2 = 0",
    "Xor(And(x0, x1), x2)\nNot(x1)\nFalse",
]

SYSTEM_REFUSALS = [
    ("x1, x2, x3\nx1 + x2", "line 2, column 1: some lines hold more than one"),
    ("x0\n-x1", "line 2, column 1: this sign"),
    ("x1.0", "more than one"),
    ("y0 = x0\ny1 =", "ends after 'y1'"),
    ("y0 =\ny1 = x0", "line 2, column 4: '=' makes this an equation"),
    ("x3 = x0*x1\nx4 = x_3 + x2", "line 2, column 6: 'x_3' was assigned above"),
    ("x[0] = x[1]; // for i <= 3\nx[1] = x[0];", "was assigned above"),
    ("x[0] = x[1];\nx[1] <= x[0];", "was assigned above"),
    ("assign y = {x[0]^x[1], x[1]};", "last output first"),
    ("y <= (x(0) xor x(1), x(1));", "last output first"),
    ("0 & x_0 \\oplus x_1 \\\\\n1 & x_1 \\oplus x_2", "cells of a table"),
    ("0 & $x_0x_1$\n1 & $x_2$", "cells of a table"),
    ("k0\nv0", "two families"),
    ("# nothing", "holds no polynomial"),
]


def short(value):
    return str(value)[:40]


@pytest.mark.parametrize(("meaning", "text"), [(m, text) for m in READINGS for text in READINGS[m]], ids=short)
def test_text_is_read_as_it_is_meant(meaning, text):
    found = parse(text)
    assert str(found) == meaning
    n = max(found.variables, default=-1) + 1
    assert parse(meaning, n) == parse(f"({meaning})", n) == found


@pytest.mark.parametrize(("text", "line", "column", "cause"), REFUSALS, ids=short)
def test_text_is_refused_with_its_place_and_cause(text, line, column, cause):
    with pytest.raises(ValueError, match=f"^line {line}, column {column}: .*{re.escape(cause)}"):
        parse(text)


@pytest.mark.parametrize(("names", "text", "meaning"), NAMED)
def test_names_are_read_and_written(names, text, meaning):
    found = parse(text, names=names)
    assert str(found) == meaning
    assert parse(found.to_text(names), names=names) == found


@pytest.mark.parametrize(("names", "text", "cause"), NAMED_REFUSALS)
def test_what_the_names_do_not_settle_is_refused(names, text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse(text, names=names)


@pytest.mark.parametrize("text", SYSTEMS)
def test_systems(text):
    assert list(map(str, parse_system(text))) == ["x0*x1 + x2", "x1 + 1", "0"]


def test_equal_lines_of_a_system_are_kept_and_those_of_a_sum_cancel():
    assert parse_system("x0\nx1\nx0") == (parse("x0"), parse("x1"), parse("x0"))
    assert parse("x0\nx1\nx0", sum=True) == parse("x1")


@pytest.mark.parametrize(("text", "cause"), SYSTEM_REFUSALS)
def test_a_doubtful_system_is_refused(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        parse_system(text)


def test_a_superpoly_with_a_term_on_each_line():
    assert str(parse("(1)*(k7)\n(k2)*(1+k3+k4k5)\n", sum=True)) == "x2*x4*x5 + x2*x3 + x2 + x7"
