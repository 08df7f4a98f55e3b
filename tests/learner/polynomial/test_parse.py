"""The parser on huge and on generated texts."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import Polynomial, learn, parse_system
from learner.points import cube
from learner.polynomial import WorkLimitError
from learner.polynomial.text import parser

parse = Polynomial.parse


@pytest.mark.parametrize(
    "text",
    ["+".join(["x0"] * 30_001), " ⊕ ".join(["x₀"] * 30_001), "(" * 5000 + "x0" + "^x1)" * 5000],
    ids=["plain", "printed", "nested"],
)
def test_length_meets_no_recursion_limit(text):
    assert str(parse(text)) == "x0"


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
    if "\\" in text:  # in LaTeX, & parts cells
        text = text.replace("&&", "&").replace("&", r"\&")
    if set(text) & set("~!¬"):  # beside these, + may be OR
        text = text.replace("+", "-")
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


PIECES = [
    *"xXk012_+-*^&|~!()[]{}$\\#/%=;,.' \t\r\n⊕·₁²\ufeff٣",
    "x0",
    "x12",
    "True",
    "**",
    "\\oplus",
    "f =",
    "Xor(",
    "not",
    "c",
]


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


@pytest.mark.parametrize("names", [None, "a..d"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_learn_prints_of_several_outputs_takes_the_short_cut(names, newline, monkeypatch):
    result = learn(lambda x: (x[0] & x[1] ^ 1, x[2] ^ x[3]), n=4, seed=0)
    lines = [*result.labelled(lambda f: f.to_text(names)), "", "# a remark", ""]
    monkeypatch.delattr(parser, "_Reader")
    assert parse_system(newline.join(lines), names) == result.polynomials


@settings(max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(["x0", "x1*x2", "1", " + ", "+", "#", " # x3", " ", "\n", "\r", "\r\n"]), max_size=8))
def test_the_short_cut_reads_as_the_full_parser_does(pieces):
    text = "".join(pieces)
    if short := parser._read_plain(text, None, None, "system"):
        assert short == parser._Reader(text, None, None, "system").read()
