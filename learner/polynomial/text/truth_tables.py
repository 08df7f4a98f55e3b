"""Truth tables as people give them: a sequence of values, the same as text, or a number."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from learner.points import from_row, to_row
from learner.polynomial.tables import MAX_TABLE_VARIABLES
from learner.polynomial.text.names import shown

Order = StrEnum("Order", ["sage", "sympy", "abc"])

# #N/A and #REF! are a spreadsheet's errors, and ``` is Markdown's fence.
COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]++[!?])|//|```)[^\r\n]*|/\*(?s:.*?)\*/")
_DECIMALS = re.compile(r"(?<=\b[01])(?:\.0*+|(?=[eE]))(?:[eE][-+]?0++)?+(?![\w.])")  # as in 1.000e+00
_DRESSING = re.compile(r"\A[\s\ufeff]*+\w++ *=|[\ufeff\[\](){}\"']")
_NUMBER = re.compile(r"0(?:[xX](?P<hex>[0-9a-fA-F]+)|[bB](?P<binary>[01]+))")
_SIZED = re.compile(r"\b(\d{1,10})'([hHbB])(?=\w+[\s;]*\Z)")  # Verilog's 8'hE8
_SEVERAL = (
    "the rows may be several outputs, or list the inputs beside the value; "
    "give --system for one output on each line, or else the values alone, in one row or one column"
)
_ORDERS = tuple(Order)
_WORDS = {"true": "1", "false": "0"}


class TruthTable(NamedTuple):
    bits: int  # bit i is the value where bit j of i is xj
    n: int
    is_number: bool = False


def read_table(values: ArrayLike | str | int, n: int | None, order: str) -> TruthTable:
    if order not in _ORDERS:
        raise ValueError(f"the order of a table is sage, sympy or abc, not {order!r}")
    if n is not None:
        check_table_size(n)
    table = _from_text(values, n) if isinstance(values, str) else _from_values(values, n)
    if order == "sage" or (order == "abc" and table.is_number):  # a number has its last entry first already
        return table
    row = to_row(table.bits, 1 << table.n)
    return table._replace(bits=from_row(row[::-1] if order == "abc" else row.reshape((2,) * table.n).T.ravel()))


def read_tables(text: str, order: str) -> list[TruthTable]:
    """One table from each line."""
    tables: list[TruthTable] = []
    lines = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).splitlines()
    for number, line in enumerate(lines, 1):
        if re.search(r"\w", line):
            try:
                tables.append(read_table(line.rstrip(", \t"), None, order))
                if tables[-1].n != tables[0].n:
                    raise ValueError(f"this table has {1 << tables[-1].n} entries, and the first {1 << tables[0].n}")
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
    if not tables:
        raise ValueError("the text holds no truth table")
    if tables[0].n == 0 and len(tables) > 1:
        raise ValueError("each line holds one value, as in the column of a single table; leave out --system")
    if not tables[0].is_number and lists_inputs(
        [re.sub("[^01]", "", _DECIMALS.sub("", _bare(line))) for line in lines]
    ):
        raise ValueError(
            "the first columns count, as inputs beside the values do; "
            "give the values alone, or each output as a number with 0b or 0x"
        )
    return tables


def lists_inputs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first k columns of 2^k rows count up, down or in Gray code. A few long rows may by chance."""
    rows = list(filter(None, rows))
    k = len(rows).bit_length() - 1
    if len(rows).bit_count() != 1 or not k < len(rows[0]) <= 4**k // 2:
        return False
    up = range(len(rows))
    orders = [[f"{i:0{k}b}" for i in order] for order in (up, up[::-1], [i ^ i >> 1 for i in up])]
    return any(["".join(row[:k][::way]) for row in rows] in orders for way in (1, -1))


def describe(table: TruthTable, order: str) -> str:
    """How a text was read. Digits such as 1001 are bits here, and may have been meant as hexadecimal."""
    size = f"{1 << table.n:,}"
    variables = f"x0 is the {'highest' if order == 'sympy' else 'lowest'} bit of an entry's number"
    if table.is_number:
        return f"read as a number whose bit i is entry i of {size}; {variables}"
    return (
        f"read as {size} bits, {'the last entry' if order == 'abc' else 'entry 0'} first; {variables}. "
        "--table-order changes that, and hexadecimal digits need 0x before them"
    )


def check_table_size(n: int) -> None:
    if n > MAX_TABLE_VARIABLES:
        raise ValueError(f"a truth table of {n} variables is past the limit of {MAX_TABLE_VARIABLES}")


def variable_count(length: int, n: int | None = None) -> int:
    if length.bit_count() != 1:
        raise ValueError(f"the length of a table is a power of two, but this one has {length} entries")
    if n is not None and length != 1 << n:
        raise ValueError(f"a truth table with n = {n} has {1 << n} entries, but this one has {length}")
    check_table_size(n := length.bit_length() - 1)
    return n


def _from_number(bits: int, n: int) -> TruthTable:
    if bits >> (1 << n):
        raise ValueError(f"a truth table with n = {n} is a number from 0 to 2^{1 << n} − 1")
    return TruthTable(bits, n, is_number=True)


def _from_values(values: ArrayLike, n: int | None) -> TruthTable:
    if isinstance(values, int | np.integer):
        if n is None:
            raise ValueError(
                "an int does not show its leading zeros, so give n too, or the table as a string like '0xE2'"
            )
        return _from_number(int(values), n)
    if isinstance(values, list | tuple | bytes):
        with suppress(TypeError, ValueError):  # several times as fast as NumPy, where all are small ints
            values = bytearray(values)
    entries = np.asarray(values)
    if entries.ndim != 1:
        raise ValueError(f"a truth table is a flat sequence of values, but the shape is {entries.shape}")
    n = variable_count(len(entries), n)
    if entries.dtype == np.uint8 and entries.max() <= 1:
        return TruthTable(from_row(entries), n)
    is_one = entries == 1
    if (is_wrong := entries != is_one).any():
        place = int(is_wrong.argmax())
        raise ValueError(f"values must be 0 or 1, but entry {place} is {entries.item(place)!r}")
    return TruthTable(from_row(is_one), n)


def _bare(text: str) -> str:
    return _DRESSING.sub(" ", text).strip().rstrip(";")


def _from_text(text: str, n: int | None) -> TruthTable:
    text = COMMENT.sub("", text)
    if text.count("'") == 1 and (sized := _SIZED.search(text)):
        n = variable_count(int(sized[1]), n)
        text = _SIZED.sub("0x" if sized[2] in "hH" else "0b", text)
    bare = _bare(text)
    if number := _NUMBER.fullmatch("".join(bare.split()).replace("_", "")):
        digits, bits_each = (number["hex"], 4) if number["hex"] else (number["binary"], 1)
        if "\t" in bare:
            raise ValueError(_SEVERAL)
        _refuse_several_rows("", [bits_each * len(row) for row in re.sub("[ _]", "", bare)[2:].split()])
        return _from_number(int(digits, 1 << bits_each), variable_count(bits_each * len(digits)) if n is None else n)
    if "," in bare and ";" in bare:
        raise ValueError("the values are parted by both ',' and ';', so a comma may be a decimal one")
    rows = list(filter(None, map(_cells, _DECIMALS.sub("", bare).replace(";", ",").splitlines())))
    words = [word for row in rows for word in row]
    # Runs such as `0100 1101` are several values, but in a list each word is one value.
    is_list = "," in bare or ";" in bare or 1 in map(len, words)
    place = 0
    for word in words:
        if word.strip("01") or (is_list and len(word) > 1):
            raise ValueError(f"values must be 0 or 1, but at entry {place} stands {shown(word)}{_hint(word, rows)}")
        place += len(word)
    if not is_list and re.search(r"\w *\t[ \t]*\w", bare):  # cells of a spreadsheet
        raise ValueError(_SEVERAL)
    if rows:
        _refuse_several_rows(text, [sum(map(len, row)) for row in rows])
    n = variable_count(place, n)
    return TruthTable(int("".join(words)[::-1], 2), n)


def _hint(word: str, rows: list[list[str]]) -> str:
    if not re.fullmatch(r"(?:0[xX])?[0-9a-fA-F]+", word):
        return ""
    if max(map(len, rows)) > 1:
        return "; a table of numbers, such as an S-box, is read with --table"
    if len(rows) > 1:
        return "; --system reads a table from each line, and --table a column of numbers"
    return "; a hexadecimal table begins with 0x, which Sage leaves out"


def _cells(line: str) -> list[str]:
    cells = line.replace(",", " ").split()
    if cells and re.search(r",\s*,", line.rstrip(", \t")):
        raise ValueError("an entry of the truth table is empty")
    return [_WORDS.get(cell.lower(), cell) for cell in cells]


def _refuse_several_rows(text: str, lengths: list[int]) -> None:
    """Rows may be outputs of their own, or list the inputs beside the value. Only a column or a wrapped row is safe."""
    is_nested = re.search(r"[\])}][\s,;]*[\[({]|[01]{2}['\"][ \t]+['\"]", text)
    if is_nested or (";" in text and re.search(r"\w[ \t]+\w+ *;\s*\w", text)):
        is_one_table = False
    elif len(lengths) == 1 or max(lengths) == 1:
        is_one_table = True
    else:
        is_open_list = re.search(r"[\[({]", text) and not re.search(r"\w[ \t]*[\r\n]\s*\w", text)
        is_one_table = bool(is_open_list) or (len(set(lengths[:-1])) == 1 and lengths[-1] < lengths[0])
    if not is_one_table:
        raise ValueError(_SEVERAL)
