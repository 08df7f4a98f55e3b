"""Truth tables as people give them: a sequence of values, the same as text, or a number."""

import re
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from learner.points import from_row
from learner.polynomial.tables import MAX_TABLE_VARIABLES
from learner.polynomial.text.tokens import shown

_COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]++[!?])|//)[^\r\n]*")  # #N/A and #REF! are a spreadsheet's errors
_DECIMALS = re.compile(r"(?<=\b[01])(?:\.0*+|(?=[eE]))(?:[eE][-+]?0++)?+(?![\w.])")  # as in 1.000e+00
_DRESSING = re.compile(r"\A[\s\ufeff]*+\w++ *=|[\ufeff\[\](){}\"']")
_NUMBER = re.compile(r"0(?:[xX](?P<hex>[0-9a-fA-F]+)|[bB](?P<binary>[01]+))")
_WORDS = {"true": "1", "false": "0"}


def read_table(values: ArrayLike | str | int, n: int | None) -> tuple[int, int]:
    """The table as an int whose bit i is entry i, and its number of variables."""
    if n is not None:
        check_table_size(n)
    if isinstance(values, str):
        return _from_text(values, n)
    if isinstance(values, int | np.integer):
        if n is None:
            raise ValueError(
                "an int does not show its leading zeros, so give n too, or the table as a string like '0xE2'"
            )
        return _from_number(int(values), n)
    if isinstance(values, list | tuple | bytes):
        with suppress(TypeError, ValueError):  # several times as fast as NumPy, where all are small ints
            values = bytearray(values)
    return _from_entries(np.asarray(values), n)


def describe_table(text: str) -> str:
    """How a text was read. Digits such as 1001 are bits here, and may have been meant as hexadecimal."""
    entries = 1 << _from_text(text, None)[1]
    if re.search("0[xXbB]", _COMMENT.sub("", text)):
        return f"read as a number whose bit i is entry i of {entries:,}, with x0 as the lowest bit of i"
    return (
        f"read as {entries:,} bits, entry 0 first, with x0 as the lowest bit of an entry's number; "
        "if the digits are hexadecimal, as Sage prints them, put 0x before them"
    )


def check_table_size(n: int) -> None:
    if n > MAX_TABLE_VARIABLES:
        raise ValueError(f"a truth table of {n} variables is past the limit of {MAX_TABLE_VARIABLES}")


def _from_number(table: int, n: int) -> tuple[int, int]:
    if table >> (1 << n):
        raise ValueError(f"a truth table with n = {n} is a number from 0 to 2^{1 << n} − 1")
    return table, n


def _from_entries(entries: np.ndarray, n: int | None) -> tuple[int, int]:
    if entries.ndim != 1:
        raise ValueError(f"a truth table is a flat sequence of values, but the shape is {entries.shape}")
    n = _variable_count(len(entries), n)
    is_one = entries == 1
    if (is_wrong := entries != is_one).any():
        place = int(is_wrong.argmax())
        raise ValueError(f"values must be 0 or 1, but entry {place} is {entries.item(place)!r}")
    return from_row(is_one), n


def _from_text(text: str, n: int | None) -> tuple[int, int]:
    text = _COMMENT.sub("", text)
    bare = _DRESSING.sub(" ", text).strip().rstrip(";")
    if number := _NUMBER.fullmatch("".join(bare.split()).replace("_", "")):
        digits, bits_each = (number["hex"], 4) if number["hex"] else (number["binary"], 1)
        if n is None:
            n = _variable_count(bits_each * len(digits), None)
        return _from_number(int(digits, 1 << bits_each), n)
    if "," in bare and ";" in bare:
        raise ValueError("the values are parted by both ',' and ';', so a comma may be a decimal one")
    rows = list(filter(None, map(_cells, _DECIMALS.sub("", bare).replace(";", ",").splitlines())))
    words = [_WORDS.get(word.lower(), word) for row in rows for word in row]
    # Runs such as `0100 1101` are several values, but in a list each word is one value.
    is_list = "," in bare or ";" in bare or 1 in map(len, words)
    place = 0
    for word in words:
        if word.strip("01") or (is_list and len(word) > 1):
            hint = "; a hexadecimal table begins with 0x, which Sage leaves out" if len(words) == 1 else ""
            raise ValueError(f"values must be 0 or 1, but at entry {place} stands {shown(word)}{hint}")
        place += len(word)
    bits = "".join(words)
    n = _variable_count(len(bits), n)
    _refuse_several_rows(text, [sum(len(_WORDS.get(word.lower(), word)) for word in row) for row in rows])
    return int(bits[::-1], 2), n


def _cells(line: str) -> list[str]:
    cells = line.replace(",", " ").split()
    if cells and re.search(r",\s*,", line.rstrip(", \t")):
        raise ValueError("an entry of the truth table is empty")
    return cells


def _refuse_several_rows(text: str, lengths: list[int]) -> None:
    """Rows may be outputs of their own, or list the inputs beside the value. Only a column or a wrapped row is safe."""
    if re.search(r"[\])}][\s,;]*[\[({]", text) or (";" in text and re.search(r"\w[ \t]+\w.*;\s*\w", text)):
        is_one_table = False
    elif len(lengths) == 1 or max(lengths) == 1:
        is_one_table = True
    else:
        is_open_list = re.search(r"[\[({]", text) and not re.search(r"\w[ \t]*[\r\n]\s*\w", text)
        is_one_table = bool(is_open_list) or (len(set(lengths[:-1])) == 1 and lengths[-1] < lengths[0])
    if not is_one_table:
        raise ValueError(
            "the rows may be several outputs, or list the inputs beside the value; "
            "give one table, in one row or one column"
        )


def _variable_count(length: int, n: int | None) -> int:
    if length.bit_count() != 1:
        raise ValueError(f"the length of a truth table is a power of two, but this one has {length} entries")
    if n is not None and length != 1 << n:
        raise ValueError(f"a truth table with n = {n} has {1 << n} entries, but this one has {length}")
    check_table_size(n := length.bit_length() - 1)
    return n
