"""`sparsepoly normalize`."""

import sys
from typing import Annotated

import typer

from learner.cli.files import read_polynomial
from learner.polynomial import Polynomial
from learner.polynomial.text.truth_tables import describe_table


def normalize(
    file: Annotated[str, typer.Argument(metavar="FILE", help="- is standard input.")],
    truth_table: Annotated[
        bool, typer.Option("--truth-table", help="The file holds a truth table: 0100, a list of bits, or 0xE2.")
    ] = False,
) -> None:
    """Print a polynomial, however it is written, in its canonical form."""
    print(read_polynomial(file, _read_table if truth_table else Polynomial.parse))


def _read_table(text: str) -> Polynomial:
    polynomial = Polynomial.from_truth_table(text)
    print(f"# {describe_table(text)}", file=sys.stderr)
    return polynomial
