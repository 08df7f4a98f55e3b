"""`sparsepoly serve`: the reference for a black box."""

import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from learner import Oracle, Polynomial
from learner.cli import options
from learner.cli.files import read_file
from learner.protocol import answer_lines


def serve(file: Annotated[str, typer.Argument(metavar="FILE", help="A file with a polynomial.")], n: options.N) -> None:
    """Be a black box: read points, one to a line, and write 0 or 1 for each."""
    if file == "-":
        raise ValueError("the polynomial must come from a file, because standard input carries the points")
    polynomial = read_file(file, Polynomial.parse)
    n = Oracle.of(polynomial, n).n  # which checks that the two agree
    for lines in _arrivals():
        points = [line for line in lines if line.strip()]
        try:
            sys.stdout.buffer.write(answer_lines(polynomial, points, n))
        except ValueError:
            for point in points:  # those before the malformed one are still answered
                sys.stdout.buffer.write(answer_lines(polynomial, [point], n))
            raise
        sys.stdout.buffer.flush()


def _arrivals() -> Iterator[list[bytes]]:
    """The lines of standard input, as many at a time as have come. Waiting for more could deadlock."""
    rest = b""
    while chunk := os.read(sys.stdin.fileno(), 1 << 16):
        *lines, rest = (rest + chunk).split(b"\n")
        yield lines
    yield [rest]
