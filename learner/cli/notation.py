"""The options that say how polynomials and tables are written, and what they do."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from learner.cli.files import read_file
from learner.polynomial import Polynomial, parse_lookup_table, parse_system
from learner.polynomial.text.formats import Format
from learner.polynomial.text.names import Names

_option = partial(typer.Option, rich_help_panel="Notation")

NamesOption = Annotated[
    str | None,
    _option("--names", metavar="LIST", help="What x0, x1, … are called: 'k0..k79, v0..v79' or a,b,c."),
]
FormatOption = Annotated[
    Format,
    _option(
        "--format",
        metavar="NAME",
        help="text, c, verilog, anf for Bosphorus, or masks: a mask and a constant for each affine output.",
    ),
]
SystemOption = Annotated[bool, _option("--system", help="Each line of the file is one output.")]
SumOption = Annotated[bool, _option("--sum", help="Each line of the file is a term of one polynomial.")]
TableBaseOption = Annotated[
    int | None, _option(metavar="2|10|16", help="The base of the numbers in --table, if they do not show it.")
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


def read_polynomials(path: str, names: Names | None, *, system: bool, summed: bool) -> Sequence[Polynomial]:
    if system and summed:
        raise ValueError("give --system or --sum, not both")
    if system:
        return read_file(path, partial(parse_system, names=names))
    return [read_file(path, partial(Polynomial.parse, names=names, sum=summed))]


def read_lookup_table(path: str, base: int | None) -> list[int]:
    values = read_file(path, partial(parse_lookup_table, base=base))
    first = ", ".join(f"{value:#x}" for value in values[:4]) + (", …" if len(values) > 4 else "")
    note(f"read as {len(values):,} entries: {first}; x0 and output 0 are the lowest bits")
    return values


def note(text: str) -> None:
    print(f"# {text}", file=sys.stderr)
