"""The spellings of variables and operators in Sage, SymPy, C, Verilog, LaTeX and print."""

import re
import unicodedata
from collections.abc import Iterator

from learner.polynomial.monomials import MAX_INDEX

Token = re.Match[str]  # its kind is `lastgroup`

_LETTER = r"[^\W\d_₀-₉⁰¹²³⁴-⁹]"
_END_OF_WORD = rf"(?!{_LETTER})"
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_FAMILY = rf"{_LETTER}+(?:_{_LETTER}+)*"
_INDEX = r"_?\d+|[₀-₉]+|_?\{ *\d+ *\}| *\[ *\d+ *\]| *\( *\d+ *\)"
_FURTHER_INDEX = r" *\([-+\d ,]*\d *\)|\[[\d ,]+\]"  # as in Singular's x(1)(0), which is no product
_VARIABLE = re.compile(rf"\{{?({_FAMILY})\}}?({_INDEX})")

# A line that begins with c or % is a comment, unless it goes on as a formula would: `c [0] ^`, `c ⊕`, `% 2 + x1`.
_OPERATOR = rf"[-+−*^&|=:<⊕⨁⊻·⋅∙•×∗∧∨\\]|(?i:xor|and|or){_END_OF_WORD}"
_C_COMMENT = rf"c(?![^\r\n])|c[ \t]++(?:(?=[-=*+]{{3}})|(?!{_OPERATOR}|[_\[({{ ]++\d|[(₀-₉]))"
_TEX_COMMENT = r"%(?! *\d+ *(?:[+^*&|)]|- ))"

# The first kind that matches wins.
_SPELLINGS = {
    "comment": rf"(?:\#|//|(?<![^\r\n\ufeff])(?:{_TEX_COMMENT}|{_C_COMMENT}))[^\r\n]*|/\*(?s:.*?)\*/",
    "break": r"[\t\n\v\f\r\x85\u2028\u2029]|\\\\(?:\s*&)?",  # what may part two polynomials
    "space": r" +|[\s\ufeff\u200b$]|\\[ ,;:!()\[\]]|\\\r?\n|\\(?:begin|end)\{[a-z]+\*?\}"
    rf"|\\(?:left|right|[bB]igg?[lr]?|q?quad){_END_OF_WORD}",
    "plus": r"[-+−]",
    "power": r"\*\* *\d+|\^ *\{ *\d+ *\}|[⁰¹²³⁴-⁹]+",
    "superscript": r"\^ *\{[^{}]*\}",
    "xor": rf"[⊕⨁⊻]|\^\^|(?:\\oplus|\\veebar|xor|XOR){_END_OF_WORD}",
    "caret": r"\^",
    "times": rf"[*·⋅∙•×∗∧]|(?:\\cdot|\\times|\\land|\\wedge|AND){_END_OF_WORD}"
    rf"|\.(?={_LETTER}|\()|(?<= )\.(?= +{_LETTER}| +\()",
    "logical_and": rf"&&|and{_END_OF_WORD}",
    "ampersand": r"\\?&",
    "bar": r"\|(?!\|)",
    "or": rf"\|\||∨|(?:\\lor|\\vee|or|OR){_END_OF_WORD}",
    "not": rf"[~!¬]|(?:\\neg|\\lnot|\\overline|\\bar|NOT){_END_OF_WORD}",
    "one": rf"1'[bdh]1|1(?![\w']|\.\d)|[Tt]rue{_END_OF_WORD}",
    "zero": rf"1'[bdh]0|0(?![\w']|\.\d)|[Ff]alse{_END_OF_WORD}",
    "number": r"\d[\w.']*",
    "indices": rf"{_FAMILY}(?:{_INDEX})(?:{_FURTHER_INDEX})+",
    "variable": rf"(?:{_FAMILY}|\{{{_FAMILY}\}})(?:{_INDEX})",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "stop": r"[;,.](?![.])",
    "equals": r"=+",
    "word": rf"\\?{_FAMILY}",
    "other": r"\.+|.",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _SPELLINGS.items()))

# What stands before the polynomial in `f =`, `f(x0, x1) :=`, `assign y[3] =` or `return`.
# It must never match the left side of an equation such as `x0 x1 = 1` or `x0 (x1 + 1) = 0`.
_DECLARATION = r"(?:(?!(?:not|and|x?or) )(?:[a-z]++|u?int\d++_t) ++){0,3}"
_NAME = rf"\\?(?:{_LETTER}|_)++[\d₀-₉]*+'*+(?:\{{[^{{}}=\r\n]*+\}})?(?: ?\[[^\]=\r\n]*+\])?"
_ARGUMENTS = r"(?: ?\([\w\s,.…\\{}\[\]]*+\))?"
_HEADING = re.compile(rf"{_DECLARATION}{_NAME}{_ARGUMENTS}\s*+(?:(?:& ?)?:?=(?!=)|≔)|return\b")


def tokens(text: str) -> Iterator[Token]:
    """The tokens of the formula, without spaces, comments and the name that it may be given."""
    for first in _TOKEN.finditer(text):
        if first.lastgroup not in ("space", "comment", "break"):
            heading = _HEADING.match(text, first.start())
            for token in _TOKEN.finditer(text, heading.end() if heading else first.start()):
                if token.lastgroup not in ("space", "comment"):
                    yield token
            return


class Variables:
    """The indices of the variables of one formula, which must all be of one family."""

    def __init__(self, n: int | None = None) -> None:
        self._n = n
        self._first: tuple[str, str] | None = None
        self._indices: dict[str, int] = {}

    def index(self, name: str) -> int:
        if name not in self._indices:
            self._indices[name] = self._read(name)
        return self._indices[name]

    def _read(self, name: str) -> int:
        if not (parts := _VARIABLE.fullmatch(name)):
            raise ValueError(f"{shown(name)} is no variable: a variable is a name and an index, like x0")
        family = unicodedata.normalize("NFKC", parts[1])  # a PDF may give the italic 𝑥
        self._first = self._first or (family, name)
        if family != self._first[0]:
            raise ValueError(
                f"{shown(self._first[1])} and {shown(name)} are of two families of variables, whose "
                "indices would collide; number them all in one family"
            )
        digits = parts[2].strip("_{}[]() ").translate(_SUBSCRIPTS).lstrip("0")
        if len(digits) > len(str(MAX_INDEX)):
            raise ValueError(f"the index of {shown(name)} is past the limit of {MAX_INDEX:,}")
        index = int(digits or 0)
        if self._n is not None and index >= self._n:
            raise ValueError(f"{name} needs n ≥ {index + 1}, but n = {self._n}")
        return index


def shown(text: str) -> str:
    """A user's text as a message quotes it: short, and with no control characters."""
    short = text if len(text) <= 30 else text[:30] + "…"
    return f"'{short}'" if short.isprintable() else repr(short)
