"""The options that say how polynomials and tables are written, and what they do."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from learner.polynomial import Polynomial, format_system, parse_lookup_table
from learner.polynomial.text.formats import COMMENT_MARKS, Format
from learner.polynomial.text.names import Names

NamesOption = Annotated[
    str | None,
    typer.Option("--names", metavar="LIST", help="What x0, x1, … are called: 'k0..k79, v0..v79' or a,b,c."),
]
FormatOption = Annotated[
    Format,
    typer.Option("--format", help="anf is for Bosphorus; masks is a mask and a constant for each affine output."),
]
TableBaseOption = Annotated[
    int | None, typer.Option(metavar="2|10|16", help="The base of the numbers in --table, if they do not show it.")
]


def names_of(listed: str | None, n: int | None = None) -> Names | None:
    """The names of a command, whose files may also be in x0, x1, …, as `learn` writes them without names."""
    if listed is None:
        return None
    names = Names(listed, or_numbered=True)
    if not names.all or n not in (None, len(names.all)):
        wanted = "" if n is None else f", but there are {n:,} variables"
        raise ValueError(f"--names lists {len(names.all):,} names{wanted}")
    return names


def read_lookup_table(text: str, base: int | None) -> list[int]:
    values = parse_lookup_table(text, base)
    first = ", ".join(f"{value:#x}" for value in values[:4]) + (", …" if len(values) > 4 else "")
    note(f"read as {len(values):,} entries: {first}; x0 and output 0 are the lowest bits")
    return values


def note(text: str) -> None:
    print(f"# {text}", file=sys.stderr)


def written(polynomials: Sequence[Polynomial], names: Names | None, form: str, n: int | None, remarks: str = "") -> str:
    """The polynomials, and then the `#` lines of `remarks` as comments of that format."""
    comments = (COMMENT_MARKS[form] + line.removeprefix("#") for line in remarks.splitlines())
    return "\n".join([format_system(polynomials, names, format=form, n=n), *comments])
