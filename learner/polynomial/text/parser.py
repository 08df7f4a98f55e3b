"""From a text to its polynomials: where each one ends, and what only the whole text can settle."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from learner.polynomial.expansion import Expansion, Sum, total
from learner.polynomial.monomials import Monomial, Terms, cancel, variables_of
from learner.polynomial.text.formula import CLOSER, OPERANDS, FormulaParser, Misplaced
from learner.polynomial.text.names import LETTER, Names, Variables, numbered, shown
from learner.polynomial.text.tokens import Token, tokens

Lines = Literal["one", "system", "sum"]  # what it means if a second polynomial begins

_PLAIN_TERM = r"(?:x[0-9]{1,9}+(?:\*x[0-9]{1,9}+)*+|1)"
_PLAIN = re.compile(rf"{_PLAIN_TERM}(?: ?\+ ?{_PLAIN_TERM})*+\s*+")
_BEGINNINGS = {*OPERANDS, "heading"}
_POWER_OR_XOR = (
    "'^' before a number is a power in Sage and XOR in C, and nothing else here says which; "
    "write ** for a power or + for XOR"
)
_GATE = "in Verilog this is a gate, whose first port is its output; write it as y = …, with the inputs alone"
_EQN = "this is an eqn file, in which + is OR; keep only the lines of the outputs, and write | for +"
_VECTOR = "in Verilog and VHDL such a list has its last output first; write [f, g, …], with output 0 first"
# Other lines of C's preprocessor change no formula, and pass for comments.
_DIRECTIVE = re.compile(r"^[ \t\ufeff]*#(?:(?:ifn?def|else|elif|endif)\b|define\b.*\\\r?$)", re.MULTILINE)
_ARGUMENTS = re.compile(rf"\((?=[^()]*{LETTER})[^()]*\)")


def parse(text: str, n: int | None, names: Names | None, lines: Lines) -> list[Terms]:
    if not isinstance(text, str):
        raise ValueError(f"parse takes a string, not a {type(text).__name__}")
    if "#" in text and (directive := _DIRECTIVE.search(text)):
        raise ValueError(
            f"{_place(text, directive.start())}: this line is for C's preprocessor, which may change the formula; "
            "keep only what is meant"
        )
    if plain := _read_plain(text, n, names, lines):
        return plain
    polynomials = _Reader(text, n, names, lines).read()
    return [frozenset(total(polynomials))] if lines == "sum" else list(map(frozenset, polynomials))


def _read_plain(text: str, n: int | None, names: Names | None, lines: Lines) -> list[Terms] | None:
    """A short cut for what `learn` prints, and so for most large texts."""
    found: list[Terms] = []
    for whole in text.split("\n"):
        line, _, comment = whole.partition("#")
        if "\r" in comment[:-1]:  # which ends the comment
            return None
        if not line.strip():
            continue
        monomials = None if found and lines != "system" else _plain_monomials(line, names)
        if monomials is None or (n is not None and any(i >= n for i in variables_of(monomials))):
            return None
        found.append(cancel(monomials))
    return found


def _plain_monomials(line: str, names: Names | None) -> list[Monomial] | None:
    if names:
        place, terms = names.place.__getitem__, line.rstrip().split(" + ")
        with suppress(KeyError):
            return [() if term == "1" else tuple(sorted(set(map(place, term.split("*"))))) for term in terms]
    elif _PLAIN.fullmatch(line):
        return [tuple(sorted(set(map(int, term.split("x")[1:])))) for term in line.replace("*", "").split("+")]
    return None


class _Carets:
    """Decides about ^ before a number. It is XOR only in a text that is otherwise C, and has no +."""

    def __init__(self) -> None:
        self._waiting: Token | None = None  # a ^ whose right side has yet to begin
        self._before_number: Token | None = None
        self._is_c = self._has_plus = False

    def see(self, token: Token) -> None:
        self._has_plus |= token.kind == "plus"
        if token.kind in ("open", "plus"):
            return
        if self._waiting and token.text.isdecimal():
            self._before_number = self._before_number or self._waiting
        elif self._waiting or token.text in ("&", "&&", "|", "||", "~", "!"):
            self._is_c = True
        self._waiting = token if token.kind == "caret" else None
        if token.kind == "number":  # in x0^2 the trouble is the ^
            self.refuse_if_doubtful()

    def refuse_if_doubtful(self) -> None:
        if self._before_number and (self._has_plus or not self._is_c):
            raise Misplaced(_POWER_OR_XOR, self._before_number)


class _Reader:
    def __init__(self, text: str, n: int | None, names: Names | None, lines: Lines) -> None:
        self._text, self._names, self._lines = text, names, lines
        self._variables = Variables(n, names)
        self._expansion = Expansion()
        self._has_negation = "+" in text and _has_negation(text, names)
        self._formula: FormulaParser | None = None
        self._polynomials: list[Sum] = []
        self._headings: list[str] = []
        self._first = Token("", "", 0)  # of the polynomial that is being read
        self._assigned: set[tuple[str, int] | str] = set()
        self._stop = ""  # the punctuation after the last polynomial
        self._partings: set[str] = set()

    def read(self) -> list[Sum]:
        token, carets = None, _Carets()
        try:
            for token in _without_list_brackets(self._text, self._names):
                carets.see(token)
                self._take(token)
            if token is None or (token.kind == "heading" and not self._polynomials):
                token = None
            elif self._formula and self._formula.wants_operand:
                raise ValueError(f"the text ends after {shown(token.text)}")
            else:
                self._end_polynomial()
                carets.refuse_if_doubtful()
        except ValueError as error:
            kind, token = (ValueError, error.token) if isinstance(error, Misplaced) else (type(error), token)
            raise kind(f"{_place(self._text, token.start if token else 0)}: {error}") from None
        if not self._polynomials:
            raise ValueError("the text holds no polynomial; the zero polynomial is written 0")
        return self._in_order_of_headings()

    def _take(self, token: Token) -> None:
        if token.kind == "heading" and token.text in ("INORDER", "OUTORDER"):
            raise ValueError(_EQN)
        formula = self._formula
        is_complete = formula is not None and not formula.wants_operand and not formula.depth
        if token.kind == "stop" and (is_complete or formula is None):
            if formula and token.text == ";" and self._first.kind == "call" and self._first.text.islower():
                raise Misplaced(_GATE, self._first)
            self._end_polynomial()
            self._stop = token.text
            return
        if is_complete and token.gap == "line" and token.text in ("-", "−") and self._lines == "system":
            raise ValueError("this sign may begin a polynomial or continue one; drop it, or write + to continue")
        if formula is None or (is_complete and token.gap and token.kind in _BEGINNINGS):
            self._end_polynomial()
            if self._polynomials:
                self._check_parting(token)
            self._formula = formula = FormulaParser(self._variables, self._expansion, has_negation=self._has_negation)
            self._stop, self._first = "", token
            if token.kind == "heading":
                self._headings.append(token.text)
                return
        if self._assigned and token.kind == "variable" and (numbered(token.text) or token.text) in self._assigned:
            raise ValueError(
                f"{shown(token.text)} was assigned above, so this may be its old value or its new one; "
                "write each output in the inputs alone, under another name"
            )
        formula.take(token)

    def _end_polynomial(self) -> None:
        if self._formula:
            self._polynomials.append(self._formula.finish())
            self._formula = None
            if self._first.sign not in ("", "<="):  # assignments by <= all read the old values
                self._assigned.add(numbered(self._first.text) or self._first.text)

    def _check_parting(self, token: Token) -> None:
        if self._lines == "one":
            raise ValueError(
                "a second polynomial begins here, so this is a system or a sum; give --system or --sum "
                "(in Python, parse_system or sum=True)"
            )
        if token.gap == "line":
            self._partings.add("punctuation" if self._stop else "line")
        elif self._stop != ";":
            self._partings.add("cell")
        # Beside lines, a comma may declare variables or add a remark, as in Bosphorus; a tab may part columns.
        if self._partings >= {"line", "cell"} or (self._stop == "." and token.gap != "line"):
            raise ValueError("some lines hold more than one polynomial; put each on a line of its own")

    def _in_order_of_headings(self) -> list[Sum]:
        """Outputs whose names differ only in their numbers, as y[1] and y[0] do, come in the order of those."""
        names = [_ARGUMENTS.sub("", unicodedata.normalize("NFKC", heading)) for heading in self._headings]
        places = [tuple(map(int, re.findall(r"\d{1,18}", name))) for name in names]
        families = {re.sub(r"[\d\s_{}\[\]()]", "", name) for name in names}
        if len(families) == 1 and len(set(places)) == len(places) == len(self._polynomials):
            return [self._polynomials[i] for i in sorted(range(len(places)), key=places.__getitem__)]
        return self._polynomials


def _place(text: str, position: int) -> str:
    lines = re.split(r"\r\n?|\n", text[:position].removeprefix("\ufeff"))
    return f"line {len(lines)}, column {len(lines[-1]) + 1}"


def _has_negation(text: str, names: Names | None) -> bool:
    may_have = re.search(r"['’′~!¬\\]|(?i:not)", text)  # which spares most texts a second pass
    return bool(may_have) and any(token.kind in ("prime", "not") for token in tokens(text, names))


def _without_list_brackets(text: str, names: Names | None) -> Iterator[Token]:
    """The tokens, but for the outer brackets of `[f, g]` or `system = (f, g)`, as Sage and Python print a list."""
    last = _end_of_list(tokens(text, names)) if "," in text else None
    is_inside = last is None
    for token in tokens(text, names):
        if not is_inside and (token.text == "{" or token.sign == "<="):
            raise Misplaced(_VECTOR, token)
        if is_inside and token != last:
            yield token
        is_inside = is_inside or token.kind == "open"


def _end_of_list(every: Iterable[Token]) -> Token | None:
    opening = closing = None
    depth, has_comma = 0, False
    for token in every:
        if closing and token.kind != "stop":
            return None
        if opening is None and token.kind != "heading":
            if token.kind != "open":
                return None
            opening = token
        has_comma |= depth == 1 and token.text == ","
        depth += (token.kind in ("open", "call")) - (token.kind == "close")
        if opening and not depth and not closing:
            closing = token
    return closing if has_comma and opening and closing and CLOSER[opening.text] == closing.text else None
