"""The numbers of a table, and the base that they are written in."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from learner.polynomial.text.names import shown

_NUMBER = re.compile(
    r"(?:0[xX]|\d*'[hH]|\\x)(?P<hex>[\da-fA-F_]+)[uUlL]*|(?P<marked>[\da-fA-F]+)(?:[hH]|_?[xₓ]|_16)"
    r"|(?P<binary>0[bB][01][01_]+)|\d*'[bB](?P<bits>[01_]+)|\d*'[dD](?P<decimal>\d+)|(?P<suffixed>\d+)[uUlL]+"
    r"|(?P<bare>[\da-fA-F]+)",
    re.ASCII,
)
_FLOAT = re.compile(r"\d+\.\d*|\d(?:\.\d*)?[eE]\+\d\d", re.ASCII)  # as NumPy and spreadsheets save whole numbers
_BASES = {"hex": 16, "marked": 16, "binary": 2, "bits": 2, "decimal": 10, "suffixed": 10, "bare": None}


class Cell(NamedTuple):
    digits: str
    base: int | None  # None where the cell does not show it


def cell_of(word: str) -> Cell | None:
    if _FLOAT.fullmatch(word) and (value := Decimal(word)) == int(value):
        return Cell(str(int(value)), 10)
    number = _NUMBER.fullmatch(word)
    kind = number.lastgroup if number else None
    return Cell(number[kind].replace("_", ""), _BASES[kind]) if number and kind else None


def cells_of(words: list[str]) -> list[Cell]:
    cells = list(map(cell_of, words))
    if None in cells:
        raise ValueError(f"{shown(words[cells.index(None)])} is no entry of a table, which holds whole numbers")
    return list(filter(None, cells))


def counts_up(cells: list[Cell], step: int = 1, start: int = 0) -> bool:
    """Whether they are start, start + step, … in some base."""
    for base in 10, 16, 2:
        try:
            if all(int(cell.digits, cell.base or base) == start + i * step for i, cell in enumerate(cells)):
                return True
        except ValueError:
            continue
    return False


def has_letters(cells: Iterable[Cell]) -> bool:
    return any(cell.base is None and not cell.digits.isdecimal() for cell in cells)


def values_of(cells: list[Cell], base: int | None) -> list[int]:
    bare = [cell.digits for cell in cells if cell.base is None]
    base = base or _base_of(bare, is_all=all(cell.base in (None, 2) for cell in cells))
    for digits in bare:
        if digits.lower().strip("0123456789abcdef"[:base]):
            raise ValueError(f"{shown(digits)} is no number in base {base}")
    # Among hexadecimal numbers, 0b10 is one more.
    is_hex = base == 16 and bool(bare)
    return [int(cell.digits, 16 if is_hex and cell.digits[:2].lower() == "0b" else cell.base or base) for cell in cells]


def _base_of(bare: list[str], is_all: bool) -> int:
    """Letters mean hexadecimal. Digits mean decimal, unless zeros pad them and the base would matter."""
    lettered = [digits for digits in bare if not digits.isdecimal()]
    is_padded = any(len(digits) > 1 and digits[0] == "0" for digits in bare)
    if lettered:
        # In hexadecimal, letters are everywhere. A few among many decimal numbers are slips.
        if is_all and 16 * len(lettered) > sum(len(digits) > 1 for digits in bare):
            return 16
        doubt = lettered[0]
    elif not is_padded and any(digits.strip("01") for digits in bare):
        return 10
    else:
        values = sorted(map(int, bare))
        if max(values, default=0) < 8 or (is_all and values == list(range(len(values)))):
            return 10
        doubt = max(bare, key=int)
    raise ValueError(f"the table does not show in which base {shown(doubt)} is; give --table-base 2, 10 or 16")
