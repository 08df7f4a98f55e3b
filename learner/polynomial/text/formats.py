"""Polynomials as other tools read them. A name that a language forbids is changed as little as it can be."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, count, islice

from learner.polynomial.monomials import Monomial, Terms, check_below, variables_of
from learner.polynomial.text.names import Names

Format = StrEnum("Format", ["text", "anf", "c", "verilog", "masks"])
COMMENT_MARKS = {"text": "#", "anf": "c", "c": "//", "verilog": "//", "masks": "#"}
MAX_MASK_BITS = 1 << 24

_LINE = 100
# The keywords of C and C++, and the macros that compilers define of their own accord.
_C_WORDS = re.compile(
    r"align(as|of)|(and|x?or|not)(_eq)?|asm|auto|bit(and|or)|bool|break|case|catch|char(\d+_t)?|class|compl|concept"
    r"|const(eval|expr|init)?|(const|dynamic|reinterpret|static)_cast|continue|co_(await|return|yield)|decltype|default"
    r"|delete|do|double|else|enum|explicit|export|extern|false|float|for|friend|goto|if|inline|int|long|mutable"
    r"|namespace|new|noexcept|nullptr|operator|private|protected|public|register|requires|restrict|return|short"
    r"|(un)?signed|sizeof|static(_assert)?|struct|switch|template|this|thread_local|throw|true|try|type(def|id|name)"
    r"|typeof(_unqual)?|union|using|virtual|void|volatile|wchar_t|while|linux|unix|i386|WIN32|WIN64|WINNT"
)
# Verilog's hundreds of keywords are in lower case, and only these end in a digit. Any other word might be one.
_VERILOG_DOUBTFUL = re.compile(
    r"[a-z_][a-z_\d]*[a-z_]|((buf|not|r?tran)if|tri|supply|strong|pull|weak|highz|unique)[01]"
)


def write(system: Sequence[Terms], form: str, names: Names | None, n: int | None) -> str:
    if form not in _WRITERS:
        raise ValueError(f"the format is one of {', '.join(_WRITERS)}, not {form!r}")
    variables = variables_of(chain.from_iterable(system))
    if n is None:
        n = max(variables, default=-1) + 1
    check_below(variables, n)
    used = {i: names.name(i) for i in variables} if names else {}
    return "\n".join(_WRITERS[form](system, used, names.all if names else [], n))


def plain(monomials: Terms) -> str:
    """Larger monomials first, and those of one size in the order of their indices."""
    return " + ".join(["x" + "*x".join(map(str, term)) if term else "1" for term in ordered(monomials)]) or "0"


def ordered(monomials: Terms) -> list[Monomial]:
    return sorted(sorted(monomials), key=len, reverse=True)


def _terms(monomials: Terms, spell: Callable[[int], str], times: str, one: str = "1") -> list[str]:
    return [times.join(map(spell, term)) or one for term in ordered(monomials)]


def _text(system: Sequence[Terms], used: dict[int, str], *_: object) -> Iterator[str]:
    for monomials in system:
        yield " + ".join(_terms(monomials, used.__getitem__, "*")) or "0" if used else plain(monomials)


def _anf(system: Sequence[Terms], used: dict[int, str], *_: object) -> Iterator[str]:
    """Each line is an equation f = 0. Not every Bosphorus reads names, and all drop a line that begins with c."""
    yield from (f"c x({i}) is {name}" for i, name in used.items())
    for monomials in system:
        yield " + ".join(_terms(monomials, "x({})".format, "*")) or "0"


def _masks(system: Sequence[Terms], used: dict[int, str], *_: object) -> Iterator[str]:
    for output, monomials in enumerate(system):
        if (degree := max(map(len, monomials), default=0)) > 1:
            raise ValueError(f"only an affine polynomial has a mask, and output {output} has degree {degree}")
        variables = variables_of(monomials)
        if variables and variables[-1] >= MAX_MASK_BITS:
            raise ValueError(f"a mask with x{variables[-1]} is past the limit of {MAX_MASK_BITS:,} bits")
        yield f"{sum(1 << i for i in variables):#x} {int(() in monomials)}"
    yield from (f"# bit {i} is {name}" for i, name in used.items())


def _c(system: Sequence[Terms], used: dict[int, str], *_: object) -> Iterator[str]:
    spelled = _distinct(used, _c_name)
    x, y = (_unused(name, set(spelled.values())) for name in "xy")
    yield f"// {x}[i] is input i and {y}[j] is output j, each 0 or 1."
    yield f"void f(const unsigned char *{x}, unsigned char *{y})\n{{"
    for i, name in spelled.items():
        yield f"    const unsigned char {name} = {x}[{i}];" + (f"  // {used[i]}" if name != used[i] else "")
    for unread in [x] * (not any(map(any, system))) + [y] * (not system):
        yield f"    (void){unread};"
    for output, monomials in enumerate(system):
        # A statement to a line, since compilers recurse over a long expression.
        terms = _bitwise_terms(monomials, lambda i: spelled.get(i) or f"{x}[{i}]", "")
        for number, line in enumerate(_xor_lines(terms)):
            yield f"    {y}[{output}] {'^=' if number else '='} {line};"
    yield "}"


def _c_name(name: str) -> str:
    if not name.isascii() or not name.isidentifier():
        name = re.sub(r"\W+", "_", _in_ascii(name).replace("-", "m")).rstrip("_")
    if re.match("_[_A-Z]", name):  # kept for the compiler
        return f"v{name}"
    return f"{name}_" if _C_WORDS.fullmatch(name) else name


def _verilog(system: Sequence[Terms], used: dict[int, str], every: list[str], n: int) -> Iterator[str]:
    bare = _distinct(dict(enumerate(every)), _verilog_name)
    # An escaped identifier may hold any printable character, and is the same identifier as its plain form.
    spelled = {
        i: f"\\{name} " if not name.isidentifier() or _VERILOG_DOUBTFUL.fullmatch(name) else name
        for i, name in bare.items()
    }
    taken = set(bare.values())
    y = _unused("y", taken)
    # ABC reads only the ports of Verilog-1995, and no vector of one bit.
    yield "module f (\n    " + ",\n    ".join([*(spelled.values() or ["x"]), y]) + "\n);"
    for i, name in spelled.items():
        yield f"    input {name};" + (f"  // {every[i]}" if bare[i] != every[i] else "")
    if not every:
        yield f"    input [{n - 1}:0] x;" if n > 1 else "    input x;"
    yield f"    output [{len(system) - 1}:0] {y};" if len(system) > 1 else f"    output {y};"
    wires = (_unused(f"t{number}", taken) for number in count())
    for output, monomials in enumerate(system):
        terms = _bitwise_terms(monomials, lambda i: spelled.get(i) or (f"x[{i}]" if n > 1 else "x"), "1'b")
        # Many lines become a tree of wires, since tools recurse over a long expression.
        while len(lines := list(_xor_lines(terms))) > 1:
            terms = list(islice(wires, len(lines)))
            for wire, line in zip(terms, lines, strict=True):
                yield f"    wire {wire};\n    assign {wire} = {line};"
        yield f"    assign {y}{f'[{output}]' if len(system) > 1 else ''} = {lines[0]};"
    yield "endmodule"


def _verilog_name(name: str) -> str:
    """Even in an escaped name, ABC takes these words for keywords, and commas, ( ) and { } for syntax."""
    if name in ("wire", "reg", "signed"):
        return f"{name}_"
    return _in_ascii(name).translate(str.maketrans("(){}", "[][]", " ")).replace(",", "][")


def _bitwise_terms(monomials: Terms, spell: Callable[[int], str], before_constant: str) -> list[str]:
    terms = _terms(monomials, spell, " & ", f"{before_constant}1") or [f"{before_constant}0"]
    return [f"({term})" if " & " in term and len(terms) > 1 else term for term in terms]


def _xor_lines(terms: list[str]) -> Iterator[str]:
    line = ""
    for term in terms:
        if line and len(line) + len(term) > _LINE:
            yield line
            line = ""
        line += (" ^ " if line else "") + term
    yield line


def _in_ascii(name: str) -> str:
    return "".join(letter if letter.isascii() else f"u{ord(letter):04x}" for letter in name)


def _distinct(names: dict[int, str], allowed: Callable[[str], str]) -> dict[int, str]:
    """An allowed spelling for each name. Those that need no change keep theirs, and the others give way."""
    spelled = {i: allowed(name) for i, name in names.items()}
    taken = {name for i, name in spelled.items() if name == names[i]}
    for i, name in spelled.items():
        if name != names[i]:
            spelled[i] = _unused(name, taken)
            taken.add(spelled[i])
    return spelled


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    return name


_WRITERS: dict[str, Callable[[Sequence[Terms], dict[int, str], list[str], int], Iterable[str]]] = {
    "text": _text,
    "anf": _anf,
    "c": _c,
    "verilog": _verilog,
    "masks": _masks,
}
