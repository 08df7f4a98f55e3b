"""`sparsepoly normalize`."""

from typing import Annotated

import typer

from learner.cli import notation
from learner.cli.files import read_file
from learner.polynomial import Polynomial, format_system
from learner.polynomial.text import truth_tables
from learner.polynomial.text.formats import Format


def normalize(
    file: Annotated[str, typer.Argument(metavar="FILE", help="- is standard input.")],
    *,
    names: notation.NamesOption = None,
    form: notation.FormatOption = Format.text,
    system: notation.SystemOption = False,
    summed: notation.SumOption = False,
    truth_table: Annotated[
        bool, typer.Option("--truth-table", help="The file holds a truth table: 0100, a list of bits, or 0xE2.")
    ] = False,
    table_order: Annotated[
        truth_tables.Order | None,
        typer.Option(help="Of a truth table. sympy has x0 as the highest bit, and abc the last entry first."),
    ] = None,
    table: Annotated[
        bool, typer.Option("--table", help="The file holds a table of numbers, such as an S-box.")
    ] = False,
    table_base: notation.TableBaseOption = None,
) -> None:
    """Print a polynomial, however it is written, in its canonical form or for another tool."""
    truth_table = truth_table or table_order is not None
    if summed + table + (system or truth_table) > 1:
        raise ValueError("neither --sum nor --table goes with another option that says what the file holds")
    if table_base is not None and not table:
        raise ValueError("--table-base applies only to --table")
    n, listed = None, notation.names_of(names)
    if table:
        polynomials, n = _of_lookup_table(notation.read_lookup_table(file, table_base))
    elif truth_table:
        order = table_order or "sage"
        polynomials, n = read_file(file, lambda text: _of_truth_tables(text, order, system))
    else:
        polynomials = list(notation.read_polynomials(file, listed, system=system, summed=summed))
    print(format_system(polynomials, notation.names_of(names, n), format=form, n=n))


def _of_lookup_table(values: list[int]) -> tuple[list[Polynomial], int]:
    outputs = range(max(values).bit_length() or 1)
    polynomials = [Polynomial.from_truth_table([value >> j & 1 for value in values]) for j in outputs]
    return polynomials, truth_tables.variable_count(len(values))


def _of_truth_tables(text: str, order: str, system: bool) -> tuple[list[Polynomial], int]:
    tables = truth_tables.read_tables(text, order) if system else [truth_tables.read_table(text, None, order)]
    notation.note(truth_tables.describe(tables[0], order))
    return [Polynomial.from_truth_table(table.bits, table.n) for table in tables], tables[0].n
