"""S-boxes and other tables of numbers, as programs hold them and papers print them."""

import math
import re
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from learner.polynomial.text.names import shown
from learner.polynomial.text.truth_tables import COMMENT, variable_count

_NUMBER = re.compile(
    r"(?:0[xX]|\d*'[hH]|\\x)(?P<hex>[\da-fA-F_]+)[uUlL]*|(?P<marked>[\da-fA-F]+)(?:[hH]|_?[xₓ]|_16)"
    r"|(?P<binary>0[bB][01][01_]+)|\d*'[bB](?P<bits>[01_]+)|\d*'[dD](?P<decimal>\d+)|(?P<suffixed>\d+)[uUlL]+"
    r"|(?P<bare>[\da-fA-F]+)",
    re.ASCII,
)
_FLOAT = re.compile(r"\d+\.\d*|\d(?:\.\d*)?[eE]\+\d\d", re.ASCII)  # as NumPy and spreadsheets save whole numbers
_LABEL = re.compile(r"(?!(?i:nan|inf|n/?a|none|null)$)[^\W\d]")
_BASES = {"hex": 16, "marked": 16, "binary": 2, "bits": 2, "decimal": 10, "suffixed": 10, "bare": None}
# A list in a program: what declares it, the list, and what closes the statement.
_LIST = re.compile(r"(?P<declared>[^=]*=)?[\s\w.]*(?P<list>[\[({].*[\])}])[\s;,]*", re.DOTALL)
_TEX = re.compile(
    r"(?m:^ *%.*)|\\(?:begin|end)\{\w+\*?\}(?:\[\w+\])?(?:\{(?:[^{}]|\{[^{}]*\})*\})?|\\(?:caption|label|cline)\{.*\}"
    r"|\\(?!x[\da-fA-F]{2})[a-zA-Z]+|[${}]"
)


class _Cell(NamedTuple):
    digits: str
    base: int | None  # None where the cell does not show it


class _Row(NamedTuple):
    cells: list[_Cell]
    has_label: bool = False


def parse_lookup_table(text: str, base: int | None = None) -> list[int]:
    """The entries of a table, entry 0 first. `base` is 2, 10 or 16, for numbers that do not show theirs."""
    if base not in (None, 2, 10, 16):
        raise ValueError(f"the base of a table is 2, 10 or 16, not {base!r}")
    if not isinstance(text, str):
        raise ValueError(f"a table is read from a string, not from a {type(text).__name__}")
    text = COMMENT.sub("", text.replace("\ufeff", "")).strip()
    program = None if "&" in text or "|" in text else _LIST.fullmatch(text)
    rows = _rows_of_list(program["list"]) if program else _without_indices(_rows_of_print(text))
    cells = [cell for row in rows for cell in row]
    if not cells:
        raise ValueError("the text holds no table of whole numbers")
    variable_count(len(cells))
    sizes = re.findall(r"\[(\d+)\]", program["declared"] or "") if program else []
    if sizes and (declared := math.prod(map(int, sizes))) != len(cells):
        raise ValueError(f"the table is declared with {declared} entries, but has {len(cells)}")
    if not program and len(cells) > 1 and _counts_up(cells) and re.search("[g-wyzG-WYZ]|[xX]\\b", text):
        raise ValueError("the table holds the inputs 0, 1, 2, … and no values beside them")
    values, width = _values(cells, base), len(rows[0])
    is_permutation = (sorted(values[i : i + width]) == list(range(width)) for i in range(0, len(values), width))
    if len(rows) > 1 and width >= 8 and all(is_permutation):
        raise ValueError(
            "each row is a permutation, so these are several S-boxes, or one that picks its row as DES does; "
            "give one table, as one list in the order of the inputs"
        )
    return values


def _cell(word: str) -> _Cell | None:
    if _FLOAT.fullmatch(word) and (value := Decimal(word)) == int(value):
        return _Cell(str(int(value)), 10)
    number = _NUMBER.fullmatch(word)
    kind = number.lastgroup if number else None
    return _Cell(number[kind].replace("_", ""), _BASES[kind]) if number and kind else None


def _numbers(words: list[str]) -> list[_Cell]:
    cells = list(map(_cell, words))
    if None in cells:
        raise ValueError(f"{shown(words[cells.index(None)])} is no entry of a table, which holds whole numbers")
    return list(filter(None, cells))


def _rows_of_list(text: str) -> list[list[_Cell]]:
    """The innermost lists, or the values of a Python dict."""
    text = re.sub(r",\s*dtype *=[^)]*", "", text)  # as NumPy prints an array
    _refuse_empty_cell(text)
    parts = (re.findall(r"[^\s,:\"]+", part) for part in re.split(r"[\[\](){}]", text))
    rows = [_numbers(words) for words in parts if words]
    if ":" in text:
        if len(rows) != 1 or not _counts_up(rows[0][::2]):
            raise ValueError("the keys of the table are not 0, 1, 2, … in order")
        return [rows[0][1::2]]
    if len(rows) > 1 and {len(row) for row in rows} == {2} and _counts_up([row[0] for row in rows]):
        return [[row[1] for row in rows]]
    _refuse_ragged(rows)
    return rows


def _rows_of_print(text: str) -> list[_Row]:
    """The lines that hold numbers, without captions, rules, and labels such as S(x)."""
    rows: list[_Row] = []
    for line in _TEX.sub("", text.replace("\\\\", "\n")).splitlines():
        _refuse_empty_cell(line.strip(",; \t"))
        words = re.findall(r"(?:\([^()]*\)|[^\s,;&|│:\"=→])+", line.replace("->", " "))
        words = [word for word in words if word.strip("-+_─┼")]
        has_label = len(words) > 1 and not _cell(words[0]) and bool(_LABEL.match(words[0]))
        numbers = sum(_cell(word) is not None for word in words)
        is_caption = (2 * numbers < len(words) and re.search(r"[^\W\d]", line)) or (
            has_label and re.match("(?i:tab|fig)", words[0])
        )
        if words and not (is_caption and (not rows or re.search(r"[^\W\d]{3}", line))):
            rows.append(_Row(_numbers(words[has_label:]), has_label))
    if len(rows) == 1 and len(rows[0].cells) == 1 and rows[0].cells[0].base is None:  # C56B90AD3EF84712
        digits = rows[0].cells[0].digits
        if len(digits) not in (8, 16):
            raise ValueError("the digits do not show where an entry ends; put spaces between the entries")
        return [_Row([_Cell(digit, 16) for digit in digits])]
    return rows


def _without_indices(labelled: list[_Row]) -> list[list[_Cell]]:
    """Drop the inputs, which print puts above the values, before them, or around a grid."""
    rows = [row.cells for row in labelled]
    if len(rows) < 2:
        return rows
    head, *body = rows
    inputs, values = rows[::2], rows[1::2]
    if len(head) > 2 and list(map(len, inputs)) == list(map(len, values)) and _counts_up(list(chain(*inputs))):
        if len(rows) == 2 and not labelled[0].has_label and _may_go_on(head, body[0]):
            raise ValueError("the first row may be the inputs or the first entries; label it x, or join the rows")
        return [list(chain(*values))]
    has_head = len(head) > 1 and (labelled[0].has_label or len(body[0]) == len(head) + 1) and _counts_up(head)
    grid = body if has_head else rows
    width = len(grid[0]) - 1
    if width.bit_count() == 1 and all(len(row) == width + 1 for row in grid):
        if any(_counts_up([row[0] for row in grid], step) for step in (1, width)):
            return [row[1:] for row in grid] if width > 1 else [[row[1] for row in grid]]
        if width == 1:
            raise ValueError("the first column does not list the inputs 0, 1, 2, … in order")
    if any(row.has_label for row in labelled[1:]):
        raise ValueError("the labelled rows are not the inputs 0, 1, 2, … and one row of values; give one table")
    if has_head:
        raise ValueError("the rows under the heading do not each begin with their number")
    _refuse_ragged([*rows[:-1], max(rows[-1], rows[0], key=len)])  # the last line of a wrapped list may be short
    return rows


def _may_go_on(head: list[_Cell], rest: list[_Cell]) -> bool:
    """Whether the two rows together are one permutation."""
    return _counts_up([*head, *sorted(rest, key=lambda cell: int(cell.digits, 16))])


def _counts_up(cells: list[_Cell], step: int = 1) -> bool:
    """Whether they are 0, step, 2·step, … in some base."""
    for base in 10, 16, 2:
        try:
            if all(int(cell.digits, cell.base or base) == i * step for i, cell in enumerate(cells)):
                return True
        except ValueError:
            continue
    return False


def _refuse_ragged(rows: list[list[_Cell]]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} numbers, and the first has {len(rows[0])}")


def _refuse_empty_cell(text: str) -> None:
    if re.search(r"\w\s*([,;])\s*\1", text):
        raise ValueError("an entry of the table is empty")


def _values(cells: list[_Cell], base: int | None) -> list[int]:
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
