"""Which variable a spelling means: by its index in one family, or by its place among the names that a user lists."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property, lru_cache

from learner.polynomial.monomials import MAX_INDEX

MAX_NAMES = 2_000_000

LETTER = r"[^\W\d_₀-₉⁰¹²³⁴-⁹]"
FAMILY = rf"{LETTER}+(?:_{LETTER}+)*"
INDEX = r"_?\d+|[₀-₉]+|_?\{ *\d+ *\}| *\[ *\d+ *\]| *\( *\d+ *\)"

_NUMBERED = re.compile(rf"\{{?({FAMILY})\}}?({INDEX})")
_INTEGERS = r" *-?\d+(?: *, *-?\d+)* *"
_IN_BRACKETS = rf"\[{_INTEGERS}\]|\({_INTEGERS}\)|\{{{_INTEGERS}\}}"
_ITEM = re.compile(r"(?:\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|[^\s,])+")
_RANGE = re.compile(r"(.*?)(\d{1,9})([\])}]?)\.\.(?:\1)?(\d{1,9})([\])}]?)")
_INNER_RANGE = re.compile(r"(.*?[\[(,])(\d{1,9})\.\.(\d{1,9})([\]),].+)")  # as in Singular's x(1..2)(0..1)
_ELLIPSIS = re.compile(r"(?<=[\d\])}])\s*,\s*\.\.,\s*")
_STEP = re.compile(r"(?<![^\s,])([^\s,\d]+)(\d{1,9})[\])}]?,\s*\1(\d{1,9})[\])}]?\s*,\.\.,")
# Words that are more often something else than a name.
_HINTS = {
    "c": "if the line is a comment, begin it with #",
    **dict.fromkeys(["mod", "\\bmod", "\\pmod"], "all is taken modulo 2, so leave that out"),
    **dict.fromkeys(["nand", "nor", "NAND", "NOR"], "write a gate as a call, such as Nand(x0, x1)"),
    **dict.fromkeys(["module", "entity", "void"], "of a program, keep only the assignments"),
    "Poly": "of SymPy's Poly(…), keep only the first argument",
}

Atoms = tuple[str, ...]


class Names:
    """The names of x0, x1, … in order, from `"k0..k79, v0..v79"` or from a list.

    With `or_numbered`, a text that uses none of them may call the variables x0, x1, … instead.
    """

    def __init__(self, listed: str | Iterable[str], *, or_numbered: bool = False) -> None:
        if isinstance(listed, Set | bytes) or not isinstance(listed, Iterable):
            raise ValueError(f"names is a string such as 'k0..k79, v0..v79' or a list, not a {type(listed).__name__}")
        self.all: list[str] = []
        for item in _items(listed) if isinstance(listed, str) else listed:
            self.all += _expanded(item, room=MAX_NAMES - len(self.all))
        self.place = {name: place for place, name in enumerate(self.all)}
        if len(self.place) < len(self.all):
            raise ValueError(f"the name {shown(Counter(self.all).most_common(1)[0][0])} is listed twice")
        self.or_numbered = or_numbered and not any(re.fullmatch(rf"x(?:{INDEX})", name) for name in self.all)

    @staticmethod
    def of(names: NamesLike) -> Names | None:
        if isinstance(names, str):
            return _remembered(names)
        return names if names is None or isinstance(names, Names) else Names(names)

    def name(self, index: int) -> str:
        if index >= len(self.all):
            raise ValueError(f"x{index} has no name: only {len(self.all)} are listed")
        return self.all[index]

    @cached_property
    def word(self) -> re.Pattern[str]:
        """Matches a name, or several that are written side by side."""
        marks = re.escape("".join(set(re.findall(r"[^\w\0-\x7f]", "".join(self.all)))))
        first = rf"{LETTER}|_|\{{{FAMILY}\}}(?=[_\d])"
        return re.compile(rf"(?:{first})(?: *+(?:{_IN_BRACKETS})|{LETTER}|[_\d₀-₉{marks}])*+")

    def readings(self, word: str) -> list[tuple[str, ...]]:
        """Up to two ways to read a word as a product of names. A name as it was listed is only ever itself."""
        if word in self.place:
            return [(word,)]
        atoms = _atoms(word)
        if whole := self._by_atoms.get(atoms):
            return [(name,) for name in whole[:2]]
        # For each beginning of the word, the names that can end it, once for each of up to two ways to get there.
        endings: list[list[tuple[int, int, str]]] = [[(0, 0, "")]]
        for end in range(1, len(atoms) + 1):
            ways = [
                (start, way, name)
                for start in range(max(end - self._longest, 0), end)
                for name in self._by_atoms.get(atoms[start:end], ())
                for way in range(len(endings[start]))
            ]
            endings.append(ways[:2])
        return [tuple(_traced(endings, way))[::-1] for way in range(len(endings[-1]))]

    @cached_property
    def _by_atoms(self) -> dict[Atoms, list[str]]:
        found: dict[Atoms, list[str]] = {}
        for name in self.all:
            found.setdefault(_atoms(name), []).append(name)
        return found

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._by_atoms), default=0)


NamesLike = Names | str | Iterable[str] | None
_remembered = lru_cache(maxsize=4)(Names)


def _traced(endings: list[list[tuple[int, int, str]]], way: int) -> Iterator[str]:
    end = len(endings) - 1
    while end:
        end, way, name = endings[end][way]
        yield name


def _atoms(spelling: str) -> Atoms:
    """Letters and whole indices, so that k1, k_{1}, k[1] and k₁ are one name, and k12 does not begin with it."""
    plain = re.sub(r"_(?=[\d{])", " ", unicodedata.normalize("NFKC", spelling))
    return tuple(atom.lstrip("0") or "0" for atom in re.findall(r"-?\d+|[^\s\[\](){},]", plain))


def _items(listed: str) -> list[str]:
    listed = re.sub(r"\s*(?:\.{2,3}|…)\s*", "..", listed)
    if any(abs(int(first) - int(second)) != 1 for _, first, second in _STEP.findall(listed)):
        raise ValueError("a range of names goes in steps of 1; list these one by one")
    return _ITEM.findall(_ELLIPSIS.sub("..", listed))


def _expanded(item: str, room: int) -> list[str]:
    if not isinstance(item, str):
        raise ValueError(f"a name is a string, not {item!r}")
    if re.search(r"\[\d+:\d+\]", item):
        raise ValueError(f"languages disagree on the ends and the order of {shown(item)}; write a range as k[0..79]")
    names: list[str] | None
    if inner := _INNER_RANGE.fullmatch(item):
        names = []
        for number in _between(int(inner[2]), int(inner[3])):
            names += _expanded(f"{inner[1]}{number}{inner[4]}", room - len(names))
    elif ends := _RANGE.fullmatch(item):
        stem, first, _, last, closer = ends.groups()
        width = len(first) if len(first) == len(last) else 0  # k00..k15 keeps its zeros
        numbers = _between(int(first), int(last))[: room + 1]
        _check_name(stem + first + closer, item)
        names = [f"{stem}{number:0{width}}{closer}" for number in numbers] if len(numbers) <= room else None
    elif re.fullmatch(r"[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z]", item):
        names = list(map(chr, _between(ord(item[0]), ord(item[-1]))))
    else:
        _check_name(item, item)
        names = [item]
    if names is None or len(names) > room:
        raise ValueError(f"the names pass the limit of {MAX_NAMES:,}")
    return names


def _between(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _check_name(name: str, item: str) -> None:
    if not re.sub(rf"(?:{_IN_BRACKETS}|[₀-₉])+\Z", "", name).isidentifier() or not re.match(rf"{LETTER}|_", name):
        raise ValueError(f"{shown(item)} is neither a name such as key, k1 or k[1], nor a range such as k0..k79")


class Variables:
    """The indices of the variables of one text. Without names they must all be of one family."""

    def __init__(self, n: int | None = None, names: Names | None = None) -> None:
        self._n = n
        self._names = names
        self._first: tuple[str | None, str] | None = None
        self._indices: dict[str, int] = {}

    def index(self, spelling: str) -> int:
        if spelling not in self._indices:
            index = self._read(spelling)
            if self._n is not None and index >= self._n:
                raise ValueError(f"{spelling} needs n ≥ {index + 1}, but n = {self._n}")
            self._indices[spelling] = index
        return self._indices[spelling]

    def _read(self, spelling: str) -> int:
        names = self._names
        if names and spelling in names.place:
            self._check_family(None, spelling)
            return names.place[spelling]
        family, index = numbered(spelling) or (None, 0)
        hint = f"; {_HINTS[spelling]}" if spelling in _HINTS else ""
        if names and not (names.or_numbered and family == "x" and index < len(names.all)):
            raise ValueError(f"{shown(spelling)} is not among the names, nor a product of them{hint}")
        if family is None:
            raise ValueError(
                f"{shown(spelling)} is no variable: a variable is a name and one index, like x0{hint}; "
                "list any other names with --names"
            )
        self._check_family(family, spelling)
        return index

    def _check_family(self, family: str | None, spelling: str) -> None:
        self._first = self._first or (family, spelling)
        if family != self._first[0]:
            pair = f"{shown(self._first[1])} and {shown(spelling)}"
            raise ValueError(
                f"only one of {pair} is among the names"
                if self._names
                else f"{pair} are of two families of variables, whose indices would collide; "
                "give their order, as in --names 'k0..k79, v0..v79'"
            )


def numbered(spelling: str) -> tuple[str, int] | None:
    """The family and the index of a spelling such as x3, key[3] or x_{3}."""
    if not (parts := _NUMBERED.fullmatch(spelling)):
        return None
    digits = unicodedata.normalize("NFKC", parts[2]).strip("_{}[]() ").lstrip("0")
    if len(digits) > len(str(MAX_INDEX)):
        raise ValueError(f"the index of {shown(spelling)} is past the limit of {MAX_INDEX:,}")
    return unicodedata.normalize("NFKC", parts[1]), int(digits or 0)  # a PDF may give the italic 𝑥


def shown(text: str) -> str:
    """A user's text as a message quotes it: short, and with no control characters."""
    short = text if len(text) <= 30 else text[:30] + "…"
    return f"'{short}'" if short.isprintable() else repr(short)
