"""From text to monomials. Where notations disagree about a text, it is refused and never guessed at."""

import re
from dataclasses import dataclass, field

from learner.polynomial.expansion import MAX_NESTING, Expansion, Sum, negated, total
from learner.polynomial.monomials import Terms, cancel, variables_of
from learner.polynomial.text.tokens import Token, Variables, shown, tokens

_PLAIN_TERM = r"(?:x[0-9]{1,9}+(?:\*x[0-9]{1,9}+)*+|1)"
_PLAIN = re.compile(rf"{_PLAIN_TERM}(?: ?\+ ?{_PLAIN_TERM})*+\s*+")

_PRODUCTS = {"times", "ampersand", "logical_and"}
_SUMS = {"plus", "xor", "caret"}
_ORS = {"or", "bar"}
_OPERANDS = {"variable", "one", "zero", "open", "not"}
_BEGINNINGS = {*_OPERANDS, "word"}
_CLOSER = {"(": ")", "[": "]", "{": "}"}
# Algebra ranks each of these pairs one way, and C or Python the other way, or nobody agrees.
_CLASHES = [
    {"plus", "ampersand"},
    *({"logical_and", kind} for kind in _SUMS),
    *({either, kind} for either in _ORS for kind in _SUMS),
    {"logical_and", "bar"},
]
_POWER_OR_XOR = (
    "'^' before a number is a power in Sage and XOR in C, and nothing else here says which; "
    "write ** for a power or + for XOR"
)
_REFUSALS = {
    "number": "the only constants are 0 and 1, not {}",
    "word": "{} is no variable: a variable is a name and an index, like x0",
    "indices": "{} has more than one index; number the variables in one family, or write * for a product",
    "superscript": "{} is no power, and a variable has one index",
    "equals": "{} makes this an equation; give the polynomial alone, or as f = …",
    "other": "{} has no meaning in a polynomial",
}


def parse(text: str, n: int | None) -> Terms:
    if _PLAIN.fullmatch(text):  # what `str` writes, and so most large texts
        terms = text.replace("*", "").split("+")
        monomials = [tuple(sorted(set(map(int, term.split("x")[1:])))) for term in terms]
        if n is None or all(i < n for i in variables_of(monomials)):
            return cancel(monomials)
    return _Parser(text, n).read()


@dataclass
class _Level:
    """What has been read between one pair of brackets."""

    opening: Token | None = None
    terms: list[Sum] = field(default_factory=list)
    factors: list[Sum] = field(default_factory=list)
    operators: dict[str, Token] = field(default_factory=dict)
    negate: bool = False  # whether the next factor stands under an odd number of negations


class _Carets:
    """Decides about ^ before a number. It is XOR only in a text that is otherwise C, and has no +."""

    def __init__(self) -> None:
        self._waiting: Token | None = None  # a ^ whose right side has yet to begin
        self._before_number: Token | None = None
        self._is_c = self._has_plus = False

    def see(self, kind: str, token: Token) -> None:
        self._has_plus |= kind == "plus"
        if kind in ("open", "plus"):
            return
        if self._waiting and token[0].isdecimal():
            self._before_number = self._before_number or self._waiting
        elif self._waiting or token[0] in ("&", "&&", "|", "||", "~", "!"):
            self._is_c = True
        self._waiting = token if kind == "caret" else None

    @property
    def doubtful(self) -> Token | None:
        return None if self._is_c and not self._has_plus else self._before_number


class _Parser:
    """Keeps its own stack of brackets, so that deep nesting meets a stated limit and not Python's."""

    def __init__(self, text: str, n: int | None) -> None:
        self._text = text
        self._variables = Variables(n)
        self._expansion = Expansion()
        self._levels = [_Level()]
        self._wants_operand = True
        self._after_break = False
        self._stopped = False
        self._blamed: Token | None = None  # where an error is reported
        self._carets = _Carets()

    def read(self) -> Terms:
        try:
            for token in tokens(self._text):
                if token.lastgroup != "break":
                    self._take(token)
                self._after_break = token.lastgroup == "break"
            return self._finish()
        except ValueError as error:
            if self._blamed is None:
                raise
            lines = re.split(r"\r\n?|\n", self._text[: self._blamed.start()].removeprefix("\ufeff"))
            raise type(error)(f"line {len(lines)}, column {len(lines[-1]) + 1}: {error}") from None

    def _finish(self) -> Terms:
        if self._blamed is None:
            raise ValueError("the text holds no polynomial; the zero polynomial is written 0")
        if self._wants_operand:
            raise ValueError(f"the text ends after {shown(self._blamed[0])}")
        if opening := self._levels[-1].opening:
            self._blamed = opening
            raise ValueError(f"{shown(opening[0])} is never closed")
        self._refuse_doubtful_caret()
        return frozenset(self._close())

    def _refuse_doubtful_caret(self) -> None:
        if caret := self._carets.doubtful:
            self._blamed = caret
            raise ValueError(_POWER_OR_XOR)

    def _take(self, token: Token) -> None:
        kind, self._blamed = token.lastgroup or "", token
        self._carets.see(kind, token)
        if kind == "number":  # in x0^2 the trouble is the ^
            self._refuse_doubtful_caret()
        self._check_place(kind, token)
        level = self._levels[-1]
        if kind == "variable":
            self._add_factor({(self._variables.index(token[0]),)})
        elif kind in ("one", "zero"):
            self._add_factor({()} if kind == "one" else set())
        elif kind == "not":
            self._wants_operand = True
            level.negate = not level.negate
        elif kind == "open":
            if len(self._levels) > MAX_NESTING:
                raise ValueError(f"brackets are nested past the limit of {MAX_NESTING:,}")
            self._levels.append(_Level(token))
            self._wants_operand = True
        elif kind == "close":
            if not level.opening or _CLOSER[level.opening[0]] != token[0]:
                raise ValueError(f"{shown(token[0])} has no opening bracket to match")
            self._add_factor(self._close())
        elif kind == "power":
            if not token[0].strip("*^{} 0⁰"):
                raise ValueError("a power must be 1 or more")
        elif kind == "stop":
            self._stopped = True
        elif not self._wants_operand:  # else it is a minus sign, which changes nothing in GF(2)
            self._add_operator(kind, token)

    def _check_place(self, kind: str, token: Token) -> None:
        text = token[0]
        if self._stopped or (self._after_break and not self._wants_operand and kind in _BEGINNINGS):
            raise ValueError("a second polynomial begins here, so this is a system; give one, or join them with +")
        if kind in _REFUSALS:
            raise ValueError(_REFUSALS[kind].format(shown(text)))
        if self._wants_operand:
            if kind not in _OPERANDS and text not in ("-", "−"):
                raise ValueError(f"a variable, 0, 1 or a bracket must come before {shown(text)}")
        elif kind in ("one", "zero") or text in ("~", "!", "[", "{"):
            # Other operands side by side are a product, but `x1 1` and `x[1][0]` are something else.
            raise ValueError(f"an operator is missing before {shown(text)}")

    def _add_factor(self, factor: Sum) -> None:
        level = self._levels[-1]
        level.factors.append(negated(factor) if level.negate else factor)
        level.negate = self._wants_operand = False

    def _add_operator(self, kind: str, token: Token) -> None:
        level = self._levels[-1]
        if kind not in level.operators:
            for other, earlier in level.operators.items():
                if {kind, other} in _CLASHES:
                    raise ValueError(
                        f"notations disagree on whether {shown(earlier[0])} or {shown(token[0])} binds "
                        "tighter; add parentheses"
                    )
            level.operators[kind] = token
        if kind not in _PRODUCTS:
            self._end_term(level)
        self._wants_operand = True

    def _end_term(self, level: _Level) -> None:
        level.terms.append(self._expansion.product(level.factors))
        level.factors = []

    def _close(self) -> Sum:
        level = self._levels.pop()
        self._end_term(level)
        return self._expansion.disjunction(level.terms) if _ORS & level.operators.keys() else total(level.terms)
