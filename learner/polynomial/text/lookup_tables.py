"""S-boxes and other tables of numbers, as programs hold them and papers print them."""

import math
import re
from itertools import chain
from typing import NamedTuple

from learner.polynomial.text.cells import Cell, cell_of, cells_of, counts_up, has_letters, values_of
from learner.polynomial.text.names import shown
from learner.polynomial.text.truth_tables import COMMENT, lists_inputs, variable_count

_LABEL = re.compile(r"(?!(?i:nan|inf|n/?a|none|null)$)[^\W\d]")
# A list in a program: what declares it, the list, and what closes the statement.
_LIST = re.compile(r"(?P<declared>[^=]*=)?(?P<call>[\s\w.]*)(?P<list>[\[({].*[\])}])[\s;,]*", re.DOTALL)
_KEEPS_ORDER = re.compile(r"(?:\w+\.)*(?i:bytes|bytearray|list|tuple|dict|(?:as)?array|vector|u?int\d+|sbox|return|)")
_MAPS_TO = r"->|=>|[→↦:=]"
# An input and its value: `0 -> 12`, `0: 12`, `S[0] = 12` or `4'h0: y = 4'hc`.
_PAIR = re.compile(rf"(?<![\w'])([\w']++)[\])\"]? *+(?:{_MAPS_TO}) *+(?:\w++ *<?= *)?\"?([\w']++)(?![.\[(])")
_AS_A_LIST = "give the values alone, as one list in [ ], in the order of the inputs"
_TEX = re.compile(
    r"(?m:^ *%.*)|\\(?:begin|end)\{\w+\*?\}(?:\[\w+\])?(?:\{(?:[^{}]|\{[^{}]*\})*\})?|\\(?:caption|label|cline)\{.*\}"
    r"|\\(?!x[\da-fA-F]{2})[a-zA-Z]+|[${}]"
)


class _Row(NamedTuple):
    cells: list[Cell]
    has_label: bool = False


def parse_lookup_table(text: str, base: int | None = None) -> list[int]:
    """The entries of a table, entry 0 first. `base` is 2, 10 or 16, for numbers that do not show theirs."""
    if base not in (None, 2, 10, 16):
        raise ValueError(f"the base of a table is 2, 10 or 16, not {base!r}")
    if not isinstance(text, str):
        raise ValueError(f"a table is read from a string, not from a {type(text).__name__}")
    text = COMMENT.sub("", text.replace("\ufeff", "")).strip()
    program = None if "&" in text or "|" in text else _LIST.fullmatch(text)
    if program and not _KEEPS_ORDER.fullmatch(call := program["call"].strip()):
        raise ValueError(f"{shown(call)} may change the list; {_AS_A_LIST}")
    if pairs := _pairs(program["list"] if program else text):
        written, rows = pairs, [[value for _, value in pairs]]
    elif program:
        written = _rows_of_list(program["list"])
        is_pairs = len(written) > 1 and len(written[0]) == 2 and counts_up([row[0] for row in written])
        rows = [[row[1] for row in written]] if is_pairs else written
    else:
        printed = _rows_of_print(text)
        written, rows = [row.cells for row in printed], _without_indices(printed)
    cells = [cell for row in rows for cell in row]
    if not cells:
        raise ValueError("the text holds no table of whole numbers")
    _refuse_parts_of_entries(rows)
    if len(cells) == 1 or (not program and base != 2 and _may_be_runs(cells)):
        raise ValueError(
            "the digits do not show where an entry ends; put spaces between the entries of one table, or give them "
            "as a list in [ ]; the bits of one function are read by normalize --truth-table"
        )
    variable_count(len(cells))
    sizes = re.findall(r"\[(\d+)\]", program["declared"] or "") if program else []
    if sizes and (declared := math.prod(map(int, sizes))) != len(cells):
        raise ValueError(f"the table is declared with {declared} entries, but has {len(cells)}")
    if not program and counts_up(cells) and re.search("[g-wyzG-WYZ]|[xX]\\b", text):
        raise ValueError("the table holds the inputs 0, 1, 2, … and no values beside them")
    values, width = values_of(cells, base), len(rows[0])
    if sorted(values) != list(range(len(values))):  # no misreading gives a permutation
        if sum(map(len, written)) == len(cells) and (not program or (len(rows) > 1 and 2 in (len(rows), width))):
            _refuse_inputs_among(rows)
        is_doubtful = base is None and max(values) > 9 and any(cell.base is None for cell in cells)
        if is_doubtful and has_letters(chain(*written)) and not has_letters(cells):
            raise ValueError("the inputs are hexadecimal and the values may not be; give --table-base 10 or 16")
    is_permutation = (sorted(values[i : i + width]) == list(range(width)) for i in range(0, len(values), width))
    if len(rows) > 1 and width >= 8 and all(is_permutation):
        raise ValueError(
            "each row is a permutation, so these are several S-boxes, or one that picks its row as DES does; "
            "give one table, as one list in the order of the inputs"
        )
    return values


def _pairs(text: str) -> list[list[Cell]]:
    """Each input with its value, if all numbers of the text stand in such pairs."""
    found = _PAIR.findall(text)
    rest = re.findall(r"[\w']+|[-+~]", _PAIR.sub(" ", text))
    if len(found) < 2 or any(cell_of(word) or word in "-+~" for word in rest) or not all(map(cell_of, chain(*found))):
        return []
    pairs = [cells_of(list(pair)) for pair in found]
    if not counts_up([key for key, _ in pairs]):
        raise ValueError("the keys of the table are not 0, 1, 2, … in order")
    return pairs


def _rows_of_list(text: str) -> list[list[Cell]]:
    """The innermost lists."""
    text = re.sub(r",\s*dtype *=[^)]*", "", text)  # as NumPy prints an array
    _refuse_empty_cell(text)
    parts = (re.findall(r"[^\s,\"]+", part) for part in re.split(r"[\[\](){}]", text))
    rows = [cells_of(words) for words in parts if words]
    _refuse_ragged(rows)
    return rows


def _rows_of_print(text: str) -> list[_Row]:
    """The lines that hold numbers, without captions, rules, and labels such as S(x)."""
    rows: list[_Row] = []
    for line in _TEX.sub("", text.replace("\\\\", "\n")).splitlines():
        _refuse_empty_cell(line.strip(",; \t"))
        words = re.findall(r"(?:\([^()]*\)|[^\s,;&|│:\"=→])+", line.replace("->", " "))
        words = [word for word in words if word.strip("-+_─┼")]
        has_label = len(words) > 1 and not cell_of(words[0]) and bool(_LABEL.match(words[0]))
        numbers = sum(cell_of(word) is not None for word in words)
        is_caption = (2 * numbers < len(words) and re.search(r"[^\W\d]", line)) or (
            has_label and re.match("(?i:tab|fig)", words[0])
        )
        if words and not (is_caption and (not rows or re.search(r"[^\W\d]{3}", line))):
            if len(re.findall(_MAPS_TO, line)) > 1:
                raise ValueError(f"the line {shown(line.strip())} is neither values nor pairs of them; {_AS_A_LIST}")
            rows.append(_Row(cells_of(words[has_label:]), has_label))
    if len(rows) == 1 and len(rows[0].cells) == 1 and rows[0].cells[0].base is None:  # C56B90AD3EF84712
        digits = rows[0].cells[0].digits
        if len(digits) in (8, 16):
            return [_Row([Cell(digit, 16) for digit in digits])]
    return rows


def _without_indices(labelled: list[_Row]) -> list[list[Cell]]:
    """Drop the inputs, which print puts above the values, before them, or around a grid."""
    rows = [row.cells for row in labelled]
    for first, *rest in rows if len(rows) <= 2 else []:
        if first.digits.isalpha() and len(rest) > 2 and len(rest).bit_count() == 1:
            raise ValueError(f"{shown(first.digits)} may be a label or a hexadecimal entry; write a label as S(x)")
    if len(rows) < 2:
        return rows
    head, *body = rows
    inputs, values = rows[::2], rows[1::2]
    if len(head) > 2 and list(map(len, inputs)) == list(map(len, values)) and counts_up(list(chain(*inputs))):
        if len(rows) == 2 and not labelled[0].has_label and _may_go_on(head, body[0]):
            raise ValueError("the first row may be the inputs or the first entries; label it x, or join the rows")
        return [list(chain(*values))]
    has_head = len(head) > 1 and (labelled[0].has_label or len(body[0]) == len(head) + 1) and counts_up(head)
    grid = body if has_head else rows
    width = len(grid[0]) - 1
    if width.bit_count() == 1 and all(len(row) == width + 1 for row in grid):
        if any(counts_up([row[0] for row in grid], step) for step in (1, width)):
            return [row[1:] for row in grid] if width > 1 else [[row[1] for row in grid]]
        if width == 1:
            raise ValueError("the first column does not list the inputs 0, 1, 2, … in order")
    if any(row.has_label for row in labelled[1:]):
        raise ValueError("the labelled rows are not the inputs 0, 1, 2, … and one row of values; give one table")
    if has_head:
        raise ValueError("the rows under the heading do not each begin with their number")
    _refuse_ragged([*rows[:-1], max(rows[-1], rows[0], key=len)])  # the last line of a wrapped list may be short
    return rows


def _may_go_on(head: list[Cell], rest: list[Cell]) -> bool:
    """Whether the two rows together are one permutation."""
    return counts_up([*head, *sorted(rest, key=lambda cell: int(cell.digits, 16))])


def _may_be_runs(cells: list[Cell]) -> bool:
    """Whether the numbers may be entries that are run together: they are few and long, or spell 4-bit S-boxes."""
    words = [cell.digits.lower() for cell in cells if cell.base != 2]
    digits = "".join(words)
    spells_boxes = all(len(set(digits[i : i + 16])) == 16 for i in range(0, len(digits), 16))
    return bool(words) and (min(map(len, words)) >= max(8, len(cells)) or (spells_boxes and len(digits) > len(words)))


def _refuse_parts_of_entries(rows: list[list[Cell]]) -> None:
    digits = [[cell.digits for cell in row] for row in rows]
    if len(rows) > 1 and len(rows[0]) > 1 and ({*chain(*digits)} <= {"0", "1"} or lists_inputs(digits)):
        raise ValueError(
            "each row may be the bits of one entry or of its input; "
            "write each value as one number, in binary with --table-base 2, and all in one row or one column"
        )


def _refuse_inputs_among(rows: list[list[Cell]]) -> None:
    """In a layout that is not known, the inputs would be a line, a half, or every other line or cell."""
    for lines in rows, list(map(list, zip(*rows, strict=False))):
        flat = list(chain(*lines))
        halves = flat[::2], flat[1::2], flat[: len(flat) // 2], flat[len(flat) // 2 :]
        for part in *lines, *halves, list(chain(*lines[::2])), list(chain(*lines[1::2])):
            if len(part) >= 4 and any(counts_up(part[::way], start=start) for way in (1, -1) for start in (0, 1)):
                raise ValueError(f"some of the numbers count up, and may be the inputs; {_AS_A_LIST}")


def _refuse_ragged(rows: list[list[Cell]]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} numbers, and the first has {len(rows[0])}")


def _refuse_empty_cell(text: str) -> None:
    if re.search(r"\w\s*([,;])\s*\1", text):
        raise ValueError("an entry of the table is empty")
