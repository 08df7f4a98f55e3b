"""The spellings of variables and operators in Sage, SymPy, Python, C, Verilog, LaTeX and print."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learner.polynomial.text.names import FAMILY, INDEX, LETTER, Names


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    gap: str = ""  # "line" or "tab", if one stands before it
    sign: str = ""  # of a heading, such as = or <=


_END_OF_WORD = rf"(?!{LETTER})"
_PADDING = r"(?: |\\[ ,;:!]|\\(?:left|right|[bB]igg?[lr]?))*+"
# As in Singular's x(1)(0), which is no product.
_FURTHER_INDEX = rf"{_PADDING}\([-+\d ,]*\d{_PADDING}\)|\[[\d ,]+\]"

# A line that begins with c or % is a comment, unless it goes on as a formula would: `c [0] ^`, `c ⊕`, `% 2 + x1`.
_OPERATOR = rf"[-+−*^&|=≔:<⊕⨁⊻·⋅∙•×∗∧∨\\]|~\^|(?i:xn?or|and|or){_END_OF_WORD}"
_C_COMMENT = rf"c(?![^\r\n])|c[ \t]++(?:(?=[-=*+]{{3}})|(?!{_OPERATOR}|[_\[({{ ]++\d|[(₀-₉]))"
_TEX_COMMENT = r"%(?! *\d+ *(?:[+^*&|)]|- ))"

# The first kind that matches wins.
_SPELLINGS = {
    "comment": rf"(?:\#|//|```|(?<![^\r\n\ufeff])(?:{_TEX_COMMENT}|{_C_COMMENT}))[^\r\n]*|/\*(?s:.*?)\*/",
    "line": r"[\n\v\f\r\x85\u2028\u2029]|\\\\(?:\s*&)?",
    "tab": r"\t",
    "generator": rf"(?:\$|{FAMILY})\.\d+",
    "space": r" +|[\s\ufeff\u200b$]|\\[ ,;:!()\[\]]|\\\r?\n|\\(?:begin|end)\{[a-z]+\*?\}"
    rf"|\\(?:left|right|[bB]igg?[lr]?|q?quad){_END_OF_WORD}",
    "dashes": "--",
    "plus": r"[-+−]",
    "power": r"\*\* *\d+|\^ *\{ *\d+ *\}|[⁰¹²³⁴-⁹]+",
    "superscript": r"\^ *\{[^{}]*\}",
    "xor": rf"[⊕⨁⊻]|\^\^|(?:\\oplus|\\veebar|xor|XOR){_END_OF_WORD}",
    "xnor": r"~\^|(?:xnor|XNOR)(?![\w\[])",
    "caret": r"\^",
    "times": rf"[*·⋅∙•×∗∧]|(?:\\cdot|\\times|\\land|\\wedge|AND){_END_OF_WORD}"
    rf"|\.(?={LETTER}|\()|(?<= )\.(?= +{LETTER}| +\()",
    "logical_and": rf"&&|and{_END_OF_WORD}",
    "ampersand": r"\\?&",
    "bar": r"\|(?!\|)",
    "or": rf"\|\||∨|(?:\\lor|\\vee|or|OR){_END_OF_WORD}",
    "not": rf"[~!¬]|(?:\\neg|\\lnot|\\overline|\\bar|NOT|[Nn]ot(?![\d_])){_END_OF_WORD}",
    "call": r"(?:Xor|And|Or|Xnor|Nand|Nor) *[(\[]",
    "one": rf"1'[bdh]1|'1'|1(?![\w']|\.\d)|[Tt]rue{_END_OF_WORD}",
    "zero": rf"1'[bdh]0|'0'|0(?![\w']|\.\d)|[Ff]alse{_END_OF_WORD}",
    "prime": r"['’′]",
    "number": r"\d[\w.']*",
    "indices": rf"(?:{FAMILY}|\{{{FAMILY}\}})(?:{INDEX})(?:{_FURTHER_INDEX})+",
    "variable": rf"(?:{FAMILY}|\{{{FAMILY}\}})(?:{INDEX})",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "stop": r"[;,.](?![.])",
    "equals": r"<?=+",
    "word": rf"\\?{FAMILY}",
    "other": r"\.+|.",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _SPELLINGS.items()))
_CALL = re.compile(r"(?i:x?n?or|n?and) *\(")  # where an operand is due, and(…) is no infix operator
_OF_C = re.compile(rf"c(?:{INDEX})")
_NOT_KEYWORDS = {"indices", "variable", "word", "open", "other"}
_ENDS_OPERAND = {"variable", "one", "zero", "close", "power", "prime"}

# What stands before a polynomial in `f =`, `f(x0, x1) :=`, `assign y[3] =`, `q[3] <= …;` or `return`.
# It must never match the left side of an equation such as `x0 x1 = 1` or `x0 (x1 + 1) = 0`.
_DECLARATION = r"(?:(?!(?:not|and|x?or) )(?:[a-z]++|u?int\d++_t) ++){0,3}"
_NAME = rf"\\?(?:{LETTER}|_)++[\d₀-₉]*+(?:_\w++)?'*+(?:\{{[^{{}}=\r\n]*+\}})?(?: ?\[[^\]=\r\n]*+\])*"
_ARGUMENTS = r"(?: ?\([\w\s,.…\\{}\[\]]*+\))?(?:\(\d++\))*"
_ASSIGNS = r"(?:& ?)?:?=(?!=)|≔|<=(?=[^;<]*+;)"
_HEADING = re.compile(rf"({_DECLARATION})({_NAME}{_ARGUMENTS})\s*+({_ASSIGNS})|return\b")


def tokens(text: str, names: Names | None) -> Iterator[Token]:
    """The tokens without spaces and comments. The text of a heading is the name that it gives."""
    position, last, gap = 0, "stop", ""
    has_cells = "&" in text and _is_latex(text)
    c_comment = c_variable = None
    while match := _TOKEN.match(text, position):
        kind, start, position, sign = match.lastgroup or "", position, match.end(), ""
        if kind in ("line", "tab"):
            gap = "line" if gap == "line" else kind
        elif kind == "comment" and not _is_variable_c(match[0], last, names):
            c_comment = c_comment or (match if match[0][0] == "c" else None)
            if match[0][0] == "#" and last == "heading" and gap != "line":
                yield Token("delay", match[0], start)
        elif kind != "space":
            kind = "word" if kind == "comment" else "cell" if has_cells and match[0][0] == "&" else kind
            is_complete = last in _ENDS_OPERAND
            spellings = [match[0]]
            if (last == "stop" or (gap and is_complete)) and (heading := _heading(text, start, names)):
                kind, spellings, position, sign = "heading", [heading[2] or ""], heading.end(), heading[3] or ""
            elif names and (word := names.word.match(text, start)) and (readings := names.readings(word[0])):
                is_keyword = kind not in _NOT_KEYWORDS and match[0].strip(" ([") == word[0]
                if len(readings) > 1 or (is_keyword and word[0] not in names.place):
                    kind, spellings = "ambiguous", [word[0]]
                else:
                    kind, spellings = "variable", list(readings[0])
                position = word.end()
            elif not is_complete and (call := _CALL.match(text, start)):
                kind, spellings, position = "call", [call[0]], call.end()
            elif names and word and kind in _NOT_KEYWORDS - {"open"} and not re.match(r"x[\d_(\[]", word[0]):
                kind, spellings, position = "word", [word[0]], word.end()
            for spelling in spellings:
                yield Token(kind, spelling, start, gap, sign)
                gap = ""
                c_variable = c_variable or (kind == "variable" and spelling[0] == "c" and _OF_C.match(spelling))
            last = kind
        if c_comment and c_variable:
            yield Token("comment", c_comment[0], c_comment.start())


def _is_latex(text: str) -> bool:
    marks = (match[0] for match in _TOKEN.finditer(text)) if "\\" in text or "$" in text else ()
    return any(mark[0] in "\\$" and mark.strip() != "\\" for mark in marks)


def _is_variable_c(comment: str, last: str, names: Names | None) -> bool:
    """A line that begins with c is no comment if c is a name, nor if it is a lone c where an operand is due."""
    is_due = last != "stop" and last not in _ENDS_OPERAND
    return comment[0] == "c" and (bool(names and "c" in names.place) or (is_due and comment.strip() == "c"))


def _heading(text: str, start: int, names: Names | None) -> re.Match[str] | None:
    heading = _HEADING.match(text, start)
    if heading and names:  # with the names a and b, `a b = 1` and `ab = 1` are equations
        if heading[2] is None:
            return None if "return" in names.place else heading
        if any(map(names.readings, heading[1].split())) or any(len(way) > 1 for way in names.readings(heading[2])):
            return None
    return heading
