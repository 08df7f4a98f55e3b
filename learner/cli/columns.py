"""Tables as plain text, which read the same in a terminal and in a CI log."""

import io
from collections.abc import Collection, Sequence

from rich.console import Console
from rich.table import Column, Table


def aligned(header: Sequence[str], rows: Sequence[Sequence[str]], numbers: Collection[str] = ()) -> str:
    """One line for each row, however long. A column with no entry is left out."""
    names, *cells = zip(*(column for column in zip(header, *rows, strict=True) if any(column[1:])), strict=True)
    columns = (Column(name, justify="right" if name in numbers else "left") for name in names)
    table, text = Table(*columns, box=None, pad_edge=False), io.StringIO()
    for row in cells:
        table.add_row(*row)
    Console(file=text, width=10_000, height=25, markup=False, emoji=False, color_system=None).print(table)
    return "\n".join(map(str.rstrip, text.getvalue().splitlines()))
