"""From the tokens of one formula to its monomials. Where notations disagree about them, they are refused."""

from dataclasses import dataclass, field

from learner.polynomial.expansion import MAX_NESTING, Expansion, Sum, negated, total
from learner.polynomial.text.names import Variables, shown
from learner.polynomial.text.tokens import Token

OPERANDS = {"variable", "word", "one", "zero", "open", "call", "not"}
CLOSER = {"(": ")", "[": "]", "{": "}"}

_PRODUCTS = {"times", "ampersand", "logical_and"}
_SUMS = {"plus", "xor", "xnor", "caret"}
_ORS = {"or", "bar"}
# Algebra ranks each of these pairs one way, and C or Python the other way, or nobody agrees.
_CLASHES = [
    {"plus", "ampersand"},
    {"logical_and", "bar"},
    *({logical, kind} for logical in ("logical_and", *_ORS) for kind in _SUMS),
]
_REFUSALS = {
    "number": "the only constants are 0 and 1, not {}; a truth table is read by normalize --truth-table",
    "indices": "{} has more than one index; list such variables with --names, or write * for a product",
    "superscript": "{} is no power, and a variable has one index",
    "ambiguous": "with these names, {} can be read in two ways; spell names as they are listed, with * between them",
    "equals": "{} makes this an equation; give the polynomial alone, or as f = …",
    "heading": "{} and what follows it make this an equation; give the polynomial alone, or as f = …",
    "generator": "{} is a generator as Magma numbers them; give it a name such as x1",
    "dashes": "{} is a comment in VHDL and two signs in algebra; begin a comment with #, or write +",
    "delay": "{} is a delay in Verilog and a comment elsewhere; remove the delay, or begin the comment with //",
    "cell": "in LaTeX, {} parts the cells of a table; keep only the formulas, and write \\land for AND",
    "comment": "the variables are called c, so {} may be one of them; begin a comment with #",
    "other": "{} has no meaning in a polynomial",
}


class Misplaced(ValueError):
    """A refusal that blames another token than the one being read."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message)
        self.token = token


@dataclass
class _Level:
    """What has been read between one pair of brackets."""

    opening: Token | None = None
    arguments: list[Sum] = field(default_factory=list)  # those before the last comma of a call
    terms: list[Sum] = field(default_factory=list)
    factors: list[Sum] = field(default_factory=list)
    operators: dict[str, Token] = field(default_factory=dict)
    plus: Token | None = None  # the first +
    negate: bool = False  # whether the next factor stands under an odd number of negations
    loose_not: Token | None = None  # Python's `not` or Verilog's ^~ before the last factor; both reach past &


class FormulaParser:
    """Keeps its own stack of brackets, so that deep nesting meets a stated limit and not Python's."""

    def __init__(self, variables: Variables, expansion: Expansion, *, has_negation: bool) -> None:
        self._variables = variables
        self._expansion = expansion
        self._has_negation = has_negation
        self._after_caret = -1  # where a ~ would make ^~
        self._levels = [_Level()]
        self.wants_operand = True

    @property
    def depth(self) -> int:
        return len(self._levels) - 1

    def take(self, token: Token) -> None:
        self._check_place(token)
        kind, level = token.kind, self._levels[-1]
        if kind in ("variable", "word"):
            self._add_factor({(self._variables.index(token.text),)})
        elif kind in ("one", "zero"):
            self._add_factor({()} if kind == "one" else set())
        elif kind == "not":
            self.wants_operand = True
            level.negate = not level.negate
            if token.text == "not":
                level.loose_not = token
            elif (token.text, token.start) == ("~", self._after_caret):
                level.loose_not = token._replace(text="^~")
        elif kind == "prime":
            negated(level.factors[-1])
        elif kind in ("open", "call"):
            if len(self._levels) > MAX_NESTING:
                raise ValueError(f"brackets are nested past the limit of {MAX_NESTING:,}")
            self._levels.append(_Level(token))
            self.wants_operand = True
        elif kind == "close":
            if not level.opening or CLOSER[level.opening.text[-1]] != token.text:
                raise ValueError(f"{shown(token.text)} has no opening bracket to match")
            self._levels.pop()
            self._add_factor(self._called(level.opening.text, [*level.arguments, self._value(level)]))
        elif kind == "power":
            if not token.text.strip("*^{} 0⁰"):
                raise ValueError("a power must be 1 or more")
        elif kind == "stop":
            if token.text != "," or not level.opening or level.opening.kind != "call":
                self._refuse_open_bracket()
            level.arguments.append(self._value(level))
            self._levels[-1] = _Level(level.opening, level.arguments)
            self.wants_operand = True
        elif not self.wants_operand:  # else it is a minus sign, which changes nothing in GF(2)
            self._add_operator(token)

    def finish(self) -> Sum:
        self._refuse_open_bracket()
        return self._value(self._levels[0])

    def _refuse_open_bracket(self) -> None:
        if opening := self._levels[-1].opening:
            raise Misplaced(f"{shown(opening.text)} is never closed", opening)

    def _check_place(self, token: Token) -> None:
        kind, text = token.kind, token.text
        if kind in _REFUSALS:
            raise ValueError(_REFUSALS[kind].format(shown(text)))
        if self.wants_operand:
            if kind not in OPERANDS and text not in ("-", "−"):
                raise ValueError(f"a variable, 0, 1 or a bracket must come before {shown(text)}")
        elif kind in OPERANDS and (token.gap or kind in ("one", "zero") or text in ("~", "!", "not", "[", "{")):
            # Other operands side by side are a product, but `x1 1` and `x1 ~x2` are something else.
            raise ValueError(f"an operator is missing before {shown(text)}")

    def _add_factor(self, factor: Sum) -> None:
        level = self._levels[-1]
        level.factors.append(negated(factor) if level.negate else factor)
        level.negate = self.wants_operand = False

    def _add_operator(self, token: Token) -> None:
        kind, level = token.kind, self._levels[-1]
        if level.loose_not and token.text in ("&", "*", "|"):
            raise _clash(level.loose_not, token)
        if kind not in level.operators:
            for other, earlier in level.operators.items():
                if {kind, other} in _CLASHES:
                    raise _clash(earlier, token)
            level.operators[kind] = token
        if kind not in _PRODUCTS:
            self._end_term(level)
        if kind == "xnor":
            level.terms.append({()})
        elif kind == "caret":
            self._after_caret = token.start + 1
        elif token.text == "+":
            level.plus = level.plus or token
        level.loose_not, self.wants_operand = None, True

    def _end_term(self, level: _Level) -> None:
        level.terms.append(self._expansion.product(level.factors))
        level.factors = []

    def _value(self, level: _Level) -> Sum:
        self._end_term(level)
        if _ORS & level.operators.keys():
            return self._expansion.disjunction(level.terms)
        if self._has_negation and level.plus and self._expansion.overlap(level.terms):
            raise Misplaced(
                "beside a NOT, + often means OR, and here two terms can both be 1; write ⊕ for XOR or | for OR",
                level.plus,
            )
        return total(level.terms)

    def _called(self, opening: str, arguments: list[Sum]) -> Sum:
        """The value of `Xor(…)` and its kin. A plain bracket has no name, and is the product of its one argument."""
        name = opening[:-1].strip().lower()
        if name in ("xor", "xnor"):
            value = total(arguments)
        else:
            value = (self._expansion.disjunction if name in ("or", "nor") else self._expansion.product)(arguments)
        return negated(value) if name in ("xnor", "nor", "nand") else value


def _clash(first: Token, second: Token) -> ValueError:
    return ValueError(
        f"notations disagree on whether {shown(first.text)} or {shown(second.text)} binds tighter; add parentheses"
    )
