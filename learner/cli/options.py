"""The options that several commands share. The library checks their ranges."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

_BOX = "The box (give one)"


def parse_number(text: str | float) -> float:
    """0.001, 1e-3, 1/1024, 2^-10, and the like."""

    def power(term: str) -> float:
        base, raised, exponent = term.partition("^")
        return math.pow(float(base), float(exponent)) if raised else float(base)

    cleaned = re.sub(r"\^[({](.*)[)}]$", r"^\1", str(text).strip().replace("**", "^").replace("−", "-"))
    numerator, divided, denominator = cleaned.partition("/")
    try:
        return power(numerator) / (power(denominator) if divided else 1)
    except (ValueError, ArithmeticError):
        raise typer.BadParameter(f"{text!r} is not a number like 0.001, 1e-3, 1/1024 or 2^-10") from None


def parse_count(text: str | int) -> int:
    """1000000, 1e6 or 10^6."""
    with suppress(typer.BadParameter):
        if (number := parse_number(text)).is_integer():
            return int(number)
    raise typer.BadParameter(f"{text!r} is not a whole number like 1000000, 1e6 or 10^6")


Poly = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A file with a polynomial; - is standard input.", rich_help_panel=_BOX),
]
Python = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.py:FUNCTION",
        help="A function of a tuple of n bits, or an Oracle. MODULE:FUNCTION works too.",
        rich_help_panel=_BOX,
    ),
]
Exec = Annotated[
    str | None,
    typer.Option(
        "--exec",
        metavar="COMMAND",
        help="A program that reads points and writes answers, one to a line.",
        rich_help_panel=_BOX,
    ),
]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="How long --exec may take over one answer.")]
N = Annotated[int, typer.Option("-n", "--n", parser=parse_count, metavar="N", help="The number of variables.")]
Sparsity = Annotated[
    int | None, typer.Option("--sparsity", "-s", metavar="S", help="A promise of at most S monomials.")
]
Degree = Annotated[
    int | None,
    typer.Option("--degree", "-d", metavar="D", help="A promise of degree at most D; makes the result exact."),
]
Epsilon = Annotated[
    float,
    typer.Option(
        parser=parse_number, metavar="E", help="The fraction of inputs that may differ: 0.001, 1/1024, 2^-10."
    ),
]
Delta = Annotated[
    float, typer.Option(parser=parse_number, metavar="P", help="The probability of failure that is allowed.")
]
Seed = Annotated[int | None, typer.Option(metavar="K", help="Fixes the queries and the result.")]
MaxQueries = Annotated[
    int, typer.Option(parser=parse_count, metavar="Q", help="Never ask the box more points than this.")
]
Output = Annotated[int | None, typer.Option(metavar="J", help="Which bit of each answer to use, from 0.")]
Log = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep every answer here, and reuse those already there.")
]
Progress = Annotated[bool, typer.Option(help="Show progress, if standard error is a terminal.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
