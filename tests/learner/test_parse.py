"""Polynomials as people write them."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import Polynomial
from learner.points import cube
from learner.polynomial import WorkLimitError

parse = Polynomial.parse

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
        "(x0 and x1) xor x2 xor 1",
        "x0 ∧ x1 ⊻ ¬x2",
        "x0*x1 ^^ x2 ^^ 1",
        "-x0*x1 - x2 − 1",
        "x0**2*x1 + x2**3 + 1",
        "x0.x1 + x2 + 1",
        "x0 . x1 + x2 + 1.",
        "x0 x1 + x2 + 1",
        "x00*x01 + x002 + 1",
    ],
    "x1*x2 + x3 + 1": ["x(1)*x(2) + x(3) + 1", "poly f = x(1)*x(2)+x(3)+1;", "c a comment\nx(1)x(2)+x3+1"],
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
    "x14 + x44": ["0+x14+x44", "x₁₄+x₄₄+0", "x14 ^ x44 ^ False"],
    "x1*x2 + x0": ["x0 + x1x2", "k0+k1k2"],
    "x3*x7 + x1": ["K3*K7 + K1", "key[3] & key[7] ^ key[1]", "iv_3 iv_7 + iv_1", "α₃α₇+α₁", "a_in3*a_in7+a_in1"],
    "x2": ["x0*x1 + x1*x0 + x2*x2", "~~x2", "1*x2 + 0*x1", "(" * 10_000 + "x2" + ")" * 10_000],
    "0": ["x0 + (1 + x0 + x1 + (1 + x1))", "0", "1 + 1", "x0 & ~x0", "1'b0"],
    "1": ["1", "True", "x0 | ~x0"],
    "x0*x1 + x0*x2 + x1*x2 + x1": ["(x0+x1)*(x1+x2)", "(x0+x1)(x1+x2)", "(x0^x1)&(x1^x2)"],
    "x0*x1 + x0 + x1": ["x0 | x1", "x0 ∨ x1", "x0 || x1", r"x_0 \vee x_1", "x0 | x0 & x2 | x1"],
    "x0": ["+".join(["x0"] * 30_001), " ⊕ ".join(["x₀"] * 30_001), "(" * 5000 + "x0" + "^x1)" * 5000],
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


@pytest.mark.parametrize(
    ("text", "meaning"),
    [(text, meaning) for meaning, texts in READINGS.items() for text in texts],
    ids=lambda text: text[:40],
)
def test_reads(text, meaning):
    assert str(parse(text)) == meaning


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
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
        ("x[1][0]", 1, 5, "operator is missing"),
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
        pytest.param("x" + "9" * 10_000, 1, 1, "past the limit", id="a long index"),
        pytest.param("(" * 10**6, 1, 10_001, "nested past the limit of 10,000", id="deep nesting"),
    ],
)
def test_refusal_names_cause_and_column(text, line, column, cause):
    with pytest.raises(ValueError, match=f"^line {line}, column {column}: ") as refusal:
        parse(text)
    assert cause in str(refusal.value)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("text", ["", " \n", "# only a comment", "f ="])
def test_no_text_is_not_the_zero_polynomial(text):
    with pytest.raises(ValueError, match="holds no polynomial"):
        parse(text)


@pytest.mark.parametrize("text", ["x510*x0", "x510 & x0", "x510 + x510 + x510*x0"])
def test_an_index_must_be_below_n(text):
    with pytest.raises(ValueError, match="column 1: x510 needs n ≥ 511"):
        parse(text, n=510)
    assert parse(text, n=511) == Polynomial([(0, 510)])


@pytest.mark.parametrize(
    "text",
    [
        "*".join(f"(x{2 * i}+x{2 * i + 1})" for i in range(40)),
        "&".join(f"~x{i}" for i in range(40)),
        "|".join(f"x{i}" for i in range(40)),
        "".join(f"x{i}" for i in range(100, 1100)) + "".join(f"(1+x{i})" for i in range(16)),
    ],
    ids=["sums", "negations", "or", "long monomials"],
)
def test_a_huge_expansion_is_refused_before_it_is_begun(text):
    tracemalloc.start()
    with pytest.raises(WorkLimitError, match="limit of 20,000,000 words"):
        parse(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10**6


def test_a_large_expansion_below_the_limit_is_done():
    assert parse("".join(f"(x{2 * i}+x{2 * i + 1})" for i in range(15))).sparsity == 2**15


POINTS = cube(5)
GAPS = st.sampled_from(["", " ", "  ", "\n", "\r\n", " # note\n", "/* note */", "\t"])


@st.composite
def formulas(draw, depth=3):
    """A text in a mixture of notations, and its values at POINTS."""
    operation = draw(st.sampled_from(["variable", "constant", *(["not", "xor", "and", "or"] * 2 * depth)]))
    if operation == "variable":
        i = draw(st.integers(0, 4))
        spelling = draw(st.sampled_from(["x{}", "x_{}", "x_{{{}}}", "x[{}]", "x({})", "x" + "₀₁₂₃₄"[i]]))
        return spelling.format(i), POINTS[:, i]
    if operation == "constant":
        value = draw(st.integers(0, 1))
        return ["False", "True"][value], POINTS[:, 0] * 0 + value
    left, values = draw(formulas(depth - 1))
    if operation == "not":
        return f"({draw(st.sampled_from('~!¬'))}{left})", 1 - values
    right, others = draw(formulas(depth - 1))
    spellings, result = {
        "xor": (["+", "-", "^", "⊕", "\\oplus "], values ^ others),
        "and": (["*", "&", "·", "&&", "\\cdot "], values & others),
        "or": (["|", "∨"], values | others),
    }[operation]
    return f"({left}{draw(GAPS)}{draw(st.sampled_from(spellings))} {draw(GAPS)}{right})", result


@given(formulas())
@settings(deadline=None)
def test_any_formula_has_the_values_that_it_spells(formula):
    text, values = formula
    assert parse(text).truth_table(5).tolist() == values.tolist()


@given(st.lists(st.sampled_from(["x0", "x1", "x2", "x3", "^", "^", "&", "&", "~", "(", ")"]), max_size=9))
@settings(deadline=None, max_examples=300)
def test_c_operators_bind_as_in_python(pieces):
    text = " ".join(pieces)
    try:
        expected = [eval(text, {f"x{i}": point >> i & 1 for i in range(4)}) & 1 for point in range(16)]
    except (SyntaxError, TypeError):
        return
    assert parse(text).truth_table(4).tolist() == expected


PIECES = [*"xXk012_+-*^&|~!()[]{}$\\#/%=;,.' \t\r\n⊕·₁²\ufeff٣", "x0", "x12", "True", "**", "\\oplus", "f ="]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
@settings(deadline=None, max_examples=500)
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        outcome = parse(text)
    except ValueError as error:
        outcome = str(error)
    if isinstance(outcome, Polynomial):
        assert parse(str(outcome)) == outcome
    else:
        assert outcome.startswith(("line ", "the text holds no polynomial"))
        assert outcome.isprintable()
